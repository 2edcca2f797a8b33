// What the room edits and saves: a rig whose layers each have an id and their own whole effect.
import type { Vec2 } from '../../src/index.js';
import { effectOver, still, type Effect } from '../../src/player/effect.js';
import type { Effects, Rig, RigLayer } from '../../src/player/index.js';

export interface Layer extends Omit<RigLayer, keyof Effects | 'layers'> {
  id: number;
  name: string;
  effect: Effect;
  /** The tuning of what is switched off. A rig does not hold it. */
  spare?: Partial<Record<Effect['kind'], Effect>> & Pick<Effect, 'locks' | 'physics'>;
  layers?: Layer[];
}

export interface Drawing extends Omit<Rig, 'layers' | 'size' | 'loop'> {
  name: string;
  layers: Layer[];
  size: Vec2;
  /** The canvas fits the motion, in place of `size`. */
  fit: boolean;
}

/** A drawing, and the files that it names. */
export interface Work {
  drawing: Drawing;
  files: Record<string, Blob>;
  /** It is the example, as it came. */
  example?: boolean;
}

export const blank: Work = {
  drawing: { name: 'sprite', layers: [], size: [1, 1], fit: true },
  files: {},
};

/** The effect that a name asks for, if any. */
export type Namer = (name: string) => Effect | undefined;

/** Gives each layer an id from `first` on, and the effect of its name or else of its group. */
export function adoptLayers(layers: RigLayer[], namer?: Namer, first = 1): Layer[] {
  let next = first;
  const adopt = (layer: RigLayer, inherited: Effect): Layer => {
    const { sway, classic, flutter, layers: inner, ...keys } = layer;
    const name = String(layer.name ?? '') || (layer.image?.replace(/\.\w+$/, '') ?? 'Group');
    const effect = effectOver(namer?.(String(layer.name ?? '')) ?? inherited, layer);
    const own = { ...keys, id: next++, name };
    if (!inner) return { ...own, effect };
    return { ...own, effect: still, layers: inner.map((each) => adopt(each, effect)) };
  };
  return layers.map((layer) => adopt(layer, still));
}

export function adoptRig(name: string, rig: Rig, namer?: Namer): Drawing {
  const { layers, size = 'fit', loop, ...keys } = rig;
  const fit = size === 'fit';
  return { ...keys, name, fit, size: fit ? [1, 1] : size, layers: adoptLayers(layers, namer) };
}

function effectKeys({ kind, locks, physics, ...keys }: Effect): Effects {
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

function rigLayer({ id, name, effect, spare, layers, ...keys }: Layer): RigLayer {
  const { hidden, opacity = 1, blend = 'normal', isolated = true, ...rest } = keys;
  return {
    name,
    ...rest,
    ...(hidden && { hidden }),
    ...(opacity !== 1 && { opacity }),
    ...(blend !== 'normal' && { blend }),
    ...(!isolated && { isolated }),
    ...effectKeys(effect),
    ...(layers && { layers: layers.map(rigLayer) }),
  };
}

export function rigOf({ name, fit, size, layers, ...keys }: Drawing): Rig {
  return { ...keys, size: fit ? 'fit' : size, layers: layers.map(rigLayer) };
}

/** The names of the files that some layers use. */
export function filesUsedBy(layers: Layer[]): string[] {
  const names = layers.flatMap((layer) => [
    layer.image,
    layer.effect.locks?.mask,
    layer.spare?.locks?.mask,
    layer.spare?.sway?.locks?.mask,
    ...filesUsedBy(layer.layers ?? []),
  ]);
  return [...new Set(names.filter((name) => name !== undefined))];
}
