// All the solid meshes of a model as one skinned mesh, so that a pass draws them with one call.
import {
  BackSide,
  BufferAttribute,
  BufferGeometry,
  FrontSide,
  Matrix4,
  Mesh,
  Sphere,
  Vector3,
  type InterleavedBufferAttribute,
  type Side,
} from 'three';
import { TEXTURES } from '../passes.js';
import { ShaderArray } from './arrays.js';
import { isSkinned } from './parts.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** How a mesh is to be drawn in this frame. */
export interface Showing {
  side: Side;
  /** Whether the hair darkens it. */
  lit: boolean;
}

const ATTRIBUTES = ['position', 'normal', 'skinIndex', 'skinWeight'];
/** Three rows of its matrix; and the side that is drawn, whether it is shown, and whether lit. */
const JOINT_FLOATS = 16;
const MOST_CHANGES = 2; // of a mesh's geometry, after which it is left out

export const hasInstances = (mesh: Mesh): boolean =>
  'isInstancedMesh' in mesh || 'isInstancedBufferGeometry' in mesh.geometry;

const versionOf = (attribute: Attribute | null | undefined) =>
  attribute && ('data' in attribute ? attribute.data : attribute).version;

/** What changes when a mesh has to be copied again. */
function stampOf({ geometry }: Mesh): unknown[] {
  const attributes = [geometry.index, ...ATTRIBUTES.map((name) => geometry.getAttribute(name))];
  const { start, count } = geometry.drawRange;
  return [start, count, ...attributes, ...attributes.map(versionOf)];
}

function cornersOf({ index, attributes, drawRange }: BufferGeometry): Uint32Array {
  const end = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count);
  const count = 3 * Math.max(Math.floor((end - drawRange.start) / 3), 0);
  const corners = new Uint32Array(count);
  for (let i = 0, at = drawRange.start; i < count; i++, at++) corners[i] = index?.getX(at) ?? at;
  return corners;
}

class Piece {
  readonly stamp: unknown[];
  /** The bones that its vertices use, as places in its skeleton. A rigid mesh has one joint. */
  private readonly bones = new Map<number, number>();
  private morphs: number[] = [];

  constructor(
    private readonly mesh: Mesh,
    private readonly into: Record<string, BufferAttribute>,
    private readonly firstVertex: number,
    private readonly firstJoint: number,
  ) {
    this.stamp = stampOf(mesh);
    const { position, normal, skinIndex, skinWeight } = mesh.geometry.attributes;
    for (let i = 0, to = firstVertex; i < position.count; i++, to++) {
      into.position.setXYZ(to, position.getX(i), position.getY(i), position.getZ(i));
      if (normal) into.normal.setXYZ(to, normal.getX(i), normal.getY(i), normal.getZ(i));
      for (let k = 0; k < 4; k++) {
        const weight = isSkinned(mesh) ? skinWeight.getComponent(i, k) : Number(k === 0);
        const bone = weight && isSkinned(mesh) ? skinIndex.getComponent(i, k) : 0;
        if (!this.bones.has(bone)) this.bones.set(bone, firstJoint + this.bones.size);
        into.joints.setComponent(to, k, this.bones.get(bone) as number);
        into.weights.setComponent(to, k, weight);
      }
    }
  }

  get jointCount(): number {
    return this.bones.size;
  }

  pose(joints: Float32Array, showing: Showing | undefined): void {
    const { mesh } = this;
    if (!showing) {
      const first = JOINT_FLOATS * this.firstJoint;
      return void joints.fill(0, first, first + JOINT_FLOATS * this.jointCount);
    }
    const { side, lit } = showing;
    const facing = side === FrontSide ? 1 : side === BackSide ? -1 : 0;
    const flags = [facing * Math.sign(mesh.matrixWorld.determinant()), 1, Number(lit), 0];
    const [toWorld, matrix] = [mesh.matrixWorld.clone(), new Matrix4()];
    const skin = isSkinned(mesh) ? mesh : undefined;
    if (skin) toWorld.multiply(skin.bindMatrixInverse);
    for (const [bone, joint] of this.bones) {
      const moved = skin?.skeleton.bones[bone];
      matrix.copy(toWorld);
      if (moved) matrix.multiply(moved.matrixWorld).multiply(skin.skeleton.boneInverses[bone]);
      if (skin) matrix.multiply(skin.bindMatrix);
      matrix.transpose().toArray(joints, JOINT_FLOATS * joint);
      joints.set(flags, JOINT_FLOATS * joint + 12);
    }
    this.morph();
  }

