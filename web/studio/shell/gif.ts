import { applyPalette, GIFEncoder, quantize } from 'gifenc/dist/gifenc.esm.js';
import { h } from './dom.js';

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

/** Records a GIF that loops. Call it inside the loop's `hold`. */
export async function recordGif(options: GifOptions): Promise<Blob> {
  const { frames, fps, draw, blend = 0, size = 480, background = '#fff', signal } = options;
  const context = h('canvas').getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser cannot record a loop.');
  const { canvas } = context;
  const gif = GIFEncoder();
  const opening: Uint8ClampedArray[] = [];
  let palette: number[][] | undefined; // one for all frames, or still parts would flicker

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
    const pixels = context.getImageData(0, 0, width, height).data;

    if (index < blend) opening.push(pixels);
    else {
      // The opening frames are shown last, faded in, and so lead into the first that is shown.
      const target = opening[index - frames];
      if (target) fade(pixels, target, (index - frames + 1) / (blend + 1));
      const first = !palette;
      palette ??= quantize(pixels, 256);
      gif.writeFrame(applyPalette(pixels, palette), width, height, {
        palette: first ? palette : undefined,
        delay: 1000 / fps,
      });
    }
    await new Promise((resolve) => setTimeout(resolve)); // lets the page paint
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: 'image/gif' });
}

function fade(pixels: Uint8ClampedArray, target: Uint8ClampedArray, share: number): void {
  pixels.forEach((value, i) => (pixels[i] = value + ((target[i] ?? value) - value) * share));
}
