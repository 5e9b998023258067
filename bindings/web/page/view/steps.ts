// The moves made and the route ahead, as one list. A step keeps its number and its place while the route is followed.
import { current, stepsOf } from "../model/game.js";
import { saving } from "../model/route.js";
import type { Action, State } from "../model/state.js";
import { arrows, counted, moveText, withCommas } from "../model/words.js";
import { byId, enable, fill, make, part, reveal, say } from "./dom.js";

/** Scrolls the list only if this step, or the row after it, is out of sight. */
function keepInSight(list: HTMLElement, step: HTMLElement): void {
  const top = step.offsetTop - list.scrollTop;
  if (top < 0 || top + 2 * step.offsetHeight > list.clientHeight) list.scrollTop = step.offsetTop;
}

export function drawSteps({ game, notice, sheet }: State): void {
  const ahead = stepsOf(current(game).followed);
  const steps = [...game.positions.flatMap(({ move }) => move ?? []), ...ahead];
  const at = steps.length - ahead.length;
  fill("steps", steps.map(moveText).join(), () =>
    steps.map((step, i) => {
      const [item, button] = [make("li"), make("button", `${step.tile}${arrows[step.tileMoves]}`)];
      button.ariaLabel = `Step ${i + 1}: ${moveText(step)}`;
      button.dataset.action = JSON.stringify({ kind: "go", moves: i } satisfies Action);
      button.tabIndex = -1;
      item.append(button);
      return item;
    }),
  );
  const list = part("steps");
  const [was, now] = [list.querySelector("[aria-current]"), list.children[at]];
  if (was !== now) {
    was?.removeAttribute("aria-current");
    now?.setAttribute("aria-current", "step");
    if (now instanceof HTMLElement) requestAnimationFrame(keepInSight.bind(null, list, now)); // Done at once, it would lay the page out.
  }
  reveal("steps", steps.length > 0);
  for (const id of ["copy", "forward", "autoplay"]) enable(part(id), ahead.length > 0);

  const [next] = ahead;
  const place = next ? `Step ${withCommas(at + 1)} of ${withCommas(steps.length)}: ${moveText(next).toLowerCase()}` : "No move is needed.";
  say("notice", notice ?? place);
  say("shorter", `Save ${counted(saving(game), "move")}`);
  reveal("shorter", saving(game) > 0);
  reveal("sheet", sheet !== undefined);
  if (byId("sheet", HTMLTextAreaElement).value !== (sheet ?? "")) byId("sheet", HTMLTextAreaElement).value = sheet ?? "";
}
