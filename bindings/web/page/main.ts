// One script serves the page and its workers. It is no module, since a browser would not run one from a file, even to say why it fails.
import { load } from "../package/index.js";
import { messageOf } from "./model/jobs.js";
import { Page } from "./page.js";
import { serve } from "./search/worker.js";
import { listen } from "./view/controls.js";
import { showVerdict } from "./view/draw.js";

/** scripts/web wraps the whole bundle in this function, so that its text can start a worker. */
declare const bundle: () => void;

async function startPage(): Promise<Page> {
  if (location.protocol === "file:") {
    throw new Error("A browser will not load it from a file. Serve this folder instead, as python3 -m http.server does.");
  }
  const response = await fetch("core.wasm");
  if (!response.ok) throw new Error(`core.wasm: HTTP status ${response.status}`);
  const wasm = new Uint8Array(await response.arrayBuffer());
  return new Page(await load(wasm), `(${String(bundle)})()`, wasm);
}

if ("document" in globalThis) {
  const page = startPage();
  listen(page);
  page.catch((error: unknown) => {
    showVerdict({ kind: "other", headline: "The solver did not load", detail: messageOf(error) });
  });
} else {
  serve();
}
