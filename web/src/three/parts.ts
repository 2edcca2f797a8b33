// One of three's meshes as a character's parts: one for each material that it shows.
import {
  Matrix4,
  type BufferAttribute,
  type BufferGeometry,
  type InterleavedBufferAttribute,
  type Material,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import type { Input, Part } from '../index.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

// Unlike getComponent, these read half floats too.
const GETTERS = ['getX', 'getY', 'getZ', 'getW'] as const;

/** A run of a geometry's corners, three to a triangle. */
export interface Run {
  start: number;
  end: number;
  material: Material;
}

export const isMesh = (object: Object3D): object is Mesh => 'isMesh' in object;
export const isSkinned = (mesh: Mesh): mesh is SkinnedMesh =>
  'skeleton' in mesh && Boolean(mesh.skeleton) && mesh.geometry.hasAttribute('skinIndex');

export const cornerCount = ({ index, attributes }: BufferGeometry): number =>
  (index ?? (attributes.position as Attribute | undefined))?.count ?? 0;

/** What three draws. A run that it draws twice, as for an outline, counts once. */
export function runsOf(geometry: BufferGeometry, material: Material | Material[]): Run[] {
  const { groups, drawRange } = geometry;
  const last = Math.min(cornerCount(geometry), drawRange.start + drawRange.count);
  const whole = [{ start: 0, count: Infinity, materialIndex: 0 }];
  const runs = new Map<string, Run>();
  for (const group of Array.isArray(material) ? groups : whole) {
    const own = [material].flat().at(group.materialIndex ?? 0);
    const start = Math.max(group.start, drawRange.start);
    const end = start + 3 * Math.floor((Math.min(group.start + group.count, last) - start) / 3);
    const key = `${start} ${end}`;
    if (own?.visible && end > start && !runs.has(key)) runs.set(key, { start, end, material: own });
  }
  return [...runs.values()];
}

/** The run's triangles, over only the vertices that they use: a VRM's meshes share all theirs. */
export function compact({ index, attributes }: BufferGeometry, { start, end }: Run) {
  const corners = new Uint32Array(end - start).map((_, i) => index?.getX(start + i) ?? start + i);
  const places = new Uint32Array(attributes.position.count);
  for (const corner of corners) places[corner] = 1;
  const used: number[] = [];
  places.forEach((isUsed, vertex) => isUsed && (places[vertex] = used.push(vertex) - 1));
  // A corner that is out of range stays so, for the library to refuse.
  return { used, indices: corners.map((corner) => places[corner] ?? corner) };
}

/** Plain numbers, however they are packed. */
export function unpack(attribute: Attribute, size: number, vertices: number[]): Float32Array {
  const values = new Float32Array(size * vertices.length);
  for (let i = 0; i < vertices.length; i++)
    for (let k = 0; k < Math.min(size, attribute.itemSize); k++)
      values[size * i + k] = attribute[GETTERS[k]](vertices[i]);
  return values;
}

function morphsOf(geometry: BufferGeometry, used: number[], positions: Float32Array): Input<Part> {
  const targets = geometry.morphAttributes.position ?? [];
  if (!targets.length) return {};
  const morphs = new Float32Array(targets.length * positions.length);
  targets.forEach((target, i) => {
    const values = unpack(target, 3, used);
    const moves = geometry.morphTargetsRelative ? values : values.map((x, k) => x - positions[k]);
    morphs.set(moves, i * positions.length);
  });
  return { morphCount: targets.length, morphs };
}

function skinOf({ geometry, skeleton, bindMatrix }: SkinnedMesh, used: number[]): Input<Part> {
  const [bones, weights] = ['skinIndex', 'skinWeight'].map((name) =>
    unpack(geometry.getAttribute(name), 4, used),
  );
  const inverseBinds = new Float32Array(16 * skeleton.bones.length);
  skeleton.boneInverses.forEach((inverse, i) =>
    new Matrix4().multiplyMatrices(inverse, bindMatrix).toArray(inverseBinds, 16 * i),
  );
  return { inverseBinds, influences: { bones, weights } };
}

/** All of a part but its name and its nodes. Its morph targets are at 0, wherever a clip has them. */
export function partOf(mesh: Mesh, geometry: BufferGeometry, run: Run): Input<Part> {
  const { used, indices } = compact(geometry, run);
  const read = (name: string, size: number) =>
    geometry.hasAttribute(name) ? unpack(geometry.getAttribute(name), size, used) : undefined;
  const positions = unpack(geometry.getAttribute('position'), 3, used);
  const [normals, uvs, colors] = [read('normal', 3), read('uv', 2), read('color', 3)];
  return {
    material: run.material.name,
    mesh: { positions, indices, normals, uvs, colors },
    ...morphsOf(geometry, used, positions),
    ...(isSkinned(mesh) && skinOf(mesh, used)),
  };
}
