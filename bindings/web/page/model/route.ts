// The route that is being followed. Only the user changes it: what a search finds is offered.
import type { Tilebase } from "../../package/index.js";
import { cellsOf, proofCells, same } from "./boards.js";
import { before, begin, current, improved, lettersAlong, lettersOf, movesMade, played, puzzleOf, revised, rewound, routeOf, start } from "./game.js";
import type { Game, Position, Route } from "./game.js";

/** The moves that the shortest known route would save. */
export function saving(game: Game): number {
  const { followed, route } = current(game);
  return followed && route ? followed.length - route.length : 0;
}

/** Follows `route` from the board on show. The boards before it, back to the one at `since`, now lead to it. */
function following(tilebase: Tilebase, game: Game, route: Route | undefined, since: number): Game {
  if (!route) return game;
  const positions = [...revised(tilebase, game, current(game).board, (position) => improved(position, route, 0)).positions];
  for (let at = positions.length - 1, followed = route; ; at--) {
    const position = (positions[at] = { ...(positions[at] as Position), followed });
    if (!position.move || at <= since || positions[at - 1]?.route?.length === 0) return { ...game, positions };
    followed = before(followed, position.move);
  }
}

/** The moves made up to the last one that left the route. */
function strayed({ positions }: Game): number {
  return positions.findLastIndex(({ board }, at) => !same(board, positions[at - 1]?.followed?.first?.move.board ?? []));
}

export const shortened = (tilebase: Tilebase, game: Game): Game => following(tilebase, game, current(game).route, strayed(game));

/** What is left of a route after `letters`, which have led to `game`'s board; nothing if they leave it. */
function restOf(tilebase: Tilebase, game: Game, route: Route, letters: string): Route | undefined {
  let [rest, left] = [route, letters];
  while (rest.first && left.startsWith(lettersOf(rest.first.move))) [rest, left] = [rest.first.rest, left.slice(lettersOf(rest.first.move).length)];
  if (left === "") return rest;
  const ahead = lettersAlong(rest); // The letters may end within a push of several tiles.
  return ahead.startsWith(left) ? routeOf(tilebase, puzzleOf(game), ahead.slice(left.length)) : undefined;
}

/** After a move off the route, a small board is solved anew. A large one goes back, since a new route would hardly be shorter. */
export function pushed(tilebase: Tilebase, game: Game, letters: string): Game {
  const after = played(tilebase, game, letters);
  const { followed } = current(game);
  const rest = followed && restOf(tilebase, after, followed, letters);
  if (rest) return following(tilebase, after, rest, game.positions.length);
  if (cellsOf(game.target) > proofCells) return after;
  const { board, route, atLeast } = start(begin(tilebase, puzzleOf(after)));
  const known = revised(tilebase, after, board, (position) => improved(position, route, atLeast));
  return following(tilebase, known, current(known).route, Infinity);
}

/** A game as the browser's history holds it, in a form that serves either metric. */
export interface Course {
  readonly moves: string;
  readonly ahead: string;
  /** So many letters of `moves` lead up to the last move that left the route. */
  readonly own: number;
}

export function courseOf(game: Game): Course {
  return { moves: movesMade(game), ahead: lettersAlong(current(game).followed), own: movesMade(rewound(game, strayed(game))).length };
}

/** Plays a course from the start of `game`. With nothing ahead, the board where it ends is solved anew. */
export function resumed(tilebase: Tilebase, game: Game, { moves, ahead, own }: Course): Game {
  const off = played(tilebase, game, moves.slice(0, own));
  const after = played(tilebase, off, moves.slice(own));
  const route = ahead ? routeOf(tilebase, puzzleOf(after), ahead) : start(begin(tilebase, puzzleOf(after))).route;
  const since = off.positions.length - 1;
  const { positions } = following(tilebase, after, route, since);
  // An undo of one's own move must not lead to that move again.
  return { ...after, positions: positions.map((position, at) => (at < since ? { ...position, followed: position.route } : position)) };
}
