// Strands whose points come ready placed, and whose numbers may change: a salon's.
import { Box3, Vector3 } from 'three';
import type { Hair, Salon, StrandArrays } from '../index.js';
import { PointArray } from './arrays.js';
import { firstOf, lotOf } from './sample.js';
import { seedOf, Strands } from './strands.js';

type Posed = StrandArrays & { wetness?: Float32Array | undefined };

abstract class Placed extends Strands {
  private readonly array = new PointArray();

  protected get points() {
    return this.array.texture;
  }

  override dispose(): void {
    super.dispose();
    this.array.dispose();
  }

  protected upload(strands: Posed, chosen: Uint32Array, seedAt: (place: number) => number): void {
    const { offsets, points, wetness } = strands;
    this.describe(strands, chosen, seedAt);
    const texels = this.array.edit(this.pointCount);
    const [point, roots] = [new Vector3(), new Box3()];
    let at = 0;
    this.wetness = 0;
    this.bounds.makeEmpty();
    for (const strand of chosen) {
      roots.expandByPoint(point.fromArray(points, 3 * offsets[strand]));
      for (let k = offsets[strand]; k < offsets[strand + 1]; k++, at += 4) {
        this.bounds.expandByPoint(point.fromArray(points, 3 * k));
        point.toArray(texels, at);
        texels[at + 3] = wetness ? wetness[k] : 0;
        this.wetness += texels[at + 3] / this.pointCount;
      }
    }
    roots.getCenter(this.crown);
    // Curves bulge past their points.
    this.bounds.expandByScalar(this.bounds.getSize(point).length() / 100);
  }
}

export class SalonStrands extends Placed {
  private readonly seeds: Uint32Array;

  constructor(
    private readonly hair: Hair,
    private readonly chosen: Uint32Array,
    width: number,
  ) {
    super();
    const groomed = hair.strands();
    this.seeds = this.chosen.map((strand) => seedOf(groomed, strand, width));
  }

  update(): void {
    const { hair } = this;
    const strands = hair.strands();
    hair.readPoints(undefined, strands.points);
    const wetness = hair.isWet ? hair.readWetness() : undefined;
    this.upload({ ...strands, wetness }, this.chosen, (i) => this.seeds[i]);
  }
}

export class Clippings extends Placed {
  private ends: Vector3[] = [];

  constructor(
    private readonly salon: Salon,
    private readonly share: number,
  ) {
    super();
  }

  update(): void {
    const strands = this.salon.clippings();
    const chosen = firstOf(strands.offsets.length - 1).filter((i) => lotOf(i) < this.share);
    if (chosen.length || this.count) this.upload(strands, chosen, (i) => lotOf(i) * 2 ** 24);
    const { offsets, points } = strands;
    this.ends = Array.from(chosen, (i) => new Vector3().fromArray(points, 3 * offsets[i + 1] - 3));
  }

  /** The hair's box, with the pieces that are still near enough to share its shadow maps. */
  withNear(hair: Box3): Box3 {
    const reach = hair.getSize(new Vector3()).length();
    const near = this.ends.filter((end) => hair.distanceToPoint(end) < reach);
    return new Box3().setFromPoints(near).union(hair);
  }
}
