// A rigged figure for tests, in Node or in the browser.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const JOINTS = { Hips: 1, Spine: 1.2, Neck: 1.42, Head: 1.5 };

export interface Figure {
  model: THREE.Group;
  skin: THREE.SkinnedMesh;
  bones: Record<keyof typeof JOINTS, THREE.Bone>;
}

/** A head with a nose, a neck, and a slab down to the floor. It is coarse, so that tests are quick. */
export function bodyGeometry(): THREE.BufferGeometry {
  return mergeGeometries([
    new THREE.SphereGeometry(0.09, 16, 12).translate(0, 1.55, 0),
    new THREE.BoxGeometry(0.02, 0.03, 0.04).translate(0, 1.53, 0.09),
    new THREE.CylinderGeometry(0.04, 0.04, 0.14, 8).translate(0, 1.43, 0),
    new THREE.BoxGeometry(0.36, 1.37, 0.16, 2, 8, 1).translate(0, 0.685, 0),
  ]);
}

/** A shell over the top of the head. */
export const capGeometry = () =>
  new THREE.SphereGeometry(0.1, 16, 8, 0, 2 * Math.PI, 0, 1.3).translate(0, 1.55, 0);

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
export function figure(space = new THREE.Matrix4()): Figure {
  const model = new THREE.Group();
  const bones = Object.entries(JOINTS).map(([name, y]) => {
    const bone = Object.assign(new THREE.Bone(), { name });
    bone.position.set(0, y, 0).applyMatrix4(space);
    return bone;
  });
  bones.reduce<THREE.Object3D>((parent, bone) => (parent.attach(bone), bone), model);
  const geometry = weigh(bodyGeometry()).applyMatrix4(space);
  const skin = new THREE.SkinnedMesh(geometry, new THREE.MeshLambertMaterial({ color: 0xb89078 }));
  model.add(Object.assign(skin, { name: 'Body' })).updateMatrixWorld(true);
  skin.bind(new THREE.Skeleton(bones));
  const [Hips, Spine, Neck, Head] = bones;
  return { model, skin, bones: { Hips, Spine, Neck, Head } };
}
