// A model as the library understands it. The body's space is that of its largest geometry, turned
// and scaled to be upright, facing +Z and in metres.
import { Box3, Matrix4, Quaternion, Vector3, type Mesh, type Object3D } from 'three';
import { ManeError } from '../error.js';
import type {
  Body,
  BodyOptions,
  Character,
  CharacterDef,
  Collider,
  Findings,
  Input,
  Mane,
  PartFindings,
  Role,
  Rule,
  Vec3Like,
} from '../index.js';
import { axesOf } from './axes.js';
import { hide, type Wish } from './hiding.js';
import { scaling, type Rig } from './model.js';
import type { ManeHairOptions, Patterns } from './options.js';
import { isSkinned } from './parts.js';

/** `up` and `facing` are in the space of `origin`'s geometry, and `head` is in the body's. */
export interface ModelFindings extends Findings {
  origin: Mesh;
  headBone: Object3D | undefined;
  /** One for each material of each mesh. */
  parts: (PartFindings & { mesh: Mesh; material: string })[];
}

export interface Reading {
  /** Whether to find its unit and axes, or else to take them as the scene has them. */
  isFigure: boolean;
  hideHair: boolean;
}

const vectorOf = (v: Vec3Like) => ('x' in v ? new Vector3().copy(v) : new Vector3().fromArray(v));

/** The one with the most vertices. A sword has an origin of its own, so skinned ones come first. */
function largest(meshes: Mesh[]): Mesh {
  const size = ({ geometry }: Mesh) => geometry.getAttribute('position').count;
  const candidates = meshes.some(isSkinned) ? meshes.filter(isSkinned) : meshes;
  return candidates.reduce((best, mesh) => (size(mesh) > size(best) ? mesh : best));
}

const BODY_KEYS = [
  'hide',
  'show',
  'roles',
  'hideHair',
  'colliders',
  'meshDetail',
  'teleportDistance',
  'teleportAngle',
];

function rulesOf(rig: Rig, { hide, show, roles = {} }: ManeHairOptions['body'] = {}) {
  const each = (patterns: Patterns | undefined, rule: Input<Rule>): Input<Rule>[] =>
    [patterns ?? []].flat().map((pattern) => ({ ...rule, pattern: rig.fileName(pattern) }));
  return [
    ...(Object.keys(roles) as Role[]).flatMap((role) => each(roles[role], { kind: 'role', role })),
    ...each(hide, { kind: 'hide' }),
    ...each(show, { kind: 'show' }),
  ];
}

function defOf(rig: Rig, origin: Mesh, options: ManeHairOptions, { isFigure, hideHair }: Reading) {
  const { unit, headBone } = options;
  const unknown = Object.keys(options.body ?? {}).find((key) => !BODY_KEYS.includes(key));
  if (unknown) throw new ManeError(`body has no "${unknown}"; it has ${BODY_KEYS.join(', ')}`);
  if (unit !== undefined && !(unit > 0 && unit < Infinity))
    throw new RangeError('unit must be above 0');
  const [up, facing] = [options.up, options.facing].map((way) => way && vectorOf(way).normalize());
  const stated = axesOf(origin, rig.object, up);
  if (
    !(
      stated.up
        .clone()
        .cross(facing ?? stated.facing)
        .length() > 1e-3
    )
  )
    throw new RangeError('up and facing must be different directions');
  if (rig.vrm.facesBack) stated.facing.negate();
  return {
    nodes: rig.nodes,
    parts: rig.parts,
    originPart: rig.sources.findIndex(({ mesh }) => mesh === origin),
    statedScale: 1,
    statedUp: stated.up,
    statedFacing: stated.facing,
    scale: unit ?? (isFigure ? 0 : 1),
    up: isFigure ? up : stated.up,
    facing: isFigure ? facing : (facing ?? stated.facing),
    headBone: headBone && rig.fileName(headBone),
    head: options.grow?.head,
    rules: rulesOf(rig, options.body),
    hideHair,
  };
}

export class Wearer {
  readonly def: Input<CharacterDef>;
  readonly character: Character;
  readonly findings: ModelFindings;
  readonly roles = new Map<Mesh, Role>();
  readonly deforms: boolean;
  readonly unit: number;
  /** All of a body but its mesh: upright at the origin, where its hair is to be made. */
  readonly bodyDef: BodyOptions;
  private readonly toModel: Matrix4;
  private readonly colliders: { node: number | undefined; collider: Input<Collider> }[];
  /** What the character was last posed by. */
  private shape: ArrayLike<number>[] | undefined;
  private placed: Matrix4 | undefined;
  private shows: (() => void)[] = [];

