// From a rig's keys to the library's defs, as cli/sway/ does it.
import type { Clouds, Image, LayerDef, Mane, Rgba, SpriteMotion, Vec2 } from '../index.js';
import { effectOver, still, type Effect } from './effect.js';
import { sides, type Moved, type Rig, type RigColor, type RigLayer } from './rig.js';

/** A rig's pictures, by the names that it has for them. */
export type Pictures = (name: string) => Image;

export function picturesIn(named: Iterable<readonly [string, Image]>): Pictures {
  const all = new Map(named);
  return (name) => {
    const image = all.get(name);
    if (!image) throw new Error(`${name} is missing`);
    return image;
  };
}

export type Plan = ReturnType<typeof planRig>;

const byteFromLinear = (c: number) =>
  Math.round(255 * (c <= 0.0031308 ? c * 12.92 : 1.055 * c ** (1 / 2.4) - 0.055));

function rgbaOf(color: RigColor = 'transparent'): Rgba {
  if (color === 'transparent') return [0, 0, 0, 0];
  const byte = (i: 0 | 1 | 2) =>
    typeof color === 'string'
      ? parseInt(color.slice(1 + 2 * i, 3 + 2 * i), 16)
      : byteFromLinear(color[i]);
  return [byte(0), byte(1), byte(2), 255];
}

function motionOf({ pivot = [0, 0], motion = [] }: Moved): SpriteMotion {
  const keys = motion.map(({ time, position = [0, 0] as Vec2, rotation = 0, ease = false }) => {
    return { time, position, rotation: (rotation * Math.PI) / 180, ease };
  });
  return { pivot, keys };
}

function cloudsOf({ clouds }: Rig): Partial<Clouds> | undefined {
  if (!clouds) return undefined;
  const keys = Object.entries(clouds) as [string, number | RigColor][];
  return Object.fromEntries(keys.map(([key, x]) => [key, typeof x === 'number' ? x : rgbaOf(x)]));
}

/** Every number of an effect on a picture: those that it gives, over those that suit. */
export function effectDef(mane: Mane, effect: Effect, image: Image, pictures: Pictures): LayerDef {
  const { kind, anchor = 'top', direction, locks, physics, ...wave } = effect;
  const { left_strength, left_rate, ...numbers } = wave;
  const suited = mane.layerDefaults(image, kind, anchor);
  return {
    ...suited,
    ...numbers,
    ...physics,
    staggered: suited.staggered && effect.phase === undefined,
    direction: typeof direction === 'string' ? sides[direction] : (direction ?? suited.direction),
    leftStrength: left_strength ?? suited.leftStrength,
    leftRate: left_rate ?? suited.leftRate,
    locks: Boolean(locks),
    physics: Boolean(physics),
    lockCount: locks?.count ?? 0,
    strokes: locks?.strokes?.map((line) => ({ points: new Float32Array(line.flat()) })),
    ...(locks?.mask && { lockMask: pictures(locks.mask) }),
  };
}

/** The layers that show, groups included, in the order that a sprite takes them. */
export function shownLayers(
  layers: readonly RigLayer[],
  inherited = still,
  depth = 0,
): { layer: RigLayer; effect: Effect; depth: number }[] {
  return layers.flatMap((layer) => {
    if (layer.hidden) return [];
    const effect = effectOver(inherited, layer);
    return [{ layer, effect, depth }, ...shownLayers(layer.layers ?? [], effect, depth + 1)];
  });
}

export function planRig(mane: Mane, rig: Rig, pictures: Pictures) {
  const { fps = 24, size = 'fit', air: { wind = 2, gust = 0 } = {} } = rig;
  // A loop that ended between two frames would jump.
  const lastFrame = Math.floor((rig.duration ?? 4) * fps + 1e-6);
  const layers = shownLayers(rig.layers).map(({ layer, effect, depth }) => {
    const { image, at = [0, 0], opacity = 1, blend = 'normal', isolated = true } = layer;
    const def: Partial<LayerDef> = {
      ...(image && effectDef(mane, effect, pictures(image), pictures)),
      ...{ depth, at, opacity, blend, isolated, motion: motionOf(layer) },
    };
    return { name: String(layer.name ?? image ?? 'group'), def };
  });
  return {
    sprite: {
      loop: rig.loop === false ? 0 : lastFrame / fps,
      motion: motionOf(rig),
      seed: rig.seed ?? 0,
    },
    layers,
    wind: (typeof wind === 'number' ? [wind, 0] : wind) as Vec2,
    gust,
    clouds: cloudsOf(rig),
    background: rgbaOf(rig.background),
    size,
    fps,
    lastFrame,
  };
}
