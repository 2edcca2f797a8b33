// Grooms seldom say what their units are, or which way is up. These are the guesses of scene/assets/guess.c.
import { Box3, Triangle, Vector3, type Matrix4 } from 'three';
import type { MeshArrays, StrandArrays } from '../../src/index.js';
import { boxOf } from './placement.js';
import type { Axis } from './work.js';

const SCALP_SIZE = 0.2;
/** The sizes that a scalp has in each unit. Those in metres also cover animals. */
const UNITS = [
  { scale: 1, least: 0.02, most: 1 },
  { scale: 0.01, least: 10, most: 32 },
  { scale: 0.001, least: 100, most: 320 },
];
const UNIT_RATIOS = [1, 10, 100, 1000, 0.1, 0.01, 0.001];

const sizeOf = (box: Box3): number => Math.max(...box.getSize(new Vector3()));

function ends({ offsets, points }: StrandArrays): { root: Vector3; tip: Vector3 }[] {
  return Array.from(offsets.subarray(1), (end, i) => ({
    root: new Vector3().fromArray(points, 3 * (offsets[i] ?? 0)),
    tip: new Vector3().fromArray(points, 3 * (end - 1)),
  }));
}

function rootBox(strands: StrandArrays): Box3 {
  return new Box3().setFromPoints(ends(strands).map(({ root }) => root));
}

/** Whether the roots are about the head, with `ratio` of the groom's units to each of the head's. */
function isNearHead(roots: Box3, head: Box3, ratio = 1): boolean {
  const middle = roots.getCenter(new Vector3()).divideScalar(ratio);
  const size = sizeOf(head);
  return head.distanceToPoint(middle) < size / 4 && sizeOf(roots) / ratio < 2 * size;
}

/** The ratio of units that the head is most likely in, given that it is this groom's. */
export function guessRatio(strands: StrandArrays, head: MeshArrays): number {
  const [roots, bounds] = [rootBox(strands), boxOf(head.positions)];
  return UNIT_RATIOS.find((ratio) => isNearHead(roots, bounds, ratio)) ?? 1;
}

/** Whether most roots lie on the mesh, once `toMesh` has taken them to its space. */
export function growsOn(
  strands: StrandArrays,
  { positions, indices }: MeshArrays,
  toMesh: Matrix4,
): boolean {
  const roots = ends(strands).map(({ root }) => root.applyMatrix4(toMesh));
  const reach = sizeOf(new Box3().setFromPoints(roots)) / 20;
  const sample = roots.filter((_, i) => i % Math.ceil(roots.length / 12) === 0);
  const triangle = new Triangle();
  const nearest = new Vector3();
  const touches = (root: Vector3): boolean => {
    for (let i = 0; i < indices.length; i += 3) {
      triangle.a.fromArray(positions, 3 * (indices[i] ?? 0));
      triangle.b.fromArray(positions, 3 * (indices[i + 1] ?? 0));
      triangle.c.fromArray(positions, 3 * (indices[i + 2] ?? 0));
      if (triangle.closestPointToPoint(root, nearest).distanceTo(root) < reach) return true;
    }
    return false;
  };
  return sample.filter(touches).length > 0.75 * sample.length;
}

export function guessGroomScale(strands: StrandArrays, head: Box3 | undefined): number {
  const roots = rootBox(strands);
  const whole = sizeOf(boxOf(strands.points));
  const size = sizeOf(roots) > whole / 10 ? sizeOf(roots) : whole; // a single lock's is its length
  const unit = UNITS.find(({ least, most }) => size >= least && size <= most);
  if (unit) return unit.scale;
  const onFigure = head && sizeOf(head) > 0.15 && sizeOf(head) < 2.5 && isNearHead(roots, head);
  return size < 1e-6 || onFigure ? 1 : SCALP_SIZE / size;
}

/** Hair that sticks out says nothing, so only hair that clearly hangs moves the axis. */
export function guessUp(strands: StrandArrays): Axis {
  const rise = new Vector3();
  let reach = 0;
  for (const { root, tip } of ends(strands)) {
    rise.add(root).sub(tip);
    reach += root.distanceTo(tip);
  }
  return (['x', 'y', 'z'] as const).find((axis) => rise[axis] > 0.75 * reach) ?? 'y';
}
