// Holds the one state, and keeps the view, the address, the search and the clock in step with it.
import type { Tilebase } from "../package/index.js";
import { addressOf, pastOf } from "./model/address.js";
import { cellsOf, lookUpCells } from "./model/boards.js";
import { current } from "./model/game.js";
import { work } from "./model/jobs.js";
import { next, open, wanted, type Action, type Saved, type State } from "./model/state.js";
import { Searcher } from "./search/searcher.js";
import { draw } from "./view/draw.js";

export class Page {
  #state: State;
  readonly #searcher: Searcher;
  #clock: number | undefined;

  constructor(
    readonly tilebase: Tilebase,
    script: string,
    wasm: Uint8Array,
  ) {
    this.#searcher = new Searcher(script, wasm, (job, report) => {
      this.act({ kind: "report", job, report });
    });
    this.#state = open(tilebase, location.hash, history.state as Saved);
    this.#show(this.#state);
    addEventListener("popstate", () => {
      this.act({ kind: "open", address: location.hash, saved: history.state as Saved });
      if (this.#state.mode.kind === "lost") scrollTo(0, 0);
    });
  }

  get state(): State {
    return this.#state;
  }

  act(action: Action): void {
    this.#show(next(this.tilebase, this.#state, action));
  }

  #show(state: State): void {
    // A look-up needs no worker.
    for (let job; (job = wanted(state)) && cellsOf(job.puzzle.board) <= lookUpCells; ) {
      const asked = job;
      work(this.tilebase, asked, (report) => {
        state = next(this.tilebase, state, { kind: "report", job: asked, report });
      });
    }
    const isNew = state.begun !== this.#state.begun;
    this.#state = state;
    draw(this.tilebase, state);
    this.#remember(isNew);
    this.#searcher.want(wanted(state));
    this.#wind();
  }

  #remember(isNew: boolean): void {
    const { game, mode, draft, hasEarlier } = this.#state;
    const address = addressOf(game);
    const saved: Saved = { ...pastOf(game), draft, hasEarlier };
    const isKept = address === location.hash && JSON.stringify(saved) === JSON.stringify(history.state);
    if (mode.kind === "lost" || (isKept && !isNew)) return;
    try {
      history[isNew ? "pushState" : "replaceState"](saved, "", address);
    } catch {
      // Safari refuses to keep up with a key that is held down. The next action mends the address.
    }
  }

  /** A long solution plays faster. */
  #wind(): void {
    const { game, mode } = this.#state;
    clearTimeout(this.#clock);
    if (mode.kind !== "autoplay") return;
    const length = game.positions.length + (current(game).followed?.length ?? 0);
    const tick = (): void => {
      this.act({ kind: "tick" });
    };
    this.#clock = setTimeout(tick, Math.max(160, Math.min(800, 48_000 / length)));
  }
}
