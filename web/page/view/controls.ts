// Turns what the user does into actions. Those that come before the module has loaded wait for it.
import type { Direction } from "../../package/index.js";
import { isGoalName, mostPerSide, sizeOf } from "../model/boards.js";
import { current } from "../model/game.js";
import type { Action } from "../model/state.js";
import { isFinished } from "../model/typing.js";
import { sheetOf } from "../model/words.js";
import type { Page } from "../page.js";
import { byId, part, say } from "./dom.js";
import { chosenDepth, drawDepth } from "./setup.js";

type WithPage = (use: (page: Page) => void) => void;

const keys: Partial<Record<string, Direction>> = { ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R", ArrowUp: "U" };

/** So that the answer is in view, and the arrow keys slide tiles. */
function turnToBoard(): void {
  part("board").focus({ preventScroll: true });
  part("play").scrollIntoView({ block: "nearest" });
}

async function copy(page: Page): Promise<void> {
  const sheet = sheetOf(page.state.game);
  try {
    await navigator.clipboard.writeText(sheet);
    say("notice", "The steps are copied.");
  } catch {
    // A page that is not on HTTPS has no clipboard.
    byId("text", HTMLTextAreaElement).value = sheet;
    byId("text", HTMLTextAreaElement).select();
    part("text").focus();
    say("error", "The browser would not copy the steps. They are selected here, to be copied as any text is.");
  }
}

function listenToTyping(withPage: WithPage, loaded: () => Page | undefined): void {
  const text = byId("text", HTMLTextAreaElement);
  const enter = (as: "board" | "goal"): void => {
    const action: Action = { kind: "enter", text: text.value, as };
    withPage((page) => {
      page.act(action);
      if (page.state.error === undefined) turnToBoard();
    });
  };
  part("as-board").onclick = enter.bind(null, "board");
  part("as-goal").onclick = enter.bind(null, "goal");
  // Unlike a key's event, this comes from a phone's keyboard too, and never from an input method's Enter.
  text.onbeforeinput = (event) => {
    const page = loaded();
    if (event.inputType !== "insertLineBreak" || !page || text.selectionStart < text.value.length) return;
    if (!isFinished(page.tilebase, text.value, sizeOf(page.state.game.target))) return;
    event.preventDefault();
    enter("board");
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

  listenToTyping(withPage, () => loaded);
  listenToSetup(withPage, act);
  addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (!button || button.ariaDisabled === "true") return;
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
