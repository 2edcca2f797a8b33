import type {
  Detail,
  Material,
  Pose,
  Preset,
  Snapshot,
  Soak,
  UploadDef,
  Wetting,
} from './generated/types.js';
import type { StrandArrays } from './library.js';
import { read, readMany } from './marshal.js';
import { Resource, floats, sized } from './resource.js';
import type { Salon } from './salon.js';
import { Upload } from './upload.js';
import type { Input, Matrix, Ramp, Vec3 } from './values.js';

/** The three guides that each strand follows, as places in `guides()`, and their weights. */
export interface Leads {
  guides: Uint32Array;
  weights: Float32Array;
}

/** How much of each strand there is, as `mane_span` of mane/gpu.h has it. */
export interface Spans {
  reaches: Float32Array;
  segments: Uint32Array;
  lengths: Float32Array;
}

/**
 * Strands on a body. Each `read…` gives a copy, in `into` if that has the right length. Places go
 * from the body's space through `pose`: the body's own if left out, or `{}` for none.
 */
export class Hair extends Resource {
  private knownGuidePoints: number | undefined;

  private get view(): number {
    return this.c.hair_strands(this.handle);
  }

  get strandCount(): number {
    return this.library.strandCount(this.view);
  }

  get pointCount(): number {
    return this.library.pointCount(this.view);
  }

  /** Strand i is points `offsets[i]` to `offsets[i + 1] - 1`. A salon's tools change them. */
  offsets(): Uint32Array {
    return this.library.offsets(this.view);
  }

  /** RGBA for each point, if it has paint. */
  paint(): Uint8Array | undefined {
    return this.library.paint(this.view);
  }

  /** A copy of all its arrays, in the groomed shape and the body's space. */
  strands(): StrandArrays {
    return this.library.strands(this.view);
  }

  /** Which strands are simulated. */
  guides(): Uint32Array {
    const count = new Uint32Array(1);
    const at = this.c.hair_guides(this.handle, count);
    return this.library.heap.copyOut(Uint32Array, at, count[0] ?? 0);
  }

  /** Give all five numbers. */
  setMaterial(material: Material): void {
    this.c.hair_set_material(this.handle, material);
  }

  /** How much of its groomed shape it keeps under gravity, from 0 to 1. */
  setHold(hold: number): void {
    this.c.hair_set_hold(this.handle, hold);
  }

  /** How much the body's hair pushes and rubs on it, from 0 to 4. */
  setVolume(volume: number): void {
    this.c.hair_set_volume(this.handle, volume);
  }

  /** A factor on its bending and twist, from 0.001 to 10,000. */
  setStiffness(stiffness: Input<Ramp>): void {
    this.c.hair_set_stiffness(this.handle, stiffness);
  }

  /** How soon a swing dies away, from 0 to 1. With 1 it stops without overshoot. */
  setDamping(damping: Input<Ramp>): void {
    this.c.hair_set_damping(this.handle, damping);
  }

  /** The pull back to its groomed shape, from 0 to 1. */
  setShape(shape: Input<Ramp>): void {
    this.c.hair_set_shape(this.handle, shape);
  }

  /** Sets its stiffness, damping and shape together. */
  setPreset(preset: Preset): void {
    this.c.hair_set_preset(this.handle, preset);
  }

  /** The finest level of detail that it may be at. Cameras may choose a coarser one. */
  setDetail(level: number): void {
    this.c.hair_set_detail(this.handle, level);
  }

  /** Its level of detail, and how much of it to draw. */
  readDetail(): Detail {
    const detail = {} as Detail;
    this.c.hair_read_detail(this.handle, detail);
    return detail;
  }

  /** Every strand's index, in an order in which the first so many are a fair sample. */
  readOrder(): Uint32Array {
    const order = new Uint32Array(this.strandCount);
    this.c.hair_read_order(this.handle, order, order.length);
    return order;
  }

  /** A box that holds all its points, which is found without reading them. */
  readBounds(pose?: Input<Pose>): { low: Vec3; high: Vec3 } {
    const [low, high] = [new Float32Array(3), new Float32Array(3)];
    this.c.hair_read_bounds(this.handle, pose, low, high);
    return { low: [...low] as Vec3, high: [...high] as Vec3 };
  }

  /** As `readPoints`, but only the first `strandCount` strands of `readOrder` are sure to be there. */
  readDrawnPoints(strandCount: number, pose?: Input<Pose>, into?: Float32Array): Float32Array {
    const points = sized(3 * this.pointCount, into);
    this.c.hair_read_drawn_points(this.handle, pose, strandCount, points, 12, points.length / 3);
    return points;
  }

  /** Three floats a point. */
  readPoints(pose?: Input<Pose>, into?: Float32Array): Float32Array {
    const points = sized(3 * this.pointCount, into);
    this.c.hair_read_points(this.handle, pose, points, 12, points.length / 3);
    return points;
  }

