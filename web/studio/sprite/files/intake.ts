// Takes in the pictures of dropped files: within limits, trimmed, and under safe names.
import type { Image, Vec2 } from '../../../src/index.js';
import { decodeImage } from '../../../src/player/index.js';

export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

// Lower than those of `mane sway`, since a page holds each picture several times over.
export const limits = {
  side: 8192,
  keptPixels: 2 ** 26,
  readPixels: 2 ** 30,
  fileBytes: 256 * 2 ** 20,
  layers: 1024,
  depth: 16,
};

const amount = (count: number) => count.toLocaleString('en');

export function checkSize(width: number, height: number): void {
  if (Math.max(width, height) <= limits.side) return;
  throw new Error(
    `it is ${amount(width)} by ${amount(height)} pixels, and the limit is ${amount(limits.side)} a side`,
  );
}

export function checkKept(pixels: number): void {
  if (pixels > limits.keptPixels)
    throw new Error(`the layers are over the limit of ${amount(limits.keptPixels)} pixels in all`);
}

export function checkStack(count: number, depth: number): void {
  if (count > limits.layers)
    throw new Error(`there are over ${amount(limits.layers)} layers and groups`);
  if (depth > limits.depth) throw new Error(`groups are nested more than ${limits.depth} deep`);
}

/** Lower-case letters and digits of any script, and dashes, which every file system takes. */
export function safeName(name: string, otherwise: string): string {
  const words = name
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  const safe = words ? [...words.join('-')].slice(0, 40).join('') : otherwise;
  return /^(con|prn|aux|nul|com\d|lpt\d)$/.test(safe) ? `${safe}-${otherwise}` : safe; // Windows
}

/** Programs that unpack a zip agree only on ASCII. Letters lose their accents, and the rest goes. */
const asciiOf = (name: string): string => name.normalize('NFKD').replace(/[^ -~]/g, '');

/** The box around what a picture draws. A clear picture keeps one pixel. */
function drawnBox({ width, height, data }: Pixels) {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, alpha = 3; y < height; y++)
    for (let x = 0; x < width; x++, alpha += 4)
      if (data[alpha]) {
        left = Math.min(left, x);
        right = Math.max(right, x);
        top = Math.min(top, y);
        bottom = y;
      }
  [left, top] = [Math.min(left, right), Math.min(top, bottom)];
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}

/** What a picture at a place draws, and where that is. */
export function trimmed(image: Pixels, [x, y]: Vec2): { pixels: Pixels; at: Vec2 } {
  const { left, top, width, height } = drawnBox(image);
  const data = new Uint8ClampedArray(4 * width * height);
  for (let row = 0; row < height; row++) {
    const start = 4 * ((top + row) * image.width + left);
    data.set(image.data.subarray(start, start + 4 * width), 4 * row * width);
  }
  return { pixels: { width, height, data }, at: [x + left, y + top] };
}

export function encodePng({ width, height, data }: Pixels): Promise<Blob> {
  const canvas = new OffscreenCanvas(width, height);
  const pixels = new ImageData(data, width, height);
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(pixels, 0, 0);
  return canvas.convertToBlob();
}

export class Intake {
  readonly files: Record<string, Blob>;
  readonly #sizes = new Map<string, { width: number; height: number }>();
  #read = 0;
  #kept = 0;

  /** `files` are those that the drawing has already. */
  constructor(files: Record<string, Blob> = {}) {
    this.files = { ...files };
  }

  /** Counts a picture that is about to be decoded. */
  expect(width: number, height: number): void {
    checkSize(width, height);
    this.#read += width * height;
    if (this.#read > limits.readPixels)
      throw new Error(`untrimmed, the layers are over ${amount(limits.readPixels)} pixels in all`);
  }

  /** A PNG is measured by its header, so that a huge one is refused before it is unpacked. */
  async decode(file: Blob): Promise<ImageData> {
    const head = new DataView(await file.slice(0, 24).arrayBuffer());
    const isPng = head.byteLength === 24 && head.getUint32(0) === 0x89504e47;
    if (isPng) this.expect(head.getUint32(16), head.getUint32(20));
    const image = await decodeImage(file);
    if (!isPng) this.expect(image.width, image.height);
    return image;
  }

  /** Keeps a file as it is, and gives its new name. */
  store(name: string, file: Blob, { width, height }: { width: number; height: number }): string {
    checkKept(this.#kept + width * height);
    this.#kept += width * height;
    const [, stem = '', type = 'png'] = /^(.*?)(?:\.(png|jpe?g))?$/is.exec(name) ?? [];
    const numbered = (n: number) =>
      `${safeName(asciiOf(stem), 'layer')}${n > 1 ? `-${n}` : ''}.${type.toLowerCase()}`;
    let n = 1;
    while (numbered(n) in this.files) n++;
    this.files[numbered(n)] = file;
    this.#sizes.set(numbered(n), { width, height });
    return numbered(n);
  }

  /** A stored picture's size without its pixels, which is all that the reader of rigs looks at. */
  readonly outline = (name: string): Image => {
    return { width: 1, height: 1, ...this.#sizes.get(name), data: new Uint8Array() };
  };

  /** Keeps a picture as a PNG, and gives its name. */
  async keep(name: string, pixels: Pixels): Promise<string> {
    return this.store(`${name}.png`, await encodePng(pixels), pixels);
  }
}
