import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Worker } from "node:worker_threads";

import { install, native, root } from "./support.js";

let memory;
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...args) => {
  const result = await instantiate(...args);
  memory = Object.values(result.instance.exports).find((value) => value instanceof WebAssembly.Memory);
  return result;
};

const { folder, module } = await install();
const { BoardError, SearchStopped, load } = module;
const tilebase = await load();
const flat = [1, 0, 3, 4, 2, 5, 7, 8, 6];
const hard = "0 7 6 5 4 3 2 1/15 14 13 12 11 10 9 8";
const text = (rows) => rows.map((row) => row.join(" ")).join("/");

test("every 3x3 grid gets the native program's distance and solution", () => {
  const boards = [...native(["sample", "--all"]), ...native(["sample", "--all", "--unsolvable"])];
  assert.equal(new Set(boards).size, 362880);
  assert.deepEqual(
    boards.map((board) => String(tilebase.distance(board) ?? -1)),
    native([], boards),
  );
  assert.deepEqual(
    boards.map((board) => tilebase.solve(board) ?? "-1"),
    native(["solve"], boards),
  );
  const tiles = Uint8Array.from(boards.flatMap((board) => board.split(/[ /]/)));
  for (const goal of ["last", "snail", "1 0 2/3 4 5/6 7 8"]) {
    assert.deepEqual([...tilebase.distances(tiles, { goal })].map(String), native(["--goal", goal], boards));
  }
});

test("the vector kernel names the board of a fault at any position", () => {
  const sound = Uint8Array.from({ length: 300 * 9 }, (_, i) => flat[i % 9]);
  for (let at = 0; at < sound.length; at++) {
    const tiles = sound.with(at, [sound[at] + 16, sound[at] ^ 128, (sound[at] + 1) % 9][(at % 7) % 3]);
    assert.throws(() => tilebase.distances(tiles), new RegExp(`^BoardError: board ${Math.floor(at / 9)}:`));
  }
});

test("so do seeded larger boards", () => {
  for (const [size, goal] of [
    ["4x4", "last"],
    ["4x4", "snail"],
    ["5x3", "first"],
  ]) {
    const boards = native(["sample", "--size", size, "--goal", goal, "-n", "12", "--seed", "1"]);
    assert.deepEqual(
      boards.map((board) => tilebase.solve(board, { goal })),
      native(["solve", "--goal", goal], boards),
    );
  }
});

test("a seed gives the native program's board, and every size has boards at a depth", () => {
  assert.deepEqual([text(tilebase.sample({ seed: 2 ** 40 }))], native(["sample", "--seed", String(2 ** 40)]));
  const deep = tilebase.sample({ size: [4, 4], depth: 30, seed: 7 });
  assert.deepEqual([text(deep)], native("sample --size 4x4 --depth 30 --seed 7".split(" ")));
  for (const size of [
    [2, 3],
    [4, 2],
    [2, 5],
    [3, 4],
    [6, 2],
  ]) {
    assert.deepEqual(native([], [text(tilebase.sample({ size, depth: [20, 20] }))]), ["20"]);
  }
});

test("a board is text, cells or rows", () => {
  const rows = [flat.slice(0, 3), Uint8Array.of(4, 2, 5), flat.slice(6)];
  for (const board of ["103425786", flat, Float64Array.from(flat), rows, flat.with(1, null)]) {
    assert.equal(tilebase.solve(board, { moves: "number" }), "2 5 6");
  }
  assert.equal(tilebase.distance([1, 2, 3, 0, 5, 4], { size: [3, 2] }), 1);
});

test("what is no board throws a BoardError, and no value is wrapped into one", () => {
  const spoiled = [1, 6.5, 262, -250, NaN, "6", 6n, undefined, [6]].map((last) => flat.with(8, last));
  for (const board of [...spoiled, [], null, undefined, 103425786, {}, "", "x" + "é".repeat(30), new Array(1e9)]) {
    assert.throws(() => tilebase.distance(board), BoardError);
    assert.throws(() => tilebase.distance(flat, { goal: board ?? "spiral" }), BoardError);
  }
  assert.throws(() => tilebase.distance(flat, { size: [9, 9] }), BoardError);
  for (const options of [{ size: [2 ** 32 + 3, 3] }, { size: 3 }, { timeout: 0 }, { moves: "up" }]) {
    assert.throws(() => tilebase.solve(flat, options), RangeError);
  }
  for (const options of [{ depth: 32 }, { depth: 1.5 }, { seed: -1 }]) {
    assert.throws(() => tilebase.sample(options), RangeError);
  }
});

test("a search can be stopped, and the module is still fit for use", () => {
  assert.throws(
    () => tilebase.distance(hard, { timeout: 0.01 }),
    (error) => error.atLeast > 50,
  );
  assert.throws(() => tilebase.distance(hard, { onProgress: () => false }), SearchStopped);
  assert.throws(() => tilebase.distance(hard, { onProgress: () => assert.fail("mine") }), /mine/);
  assert.equal(tilebase.distance("1 2 3 4 5 6 7 8/9 10 11 12 13 14 0 15"), 1);
});

test("a million calls leak nothing, failing ones included", async () => {
  const own = await load();
  const easy = "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15";
  const round = () => {
    for (let i = 0; i < 3; i++) {
      own.solve(flat, { goal: "last", size: [3, 3] });
      own.distance("8 6 7/2 5 4/3 0 1");
    }
    own.bestMoves(flat);
    own.whyUnsolvable("123456870");
    assert.throws(() => own.distance("a long text that is no board at all"));
    assert.throws(() => own.solve(easy, { onProgress: () => false }));
  };
  const used = (rounds) => {
    for (let i = 0; i < rounds; i++) round();
    globalThis.gc();
    return [memory.buffer.byteLength, process.memoryUsage().heapUsed];
  };
  const [before, after] = [used(2000), used(100_000)];
  assert.equal(after[0], before[0]);
  assert.ok(after[1] - before[1] < 400_000, `the heap grew by ${after[1] - before[1]} bytes`);
});

test("the package and the site carry the notices of the code in them", () => {
  for (const file of [join(folder, "node_modules/tilebase/NOTICES"), join(root, "build/web/site/notices.txt")]) {
    assert.match(readFileSync(file, "utf8"), /Yann Collet.*Victor Zverovich.*Emscripten authors.*Rich Felker.*LLVM/s);
  }
});

test("it runs in a worker", async () => {
  const code = `import { load } from "tilebase"; import { parentPort } from "node:worker_threads";
    parentPort.postMessage((await load()).distance("867254301"));`;
  writeFileSync(join(folder, "worker.js"), code);
  assert.deepEqual(await once(new Worker(join(folder, "worker.js"), { execArgv: [] }), "message"), [31]);
});

test("the manual's example has the right types, and prints what its comments say", () => {
  const example = /```js\n(.*?)```/s.exec(readFileSync(join(root, "docs/web.md"), "utf8"))[1];
  writeFileSync(join(folder, "example.ts"), example);
  const tsc = join(root, "web/node_modules/.bin/tsc");
  execFileSync(tsc, ["--strict", "--module", "nodenext", "--target", "es2022", "example.ts"], { cwd: folder });
  const printed = execFileSync(process.execPath, ["example.js"], { cwd: folder, encoding: "utf8" });
  assert.equal(printed, example.match(/(?<=; +\/\/ ).*\n/g).join(""));
});
