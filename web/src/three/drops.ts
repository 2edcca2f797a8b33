// A world's drops, as drop.vert takes them with DROP_ARRAY.
import { Box3, Vector3 } from 'three';
import { DROP_FLOATS, type World } from '../index.js';
import { TEXTURES } from '../passes.js';
import { ShaderArray } from './arrays.js';
import type { Gpu } from './gpu.js';

const SHUTTER = 1 / 250; // a drop is drawn as the streak that it makes in so many seconds
const STREAK = 0.05; // room round the drops for that, m
const FEWEST = 2000;
const [VELOCITY, RADIUS, MASS] = [3, 6, 7]; // among a drop's floats

/** A number from 0 to 1 that depends only on `word`. */
function lotOf(word: number): number {
  let bits = Math.imul(word + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 8) / 2 ** 24;
}

export class Drops {
  readonly bounds = new Box3();
  count = 0;
  private readonly array = new ShaderArray(TEXTURES.DROPS);

  /** Draws about a `share` of them, each standing for those left out. */
  update(world: World | undefined, share: number): void {
    this.bounds.makeEmpty();
    this.count = 0;
    if (!world?.dropCount) return;
    const drops = world.readDrops();
    const bits = new Uint32Array(drops.buffer);
    const kept = Math.min(Math.max(share, FEWEST / world.dropCount), 1);
    const texels = new Float32Array(this.array.edit(32 * world.dropCount).buffer);
    const vector = new Vector3();
    for (let from = 0; from < drops.length; from += DROP_FLOATS) {
      // By its radius, the one thing about a drop that lasts.
      if (lotOf(bits[from + RADIUS]) >= kept) continue;
      const to = 8 * this.count++;
      this.bounds.expandByPoint(vector.fromArray(drops, from));
      vector.toArray(texels, to);
      vector.fromArray(drops, from + VELOCITY).toArray(texels, to + 4);
      texels[to + 3] = drops[from + RADIUS];
      texels[to + 7] = drops[from + MASS] / Math.sqrt(kept);
    }
    this.bounds.expandByScalar(STREAK);
  }

  draw(gpu: Gpu): void {
    gpu.set({ u_drops: this.array.texture, u_shutter: SHUTTER });
    gpu.strip(gpu.passes.DROPS, 6 * this.count);
  }

  dispose(): void {
    this.array.dispose();
  }
}
