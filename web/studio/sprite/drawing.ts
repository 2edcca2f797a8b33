// What the room edits and saves: a rig whose layers each have an id and their own whole effect.
import type { Vec2 } from '../../src/index.js';
import type { Effects, Pictures, Rig, RigLayer, RigReader } from '../../src/player/index.js';
import { effectKeys, effectOf, type Effect } from './effect.js';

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

/** Layers as the reader should see them to be taken in: none is hidden, and no name is empty. */
export const allShown = (layers: RigLayer[]): RigLayer[] =>
  layers.map(({ hidden, name, layers: inner, ...keys }) => ({
    ...keys,
    ...(name !== '' && { name }),
    ...(inner && { layers: allShown(inner) }),
  }));

/** How layers are taken in. */
export interface Adoption {
  reader: RigReader;
  pictures: Pictures;
  /** A layer's name may choose its effect. */
  readsNames?: boolean;
}

/** Gives each layer an id from `first` on, and the whole effect that the reader finds for it. */
export function adoptLayers(layers: RigLayer[], adoption: Adoption, first = 1): Layer[] {
  const { reader, pictures, readsNames } = adoption;
  const planned = reader.plan({ layers: allShown(layers) }, pictures, readsNames).layers;
  let index = 0;
  const adopt = ({ sway, classic, flutter, layers: inner, ...keys }: RigLayer): Layer => {
    const { image } = planned[index];
    const effect = effectOf(reader, planned[index], pictures);
    const name = String(keys.name ?? '') || (image?.replace(/(?<=.)\.\w+$/, '') ?? 'Group');
    const own = { ...keys, id: first + index++, name, effect };
    return image ? { ...own, image } : { ...own, layers: inner?.map(adopt) ?? [] };
  };
  return layers.map(adopt);
}

export function adoptRig(name: string, rig: Rig, adoption: Adoption): Drawing {
  const { layers, size = 'fit', loop, ...keys } = rig;
  const fit = size === 'fit';
  return { ...keys, name, fit, size: fit ? [1, 1] : size, layers: adoptLayers(layers, adoption) };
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
