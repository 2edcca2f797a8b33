// The pixels and thumbnail of each file, for as long as the work or its undo holds that file.
import type { Image } from '../../src/index.js';
import { decodeImage, type Pictures } from '../../src/player/index.js';
import { h } from '../shell/dom.js';
import { filesUsedBy, type Work } from './drawing.js';
import { checkKept } from './files/intake.js';

const THUMBNAIL = 80;
const decoded = new WeakMap<Blob, { image: ImageData; thumbnail: string }>();

async function thumbnailOf(image: ImageData): Promise<string> {
  const scale = THUMBNAIL / Math.max(image.width, image.height);
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const small = await createImageBitmap(image, {
    resizeWidth: width,
    resizeHeight: height,
    resizeQuality: 'medium',
  });
  const canvas = h('canvas', { width, height });
  canvas.getContext('2d', { willReadFrequently: true })?.drawImage(small, 0, 0);
  small.close();
  return canvas.toDataURL();
}

/** Decodes what a work uses. Do so before it is shown. */
export async function prepare({ drawing, files }: Work): Promise<void> {
  let pixels = 0;
  for (const name of filesUsedBy(drawing.layers)) {
    const file = Object.hasOwn(files, name) ? files[name] : undefined;
    if (!file) throw new Error(`${name} is missing`);
    const image = decoded.get(file)?.image ?? (await decodeImage(file));
    checkKept((pixels += image.width * image.height));
    if (!decoded.has(file)) decoded.set(file, { image, thumbnail: await thumbnailOf(image) });
  }
}

function lookUp({ files }: Work, name: string): { image: Image; thumbnail: string } {
  const found = files[name] && decoded.get(files[name]);
  if (!found) throw new Error(`${name} is missing`);
  return found;
}

export const picturesOf =
  (work: Work): Pictures =>
  (name) =>
    lookUp(work, name).image;

export const thumbnail = (work: Work, name: string): string => lookUp(work, name).thumbnail;
