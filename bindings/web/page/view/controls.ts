// Turns what the user does into actions. Those that come before the module has loaded wait for it.
import type { Direction, Size } from "../../package/index.js";
import { mostPerSide } from "../model/boards.js";
import type { GoalChoice } from "../model/draft.js";
import type { Action } from "../model/state.js";
import { sheetOf } from "../model/words.js";
import type { Page } from "../page.js";
import { byId, part } from "./dom.js";
import { chosenDepth, drawDepth } from "./scramble.js";

type Act = (action: Action) => void;
type WithPage = (use: (page: Page) => void) => void;

const keys: Partial<Record<string, Direction>> = { ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R", ArrowUp: "U" };

const isDouble = (a: MouseEvent, b: MouseEvent): boolean => b.timeStamp - a.timeStamp < 500 && Math.hypot(b.x - a.x, b.y - a.y) < 24;

/** A tap may move or replace what is under the finger, so the second of a double tap reaches only what the first did. */
function guardDoubleTaps(): void {
  let last: { click: MouseEvent; control: Element | null } | undefined;
  const guard = (click: MouseEvent): void => {
    if (click.detail === 0 || !(click.target instanceof Element)) return;
    // The cells of a board keep their places, and may be tapped in quick turn.
    const control = click.target.closest(".tray") ?? click.target.closest("button");
    if (last?.control && control !== last.control && isDouble(last.click, click)) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      last = { click, control };
    }
  };
  addEventListener("click", guard, { capture: true });
}

/** So that the answer is in view, and the arrow keys slide tiles. */
function turnToBoard(): void {
  part("board").focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function copy(page: Page): Promise<void> {
  const sheet = sheetOf(page.state.game);
  try {
    await navigator.clipboard.writeText(sheet);
    page.act({ kind: "copied" });
  } catch {
    page.act({ kind: "copied", sheet }); // A page that is not on HTTPS has no clipboard.
    part("sheet").focus();
    byId("sheet", HTMLTextAreaElement).select();
  }
}

function listenToSize(prefix: string, choose: (size: Size) => void): void {
  const [rows, columns] = [byId(`${prefix}rows`, HTMLSelectElement), byId(`${prefix}columns`, HTMLSelectElement)];
  for (const select of [rows, columns]) {
    for (let side = 2; side <= mostPerSide; side++) select.add(new Option(String(side), undefined, side === 3, side === 3));
    select.onchange = () => {
      choose([Number(rows.value), Number(columns.value)]);
    };
  }
}

function listenToEntry(withPage: WithPage, act: Act): void {
  const entry = byId("entry", HTMLDialogElement);
  part("enter").onclick = () => {
    entry.showModal();
    act({ kind: "draft", change: {} });
  };
  part("close").onclick = entry.close.bind(entry, undefined);
  part("take").onclick = () => {
    withPage((page) => {
      const { begun } = page.state;
      page.act({ kind: "take" });
      if (page.state.begun === begun) return;
      entry.close();
      turnToBoard();
    });
  };
  for (const box of ["board", "own"]) {
    const text = byId(`${box}-text`, HTMLTextAreaElement);
    text.oninput = () => {
      act({ kind: "draft", change: box === "own" ? { own: text.value, goal: "own" } : { board: text.value } });
    };
  }
  listenToSize("entry-", (size) => {
    act({ kind: "draft", change: { size } });
  });
  part("goal").onchange = () => {
    act({ kind: "draft", change: { goal: byId("goal", HTMLSelectElement).value as GoalChoice } });
  };
}

function listenToScramble(act: Act): void {
  listenToSize("", (size) => {
    act({ kind: "size", size });
  });
  part("depth").oninput = drawDepth;
  part("scramble").onclick = () => {
    act({ kind: "scramble", depth: chosenDepth() });
    turnToBoard();
  };
}

export function listen(loading: Promise<Page>): void {
  let loaded: Page | undefined;
  const waiting: ((page: Page) => void)[] = [];
  const withPage: WithPage = (use) => {
    if (loaded) use(loaded);
    else waiting.push(use);
  };
  const act: Act = (action) => {
    withPage((page) => {
      page.act(action);
    });
  };
  const start = (page: Page): void => {
    loaded = page;
    waiting.forEach(withPage);
  };
  loading.then(start, () => undefined);

  guardDoubleTaps();
  listenToEntry(withPage, act);
  listenToScramble(act);
  addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (!button || button.ariaDisabled === "true") return;
    const { action, does } = button.dataset;
    if (does) act({ kind: does } as Action);
    if (action) act(JSON.parse(action) as Action);
    if (button.id === "copy") withPage((page) => void copy(page));
    if (button.id === "earlier") history.back();
  });
  const metric = byId("metric", HTMLInputElement);
  metric.onchange = () => {
    act({ kind: "metric", metric: metric.checked ? "multi" : "single" });
  };
  // In text, menus and sliders the arrow keys have their usual work.
  addEventListener("keydown", (event) => {
    const way = keys[event.key];
    if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
    if (byId("entry", HTMLDialogElement).open || document.activeElement?.matches("textarea, select, #depth")) return;
    event.preventDefault();
    act({ kind: "slide", way });
  });
}
