// The size and the difficulty of the next scramble.
import type { Tilebase } from "../../package/index.js";
import { proofCells } from "../model/boards.js";
import { goalFor, type State } from "../model/state.js";
import { counted } from "../model/words.js";
import { byId, reveal, say } from "./dom.js";

/** The deepest scramble that is made in a moment. */
function deepest(tilebase: Tilebase, { game, size }: State): number {
  const counts = tilebase.histogram({ goal: goalFor(game, size), size, metric: game.metric });
  const cells = size[0] * size[1];
  if (counts) return counts.length - 1;
  if (game.metric === "multi") return cells <= proofCells ? 25 : 0;
  return cells <= 12 ? 40 : cells <= proofCells ? 50 : 30;
}

/** The slider runs from 1 to one past the deepest scramble, which is a full shuffle. */
export function chosenDepth(): number | undefined {
  const { valueAsNumber, max } = byId("depth", HTMLInputElement);
  return valueAsNumber < Number(max) ? valueAsNumber : undefined;
}

export function drawDepth(): void {
  const depth = chosenDepth();
  const slider = byId("depth", HTMLInputElement);
  slider.ariaValueText = depth === undefined ? "A full shuffle" : counted(depth, "move");
  say("depth-text", slider.ariaValueText);
}

export function drawScramble(tilebase: Tilebase, state: State): void {
  [byId("rows", HTMLSelectElement).value, byId("columns", HTMLSelectElement).value] = state.size.map(String) as [string, string];
  const slider = byId("depth", HTMLInputElement);
  const shuffles = chosenDepth() === undefined;
  const most = deepest(tilebase, state);
  slider.max = String(most + 1);
  if (shuffles) slider.value = slider.max;
  reveal("depth", most > 0);
  reveal("no-depth", most === 0);
  drawDepth();
}
