import { Box3, Mesh, Quaternion, Sphere, Vector3, type Material } from 'three';
import type { Look, Mane, Salon } from '../../src/index.js';
import { ManeHair } from '../../src/three/index.js';
import { withCharacter } from './character.js';
import type { Detail } from './detail.js';
import { fibreIn, withFibre } from './fibre.js';
import { growStyle, readGroom, widened, type Groomed } from './grooms.js';
import { growsOn } from './guess.js';
import { headGeometry } from './head.js';
import { boxOf, toMetres } from './placement.js';
import { readWorkFile } from './work-file.js';
import type { Ball, Fibre, Head, Snapshot, Source } from './work.js';

/** Nobody waits the two minutes that real hair takes. */
export const DRYING_SECONDS = 60;
const FEWEST_GUIDES = 150;
const UP = new Vector3(0, 1, 0);
/** The head's geometry is upright and in metres already. */
const AS_IT_STANDS = { unit: 1, up: [0, 1, 0], facing: [0, 0, 1] };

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

/** A head and its hair, in a world of their own. It is made at the origin, and rests there. */
export class Sitter implements Plan {
  readonly head: Head;
  readonly source: Source;
  readonly salon: Salon;
  /** Round the hair as it was first made, so that the view stays after a cut. */
  readonly bounds: Sphere;
  /** Round the roots: about where the skull is. */
  readonly skull: Sphere;

  private constructor(
    plan: Plan,
    readonly mesh: Mesh,
    readonly hair: ManeHair,
    readonly fibre: Fibre,
    bounds?: Ball,
  ) {
    if (!hair.salon) throw new Error('The hair has no salon.');
    ({ head: this.head, source: this.source } = plan);
    this.salon = hair.salon;
    mesh.castShadow = mesh.receiveShadow = true;
    hair.hair.setWetting({ dryingTime: DRYING_SECONDS });

    const { offsets, points } = hair.hair.strands();
    const roots = new Box3();
    const point = new Vector3();
    for (const at of offsets.subarray(0, -1)) roots.expandByPoint(point.fromArray(points, 3 * at));
    this.skull = ballRound(roots);
    this.bounds = bounds
      ? new Sphere(new Vector3(...bounds.center), bounds.radius)
      : ballRound(boxOf(points));
  }

  /** Hair as its source has it. */
  static fromPlan(supplies: Supplies, plan: Plan): Sitter {
    const { mane, detail } = supplies;
    const { head, source } = plan;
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
    if (source.kind === 'groom')
      return Sitter.fromGroom(supplies, plan, readGroom(mane, source, detail));
    const { style } = source;
    if (typeof head === 'string')
      return Sitter.fromGroom(supplies, plan, growStyle(mane, mane.mannequin(), style, detail));
    return withCharacter(mane, head, style, (character, shown) =>
      Sitter.fromGroom(
        supplies,
        { head: shown, source },
        growStyle(mane, character, style, detail),
      ),
    );
  }

  static fromSnapshot({ mane, skin }: Supplies, snapshot: Snapshot): Sitter {
    const mesh = new Mesh(headGeometry(mane, snapshot.head), skin);
    const hair = new ManeHair(mane, mesh, {
      ...AS_IT_STANDS,
      salon: snapshot.salon,
      look: snapshot.look,
    });
    return new Sitter(snapshot, mesh, hair, snapshot.fibre, snapshot.bounds);
  }

  private static fromGroom(
    { mane, skin, detail }: Supplies,
    plan: Plan,
    { groom, look, fibre, drape }: Groomed,
  ): Sitter {
    try {
      const strands = groom.strands();
      const pointsEach = strands.points.length / 3 / groom.strandCount;
      const guides = Math.max(Math.round(detail.guidePoints / pointsEach), FEWEST_GUIDES);
      const { pinned, grip, toss } = fibre;
      const human = mane.defaults('hair').material;
      const material = {
        ...human,
        diameter: fibre.diameter,
        friction: fibre.friction,
        youngsModulus: human.youngsModulus * fibre.stiffness,
        shearModulus: human.shearModulus * fibre.stiffness,
      };
      const mesh = new Mesh(headGeometry(mane, plan.head), skin);
      const hair = new ManeHair(mane, mesh, {
        ...AS_IT_STANDS,
        groom: strands,
        hair: { guides, material, pinned, grip, toss, drape },
        salon: { maxLength: 0, floor: boxOf(strands.points).min.y - 3, undoBytes: 0 },
        look,
      });
      return new Sitter(plan, mesh, hair, fibre);
    } finally {
      groom.dispose();
    }
  }

  /** The same hair in another fibre. */
  withFibre(supplies: Supplies, fibre: Fibre): Sitter {
    const was = this.snapshot();
    const salon = withFibre(supplies.mane, was.salon, fibre);
    return Sitter.fromSnapshot(supplies, { ...was, fibre, salon });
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
      return grown.withFibre(supplies, fibre);
    } finally {
      grown.dispose();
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
  fits(): boolean {
    const { head, source, hair } = this;
    if (typeof head === 'string' || source.kind === 'style') return true;
    return growsOn(hair.hair.strands(), head, toMetres(head).invert());
  }

  /** Widens the view to take in the whole head. */
  frameHead(): void {
    this.bounds.union(ballRound(boxOf(this.mesh.geometry.getAttribute('position').array)));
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
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
  }
}

/** As wide as the box's longest side, which suits round things better than its diagonal does. */
function ballRound(box: Box3): Sphere {
  const radius = Math.max(...box.getSize(new Vector3()), 0.02) / 2;
  return new Sphere(box.getCenter(new Vector3()), radius);
}