  /** Few of a face's targets are in use at once, and so they cost less here than in each view. */
  private morph(): void {
    const { geometry, morphTargetInfluences: weights = [] } = this.mesh;
    if (weights.every((weight, i) => weight === (this.morphs[i] ?? 0))) return;
    this.morphs = [...weights];
    const used = (geometry.morphAttributes.position ?? [])
      .map((target, i) => ({ target, weight: weights[i] }))
      .filter(({ weight }) => weight);
    const taken = used.reduce((sum, { weight }) => sum + weight, 0);
    const [rest, to] = [geometry.attributes.position, this.into.position];
    const [sum, point] = [new Vector3(), new Vector3()];
    for (let i = 0; i < rest.count; i++) {
      sum
        .fromBufferAttribute(rest, i)
        .multiplyScalar(geometry.morphTargetsRelative ? 1 : 1 - taken);
      for (const { target, weight } of used)
        sum.addScaledVector(point.fromBufferAttribute(target, i), weight);
      sum.toArray(to.array, 3 * (this.firstVertex + i));
    }
    to.addUpdateRange(3 * this.firstVertex, 3 * rest.count);
    to.needsUpdate = true;
  }
}

export class Hull {
  readonly mesh = Object.assign(new Mesh(new BufferGeometry()), { frustumCulled: false });
  /** For `u_joints`. */
  readonly joints = new ShaderArray(TEXTURES.STRANDS);
  private pieces = new Map<Mesh, Piece>();
  private jointCount = 0;
  private readonly changes = new WeakMap<Mesh, number>();

  /** Not one whose vertices keep changing, as those of simulated cloth do, nor a crowd. */
  takes(mesh: Mesh): boolean {
    const isRestless = (this.changes.get(mesh) ?? 0) > MOST_CHANGES;
    return !hasInstances(mesh) && !isRestless && mesh.geometry.hasAttribute('position');
  }

  /** Takes these meshes as they are now. Others that it has had are kept, in case they come back. */
  show(shown: Map<Mesh, Showing>): void {
    const unknown = [...shown.keys()].filter((mesh) => {
      const known = this.pieces.get(mesh)?.stamp;
      if (known && stampOf(mesh).every((each, i) => each === known[i])) return false;
      if (known) this.changes.set(mesh, (this.changes.get(mesh) ?? 0) + 1);
      return true;
    });
    if (unknown.length) {
      const kept = [...this.pieces.keys()].filter((mesh) => mesh.parent && this.takes(mesh));
      this.build([...new Set([...shown.keys(), ...kept])]);
    }
    const joints = new Float32Array(this.joints.edit(4 * JOINT_FLOATS * this.jointCount).buffer);
    for (const [mesh, piece] of this.pieces) piece.pose(joints, shown.get(mesh));
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.joints.dispose();
  }

  private build(meshes: Mesh[]): void {
    const count = meshes.reduce((sum, { geometry }) => sum + geometry.attributes.position.count, 0);
    const floats = (size: number) => new BufferAttribute(new Float32Array(size * count), size);
    const attributes = {
      position: floats(3),
      normal: floats(3),
      joints: floats(4),
      weights: floats(4),
    };
    const corners = meshes.map(({ geometry }) => cornersOf(geometry));
    const index = new Uint32Array(corners.reduce((sum, { length }) => sum + length, 0));
    this.pieces = new Map();
    this.jointCount = 0;
    let [vertex, corner] = [0, 0];
    meshes.forEach((mesh, i) => {
      const piece = new Piece(mesh, attributes, vertex, this.jointCount);
      this.pieces.set(mesh, piece);
      for (const own of corners[i]) index[corner++] = vertex + own;
      vertex += mesh.geometry.attributes.position.count;
      this.jointCount += piece.jointCount;
    });
    this.mesh.geometry.dispose();
    this.mesh.geometry = Object.assign(new BufferGeometry(), {
      attributes,
      boundingSphere: new Sphere(),
    });
    this.mesh.geometry.setIndex(new BufferAttribute(index, 1));
  }
}
