// All that the page shows, and every way in which it changes. Nothing here touches the browser, a clock or a random number.
import type { Direction, LegalMove, Metric, Rows, Size, Tilebase } from "../../package/index.js";
import { example, gameAt, type Past } from "./address.js";
import { sizeOf, sizeText, type Goal } from "./boards.js";
import { begin, current, isSolved, lettersOf, movesMade, played, puzzleOf, rewound, start, type Game } from "./game.js";
import { informed, messageOf, nextJob, sameJob, type Job, type Report } from "./jobs.js";
import { readTyped } from "./typing.js";
import { goalText, moveText, sentence } from "./words.js";

export type Mode =
  | { readonly kind: "play" | "autoplay" }
  /** `picked` is the cell that waits to be swapped. */
  | { readonly kind: "arrange"; readonly picked?: number; readonly swapped?: true }
  | { readonly kind: "scramble"; readonly depth: number | undefined }
  /** The address holds no puzzle, so no game is on show. */
  | { readonly kind: "lost"; readonly why: string };

export interface State {
  readonly game: Game;
  readonly mode: Mode;
  /** Counts the puzzles begun. Each gets one entry in the browser's history. */
  readonly begun: number;
  /** Why nothing is being searched for: `""` if the user stopped it, or else what failed. */
  readonly halted?: string | undefined;
  /** What the last action did that may not be plain to see. */
  readonly notice?: string | undefined;
  /** The same, for those who cannot see the board. */
  readonly spoken?: string | undefined;
  /** What is wrong with the text that was entered. */
  readonly error?: string | undefined;
}

export type Action =
  | { kind: "open"; address: string; past: Partial<Past> | null }
  | { kind: "enter"; text: string; as: "board" | "goal" }
  | { kind: "begin"; board: Rows }
  | { kind: "goal"; goal: Goal }
  | { kind: "size"; size: Size }
  | { kind: "metric"; metric: Metric }
  | { kind: "scramble"; depth: number | undefined }
  | { kind: "press"; cell: number }
  /** The way that a tile slides. */
  | { kind: "slide"; way: Direction }
  | { kind: "undo" | "restart" | "forward" | "autoplay" | "tick" | "arrange" | "stop" | "resume" | "example" }
  | { kind: "notice"; notice: string }
  | { kind: "report"; job: Job; report: Report };

const play: Mode = { kind: "play" };

/** The search that should be running now. */
export function wanted({ game, mode, halted }: State): Job | undefined {
  if (mode.kind === "scramble") return { ...mode, puzzle: puzzleOf(game) };
  return mode.kind === "play" && halted === undefined ? nextJob(game) : undefined;
}

export function open(tilebase: Tilebase, address: string, past: Partial<Past> | null, begun = 0): State {
  try {
    return { game: gameAt(tilebase, address, past), mode: play, begun };
  } catch (error) {
    return { game: gameAt(tilebase, "", null), mode: { kind: "lost", why: sentence(messageOf(error)) }, begun };
  }
}

function beginning(tilebase: Tilebase, state: State, board: Rows, goal: Goal): State {
  return { game: begin(tilebase, { board, goal, metric: state.game.metric }), mode: play, begun: state.begun + 1 };
}

/** One's own goal serves only boards of its size. */
const goalFor = ({ goal }: Game, size: Size): Goal => (typeof goal === "string" || String(sizeOf(goal)) === String(size) ? goal : "last");

/** It says what has become of the goal, unless that is the usual one throughout. */
function withBoard(tilebase: Tilebase, state: State, board: Rows): State {
  const { goal: old, target } = state.game;
  const goal = goalFor(state.game, sizeOf(board));
  const dropped = `Your own goal was ${sizeText(target)}, so this is for ${goalText(goal)}.`;
  const notice = goal !== old ? dropped : goal === "last" ? undefined : `This is still for ${goalText(goal)}.`;
  return { ...beginning(tilebase, state, board, goal), notice };
}

function entered(tilebase: Tilebase, state: State, text: string, as: "board" | "goal"): State {
  const shown = current(state.game).board;
  try {
    const { board, goal } = readTyped(tilebase, text, sizeOf(shown));
    if (goal) return beginning(tilebase, state, board, goal);
    if (as === "board") return withBoard(tilebase, state, board);
    if (sizeText(board) === sizeText(shown)) return beginning(tilebase, state, shown, board);
    return { ...beginning(tilebase, state, board, board), notice: `The goal is ${sizeText(board)}, so the board starts from it.` };
  } catch (error) {
    return { ...state, error: sentence(messageOf(error)) };
  }
}