  constructor(
    mane: Mane,
    private readonly rig: Rig,
    options: ManeHairOptions,
    reading: Reading,
  ) {
    const origin = largest(rig.sources.map(({ mesh }) => mesh));
    this.def = defOf(rig, origin, options, reading);
    const character = (this.character = mane.createCharacter(this.def));
    const parts = rig.sources.map(({ mesh, run }, i) => ({
      ...character.parts[i],
      mesh,
      material: run.material.name,
    }));
    const headBone = rig.objectOf(character.findings.headNode);
    this.findings = { ...character.findings, origin, headBone, parts };
    // A part that is mostly modelled hair may hold the scalp too.
    for (const { mesh, role, hasScalp } of parts.filter(({ triangleCount }) => triangleCount))
      if (this.roles.get(mesh) !== 'skin') this.roles.set(mesh, hasScalp ? 'skin' : role);
    this.toModel = new Matrix4().fromArray(character.findings.fromModel).invert();
    this.deforms = rig.deforms;
    // The library's is a float, which cannot be exactly 0.01.
    this.unit = options.unit ?? Number(character.findings.scale.toPrecision(7));

    const { colliders = [], meshDetail, teleportDistance, teleportAngle } = options.body ?? {};
    const span = new Box3().setFromArray(character.mesh().positions).getSize(new Vector3());
    try {
      this.colliders = colliders.map(({ bone, ...collider }) => ({
        node: bone === undefined ? undefined : character.findNode(rig.fileName(bone)),
        collider,
      }));
      this.bodyDef = {
        colliders: this.placedColliders(true),
        meshDetail,
        teleportDistance: teleportDistance ?? Math.max(0.5, Math.max(...span) / 4),
        teleportAngle,
      };
    } catch (error) {
      character.dispose();
      throw error;
    }
  }

  /** All of it shades the hair. */
  get model(): Object3D {
    return this.rig.object;
  }

  /** The mesh whose child the hair is. */
  get carrier(): Mesh {
    return largest([...this.roles.keys()]);
  }

  /** Numbers that change with all that hair must settle into: the body's turn and shape. */
  posture(): number[] {
    const turn = this.rig.toWorld().elements.slice(0, 12);
    return [...turn, ...this.rig.transforms(), ...this.rig.weights()];
  }

  /** From the body's space to the scene's, in metres. */
  toWorld(): Matrix4 {
    return scaling(this.unit).multiply(this.rig.toWorld()).multiply(this.toModel);
  }

  /** Tells the body where the model and all in it are now. */
  move(body: Body, ifMoved = false): void {
    const { rig, character } = this;
    const toWorld = this.toWorld();
    // A model may be hidden by a scale of 0, which no body can have.
    if (toWorld.determinant() === 0) return;
    if (!(ifMoved && this.placed?.equals(toWorld))) {
      const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
      toWorld.decompose(position, rotation, scale);
      body.setPose({ position, rotation: rotation.normalize(), scale });
    }
    this.placed = toWorld;

    const [transforms, weights] = [rig.transforms(), rig.weights()];
    const shape = [transforms, weights];
    if (shape.every((numbers, i) => this.shape && areSame(numbers, this.shape[i]))) return;
    if (this.deforms) character.lead(body, transforms, weights);
    else character.pose(transforms, weights);
    if (this.colliders.some(({ node }) => node !== undefined))
      body.setColliders(this.placedColliders(false));
    this.shape = shape;
  }

  /** Hides in the scene what the character leaves out, until this is disposed of. */
  hideParts(): void {
    const wishes = new Map<Mesh, Wish>();
    const asHair = new Set<string>();
    this.findings.parts.forEach(({ mesh, material, hiddenTriangles, hiddenAsHair }, i) => {
      if (!hiddenTriangles) return;
      const wish = wishes.get(mesh) ?? { whole: !this.roles.has(mesh), corners: [] };
      const { start } = this.rig.sources[i].run;
      this.character.readShown(i).forEach((shown, k) => shown || wish.corners.push(start + 3 * k));
      wishes.set(mesh, wish);
      if (hiddenAsHair) asHair.add(mesh.name || material);
    });
    this.shows = [...wishes].map(([mesh, wish]) => hide(mesh, wish));
    if (!asHair.size) return;
    const names = JSON.stringify([...asHair]);
    console.info(
      `Mane hid the modelled hair in ${names}. To keep it, give body: { show: ${names} }.`,
    );
  }

  dispose(): void {
    for (const show of this.shows.splice(0)) show();
    this.character.dispose();
  }

  private placedColliders(inBindPose: boolean): Input<Collider>[] {
    return this.colliders.map(({ node, collider }) =>
      node === undefined ? collider : this.character.placeCollider(node, collider, inBindPose),
    );
  }
}

export function areSame(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}
