import { ManeError } from './error.js';
import { Library } from './library.js';
import { Mane } from './mane.js';

export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

// Node's fetch reads no files. With its module's name in a variable, bundlers leave it alone.
const NODE_FILES = 'node:fs/promises';

async function read(place: string | URL): Promise<BufferSource> {
  if (typeof location === 'undefined' && !/^(https?|data):/.test(String(place))) {
    const files = await import(/* @vite-ignore */ /* webpackIgnore: true */ NODE_FILES);
    return files.readFile(place);
  }
  const response = await fetch(place);
  if (!response.ok) throw new ManeError(`cannot fetch ${place}: status ${response.status}`);
  return response.arrayBuffer(); // Unlike streaming, this needs no MIME type of the server.
}

/** Loads the library: from `mane.wasm` beside this module, unless it is given. */
export async function loadMane(
  wasm: WasmSource = new URL('./mane.wasm', import.meta.url),
): Promise<Mane> {
  const given = typeof wasm === 'string' || wasm instanceof URL ? await read(wasm) : wasm;
  const module = given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given);
  return new Mane(await Library.create(module));
}
