// Checks the types of the arguments, and brings them into the forms that ../request.hpp reads.
import { BoardError } from "./errors.js";

const mostCells = 100 * 100;

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function isMessage(value: unknown): value is { role: unknown; content?: unknown } {
  return typeof value === "object" && value !== null && "role" in value;
}

function toList(value: unknown): unknown[] {
  if (!isList(value)) throw new BoardError("a board is text, an array of cells, or an array of rows");
  if (value.length > mostCells) throw new BoardError("a board has at most 10,000 cells");
  return Array.from(value);
}

/** Flat cells become one row. As in JSON files, null is the blank. */
export function toGiven(board: unknown, blank: unknown): string | number[][] {
  if (typeof board === "string") return board;
  const items = toList(board);
  const rows = typeof items[0] === "object" && items[0] !== null ? items.map(toList) : [items];
  return rows.map((row) =>
    row.map((cell) => {
      if (typeof cell === "number") return cell;
      if (cell === null || (typeof cell === "string" && cell === blank)) return 0;
      throw new BoardError(`a value of type ${typeof cell} is no tile`);
    }),
  );
}

/** An answer or a path. A list holds moves, or else a game's turns, a chat's messages or a trace's boards. */
export function toText(value: unknown, { extract, trace }: { extract?: unknown; trace?: unknown } = {}): string {
  const written = (item: unknown): string => {
    if (isList(item)) return `[${Array.from(item, written).join(",")}]`;
    if (typeof item === "string" || typeof item === "number") return String(item);
    if (item === null || item === undefined) return "null";
    throw new TypeError(`an answer is text, a number or an array, not a value of type ${typeof item}`);
  };
  if (!isList(value)) return written(value);
  if (!extract) return Array.from(value, written).join(trace ? "\n\n" : " ");
  const turns = Array.from(value, (turn) => (isMessage(turn) ? { role: turn.role, content: turn.content } : written(turn)));
  return JSON.stringify(turns, (_, item: unknown) => (typeof item === "string" ? item.toWellFormed() : item));
}

export function whole(name: string, value: unknown, most = 2 ** 31 - 1, least = 0): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  throw new RangeError(`${name} must be a whole number from ${String(least)} to ${String(most)}`);
}

function pair(name: string, value: unknown): number[] {
  if (!Array.isArray(value) || value.length !== 2) throw new RangeError(`${name} must be two numbers in an array`);
  return [whole(name, value[0]), whole(name, value[1])];
}

type Check = (name: string, value: unknown, all: Record<string, unknown>) => unknown;

const ofType =
  (type: string): Check =>
  (name, value) => {
    if (typeof value === type) return value;
    throw new TypeError(`${name} must be a ${type}`);
  };

/** Any call takes these, so that one object can serve several. */
const shared: Record<string, Check> = {
  goal: (_, value, { blank }) => toGiven(value, blank),
  size: pair,
  blank: (name, value) => (typeof value === "string" ? value : String(whole(name, value, 2 ** 16 - 1, -(2 ** 15)))),
  metric: ofType("string"),
  moves: ofType("string"),
  timeout: ofType("number"),
  onProgress: ofType("function"),
  depth: (name, value) => pair(name, Array.isArray(value) ? value : [value, value]),
  seed: (name, value) => whole(name, value, Number.MAX_SAFE_INTEGER),
};

const own = {
  unknown: (name, value) => whole(name, value, 2 ** 15 - 1, -(2 ** 15)),
  effort: (name, value) => whole(name, value, 4, 1),
  maxMoves: (name, value) => whole(name, value, Number.MAX_SAFE_INTEGER),
  reverse: ofType("boolean"),
  requireMoves: ofType("boolean"),
  any: ofType("boolean"),
  extract: ofType("boolean"),
  trace: ofType("boolean"),
  review: ofType("boolean"),
  unsolvable: ofType("boolean"),
  pairs: ofType("boolean"),
  perDepth: ofType("boolean"),
} satisfies Record<string, Check>;

export type OwnOption = keyof typeof own;

/** With their defaults. An option that is undefined is left out. */
export function checked(options: unknown = {}, allowed: readonly OwnOption[] = []): Record<string, unknown> {
  if (Object.prototype.toString.call(options) !== "[object Object]") {
    throw new TypeError('the options must be an object, such as { goal: "snail" }');
  }
  const all = options as Record<string, unknown>;
  const request: Record<string, unknown> = { blank: "", metric: "single", moves: "blank" };
  for (const name in all) {
    const check = Object.hasOwn(shared, name) ? shared[name] : allowed.find((key) => key === name) && own[name as OwnOption];
    if (!check) throw new TypeError(`there is no option "${name}" here, only ${[...allowed, ...Object.keys(shared)].join(", ")}`);
    if (all[name] !== undefined) request[name] = check(name, all[name], all);
  }
  return request;
}
