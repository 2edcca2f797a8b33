import { compile, type WasmSource } from './compile.js';
import { Library } from './library.js';
import { Mane } from './mane.js';

export type { WasmSource };

/** Loads the library: from `mane.wasm` beside this module, unless it is given. */
export async function loadMane(
  wasm: WasmSource = new URL('./mane.wasm', import.meta.url),
): Promise<Mane> {
  return new Mane(await Library.create(await compile(wasm)));
}
