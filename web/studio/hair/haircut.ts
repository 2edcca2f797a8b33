// Carries a cut and its paint over to the same style on another head.
import { Box3, Vector3 } from 'three';
import { partsOf, viewOf, withParts } from '../shell/mane-parts.js';

const UP = new Vector3(0, 1, 0);
/** Cells along a side of the scalp, from the finest. */
const GRIDS = [48, 12, 3];
const KIN_BYTES = 32;

/** A salon's file, and how far its face is turned. */
interface Wearer {
  salon: Uint8Array;
  facing: number;
}

/** The strands of a WHOL part. Their roots are in the unit cube, with the face toward +Z. */
function strandsOf(whole: Uint8Array, facing: number) {
  const view = viewOf(whole);
  const word = (index: number): number => view.getUint32(4 * index, true);
  const [count, points] = [word(0), word(1)];
  const kin = whole.length - KIN_BYTES * count;
  const paint = whole.subarray(kin - 4 * points, kin);
  const strands = Array.from({ length: count }, (_, i) => {
    const [start, end] = [i && word(2 + i), word(3 + i)];
    const place = [0, 1, 2].map((axis) =>
      view.getFloat32(4 * (3 + count + 3 * start + axis), true),
    );
    return {
      root: new Vector3(...place).applyAxisAngle(UP, -facing),
      segments: end - start - 1,
      reachAt: kin + KIN_BYTES * i,
      paint: paint.subarray(4 * start, 4 * end),
    };
  });
  const scalp = new Box3().setFromPoints(strands.map(({ root }) => root)).expandByScalar(1e-6);
  for (const { root } of strands) scalp.getParameter(root, root);
  return strands;
}

/** Makes a search for the strand whose root is nearest to a place, or nearly so. */
function finder<Strand extends { root: Vector3 }>(strands: Strand[]): (place: Vector3) => Strand {
  const cellsOf = (place: Vector3): string[] =>
    GRIDS.map((side) => [side, ...place.clone().multiplyScalar(side).floor()].join());
  const cells = new Map<string, Strand[]>();
  for (const strand of strands)
    for (const cell of cellsOf(strand.root))
      if (!cells.get(cell)?.push(strand)) cells.set(cell, [strand]);
  return (place) => {
    const near = cellsOf(place).map((cell) => cells.get(cell));
    return (near.find(Boolean) ?? strands).reduce((a, b) =>
      a.root.distanceToSquared(place) <= b.root.distanceToSquared(place) ? a : b,
    );
  };
}

/** The file of `to`, with each strand cut and painted as the nearest one of `from` is. */
export function withHaircut(to: Wearer, from: Wearer): Uint8Array {
  const [WHOL, old] = [partsOf(to.salon).WHOL.slice(), partsOf(from.salon).WHOL];
  const nearest = finder(strandsOf(old, from.facing));
  for (const { root, segments, reachAt, paint } of strandsOf(WHOL, to.facing)) {
    const model = nearest(root);
    const share = viewOf(old).getFloat32(model.reachAt, true) / (model.segments || 1);
    viewOf(WHOL).setFloat32(reachAt, share * segments, true);
    for (let point = 0; point <= segments; point++) {
      const at = 4 * Math.round((point * model.segments) / (segments || 1));
      paint.set(model.paint.subarray(at, at + 4), 4 * point);
    }
  }
  return withParts(to.salon, { WHOL });
}
