// A puzzle that is being entered. It changes nothing in the game until it is taken.
import type { GoalName, Rows, Size, Tilebase } from "../../package/index.js";
import { puzzleAt } from "./address.js";
import { fitsThePage, gridOf, isGoalName, sizeOf, type Goal, type Puzzle } from "./boards.js";
import { current, type Game } from "./game.js";
import { messageOf } from "./jobs.js";
import { sentence } from "./words.js";

/** The two boxes: one for the board, and one for a goal of one's own. */
export type Box = "board" | "own";
export type GoalChoice = GoalName | Box;

/** What has not been given is as in the game. */
export interface Draft extends Readonly<Record<Box, string>> {
  readonly size?: Size | undefined;
  readonly goal?: GoalChoice | undefined;
  /** The cell that waits to be swapped. */
  readonly picked?: { readonly box: Box; readonly cell: number } | undefined;
}

export const emptyDraft: Draft = { board: "", own: "" };

/** A draft as it is shown. Without a `puzzle`, the fault is the board's, or else the goal's. */
export interface Preview {
  readonly size: Size;
  readonly choice: GoalChoice;
  readonly board?: Rows;
  readonly target?: Rows;
  /** The board's text names its goal too. */
  readonly bringsGoal?: boolean;
  readonly puzzle?: Puzzle;
  readonly fault?: string;
}

type Typed = Pick<Puzzle, "board"> & Partial<Puzzle>;

function asFile(tilebase: Tilebase, text: string, size: Size | undefined): Typed {
  const alone = tilebase.read(text, { size });
  const readings = alone.some(({ error }) => error?.includes("--pairs")) ? tilebase.read(text, { size, pairs: true }) : alone;
  const [first] = readings;
  const fault = readings.find(({ error }) => error !== null);
  // What follows a semicolon is advice about files and flags.
  if (fault?.error) throw new RangeError(fault.error.split("; ")[0]);
  if (!first?.board) throw new RangeError("there is no board in that text");
  if (readings.length > 1) throw new RangeError(`that is ${readings.length} boards; please give one at a time`);
  return { board: first.board, ...(first.goal && { goal: first.goal }) };
}

/** A link, one board, or a file as the command line reads it, in the first of the sizes that fits. Throws what is wrong. */
function readTyped(tilebase: Tilebase, text: string, sizes: (Size | undefined)[]): Typed {
  const link = /#\w+=\S*$/.exec(text.trim());
  if (link?.[0].includes("board=")) return puzzleAt(tilebase, link[0]);
  const faults: unknown[] = [];
  for (const size of sizes) {
    for (const read of [() => asFile(tilebase, text, size), () => ({ board: tilebase.board(text, { size }) })]) {
      try {
        return read();
      } catch (fault) {
        faults.push(fault);
      }
    }
  }
  // Only a reading that has found all the cells can see a tile twice.
  throw faults.find((fault) => messageOf(fault).includes("is repeated")) ?? faults[0];
}

function ownGoal(tilebase: Tilebase, game: Game, text: string, size: Size): Rows {
  if (text.trim() === "") return tilebase.goal({ goal: game.goal, size });
  try {
    return tilebase.goal({ goal: text.trim().toLowerCase(), size });
  } catch {
    return tilebase.board(readTyped(tilebase, text, [size]).board, { size });
  }
}

export function previewOf(tilebase: Tilebase, game: Game, draft: Draft): Preview {
  const shown = current(game).board;
  const choice = draft.goal ?? (typeof game.goal === "string" ? game.goal : "own");
  let preview: Preview = { size: draft.size ?? sizeOf(shown), choice };
  try {
    const { size } = preview;
    const untyped = String(size) === String(sizeOf(shown)) ? shown : tilebase.goal({ goal: isGoalName(choice) ? choice : "last", size });
    const typed = draft.board.trim() === "" ? { board: untyped } : readTyped(tilebase, draft.board, draft.size ? [size] : [size, undefined]);
    const board = fitsThePage(typed.board);
    preview = { choice, size: sizeOf(board), board, bringsGoal: typed.goal !== undefined };
    const goal: Goal = typed.goal ?? (choice === "board" ? board : choice === "own" ? ownGoal(tilebase, game, draft.own, sizeOf(board)) : choice);
    return { ...preview, target: tilebase.goal({ goal, size: sizeOf(board) }), puzzle: { board, goal, metric: typed.metric ?? game.metric } };
  } catch (error) {
    return { ...preview, fault: sentence(messageOf(error)) };
  }
}

/** The second tap swaps two cells, and writes the result into the box. */
export function tapped(tilebase: Tilebase, game: Game, draft: Draft, box: Box, cell: number): Draft {
  const { board, target, size, bringsGoal } = previewOf(tilebase, game, draft);
  const tiles = (box === "board" ? board : target)?.flat();
  const { picked, ...unpicked } = draft;
  if (picked?.box !== box) return { ...draft, picked: { box, cell } };
  if (picked.cell === cell || !tiles) return unpicked;
  const swapped = tilebase.board(tiles.with(cell, tiles[picked.cell] ?? 0).with(picked.cell, tiles[cell] ?? 0), { size });
  return { ...unpicked, ...(bringsGoal && target && { goal: "own", own: gridOf(target) }), size, [box]: gridOf(swapped) };
}
