// A solution that stays on show for as long as the board keeps to it.
import type { LegalMove, Rows, Tilebase } from "../package/index.js";
import { counted, enable, make, part, say } from "./dom.js";
import { arrows, same, words } from "./position.js";

export class Solution {
  readonly steps: LegalMove[] = [];
  /** Before each step, and after the last. */
  readonly boards: Rows[];

  constructor(tilebase: Tilebase, start: Rows, moves: string) {
    this.boards = [start];
    for (const letter of moves) {
      const step = tilebase.legalMoves(this.boards.at(-1) ?? start).find((move) => move.blankMoves === letter);
      if (!step) throw new Error("a solution has an illegal move");
      this.steps.push(step);
      this.boards.push(step.board);
    }
  }

  /** The steps made before this board, or -1 if it is not on the way. */
  place(board: Rows): number {
    return this.boards.findIndex((each) => same(each, board));
  }

  toString(): string {
    const start = (this.boards[0] ?? []).map((row) => row.join(" ")).join("\n");
    const steps = this.steps.map((step, i) => `${i + 1}. ${describe(step)}\n`);
    return `${start}\n\nThe best solution has ${counted(steps.length, "move")}:\n${steps.join("")}`;
  }
}

export const describe = (step: LegalMove): string => `Slide ${step.tile} ${words[step.tileMoves]}`;

/** `otherwise` says why there are no steps. */
export function showSteps(steps: LegalMove[], done: number, otherwise: string): void {
  const list = part("steps");
  const items = steps.map((step, i) => {
    const item = make("li", `${describe(step)} `);
    const arrow = item.appendChild(make("span", arrows[step.tileMoves]));
    arrow.ariaHidden = "true";
    item.classList.toggle("done", i < done);
    if (i === done) item.ariaCurrent = "step";
    return item;
  });
  list.replaceChildren(...items);
  list.hidden = items.length === 0;
  requestAnimationFrame(() => {
    list.scrollTop = (items[done] ?? items.at(-1) ?? list).offsetTop - list.clientHeight / 3;
  });
  say("steps-note", list.hidden ? otherwise : "Each step names a tile, and the way to push it.");
  enable(part("copy"), !list.hidden);
  enable(part("back"), done > 0);
  enable(part("forward"), done < steps.length);
  enable(part("toggle"), done < steps.length);
}
