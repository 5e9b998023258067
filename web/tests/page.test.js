import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, test } from "node:test";

import { browse, native } from "./support.js";

const { browser, close, url } = await browse();
after(close);

const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };
const hard = "0,7,6,5,4,3,2,1/15,14,13,12,11,10,9,8";

/** A test on a fresh page, which may have no error and ask nothing of another host. */
function onPage(name, hash, use, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    await page.goto(url + hash);
    const see = (id, text) => page.locator(id).filter({ hasText: text }).waitFor();
    await use({
      page,
      see,
      verdict: (text) => see("#headline", new RegExp(`^${text}$`)),
      press: (name) => page.getByRole("button", { name }).click(),
      enter: async (text) => {
        await page.fill("#text", text);
        await page.getByRole("button", { name: "Set the board" }).click();
      },
    });
    assert.deepEqual(faults, []);
    await context.close();
  });
}

onPage("each move is rated, counted and can be undone", "#board=103425786", async ({ page, see, verdict, press }) => {
  await verdict("3 moves");
  assert.deepEqual(await page.locator("#board [tabindex='0']").evaluateAll((all) => all.map((b) => b.ariaLabel)), [
    "Tile 1, row 1, column 1, slides right, leads farther",
    "Tile 3, row 1, column 3, slides left, leads farther",
    "Tile 2, row 2, column 2, slides up, leads closer",
  ]);
  await press("Tile 1,");
  await verdict("4 moves");
  await see("#score", "1 move made; the best is 3 (2 extra so far)");
  await press("Undo");
  for (const key of ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  await verdict("Solved");
  await see("#score", "5 moves made");
});

onPage("the solution plays, steps and is copied", "#board=103425786", async ({ page, see, verdict, press }) => {
  await press("Forward");
  await see("#steps [aria-current]", "Slide 5 left");
  await press("Back");
  await see("#score", "0 moves made");
  await press("Copy");
  await see("#steps-note", "Copied");
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    /1\. Slide 2 up\n2\. Slide 5 left\n3\. Slide 6 up/,
  );
  await page.clock.install();
  await press("Play solution");
  await press("Pause");
  await page.clock.runFor(5000);
  await verdict("2 moves");
  await press("Play solution");
  await page.clock.runFor(5000);
  await verdict("Solved");
});

onPage("a puzzle is typed, pasted or arranged", "", async ({ page, see, verdict, press, enter }) => {
  await verdict("8 moves");
  await page.locator("#text").pressSequentially("1 0 3\n4 2 5\n7 8 6\n");
  await verdict("3 moves");
  await enter("[[2, 8, 7, 11], [5, 0, 4, 15],\n [13, 9, 14, 3], [1, 10, 6, 12]]");
  await verdict("42 moves");
  await enter("1 2 3/4 5 5/7 8 0");
  await see("#error", "Tile 5 is repeated");
  await verdict("42 moves");
  await page.selectOption("#size", "2 × 4");
  await enter("1 2 3 4 5 0 6 7");
  await verdict("2 moves");
  for (const name of ["Arrange tiles", "Gap", "Tile 6", "Arrange tiles"]) await press(name);
  await verdict("1 move");
  await page.fill("#text", "1 0 3 4/5 2 6 7");
  await press("Set as the goal");
  await verdict("2 moves");
  assert.equal(new URL(page.url()).hash, "#board=1,2,3,4/5,6,0,7&goal=1,0,3,4/5,2,6,7");
});

onPage("an unsolvable board says why, and can be mended", "#board=283104765", async ({ page, see, verdict, press }) => {
  await verdict("Cannot be solved");
  await see("#detail", "odd number of swaps");
  await press("snail");
  await verdict("4 moves");
  await page.goto(`${url}#board=1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,0`);
  await press("Swap 15 and 14");
  await verdict("Solved");
});

onPage("the address keeps the position", "#board=283104765&goal=snail", async ({ page, see, verdict, press }) => {
  await press("Forward");
  await page.reload();
  await verdict("3 moves");
  await see("#score", "1 move made; the best is 4");
  await page.goBack();
  await verdict("4 moves");
  await page.goto(`${url}#board=${encodeURIComponent("<b>bold</b>")}`);
  await see("#error", "'<b>bold<'");
  assert.equal(await page.locator("b").count(), 0);
  await verdict("4 moves");
});

onPage("a scramble has the difficulty asked for", "", async ({ page, see, verdict, press }) => {
  for (const [size, depth] of [
    ["3 × 3", "31"],
    ["3 × 4", "25"],
    ["4 × 4", "30"],
  ]) {
    await page.selectOption("#size", size);
    await page.fill("#depth", depth);
    await press("Scramble");
    await verdict(`${depth} moves`);
    assert.deepEqual(native([], [page.url().split("=")[1]]), [depth]);
    if (size === "3 × 3") await see("#share", "Of the 181,440 boards that can be solved, 181,438 take fewer");
    assert.equal(await page.locator("#histogram .here:last-child").isVisible(), size === "3 × 3");
  }
});

onPage("a long search shows its progress, and is dropped", `#board=${hard}`, async ({ page, see, verdict, enter }) => {
  await see("#progress", /At least \d+ moves/);
  const dropped = new Promise((resolve) => page.workers()[0].on("close", resolve));
  await enter("1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15");
  await verdict("2 moves");
  await dropped;
});

onPage(
  "no tile slides for those who ask for less motion",
  "#board=103425786",
  async ({ page, verdict }) => {
    await verdict("3 moves");
    const slide = () =>
      page.evaluate(() => (document.querySelector(".closer").click(), document.getAnimations().length));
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
    `it is accessible and fits a phone, in ${colorScheme}`,
    "",
    async ({ page, see }) => {
      await page.evaluate(axe);
      for (const board of [
        "103425786",
        "283104765",
        "1,2,3,4,5,6,7,8/9,10,11,12,13,14,0,15",
        "1,2/3,4/5,6/7,8/9,10/0,11",
      ]) {
        await page.goto(`${url}#board=${board}`);
        await see("#headline", /move|Cannot/);
        const { violations } = await page.evaluate(() => globalThis.axe.run());
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          [],
        );
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
      }
    },
    { ...phone, colorScheme, reducedMotion: "reduce" },
  );
}
