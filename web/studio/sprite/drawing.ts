// What the room edits and saves: a rig whose layers each have an id and their own whole effect.
import type { Vec2 } from '../../src/index.js';
import type { Effects, Pictures, Rig, RigLayer, RigReader } from '../../src/player/index.js';
import { effectKeys, effectOf, type Effect } from './effect.js';
import { rowsOf } from './tree.js';

export interface Layer extends Omit<RigLayer, keyof Effects | 'layers'> {
  id: number;
  name: string;
  effect: Effect;
  /** The tuning of what is switched off. A rig does not hold it. */
  spare?: Partial<Record<Effect['kind'], Effect>> & Pick<Effect, 'locks' | 'physics'>;
  /** When it is still, it stays out of a group that moves together. */
  apart?: boolean;
  layers?: Layer[];
}

export interface Drawing extends Omit<Rig, 'layers' | 'size' | 'loop'> {
  name: string;
  layers: Layer[];
  size: Vec2;
  /** The canvas fits the motion, in place of `size`. If it is unset, a flat picture keeps its own. */
  fit: boolean | undefined;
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

/** An effect is found without cutting anything. A flat picture that names none sways in locks. */
const uncut = (layers: RigLayer[]): RigLayer[] =>
  layers.map(({ cut, layers: inner, ...keys }) => ({
    ...keys,
    ...(cut &&
      (keys.sway ?? keys.classic ?? keys.flutter) === undefined && { sway: { locks: true } }),
    ...(inner && { layers: uncut(inner) }),
  }));

/** Gives each layer an id from `first` on, and the whole effect that the reader finds for it. */
export function adoptLayers(layers: RigLayer[], adoption: Adoption, first = 1): Layer[] {
  const { reader, pictures, readsNames } = adoption;
  const planned = reader.plan({ layers: uncut(allShown(layers)) }, pictures, readsNames).layers;
  // A group that moves together shares its place with its leader, which comes later.
  const byPlace = new Map(planned.map((layer) => [layer.place, layer]));
  let id = first;
  const adoptAll = (list: RigLayer[], within: string, isTogether: boolean): Layer[] =>
    list.map(({ sway, classic, flutter, layers: inner, ...keys }, index) => {
      const found = byPlace.get(`${within}layers.${index}`);
      const image = found?.image ?? keys.image;
      const whole: Effect = found ? effectOf(reader, found) : { kind: 'still' };
      // Other numbers suit a flat picture's hair, so it keeps all that it was given.
      const given = keys.cut && [sway, classic, flutter].find((each) => typeof each === 'object');
      const { locks, physics, ...numbers } = given || {};
      const own = {
        ...keys,
        id: id++,
        name: String(keys.name ?? '') || (image?.replace(/(?<=.)\.\w+$/, '') ?? 'Group'),
        effect: { ...whole, ...numbers },
        ...(isTogether && image && found && !found.def.leader && { apart: true }),
      };
      if (image) return { ...own, image };
      const place = `${within}layers.${index}.`;
      return { ...own, layers: adoptAll(inner ?? [], place, isTogether || Boolean(keys.together)) };
    });
  return adoptAll(layers, '', false);
}

export function adoptRig(name: string, rig: Rig, adoption: Adoption): Drawing {
  const { layers: given, size, loop, ...keys } = rig;
  const layers = adoptLayers(given, adoption);
  const keepsCanvas = !size && rowsOf({ layers }).some(({ layer }) => layer.cut);
  const fit = keepsCanvas ? undefined : typeof size !== 'object';
  return { ...keys, name, fit, size: typeof size === 'object' ? size : [1, 1], layers };
}

function rigLayer({ id, name, effect, spare, apart, layers, ...keys }: Layer): RigLayer {
  const { hidden, opacity = 1, blend = 'normal', isolated = true, ...rest } = keys;
  return {
    name,
    ...rest,
    ...(hidden && { hidden }),
    ...(opacity !== 1 && { opacity }),
    ...(blend !== 'normal' && { blend }),
    ...(!isolated && { isolated }),
    ...(effect.kind === 'still' && (apart || keys.cut) ? { sway: false } : effectKeys(effect)),
    ...(layers && { layers: layers.map(rigLayer) }),
  };
}

export function rigOf({ name, fit, size, layers, ...keys }: Drawing): Rig {
  const canvas = fit !== undefined && { size: fit ? ('fit' as const) : size };
  return { ...keys, ...canvas, layers: layers.map(rigLayer) };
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
