// What shows modelled hair's pose in three: its bones, or else the vertices of its meshes.
import { BufferAttribute, Quaternion, type Mesh, type Object3D } from 'three';
import type { Modelled } from '../index.js';
import type { Rig } from './model.js';
import { compact, unpack } from './parts.js';

export interface Driven {
  /** The bones or the meshes. */
  readonly objects: Object3D[];
  /** Puts the bones back, so that the character is read without its hair's swing. */
  rest(): void;
  show(): void;
  dispose(): void;
}

export function drivenBones(modelled: Modelled, rig: Rig): Driven {
  const objects = modelled.readNodes().map(({ node }) => rig.objectOf(node)!);
  const rests = objects.map(({ quaternion }) => quaternion.clone());
  const turn = new Quaternion();
  // three-vrm turns off `matrixAutoUpdate` for its joints.
  const set = (i: number, by: Quaternion) => {
    objects[i].quaternion.multiplyQuaternions(by, rests[i]);
    objects[i].updateMatrix();
    objects[i].matrixWorldNeedsUpdate = true;
  };
  const rest = () => objects.forEach((_, i) => set(i, turn.identity()));
  const show = () => modelled.readNodes().forEach((node, i) => set(i, turn.fromArray(node.turn)));
  return { objects, rest, show, dispose: rest };
}

/** Gives a mesh a geometry of its own, with plain floats. Returns what undoes it. */
function makeWritable(mesh: Mesh): () => void {
  const { geometry, frustumCulled } = mesh;
  const own = geometry.clone();
  const all = Array.from({ length: geometry.getAttribute('position').count }, (_, i) => i);
  for (const name of ['position', 'normal'].filter((name) => geometry.hasAttribute(name)))
    own.setAttribute(name, new BufferAttribute(unpack(geometry.getAttribute(name), 3, all), 3));
  Object.assign(mesh, { geometry: own, frustumCulled: false });
  return () => {
    Object.assign(mesh, { geometry, frustumCulled });
    own.dispose();
  };
}

export function drivenMeshes(modelled: Modelled, rig: Rig): Driven {
  const parts = rig.sources.flatMap(({ mesh, run }, part) => {
    if (!modelled.swinging(part)) return [];
    const { used } = compact(mesh.geometry, run);
    const [position, normal] = [0, 1].map(() => new Float32Array(3 * used.length));
    return [{ mesh, part, used, arrays: { position, normal } }];
  });
  const objects = [...new Set(parts.map(({ mesh }) => mesh))];
  const undo = objects.map(makeWritable);
  const show = () => {
    for (const { mesh, part, used, arrays } of parts) {
      modelled.readPart(part, arrays.position, arrays.normal);
      for (const [name, from] of Object.entries(arrays)) {
        if (!mesh.geometry.hasAttribute(name)) continue;
        const to = mesh.geometry.getAttribute(name);
        used.forEach((at, i) => to.setXYZ(at, from[3 * i], from[3 * i + 1], from[3 * i + 2]));
        to.needsUpdate = true;
      }
    }
  };
  return { objects, rest: () => {}, show, dispose: () => undo.forEach((each) => each()) };
}
