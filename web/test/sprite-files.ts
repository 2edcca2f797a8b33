// Small drawings for the tests of the player and the Sprite room, and `mane sway` to compare with.
import { PNG } from 'pngjs';
import { drawNatively } from './program.js';
import type { Files } from './studio-driver.js';

export interface Picture {
  width: number;
  height: number;
  data: Uint8ClampedArray | Uint8Array;
}

export function paint(width: number, height: number, at: (x: number, y: number) => number[]) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) data.set(at(i % width, Math.floor(i / width)), 4 * i);
  return { width, height, data };
}

export const block = (width: number, height: number, color: number[]) =>
  paint(width, height, () => [...color, 255].slice(0, 4));

/** Four pointed locks with soft edges and line art, 64 by 80, inside a clear margin. */
export const hair = (margin = 0) =>
  paint(64 + 2 * margin, 80 + 2 * margin, (left, top) => {
    const [x, y] = [left - margin, top - margin];
    const inside = Math.min(9, (81 - y) / 5) - Math.abs((x % 16) - 7.5);
    if (x < 0 || x >= 64 || y < 0 || y >= 80 || inside <= -0.5) return [0, 0, 0, 0];
    return [...(inside < 1.6 && y > 8 ? [70, 30, 20] : [240, 150 + y, 40]), 255 * (inside + 0.5)];
  });

export const skirt = () => paint(80, 50, (x, y) => [40, x % 10 < 5 ? 60 : 170, 230 - y, 255]);

/** A flat picture with no face, 200 by 160: a pale wall, a blue post, and two tassels before them. */
export const tassels = () =>
  paint(200, 160, (x, y) => {
    const inside = (middle: number) => y > 15 && Math.abs(x - middle) < Math.min(14, (135 - y) / 3);
    if (inside(50)) return [220, 90 + (x % 7 ? 0 : -40), 30, 255];
    if (inside(150)) return [40, 160 + (x % 7 ? 0 : -40), 60, 255];
    return y > 90 && x > 55 && x < 110 ? [50, 70, 190, 255] : [235, 235, 225, 255];
  });

export const png = ({ width, height, data }: Picture): Buffer =>
  PNG.sync.write(Object.assign(new PNG({ width, height }), { data: Buffer.from(data) }));

/** The rows from `top` down at half the size, which blends a dither as the eye does. */
export const halved = ({ width, height, data }: Picture, top: number) =>
  paint(width >> 1, (height - top) >> 1, (x, y) => {
    const places = [0, 1, width, width + 1].map((step) => (top + 2 * y) * width + 2 * x + step);
    return [0, 1, 2, 3].map((k) => places.reduce((sum, at) => sum + data[4 * at + k] / 4, 0));
  });

export const overWhite = (picture: Picture, width: number, height: number) =>
  paint(width, height, (x, y) => {
    const at = 4 * (y * picture.width + x);
    const alpha = x < picture.width && y < picture.height ? picture.data[at + 3] / 255 : 0;
    return [...[0, 1, 2].map((k) => 255 + alpha * ((picture.data[at + k] ?? 0) - 255)), 255];
  });

/** The mean difference of a channel, out of 255, with colours weighed by their alpha. */
export function meanDifference(a: Picture, b: Picture): number {
  if (a.width !== b.width || a.height !== b.height) return Infinity;
  const value = ({ data }: Picture, i: number) =>
    (data[i] * (i % 4 === 3 ? 255 : data[i | 3])) / 255;
  let sum = 0;
  for (let i = 0; i < a.data.length; i++) sum += Math.abs(value(a, i) - value(b, i));
  return sum / a.data.length;
}

/** A frame of what `mane sway` makes of the file `input` among these. */
export const sway = (files: Files, input: string, frame = 0): PNG =>
  drawNatively(files, 'sway', input, '--frames', String(frame));
