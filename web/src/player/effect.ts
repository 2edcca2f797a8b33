// Which effect a layer ends up with: its own keys, over those of its groups.
import { effectKinds, type EffectKeys, type Effects, type Locks, type Physics } from './rig.js';

/** An effect's keys, with the short forms of `locks` and `physics` spelled out. */
export interface Effect extends Omit<EffectKeys, 'locks' | 'physics'> {
  kind: 'still' | (typeof effectKinds)[number];
  locks?: Locks | undefined;
  physics?: Physics | undefined;
}

export const still: Effect = { kind: 'still' };

// What suits one anchor does not suit another.
const suitedKeys = ['cutoff', 'strength', 'frequency', 'phase', 'direction', 'power', 'travel'];

function locksOver(base: Locks | undefined, asked: EffectKeys['locks']): Locks | undefined {
  if (asked === undefined) return base;
  if (typeof asked === 'number') return { ...base, count: asked };
  return asked ? { ...base, ...(typeof asked === 'object' && asked) } : undefined;
}

function physicsOver(base: Physics | undefined, asked: EffectKeys['physics']): Physics | undefined {
  if (asked === undefined) return base;
  return asked ? { ...base, ...(asked !== true && asked) } : undefined;
}

function inherited(base: Effect, kind: Effect['kind'], anchor = base.anchor): Effect {
  if (kind !== base.kind) return { kind, ...(base.variance && { variance: base.variance }) };
  if ((anchor ?? 'top') === (base.anchor ?? 'top')) return base;
  const kept = Object.entries(base).filter(([key]) => !suitedKeys.includes(key));
  return { ...Object.fromEntries(kept), kind };
}

/** The effect that a layer's keys make of the one that it inherits. */
export function effectOver(base: Effect, layer: Effects): Effect {
  const kind = effectKinds.find((each) => layer[each]);
  if (!kind) return effectKinds.some((each) => layer[each] === false) ? still : base;
  const asked = layer[kind];
  const keys: EffectKeys = typeof asked === 'object' ? asked : {};
  const kept = inherited(base, kind, keys.anchor);
  return {
    ...kept,
    ...keys,
    locks: locksOver(kept.locks, keys.locks),
    physics: physicsOver(kept.physics, keys.physics),
  };
}
