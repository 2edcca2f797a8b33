import { Box3, Mesh, Quaternion, Sphere, Vector3, type BufferGeometry, type Material } from 'three';
import type { Look, Mane, Salon } from '../../src/index.js';
import type { Scene } from '../../src/scene.js';
import { ManeHair } from '../../src/three/index.js';
import { Dancer } from './dancer.js';
import { qualityFor, widened, type Detail } from './detail.js';
import { direct, directionIn, type Direction } from './direction.js';
import { fibreIn, materialFor } from './fibre.js';
import { bodyGeometry, headGeometry } from './head.js';
import { freshScene, headIn, savedScene } from './scenes.js';
import { readWorkFile } from './work-file.js';
import {
  stylesIn,
  type Extras,
  type Face,
  type FaceStyle,
  type Fibre,
  type Head,
  type Snapshot,
  type Source,
} from './work.js';

/** Nobody waits the two minutes that real hair takes. */
export const DRYING_SECONDS = 60;
const UP = new Vector3(0, 1, 0);

/** What a head of hair is first made from. */
export interface Plan {
  head: Head;
  source: Source;
}

/** What sitters are made with. */
export interface Supplies {
  mane: Mane;
  skin: Material;
  detail: Detail;
}

/** A head and its hair, in a scene of their own. It is made at the origin, and rests there. */
export class Sitter implements Plan {
  readonly head: Head;
  readonly source: Source;
  readonly clip: number | undefined;
  fibre: Fibre;
  direction: Direction;
  readonly mesh: Mesh;
  /** The head in its bind pose, with the same triangles as the mesh has. */
  readonly still: BufferGeometry;
  readonly hair: ManeHair;
  readonly salon: Salon;
  readonly face = new Map<FaceStyle, ManeHair>();
  /** Round the hair as it was first made, so that the view stays after a cut. */
  readonly bounds: Sphere;
  /** Round the roots: about where the skull is. */
  readonly skull: Sphere;
  private readonly dancer: Dancer | undefined;

  private constructor(
    { mane, skin }: Supplies,
    private readonly scene: Scene,
    { head, source, fibre, look, bounds, face, clip }: Omit<Snapshot, 'salon'>,
    direction: () => Direction,
  ) {
    const worn = scene.worn();
    if (!worn.salon) {
      scene.dispose();
      throw new Error('The hair has no salon.');
    }
    [this.head, this.source, this.fibre, this.salon] = [head, source, fibre, worn.salon];
    [this.clip, this.direction] = [clip, direction()];
    const body = scene.describeBody();
    this.still = clip === undefined ? headGeometry(head, body) : bodyGeometry(body);
    this.mesh = new Mesh(clip === undefined ? this.still : this.still.clone(), skin);
    this.mesh.castShadow = this.mesh.receiveShadow = true;
    this.hair = new ManeHair(mane, this.mesh, { worn, look });
    stylesIn(face).forEach((style, i) => {
      const options = { worn: scene.worn(i + 1), look: face[style]!.look };
      this.face.set(
        style,
        Object.assign(new ManeHair(mane, this.mesh, options), { showDrops: false }),
      );
    });
    this.setDrying(DRYING_SECONDS);

    const { offsets, points } = worn.hair.strands();
    const roots = new Box3();
    const point = new Vector3();
    for (const at of offsets.subarray(0, -1)) roots.expandByPoint(point.fromArray(points, 3 * at));
    this.skull = ballRound(roots);
    this.bounds = bounds
      ? new Sphere(new Vector3(...bounds.center), bounds.radius)
      : ballRound(new Box3().setFromArray(points));
    if (clip !== undefined) this.dancer = new Dancer(scene, this.mesh.geometry, this.skull.center);
  }

  /** Hair as its source has it. */
  static fromPlan(supplies: Supplies, { head, source }: Plan, extras: Extras): Sitter {
    const { mane, detail } = supplies;
    if (source.kind === 'salon') {
      const saved = readWorkFile(mane, source);
      if (saved) return Sitter.fromSnapshot(supplies, { ...saved, head, ...extras });
      const fresh = {
        fibre: fibreIn(mane, source.bytes),
        look: mane.defaults('look'),
        salon: source.bytes,
      };
      const sitter = Sitter.fromSnapshot(supplies, { head, source, ...fresh, ...extras });
      Object.assign(sitter.look, widened(sitter.look, sitter.hair.hair.strandCount));
      return sitter;
    }
    const { scene, look } = freshScene(mane, head, source, detail, extras);
    const { material, pinned, grip, toss, stiffness, damping, shape } = scene.describeHair(0).def;
    const { diameter, friction } = material;
    const fibre = { diameter, friction, stiffness: 1, pinned, grip, toss };
    const made = { head: headIn(scene, head), source, fibre, look, ...extras };
    return new Sitter(supplies, scene, made, () => ({ stiffness, damping, shape }));
  }

