// What has been typed or pasted.
import type { Rows, Size, Tilebase } from "../../package/index.js";
import { fitsThePage, sizeOf } from "./boards.js";

export interface Typed {
  readonly board: Rows;
  /** If the text gives one. */
  readonly goal: Rows | null;
}

function tried<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

/** As one board, with the size on show if it fits; or else as the command line reads a file. Throws what is wrong. */
export function readTyped(tilebase: Tilebase, text: string, size: Size): Typed {
  const board = tried(() => tilebase.board(text, { size })) ?? tried(() => tilebase.board(text));
  if (board) return { board: fitsThePage(board), goal: null };

  const alone = tilebase.read(text);
  const readings = alone.some(({ error }) => error?.includes("--pairs")) ? tilebase.read(text, { pairs: true }) : alone;
  const [first] = readings;
  const fault = readings.find(({ error }) => error !== null);
  // What follows a semicolon is advice about files and flags.
  if (fault?.error) throw new RangeError(fault.error.split("; ")[0]);
  if (!first?.board) throw new RangeError("there is no board in that text");
  if (readings.length > 1) throw new RangeError(`that is ${readings.length} boards; please give one at a time`);
  return { board: fitsThePage(first.board), goal: first.goal };
}

/** Does Enter end this text? The first rows of a board may be a smaller board, so it must be clear that no more can follow. */
export function isFinished(tilebase: Tilebase, text: string, size: Size): boolean {
  if (/\S\s*\n[ \t]*$/.test(text.slice(-200))) return true;
  const typed = tried(() => readTyped(tilebase, text, size));
  if (!typed) return false;
  const mayBeARow = /^([^\s,/;[\]]{1,3}[\s,]+){1,9}[^\s,/;[\]]{1,3}$/.test(text.trim());
  return String(sizeOf(typed.board)) === String(size) || !(text.includes("\n") || mayBeARow);
}