  /** Has each step end by placing its points, for `snapshot`. Its world is then stepped on the page. */
  keepSnapshots(keep = true): void {
    this.c.hair_keep_snapshots(this.handle, keep);
    if (this.gate) this.gate.needsSteps ||= keep;
  }

  /** A copy of its points after the last step, and of those a frame earlier, for motion vectors. */
  snapshot(): Required<Snapshot> | undefined {
    const { library } = this;
    const at = this.c.hair_snapshot(this.handle);
    if (!at) return undefined;
    const snapshot = read<Snapshot>(library.heap.view, at, 'snapshot');
    const count = library.heap.word(at + 8); // after the two arrays
    const [points, previous] = ['points', 'previous'].map((key) =>
      library.heap.copyOut(Float32Array, library.follow(at, 'snapshot', key), 3 * count),
    );
    return { ...snapshot, points, previous };
  }

  /** A bone for each segment of each guide, whose Z runs along it. */
  readBones(pose?: Input<Pose>): Matrix[] {
    const offsets = this.offsets();
    const count = this.guides().reduce(
      (sum, i) => sum + (offsets[i + 1] ?? 0) - (offsets[i] ?? 0) - 1,
      0,
    );
    const bones = new DataView(new ArrayBuffer(48 * count));
    this.c.hair_read_bones(this.handle, pose, bones, count);
    return readMany(bones, 0, 'affine', count);
  }

  // ---- Water ----

  setWetting(wetting: Input<Wetting> = {}): void {
    this.c.hair_set_wetting(this.handle, wetting);
  }

  /** Soaks all of it, or a region. A wetness of 0 is a towel. */
  soak(soak: Input<Soak> = {}): void {
    this.c.hair_soak(this.handle, soak);
  }

  /** From 0 to 1 for each point. */
  setWetness(wetness: ArrayLike<number>): void {
    this.c.hair_set_wetness(this.handle, floats(wetness), 4, wetness.length);
  }

  readWetness(into?: Float32Array): Float32Array {
    const wetness = sized(this.pointCount, into);
    this.c.hair_read_wetness(this.handle, wetness, 4, wetness.length);
    return wetness;
  }

  get isWet(): boolean {
    return this.c.hair_is_wet(this.handle);
  }

  // ---- For shaders that place the followers themselves, as in mane/gpu.h. ----

  private get guidePoints(): number {
    if (this.knownGuidePoints === undefined) {
      const { segments } = this.readSpans();
      this.knownGuidePoints = this.guides().reduce((sum, i) => sum + (segments[i] ?? 0) + 1, 0);
    }
    return this.knownGuidePoints;
  }

  /** Changes whenever an edit, an undo or a rollback changes its strands. */
  get revision(): number {
    return this.c.hair_revision(this.handle);
  }

  readSpans(): Spans {
    const words = new Uint32Array(3 * this.strandCount);
    this.c.hair_read_spans(this.handle, words, this.strandCount);
    const numbers = new Float32Array(words.buffer);
    return {
      reaches: numbers.filter((_, i) => i % 3 === 0),
      segments: words.filter((_, i) => i % 3 === 1),
      lengths: numbers.filter((_, i) => i % 3 === 2),
    };
  }

  readLeads(): Leads {
    const words = new Uint32Array(6 * this.strandCount);
    this.c.hair_read_leads(this.handle, words, this.strandCount);
    return {
      guides: words.filter((_, i) => i % 6 < 3),
      weights: new Float32Array(words.buffer).filter((_, i) => i % 6 >= 3),
    };
  }

  /** How far each point of each guide is from its groomed place, and the map to apply after. */
  readSway(pose?: Input<Pose>, into?: Float32Array): { sway: Float32Array; map: Matrix } {
    const sway = sized(3 * this.guidePoints, into);
    const map = new DataView(new ArrayBuffer(48));
    this.c.hair_read_sway(this.handle, pose, map, sway, this.guidePoints);
    return { sway, map: read(map, 0, 'affine') };
  }

  /** Five floats for each point of each guide: its position, closing and wetness. */
  readWetGuides(into?: Float32Array): Float32Array {
    const points = sized(5 * this.guidePoints, into);
    this.c.hair_read_wet_guides(this.handle, points, this.guidePoints);
    return points;
  }

  /** Seven floats for each strand: its root's turn, and its position. */
  readRoots(into?: Float32Array): Float32Array {
    const roots = sized(7 * this.strandCount, into);
    this.c.hair_read_roots(this.handle, roots, this.strandCount);
    return roots;
  }

  /** @internal Of its strands, or of a salon's clippings. Dispose of it apart from the hair. */
  upload(def: Input<UploadDef>, clipped?: Salon): Upload {
    const made = clipped
      ? this.c.upload_create(undefined, this.c.salon_clippings(clipped.handle, [0, 0, 0]), def)
      : this.c.upload_create(this.handle, undefined, def);
    return new Upload(this.library, made);
  }

  protected destroy(): void {
    this.c.hair_destroy(this.handle);
  }
}
