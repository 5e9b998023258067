import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const site = join(root, "build/web/site");

/** The lines that the native program prints, with no table of its own. */
export function native(args, lines = []) {
  const env = { TILEBASE_TABLES: join(root, "build/no-tables"), XDG_DATA_DIRS: "/nonexistent" };
  const options = { input: lines.join("\n"), encoding: "utf8", maxBuffer: 1 << 26, env };
  return execFileSync(join(root, "build/test/bin/tilebase"), args, options).split("\n").slice(0, -1);
}

/** Installs the .tgz in a project outside the checkout, and imports it by its name. */
export async function install() {
  const folder = mkdtempSync(join(tmpdir(), "tilebase-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  const packed = readdirSync(join(root, "build/web")).find((name) => name.endsWith(".tgz"));
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  writeFileSync(join(folder, "user.js"), 'export * from "tilebase";');
  execFileSync("npm", ["install", "--offline", "--no-audit", join(root, "build/web", packed)], { cwd: folder });
  return { folder, module: await import(pathToFileURL(join(folder, "user.js"))) };
}

/** Serves a folder from a subfolder, as a host that does not know what a .wasm is. */
export async function serve(folder) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const server = createServer((request, response) => {
    const name = /^\/some\/folder\/([\w/-]*\.\w+)?$/.exec(request.url);
    try {
      const file = join(folder, name[1] ?? "index.html");
      response.setHeader("content-type", types[extname(file)] ?? "application/octet-stream").end(readFileSync(file));
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { server: server.unref(), url: `http://127.0.0.1:${server.address().port}/some/folder/` };
}

export const program = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

/** Serves the site, and starts Chromium. */
export async function browse() {
  const { server, url } = await serve(site);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? program("chromium") });
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { browser, close, url };
}
