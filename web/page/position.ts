// What the page shows, and how the address and the history keep it.
import type { Direction, GoalName, Rows, Size, Tilebase } from "../package/index.js";

export interface Position {
  board: Rows;
  goal: GoalName | Rows;
  /** The boards before each move that has been made. */
  trail: Rows[];
  /** The fewest moves from the first of them, once it is known. */
  par?: number;
}

export const opening: Position = {
  board: [
    [1, 3, 6],
    [5, 0, 2],
    [4, 7, 8],
  ],
  goal: "last",
  trail: [],
};

export const goalNames: Record<GoalName, string> = { last: "gap last", first: "gap first", snail: "snail" };
export const words: Record<Direction, string> = { D: "down", L: "left", R: "right", U: "up" };
export const arrows: Record<Direction, string> = { D: "↓", L: "←", R: "→", U: "↑" };

export const isGoalName = (text: string): text is GoalName => Object.hasOwn(goalNames, text);
export const sizeOf = (board: Rows): Size => [board.length, board[0]?.length ?? 0];
export const textOf = (board: Rows | GoalName): string =>
  typeof board === "string" ? board : board.map((row) => row.join(",")).join("/");
export const same = (a: Rows | undefined, b: Rows): boolean => a !== undefined && textOf(a) === textOf(b);

/** Throws BoardError. */
export function recall(tilebase: Tilebase): Position {
  if (history.state !== null) return history.state as Position;
  const address = new URLSearchParams(location.hash.slice(1));
  const board = tilebase.board(address.get("board") ?? opening.board);
  const goal = address.get("goal") ?? "last";
  return { board, goal: isGoalName(goal) ? goal : tilebase.goal({ goal, size: sizeOf(board) }), trail: [] };
}

export function remember(position: Position, how: "pushState" | "replaceState"): void {
  const goal = position.goal === "last" ? "" : `&goal=${textOf(position.goal)}`;
  try {
    history[how](position, "", `#board=${textOf(position.board)}${goal}`);
  } catch {
    // Safari refuses to keep up with a key that is held down. The next move mends the address.
  }
}
