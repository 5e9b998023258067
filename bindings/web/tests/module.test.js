import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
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

test("estimates are the native program's", () => {
  const boards = ["3x3", "4x5", "9x9"].flatMap((size) => native(["sample", "--size", size, "-n", "20", "--seed", "1"]));
  assert.deepEqual(
    boards.map((board) => Object.values(tilebase.estimate(board, { goal: "snail" })).join(" ")),
    native(["estimate", "--goal", "snail"], boards),
  );
  assert.deepEqual(tilebase.estimate("321456870"), { misplaced: 4, manhattan: 6, linearConflict: 12 });
  assert.throws(() => tilebase.estimate(flat, { metric: "multi" }), RangeError);
});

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

for (const [size, goal, metric, depth] of [
  ["3x3", "snail", "single"],
  ["2x4", "last", "multi"],
  ["4x4", "first", "single"],
  ["3x4", "last", "multi"],
  ["5x5", "last", "single", 20],
  ["10x10", "snail", "single", 12],
  ["3x7", "snail", "multi", null],
  ["17x16", "first", "single", 10],
]) {
  test(`${size} boards get the native program's samples and solutions, in the ${metric} metric`, () => {
    const same = { goal, metric, size: size.split("x").map(Number) };
    const command = (args, lines) =>
      native([...args.split(" "), "--goal", goal, "--metric", metric, "--format", "jsonl"], lines).map(JSON.parse);
    const drawn = tilebase.samples(3, { ...same, metric: "single", seed: 5 }).map(text);
    const column = (key, args, lines) => command(args, lines).map((row) => row[key]);
    if (metric === "single") assert.deepEqual(drawn, column("puzzle", `sample -n 3 --seed 5 --size ${size}`));
    for (const effort of [1, 2]) {
      assert.deepEqual(
        drawn.map((board) => tilebase.quickSolve(board, { ...same, effort })),
        command(`solve --effort ${effort}`, drawn).map(({ moves, length, at_least }) => ({ moves, length, atLeast: at_least })),
      );
    }
    if (depth === null) return;
    const boards = depth ? tilebase.samples(3, { ...same, depth, seed: 5 }).map(text) : drawn;
    assert.deepEqual([...tilebase.distances(boards, same)], command("solve", boards).map((row) => row.distance));
    assert.deepEqual(
      boards.map((board) => tilebase.solve(board, { ...same, reverse: true })),
      column("moves", "solve --reverse", boards),
    );
  });
}

test("moves are played, and replies, turns and traces are graded", () => {
  assert.equal(text(tilebase.play(flat, "down, right")), "1 2 3/4 5 0/7 8 6");
  assert.throws(() => tilebase.play(flat, "DDD"), /^BoardError: .*move 3/);
  const { verdict, answer, distances } = tilebase.check(flat, "Not LL.\nAnswer: LRDRD", { extract: true, review: true });
  assert.deepEqual([verdict, answer, distances], ["longer", "LRDRD", [3, 4, 3, 2, 1, 0]]);
  assert.equal(tilebase.check(flat, ["<action>D</action>", "<action>RD</action>"], { extract: true }).verdict, "right");
  const chat = [
    { role: "user", content: "Answer: DRD" },
    { role: "assistant", content: "DR" },
  ];
  assert.equal(tilebase.check(flat, chat, { extract: true }).verdict, "unfinished");
  const boards = tilebase.steps(flat, "DRD").map((step) => step.board);
  assert.equal(tilebase.check(flat, [flat, ...boards], { trace: true }).verdict, "right");
  assert.equal(tilebase.check(flat, [flat, ...boards.slice(1)], { trace: true }).verdict, "illegal");
  assert.equal(tilebase.check(flat, "LRDRD", { maxMoves: 4 }).verdict, "longer");
});

test("a text is read as a file is", () => {
  const found = tilebase.read("2 3\n1 2 3 4 0 5\n\n1 2 3 4 5 5");
  assert.deepEqual(found.map(({ line, board }) => [line, board && text(board)]), [[1, "1 2 3/4 0 5"], [4, null]]);
  assert.match(found[1].error, /5 is repeated/);
});

test("a lone surrogate takes no other character with it", () => {
  for (const lone of ["\ud83d", "\ude00"]) {
    const found = tilebase.read(`# ${lone}\n103425786\n867254301`);
    assert.deepEqual(found.map(({ line, board }) => [line, tilebase.distance(board)]), [[2, 3], [3, 31]]);
    assert.equal(tilebase.distance(`1 ${lone} 3/4 2 5/7 8 6`, { blank: lone }), 3);
    for (const reply of [`${lone}\nDRD`, [`${lone} <answer>D</answer>`, "R", "D"]]) {
      assert.equal(tilebase.check(flat, reply, { extract: true }).verdict, "right");
    }
  }
});

test("read drops a byte order mark", () => {
  const found = tilebase.read('\uFEFF["103425786", "867254301"]');
  assert.deepEqual(found.map(({ board }) => board && text(board)), ["1 0 3/4 2 5/7 8 6", "8 6 7/2 5 4/3 0 1"]);
});

test("tools can read the package's manifest", () => {
  assert.equal(createRequire(join(folder, "user.js"))("tilebase/package.json").name, "tilebase");
});

test("one slow board does not cost the rest", () => {
  assert.deepEqual([...tilebase.distances([hard, flat], { timeout: 0.01, unknown: -2 })], [-2, 3]);
});

test("an unknown option, or options that are no object, throw", () => {
  for (const options of ["snail", [3, 3], 5, null, { gaol: "snail" }, { effort: 2 }, { toString: 1 }]) {
    assert.throws(() => tilebase.distance(flat, options), TypeError);
  }
});

test("it loads from a path, an address or bytes", async () => {
  const path = join(folder, "node_modules/tilebase/core.wasm");
  for (const source of [path, pathToFileURL(path), String(pathToFileURL(path)), readFileSync(path)]) {
    assert.equal((await load(source)).distance(flat), 3);
  }
  await assert.rejects(load(join(folder, "package.json")), /not WebAssembly/);
});

test("a board is text, cells or rows", () => {
  const rows = [flat.slice(0, 3), Uint8Array.of(4, 2, 5), flat.slice(6)];
  for (const board of ["103425786", flat, Float64Array.from(flat), rows, flat.with(1, null)]) {
    assert.equal(tilebase.solve(board, { moves: "number" }), "2 5 6");
  }
  assert.equal(tilebase.distance(flat.map((tile) => tile - 1), { blank: -1 }), 3);
  assert.equal(tilebase.distance([1, 2, 3, 0, 5, 4], { size: [3, 2] }), 1);
});

test("what is no board throws a BoardError, and no value is wrapped into one", () => {
  const spoiled = [1, 6.5, 262, -250, NaN, "6", 6n, undefined, [6]].map((last) => flat.with(8, last));
  for (const board of [...spoiled, [], null, undefined, 103425786, {}, "", "x" + "é".repeat(30), new Array(1e9)]) {
    assert.throws(() => tilebase.distance(board), BoardError);
    assert.throws(() => tilebase.distance(flat, { goal: board ?? "circle" }), BoardError);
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
  const tsc = join(root, "bindings/web/node_modules/.bin/tsc");
  execFileSync(tsc, ["--strict", "--module", "nodenext", "--target", "es2022", "example.ts"], { cwd: folder });
  const printed = execFileSync(process.execPath, ["example.js"], { cwd: folder, encoding: "utf8" });
  assert.equal(printed, example.match(/(?<=; +\/\/ ).*\n/g).join(""));
});
