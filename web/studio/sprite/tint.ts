// Colours the hair that is found in a flat picture, and follows a stroke while it is painted.
import type { Cuts, Flat } from '../../src/player/index.js';
import { h } from '../shell/dom.js';

/** By what a pixel shows: background, back hair, body and front hair. */
const COLORS = new Uint32Array(
  Uint8Array.of(
    ...[20, 10, 30, 60],
    ...[0, 150, 255, 130],
    ...[20, 10, 30, 60],
    ...[255, 30, 140, 130],
  ).buffer,
);

export class Tint {
  readonly element = h('canvas', { class: 'tint', hidden: true });
  /** How many findings it has shown. */
  shown = 0;
  #wanted: { flat: Flat; key: string; stop: AbortController } | undefined;

  constructor(private readonly cuts: Cuts) {}

  /** With none, it is hidden. A finding that has begun is shown even if a later one is waiting. */
  show(flat: Flat | undefined): void {
    const key = JSON.stringify(flat?.marks ?? null);
    const isSamePicture = flat?.image === this.#wanted?.flat.image;
    if (isSamePicture && key === (this.#wanted?.key ?? 'null')) return;
    if (!isSamePicture) this.element.hidden = true;
    this.#wanted?.stop.abort();
    this.#wanted = flat && { flat, key, stop: new AbortController() };
    if (!flat) return;
    this.cuts.findParts(flat.image, flat.marks, this.#wanted?.stop.signal).then(
      (parts) => flat.image === this.#wanted?.flat.image && this.#draw(parts, flat.image),
      () => undefined, // It was skipped, or else the cut fails too and says why.
    );
  }

  #draw(parts: Uint8Array, { width, height }: Flat['image']): void {
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < parts.length; i++) pixels[i] = COLORS[parts[i]];
    Object.assign(this.element, { width, height, hidden: false });
    this.element.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
    this.shown++;
  }
}
