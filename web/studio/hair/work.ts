// What the Hair room keeps over a reload. docs/studio.md describes it, and every later release
// must open it: to change it, raise VERSION and go on reading this form.
// Version 2 is the same, but that it has no `face`, `ties`, `fit`, `clip`, `clips` or `stances`.
// Version 1 also has no `model`, `facing`, `grip` or `toss`.
import type { CharacterDef, Input, Look, MeshFile, Style, TieKind, Vec3 } from '../../src/index.js';
import type { Axis } from '../../src/scene.js';

export const VERSION = 3;

export const STYLES: readonly Style[] = [
  'long',
  'bob',
  'wavy',
  'curly',
  'afro',
  'bangs',
  'fade',
  'dreadlocks',
  'ponytail',
  'twin_tails',
  'braid',
  'bun',
  'mane',
  'fur',
  'grass',
];

/** Each can be worn beside any other hair. */
export const FACE_STYLES = ['beard', 'brows', 'lashes'] as const satisfies Style[];
export type FaceStyle = (typeof FACE_STYLES)[number];

/** What takes a file to metres with Y up, as in a scene. */
export interface Placement {
  scale: number;
  up: Axis;
}

export interface HeadFile extends Placement {
  name: string;
  /** What is shown of it, in the file's own units and axes. */
  positions: Float32Array;
  indices: Uint32Array;
  /** All its parts and bones, to grow other styles on, and its clips. */
  model?: (Input<CharacterDef> & Input<Pick<MeshFile, 'stances' | 'clips'>>) | undefined;
  /** How far its face is turned from +Z toward +X, in radians, once it is upright. */
  facing?: number;
}

export type Head = HeadFile | 'mannequin' | 'none';

export const clipsOf = (head: Head) =>
  (typeof head === 'string' ? undefined : head.model?.clips) ?? [];

export interface GroomFile extends Placement {
  kind: 'groom';
  name: string;
  bytes: Uint8Array;
  /** It was made for another head, and is carried onto this one. */
  fit?: boolean;
}

/** As a scene's tie that is `on_head`: its sizes are in head radii, and `point` is a direction. */
export interface Tie {
  kind: TieKind;
  point: Vec3;
  radius: number;
  width?: number;
  mirrored: boolean;
}

export interface GrownStyle {
  kind: 'style';
  style: Style;
  /** In place of the style's own. */
  ties?: readonly Tie[] | undefined;
}

/** Where the hair first came from. */
export type Source = GrownStyle | GroomFile | { kind: 'salon'; name: string; bytes: Uint8Array };

export interface Fibre {
  diameter: number;
  pinned: number;
  /** A factor on human hair's. */
  stiffness: number;
  friction: number;
  /** As a style sets them. */
  grip?: number;
  toss?: number;
}

export interface Ball {
  center: [number, number, number];
  radius: number;
}

/** The hair of the face, each with the .mane file of its salon. */
export type Face = Partial<Record<FaceStyle, { salon: Uint8Array; look: Look }>>;

export const stylesIn = (face: Face): FaceStyle[] => FACE_STYLES.filter((style) => face[style]);

/** What goes with a head, whatever hair is on its scalp. */
export interface Extras {
  face: Face;
  /** Which of the head's clips is playing. */
  clip?: number | undefined;
}

/** A head of hair as it is now. */
export interface Snapshot extends Extras {
  head: Head;
  source: Source;
  fibre: Fibre;
  /** What the camera frames; if left out, the hair. */
  bounds?: Ball;
  look: Look;
  /** A .mane file. */
  salon: Uint8Array;
}

export interface Wind {
  speed: number;
  /** Degrees round from the face that it comes from. */
  from: number;
  gust: number;
}

/** Where the camera is, about the middle of the hair. Angles are radians. */
export interface Orbit {
  yaw: number;
  pitch: number;
  zoom: number;
}

export interface Surroundings {
  wind: Wind;
  orbit: Orbit;
  /** In CSS's hex form. */
  skin: string;
}

export type Work = Snapshot & Surroundings;

export function defaultSurroundings(): Surroundings {
  const calm = matchMedia('(prefers-reduced-motion: reduce)').matches;
  return {
    wind: { speed: calm ? 0 : 0.8, from: 30, gust: 0.6 },
    orbit: { yaw: -0.45, pitch: 0.08, zoom: 1 },
    skin: '#aa8976',
  };
}

/** Checks what the library will not check when the hair is made from it. */
export function readWork(data: unknown, look: Look): Work {
  const fibre: Fibre = { diameter: 0, pinned: 0, stiffness: 0, friction: 0 };
  const { melanin, redness, dyed, color, roughness, width, toon } = look;
  const needed = { melanin, redness, dyed, color, roughness, width, toon };
  const bounds: Ball = { center: [0, 0, 0], radius: 0 };
  const model = { ...defaultSurroundings(), fibre, bounds, look: needed, source: { kind: '' } };
  if (!isLike(data, model)) throw new Error('The saved work is damaged.');
  const work = data as Work;
  // A look may have gained fields since.
  const face = Object.entries(work.face ?? {}).map(([style, hair]) => [
    style,
    { ...hair, look: { ...look, ...hair.look } },
  ]);
  return { ...work, face: Object.fromEntries(face) as Face, look: { ...look, ...work.look } };
}

function isLike(value: unknown, model: unknown): boolean {
  if (typeof model === 'number') return Number.isFinite(value);
  if (typeof model !== 'object' || model === null) return typeof value === typeof model;
  const fields = value as Record<string, unknown> | null | undefined;
  return Object.entries(model).every(([key, part]) => isLike(fields?.[key], part));
}
