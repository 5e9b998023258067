// What the page says of a game. Only a length that has been proved is ever called the fewest, or the best.
import type { Direction, LegalMove } from "../../package/index.js";
import { goalNames, gridOf, type Goal } from "./boards.js";
import { current, isProved, shuffleOf, start, stepsOf, type Game } from "./game.js";

export const ways: Record<Direction, string> = { D: "down", L: "left", R: "right", U: "up" };
export const arrows: Record<Direction, string> = { D: "↓", L: "←", R: "→", U: "↑" };

/** Starting `Intl` would take longer than the first answer. */
export const withCommas = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
export const counted = (count: number, noun: string): string => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
export const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;

export const goalText = (goal: Goal): string => (typeof goal === "string" ? `the goal “${goalNames[goal]}”` : "your own goal");
export const moveText = (move: LegalMove): string => `Slide ${move.tile} ${ways[move.tileMoves]}`;

export interface Verdict {
  readonly kind: "unsolvable" | "solved" | "proved" | "bounded" | "other";
  readonly headline: string;
  readonly detail: string;
}

const counting = ({ metric }: Game): string => (metric === "multi" ? ", by pushes" : "");

export function verdictOf(game: Game): Verdict {
  const { route, atLeast } = current(game);
  const goal = goalText(game.goal);
  if (!route) return { kind: "unsolvable", headline: "Cannot be solved", detail: `no moves lead to ${goal}` };
  if (route.length === 0) return { kind: "solved", headline: "Solved", detail: `this is ${goal}` };
  const to = `to ${goal}${counting(game)}`;
  if (route.length === atLeast) return { kind: "proved", headline: counted(atLeast, "move"), detail: `the fewest ${to}` };
  return { kind: "bounded", headline: `At most ${withCommas(route.length)}, at least ${withCommas(atLeast)}`, detail: `moves ${to}` };
}

export function scoreOf(game: Game): string {
  const made = `${counted(game.positions.length - 1, "move")} made`;
  const { route } = start(game);
  if (!route?.length || game.positions.length === 1) return made;
  return `${made}; ${isProved(start(game)) ? "the best is" : "it can be done in"} ${withCommas(route.length)}`;
}

/** A line for each move that is known to have come no closer. */
export function mistakesOf(game: Game): string[] {
  const { positions } = game;
  const shuffle = shuffleOf(game);
  return positions.flatMap((after, at) => {
    const from = positions[at - 1];
    if (at <= shuffle || !from || !after.move || !isProved(from) || !isProved(after) || after.atLeast < from.atLeast) return [];
    const effect = after.atLeast > from.atLeast ? `led away, from ${from.atLeast} to` : "came no closer than";
    return [`Move ${at}, ${moveText(after.move).toLowerCase()}, ${effect} ${after.atLeast}`];
  });
}

/** The steps, with all that is needed to make sense of them elsewhere. */
export function sheetOf(game: Game): string {
  const here = current(game);
  const steps = stepsOf(here.followed).map((step, i) => `${i + 1}. ${moveText(step)}\n`);
  const length = counted(steps.length, "move") + (game.metric === "multi" ? ", where a push of several tiles is one" : "");
  const claim = steps.length === here.atLeast ? `The best solution has ${length}` : `This solution has ${length}; any takes at least ${here.atLeast}`;
  return `${gridOf(here.board)}\n\nTo ${goalText(game.goal)}:\n${gridOf(game.target)}\n\n${claim}:\n${steps.join("")}`;
}
