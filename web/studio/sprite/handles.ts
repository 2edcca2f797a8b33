// The handles of the selected layer: where they are in the drawing, and what a drag of each does.
import type { Vec2 } from '../../src/index.js';
import type { Box } from './camera.js';
import type { Layer } from './drawing.js';
import { leavesOf, uprightSize, type Numbers } from './selection.js';

export interface Handle {
  name: 'move' | 'cutoff' | 'swing' | 'left' | 'right';
  label: string;
  at: Vec2;
  /** Which way it goes. */
  axis: 'x' | 'y' | 'both';
  lines: Vec2[][];
  /** Changes the layer as it was when the drag began, `by` so many of the drawing's pixels. */
  drag(layer: Layer, by: Vec2): void;
}

const clamp = (x: number, low: number, high: number) => Math.min(Math.max(x, low), high);
const tidy = (x: number) => Number(x.toPrecision(3));

export function moveHandle({ origin: [x, y], size: [width, height] }: Box, layer: Layer): Handle {
  const starts = leavesOf(layer).map(({ at = [0, 0] }) => at);
  const { pivot } = layer;
  const [right, bottom] = [x + width, y + height];
  return {
    name: 'move',
    label: 'Move',
    at: [x, y],
    axis: 'both',
    // prettier-ignore
    lines: [[[x, y], [right, y], [right, bottom], [x, bottom], [x, y]]],
    drag(moved, [dx, dy]) {
      const shifted = (from: number[]): Vec2 => [
        from[0] + Math.round(dx),
        from[1] + Math.round(dy),
      ];
      leavesOf(moved).forEach((leaf, i) => (leaf.at = shifted(starts[i])));
      if (pivot) moved.pivot = shifted(pivot);
    },
  };
}

export function effectHandles(numbers: Numbers): Handle[] {
  const { effect, anchor, at, cutoff, left, right, strength, direction, power } = numbers;
  if (effect === 'still') return [];
  const [width, height] = uprightSize(numbers);
  const lying = anchor === 'left' || anchor === 'right';
  const backward = anchor === 'bottom' || anchor === 'right';
  const [across, along] = lying ? (['y', 'x'] as const) : (['x', 'y'] as const);

  // u is a share of the upright width, and v of the way from the anchor.
  const place = (u: number, v: number): Vec2 => {
    const [a, b] = [u * width, (backward ? 1 - v : v) * height];
    return lying ? [at[0] + b, at[1] + a] : [at[0] + a, at[1] + b];
  };
  const du = (by: Vec2) => by[lying ? 1 : 0] / width;
  const dv = (by: Vec2) => (by[lying ? 0 : 1] / height) * (backward ? -1 : 1);
  const past = (share: number) => cutoff + share * (1 - cutoff);

  // The classic formula moves the picture against its direction.
  const side = (direction < 0 ? -1 : 1) * (effect === 'classic' ? -1 : 1);
  const rest = effect === 'flutter' ? (1 + right) / 2 : 0.5;
  const curve = (reach: number) =>
    Array.from({ length: 17 }, (_, i) => place(rest + reach * (i / 16) ** power, past(i / 16)));

  const border = (name: 'left' | 'right', low: number, high: number, share: number): Handle => ({
    name,
    label: 'Border',
    at: place(numbers[name], past(share)),
    axis: across,
    lines: [[place(numbers[name], cutoff), place(numbers[name], 1)]],
    drag: ({ effect }, by) => (effect[name] = clamp(tidy(numbers[name] + du(by)), low, high)),
  });
  return [
    {
      name: 'cutoff',
      label: 'Cutoff',
      at: place(1, cutoff),
      axis: along,
      lines: [[place(0, cutoff), place(1, cutoff)]],
      drag: ({ effect }, by) => (effect.cutoff = tidy(clamp(cutoff + dv(by), 0, 1))),
    },
    {
      name: 'swing',
      label: 'Swing',
      at: place(rest + side * strength, 1),
      axis: across,
      lines: [curve(side * strength), curve(-side * strength * (1 - Math.abs(direction)))],
      drag({ effect }, by) {
        const reach = strength + side * du(by);
        effect.strength = tidy(Math.min(Math.abs(reach), 4));
        effect.direction = tidy(reach < 0 ? 0 - direction : direction);
      },
    },
    ...(effect === 'flutter' ? [border('left', 0, right, 0.3), border('right', left, 1, 0.6)] : []),
  ];
}
