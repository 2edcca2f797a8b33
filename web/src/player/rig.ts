// A rig, with the keys of docs/rigs.md.
import { ENUMS } from '../generated/tables.js';
import type { Anchor, Blend, Vec2 } from '../index.js';

/** In the order of `mane_blend`. */
export const blends = ENUMS.blend as readonly Blend[];

/** `#rrggbb` in sRGB, or linear red, green and blue. */
export type RigColor = string | readonly [number, number, number];

export interface Locks {
  count?: number;
  mask?: string;
  strokes?: Vec2[][];
}

export interface Physics {
  length?: number;
  stiffness?: number;
  colliders?: { center: Vec2; radius: number }[];
}

export interface EffectKeys {
  strength?: number;
  frequency?: number;
  phase?: number;
  cutoff?: number;
  variance?: number;
  direction?: number | 'left' | 'up' | 'both' | 'right' | 'down';
  anchor?: Anchor;
  power?: number;
  travel?: number;
  left?: number;
  right?: number;
  left_strength?: number;
  left_rate?: number;
  spread?: number;
  locks?: 'auto' | boolean | number | Locks;
  physics?: boolean | Physics;
}

export type Effects = Partial<Record<'sway' | 'classic' | 'flutter', boolean | EffectKeys>>;

export interface Moved {
  pivot?: Vec2;
  /** `rotation` is in degrees. */
  motion?: { time: number; position?: Vec2; rotation?: number; ease?: boolean }[];
}

/** A stroke that corrects a cut, in the image's pixels. */
export interface RigMark {
  brush: 'hair' | 'not_hair' | 'pin' | 'front' | 'behind' | 'lock';
  radius?: number;
  points: Vec2[];
}

export interface RigLayer extends Effects, Moved {
  image?: string;
  at?: Vec2;
  layers?: RigLayer[];
  isolated?: boolean;
  together?: boolean;
  limits?: boolean;
  cut?: boolean | { marks?: RigMark[] };
  name?: string | number;
  opacity?: number;
  hidden?: boolean;
  blend?: Blend;
}

export interface RigClouds {
  cover?: number;
  scale?: number;
  speed?: number;
  seed?: number;
  level?: number;
  zenith?: RigColor;
  horizon?: RigColor;
  light?: RigColor;
  shade?: RigColor;
}

export interface Rig extends Moved {
  layers: RigLayer[];
  duration?: number;
  fps?: number;
  loop?: boolean;
  size?: Vec2 | 'fit';
  scale?: number;
  /** A colour, or `transparent`. */
  background?: RigColor;
  clouds?: boolean | RigClouds;
  air?: { wind?: number | Vec2; gust?: number };
  seed?: number;
}
