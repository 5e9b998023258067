// Text only ever enters the page as text nodes.

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export const part = (id: string): HTMLElement => byId(id, HTMLElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, text = ""): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.textContent = text;
  return element;
}

/** A screen reader would repeat a live region that is given the same text again. */
export function say(id: string, text: string): void {
  if (part(id).textContent !== text) part(id).textContent = text;
}

export function reveal(id: string, shown: boolean): void {
  part(id).hidden = !shown;
}

export const isGone = (element: Element): boolean => !element.isConnected || element.closest("[hidden]") !== null;

/** Unlike `disabled`, this lets a button keep the focus. */
export function enable(button: HTMLElement, enabled: boolean): void {
  button.setAttribute("aria-disabled", String(!enabled));
}

/** Makes the children anew only if `key` has changed, so that the focus, a selection and the scrolling stay. */
export function fill(id: string, key: string, children: () => HTMLElement[]): void {
  const parent = part(id);
  if (parent.dataset.key === key) return;
  parent.dataset.key = key;
  parent.replaceChildren(...children());
}
