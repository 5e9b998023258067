// What ../module.cpp exports, through Emscripten's core.js.
import type { Tilebase } from "./types.js";

export type Name = Exclude<keyof Tilebase, "sample"> | "listedDistances";

export interface Result {
  value: unknown;
  error?: "board" | "stopped" | "range";
  message?: string;
}

export default function createCore(options: { wasmBinary: Uint8Array; locateFile: () => string }): Promise<{
  Tablebase: new () => Record<Name, (request: object) => Result>;
}>;
