import { BufferAttribute, BufferGeometry } from 'three';
import type { Mane } from '../../src/index.js';
import { toMetres } from './placement.js';
import type { Head } from './work.js';

/** Upright and in metres. Hair needs a mesh to ride on, so no head is a speck. */
export function headGeometry(mane: Mane, head: Head): BufferGeometry {
  const none = {
    positions: Float32Array.of(0, 0, 0, 1e-4, 0, 0, 0, 1e-4, 0),
    indices: Uint32Array.of(0, 1, 2),
  };
  const mesh = head === 'mannequin' ? mane.mannequin() : head === 'none' ? none : head;
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(mesh.positions.slice(), 3))
    .setIndex(new BufferAttribute(mesh.indices, 1));
  if (typeof head !== 'string') geometry.applyMatrix4(toMetres(head));
  geometry.computeVertexNormals();
  return geometry;
}
