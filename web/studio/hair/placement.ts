import { Box3, Matrix4 } from 'three';
import type { Placement } from './work.js';

/** The same turn and scale as the `mane` program makes of a scene's `up` and `scale`. */
export function toMetres({ scale, up }: Placement): Matrix4 {
  const turn = new Matrix4();
  if (up === 'x') turn.makeRotationZ(Math.PI / 2);
  if (up === 'z') turn.makeRotationX(-Math.PI / 2);
  return turn.multiply(new Matrix4().makeScale(scale, scale, scale));
}

export function boxOf(points: ArrayLike<number>): Box3 {
  return new Box3().setFromArray(points);
}
