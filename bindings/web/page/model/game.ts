// The boards that have been passed, each with what is known of it.
import type { LegalMove, Metric, Rows, Tilebase } from "../../package/index.js";
import { same, sizeOf, type Goal, type Puzzle } from "./boards.js";

/** Moves to the goal. It is a linked list, so that the boards along it share it. */
export interface Route {
  readonly length: number;
  readonly first?: { readonly move: LegalMove; readonly rest: Route };
}

export interface Position {
  readonly board: Rows;
  /** The one that led here. */
  readonly move?: LegalMove;
  /** The shortest that is known. Only a board that cannot be solved has none. */
  readonly route: Route | undefined;
  /** The one on show, which may be longer. */
  readonly followed: Route | undefined;
  /** Proved. */
  readonly atLeast: number;
  /** The tiles that start an optimal solution, once they are known. */
  readonly best?: readonly number[];
  /** The kinds of search that it has had. */
  readonly tried: readonly string[];
}

export interface Game {
  readonly goal: Goal;
  readonly target: Rows;
  readonly metric: Metric;
  /** From the start to the board on show. */
  readonly positions: readonly Position[];
}

export const start = (game: Game): Position => game.positions[0] as Position;
export const current = (game: Game): Position => game.positions.at(-1) as Position;
export const puzzleOf = (game: Game, { board } = current(game)): Puzzle => ({ board, goal: game.goal, metric: game.metric });
export const isProved = ({ route, atLeast }: Position): boolean => route?.length === atLeast;
export const isSolved = (game: Game): boolean => current(game).route?.length === 0;

export function stepsOf(route: Route | undefined): LegalMove[] {
  const steps = [];
  for (let link = route?.first; link; link = link.rest.first) steps.push(link.move);
  return steps;
}

/** As the library reads them in either metric: a letter for each step of the blank. */
export const lettersOf = (move: LegalMove): string => move.blankMoves.repeat(move.count ?? 1);
export const lettersAlong = (route: Route | undefined): string => stepsOf(route).map(lettersOf).join("");
export const movesMade = (game: Game): string => game.positions.map(({ move }) => (move ? lettersOf(move) : "")).join("");

const arrived: Route = { length: 0 };
export const before = (rest: Route, move: LegalMove): Route => ({ length: rest.length + 1, first: { move, rest } });

export const routeOf = (tilebase: Tilebase, { board, metric }: Puzzle, moves: string): Route =>
  tilebase.steps(board, moves, { metric }).reduceRight(before, arrived);

/** A route is replaced only by a shorter one. If nothing is new, this is the very same object. */
export function improved(position: Position, route: Route | undefined, atLeast: number): Position {
  const isShorter = route !== undefined && route.length < (position.route?.length ?? Infinity);
  if (!isShorter && atLeast <= position.atLeast) return position;
  return { ...position, route: isShorter ? route : position.route, atLeast: Math.max(atLeast, position.atLeast) };
}

/** `here` may join the route of a board that is one move away, and is at most one move closer than it. */
function learn(tilebase: Tilebase, metric: Metric, here: Position, beside: Position): Position {
  if (!beside.route) return here;
  const legal = tilebase.legalMoves(here.board, { metric });
  const join = (board: Rows, route: Route): Route | undefined => {
    if (same(board, here.board)) return route;
    const move = legal.find((each) => same(each.board, board));
    return move && before(route, move);
  };
  const { first } = beside.route;
  const route = (first && join(first.move.board, first.rest)) ?? join(beside.board, beside.route);
  return improved(here, route, beside.atLeast - 1);
}

/** Passes what is known of one position on, both ways, as far as it is news. */
function spread(tilebase: Tilebase, metric: Metric, positions: Position[], from: number): void {
  for (const way of [-1, 1]) {
    for (let at = from + way; positions[at]; at += way) {
      const here = positions[at] as Position;
      positions[at] = learn(tilebase, metric, here, positions[at - way] as Position);
      if (positions[at] === here) break;
    }
  }
}

/** Changes each position that has this board. */
export function revised(tilebase: Tilebase, game: Game, board: Rows, change: (position: Position) => Position): Game {
  const positions = [...game.positions];
  positions.forEach((position, at) => {
    if (!same(position.board, board)) return;
    positions[at] = change(position);
    spread(tilebase, game.metric, positions, at);
  });
  return { ...game, positions };
}

/** The least effort takes milliseconds, so a board is never on show without a solution. */
export function begin(tilebase: Tilebase, puzzle: Puzzle): Game {
  const { board, goal, metric } = puzzle;
  const found = tilebase.quickSolve(board, { goal, metric, effort: 1 });
  const route = found ? routeOf(tilebase, puzzle, found.moves) : undefined;
  const target = tilebase.goal({ goal, size: sizeOf(board) });
  return { goal, target, metric, positions: [{ board, route, followed: route, atLeast: found?.atLeast ?? 0, tried: [] }] };
}

/** In the multi-tile metric, pushes in one direction are one move, as they are for the grader. */
export function played(tilebase: Tilebase, game: Game, letters: string): Game {
  const { metric } = game;
  const positions = [...game.positions];
  const last = current(game).move;
  const goesOn = metric === "multi" && last !== undefined && letters.startsWith(last.blankMoves);
  const dropped = goesOn ? positions.pop() : undefined;
  let from = positions.at(-1) as Position;
  for (const move of tilebase.steps(from.board, (goesOn ? lettersOf(last) : "") + letters, { metric })) {
    const route = same(move.board, game.target) ? arrived : undefined;
    const fresh: Position = { board: move.board, move, route, followed: route, atLeast: route ? 0 : 1, tried: [] };
    const beside = dropped && positions.length < game.positions.length ? [dropped, from] : [from];
    from = beside.reduce((here, other) => learn(tilebase, metric, here, other), fresh);
    positions.push({ ...from, followed: from.route });
    spread(tilebase, metric, positions, positions.length - 1);
  }
  return { ...game, positions };
}

/** The moves by which a solved board was shuffled by hand: those up to the farthest board since it was last solved. */
export function shuffleOf({ positions }: Game): number {
  const lengths = positions.map(({ route }) => route?.length ?? Infinity);
  const solved = lengths.slice(0, -1).lastIndexOf(0);
  return solved < 0 ? 0 : lengths.lastIndexOf(lengths.slice(solved).reduce((a, b) => Math.max(a, b)));
}

/** Keeps so many of the moves made. */
export const rewound = (game: Game, moves: number): Game => ({ ...game, positions: game.positions.slice(0, Math.max(moves, 0) + 1) });
