import { ManeError } from './error.js';

export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

// Node's fetch reads no files. With its module's name in a variable, bundlers leave it alone.
const NODE_FILES = 'node:fs/promises';

export async function readBytes(place: string | URL): Promise<BufferSource> {
  if (typeof location === 'undefined' && !/^(https?|data):/.test(String(place))) {
    const files = await import(/* @vite-ignore */ /* webpackIgnore: true */ NODE_FILES);
    return files.readFile(place);
  }
  const response = await fetch(place);
  if (!response.ok) throw new ManeError(`cannot fetch ${place}: status ${response.status}`);
  return response.arrayBuffer(); // Unlike streaming, this needs no MIME type of the server.
}

export async function compile(wasm: WasmSource): Promise<WebAssembly.Module> {
  const given = typeof wasm === 'string' || wasm instanceof URL ? await readBytes(wasm) : wasm;
  return given instanceof WebAssembly.Module ? given : WebAssembly.compile(given);
}
