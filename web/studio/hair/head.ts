// What is shown of a head: as the room saves it, and as it draws it.
import { BufferAttribute, BufferGeometry, Matrix4 } from 'three';
import type { MeshArrays } from '../../src/index.js';
import type { BodyInfo } from '../../src/scene.js';
import type { Head } from './work.js';

/** Hair needs a mesh to ride on, so no head is a speck. */
const SPECK = {
  positions: Float32Array.of(0, 0, 0, 1e-4, 0, 0, 0, 1e-4, 0),
  indices: Uint32Array.of(0, 1, 2),
};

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

/** A scene's body in its file's own units and axes, and its facing as an angle. */
export function shownOf({ mesh = SPECK, toMetres, facing }: BodyInfo) {
  const positions = mesh.positions.slice();
  new BufferAttribute(positions, 3).applyMatrix4(new Matrix4().fromArray(toMetres).invert());
  return { ...weld(positions, mesh.indices), facing: Math.atan2(facing[0], facing[2]) };
}

/** A scene's body with its own vertices, for a clip to move. */
export function bodyGeometry({ mesh = SPECK }: BodyInfo): BufferGeometry {
  const { normals = new Float32Array(mesh.positions.length) }: MeshArrays = mesh;
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(mesh.positions.slice(), 3))
    .setAttribute('normal', new BufferAttribute(normals.slice(), 3))
    .setIndex(new BufferAttribute(mesh.indices, 1));
}

/** Upright and in metres, as a scene has the body. */
export function headGeometry(head: Head, { mesh = SPECK, toMetres }: BodyInfo): BufferGeometry {
  const { positions, indices } = typeof head === 'string' ? mesh : head;
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions.slice(), 3))
    .setIndex(new BufferAttribute(indices, 1))
    .applyMatrix4(new Matrix4().fromArray(toMetres));
  geometry.computeVertexNormals();
  return geometry;
}
