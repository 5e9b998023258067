import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { browse, native, site } from "./support.js";

const { browser, close, url } = await browse();
after(close);

const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, reducedMotion: "reduce" };
const hard = "0,7,6,5,4,3,2,1/15,14,13,12,11,10,9,8";
const fortyTwo = "2,8,7,11/5,0,4,15/13,9,14,3/1,10,6,12";
const large = "5,9,24,8,2/12,14,0,18,1/15,23,20,22,10/11,19,16,6,13/21,7,4,3,17";
const random = (size) => native(["sample", "--size", size, "--seed", "1"])[0].replaceAll(" ", ",");
const bounds = "At most [\\d,]+, at least [\\d,]+";

/** A test on a fresh page, which may have no error and ask nothing of another host. With no hash it opens nothing, and a fetch may fail. */
function onPage(name, hash, use, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => hash !== null && message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => /^(blob:|file:)/.test(request.url()) || request.url().startsWith(url) || faults.push(request.url()));
    if (hash !== null) await page.goto(url + hash);
    const see = (id, text) => page.locator(id).filter({ hasText: text }).waitFor();
    // By the keyboard, since two quick clicks in one place would be a double tap.
    const press = (name) => page.getByRole("button", { name }).press("Enter");
    try {
      await use({
        page,
        see,
        press,
        verdict: (text) => see("#headline", new RegExp(`^${text}$`)),
        address: () => page.evaluate(() => location.hash),
        enter: async (text) => {
          await press("Enter a puzzle");
          await page.fill("#board-text", text);
          await press("Solve it");
        },
      });
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  });
}

