import { Box3, Mesh, Quaternion, Sphere, Vector3, type Material } from 'three';
import type { Look, Mane, Salon } from '../../src/index.js';
import type { Scene } from '../../src/scene.js';
import { ManeHair } from '../../src/three/index.js';
import { widened, type Detail } from './detail.js';
import { fibreIn, materialFor } from './fibre.js';
import { headGeometry } from './head.js';
import { freshScene, headIn, savedScene } from './scenes.js';
import { readWorkFile } from './work-file.js';
import type { Fibre, Head, Snapshot, Source } from './work.js';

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
  fibre: Fibre;
  readonly mesh: Mesh;
  readonly hair: ManeHair;
  readonly salon: Salon;
  /** Round the hair as it was first made, so that the view stays after a cut. */
  readonly bounds: Sphere;
  /** Round the roots: about where the skull is. */
  readonly skull: Sphere;

  private constructor(
    { mane, skin }: Supplies,
    private readonly scene: Scene,
    { head, source, fibre, look, bounds }: Omit<Snapshot, 'salon'>,
  ) {
    const worn = scene.worn();
    if (!worn.salon) {
      scene.dispose();
      throw new Error('The hair has no salon.');
    }
    [this.head, this.source, this.fibre, this.salon] = [head, source, fibre, worn.salon];
    this.mesh = new Mesh(headGeometry(head, scene.describeBody()), skin);
    this.mesh.castShadow = this.mesh.receiveShadow = true;
    this.hair = new ManeHair(mane, this.mesh, { worn, look });
    worn.hair.setWetting({ dryingTime: DRYING_SECONDS });

    const { offsets, points } = worn.hair.strands();
    const roots = new Box3();
    const point = new Vector3();
    for (const at of offsets.subarray(0, -1)) roots.expandByPoint(point.fromArray(points, 3 * at));
    this.skull = ballRound(roots);
    this.bounds = bounds
      ? new Sphere(new Vector3(...bounds.center), bounds.radius)
      : ballRound(new Box3().setFromArray(points));
  }

  /** Hair as its source has it. */
  static fromPlan(supplies: Supplies, { head, source }: Plan): Sitter {
    const { mane, detail } = supplies;
    if (source.kind === 'salon') {
      const saved = readWorkFile(mane, source);
      if (saved) return Sitter.fromSnapshot(supplies, { ...saved, head });
      const fresh = {
        fibre: fibreIn(mane, source.bytes),
        look: mane.defaults('look'),
        salon: source.bytes,
      };
      const sitter = Sitter.fromSnapshot(supplies, { head, source, ...fresh });
      Object.assign(sitter.look, widened(sitter.look, sitter.hair.hair.strandCount));
      return sitter;
    }
    const { scene, look } = freshScene(mane, head, source, detail);
    const { material, pinned, grip, toss } = scene.describeHair(0).def;
    const { diameter, friction } = material;
    const fibre = { diameter, friction, stiffness: 1, pinned, grip, toss };
    return new Sitter(supplies, scene, { head: headIn(scene, head), source, fibre, look });
  }

  static fromSnapshot(supplies: Supplies, snapshot: Snapshot): Sitter {
    return new Sitter(supplies, savedScene(supplies.mane, snapshot.head, snapshot.salon), snapshot);
  }

  setFibre({ mane }: Supplies, fibre: Fibre): void {
    this.salon.hair.setMaterial(materialFor(mane, this.salon.save(), fibre));
    this.fibre = fibre;
  }

  /** The same hair on another head. A style is grown again there, and done as it was here. */
  withHead(supplies: Supplies, head: Head): Sitter {
    const { source, fibre, look, salon } = this.snapshot();
    if (source.kind !== 'style')
      return Sitter.fromSnapshot(supplies, { head, source, fibre, look, salon });
    const grown = this.regrown(supplies, head);
    try {
      const turn = new Quaternion().setFromAxisAngle(UP, grown.facing - this.facing);
      grown.salon.imitate(this.salon, turn);
      grown.setFibre(supplies, fibre);
      return grown;
    } catch (error) {
      grown.dispose();
      throw error;
    }
  }

  /** Hair as its source has it, in this one's look. */
  regrown(supplies: Supplies, head = this.head): Sitter {
    const next = Sitter.fromPlan(supplies, { head, source: this.source });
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
    this.bounds.union(
      ballRound(new Box3().setFromArray(this.mesh.geometry.attributes.position.array)),
    );
  }

  /** How far the face is turned from +Z toward +X, in radians. */
  get facing(): number {
    return typeof this.head === 'string' ? 0 : (this.head.facing ?? 0);
  }

  /** Live: a change shows in the next frame. */
  get look(): Look {
    return this.hair.look;
  }

  snapshot(): Snapshot {
    const { head, source, fibre } = this;
    const bounds = { center: this.bounds.center.toArray(), radius: this.bounds.radius };
    const look = structuredClone(this.look);
    return { head, source, fibre, bounds, look, salon: this.salon.save() };
  }

  dispose(): void {
    this.hair.dispose();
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
