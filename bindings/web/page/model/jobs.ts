// The searches that a game wants, in their order, and what each reports.
import { SearchStopped, type Rows, type Tilebase } from "../../package/index.js";
import { cellsOf, proofCells, sizeOf, textOf, type Puzzle } from "./boards.js";
import { current, improved, isProved, isSolved, puzzleOf, revised, routeOf, start, type Game, type Position } from "./game.js";

type Search = "effort 2" | "brief proof" | "effort 3" | "proof" | "rate";

export type Job = { readonly puzzle: Puzzle } & (
  | { readonly kind: Search }
  /** With no depth, the board is any at all. */
  | { readonly kind: "scramble"; readonly depth: number | undefined }
);

/** About the job's board. A job's last report is `done` or `failed`. */
export interface Report {
  readonly moves?: string;
  readonly atLeast?: number;
  readonly best?: number[];
  readonly scrambled?: Rows;
  readonly done?: true;
  readonly failed?: string;
}

export const sameJob = (a: Job | undefined, b: Job | undefined): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Above 16 cells, each two moves between the bounds make a proof several times longer. */
const provableGap = 20;
const seconds = { brief: 2, large: 10 };

/** Most proofs of small boards take less time than the third effort, so one is tried before it. */
function nextSearch({ metric }: Game, position: Position): Search | undefined {
  if (!position.route || isProved(position)) return undefined;
  const inReach = metric === "single" && position.route.length - position.atLeast <= provableGap;
  const searches: Search[] =
    cellsOf(position.board) <= proofCells
      ? ["effort 2", "brief proof", "effort 3", "proof"]
      : ["effort 2", "effort 3", ...(inReach ? ["proof" as const] : [])];
  return searches.find((search) => !position.tried.includes(search));
}

export const hasReview = (game: Game): boolean => isSolved(game) && game.positions.length > 1 && cellsOf(game.target) <= proofCells;

/** First the board on show, then the rating of its moves, the par, and the review. */
export function nextJob(game: Game): Job | undefined {
  const job = (position: Position | undefined, kind: Search | undefined): Job | undefined =>
    position && kind && { kind, puzzle: puzzleOf(game, position) };
  const here = current(game);
  const isRatable = isProved(here) && here.atLeast > 0 && cellsOf(here.board) <= proofCells && !here.tried.includes("rate");
  const unreviewed = hasReview(game) ? game.positions.findLast((each) => !isProved(each) && !each.tried.includes("proof")) : undefined;
  return (
    job(here, nextSearch(game, here)) ??
    job(here, isRatable ? "rate" : undefined) ??
    job(start(game), nextSearch(game, start(game))) ??
    job(unreviewed, "proof")
  );
}

/** A report is true of its puzzle whenever it comes, so it serves wherever that puzzle is in the game. */
export function informed(tilebase: Tilebase, game: Game, { kind, puzzle }: Job, report: Report): Game {
  if (puzzle.metric !== game.metric || textOf(puzzle.goal) !== textOf(game.goal)) return game;
  const route = report.moves === undefined ? undefined : routeOf(tilebase, puzzle, report.moves);
  return revised(tilebase, game, puzzle.board, (position) => ({
    ...improved(position, route, report.atLeast ?? 0),
    ...(report.best && { best: report.best }),
    ...(report.done && { tried: [...position.tried, kind] }),
  }));
}

function prove(tilebase: Tilebase, { kind, puzzle }: Job, send: (report: Report) => void): Report {
  const { board, ...setting } = puzzle;
  const timeout = kind === "brief proof" ? seconds.brief : cellsOf(board) > proofCells ? seconds.large : undefined;
  let told = 0;
  const onProgress = ({ atLeast }: { atLeast: number }): void => {
    if (atLeast > told) send({ atLeast: (told = atLeast) });
  };
  try {
    const moves = tilebase.solve(board, { ...setting, timeout, onProgress }) ?? "";
    return { moves, atLeast: tilebase.steps(board, moves, setting).length };
  } catch (error) {
    if (error instanceof SearchStopped) return { atLeast: error.atLeast };
    throw error;
  }
}

function result(tilebase: Tilebase, job: Job, send: (report: Report) => void): Report {
  const { board, ...setting } = job.puzzle;
  switch (job.kind) {
    case "scramble": {
      // A full shuffle needs no metric, and this one serves every size.
      const metric = job.depth === undefined ? "single" : setting.metric;
      return { scrambled: tilebase.sample({ ...setting, metric, size: sizeOf(board), depth: job.depth }) };
    }
    case "effort 2":
    case "effort 3":
      return { ...tilebase.quickSolve(board, { ...setting, effort: job.kind === "effort 2" ? 2 : 3 }) };
    case "rate":
      return { best: tilebase.bestMoves(board, { ...setting, moves: "number" }).map(Number) };
    default:
      return prove(tilebase, job, send);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The same on the page's thread and in the worker. */
export function work(tilebase: Tilebase, job: Job, send: (report: Report) => void): void {
  let last: Report;
  try {
    last = { ...result(tilebase, job, send), done: true };
  } catch (error) {
    last = { failed: messageOf(error) };
  }
  send(last);
}
