// All that the page shows, and every way in which it changes. Nothing here touches the browser, a clock or a random number.
import type { Direction, LegalMove, Metric, Rows, Size, Tilebase } from "../../package/index.js";
import { example, gameAt, type Past } from "./address.js";
import { hasSize, sizeOf, sizeText, type Goal, type Puzzle } from "./boards.js";
import { emptyDraft, previewOf, tapped, type Box, type Draft } from "./draft.js";
import { begin, current, isSolved, lettersOf, puzzleOf, rewound, start, stepsOf, type Game } from "./game.js";
import { informed, messageOf, nextJob, sameJob, type Job, type Report } from "./jobs.js";
import { courseOf, pushed, resumed, shortened } from "./route.js";
import { goalText, moveText, sentence } from "./words.js";

export type Mode =
  | { readonly kind: "play" | "autoplay" }
  | { readonly kind: "scramble"; readonly puzzle: Puzzle; readonly depth: number | undefined }
  /** The address holds no puzzle, so no game is on show. */
  | { readonly kind: "lost"; readonly why: string };

/** What an entry of the browser's history holds. */
export type Saved = Partial<Past & Pick<State, "draft" | "hasEarlier">> | null;

export interface State {
  readonly game: Game;
  readonly mode: Mode;
  readonly draft: Draft;
  /** That of the next scramble. */
  readonly size: Size;
  /** Counts the puzzles begun. Each gets one entry in the browser's history. */
  readonly begun: number;
  /** The entry before this one holds the puzzle that this one replaced. */
  readonly hasEarlier: boolean;
  /** Why nothing is being searched for: `""` if the user stopped it, or else what failed. */
  readonly halted?: string | undefined;
  /** What the last action did that may not be plain to see. */
  readonly notice?: string | undefined;
  /** The same, for those who cannot see the board. */
  readonly spoken?: string | undefined;
  /** The steps as text, where the last action could not put them on the clipboard. */
  readonly sheet?: string | undefined;
}

export type Action =
  | { kind: "open"; address: string; saved: Saved }
  | { kind: "draft"; change: Partial<Draft> }
  | { kind: "tap"; box: Box; cell: number }
  | { kind: "begin"; board: Rows }
  | { kind: "goal"; goal: Goal }
  | { kind: "size"; size: Size }
  | { kind: "metric"; metric: Metric }
  | { kind: "scramble"; depth: number | undefined }
  | { kind: "press"; cell: number }
  /** The way that a tile slides. */
  | { kind: "slide"; way: Direction }
  /** To the board after so many moves of the list. */
  | { kind: "go"; moves: number }
  | { kind: "take" | "undo" | "restart" | "forward" | "autoplay" | "tick" | "shorter" | "stop" | "resume" | "example" }
  | { kind: "copied"; sheet?: string }
  | { kind: "report"; job: Job; report: Report };

const play: Mode = { kind: "play" };

/** The search that should be running now. */
export function wanted({ game, mode, halted }: State): Job | undefined {
  if (mode.kind === "scramble") return mode;
  return mode.kind === "play" && halted === undefined ? nextJob(game) : undefined;
}

export function open(tilebase: Tilebase, address: string, saved: Saved): State {
  const showing = (game: Game, mode: Mode): State => {
    return { game, mode, size: sizeOf(game.target), begun: 0, draft: saved?.draft ?? emptyDraft, hasEarlier: saved?.hasEarlier ?? false };
  };
  try {
    return showing(gameAt(tilebase, address, saved), play);
  } catch (error) {
    return showing(gameAt(tilebase, "", null), { kind: "lost", why: sentence(messageOf(error)) });
  }
}

function beginning(tilebase: Tilebase, { game, draft, begun }: State, change: Partial<Puzzle>): State {
  const puzzle = { ...puzzleOf(game), ...change };
  return { game: begin(tilebase, puzzle), mode: play, draft, size: sizeOf(puzzle.board), begun: begun + 1, hasEarlier: true };
}

/** One's own goal serves only boards of its size. */
export const goalFor = ({ goal }: Game, size: Size): Goal => (typeof goal === "string" || hasSize(goal, size) ? goal : "last");

function scrambled(tilebase: Tilebase, state: State, board: Rows): State {
  const goal = goalFor(state.game, sizeOf(board));
  const dropped = `Your own goal was ${sizeText(state.game.target)}, so this is for ${goalText(goal)}.`;
  return { ...beginning(tilebase, state, { board, goal }), notice: goal === state.game.goal ? undefined : dropped };
}

