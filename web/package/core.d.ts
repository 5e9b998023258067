// What ../module.cpp exports, through Emscripten's core.js.

export type Name =
  | "distance"
  | "distances"
  | "solve"
  | "bestMoves"
  | "legalMoves"
  | "whyUnsolvable"
  | "sample"
  | "histogram"
  | "board"
  | "goal"
  | "sizeOf";

export interface Result {
  value: unknown;
  error?: "board" | "stopped" | "range";
  message?: Uint8Array;
}

export default function createCore(options: { wasmBinary: ArrayBuffer | Uint8Array }): Promise<{
  Tablebase: new () => Record<Name, (request: object) => Result>;
}>;
