// Holds the position, and turns what the user does into the next one.
import { load, type GoalName, type LegalMove, type Rows, type Tilebase, type Unsolvable } from "../package/index.js";
import { BoardView } from "./board.js";
import { enable, onPress, part, say } from "./dom.js";
import { showHistogram } from "./histogram.js";
import type { Report } from "./jobs.js";
import { opening, recall, remember, same, sizeOf, textOf, type Position } from "./position.js";
import { Searcher } from "./searcher.js";
import { Setup, showError, type Game } from "./setup.js";
import { describe, showSteps, Solution } from "./solution.js";
import { showDistance, showProgress, showScore, showUnsolvable, showVerdict } from "./verdict.js";

const keys: Partial<Record<string, string>> = { ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R", ArrowUp: "U" };

class Page implements Game {
  position = opening;
  readonly #searcher: Searcher;
  readonly #setup: Setup;
  readonly #board = new BoardView(this.#press.bind(this));

  #why: Unsolvable | null = null;
  /** The board lies on it. */
  #solution: Solution | undefined;
  /** The last one that the board has left. A search may have taken long, and one stray move must not waste it. */
  #left: Solution | undefined;
  #best: string[] | undefined;
  #player: number | undefined;
  /** While the tiles are being arranged: the cell to be swapped, or -1. */
  #picked: number | undefined;

  constructor(private readonly tilebase: Tilebase) {
    this.#searcher = new Searcher(tilebase);
    this.#setup = new Setup(tilebase, this);
    onPress(part("undo"), this.#undo.bind(this));
    onPress(part("back"), this.#step.bind(this, -1));
    onPress(part("forward"), this.#step.bind(this, 1));
    onPress(part("toggle"), this.#toggle.bind(this));
    onPress(part("arrange"), this.#arrange.bind(this));
    onPress(part("copy"), () => void this.#copy());
    addEventListener("keydown", this.#hearKey.bind(this));
    addEventListener("popstate", this.open.bind(this));
  }

  /** Shows the position in the address. */
  open(): void {
    this.#pause();
    try {
      this.#go(recall(this.tilebase), "replaceState");
    } catch (error) {
      this.#go(this.position, "replaceState");
      showError(`the address holds no puzzle: ${error instanceof Error ? error.message : ""}`);
    }
  }

  begin(board: Rows, goal: GoalName | Rows): void {
    this.#pause();
    this.#solution = this.#left = undefined;
    this.#go({ board, goal, trail: [] }, "pushState");
    part("verdict").scrollIntoView({ block: "nearest" });
  }

  scramble(depth: number): void {
    const { board, goal } = this.position;
    this.#pause();
    this.#picked = undefined;
    this.#show();
    showVerdict("Scrambling…", "");
    this.#searcher.start({ kind: "scramble", goal, size: sizeOf(board), depth }, this.#hear.bind(this));
  }

  #go(position: Position, how: "pushState" | "replaceState"): void {
    const { board, goal } = position;
    const known = textOf(goal) === textOf(this.position.goal) ? [this.#solution, this.#left] : [];
    this.#solution = known.find((solution) => solution && solution.place(board) >= 0);
    this.#left = known.find((solution) => solution && solution !== this.#solution);
    if (this.#picked !== undefined) this.#picked = -1;
    this.position = position;
    this.#best = undefined;
    this.#why = this.tilebase.whyUnsolvable(board, { goal });
    remember(position, how);
    showError("");
    this.#searcher.drop();
    const job = { kind: "rate", board, goal, size: sizeOf(board), wantsPath: !this.#solution } as const;
    if (!this.#why) this.#searcher.start(job, this.#hear.bind(this));
    if (!this.#isRated()) this.#show(); // A look-up has shown it already.
  }

  #isRated(): boolean {
    return this.#best !== undefined;
  }

  #hear(report: Report): void {
    if (report.kind === "scrambled") this.begin(report.board, this.position.goal);
    if (report.kind === "failed") showVerdict("No answer", report.message);
    if (report.kind === "progress" && !this.#solution) {
      showProgress(`At least ${report.atLeast} moves; ${(report.nodes / 1e6).toFixed(0)} million boards tried`);
    }
    if (report.kind === "path") {
      this.#solution = new Solution(this.tilebase, this.position.board, report.moves);
      if (this.position.trail.length === 0) this.position = { ...this.position, par: report.moves.length };
      remember(this.position, "replaceState");
      this.#show();
    }
    if (report.kind === "best") {
      this.#best = report.moves;
      this.#show();
    }
  }

  #show(): void {
    const { board, goal, trail } = this.position;
    const steps = this.#solution?.steps ?? [];
    const done = this.#solution?.place(board) ?? 0;
    const distance = this.#solution && steps.length - done;
    if (this.#why) showUnsolvable(this.#why, this.position, this.begin.bind(this));
    else if (distance === undefined) showVerdict("Searching…", "");
    else showDistance(distance);

    const next = steps[done];
    const arranging = this.#picked !== undefined;
    const moves = arranging ? [] : this.tilebase.legalMoves(board);
    const closer = (move: LegalMove): boolean | undefined =>
      this.#best?.includes(move.blankMoves) ?? (move.tile === next?.tile || undefined);
    this.#board.show(
      board,
      moves.map((move) => ({ ...move, closer: closer(move) })),
      this.#picked,
    );
    part("arrange").ariaPressed = String(arranging);
    say(
      "hint",
      arranging
        ? "Tap two cells to swap them. When the board is like yours, press “Arrange tiles” again."
        : `${next ? `Next: ${describe(next).toLowerCase()}. ` : ""}Tap a tile, or slide one with the arrow keys.`,
    );
    showSteps(steps, done, this.#why ? "There is none." : distance === 0 ? "No move is needed." : "Searching…");
    showScore(this.position, distance);
    enable(part("undo"), trail.length > 0);

    const counts = this.tilebase.histogram({ goal, size: sizeOf(board) });
    showHistogram(counts, distance);
    this.#setup.show(counts ? counts.length - 1 : undefined);
  }

  #move(move: LegalMove | undefined, how: "pushState" | "replaceState" = "pushState"): void {
    if (!move) return;
    if (how === "pushState") this.#pause();
    const { board, trail } = this.position;
    say("said", describe(move));
    this.#go({ ...this.position, board: move.board, trail: [...trail, board] }, how);
  }

  #undo(): void {
    const board = this.position.trail.at(-1);
    this.#pause();
    if (board) this.#go({ ...this.position, board, trail: this.position.trail.slice(0, -1) }, "pushState");
  }

  /** Along the solution. */
  #step(by: number, how?: "replaceState"): void {
    const { board, trail } = this.position;
    const next = this.#solution?.boards[this.#solution.place(board) + by];
    if (!next) return;
    if (by < 0 && same(trail.at(-1), next)) this.#undo();
    else
      this.#move(
        this.tilebase.legalMoves(board).find((move) => same(move.board, next)),
        how,
      );
  }

  #toggle(): void {
    if (this.#player !== undefined) {
      this.#pause();
      return;
    }
    const advance = (how?: "replaceState"): void => {
      this.#step(1, how);
      if (!this.#solution || same(this.#solution.boards.at(-1), this.position.board)) {
        this.#pause();
        return;
      }
      say("toggle", "Pause");
      this.#player = setTimeout(advance, 800, "replaceState"); // So the whole run is one entry in the history.
    };
    this.#picked = undefined;
    advance();
  }

  #pause(): void {
    clearTimeout(this.#player);
    this.#player = undefined;
    say("toggle", "Play solution");
  }

  #arrange(): void {
    this.#pause();
    this.#picked = this.#picked === undefined ? -1 : undefined;
    this.#show();
  }

  #press(cell: number): void {
    const { board, goal } = this.position;
    const tiles = board.flat();
    const picked = this.#picked;
    if (picked === undefined) {
      this.#move(this.tilebase.legalMoves(board).find((move) => move.tile === tiles[cell]));
    } else if (tiles[picked] === undefined || picked === cell) {
      this.#picked = picked === cell ? -1 : cell;
      this.#show();
    } else {
      this.#picked = -1;
      const swapped = tiles.map((tile, at) => (at === cell ? tiles[picked] : at === picked ? tiles[cell] : tile) ?? 0);
      this.begin(this.tilebase.board(swapped, { size: sizeOf(board) }), goal);
    }
  }

  /** Elsewhere the arrow keys have their usual work. */
  #hearKey(event: KeyboardEvent): void {
    const focus = document.activeElement;
    if (event.altKey || event.ctrlKey || event.metaKey || this.#picked !== undefined) return;
    if (!keys[event.key] || !(focus === document.body || focus instanceof HTMLButtonElement)) return;
    event.preventDefault();
    this.#move(this.tilebase.legalMoves(this.position.board).find((move) => move.tileMoves === keys[event.key]));
  }

  async #copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(String(this.#solution));
      say("steps-note", "Copied.");
    } catch {
      getSelection()?.selectAllChildren(part("steps")); // A page that is not on HTTPS has no clipboard.
      say("steps-note", "The steps are selected; copy them as you would any text.");
    }
    say("said", part("steps-note").textContent);
  }
}

try {
  new Page(await load()).open();
} catch (error) {
  showVerdict("The solver did not load", String(error));
}
