// The address holds the puzzle on show. Its entry in the history also holds the moves that led there.
import type { Tilebase } from "../../package/index.js";
import { fitsThePage, isGoalName, same, sizeOf, textOf, type Puzzle } from "./boards.js";
import { begin, current, movesMade, played, start, type Game } from "./game.js";

export const example = "1,3,6/5,0,2/4,7,8";

export interface Past {
  readonly start: string;
  readonly moves: string;
}

export const pastOf = (game: Game): Past => ({ start: textOf(start(game).board), moves: movesMade(game) });

export function addressOf(game: Game): string {
  const goal = game.goal === "last" ? "" : `&goal=${textOf(game.goal)}`;
  return `#board=${textOf(current(game).board)}${goal}${game.metric === "multi" ? "&metric=multi" : ""}`;
}

function puzzleAt(tilebase: Tilebase, address: string): Puzzle {
  const fields = new URLSearchParams(address.slice(1));
  const board = fitsThePage(tilebase.board(fields.get("board") ?? example));
  const goal = fields.get("goal") ?? "last";
  const metric = fields.get("metric") ?? "single";
  if (metric !== "single" && metric !== "multi") throw new RangeError("the metric must be single or multi");
  return { board, goal: isGoalName(goal) ? goal : tilebase.goal({ goal, size: sizeOf(board) }), metric };
}

/** Throws if the address holds no puzzle. A past that does not lead to it is passed over. */
export function gameAt(tilebase: Tilebase, address: string, past: Partial<Past> | null): Game {
  const puzzle = puzzleAt(tilebase, address);
  if (!past?.start || !past.moves || !same(tilebase.play(past.start, past.moves), puzzle.board)) return begin(tilebase, puzzle);
  return played(tilebase, begin(tilebase, { ...puzzle, board: tilebase.board(past.start) }), past.moves);
}
