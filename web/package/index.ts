// Checks the types of the arguments, and turns results into exceptions. The work is the C++ library's.
import createCore, { type Name } from "./core.js";
import type { BoardLike, MoveOptions, SampleOptions, Tilebase } from "./types.js";

export type * from "./types.js";

/** Something is no legal board, or a board and its goal differ in size. */
export class BoardError extends Error {
  override name = "BoardError";
}

/** A search ran out of time, or `onProgress` stopped it. */
export class SearchStopped extends Error {
  override name = "SearchStopped";

  /** @param atLeast The lower bound on the distance that it had proved. */
  constructor(
    message: string,
    readonly atLeast: number,
  ) {
    super(message);
  }
}

function toList(value: unknown): unknown[] {
  if (!Array.isArray(value) && !(ArrayBuffer.isView(value) && "length" in value)) {
    throw new BoardError("a board is text, an array of cells, or an array of rows");
  }
  const list = value as ArrayLike<unknown>;
  if (list.length > 256) throw new BoardError("a board has at most 16 cells");
  return Array.from(list);
}

/** Flat cells become one row. As in JSON files, null is the blank. */
function toGiven(board: BoardLike): string | number[][] {
  if (typeof board === "string") return board;
  const items = toList(board);
  const rows = typeof items[0] === "object" && items[0] !== null ? items.map(toList) : [items];
  return rows.map((row) =>
    row.map((cell) => {
      if (typeof cell === "number" || cell === null) return cell ?? 0;
      throw new BoardError(`a value of type ${typeof cell} is no tile`);
    }),
  );
}

function whole(name: string, value: unknown, most = 2 ** 31 - 1): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw new RangeError(`${name} must be a whole number from 0 to ${String(most)}`);
}

function pair(name: string, value: unknown): number[] {
  if (!Array.isArray(value) || value.length !== 2) throw new RangeError(`${name} must be two numbers in an array`);
  return [whole(name, value[0]), whole(name, value[1])];
}

async function fetchCore(url: URL | string): Promise<ArrayBuffer | Uint8Array> {
  if (url instanceof URL && url.protocol === "file:") {
    const files = "node:fs/promises"; // In a variable, so that bundlers leave it alone.
    const node = (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)) as {
      readFile(url: URL): Promise<Uint8Array>;
    };
    return node.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.url}: HTTP status ${String(response.status)}`);
  return response.arrayBuffer();
}

/** Each instance keeps the tables that it makes, so load one and keep it. `wasm` is where `core.wasm` is. */
export async function load(wasm: URL | string = new URL("core.wasm", import.meta.url)): Promise<Tilebase> {
  const core = await createCore({ wasmBinary: await fetchCore(wasm) });
  const tables = new core.Tablebase();
  const decoder = new TextDecoder();

  function call(name: Name, options: MoveOptions = {}, own: object = {}): never {
    const { goal, size, timeout, onProgress, moves = "blank" } = options;
    if (typeof moves !== "string" || !["number", "undefined"].includes(typeof timeout)) {
      throw new TypeError("moves must be text, and timeout a number");
    }
    const thrown: unknown[] = []; // No exception may pass through the C++.
    const hear = (atLeast: number, nodes: number): boolean => {
      try {
        return onProgress?.({ atLeast, nodes }) !== false;
      } catch (error) {
        thrown.push(error);
        return false;
      }
    };
    const { value, error, message } = tables[name]({
      goal: goal === undefined ? goal : toGiven(goal),
      size: size === undefined ? size : pair("size", size),
      timeout,
      moves,
      onProgress: onProgress === undefined ? undefined : hear,
      ...own,
    });
    if (thrown.length > 0) throw thrown[0];
    if (error === undefined) return value as never;
    const text = decoder.decode(message);
    if (error === "stopped") throw new SearchStopped(text, value as number);
    throw error === "board" ? new BoardError(text) : new RangeError(text);
  }

  const onBoard = (name: Name) => (board: BoardLike, options?: MoveOptions) =>
    call(name, options, { board: toGiven(board) });

  return {
    distance: onBoard("distance"),
    solve: onBoard("solve"),
    bestMoves: onBoard("bestMoves"),
    legalMoves: onBoard("legalMoves"),
    whyUnsolvable: onBoard("whyUnsolvable"),
    board: onBoard("board"),
    sizeOf: onBoard("sizeOf"),
    goal: (options) => call("goal", options),
    histogram: (options) => call("histogram", options),
    distances(tiles, options) {
      if (!(tiles instanceof Uint8Array)) throw new TypeError("the tiles must be a Uint8Array");
      return call("distances", options, { tiles });
    },
    sample(options: SampleOptions = {}) {
      const { depth, seed } = options;
      const [least, most] = depth === undefined ? [] : pair("depth", Array.isArray(depth) ? depth : [depth, depth]);
      const checked = seed === undefined ? seed : whole("seed", seed, Number.MAX_SAFE_INTEGER);
      return call("sample", options, { least, most, seed: checked });
    },
  };
}
