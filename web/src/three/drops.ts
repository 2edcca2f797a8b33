// A world's drops, as drop.vert takes them with DROP_ARRAY.
import { Box3, Vector3 } from 'three';
import { DROP_FLOATS, type World } from '../index.js';
import { FloatArray } from './arrays.js';
import type { Gpu } from './gpu.js';

const SHUTTER = 1 / 250; // a drop is drawn as the streak that it makes in so many seconds
const STREAK = 0.05; // room round the drops for that, m

export class Drops {
  readonly bounds = new Box3();
  count = 0;
  private readonly array = new FloatArray(4);

  update(world: World | undefined): void {
    this.bounds.makeEmpty();
    this.count = world?.dropCount ?? 0;
    if (!world || !this.count) return;
    const drops = world.readDrops();
    const texels = this.array.edit(2 * this.count);
    const vector = new Vector3();
    for (let from = 0, to = 0; from < drops.length; from += DROP_FLOATS, to += 8) {
      this.bounds.expandByPoint(vector.fromArray(drops, from));
      vector.toArray(texels, to);
      vector.fromArray(drops, from + 3).toArray(texels, to + 4);
      texels[to + 3] = drops[from + 6];
      texels[to + 7] = drops[from + 7];
    }
    this.bounds.expandByScalar(STREAK);
  }

  draw(gpu: Gpu): void {
    gpu.set({ u_drops: this.array.texture, u_shutter: SHUTTER });
    gpu.strip(gpu.passes.drops, 6 * this.count);
  }

  dispose(): void {
    this.array.dispose();
  }
}
