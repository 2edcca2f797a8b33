// A sprite sheet and its JSON, as `mane sway` writes them, in one zip.
import { zip } from '../../shell/files.js';
import { toast } from '../../shell/toast.js';
import type { Film } from './film.js';

const LONGEST_SIDE = 16384;
const SAFE_SIDE = 4096;

/** The grid whose longer side is shortest, since that is what a GPU limits. */
function layOut({ width, height, count }: Film) {
  const grids = Array.from({ length: count }, (_, i) => {
    const [w, h] = [(i + 1) * (width + 2), Math.ceil(count / (i + 1)) * (height + 2)];
    return { columns: i + 1, w, h, side: Math.max(w, h) };
  });
  return grids.reduce((best, grid) => (grid.side < best.side ? grid : best));
}

/** With a rim of one pixel that repeats its edge, so that filtering never reads a neighbour. */
function paste(sheet: CanvasImageData, image: ImageData, x: number, y: number): void {
  const strips = (side: number) => [[-1, 0, 1], [0, 0, side], [1, side - 1, 1]]; // prettier-ignore
  for (const [dx, left, width] of strips(image.width))
    for (const [dy, top, height] of strips(image.height))
      sheet.putImageData(image, x + dx, y + dy, left, top, width, height);
}

export async function encodeSheet(film: Film, name: string): Promise<Uint8Array> {
  const { width: w, height: h, count, fps } = film;
  const { columns, side, ...size } = layOut(film);
  const sheet =
    side <= LONGEST_SIDE &&
    new OffscreenCanvas(size.w, size.h).getContext('2d', { willReadFrequently: true });
  if (!sheet)
    throw new Error(
      `${count} frames of ${w} by ${h} pixels do not fit a sheet. Lower the size, or shorten the loop.`,
    );

  const frames: Record<string, object> = {};
  let index = 0;
  for await (const image of film.frames()) {
    const [x, y] = [(index % columns) * (w + 2) + 1, Math.floor(index / columns) * (h + 2) + 1];
    paste(sheet, image, x, y);
    frames[`${name}_${String(index++).padStart(4, '0')}`] = {
      frame: { x, y, w, h },
      rotated: false,
      trimmed: false,
      spriteSourceSize: { x: 0, y: 0, w, h },
      sourceSize: { w, h },
    };
  }
  const image = `${name}.sheet.png`;
  const meta = { app: 'Mane', image, format: 'RGBA8888', size, scale: '1', fps };
  const animations = { [name]: Object.keys(frames) };
  const picture = await sheet.canvas.convertToBlob();
  if (side > SAFE_SIDE)
    toast(`The sheet is ${size.w} by ${size.h}, and some phones load only ${SAFE_SIDE} a side.`);
  return zip({
    [`${name}.json`]: JSON.stringify({ frames, animations, meta }, null, 2),
    [image]: new Uint8Array(await picture.arrayBuffer()),
  });
}