  static fromSnapshot(supplies: Supplies, snapshot: Snapshot): Sitter {
    const { mane } = supplies;
    const { head, salon, face, clip } = snapshot;
    const scene = savedScene(mane, head, salon, { face, clip });
    // The library has checked the file by the time that this is asked for.
    return new Sitter(supplies, scene, snapshot, () => directionIn(mane, salon));
  }

  /** That of the scalp, and then those of the face. */
  get hairs(): ManeHair[] {
    return [this.hair, ...this.face.values()];
  }

  get salons(): Salon[] {
    return this.hairs.map(({ salon }) => salon!);
  }

  /** Scissors cut all that lies behind a swipe, so a fringe's trim must spare brows and lashes. */
  get cuttable(): Salon[] {
    return [this.salon, this.face.get('beard')?.salon].filter((salon) => salon !== undefined);
  }

  /** How far a clip has taken the head from where `bounds` and `skull` have it. */
  get drift(): Vector3 {
    return this.dancer?.drift ?? new Vector3();
  }

  setDetail(detail: Detail): void {
    for (const each of this.hairs) each.quality = qualityFor(detail, each.hair.pointCount);
  }

  setDrying(dryingTime: number): void {
    for (const { hair } of this.hairs) hair.setWetting({ dryingTime });
  }

  setDirection(direction: Direction): void {
    direct(this.salon.hair, direction);
    this.direction = direction;
  }

  step(seconds: number): void {
    this.dancer?.step(seconds);
    for (const each of this.hairs) each.update(seconds);
    this.hair.world.step(seconds);
  }

  /** A beard and brows go with the hair of the head. Lashes stay dark. */
  matchColours(): void {
    const { melanin, redness, dyed, color } = this.look;
    for (const [style, { look }] of this.face)
      if (style !== 'lashes') Object.assign(look, { melanin, redness, dyed, color });
  }

  setFibre({ mane }: Supplies, fibre: Fibre): void {
    this.salon.hair.setMaterial(materialFor(mane, this.salon.save(), fibre));
    this.fibre = fibre;
  }

  /**
   * The same hair on another head, or with other ties. A style is grown again, or a groom fitted
   * again, and done as it was here.
   */
  remade(supplies: Supplies, plan: Plan, extras: Extras): Sitter {
    const { source, fibre, look, salon } = this.snapshot();
    const staysPut = [source, plan.source].every(
      (each) => each.kind === 'salon' || (each.kind === 'groom' && !each.fit),
    );
    if (staysPut) return Sitter.fromSnapshot(supplies, { ...plan, fibre, look, salon, ...extras });
    const grown = this.regrown(supplies, plan, extras);
    try {
      const turn = new Quaternion().setFromAxisAngle(UP, grown.facing - this.facing);
      grown.salon.imitate(this.salon, turn);
      grown.setFibre(supplies, fibre);
      grown.setDirection(this.direction);
      return grown;
    } catch (error) {
      grown.dispose();
      throw error;
    }
  }

  /** Hair as its source has it, in this one's look. */
  regrown(supplies: Supplies, plan: Plan, extras: Extras): Sitter {
    const next = Sitter.fromPlan(supplies, plan, extras);
    const { width } = this.look.toon ? this.look : next.look;
    Object.assign(next.look, { ...this.look, width });
    return next;
  }

  /** Whether the roots lie on the head, if both came from files. */
  get fits(): boolean {
    const { head, source, scene } = this;
    return typeof head === 'string' || source.kind === 'style' || !scene.describeHair(0).isAdrift;
  }

  /** Widens the view to take in the whole head. */
  frameHead(): void {
    this.bounds.union(ballRound(new Box3().setFromArray(this.still.attributes.position.array)));
  }

  /** How far the face is turned from +Z toward +X, in radians. */
  get facing(): number {
    return typeof this.head === 'string' ? 0 : (this.head.facing ?? 0);
  }

  /** Live: a change shows in the next frame. */
  get look(): Look {
    return this.hair.look;
  }

  extras(): Extras {
    const face: Face = {};
    for (const [style, { salon, look }] of this.face)
      face[style] = { salon: salon!.save(), look: structuredClone(look) };
    return { face, clip: this.clip };
  }

  snapshot(): Snapshot {
    const { head, source, fibre } = this;
    const bounds = { center: this.bounds.center.toArray(), radius: this.bounds.radius };
    const look = structuredClone(this.look);
    return { head, source, fibre, bounds, look, salon: this.salon.save(), ...this.extras() };
  }

  dispose(): void {
    for (const each of this.hairs) each.dispose();
    this.scene.dispose();
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
  }
}

/** As wide as the box's longest side, which suits round things better than its diagonal does. */
function ballRound(box: Box3): Sphere {
  const radius = Math.max(...box.getSize(new Vector3()), 0.02) / 2;
  return new Sphere(box.getCenter(new Vector3()), radius);
}
