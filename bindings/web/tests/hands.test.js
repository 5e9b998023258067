// The page in a person's hands, on a phone's screen, in both browsers and with the real worker.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

import { native, program, serve, site } from "./support.js";

const { url } = await serve(site);
const launches = {
  Chromium: { executablePath: process.env.CHROMIUM ?? program("chromium"), args: ["--no-sandbox"] },
  Firefox: { browser: "firefox", executablePath: process.env.FIREFOX ?? program("firefox-esr") },
};
// Its first solution is longer than its second.
const large = "#board=5,9,24,8,2/12,14,0,18,1/15,23,20,22,10/11,19,16,6,13/21,7,4,3,17";
const screen = { width: 320, height: 568 };

for (const [name, launch] of Object.entries(launches)) {
  describe(name, () => {
    let browser, page;
    before(async () => {
      browser = await puppeteer.launch(launch);
      page = await browser.newPage();
      await page.setViewport({ ...screen, ...(name === "Chromium" && { hasTouch: true, isMobile: true }) });
    });
    after(() => browser.close());

    const text = (id) => page.$eval(id, (element) => element.textContent);
    const see = (id, pattern) =>
      page.waitForFunction((id, source) => new RegExp(source).test(document.querySelector(id).textContent), {}, id, pattern.source);
    const press = (id) => page.$eval(id, (button) => button.click());
    const steps = () => page.$$eval("#steps button", (all) => all.map((button) => button.ariaLabel));
    const paste = (id, value) => page.$eval(id, (box, value) => ((box.value = value), box.dispatchEvent(new Event("input"))), value);
    async function visit(hash) {
      await page.goto("about:blank");
      await page.goto(url + hash);
      await see("#headline", /move|most|Cannot|Solved|link/);
    }

    test("a board is typed, proved in a worker, and played to its end", async () => {
      const [board] = native(["sample", "--size", "4x4", "--seed", "1"]);
      await visit("");
      for (const [typed, answer] of [[board, native([], [board])], ["1 0 3\n4 2 5\n7 8 6\n", 3]]) {
        await press("#enter");
        await page.type("#board-text", typed);
        await press("#take");
        await see("#headline", new RegExp(`^${answer} moves$`));
      }
      await page.keyboard.press("ArrowUp");
      await page.click(".lit");
      await page.click("#forward");
      await see("#summary", /^Every move led closer: a perfect game.$/);
    });

    test("the steps of a 5x5 stay as they are while it is followed, reloaded and counted anew", async () => {
      await visit(large);
      const first = await steps();
      async function stillAt(made) {
        assert.deepEqual(await steps(), first);
        assert.equal(await page.$eval("#steps [aria-current] button", (button) => button.ariaLabel), first[made]);
      }
      await page.waitForSelector("#shorter:not([hidden])");
      for (let made = 1; made <= 4; made++) {
        await sleep(2000);
        await press("#forward");
        await stillAt(made);
      }
      await press("#steps li:nth-child(91) button");
      await page.reload();
      await see("#score", /^90 moves made/);
      await stillAt(90);
      for (const id of ["#metric", "#metric"]) await press(id);
      await stillAt(90);
      await press("#steps li:first-child button");
      await stillAt(0);

      await page.waitForSelector("#shorter:not([hidden])");
      const saved = await page.$eval("#shorter", (button) => [Number(/\d+/.exec(button.textContent)), button.click()][0]);
      assert.equal((await steps()).length, first.length - saved);
    });

    test("a right board and a repeated tile are shown as such at every size, under a heading too", async () => {
      await visit("");
      await press("#enter");
      for (let rows = 2; rows <= 10; rows++) {
        await page.select("#entry-rows", String(rows));
        for (let columns = 2; columns <= 10; columns++) {
          await page.select("#entry-columns", String(columns));
          const row = (y) => Array.from({ length: columns }, (_, x) => rows * columns - 1 - y * columns - x).join(" ");
          const right = Array.from({ length: rows }, (_, y) => row(y)).join("/");
          const grid = right.replaceAll("/", "\n");
          const texts = [grid, right.replaceAll("/", " "), `My puzzle\n${grid}`, `# today\n${grid}\n`];
          const shown = await page.evaluate(
            (all) =>
              all.map((value) => {
                Object.assign(document.querySelector("#board-text"), { value }).dispatchEvent(new Event("input"));
                const cells = [...document.querySelectorAll("#board-preview:not([hidden]) button")];
                return cells.map((cell) => cell.textContent || "0").join(" ") || document.querySelector("#board-caption").textContent;
              }),
            [...texts, ...texts.map((each) => each.replace(/\b2\b/, "1"))],
          );
          assert.deepEqual(shown, [...Array(4).fill(texts[1]), ...Array(4).fill("Tile 1 is repeated.")], `${rows}x${columns}`);
        }
      }
      await paste("#board-text", "1 2/0 3");
      await press("#take");
      assert.equal(await text("#headline"), "8 moves"); // That is no 10x10, so it is not taken.
    });

    test("a double tap on a button slides no tile, wherever the page is scrolled", async () => {
      for (const [id, hash, prepare, made = 0] of [
        ["#enter", "#board=123405786"],
        ["#close", "#board=123405786", () => press("#enter")],
        ["#take", "#board=123405786", () => press("#enter")],
        ["#scramble", "#board=123405786"],
        ["#copy", "#board=123405786"],
        ["#earlier", "#board=123405786", async () => [await press("#enter"), await press("#take")]],
        ["#restart", "#board=123405786", () => press("#forward")],
        ["#undo", "#board=123405786", () => press("#forward")],
        ["#forward", "#board=867254301", undefined, 2],
        ["#steps li:nth-child(23) button", "#board=867254301", undefined, 22],
        ["#shorter", large, () => page.waitForSelector("#shorter:not([hidden])")],
        ["#offers button", "#board=213405786"],
        ["#example", "#board=12"],
      ]) {
        for (const height of [0.3, 0.45, 0.6]) {
          await visit(hash);
          await prepare?.();
          const { x, y } = await page.$eval(
            id,
            (button, top) => {
              // Behind the sheet, the board comes to lie under its buttons.
              scrollBy(0, button.closest("dialog") ? top : button.getBoundingClientRect().y - top);
              const { x, y, width, height } = button.getBoundingClientRect();
              return { x: x + width / 2, y: y + height / 2 };
            },
            height * screen.height,
          );
          if (name === "Firefox") await page.mouse.click(x, y, { count: 2 });
          else for (let tap = 0; tap < 2; tap++) await page.touchscreen.tap(x, y);
          await sleep(100);
          assert.match(await text("#score"), new RegExp(`^${made} moves made`), `${id} at ${height}`);
          assert.equal(await page.$eval("#entry", (entry) => entry.open), id === "#enter", `${id} at ${height}`);
        }
      }
      await sleep(550); // A later tap is no longer part of a double one.
      await page.click(".lit");
      await see("#score", /^1 move made/);
    });
  });
}
