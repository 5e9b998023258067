// The address holds the puzzle on show. Its entry in the history also holds the moves that led there, and the route ahead.
import type { Tilebase } from "../../package/index.js";
import { fitsThePage, goalNamed, same, sizeOf, textOf, type Puzzle } from "./boards.js";
import { begin, puzzleOf, start, type Game } from "./game.js";
import { courseOf, resumed, type Course } from "./route.js";

export const example = "1,3,6/5,0,2/4,7,8";

export interface Past extends Course {
  readonly start: string;
}

export const pastOf = (game: Game): Past => ({ start: textOf(start(game).board), ...courseOf(game) });

export const linkTo = ({ board, goal, metric }: Puzzle): string =>
  `#board=${textOf(board)}${goal === "last" ? "" : `&goal=${textOf(goal)}`}${metric === "multi" ? "&metric=multi" : ""}`;
export const addressOf = (game: Game): string => linkTo(puzzleOf(game));

export function puzzleAt(tilebase: Tilebase, address: string): Puzzle {
  const fields = new URLSearchParams(address.slice(1));
  const board = fitsThePage(tilebase.board(fields.get("board") ?? example));
  const goal = fields.get("goal") ?? "last";
  const metric = fields.get("metric") ?? "single";
  if (metric !== "single" && metric !== "multi") throw new RangeError("the metric must be single or multi");
  return { board, goal: goalNamed(goal) ?? tilebase.goal({ goal, size: sizeOf(board) }), metric };
}

/** Throws if the address holds no puzzle. A past that does not lead to it is passed over. */
export function gameAt(tilebase: Tilebase, address: string, past: Partial<Past> | null): Game {
  const puzzle = puzzleAt(tilebase, address);
  const { start: first, moves = "", ahead = "", own = 0 } = past ?? {};
  if (!first || !same(tilebase.play(first, moves), puzzle.board)) return begin(tilebase, puzzle);
  const game = begin(tilebase, { ...puzzle, board: tilebase.board(first) });
  return resumed(tilebase, game, { moves, own, ahead: same(tilebase.play(puzzle.board, ahead), game.target) ? ahead : "" });
}
