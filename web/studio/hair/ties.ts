// The ties of a style, as the room shows them and as a scene takes them.
import { MathUtils, Spherical, Vector3 } from 'three';
import type { Mane, Style, Vec3 } from '../../src/index.js';
import type { Source, Tie } from './work.js';

export const MOST_TIES = 12;

/** In degrees: round the head from the face toward its left, and up from the level of the brows. */
export interface Bearing {
  round: number;
  height: number;
}

export function bearingOf(point: Vec3): Bearing {
  const { theta, phi } = new Spherical().setFromCartesianCoords(...point);
  return { round: MathUtils.radToDeg(theta), height: 90 - MathUtils.radToDeg(phi) };
}

export function pointAt({ round, height }: Bearing): Vec3 {
  const [phi, theta] = [90 - height, round].map(MathUtils.degToRad);
  return new Vector3().setFromSphericalCoords(1, phi, theta).toArray();
}

/** A tail, at the back of the head and clear of the ties that there are. */
export function newTie(others: readonly Tie[]): Tie {
  const places = [35, -15, 70].flatMap((height) =>
    [180, 130, -130, 90, -90].map((round) => new Vector3(...pointAt({ round, height }))),
  );
  const isFree = (place: Vector3): boolean =>
    others.every(({ point }) => place.angleTo(new Vector3(...point)) > 0.6);
  const point = (places.find(isFree) ?? places[0]).toArray();
  return { kind: 'tail', point, radius: 0.15, mirrored: false };
}

/** Moves the nearest tie to lie in a direction from the skull's centre, or makes a first one there. */
export function withTieAt(ties: readonly Tie[], way: Vector3): Tie[] {
  const twin = way.clone().setX(-way.x);
  const gaps = ties.map(({ point, mirrored }) =>
    Math.min(...[way, mirrored ? twin : way].map((each) => each.angleTo(new Vector3(...point)))),
  );
  const nearest = gaps.indexOf(Math.min(...gaps));
  const moved = { ...(ties[nearest] ?? newTie([])), point: way.toArray() };
  return ties.length ? ties.with(nearest, moved) : [moved];
}

const ownTies = new Map<Style, readonly Tie[] | undefined>();

function readTies(mane: Mane, style: Style): Tie[] | undefined {
  const mannequin = mane.mannequin();
  const {
    region,
    ties = [],
    tied,
    tiePoint,
    tieRadius,
  } = mane.styleDefaults(style, mannequin).grow;
  if (region !== 'scalp') return undefined;
  const listed = ties.map(({ kind, point, radius, width, mirrored }) => {
    return { kind, point, radius, width, mirrored };
  });
  if (!tied) return listed;
  const head = mane.findHead(mannequin);
  const point = new Vector3(...tiePoint).sub(new Vector3(...head.center)).toArray();
  return [{ kind: 'tail', point, radius: tieRadius / head.radius, mirrored: false }, ...listed];
}

/** Those that the user has set, or else the style's own. Only hair on the scalp can have any. */
export function tiesOf(mane: Mane, source: Source): readonly Tie[] | undefined {
  if (source.kind !== 'style') return undefined;
  const { style, ties } = source;
  if (!ownTies.has(style)) ownTies.set(style, readTies(mane, style));
  return ties ?? ownTies.get(style);
}

/** The value of a scene's key `grow.ties`. */
export const tieKeys = (ties: readonly Tie[]): object[] =>
  ties.map((tie) => ({ ...tie, on_head: true }));
