// An animated WebP. Each frame is encoded as a still and wrapped, so that only one is held at a time.
// https://developers.google.com/speed/webp/docs/riff_container
import { canvasOf, type Film } from './film.js';

const QUALITY = 0.92;
const FLAGS = { animation: 0x02, alpha: 0x10, noBlending: 0x02 };

/** Little-endian numbers of so many bytes each. */
const numbers = (size: number, ...values: number[]) =>
  Uint8Array.from(values.flatMap((n) => Array.from({ length: size }, (_, i) => n >>> (8 * i))));

function chunk(name: string, ...parts: BlobPart[]): Blob {
  const body = new Blob(parts);
  return new Blob([name, numbers(4, body.size), body, new Uint8Array(body.size % 2)]);
}

async function encodeStill(image: ImageData): Promise<ArrayBuffer> {
  const file = await canvasOf(image).convertToBlob({ type: 'image/webp', quality: QUALITY });
  if (file.type === 'image/webp') return file.arrayBuffer();
  const { default: encode } = await import('@jsquash/webp/encode.js'); // Safari has no encoder.
  return encode(image, { quality: 100 * QUALITY });
}

/** The chunks of a still that hold its pixels. */
function pixelChunks(file: ArrayBuffer): ArrayBuffer[] {
  const chunks: ArrayBuffer[] = [];
  for (let at = 12, end; at < file.byteLength; at = end) {
    const size = new DataView(file).getUint32(at + 4, true);
    end = at + 8 + size + (size % 2);
    const name = new TextDecoder().decode(file.slice(at, at + 4));
    if (['ALPH', 'VP8 ', 'VP8L'].includes(name)) chunks.push(file.slice(at, end));
  }
  return chunks;
}

export async function encodeWebp(film: Film): Promise<Blob> {
  const size = numbers(3, film.width - 1, film.height - 1);
  const startOf = (index: number) => Math.round((1000 * index) / film.fps);
  const frames: Blob[] = [];
  for await (const image of film.frames()) {
    const milliseconds = startOf(frames.length + 1) - startOf(frames.length);
    const head = [numbers(3, 0, 0), size, numbers(3, milliseconds), numbers(1, FLAGS.noBlending)];
    frames.push(chunk('ANMF', ...head, ...pixelChunks(await encodeStill(image))));
  }
  const features = chunk('VP8X', numbers(4, FLAGS.animation | FLAGS.alpha), size);
  const clearAndEndless = chunk('ANIM', new Uint8Array(6));
  return chunk('RIFF', 'WEBP', features, clearAndEndless, ...frames);
}
