// The description of the passes in shaders/passes.h, which the native host is built from too.
import { GLSL } from './generated/shaders.js';
import type { ShaderName } from './shaders.js';

export interface TextureKind {
  sampler: string;
  format: string;
  /** Of an array texture, or 0. */
  slices: number;
  filter: string;
}

export interface TargetKind {
  colors: TextureKind[];
  depth: TextureKind | undefined;
  /** What its colours are cleared to. */
  blank: number;
}

export interface PassKind {
  vertex: ShaderName;
  fragment: ShaderName;
  target: TargetKind;
  color: string;
  depth: string;
}

/** One of the whole numbers that the shaders and their hosts share. */
export function constant(name: string): number {
  const text = GLSL['passes.h'] + GLSL['base.glsl'] + GLSL['lights.glsl'];
  const found = new RegExp(`\\b${name} = (\\d+)`).exec(text);
  if (!found) throw new Error(`the shaders have no constant ${name}`);
  return Number(found[1]);
}

/** The rows of the list `MANE_name`, by their first cells. */
function table<Row>(name: string, row: (...cells: string[]) => Row): Record<string, Row> {
  const list = GLSL['passes.h'].split(`#define MANE_${name}(X)`)[1].split('#')[0];
  const rows = Array.from(list.matchAll(/X\((.*)\)/g), ([, cells]) => cells.split(', '));
  return Object.fromEntries(rows.map(([key, ...cells]) => [key, row(...cells)]));
}

const texture = (...[sampler, format, slices, filter]: string[]): TextureKind => ({
  sampler,
  format,
  slices: Number(slices),
  filter,
});
export const SPRITE_TEXTURES = table('SPRITE_TEXTURES', texture);
export const TEXTURES = { ...table('TEXTURES', texture), ...SPRITE_TEXTURES };

const TARGETS = table<TargetKind>('TARGETS', (first, second, depth, blank) => ({
  colors: [first, second].filter((name) => name !== 'NONE').map((name) => TEXTURES[name]),
  depth: TEXTURES[depth],
  blank: blank === '0' ? 0 : constant(blank),
}));

const pass = (...[vertex, fragment, target, color, depth]: string[]): PassKind => ({
  vertex: `${vertex}.vert` as ShaderName,
  fragment: `${fragment}.frag` as ShaderName,
  target: TARGETS[target],
  color,
  depth,
});
export const PASSES = { ...table('PASSES', pass), ...table('SPRITE_PASSES', pass) };
