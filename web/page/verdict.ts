// What stands above the board, and the count of moves under it.
import type { GoalName, Rows, Unsolvable } from "../package/index.js";
import { counted, make, onPress, part, say } from "./dom.js";
import { goalNames, type Position } from "./position.js";

export function showVerdict(headline: string, detail: string, kind: "solved" | "unsolvable" | "" = ""): void {
  part("verdict").className = kind;
  say("headline", headline);
  say("detail", detail);
  part("progress").hidden = true;
  part("mend").hidden = kind !== "unsolvable";
}

export function showDistance(distance: number): void {
  if (distance === 0) showVerdict("Solved", "Every tile is in its place", "solved");
  else showVerdict(counted(distance, "move"), "the fewest from here");
}

/** It is no live region: it changes too often to be read out. */
export function showProgress(text: string): void {
  part("progress").hidden = false;
  say("progress", text);
}

export function showUnsolvable(
  why: Unsolvable,
  { board, goal }: Position,
  begin: (board: Rows, goal: GoalName | Rows) => void,
): void {
  const offer = (label: string, mended: Rows, mendedGoal: GoalName | Rows): HTMLElement => {
    const button = make("button", label);
    onPress(button, () => {
      begin(mended, mendedGoal);
      part("toggle").focus(); // This button is gone.
    });
    return button;
  };
  part("mend").replaceChildren(
    offer(`Swap ${why.swap[0]} and ${why.swap[1]}`, why.swapped, goal),
    ...why.goals.map((name) => offer(`Use the goal “${goalNames[name]}”`, board, name)),
  );
  showVerdict("Cannot be solved", why.reason, "unsolvable");
}

export function showScore({ trail, par }: Position, left: number | undefined): void {
  const made = `${counted(trail.length, "move")} made`;
  if (par === undefined || trail.length === 0) {
    say("score", made);
    return;
  }
  const extra = left === undefined ? 0 : trail.length + left - par;
  say("score", `${made}; the best is ${par}${extra > 0 ? ` (${extra} extra so far)` : ""}`);
}
