// What the library makes of a head's file: its units, its axes, and the parts that are shown.
import { BufferAttribute } from 'three';
import type { Character, Mane, Style, Vec3 } from '../../src/index.js';
import { needsHead } from '../../src/three/fitting.js';
import { toMetres } from './placement.js';
import type { Axis, HeadFile } from './work.js';

type Model = NonNullable<HeadFile['model']>;

const AXES: Record<Axis, Vec3> = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };

function axisOf(way: Vec3): Axis {
  const sizes = way.map(Math.abs);
  return (['x', 'y', 'z'] as const)[sizes.indexOf(Math.max(...sizes))];
}

/** Joins vertices at exactly the same place, so that the mesh is shaded smoothly across seams. */
function weld(positions: Float32Array, indices: Uint32Array) {
  const places = new Map<string, number>();
  const kept: number[] = [];
  const joined = indices.map((index) => {
    const vertex = positions.subarray(3 * index, 3 * index + 3);
    const key = vertex.join();
    const place = places.get(key) ?? kept.push(...vertex) / 3 - 1;
    places.set(key, place);
    return place;
  });
  return { positions: Float32Array.from(kept), indices: joined };
}

function headOf(name: string, model: Model, character: Character): HeadFile {
  const { scale, up, head } = character.findings;
  const placement = { scale: Number(scale.toPrecision(6)), up: axisOf(up) };
  const { positions, indices } = character.mesh();
  new BufferAttribute(positions, 3).applyMatrix4(toMetres(placement).invert());
  const facing = Math.atan2(head.facing[0], head.facing[2]);
  return { name, ...placement, ...weld(positions, indices), model, facing };
}

/** The head that a model is, with all its parts shown. */
export function understand(mane: Mane, name: string, model: Model): HeadFile {
  const character = mane.createCharacter(model);
  try {
    return headOf(name, { ...model, up: character.findings.up }, character);
  } finally {
    character.dispose();
  }
}

/** Lends the character to grow a style on, at the head's scale and axis, and what is shown of it. */
export function withCharacter<T>(
  mane: Mane,
  { name, positions, indices, scale, up, ...head }: HeadFile,
  style: Style,
  use: (character: Character, shown: HeadFile) => T,
): T {
  const model = head.model ?? { nodes: [{}], parts: [{ mesh: { positions, indices } }] };
  const way = model.up && axisOf(model.up) === up ? model.up : AXES[up];
  const character = mane.createCharacter({ ...model, scale, up: way, hideHair: needsHead(style) });
  try {
    if (needsHead(style) && !character.findings.hasHead)
      throw new Error(
        'No head was found in it. It can wear Fur or Grass: choose one of those first.',
      );
    return use(character, headOf(name, model, character));
  } finally {
    character.dispose();
  }
}
