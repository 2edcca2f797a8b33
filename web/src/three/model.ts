// One of three's models as the nodes and parts of a character, and the pose that it is in.
import { Matrix4, Vector3, type Mesh, type Object3D, type SkinnedMesh } from 'three';
import type { Input, Node, Part } from '../index.js';
import { unhidden } from './hiding.js';
import { isMesh, isSkinned, partOf, runsOf, type Run } from './parts.js';
import { vrmFacts, type Loaded, type VrmFacts } from './vrm.js';

/** A mesh, anything that holds some, or all that GLTFLoader or three-vrm has loaded. */
export type Model = Object3D | Loaded;

/** A node, and how to find its transform now. */
interface Link {
  object?: Object3D;
  parent: number | undefined;
  transform(): Matrix4;
}

export const scaling = (factor: number) => new Matrix4().makeScale(factor, factor, factor);
export const scaleOf = (matrix: Matrix4) => Math.cbrt(Math.abs(matrix.determinant()));

/** GLTFLoader takes dots and spaces out of names, and keeps the file's own aside. */
const nameOf = ({ name, userData }: Object3D): string =>
  typeof userData.name === 'string' ? userData.name : name;

const lineOf = (object: Object3D | null): Object3D[] =>
  object ? [object, ...lineOf(object.parent)] : [];

const isCrowd = (mesh: Mesh) => 'isInstancedMesh' in mesh || 'isBatchedMesh' in mesh;

/** The model's own `visible` is left out, since it may be off only until the hair is ready. */
function meshesIn(holder: Object3D): Mesh[] {
  return holder.children.flatMap((child) => {
    const own = isMesh(child) && !isCrowd(child) ? [child] : [];
    return (own[0] ? unhidden(own[0]) : child).visible ? [...own, ...meshesIn(child)] : [];
  });
}

export class Rig {
  readonly object: Object3D;
  readonly vrm: VrmFacts;
  readonly nodes: Input<Node>[];
  readonly parts: Input<Part>[];
  /** Where each part came from. */
  readonly sources: { mesh: Mesh; run: Run }[];
  /** The lowest object that holds every mesh and bone. The model's space is its own, times `size`. */
  private readonly root: Object3D;
  private readonly size: number;
  private readonly links: Link[] = [];
  private readonly places = new Map<Object3D, number>();

  /** With `isWhole`, the model's own object is the root, so that a clip can move any node in it. */
  constructor(model: Model, isWhole = false) {
    const object = (this.object = 'isObject3D' in model ? model : model.scene);
    this.vrm = vrmFacts(model);
    this.sources = (isMesh(object) ? [object] : meshesIn(object)).flatMap((mesh) =>
      runsOf(unhidden(mesh).geometry, mesh.material).map((run) => ({ mesh, run })),
    );
    if (!this.sources.length) throw new TypeError('hair needs a mesh with vertices to grow on');

    const meshes = this.sources.map(({ mesh }) => mesh);
    const attached = meshes.filter(isSkinned).filter(({ bindMode }) => bindMode !== 'detached');
    const held = new Set<Object3D>([
      ...meshes,
      ...attached.flatMap(({ skeleton }) => skeleton.bones),
    ]);
    if (isWhole) held.add(object);
    const [line, ...others] = [...held].map(lineOf);
    this.root = line.find((above) => others.every((each) => each.includes(above))) ?? line.at(-1)!;
    this.root.updateWorldMatrix(true, true);
    this.size = scaleOf(this.root.matrixWorld);
    if (!(this.size > 0)) throw new RangeError('hair cannot grow on a mesh with a scale of 0');

    // The root's turn and place are left out, so that what is found cannot depend on them.
    this.places.set(this.root, 0);
    this.links.push({ object: this.root, parent: undefined, transform: () => scaling(this.size) });
    if (!isMesh(object)) this.root.traverse((each) => 'isManeHair' in each || this.nodeOf(each));
    this.parts = this.sources.map(({ mesh, run }) => ({
      ...partOf(mesh, unhidden(mesh).geometry, run),
      name: nameOf(mesh),
      node: this.nodeOf(mesh),
      joints: isSkinned(mesh) ? this.jointsOf(mesh) : undefined,
    }));
    const transforms = this.transforms();
    this.nodes = this.links.map(({ object, parent }, i) => ({
      name: object && nameOf(object),
      humanoid: object && this.vrm.humanoidName(object),
      parent,
      transform: transforms.subarray(16 * i, 16 * i + 16),
    }));
  }

  /** Whether anything in it can move but the whole. */
  get deforms(): boolean {
    const { parts } = this;
    return parts.some(({ node, joints, morphCount }) => node !== 0 || joints || morphCount);
  }

  objectOf(node: number): Object3D | undefined {
    return this.links[node]?.object;
  }

  placeOf(object: Object3D): number | undefined {
    return this.places.get(object);
  }

  /** The name that the library has for what three calls `name`. */
  fileName(name: string): string {
    const link = this.links.find(({ object }) => object?.name === name);
    return link?.object ? nameOf(link.object) : name;
  }

  /** From the model's space to the scene's, as it is now. */
  toWorld(): Matrix4 {
    this.root.updateWorldMatrix(true, false);
    return this.root.matrixWorld.clone().scale(new Vector3().setScalar(1 / this.size));
  }

  /** Its nodes, for a character whose model's space is the scene's. */
  nodesInWorld(): Input<Node>[] {
    const [root, ...others] = this.nodes;
    return [{ ...root, transform: this.root.matrixWorld.toArray() }, ...others];
  }

  /** Sixteen numbers for each node, as it is now. */
  transforms(): Float32Array {
    const transforms = new Float32Array(16 * this.links.length);
    this.links.forEach((link, i) => link.transform().toArray(transforms, 16 * i));
    return transforms;
  }

  /** The morph weights of each part in turn, as they are now. */
  weights(): number[] {
    return this.sources.flatMap(({ mesh }, part) =>
      Array.from(
        { length: this.parts[part].morphCount ?? 0 },
        (_, i) => mesh.morphTargetInfluences?.[i] ?? 0,
      ),
    );
  }

  private nodeOf(object: Object3D, places = this.places, world?: number): number {
    const known = places.get(object);
    if (known !== undefined) return known;
    const above = object.parent;
    const parent = above ? this.nodeOf(above, places, world) : (world ?? 0);
    const from = above ?? (world === undefined ? this.root : null);
    this.links.push({ object, parent, transform: () => transformOf(object, from) });
    places.set(object, this.links.length - 1);
    return this.links.length - 1;
  }

  /** A detached mesh takes its bones' world for a space within its own, so it gets a copy of them. */
  private jointsOf(mesh: SkinnedMesh): number[] {
    const { bones } = mesh.skeleton;
    if (mesh.bindMode !== 'detached') return bones.map((bone) => this.nodeOf(bone));
    const transform = () => mesh.bindMatrix.clone().invert();
    const world = this.links.push({ parent: this.nodeOf(mesh), transform }) - 1;
    const copies = new Map<Object3D, number>();
    return bones.map((bone) => this.nodeOf(bone, copies, world));
  }
}

/** From an object's space to that of `from`, which is its parent unless it has been moved. */
function transformOf(object: Object3D, from: Object3D | null): Matrix4 {
  if (object.parent === from) {
    if (object.matrixAutoUpdate) object.updateMatrix();
    return object.matrix;
  }
  object.updateWorldMatrix(true, false);
  from?.updateWorldMatrix(true, false);
  return (from?.matrixWorld.clone().invert() ?? new Matrix4()).multiply(object.matrixWorld);
}
