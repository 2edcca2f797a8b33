// Where layers lie.
import type { Image, LayerDef, Vec2 } from '../../src/index.js';
import type { Box } from './camera.js';
import type { Layer, Work } from './drawing.js';
import { picturesOf } from './pictures.js';
import { rowsOf } from './tree.js';

export type Numbers = LayerDef & { image: Image };

/** The width and height of a layer turned so that its anchor is at the top. */
export function uprightSize({ image: { width, height }, anchor }: Numbers): Vec2 {
  return anchor === 'left' || anchor === 'right' ? [height, width] : [width, height];
}

/** A layer, or all that a group holds, front first. */
export const leavesOf = (layer: Layer): Layer[] =>
  rowsOf({ layers: [layer] }).flatMap((row) => (row.layer.image ? [row.layer] : []));

export function boxOf(work: Work, layer: Layer): Box | undefined {
  const corners = leavesOf(layer).flatMap(({ image = '', at: [x, y] = [0, 0] }) => {
    const { width, height } = picturesOf(work)(image);
    return [
      { x, y },
      { x: x + width, y: y + height },
    ];
  });
  if (corners.length === 0) return undefined;
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const origin: Vec2 = [Math.min(...xs), Math.min(...ys)];
  return { origin, size: [Math.max(...xs) - origin[0], Math.max(...ys) - origin[1]] };
}

/** The foremost layer that is painted at a place, when at rest. */
export function layerAt(work: Work, place: Vec2): Layer | undefined {
  return rowsOf(work.drawing).find(({ layer: { image, limits, at = [0, 0] }, shows }) => {
    if (!image || limits || !shows) return false;
    const { width, height, data } = picturesOf(work)(image);
    const [x, y] = [Math.floor(place[0] - at[0]), Math.floor(place[1] - at[1])];
    return x >= 0 && x < width && y >= 0 && y < height && data[4 * (y * width + x) + 3] > 32;
  })?.layer;
}
