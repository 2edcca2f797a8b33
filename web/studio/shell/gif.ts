import { GIFEncoder, quantize } from 'gifenc/dist/gifenc.esm.js';
import { ditherer, type Palette } from './dither.js';
import { h } from './dom.js';

/** The entry of the palette that draws nothing. */
const CLEAR = 255;
/** What becomes of a frame before the next is drawn. */
const DISPOSAL = { keep: 1, wipe: 2 };

/** One palette serves all the frames, or still parts would flicker. */
function paletteOf({ data }: ImageData) {
  const pixels = new Uint32Array(data.buffer).filter((_, i) => data[4 * i + 3] >= 128);
  const colors = pixels.length > 0 ? quantize(new Uint8ClampedArray(pixels.buffer), CLEAR) : [];
  return Array.from({ length: CLEAR }, (_, i) => colors[i] ?? [0, 0, 0]);
}

/** A GIF that loops. A pixel is opaque or clear, and a frame holds only those that change. */
export async function encodeGif(frames: AsyncIterable<ImageData>, fps: number): Promise<Blob> {
  const gif = GIFEncoder();
  let palette: Palette | undefined; // until the first frame has written it
  let dither: ReturnType<typeof ditherer> | undefined;
  let write: ((next?: Uint8Array) => void) | undefined;
  let shown: Uint8Array | undefined;
  for await (const frame of frames) {
    dither ??= ditherer((palette = paletteOf(frame)), CLEAR);
    const indices = dither(frame);
    write?.(indices);
    // A frame waits for the next, since it must be wiped if that one clears any of its pixels.
    write = (next) => {
      const wipes = !next || next.some((index, i) => index === CLEAR && indices[i] !== CLEAR);
      const changes = indices.map((index, i) => (index === shown?.[i] ? CLEAR : index));
      gif.writeFrame(changes, frame.width, frame.height, {
        palette,
        delay: 1000 / fps,
        transparent: true,
        transparentIndex: CLEAR,
        dispose: wipes ? DISPOSAL.wipe : DISPOSAL.keep,
      });
      [palette, shown] = [undefined, wipes ? undefined : indices];
    };
  }
  write?.();
  gif.finish();
  return new Blob([gif.bytes()], { type: 'image/gif' });
}

export interface GifOptions {
  frames: number;
  /** A GIF counts in hundredths of a second, so 10, 20, 25 and 50 are exact. */
  fps: number;
  /** Moves on by one frame, draws it, and returns the canvas. */
  draw: (index: number) => HTMLCanvasElement;
  /** For motion that does not repeat: this many more frames are drawn, and fade into the start. */
  blend?: number;
  /** The most pixels along a side; 480. */
  size?: number;
  /** A CSS colour behind what is transparent; white. */
  background?: string;
  signal: AbortSignal;
}

/** Records a canvas as a small, opaque GIF. Call it inside the loop's `hold`. */
export const recordGif = (options: GifOptions): Promise<Blob> =>
  encodeGif(framesOf(options), options.fps);

async function* framesOf(options: GifOptions): AsyncIterable<ImageData> {
  const { frames, draw, blend = 0, size = 480, background = '#fff', signal } = options;
  const context = h('canvas').getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser cannot record a loop.');
  const { canvas } = context;
  const opening: Uint8ClampedArray[] = [];

  for (let index = 0; index < frames + blend; index++) {
    if (signal.aborted) throw new Error('The recording was stopped.');
    const source = draw(index);
    if (index === 0) {
      const scale = Math.min(1, size / Math.max(source.width, source.height));
      canvas.width = Math.max(1, Math.round(source.width * scale));
      canvas.height = Math.max(1, Math.round(source.height * scale));
    }
    const { width, height } = canvas;
    context.fillStyle = background;
    context.imageSmoothingQuality = 'high';
    context.fillRect(0, 0, width, height);
    context.drawImage(source, 0, 0, width, height);
    const image = context.getImageData(0, 0, width, height);

    if (index < blend) opening.push(image.data);
    else {
      // The opening frames are shown last, faded in, and so lead into the first that is shown.
      const target = opening[index - frames];
      if (target) fade(image.data, target, (index - frames + 1) / (blend + 1));
      yield image;
    }
    await new Promise((resolve) => setTimeout(resolve)); // lets the page paint
  }
}

function fade(pixels: Uint8ClampedArray, target: Uint8ClampedArray, share: number): void {
  pixels.forEach((value, i) => (pixels[i] = value + ((target[i] ?? value) - value) * share));
}
