// The frames of a loop, for the writers of its formats.
import type { Scene } from '../../../src/player/index.js';
import type { Drawing } from '../drawing.js';
import { checkSize } from '../files/intake.js';

export const sizeAt = (size: readonly number[], scale: number): number[] =>
  size.map((side) => Math.max(Math.round(side * scale), 1));

/** A loop is shortened to whole frames. */
export function secondsOf({ duration = 4, fps = 24 }: Drawing): number {
  return Math.floor(duration * fps + 1e-6) / fps;
}

/** On the CPU, so that it is what `mane sway` draws whatever the screen shows. */
export function drawFrame(scene: Scene, scale: number, time: number): ImageData {
  const { sprite, size, origin, background } = scene;
  const [width, height] = sizeAt(size, scale);
  checkSize(width, height);
  sprite.setTime(time);
  return new ImageData(sprite.draw({ width, height, origin, scale, background }).data, width);
}

export function canvasOf(image: ImageData): OffscreenCanvas {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas;
}

export class Film {
  readonly width: number;
  readonly height: number;
  readonly fps: number;
  readonly seconds: number;
  readonly count: number;
  readonly #scale: number;

  constructor(
    drawing: Drawing,
    private readonly scene: Scene,
    /** Is told the share that is done before each frame, and may throw to stop. */
    private readonly progress: (share: number) => void,
  ) {
    this.#scale = drawing.scale ?? 1;
    [this.width, this.height] = sizeAt(scene.size, this.#scale);
    this.fps = drawing.fps ?? 24;
    this.seconds = secondsOf(drawing);
    this.count = Math.round(this.seconds * this.fps);
  }

  /** So many frames, evenly spaced. The one that would repeat the first is left out. */
  async *frames(count = this.count): AsyncIterable<ImageData> {
    for (let index = 0; index < count; index++) {
      this.progress(index / count);
      await new Promise((resolve) => setTimeout(resolve)); // lets the page paint
      yield drawFrame(this.scene, this.#scale, (index / count) * this.seconds);
    }
  }
}
