// Hides some or all of a mesh's triangles for as long as any hair asks for that.
import { BufferAttribute, BufferGeometry, type Mesh } from 'three';
import { cornerCount } from './parts.js';

interface Hidden {
  /** As the mesh had them. */
  geometry: BufferGeometry;
  visible: boolean;
  wishes: Set<Wish>;
}

export interface Wish {
  whole: boolean;
  /** The first corner of each triangle to hide. */
  corners: number[];
}

const HIDDEN = new WeakMap<Mesh, Hidden>();

/** The mesh as it would be with no hair on it. */
export const unhidden = (mesh: Mesh): Pick<Mesh, 'geometry' | 'visible'> =>
  HIDDEN.get(mesh) ?? mesh;

/** A geometry of the same buffers, since clones of the mesh may share its own. */
function without(geometry: BufferGeometry, corners: number[]): BufferGeometry {
  const { index, attributes, morphAttributes, morphTargetsRelative, groups, drawRange } = geometry;
  const indices = new Uint32Array(cornerCount(geometry)).map((_, i) => index?.getX(i) ?? i);
  // They are shrunk to points, so that groups and the numbers of faces hold.
  for (const first of corners) indices.fill(indices[first], first, first + 3);
  const shared = { attributes, morphAttributes, morphTargetsRelative, groups, drawRange };
  return Object.assign(new BufferGeometry(), shared).setIndex(new BufferAttribute(indices, 1));
}

/** Frees its index, and not the buffers that it shares. */
function release(geometry: BufferGeometry): void {
  const { attributes } = geometry;
  geometry.attributes = {};
  geometry.dispose();
  geometry.attributes = attributes;
}

function apply(mesh: Mesh, { geometry, visible, wishes }: Hidden): void {
  if (mesh.geometry !== geometry) release(mesh.geometry);
  // An invisible mesh would take its children with it.
  const vanishes = !mesh.children.length && [...wishes].some(({ whole }) => whole);
  const corners = vanishes ? [] : [...wishes].flatMap(({ corners }) => corners);
  mesh.visible = visible && !vanishes;
  mesh.geometry = corners.length ? without(geometry, corners) : geometry;
}

/** Returns what shows them again. */
export function hide(mesh: Mesh, wish: Wish): () => void {
  const { geometry, visible } = mesh;
  const hidden = HIDDEN.get(mesh) ?? { geometry, visible, wishes: new Set() };
  HIDDEN.set(mesh, hidden);
  hidden.wishes.add(wish);
  apply(mesh, hidden);
  return () => {
    hidden.wishes.delete(wish);
    apply(mesh, hidden);
    if (!hidden.wishes.size) HIDDEN.delete(mesh);
  };
}