function moved(tilebase: Tilebase, state: State, move: LegalMove | undefined, mode = play): State {
  if (!move) return state;
  const game = played(tilebase, state.game, lettersOf(move));
  return { ...state, game, mode: isSolved(game) ? play : mode, notice: undefined, error: undefined, spoken: moveText(move) };
}

function pressed(tilebase: Tilebase, state: State, cell: number): State {
  const { game, mode } = state;
  const { board } = current(game);
  const tiles = board.flat();
  if (mode.kind !== "arrange") {
    const move = tilebase.legalMoves(board, { metric: "multi" }).find(({ tile }) => tile === tiles[cell]);
    return moved(tilebase, state, move);
  }
  const { picked, ...unpicked } = mode;
  if (picked === undefined) return { ...state, mode: { ...mode, picked: cell } };
  if (picked === cell) return { ...state, mode: unpicked };
  const swapped = tilebase.board(tiles.with(cell, tiles[picked] ?? 0).with(picked, tiles[cell] ?? 0), { size: sizeOf(board) });
  const begun = state.begun + (mode.swapped ? 0 : 1); // All the swaps make one new puzzle.
  return { ...beginning(tilebase, state, swapped, game.goal), mode: { kind: "arrange", swapped: true }, begun };
}

function reported(tilebase: Tilebase, state: State, job: Job, report: Report): State {
  const isWanted = sameJob(job, wanted(state));
  if (report.failed !== undefined) return isWanted ? { ...state, mode: play, halted: sentence(report.failed) } : state;
  if (report.scrambled) return isWanted ? withBoard(tilebase, state, report.scrambled) : state;
  return { ...state, game: informed(tilebase, state.game, job, report) };
}

/** The actions that need a game on show. */
function inGame(tilebase: Tilebase, state: State, action: Action): State {
  const { game, mode } = state;
  const { board, route } = current(game);
  const step = route?.first?.move;
  switch (action.kind) {
    case "goal":
      return beginning(tilebase, state, board, action.goal);
    case "metric": {
      const anew = begin(tilebase, { ...puzzleOf(game, start(game)), metric: action.metric });
      return { game: played(tilebase, anew, movesMade(game)), mode: play, begun: state.begun };
    }
    case "press":
      return pressed(tilebase, state, action.cell);
    case "slide": {
      const move = tilebase.legalMoves(board).find(({ tileMoves }) => tileMoves === action.way);
      return mode.kind === "arrange" ? state : moved(tilebase, state, move);
    }
    case "undo":
      return { ...state, game: rewound(game, game.positions.length - 2), mode: play, spoken: undefined };
    case "restart":
      return { ...state, game: rewound(game, 0), mode: play, spoken: undefined };
    case "forward":
      return moved(tilebase, state, step);
    case "autoplay":
      return mode.kind === "autoplay" ? { ...state, mode: play } : moved(tilebase, state, step, { kind: "autoplay" });
    case "tick":
      return mode.kind === "autoplay" ? moved(tilebase, state, step, mode) : state;
    case "stop":
      return mode.kind === "scramble" ? { ...state, mode: play } : { ...state, halted: "" };
    case "resume":
      return { ...state, halted: undefined };
    default:
      return state;
  }
}

export function next(tilebase: Tilebase, state: State, action: Action): State {
  switch (action.kind) {
    case "open":
      return open(tilebase, action.address, action.past, state.begun);
    case "example":
      return beginning(tilebase, state, tilebase.board(example), "last");
    case "enter":
      return entered(tilebase, state, action.text, action.as);
    case "begin":
      return withBoard(tilebase, state, action.board);
    case "size":
      return withBoard(tilebase, state, tilebase.goal({ goal: goalFor(state.game, action.size), size: action.size }));
    case "scramble":
      return { ...state, mode: { kind: "scramble", depth: action.depth }, halted: undefined };
    case "arrange":
      if (state.mode.kind === "lost") return { ...next(tilebase, state, { kind: "example" }), mode: { kind: "arrange" } };
      return { ...state, mode: state.mode.kind === "arrange" ? play : { kind: "arrange" } };
    case "notice":
      return { ...state, notice: action.notice };
    case "report":
      return reported(tilebase, state, action.job, action.report);
    default:
      return state.mode.kind === "lost" ? state : inGame(tilebase, state, action);
  }
}
