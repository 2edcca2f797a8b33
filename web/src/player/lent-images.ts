// The pictures of one reading of a rig. C gets an address for each, and pixels only if it needs them.
import type { Heap } from '../heap.js';
import type { Image } from '../index.js';
import { placeOf } from '../marshal.js';
import { copyImage } from './defs.js';

function isSame(a: Image, b: Image): boolean {
  if (a.width !== b.width || a.height !== b.height) return false;
  const [first, second] = [a, b].map(({ data }) => new Uint32Array(data.buffer));
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}

export class LentImages {
  /** Those that C has painted, such as the leader of a group that moves together. */
  readonly painted: Image[] = [];
  private readonly lent = new Map<number, Image>();

  /** A painted picture that equals an `earlier` one is given as that, so that it can be known. */
  constructor(
    private readonly heap: Heap,
    private readonly earlier: Image[],
  ) {}

  /** Fills in a `mane_texture`. */
  lend(texture: number, image: Image, withPixels = false): void {
    const { heap } = this;
    const { width, height, data } = image;
    const pixels = heap.borrow(withPixels ? 4 * width * height : 1);
    if (withPixels) heap.bytes(pixels, 4 * width * height).set(data);
    this.lent.set(pixels, image);
    for (const [key, value] of Object.entries({ width, height, pixels }))
      heap.view.setUint32(placeOf(texture, 'texture', key), value, true);
  }

  readonly at = (pixels: number, width = 0, height = 0): Image => {
    const lent = this.lent.get(pixels);
    if (lent) return lent;
    const copy = copyImage(this.heap, pixels, width, height);
    const image = this.earlier.find((other) => isSame(copy, other)) ?? copy;
    this.painted.push(image);
    return image;
  };
}
