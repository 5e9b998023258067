// The sheet on which a puzzle is entered.
import type { Rows, Tilebase } from "../../package/index.js";
import { sizeText } from "../model/boards.js";
import { ownText, previewOf, type Box, type Draft } from "../model/draft.js";
import type { Action, State } from "../model/state.js";
import { cellText, drawTray } from "./board.js";
import { byId, enable, part, reveal, say } from "./dom.js";

function drawBox(box: Box, draft: Draft, rows: Rows | undefined, isOpen: boolean, caption: string): void {
  const text = byId(`${box}-text`, HTMLTextAreaElement);
  if (text.value !== draft[box]) text.value = draft[box];
  text.ariaInvalid = String(!rows);
  say(`${box}-caption`, caption);
  part(`${box}-caption`).classList.toggle("fault", !rows);
  reveal(`${box}-preview`, rows !== undefined);
  if (!rows) return;
  drawTray(`${box}-preview`, rows).forEach((button, cell) => {
    button.ariaLabel = cellText(rows, cell);
    button.ariaPressed = isOpen ? String(draft.picked?.box === box && draft.picked.cell === cell) : null;
    button.dataset.action = JSON.stringify({ kind: "tap", box, cell } satisfies Action);
    button.disabled = !isOpen;
  });
}

export function drawEntry(tilebase: Tilebase, { game, draft }: State): void {
  const { size, choice, board, target, bringsGoal, puzzle, fault = "" } = previewOf(tilebase, game, draft);
  const isOwn = choice === "own" && !bringsGoal;
  const swapping = "Tap two cells to swap them.";
  const goalNotes = [
    bringsGoal && "The text gives this goal.",
    isOwn && swapping,
    puzzle && !tilebase.solvable(puzzle.board, { goal: puzzle.goal }) && "The board cannot reach it.",
  ];
  [byId("entry-rows", HTMLSelectElement).value, byId("entry-columns", HTMLSelectElement).value] = size.map(String) as [string, string];
  byId("goal", HTMLSelectElement).value = bringsGoal ? "given" : choice;
  byId("goal", HTMLSelectElement).disabled = bringsGoal === true;
  reveal("own-text", isOwn);
  drawBox("board", draft, board, true, board ? `This is ${sizeText(board)}. ${swapping}` : fault);
  drawBox("own", { ...draft, own: ownText(draft) }, target, isOwn, target ? goalNotes.filter(Boolean).join(" ") : board ? fault : "");
  enable(part("take"), puzzle !== undefined);
}
