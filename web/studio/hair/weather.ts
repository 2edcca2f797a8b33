import { MathUtils } from 'three';
import type { Vec3 } from '../../src/index.js';
import type { Wind } from './work.js';

/** As the library and a scene both take it. */
export function airOf({ speed, from, gust }: Wind, facing: number): { wind: Vec3; gust: number } {
  const angle = MathUtils.degToRad(from) + facing;
  return { wind: [-speed * Math.sin(angle), 0, -speed * Math.cos(angle)], gust };
}
