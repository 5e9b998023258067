// The board: one button a cell, in reading order.
import type { LegalMove, Tilebase } from "../../package/index.js";
import { sizeOf, sizeText } from "../model/boards.js";
import { current, isProved, type Game } from "../model/game.js";
import type { State } from "../model/state.js";
import { arrows, ways } from "../model/words.js";
import { enable, fill, make, part } from "./dom.js";

type Rating = "closer" | "farther" | "no closer" | "next" | "";

const short: Record<Rating, string> = { closer: "−1", farther: "+1", "no closer": "", next: "", "": "" };

/** The first step of a solution that is not proved is only the next. A slide of several moves is not rated. */
function ratingOf(game: Game, move: LegalMove): Rating {
  const here = current(game);
  if (move.tile === here.route?.first?.move.tile) return isProved(here) ? "closer" : "next";
  if (!here.best || (game.metric === "single" && move.count !== 1)) return "";
  return here.best.includes(move.tile) ? "closer" : game.metric === "single" ? "farther" : "no closer";
}

function slide(button: HTMLElement, from: HTMLElement | undefined): void {
  if (!from || from === button || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const translate = `${from.offsetLeft - button.offsetLeft}px ${from.offsetTop - button.offsetTop}px`;
  button.animate([{ translate }, { translate: "0 0" }], { duration: 150, easing: "ease-out" });
}

export function drawBoard(tilebase: Tilebase, { game, mode }: State): void {
  const { board } = current(game);
  const [rows, columns] = sizeOf(board);
  const tiles = board.flat();
  fill("board", sizeText(board), () => tiles.map(() => make("button")));
  part("board").style.cssText = `--rows: ${rows}; --columns: ${columns}`;

  const buttons = [...part("board").querySelectorAll("button")];
  const were = new Map(buttons.map((button) => [button.textContent, button]));
  const arranging = mode.kind === "arrange";
  const moves = arranging ? [] : tilebase.legalMoves(board, { metric: "multi" });
  buttons.forEach((button, cell) => {
    const tile = tiles[cell] ?? 0;
    const move = moves.find((legal) => legal.tile === tile);
    const rating = move ? ratingOf(game, move) : "";
    const place = `row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`;
    const effect = rating && (rating === "next" ? ", the next step" : `, leads ${rating}`);
    const badge = Math.max(rows, columns) > 4 ? short[rating] : rating;
    button.className = `cell ${tile === 0 ? "gap" : rating === "closer" || rating === "next" ? rating : ""}`;
    button.textContent = tile === 0 ? "" : String(tile);
    button.value = String(cell);
    button.dataset.badge = move && (rating || move.count === 1) ? `${arrows[move.tileMoves]} ${badge}` : "";
    button.ariaLabel = `${tile === 0 ? "Gap" : `Tile ${tile}`}, ${place}${move ? `, slides ${ways[move.tileMoves]}${effect}` : ""}`;
    button.ariaPressed = arranging ? String(mode.picked === cell) : null;
    enable(button, arranging || move !== undefined);
    button.tabIndex = arranging || move ? 0 : -1;
  });
  // Apart from the changes above, so that the page is laid out once.
  for (const button of buttons) if (button.textContent) slide(button, were.get(button.textContent));
}
