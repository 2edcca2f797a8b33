// The C library's cutter, which is a module of its own. cuts.ts runs it in a worker if it can.
import type { Finding, Mark } from '../generated/types.js';
import type { Image, LayerDef } from '../index.js';
import { Library } from '../library.js';
import { read, storeMany } from '../marshal.js';
import { copyImage, layerIn, placesOf } from './defs.js';

/** The layers that a flat picture is cut into, from back to front. */
export interface Cut {
  finding: Finding;
  layers: { name: string; def: LayerDef }[];
}

export interface Answers {
  /** A byte for each pixel: 0 background, 1 back hair, 2 body and 3 front hair. */
  parts: Uint8Array;
  cut: Cut;
}

export interface Question {
  wanted: keyof Answers;
  module: WebAssembly.Module;
  /** Left out if it is that of the last question, since studying a picture is the slow part. */
  image: Image | undefined;
  marks: Mark[];
}

export const keyOf = (marks: Mark[]): string =>
  marks.map(({ kind, radius, points }) => `${kind} ${radius} ${points?.join()}`).join(';');

export class Cutter {
  private library: Library | undefined;
  private handle = 0;
  /** The key of the marks with which the hair was last found. */
  private found: string | undefined;

  async answer({ wanted, module, image, marks }: Question): Promise<Answers[keyof Answers]> {
    const library = (this.library ??= await Library.create(module));
    const { c, heap } = library;
    if (image) {
      c.cutter_destroy(this.handle);
      [this.handle, this.found] = [0, undefined];
      this.handle = c.cutter_create({ image });
    }
    if (this.found !== keyOf(marks)) {
      this.found = undefined;
      heap.borrowing(() =>
        c.cutter_find(this.handle, storeMany(heap, 'mark', marks, 'marks'), marks.length),
      );
      this.found = keyOf(marks);
    }
    if (wanted === 'cut') c.cutter_cut(this.handle);

    const at = c.cutter_result(this.handle);
    const { finding, width, height } = read<Cut & Image>(heap.view, at, 'cut');
    if (wanted === 'parts')
      return heap.copyOut(Uint8Array, library.follow(at, 'cut', 'parts'), width * height);
    const layers = placesOf(heap, at, 'cut', 'layers').map((layer, i) => ({
      name: heap.text(heap.word(library.follow(at, 'cut', 'names') + 4 * i)),
      def: layerIn(heap, layer, (...texture) => copyImage(heap, ...texture)),
    }));
    return { finding, layers };
  }
}