onPage("each move is rated and counted, and the game is reviewed", "#board=103425786", async ({ page, see, verdict, press }) => {
  await verdict("3 moves");
  assert.deepEqual(await page.locator("#board [tabindex='0']").evaluateAll((all) => all.map((b) => b.ariaLabel)), [
    "Tile 1, row 1, column 1, slides right, leads farther",
    "Tile 3, row 1, column 3, slides left, leads farther",
    "Tile 2, row 2, column 2, slides up, leads closer",
    "Tile 8, row 3, column 2, slides up",
  ]);
  await press("Tile 1,");
  await verdict("4 moves");
  await see("#score", "1 move made; the best is 3");
  await press("Undo");
  for (const key of ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  await verdict("Solved");
  await see("#score", "5 moves made");
  await see("#mistakes", /^Move 3, slide 3 down, led away, from 1 to 2$/);
  await press("Start again");
  await verdict("3 moves");
});

onPage("the steps and their copy are of the board on show, and name its goal", "#board=283104765&goal=snail", async ({ page, see, press }) => {
  for (const name of ["Next step", "Tile 3,", "Undo", "Copy"]) await press(name);
  await see("#notice", "copied");
  await see("#detail", "the fewest to the goal “snail”");
  await see("#steps", /^8↓2→1↑8←$/);
  assert.equal(
    await page.evaluate(() => navigator.clipboard.readText()),
    "2 0 3\n1 8 4\n7 6 5\n\nTo the goal “snail”:\n1 2 3\n8 0 4\n7 6 5\n\n" +
      "The best solution has 3 moves:\n1. Slide 2 right\n2. Slide 1 up\n3. Slide 8 left\n",
  );
  await page.focus("#steps");
  await page.keyboard.press("ArrowRight");
  await see("#notice", /^Step 3 of 4: slide 1 up$/);
});

onPage("the solution plays, and pauses", "#board=103425786", async ({ page, verdict, press }) => {
  await verdict("3 moves");
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  for (const [name, then] of [["Play all"], ["Pause", "2 moves"], ["Play all", "Solved"]]) {
    await press(name);
    if (then) await page.clock.runFor(5000).then(() => verdict(then));
  }
});

onPage("board and goal are entered apart, and shown before they are taken", "", async ({ page, see, verdict, press, enter, address }) => {
  await press("Enter a puzzle");
  await page.keyboard.type("1 2 3 4\n5 0 6 6\n");
  await see("#board-caption", "6 is repeated");
  await page.fill("#board-text", "1 2 3 4\n5 0 6 7");
  await see("#board-caption", "This is 2 × 4");
  await page.selectOption("#goal", "own");
  await page.locator("#own-text").pressSequentially("1 0 3 4\n5 2 6 7\n");
  for (const goal of ["first", "board", "own"]) await page.selectOption("#goal", goal);
  await page.selectOption("#entry-rows", "3");
  await see("#board-caption", "the size above is 3 × 4");
  await page.selectOption("#entry-rows", "2");
  await press(/^Close$/);
  await page.reload();
  await verdict("8 moves");
  await press("Enter a puzzle");
  await press("Solve it");
  await see("#detail", "your own goal");
  assert.equal(await address(), "#board=1,2,3,4/5,0,6,7&goal=1,0,3,4/5,2,6,7");
  await page.keyboard.press("ArrowDown");
  await verdict("Solved");
  await enter(`${url}#board=283104765&goal=spiral`);
  await verdict("4 moves");
});

onPage(
  "tiles are arranged by taps on a board that stays still",
  "#board=123456708",
  async ({ page, see, verdict, press }) => {
    await press("Enter a puzzle");
    const preview = page.locator("#board-preview");
    const place = await preview.boundingBox();
    for (const [a, b, then] of [["Tile 1", "Tile 2", "cannot reach"], ["Tile 2", "Tile 1", /^$/], ["Blank", "Tile 7", /^$/]]) {
      for (const name of [a, b]) await preview.getByRole("button", { name }).tap();
      await page.locator("#own-caption").filter({ hasText: then }).waitFor({ state: "attached" });
      assert.deepEqual(await preview.boundingBox(), place);
    }
    assert.equal(await page.inputValue("#board-text"), "1 2 3\n4 5 6\n0 7 8");
    await press("Solve it");
    await verdict("2 moves");
    await press("Back to the puzzle before");
    await see("#headline", "1 move");
  },
  phone,
);

onPage("an unsolvable board says why, and can be mended", "#board=283104765", async ({ page, see, verdict, press }) => {
  await verdict("Cannot be solved");
  await see("#reason", "odd number of swaps");
  await press("snail");
  await verdict("4 moves");
  await page.goto(`${url}#board=1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,0`);
  await press("Swap 15 and 14");
  await verdict("Solved");
});

onPage("the history has an entry for each puzzle, which keeps its game", "#board=283104765&goal=snail", async ({ page, see, verdict, press, enter }) => {
  const entries = () => page.evaluate(() => history.length);
  const before = await entries();
  for (const name of ["Next step", "Next step", "Undo"]) await press(name);
  assert.equal(await entries(), before);
  await page.reload();
  await see("#score", "1 move made; the best is 4");
  await enter("123840765");
  await verdict("1 move");
  await see("#detail", "“snail”");
  await page.goBack();
  await verdict("3 moves");
  await see("#score", "1 move made; the best is 4");
});

onPage("released links open", "", async ({ page, verdict }) => {
  for (const [hash, answer] of [
    ["#board=2,8,3/1,0,4/7,6,5&goal=snail", "4 moves"],
    ["#board=8%206%207/2%205%204/3%200%201", "31 moves"],
    ["#board=1,2,3,4/5,6,0,7&goal=1,0,3,4/5,2,6,7", "2 moves"],
    ["#goal=first&board=102345678", "1 move"],
  ]) {
    await page.goto(url + hash);
    await verdict(answer);
  }
  // An entry of the history as the first page wrote it.
  await page.evaluate(() => history.replaceState({ board: [[1, 2], [0, 3]], goal: "last", trail: [] }, "", "#board=1,2/0,3"));
  await page.reload();
  await verdict("1 move");
});

onPage(
  "a bad link shows its fault as text, and no answer",
  `#board=${encodeURIComponent("<b>bold</b>")}`,
  async ({ page, see, verdict, press, address }) => {
    await verdict("This link holds no puzzle");
    await see("#detail", "'<b>bold<'");
    assert.equal(await page.locator("b, #board:visible, #steps:visible").count(), 0);
    assert.match(await address(), /bold/);
    await press("Start with an example");
    await verdict("8 moves");
  },
  phone,
);

onPage("a board that is entered before the module has loaded is answered", null, async ({ page, verdict, enter }) => {
  const held = new Promise((resolve) => page.route("**/core.wasm", resolve));
  await page.goto(url, { waitUntil: "domcontentloaded" });
  await enter("103425786");
  await verdict("Loading…");
  await (await held).continue();
  await verdict("3 moves");
  await page.goBack();
  await verdict("8 moves");
});

onPage("a module that cannot be loaded says why", null, async ({ page, see }) => {
  await page.goto(pathToFileURL(join(site, "index.html")).href);
  await see("#detail", "Serve this folder");
  await page.route("**/core.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(url);
  await see("#detail", "HTTP status 404");
});

onPage("a search that fails says so, and can be tried again", null, async ({ page, see, verdict, press }) => {
  await page.addInitScript(() => {
    const Real = Worker;
    globalThis.Worker = function () {
      globalThis.Worker = Real;
      return new Real(URL.createObjectURL(new Blob(["throw new Error('out of memory')"])));
    };
  });
  await page.goto(`${url}#board=${random("4x4")}`);
  await see("#status", /The search failed.*out of memory/);
  await verdict(bounds);
  await press("Search on");
  await verdict(`${native([], [random("4x4")])} moves`);
});

onPage("a search is stopped, resumed and dropped, with no network", null, async ({ page, see, verdict, press, enter }) => {
  await page.goto(`${url}#board=${hard}`);
  await verdict(bounds);
  await page.context().setOffline(true);
  assert.doesNotMatch(await page.locator("#play, #solution").allInnerTexts().then(String), /fewest|best|closer/);
  await see("#status", "Looking for a shorter solution");
  const ended = (page.workers()[0] ?? (await page.waitForEvent("worker"))).waitForEvent("close");
  await page.waitForTimeout(1000); // The first search is so short that it would be left to finish.
  await press("Stop");
  await see("#status", "stopped");
  await ended;
  await press("Search on");
  await see("#status", "Looking for a shorter solution");
  await enter(fortyTwo);
  await verdict("42 moves");
});

onPage("a move during the search loses no par", `#board=${random("4x4")}`, async ({ page, see }) => {
  await page.locator("#board [tabindex='0']").first().click();
  await see("#score", `made; the best is ${native([], [random("4x4")])}`);
});

onPage("a large board gets a solution at once, and is offered shorter ones", `#board=${large}`, async ({ page, see, verdict, press }) => {
  const { length, at_least } = JSON.parse(native(["solve", "--effort", "3", "--format", "jsonl"], [large]));
  await verdict(`At most ${length}, at least \\d+`);
  assert.ok(Number(/\d+$/.exec(await page.textContent("#headline"))) >= at_least);
  await press("Save");
  assert.equal(await page.locator("#steps li").count(), length);
  await page.goto(`${url}#board=${random("11x11")}`);
  await see("#detail", "up to 10 × 10");
});

onPage("a tap slides a row, and one switch counts either way", "#board=123456780", async ({ page, see, verdict, press, address }) => {
  await press("Tile 7,");
  await verdict("2 moves");
  await page.getByRole("switch").check();
  await verdict("1 move");
  await see("#score", "1 move made");
  assert.equal(await address(), "#board=1,2,3/4,5,6/0,7,8&metric=multi");
});

onPage("a scramble has the difficulty asked for", "", async ({ page, see, verdict, press, address }) => {
  for (const [rows, columns, depth] of [["3", "3", "31"], ["3", "4", "25"], ["4", "4", "30"], ["5", "5", "20"]]) {
    await page.selectOption("#rows", rows);
    await page.selectOption("#columns", columns);
    await page.fill("#depth", depth);
    await press("Scramble");
    await verdict(`${depth} moves`);
    assert.deepEqual(native([], [(await address()).split("=")[1]]), [depth]);
    if (depth === "31") await see("#share", "Of the 181,440 boards that can be solved, 181,438 take fewer");
    assert.equal(await page.locator("#histogram .here:last-child").isVisible(), depth === "31");
  }
  await page.getByRole("switch").check();
  await see("#no-depth", "count single tiles");
  await press("Scramble");
  await verdict(bounds);
});

onPage(
  "no tile slides for those who ask for less motion",
  "#board=103425786",
  async ({ page, verdict }) => {
    await verdict("3 moves");
    const slide = () => page.evaluate(() => (document.querySelector(".lit").click(), document.getAnimations().length));
    assert.equal(await slide(), 0);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.waitForFunction(() => !matchMedia("(prefers-reduced-motion: reduce)").matches);
    assert.equal(await slide(), 1);
  },
  { reducedMotion: "reduce" },
);

const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
for (const colorScheme of ["light", "dark"]) {
  onPage(
    `it is accessible, and a phone shows the answer, the board and the next step at once, in ${colorScheme}`,
    "",
    async ({ page, see, press }) => {
      await page.evaluate(axe);
      for (const board of ["103425786", "283104765", "1,2,3,4,5,6,7,8/9,10,11,12,13,14,0,15", random("10x2"), random("10x10")]) {
        await page.goto(`${url}#board=${board}${board.length > 50 ? "&metric=multi" : ""}`);
        await page.waitForFunction((cells) => document.querySelectorAll("#board .cell").length === cells, Math.max(board.split(/[,/]/).length, 9));
        await see("#headline", /move|most|Cannot/);
        const { violations } = await page.evaluate(() => globalThis.axe.run({ exclude: ["#steps li:nth-child(n+20)"] }));
        assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
        assert.equal(Math.round((await page.locator("#verdict").boundingBox()).height), 64);
        const step = await page.locator("#steps [aria-current]:visible, #offers button:visible").first().boundingBox();
        assert.ok(step.y + step.height <= phone.viewport.height && (await page.evaluate(() => scrollY)) === 0);
      }
      await press("Enter a puzzle");
      await page.selectOption("#goal", "own");
      assert.deepEqual((await page.evaluate(() => globalThis.axe.run("#entry"))).violations.map(({ id }) => id), []);
    },
    { ...phone, colorScheme },
  );
}
