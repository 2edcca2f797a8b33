// How a hair is directed: its three ramps, and the presets that set them together.
import type { Hair, Mane, Preset, Ramp } from '../../src/index.js';
import { partsOf, viewOf } from '../shell/mane-parts.js';

export const RAMPS = ['stiffness', 'damping', 'shape'] as const;
export type Direction = Record<(typeof RAMPS)[number], Ramp>;

export const PRESETS: readonly Preset[] = [
  'natural',
  'silky',
  'thick',
  'bouncy',
  'calm',
  'lacquered',
  'anime',
];

/** From a salon's DRCT part, which has a count and that many values for each ramp in turn. */
export function directionIn(mane: Mane, salon: Uint8Array): Direction {
  const direction = mane.preset('natural');
  const { DRCT } = partsOf(salon);
  let at = 0;
  const next = (): number => 4 * at++;
  for (const name of DRCT ? RAMPS : []) {
    const length = viewOf(DRCT).getUint32(next(), true);
    direction[name] = Array.from({ length }, () => viewOf(DRCT).getFloat32(next(), true));
  }
  return direction;
}

export function direct(hair: Hair, { stiffness, damping, shape }: Direction): void {
  hair.setStiffness(stiffness);
  hair.setDamping(damping);
  hair.setShape(shape);
}

/** The same line through so many even places. */
export function resampled(ramp: Ramp, count: number): number[] {
  const values = [ramp].flat();
  return Array.from({ length: count }, (_, i) => {
    const place = (i * (values.length - 1)) / (count - 1);
    const [before, after] = [values[Math.floor(place)], values[Math.ceil(place)]];
    return before + (after - before) * (place % 1);
  });
}

export function presetOf(mane: Mane, direction: Direction): Preset | undefined {
  const outline = (ramps: Direction): string =>
    RAMPS.flatMap((name) => resampled(ramps[name], 9).map((value) => value.toPrecision(4))).join();
  return PRESETS.find((preset) => outline(mane.preset(preset)) === outline(direction));
}
