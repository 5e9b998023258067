// The board: one button a cell, in reading order.
import type { LegalMove, Rows } from "../package/index.js";
import { enable, make, onPress, part } from "./dom.js";
import { arrows, sizeOf, words } from "./position.js";

export interface RatedMove extends LegalMove {
  /** Undefined while that is not known. */
  closer: boolean | undefined;
}

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class BoardView {
  readonly #element = part("board");
  #tiles: number[] = [];

  constructor(private readonly press: (cell: number) => void) {}

  /** While the tiles are being arranged, `picked` is the cell to be swapped, or -1. */
  show(board: Rows, moves: RatedMove[], picked?: number): void {
    const [rows, columns] = sizeOf(board);
    const tiles = board.flat();
    if (tiles.length !== this.#tiles.length) {
      this.#tiles = tiles;
      this.#element.replaceChildren(...tiles.map((_, cell) => this.#makeCell(cell)));
    }
    this.#element.style.cssText = `--rows: ${rows}; --columns: ${columns}`;
    const cells = [...this.#element.querySelectorAll("button")];
    cells.forEach((button, cell) => {
      const tile = tiles[cell] ?? 0;
      const move = moves.find((legal) => legal.tile === tile);
      const rating = move?.closer === undefined ? "" : move.closer ? "closer" : "farther";
      const place = `row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`;
      const action = move ? `, slides ${words[move.tileMoves]}${rating && `, leads ${rating}`}` : "";
      button.className = `cell ${tile === 0 ? "gap" : rating}`;
      button.textContent = tile === 0 ? "" : String(tile);
      const badge = Math.max(rows, columns) > 5 ? { closer: "−1", farther: "+1", "": "" }[rating] : rating;
      button.dataset.badge = move ? `${arrows[move.tileMoves]} ${badge}` : "";
      button.ariaLabel = `${tile === 0 ? "Gap" : `Tile ${tile}`}, ${place}${action}`;
      button.ariaPressed = picked === undefined ? null : String(picked === cell);
      const usable = picked !== undefined || move !== undefined;
      enable(button, usable);
      button.tabIndex = usable ? 0 : -1;

      const from = cells[this.#tiles.indexOf(tile)];
      if (!from || from === button || tile === 0 || calm.matches) return;
      const translate = `${from.offsetLeft - button.offsetLeft}px ${from.offsetTop - button.offsetTop}px`;
      button.animate([{ translate }, { translate: "0 0" }], { duration: 160, easing: "ease-out" });
    });
    this.#tiles = tiles;
  }

  #makeCell(cell: number): HTMLButtonElement {
    const button = make("button");
    button.type = "button";
    onPress(button, () => {
      this.press(cell);
    });
    return button;
  }
}
