// The board: one button a cell, in reading order.
import type { LegalMove, Rows, Tilebase } from "../../package/index.js";
import { sizeOf, sizeText } from "../model/boards.js";
import { current, type Game } from "../model/game.js";
import type { Action } from "../model/state.js";
import { arrows, ways } from "../model/words.js";
import { enable, fill, make, part } from "./dom.js";

type Rating = "closer" | "farther" | "no closer" | "next" | "";

const short: Record<Rating, string> = { closer: "−1", farther: "+1", "no closer": "", next: "", "": "" };

const followsTheBest = (game: Game): boolean => current(game).followed?.length === current(game).atLeast;

/** The first step of a route that is not proved to be the best is only the next. A slide of several moves is not rated. */
function ratingOf(game: Game, move: LegalMove): Rating {
  const here = current(game);
  if (move.tile === here.followed?.first?.move.tile) return followsTheBest(game) ? "closer" : "next";
  if (!here.best || (game.metric === "single" && move.count !== 1)) return "";
  return here.best.includes(move.tile) ? "closer" : game.metric === "single" ? "farther" : "no closer";
}

function slide(button: HTMLElement, from: HTMLElement | undefined): void {
  if (!from?.isConnected || from === button || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const translate = `${from.offsetLeft - button.offsetLeft}px ${from.offsetTop - button.offsetTop}px`;
  button.animate([{ translate }, { translate: "0 0" }], { duration: 150, easing: "ease-out" });
}

export function cellText(board: Rows, cell: number): string {
  const [row, column] = [Math.floor(cell / sizeOf(board)[1]), cell % sizeOf(board)[1]];
  const tile = board[row]?.[column];
  return `${tile ? `Tile ${tile}` : "Blank"}, row ${row + 1}, column ${column + 1}`;
}

/** Shows a board's tiles in the part `id`, and returns its cells. */
export function drawTray(id: string, board: Rows): HTMLButtonElement[] {
  const [rows, columns] = sizeOf(board);
  const tiles = board.flat();
  fill(id, sizeText(board), () => tiles.map(() => make("button")));
  part(id).style.cssText = `--rows: ${rows}; --columns: ${columns}`;
  const buttons = [...part(id).querySelectorAll("button")];
  buttons.forEach((button, cell) => {
    button.className = tiles[cell] ? "cell" : "cell blank";
    button.textContent = tiles[cell] ? String(tiles[cell]) : "";
  });
  return buttons;
}

export function drawBoard(tilebase: Tilebase, game: Game): void {
  const { board } = current(game);
  const were = new Map([...part("board").querySelectorAll("button")].map((button) => [button.textContent, button]));
  const buttons = drawTray("board", board);
  const moves = tilebase.legalMoves(board, { metric: "multi" });
  buttons.forEach((button, cell) => {
    const move = moves.find(({ tile }) => String(tile) === button.textContent);
    const rating = move ? ratingOf(game, move) : "";
    const effect = rating && (rating === "next" ? ", the next step" : `, leads ${rating}`);
    const badge = Math.max(...sizeOf(board)) > 4 ? short[rating] : rating;
    // On a longer route, a second lit tile would be taken for its next step.
    button.classList.toggle("lit", rating === (followsTheBest(game) ? "closer" : "next"));
    button.dataset.action = JSON.stringify({ kind: "press", cell } satisfies Action);
    button.dataset.badge = move && (rating || move.count === 1) ? `${arrows[move.tileMoves]} ${badge}` : "";
    button.ariaLabel = `${cellText(board, cell)}${move ? `, slides ${ways[move.tileMoves]}${effect}` : ""}`;
    enable(button, move !== undefined);
    button.tabIndex = move ? 0 : -1;
  });
  // Apart from the changes above, so that the page is laid out once.
  for (const button of buttons) if (button.textContent) slide(button, were.get(button.textContent));
}
