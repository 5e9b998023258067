import type { GoalName, Metric, Rows, Size } from "../../package/index.js";

export type Goal = GoalName | Rows;

/** All that an answer depends on, and all that the address holds. */
export interface Puzzle {
  readonly board: Rows;
  readonly goal: Goal;
  readonly metric: Metric;
}

export const mostPerSide = 10;
/** Up to so many cells, the library looks an answer up. */
export const lookUpCells = 9;
/** Up to so many, a proof is in reach for nearly any board. */
export const proofCells = 16;

export const goalNames: Record<GoalName, string> = { last: "blank last", first: "blank first", snail: "snail" };
export const isGoalName = (text: string): text is GoalName => Object.hasOwn(goalNames, text);
/** By its name, as the page shows it, or as "spiral". */
export const goalNamed = (words: string): GoalName | undefined =>
  words === "spiral" ? "snail" : (Object.keys(goalNames) as GoalName[]).find((name) => words === name || words === goalNames[name]);

export const sizeOf = (board: Rows): Size => [board.length, board[0]?.length ?? 0];
export const hasSize = (board: Rows, size: Size): boolean => String(sizeOf(board)) === String(size);
export const cellsOf = (board: Rows): number => board.length * sizeOf(board)[1];
export const sizeText = (board: Rows): string => sizeOf(board).join(" × ");
export const gridOf = (board: Rows): string => board.map((row) => row.join(" ")).join("\n");
export const textOf = (board: Goal): string => (typeof board === "string" ? board : board.join("/"));

export const same = (a: Rows, b: Rows): boolean =>
  sizeText(a) === sizeText(b) && a.every((row, y) => row.every((tile, x) => tile === b[y]?.[x]));

export function fitsThePage(board: Rows): Rows {
  if (Math.max(...sizeOf(board)) <= mostPerSide) return board;
  throw new RangeError(`this page takes boards of up to ${mostPerSide} × ${mostPerSide}, and that is ${sizeText(board)}`);
}
