// The benchmark's group for the module and the page.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

import { browse, install, native, site } from "./support.js";

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const row = (name, time, beside, target, met) =>
  console.log(`| ${name} | ${time && `${time.toFixed(0)} ms`} | | ${beside} | ${target}${met ? "" : " MISSED"} |`);

const files = readdirSync(site, { recursive: true }).map((name) => statSync(join(site, name)));
const bytes = files.filter((file) => file.isFile()).reduce((sum, file) => sum + file.size, 0);
row(`The site: ${bytes.toLocaleString("en")} bytes`, "", "", "800 KB", bytes <= 800_000);

const { browser, close, url } = await browse();

/** From the arrival of the last file that it needs to the first step of a solution, on a new page. */
async function wait(board, delay) {
  const page = await browser.newPage();
  await page.route("**/core.wasm", (route) => setTimeout(() => route.continue(), delay));
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.querySelector("#steps li")) globalThis.answered ??= performance.now();
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(`${url}#board=${board}`);
  await page.waitForFunction(() => globalThis.answered);
  const time = await page.evaluate(() => {
    const parts = performance.getEntriesByType("resource").filter(({ name }) => /(core.wasm|main.js)$/.test(name));
    return globalThis.answered - Math.max(...parts.map((part) => part.responseEnd));
  });
  await page.close();
  return time;
}

const drawn = (size) => native(["sample", "--size", size, "-n", "9", "--seed", "1"]);
const hardest = ["0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"];
for (const [name, boards, delay, most] of [
  ["a 3x3's answer, after the page is drawn", ["867254301"], 500, 100],
  ["the same, while the browser starts the page", ["867254301"], 0, 100],
  ["a solution of a random 5x5, after the page is drawn", drawn("5x5"), 500, 300],
  ["the same, while the browser starts the page", drawn("5x5"), 0, 300],
  ["a solution of one of the hardest 4x4, after the page is drawn", hardest, 500, 300],
  ["the same, while the browser starts the page", hardest, 0, 300],
  ["a solution of a random 10x10, after the page is drawn", drawn("10x10"), 500],
]) {
  const waits = [];
  for (let turn = 0; turn < 9; turn++) waits.push(await wait(boards[turn % boards.length], delay));
  row(`From the module's arrival to ${name}`, median(waits), "", most ? `${most} ms` : "", !most || median(waits) <= most);
}

const { folder, module } = await install();
const blank = await browser.newPage();
await blank.route(/\.(js|wasm)$/, (route) => {
  const name = route.request().url().split("/").at(-1);
  return name === "main.js" ? route.abort() : route.fulfill({ path: join(folder, "node_modules/tilebase", name) });
});
await blank.goto(url);

/** Each turn starts afresh, and so makes its tables. */
async function compare(title, selection, args, call) {
  const boards = native(`sample --seed 1 ${selection}`.split(" "));
  const solvers = {
    native: () => native([...args, "--threads", "1"], boards),
    Node: async () => {
      const tilebase = await module.load();
      return boards.map((board) => tilebase[call](board));
    },
    Chromium: () =>
      blank.evaluate(
        async ([all, name]) => {
          const tilebase = await (await import("./index.js")).load();
          return all.map((board) => tilebase[name](board));
        },
        [boards, call],
      ),
  };
  const truth = solvers.native();
  const times = { native: [], Node: [], Chromium: [] };
  for (let turn = 0; turn < 5; turn++) {
    for (const [name, solve] of Object.entries(solvers)) {
      const start = performance.now();
      const found = await solve();
      times[name].push(performance.now() - start);
      assert.deepEqual(found.map((answer) => String(answer.moves ?? answer)), truth);
    }
  }
  for (const name of ["Node", "Chromium"]) {
    const ratio = median(times[name]) / median(times.native);
    row(`${title}, in ${name}`, median(times[name]), `${ratio.toFixed(2)}x native, on one thread`, "2x", ratio <= 2);
  }
}

await compare("100 random 4x4", "--size 4x4 -n 100", [], "distance");
await compare("Quick solutions of 15 random 5x5", "--size 5x5 -n 15", ["solve", "--quick"], "quickSolve");
await compare("The same of 10 random 10x10", "--size 10x10 -n 10", ["solve", "--quick"], "quickSolve");
await close();
