import type { WasmSource } from '../compile.js';
import { loadMane as load } from '../load.js';
import type { Mane } from '../mane.js';

/** Loads only what sprites need: from `mane-sprite.wasm`, unless it is given. */
export function loadMane(
  wasm: WasmSource = new URL('../mane-sprite.wasm', import.meta.url),
): Promise<Mane> {
  return load(wasm);
}

const companions = new WeakMap<Mane, Mane>();

/** A page with 3D hair has a library with no sprites in it, and gets a second one for them. */
export async function withSprites(mane: Mane): Promise<Mane> {
  if (mane.library.has('sprite_create')) return mane;
  const companion = companions.get(mane) ?? (await loadMane());
  companions.set(mane, companion);
  return companion;
}
