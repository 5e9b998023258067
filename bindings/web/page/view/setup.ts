// The controls that start a new puzzle.
import { cellsOf, proofCells, sizeOf, textOf } from "../model/boards.js";
import type { Game } from "../model/game.js";
import type { State } from "../model/state.js";
import { counted } from "../model/words.js";
import { byId, fill, make, part, say } from "./dom.js";

/** The deepest scramble that is made in a moment, where no histogram says how deep boards go. */
function deepestWalk({ target, metric }: Game): number {
  const cells = cellsOf(target);
  if (metric === "multi") return cells <= proofCells ? 25 : 0;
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

export function drawSetup({ game, error }: State, counts: number[] | null): void {
  const { goal, target } = game;
  const [rows, columns] = sizeOf(target);
  byId("rows", HTMLSelectElement).value = String(rows);
  byId("columns", HTMLSelectElement).value = String(columns);
  byId("goal", HTMLSelectElement).value = typeof goal === "string" ? goal : "kept";
  say("error", error ?? "");
  part("text").ariaInvalid = String(error !== undefined);

  fill("goal-picture", textOf(target), () => target.flat().map((tile) => make("span", tile === 0 ? "" : String(tile))));
  const picture = part("goal-picture");
  picture.style.setProperty("--columns", String(columns));
  picture.classList.toggle("wide", Math.max(rows, columns) > 4);
  picture.ariaLabel = `The goal: ${target.map((row) => row.join(" ")).join(", ")}`;

  const slider = byId("depth", HTMLInputElement);
  const shuffles = chosenDepth() === undefined;
  slider.max = String((counts ? counts.length - 1 : deepestWalk(game)) + 1);
  if (shuffles) slider.value = slider.max;
  drawDepth();
}
