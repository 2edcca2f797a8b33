// A rig, with the keys of docs/rigs.md.
import type { Vec2 } from '../index.js';

export const effectKinds = ['sway', 'classic', 'flutter'] as const;
export const anchors = ['top', 'bottom', 'left', 'right'] as const;
export const sides = { left: -1, up: -1, both: 0, right: 1, down: 1 };

/** In the order of `mane_blend`. */
// prettier-ignore
export const blends = [
  'normal', 'multiply', 'screen', 'overlay', 'darken', 'lighten', 'color-dodge', 'color-burn',
  'hard-light', 'soft-light', 'difference', 'hue', 'saturation', 'color', 'luminosity', 'plus',
  'dst-in', 'dst-out', 'src-atop', 'dst-atop',
] as const;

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
}

export interface EffectKeys {
  strength?: number;
  frequency?: number;
  phase?: number;
  cutoff?: number;
  variance?: number;
  direction?: number | keyof typeof sides;
  anchor?: (typeof anchors)[number];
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

export type Effects = Partial<Record<(typeof effectKinds)[number], boolean | EffectKeys>>;

export interface Moved {
  pivot?: Vec2;
  /** `rotation` is in degrees. */
  motion?: { time: number; position?: Vec2; rotation?: number; ease?: boolean }[];
}

export interface RigLayer extends Effects, Moved {
  image?: string;
  at?: Vec2;
  layers?: RigLayer[];
  isolated?: boolean;
  name?: string | number;
  opacity?: number;
  hidden?: boolean;
  blend?: (typeof blends)[number];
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
