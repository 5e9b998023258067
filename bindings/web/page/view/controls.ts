// Turns what the user does into actions. Those that come before the module has loaded wait for it.
import type { Direction } from "../../package/index.js";
import { isGoalName, mostPerSide, sizeOf } from "../model/boards.js";
import { current } from "../model/game.js";
import type { Action } from "../model/state.js";
import { isFinished } from "../model/typing.js";
import { sheetOf } from "../model/words.js";
import type { Page } from "../page.js";
import { byId, isGone, part } from "./dom.js";
import { chosenDepth, drawDepth } from "./setup.js";

type WithPage = (use: (page: Page) => void) => void;

const keys: Partial<Record<string, Direction>> = { ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R", ArrowUp: "U" };

const isDouble = (a: MouseEvent, b: MouseEvent): boolean =>
  b.detail > 0 && b.timeStamp - a.timeStamp < 500 && Math.hypot(b.x - a.x, b.y - a.y) < 24;

/** So that the answer is in view, and the arrow keys slide tiles. */
function turnToBoard(): void {
  part("board").focus({ preventScroll: true });
  part("play").scrollIntoView({ block: "nearest" });
}

async function copy(page: Page): Promise<void> {
  const sheet = sheetOf(page.state.game);
  try {
    await navigator.clipboard.writeText(sheet);
    page.act({ kind: "notice", notice: "The steps are copied." });
  } catch {
    // A page that is not on HTTPS has no clipboard.
    byId("text", HTMLTextAreaElement).value = sheet;
    byId("text", HTMLTextAreaElement).select();
    part("text").focus();
    page.act({ kind: "notice", notice: "The steps are selected in the text box; copy them from there." });
  }
}

function listenToTyping(withPage: WithPage): void {
  const text = byId("text", HTMLTextAreaElement);
  const enter = (as: "board" | "goal", typed: string): void => {
    const action: Action = { kind: "enter", text: typed, as };
    withPage((page) => {
      page.act(action);
      if (page.state.error === undefined) turnToBoard();
    });
  };
  for (const as of ["board", "goal"] as const) {
    part(`as-${as}`).onclick = () => {
      enter(as, text.value);
    };
  }
  // Unlike a key's event, this comes from a phone's keyboard too, and never from an input method's Enter.
  text.onbeforeinput = (event) => {
    const typed = text.value;
    if (event.inputType !== "insertLineBreak" || text.selectionStart < typed.length) return;
    withPage((page) => {
      if (!isFinished(page.tilebase, typed, sizeOf(page.state.game.target))) return;
      event.preventDefault();
      enter("board", typed);
    });
  };
}

function listenToSetup(withPage: WithPage, act: (action: Action) => void): void {
  const [rows, columns, goals] = ["rows", "columns", "goal"].map((id) => byId(id, HTMLSelectElement)) as [
    HTMLSelectElement,
    HTMLSelectElement,
    HTMLSelectElement,
  ];
  for (const select of [rows, columns]) {
    for (let side = 2; side <= mostPerSide; side++) select.add(new Option(String(side), undefined, side === 3, side === 3));
    select.onchange = () => {
      act({ kind: "size", size: [Number(rows.value), Number(columns.value)] });
    };
  }
  goals.onchange = () => {
    const choice = goals.value;
    withPage((page) => {
      page.act({ kind: "goal", goal: isGoalName(choice) ? choice : current(page.state.game).board });
    });
  };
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
  const act = (action: Action): void => {
    withPage((page) => {
      page.act(action);
    });
  };
  const start = (page: Page): void => {
    loaded = page;
    waiting.forEach(withPage);
  };
  loading.then(start, () => undefined);

  listenToTyping(withPage);
  listenToSetup(withPage, act);
  let last: { click: MouseEvent; button: HTMLElement } | undefined;
  addEventListener("click", (click) => {
    const button = click.target instanceof Element ? click.target.closest("button") : null;
    if (!button || button.ariaDisabled === "true") return;
    // The second tap of a double one must not press what has taken the first one's place.
    if (last && isGone(last.button) && isDouble(last.click, click)) return;
    last = { click, button };
    const { action, does } = button.dataset;
    if (button.matches(".cell")) act({ kind: "press", cell: Number(button.value) });
    if (does) act({ kind: does } as Action);
    if (action) act(JSON.parse(action) as Action);
    if (button.id === "arrange") turnToBoard();
    if (button.id === "copy") withPage((page) => void copy(page));
  });
  const metric = byId("metric", HTMLInputElement);
  metric.onchange = () => {
    act({ kind: "metric", metric: metric.checked ? "multi" : "single" });
  };
  // In text, lists and sliders the arrow keys have their usual work.
  addEventListener("keydown", (event) => {
    const way = keys[event.key];
    if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!document.activeElement?.matches("body, button, #board, #metric")) return;
    event.preventDefault();
    act({ kind: "slide", way });
  });
}
