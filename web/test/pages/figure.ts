// A rigged figure for tests, in Node or in the browser: the mannequin on four bones.
import * as THREE from 'three';
import type { Mane } from '../../src/index.js';

const JOINTS = { Hips: 1, Spine: 1.2, Neck: 1.42, Head: 1.5 };

export interface Figure {
  model: THREE.Group;
  skin: THREE.SkinnedMesh;
  bones: Record<keyof typeof JOINTS, THREE.Bone>;
}

export function mannequinGeometry(mane: Mane): THREE.BufferGeometry {
  const { positions, indices } = mane.mannequin();
  return new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setIndex(new THREE.BufferAttribute(indices, 1));
}

/** A shell over the top of the head. */
export const capGeometry = () =>
  new THREE.SphereGeometry(0.115, 16, 8, 0, 2 * Math.PI, 0, 1.3).translate(0, 1.55, 0);

/** Gives each vertex to the highest bone below it. */
export function weigh(geometry: THREE.BufferGeometry): THREE.BufferGeometry {
  const { position } = geometry.attributes;
  const bone = (i: number) => Object.values(JOINTS).findLastIndex((y) => y < position.getY(i));
  const each = (value: (i: number) => number) =>
    Array.from({ length: 4 * position.count }, (_, i) => (i % 4 ? 0 : value(i / 4)));
  return geometry
    .setAttribute(
      'skinIndex',
      new THREE.Uint16BufferAttribute(
        each((i) => Math.max(bone(i), 0)),
        4,
      ),
    )
    .setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(
        each(() => 1),
        4,
      ),
    );
}

/** `space` takes it from metres, with Y up and facing +Z, to the model's own. */
export function figure(mane: Mane, space = new THREE.Matrix4()): Figure {
  const model = new THREE.Group();
  const bones = Object.entries(JOINTS).map(([name, y]) => {
    const bone = Object.assign(new THREE.Bone(), { name });
    bone.position.set(0, y, 0).applyMatrix4(space);
    return bone;
  });
  bones.reduce<THREE.Object3D>((parent, bone) => (parent.attach(bone), bone), model);
  const geometry = weigh(mannequinGeometry(mane)).applyMatrix4(space);
  geometry.computeVertexNormals();
  const skin = new THREE.SkinnedMesh(geometry, new THREE.MeshLambertMaterial({ color: 0xb89078 }));
  model.add(Object.assign(skin, { name: 'Body' })).updateMatrixWorld(true);
  skin.bind(new THREE.Skeleton(bones));
  const [Hips, Spine, Neck, Head] = bones;
  return { model, skin, bones: { Hips, Spine, Neck, Head } };
}
