// A puzzle that is being entered. It changes nothing in the game until it is taken.
import type { GoalName, Rows, Size, Tilebase } from "../../package/index.js";
import { linkTo, puzzleAt } from "./address.js";
import { fitsThePage, goalNamed, gridOf, hasSize, isGoalName, sizeOf, sizeText, type Goal, type Puzzle } from "./boards.js";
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

/** That of the last line of numbers, and of the lines like it. */
function sizeOnSight(text: string): Size {
  const counts = text.split("\n").flatMap((line) => line.match(/\d+/g)?.length ?? []);
  return [counts.filter((count) => count === counts.at(-1)).length, counts.at(-1) ?? 0];
}

/** A link, a file as the command line reads it, or one board; in the size that is likely, or else in its own. Throws what is wrong. */
function readTyped(tilebase: Tilebase, text: string, likely: Size, isChosen: boolean): Typed {
  const link = text.split(/\s+/).find((word) => word.includes("#") && word.includes("board="));
  if (link) return puzzleAt(tilebase, link.slice(link.indexOf("#")));
  const faults: unknown[] = [];
  for (const size of [likely, undefined, ...[sizeOnSight(text)].filter((own) => Math.min(...own) > 1)]) {
    for (const read of [() => asFile(tilebase, text, size), () => ({ board: tilebase.board(text, { size }) })]) {
      try {
        return read();
      } catch (fault) {
        faults.push(fault);
      }
    }
  }
  // Only a reading that has found all the cells names a tile. The file's reader may have counted just one line.
  const [inFile, asBoard, , inOwnSize] = faults;
  const named = (isChosen ? [inFile, asBoard] : faults).find((fault) => messageOf(fault).startsWith("tile "));
  throw named ?? [inFile, isChosen ? asBoard : inOwnSize].find((fault) => !/^found|stops/.test(messageOf(fault))) ?? asBoard;
}

function inSize(what: string, rows: Rows, size: Size | undefined): Rows {
  if (!size || hasSize(rows, size)) return fitsThePage(rows);
  throw new RangeError(`${what} is ${sizeText(rows)}, but the size above is ${size.join(" × ")}`);
}

/** The box keeps a goal that was typed earlier, but gives it only to those who choose it. */
export const ownText = ({ goal, own }: Draft): string => (goal === undefined ? "" : own);

function ownGoal(tilebase: Tilebase, game: Game, text: string, size: Size): Rows {
  const words = text.trim().toLowerCase();
  const goal = words === "" ? game.goal : goalNamed(words);
  if (typeof goal === "string") return tilebase.goal({ goal, size });
  return inSize("this goal", goal ?? readTyped(tilebase, text, size, true).board, size);
}

export function previewOf(tilebase: Tilebase, game: Game, draft: Draft): Preview {
  const shown = current(game).board;
  const choice = draft.goal ?? (typeof game.goal === "string" ? game.goal : "own");
  let preview: Preview = { size: draft.size ?? sizeOf(shown), choice };
  try {
    const { size } = preview;
    const untyped = hasSize(shown, size) ? shown : tilebase.goal({ goal: isGoalName(choice) ? choice : "last", size });
    const typed = draft.board.trim() === "" ? { board: untyped } : readTyped(tilebase, draft.board, size, draft.size !== undefined);
    const board = inSize("this board", typed.board, draft.size);
    preview = { choice, size: sizeOf(board), board, bringsGoal: typed.goal !== undefined };
    const goal: Goal = typed.goal ?? (choice === "board" ? board : choice === "own" ? ownGoal(tilebase, game, ownText(draft), sizeOf(board)) : choice);
    return { ...preview, target: tilebase.goal({ goal, size: sizeOf(board) }), puzzle: { board, goal, metric: typed.metric ?? game.metric } };
  } catch (error) {
    return { ...preview, fault: sentence(messageOf(error)) };
  }
}

/** The second tap swaps two cells, and writes the result into the box. */
export function tapped(tilebase: Tilebase, game: Game, draft: Draft, box: Box, cell: number): Draft {
  const { board, target, size, bringsGoal, puzzle } = previewOf(tilebase, game, draft);
  const tiles = (box === "board" ? board : target)?.flat();
  const { picked, ...unpicked } = draft;
  if (picked?.box !== box) return { ...draft, picked: { box, cell } };
  if (picked.cell === cell || !tiles) return unpicked;
  const swapped = tilebase.board(tiles.with(cell, tiles[picked.cell] ?? 0).with(picked.cell, tiles[cell] ?? 0), { size });
  if (box === "own") return { ...unpicked, goal: "own", own: gridOf(swapped) };
  return { ...unpicked, board: bringsGoal && puzzle ? linkTo({ ...puzzle, board: swapped }) : gridOf(swapped) };
}
