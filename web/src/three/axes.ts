// What the scene says of a mesh's axes: which of them points up now, and which to the front.
import { Matrix4, Quaternion, Vector3, type Mesh, type Object3D, type SkinnedMesh } from 'three';
import { isSkinned } from './parts.js';

const AXES = [0, 1, 2].flatMap((i) => [1, -1].map((sign) => new Vector3().setComponent(i, sign)));
const UP = new Vector3(0, 1, 0);

const depthOf = (object: Object3D | null): number => (object ? 1 + depthOf(object.parent) : 0);

function topmost(object: Object3D): Object3D {
  return object.parent && !('isScene' in object.parent) ? topmost(object.parent) : object;
}

function nearestAxis(toWorld: Matrix4, way: Vector3, axes = AXES): Vector3 {
  const nearness = (axis: Vector3) => axis.clone().transformDirection(toWorld).dot(way);
  return axes.reduce((best, axis) => (nearness(axis) > nearness(best) ? axis : best));
}

/** The way that a model faces: its +Z, or what takes the place of that if it has been stood up. */
function frontOf({ matrixWorld }: Object3D): Vector3 {
  const stood = new Quaternion().setFromUnitVectors(UP, nearestAxis(matrixWorld, UP));
  return new Vector3(0, 0, 1).applyQuaternion(stood).transformDirection(matrixWorld);
}

/** From the geometry's space to the world, by way of the bone that is nearest to the root. */
function skinning(mesh: SkinnedMesh): Matrix4 {
  const { bones, boneInverses } = mesh.skeleton;
  const depths = bones.map(depthOf);
  const first = depths.indexOf(Math.min(...depths));
  bones[first].updateWorldMatrix(true, false);
  const skin = bones[first].matrixWorld
    .clone()
    .multiply(boneInverses[first])
    .multiply(mesh.bindMatrix);
  if (mesh.bindMode === 'attached') return skin;
  return skin.premultiply(mesh.bindMatrix.clone().invert()).premultiply(mesh.matrixWorld);
}

/** In the geometry's space. With `up` given, the facing is square to that. */
export function axesOf(mesh: Mesh, model: Object3D, givenUp?: Vector3) {
  const toWorld = isSkinned(mesh) ? skinning(mesh) : mesh.matrixWorld;
  const up = givenUp ?? nearestAxis(toWorld, UP);
  const level = AXES.filter((axis) => axis.angleTo(up) > 1 && axis.angleTo(up) < Math.PI - 1);
  const facing = nearestAxis(toWorld, frontOf(model === mesh ? topmost(mesh) : model), level);
  return { up: up.clone(), facing: facing.clone() };
}
