// A small app that uses the installed package, under each bundler, with the set-up that the manual gives.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";

import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";

import { browse, install, serve } from "./support.js";

const { folder } = await install();
const { browser, close } = await browse();
after(close);

/** Writes the app, and gives its folder. `wasm` is what it imports and passes to `load`, if anything. */
function app(name, wasm) {
  const root = join(folder, name);
  mkdirSync(root);
  writeFileSync(
    join(root, "app.js"),
    `import { load } from "tilebase";
    ${wasm ? `import wasm from "${wasm}"` : "let wasm"};
    load(wasm).then((tilebase) => tilebase.distance("867254301"), String).then((said) => console.log("It says " + said));`,
  );
  writeFileSync(join(root, "index.html"), '<!doctype html><script type="module" src="./main.js"></script>');
  return root;
}

async function saidAt(url) {
  const page = await browser.newPage();
  const said = page.waitForEvent("console", (message) => message.text().startsWith("It says"));
  await page.goto(url);
  return (await said).text();
}

const saidIn = async (root) => saidAt((await serve(root)).url);

for (const wasm of [undefined, "tilebase/core.wasm?url"]) {
  test(`Vite serves and builds it, with ${wasm ?? "no set-up"}`, async (context) => {
    const root = app(wasm ? "vite-url" : "vite", wasm);
    writeFileSync(join(root, "main.js"), 'import "./app.js";');
    const config = { root, logLevel: "error", cacheDir: join(folder, "node_modules/.vite") };
    const server = await vite.createServer({ ...config, server: { host: "127.0.0.1", fs: { allow: [folder] } } });
    context.after(() => server.close());
    assert.equal(await saidAt((await server.listen()).resolvedUrls.local[0]), "It says 31");
    await vite.build({ ...config, base: "./" });
    assert.equal(await saidIn(join(root, "dist")), "It says 31");
  });
}

test("webpack builds it, with no set-up and no warning", async () => {
  const root = app("webpack");
  const output = { path: root, publicPath: "" };
  const stats = await promisify(webpack)({ mode: "production", context: root, entry: "./app.js", output, performance: false });
  assert.equal(stats.toString("errors-warnings").replace(/webpack compiled successfully/, ""), "");
  assert.equal(await saidIn(root), "It says 31");
});

const bundle = (root, options) =>
  esbuild.build({ entryPoints: [join(root, "app.js")], outfile: join(root, "main.js"), bundle: true, ...options });

for (const format of ["esm", "iife"]) {
  test(`esbuild builds it as ${format}, and without its line of set-up the error names that`, async () => {
    const [bare, root] = [app(`bare-${format}`), app(format, "tilebase/core.wasm")];
    await bundle(bare, { format, logLevel: "error" });
    assert.match(await saidIn(bare), /import wasm from "tilebase\/core.wasm"; with --loader:.wasm=file/);
    await bundle(root, { format, logLevel: "error", loader: { ".wasm": "file" } });
    assert.equal(await saidIn(root), "It says 31");
  });
}

test("esbuild builds it for Node", async () => {
  const root = app("node", "tilebase/core.wasm");
  await bundle(root, { platform: "node", format: "esm", target: "node20", loader: { ".wasm": "binary" } });
  assert.equal(execFileSync(process.execPath, [join(root, "main.js")], { encoding: "utf8" }), "It says 31\n");
});