/** A goal of one's own stays in its box, also while another is chosen. */
function taken(tilebase: Tilebase, state: State): State {
  const { puzzle } = previewOf(tilebase, state.game, state.draft);
  return puzzle ? beginning(tilebase, { ...state, draft: { ...emptyDraft, own: state.draft.own } }, puzzle) : state;
}

function moved(tilebase: Tilebase, state: State, moves: LegalMove[], mode = play): State {
  const last = moves.at(-1);
  if (!last) return state;
  const game = pushed(tilebase, state.game, moves.map(lettersOf).join(""));
  return { ...state, game, mode: isSolved(game) ? play : mode, spoken: moveText(last) };
}

function reported(tilebase: Tilebase, state: State, job: Job, report: Report): State {
  const isWanted = sameJob(job, wanted(state));
  if (report.failed !== undefined) return isWanted ? { ...state, mode: play, halted: sentence(report.failed) } : state;
  if (report.scrambled) return isWanted ? scrambled(tilebase, state, report.scrambled) : state;
  return { ...state, game: informed(tilebase, state.game, job, report) };
}

/** The actions that need a game on show. */
function inGame(tilebase: Tilebase, state: State, action: Action): State {
  const { game, mode } = state;
  const { board, followed } = current(game);
  const made = game.positions.length - 1;
  const step = followed?.first ? [followed.first.move] : [];
  const back = (moves: number): State => ({ ...state, game: rewound(game, moves), mode: play, spoken: undefined });
  switch (action.kind) {
    case "begin":
      return beginning(tilebase, state, { board: action.board });
    case "goal":
      return beginning(tilebase, state, { goal: action.goal });
    case "metric": {
      const anew = begin(tilebase, { ...puzzleOf(game, start(game)), metric: action.metric });
      return { ...state, game: resumed(tilebase, anew, courseOf(game)), mode: play, halted: undefined };
    }
    case "press": {
      const pressed = board.flat()[action.cell];
      return moved(tilebase, state, tilebase.legalMoves(board, { metric: "multi" }).filter(({ tile }) => tile === pressed));
    }
    case "slide":
      return moved(tilebase, state, tilebase.legalMoves(board).filter(({ tileMoves }) => tileMoves === action.way));
    case "go":
      return action.moves <= made ? back(action.moves) : moved(tilebase, state, stepsOf(followed).slice(0, action.moves - made));
    case "undo":
      return back(made - 1);
    case "restart":
      return back(0);
    case "forward":
      return moved(tilebase, state, step);
    case "autoplay":
      return mode.kind === "autoplay" ? { ...state, mode: play } : moved(tilebase, state, step, { kind: "autoplay" });
    case "tick":
      return mode.kind === "autoplay" ? moved(tilebase, state, step, mode) : state;
    case "shorter":
      return { ...state, game: shortened(tilebase, game), spoken: "The steps are now the shorter ones" };
    case "stop":
      return mode.kind === "scramble" ? { ...state, mode: play } : { ...state, halted: "" };
    case "resume":
      return { ...state, halted: undefined };
    default:
      return state;
  }
}

export function next(tilebase: Tilebase, before: State, action: Action): State {
  if (action.kind === "report") return reported(tilebase, before, action.job, action.report);
  const state = { ...before, notice: undefined, sheet: undefined };
  const { game, draft, size } = state;
  switch (action.kind) {
    case "open":
      return { ...open(tilebase, action.address, action.saved), draft, begun: state.begun };
    case "example":
      return beginning(tilebase, state, { board: tilebase.board(example), goal: "last" });
    case "draft":
      return { ...state, draft: { ...draft, picked: undefined, ...action.change } };
    case "tap":
      return { ...state, draft: tapped(tilebase, game, draft, action.box, action.cell) };
    case "take":
      return taken(tilebase, state);
    case "size":
      return { ...state, size: action.size };
    case "scramble": {
      const goal = goalFor(game, size);
      const puzzle = { board: tilebase.goal({ goal, size }), goal, metric: game.metric };
      return { ...state, mode: { kind: "scramble", puzzle, depth: action.depth }, halted: undefined };
    }
    case "copied":
      return { ...state, sheet: action.sheet, notice: action.sheet ? "Copy the steps from the box below." : "The steps are copied." };
    default:
      return state.mode.kind === "lost" ? state : inGame(tilebase, state, action);
  }
}
