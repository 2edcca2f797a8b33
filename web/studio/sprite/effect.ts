// A layer's whole effect as the room edits it, and how that becomes a rig's keys and the numbers.
import type { Image, LayerDef, Vec2 } from '../../src/index.js';
import type { EffectKeys, Effects, Locks, Physics } from '../../src/player/index.js';
import type { PlannedLayer, RigReader } from '../../src/player/index.js';

/** An effect's keys, with the short forms of `locks` and `physics` spelled out. */
export interface Effect extends Omit<EffectKeys, 'locks' | 'physics'> {
  kind: LayerDef['effect'];
  locks?: Locks | undefined;
  physics?: Physics | undefined;
}

export function effectKeys({ kind, locks, physics, ...keys }: Effect): Effects {
  if (kind === 'still') return {};
  const bare = (map: object) => Object.keys(map).length === 0;
  return {
    [kind]: {
      ...keys,
      ...(locks && { locks: bare(locks) ? 'auto' : locks }),
      ...(physics && { physics: bare(physics) || physics }),
    },
  };
}

/** Every number of an effect on a picture: those that it gives, over those that suit. */
function defOf(reader: RigReader, image: Image, effect: Effect) {
  return reader.plan({ layers: [{ image: 'picture', ...effectKeys(effect) }] }, () => image)
    .layers[0].def;
}

const FORMULA = ['strength', 'frequency', 'cutoff', 'variance', 'direction'] as const;
const NUMBERS = {
  still: [],
  classic: FORMULA,
  sway: [...FORMULA, 'power', 'travel', 'spread'],
  flutter: [...FORMULA, 'power', 'travel', 'left', 'right', 'leftStrength', 'leftRate'],
} as const;

/** A float as it was most likely typed: 0.1, and not 0.10000000149. */
function typed(float: number): number {
  const short = Number(float.toPrecision(7));
  return Math.fround(short) === float ? short : float;
}

/** The effect that a layer has ended up with, less the numbers that suit its picture anyway. */
export function effectOf(reader: RigReader, { mask, def }: PlannedLayer): Effect {
  if (!def.image || def.effect === 'still') return { kind: 'still' };
  const plain = { kind: def.effect, ...(def.anchor !== 'top' && { anchor: def.anchor }) };
  const suited = defOf(reader, def.image, plain);
  const changed = (keys: readonly (keyof LayerDef)[]) =>
    Object.fromEntries(
      keys
        .filter((key) => def[key] !== suited[key])
        .map((key) => [key.replace(/[A-Z]/, '_$&').toLowerCase(), typed(def[key] as number)]),
    );
  const strokes = (def.strokes ?? []).map(({ points = [] }) =>
    Array.from({ length: points.length / 2 }, (_, i): Vec2 => {
      return [typed(points[2 * i]), typed(points[2 * i + 1])];
    }),
  );
  const locks = {
    ...(def.lockCount > 0 && { count: def.lockCount }),
    ...(mask && { mask }),
    ...(strokes.length > 0 && { strokes }),
  };
  // Physics implies locks, so it too goes by their corrections.
  const hasLocks = def.locks || (def.physics && Object.keys(locks).length > 0);
  const hasPhase = !def.staggered && (suited.staggered || def.phase !== 0);
  const colliders = def.colliders.map(({ center, radius }) => ({
    center: [typed(center[0]), typed(center[1])] as Vec2,
    radius: typed(radius),
  }));
  const physics = {
    ...changed(['length', 'stiffness']),
    ...(colliders.length > 0 && { colliders }),
  };
  return {
    ...plain,
    ...changed(NUMBERS[def.effect]),
    ...(hasPhase && { phase: typed(def.phase) }),
    ...(hasLocks && { locks }),
    ...(def.physics && { physics }),
  };
}
