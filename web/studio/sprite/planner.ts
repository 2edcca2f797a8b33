// What the reader of rigs makes of the work, and of the layer that is selected.
import type { Cuts, Flat, Plan, RigMark, RigReader } from '../../src/player/index.js';
import { rigOf, type Layer, type Work } from './drawing.js';
import type { Editor } from './editor.js';
import { picturesOf } from './pictures.js';
import type { Numbers } from './selection.js';

export class Planner {
  #known: { layer?: Layer; numbers?: Numbers; flat?: Flat } = {};

  constructor(
    private readonly reader: RigReader,
    readonly cuts: Cuts,
    private readonly editor: Editor,
  ) {}

  plan(work: Work, drawing = work.drawing): Plan {
    return this.reader.plan(rigOf(drawing), picturesOf(work), false, this.cuts);
  }

  /**
   * Those that the selected layer gives, over those that suit it. Of a flat picture they are its
   * hair's, and a group has none unless it moves together.
   */
  get numbers(): Numbers | undefined {
    return this.#selected.numbers;
  }

  /** The selected picture as the cutter takes it, with a stroke that is being painted. */
  flatWith(stroke?: RigMark): Flat | undefined {
    const { flat, layer } = this.#selected;
    if (!stroke || !layer) return flat;
    const added = this.#planOf({ ...layer, cut: { marks: [stroke] } })[0]?.flat;
    return added && { ...added, marks: [...(flat?.marks ?? []), ...added.marks] };
  }

  get #selected() {
    const { selected: layer } = this.editor;
    const old = this.#known;
    const isWaiting =
      old.flat && !old.flat.finding && !this.cuts.get(old.flat.image, old.flat.marks);
    if (layer === old.layer && (!old.flat || old.flat.finding || isWaiting)) return old;
    const planned = layer?.image || layer?.together ? this.#planOf(layer) : [];
    const flat = layer?.cut ? planned[0]?.flat : undefined;
    const { def } = planned.find(({ def }) => def.image && !def.opacity) ?? planned[0] ?? {};
    // The old numbers stand in while a new cut is made, so that the panel keeps still.
    const isRecut = flat && !flat.finding && flat.image === old.flat?.image;
    const numbers = isRecut ? old.numbers : def?.image && { ...def, image: def.image };
    return (this.#known = { layer, numbers, flat });
  }

  #planOf(layer: Layer): Plan['layers'] {
    const { work, drawing } = this.editor;
    try {
      const alone = { ...layer, hidden: false, opacity: 1 };
      return this.plan(work, { ...drawing, layers: [alone] }).layers;
    } catch {
      return []; // Playback says what is wrong with it.
    }
  }
}
