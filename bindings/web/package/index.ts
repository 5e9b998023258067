// Turns calls into requests, and results into exceptions. The work is the C++ library's.
import { checked, toGiven, toText, whole, type OwnOption } from "./arguments.js";
import createCore, { type Name } from "./core.js";
import { BoardError, SearchStopped } from "./errors.js";
import type { Options, Rows, Tilebase } from "./types.js";
import { wasmBytes, type WasmSource } from "./wasm.js";

export type * from "./types.js";
export { BoardError, SearchStopped, type WasmSource };

/** Not those of BigInts, which the C++ could not read. */
const isTiles = (value: unknown): boolean =>
  ArrayBuffer.isView(value) && "length" in value && !(value instanceof BigInt64Array || value instanceof BigUint64Array);

/** Each instance keeps the tables that it makes, so load one and keep it. `wasm` is where `core.wasm` is. */
export async function load(wasm?: WasmSource): Promise<Tilebase> {
  // Without `locateFile`, the glue would ask for its own address, which a bundle may not have.
  const core = await createCore({ wasmBinary: await wasmBytes(wasm), locateFile: () => "core.wasm" });
  const tables = new core.Tablebase();

  function call(name: Name, request: Record<string, unknown>): unknown {
    const thrown: unknown[] = []; // No exception may pass through the C++.
    const onProgress = request.onProgress as Options["onProgress"];
    request.onProgress &&= (atLeast: number, nodes: number): boolean => {
      try {
        return onProgress?.({ atLeast, nodes }) !== false;
      } catch (error) {
        thrown.push(error);
        return false;
      }
    };
    const { value, error, message = "" } = tables[name](request);
    if (thrown.length > 0) throw thrown[0];
    if (error === undefined) return value;
    if (error === "stopped") throw new SearchStopped(message, ...(value as [number, number | null]));
    throw error === "board" ? new BoardError(message) : new RangeError(message);
  }

  function ask(name: Name, board: unknown, request: Record<string, unknown>): never {
    request.board = toGiven(board, request.blank);
    return call(name, request) as never;
  }

  const onBoard =
    (name: Name, ...allowed: OwnOption[]) =>
    (board: unknown, options?: unknown) =>
      ask(name, board, checked(options, allowed));
  const onPath = (name: Name) => (board: unknown, path: unknown, options?: unknown) =>
    ask(name, board, { ...checked(options), path: toText(path) });

  function draw(count: unknown, request: Record<string, unknown>): Rows[] {
    const [least, most] = (request.depth ?? []) as number[];
    return call("samples", { ...request, least, most, count: whole("the count", count) }) as Rows[];
  }

  return {
    distance: onBoard("distance"),
    estimate: onBoard("estimate"),
    solvable: onBoard("solvable"),
    solve: onBoard("solve", "reverse"),
    quickSolve: onBoard("quickSolve", "effort", "reverse"),
    bestMoves: onBoard("bestMoves"),
    legalMoves: onBoard("legalMoves"),
    whyUnsolvable: onBoard("whyUnsolvable"),
    board: onBoard("board"),
    sizeOf: onBoard("sizeOf"),
    play: onPath("play"),
    steps: onPath("steps"),
    read(text: unknown, options) {
      if (typeof text !== "string") throw new TypeError("read takes text");
      return call("read", { ...checked(options, ["pairs"]), text: text.replace(/^\uFEFF/, "") }) as never;
    },
    goal: (options) => call("goal", checked(options)) as never,
    histogram: (options) => call("histogram", checked(options)) as never,
    sample: (options) => draw(1, checked(options, ["unsolvable"]))[0] as Rows,
    samples: (count, options) => draw(count, checked(options, ["perDepth", "unsolvable"])),
    check(board, answer, options) {
      const request = checked(options, ["requireMoves", "any", "maxMoves", "extract", "trace", "review"]);
      return ask("check", board, { ...request, answer: toText(answer, request) });
    },
    distances(boards: unknown, options) {
      const request = checked(options, ["unknown"]);
      if (isTiles(boards)) return call("distances", { ...request, tiles: boards }) as never;
      if (!Array.isArray(boards) || typeof boards[0] === "number") {
        throw new TypeError("many boards are an array of boards, or their tiles end to end in a typed array");
      }
      return call("listedDistances", { ...request, boards: Array.from(boards, (board) => toGiven(board, request.blank)) }) as never;
    },
  };
}
