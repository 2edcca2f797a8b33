// One of three's meshes as a Mane body. Styles want a figure upright, facing +Z and in metres,
// which a geometry seldom is, so the body's space is the geometry's, turned and scaled to be so.
import {
  Box3,
  Matrix4,
  Quaternion,
  Vector3,
  type BufferAttribute,
  type InterleavedBufferAttribute,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import type { Body, BodyDef, Input, MeshArrays, Pose, Vec3Like } from '../index.js';

const TALLEST_FIGURE = 20; // a skinned mesh of more units than this is taken to be in centimetres
const AXES = [0, 1, 2].flatMap((i) => [1, -1].map((sign) => new Vector3().setComponent(i, sign)));
const UP = new Vector3(0, 1, 0);

export interface Placement {
  /** Metres to one of the scene's units: 1, or 0.01 for a skinned mesh more than 20 units long. */
  unit?: number;
  /** The way up in the geometry's own space. By default, its axis that now points most nearly up. */
  up?: Vec3Like;
  /** The way that the face looks there. By default, its axis nearest to the model's +Z. */
  facing?: Vec3Like;
}

const isMesh = (object: Object3D): object is Mesh => 'isMesh' in object;
const isSkinned = (mesh: Mesh): mesh is SkinnedMesh => 'isSkinnedMesh' in mesh;
const vectorOf = (v: Vec3Like) => ('x' in v ? new Vector3().copy(v) : new Vector3().fromArray(v));
const scaling = (factor: number) => new Matrix4().makeScale(factor, factor, factor);

/** The mesh of a model that has the most vertices. */
function largestMesh(model: Object3D): Mesh {
  const size = (mesh?: Mesh) => mesh?.geometry.getAttribute('position')?.count ?? 0;
  let largest: Mesh | undefined;
  model.traverse((part) => {
    if (isMesh(part) && size(part) > size(largest) && (part === model || !isMesh(model)))
      largest = part;
  });
  if (!largest) throw new TypeError('hair needs a mesh with vertices to grow on');
  return largest;
}

function topmost(object: Object3D): Object3D {
  return object.parent && !('isScene' in object.parent) ? topmost(object.parent) : object;
}

/** Plain numbers, however they are packed. */
function unpack(attribute: BufferAttribute | InterleavedBufferAttribute, size: number) {
  const values = new Float32Array(attribute.count * size);
  return values.map((_, i) => attribute.getComponent(Math.floor(i / size), i % size));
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

export class Attachment {
  readonly mesh: Mesh;
  /** What is taken for the wearer, all of which shades the hair. */
  readonly model: Object3D;
  readonly unit: number;
  /** From the geometry's space to the body's. */
  readonly toBody: Matrix4;
  /** The geometry in the body's space. */
  readonly shape: MeshArrays;
  /** From the body's space to the mesh's own, which for a skinned one need not be the geometry's. */
  private readonly toMesh: Matrix4;
  private readonly size: number;

  constructor(model: Object3D, placement: Placement) {
    const mesh = (this.mesh = largestMesh(model));
    this.model = model;
    topmost(model).updateWorldMatrix(true, false);
    topmost(model).updateMatrixWorld(true);
    const toWorld = isSkinned(mesh) ? this.skinning(mesh, this.firstBone(mesh)) : mesh.matrixWorld;
    const positions = unpack(mesh.geometry.getAttribute('position'), 3);
    const box = new Box3().setFromArray(positions).applyMatrix4(toWorld);
    const span = Math.max(...box.getSize(new Vector3()));
    this.unit = placement.unit ?? (isSkinned(mesh) && span > TALLEST_FIGURE ? 0.01 : 1);
    if (!(this.unit > 0 && this.unit < Infinity)) throw new RangeError('unit must be above 0');
    this.size = span * this.unit;

    const up = placement.up ? vectorOf(placement.up) : nearestAxis(toWorld, UP);
    const level = AXES.filter((axis) => axis.angleTo(up) > 1 && axis.angleTo(up) < Math.PI - 1);
    const front = frontOf(model === mesh ? topmost(mesh) : model);
    const facing = placement.facing
      ? vectorOf(placement.facing)
      : nearestAxis(toWorld, front, level);
    const left = new Vector3().crossVectors(up.normalize(), facing).normalize();
    if (!(left.length() > 0.5)) throw new RangeError('up and facing must be different directions');
    const turn = new Matrix4().makeBasis(left, up, left.clone().cross(up)).transpose();
    const metres = Math.cbrt(Math.abs(toWorld.determinant())) * this.unit;
    if (!(metres > 0)) throw new RangeError('hair cannot grow on a mesh with a scale of 0');
    this.toBody = turn.multiply(scaling(metres));
    this.toMesh = mesh.matrixWorld.clone().invert().multiply(toWorld).multiply(this.fromBody());
    this.shape = this.readShape(positions);
  }

  get deforms(): boolean {
    return isSkinned(this.mesh);
  }

  /** A body of this mesh, upright at the origin, where its hair is to be made. */
  bodyDef(): Input<BodyDef> {
    const { mesh } = this;
    const def = { mesh: this.shape, teleportDistance: Math.max(0.5, this.size / 4) };
    if (!isSkinned(mesh)) return def;
    const [bones, weights] = ['skinIndex', 'skinWeight'].map((name) =>
      unpack(mesh.geometry.getAttribute(name), 4),
    );
    return { ...def, boneCount: mesh.skeleton.bones.length, influences: { bones, weights } };
  }

  /** Tells the body where the mesh and its bones are now. */
  move(body: Body): void {
    const { mesh } = this;
    mesh.updateWorldMatrix(true, false);
    const toWorld = mesh.matrixWorld.clone().multiply(this.toMesh);
    // A mesh may be hidden by a scale of 0, which no body can have.
    if (toWorld.determinant() === 0) return;
    const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
    scaling(this.unit).multiply(toWorld).decompose(position, rotation, scale);
    const pose: Input<Pose> = { position, rotation: rotation.normalize(), scale };
    body.setPose(pose);
    if (!isSkinned(mesh)) return;

    const fromWorld = new Matrix4().compose(position, rotation, scale).invert();
    const [before, after] = [this.fromBody(), fromWorld.multiply(scaling(this.unit))];
    const matrices = new Float32Array(16 * mesh.skeleton.bones.length);
    mesh.skeleton.bones.forEach((bone, i) => {
      bone.updateWorldMatrix(true, false);
      this.skinning(mesh, i)
        .multiply(before)
        .premultiply(after)
        .toArray(matrices, 16 * i);
    });
    body.setBones(matrices);
  }

  private fromBody(): Matrix4 {
    return this.toBody.clone().invert();
  }

  /** The bone nearest to the skeleton's root among those that move a vertex. */
  private firstBone({ geometry, skeleton }: SkinnedMesh): number {
    const weights = unpack(geometry.getAttribute('skinWeight'), 4);
    const used = new Set(
      unpack(geometry.getAttribute('skinIndex'), 4).filter((_, i) => weights[i]),
    );
    const depth = (node?: Object3D | null): number => (node ? 1 + depth(node.parent) : 0);
    return [...used].sort((a, b) => depth(skeleton.bones[a]) - depth(skeleton.bones[b]))[0] ?? 0;
  }

  /** From the geometry's space to the world, for a vertex that only this bone moves. */
  private skinning(mesh: SkinnedMesh, bone: number): Matrix4 {
    const { bones, boneInverses } = mesh.skeleton;
    const skin = bones[bone].matrixWorld
      .clone()
      .multiply(boneInverses[bone])
      .multiply(mesh.bindMatrix);
    if (mesh.bindMode === 'attached') return skin;
    return skin.premultiply(mesh.bindMatrix.clone().invert()).premultiply(mesh.matrixWorld);
  }

  private readShape(positions: Float32Array): MeshArrays {
    const { index, attributes } = this.mesh.geometry;
    const point = new Vector3();
    for (let i = 0; i < positions.length; i += 3)
      point.fromArray(positions, i).applyMatrix4(this.toBody).toArray(positions, i);
    const indices = index
      ? Uint32Array.from(index.array)
      : new Uint32Array(positions.length / 3).map((_, i) => i);
    const { uv, color, normal } = attributes;
    const normals = normal && unpack(normal, 3);
    for (let i = 0; normals && i < normals.length; i += 3)
      point.fromArray(normals, i).transformDirection(this.toBody).toArray(normals, i);
    return {
      positions,
      indices,
      ...(normals && { normals }),
      ...(uv && { uvs: unpack(uv, 2) }),
      ...(color && { colors: unpack(color, 3) }),
    };
  }
}
