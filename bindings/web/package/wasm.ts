// Finds the bytes of core.wasm.

/** An address, in Node also a path, or the bytes themselves. */
export type WasmSource = URL | string | ArrayBuffer | Uint8Array;

const advice = `A bundler may have left it behind. Pass its address to load():
  Vite:    import wasm from "tilebase/core.wasm?url";
  esbuild: import wasm from "tilebase/core.wasm"; with --loader:.wasm=file, or for Node --loader:.wasm=binary`;

async function bytesAt(place: URL | string): Promise<ArrayBuffer | Uint8Array> {
  const inNode = "process" in globalThis && !("location" in globalThis);
  if (inNode && !/^(https?|data|blob):/.test(String(place))) {
    const files = "node:fs/promises"; // In a variable, so that bundlers leave it alone.
    const node = (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)) as {
      readFile(place: URL | string): Promise<Uint8Array>;
    };
    return node.readFile(String(place).startsWith("file:") ? new URL(place) : place);
  }
  const response = await fetch(place);
  if (!response.ok) throw new Error(`${response.url}: HTTP status ${String(response.status)}`);
  return response.arrayBuffer();
}

export async function wasmBytes(source: WasmSource | undefined): Promise<Uint8Array> {
  try {
    source ??= new URL("./core.wasm", import.meta.url);
    const isPlace = typeof source === "string" || source instanceof URL;
    const bytes = new Uint8Array(isPlace ? await bytesAt(source as URL | string) : (source as ArrayBuffer));
    // A development server may answer any address with its page.
    if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") throw new Error("it is not WebAssembly");
    return bytes;
  } catch (cause) {
    const why = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`core.wasm could not be loaded: ${why}. ${advice}`, { cause });
  }
}
