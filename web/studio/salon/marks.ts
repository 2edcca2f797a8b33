// Specks that show what the salon knows: its drops, its gel and its slots.
import { DROP_FLOATS, type Salon } from '../../src/index.js';
import { slotsFor } from './dressing.js';
import type { Speck } from './specks.js';

export function dropMarks(drops: Float32Array): Speck[] {
  return Array.from({ length: drops.length / DROP_FLOATS }, (_, i) => {
    const [x, y, , speedX, speedY] = drops.subarray(i * DROP_FLOATS);
    return {
      shape: 'drop',
      x,
      y,
      radius: 0.009,
      color: '#3fb4ff',
      turn: Math.atan2(speedX, -speedY),
    };
  });
}

/** A glint near the tip of each lock, as large as its gel is strong. */
export function gelMarks(salon: Salon, time: number): Speck[] {
  const [offsets, points, guides] = [
    salon.hair.offsets(),
    salon.hair.readPoints(),
    salon.hair.guides(),
  ];
  return Array.from(salon.readGel(), (gel, i): Speck => {
    const [root, end] = offsets.subarray(guides[i]);
    const [x, y] = points.subarray(3 * Math.max(end - 2, root));
    const twinkle = end - root > 3 ? 0.011 + 0.004 * Math.sin(4 * time + 2.4 * i) : 0;
    return { shape: 'sparkle', x, y, radius: gel * twinkle, color: '#d8fffa' };
  });
}

export function slotMarks(salon: Salon, kind: number, time: number): Speck[] {
  return slotsFor(salon, kind)
    .filter(({ accessory }) => !accessory)
    .map(({ mount, position: [x, y] }) => {
      const radius = (mount === 'body' ? 0.024 : 0.016) * (1 + 0.12 * Math.sin(5 * time + 9 * x));
      return { shape: 'slot', x, y, radius, color: '#fff27a' };
    });
}
