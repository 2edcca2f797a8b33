// Strands on the GPU: a hair, whose followers the GPU places, or clippings, which come placed.
// Only the drawn share is uploaded, so that every pass costs in proportion to it.
import { Box3, Matrix4, Vector3 } from 'three';
import { ENUMS } from '../generated/tables.js';
import type { Hair, Salon, UploadArray, UploadDef, UploadState } from '../index.js';
import { constant, TEXTURES } from '../passes.js';
import type { Upload } from '../upload.js';
import { ROW, rowsFor, ShaderArray } from './arrays.js';
import type { Gpu } from './gpu.js';
import type { LookUniform } from './look.js';
import type { Quality } from './quality.js';
import { Targets } from './targets.js';

const PROBES = constant('PROBES');
const ARRAYS = ENUMS.upload_array as UploadArray[];
const WET_FLOATS = 5; // of a mane_wet_point, whose last is its wetness

// Curves bulge past their points, and a swinging follower strays from its guides.
const SLACK = 1 / 40;

export class Strands {
  /** How many are drawn. */
  count = 0;
  /** How many have had their ambient light found. */
  probed = 0;
  /** Toon hair makes a lock of one strand in so many. */
  lockStep = 1;
  readonly bounds = new Box3();
  /** The mean over the points of their guides. */
  wetness = 0;
  protected readonly arrays = Object.fromEntries(
    ARRAYS.map((name) => [name, new ShaderArray(TEXTURES[name.toUpperCase()])]),
  );
  private readonly targets: Record<string, Targets | undefined> = {};
  private readonly uniforms: Record<string, unknown> = { u_wetness: null };
  /** From the units of the strands' own widths to metres. */
  private scale = 1;
  /** Makes up for the strands that its level of detail leaves out. */
  private thinning = 1;

  constructor(protected upload: Upload) {}

  /** Reads where the strands are now. To be called aside from three's frame. */
  update(gpu: Gpu): void {
    const state = this.upload.update();
    const { strandCount, pointCount, bytes, low, high } = state;
    [this.count, this.lockStep, this.scale] = [strandCount, state.lockStep, state.scale];
    this.thinning = this.upload.widening;
    this.bounds.set(new Vector3(...low), new Vector3(...high));
    this.bounds.expandByScalar(SLACK * this.bounds.getSize(new Vector3()).length());
    this.fillArrays(state);
    Object.assign(this.uniforms, {
      u_is_wet: this.uniforms.u_has_wet,
      u_strand_count: strandCount,
      u_map: new Matrix4().fromArray(state.map),
      u_crown: state.crown,
      ...this.roomFor('SKY', (PROBES * bytes[ARRAYS.indexOf('strands')]) / 16).uniforms,
    });
    const wet = new Float32Array(this.arrays.wet.buffer, 0, bytes[ARRAYS.indexOf('wet')] / 4);
    this.wetness = 0;
    for (let i = WET_FLOATS - 1; i < wet.length; i += WET_FLOATS)
      this.wetness += (wet[i] * WET_FLOATS) / wet.length;
    if (!this.arrays.groomed.texture) return;
    const room = this.roomFor('PLACE', bytes[ARRAYS.indexOf('groomed')] / 16);
    gpu.set(Object.assign(this.uniforms, room.uniforms));
    this.fill(gpu, 'PLACE', pointCount);
  }

  /** Sets the uniforms that draw these strands, `factor` times as wide as they are. */
  use(gpu: Gpu, look: LookUniform, factor: number): void {
    const widening = factor * this.thinning;
    gpu.set(this.uniforms);
    gpu.set({
      u_look: { ...look, width: look.width * widening },
      u_width_scale: this.scale * widening,
    });
  }

  /** Chooses every `step`th strand as a ribbon, and returns their vertices. */
  ribbons(gpu: Gpu, pieces: number, step: number): number {
    gpu.set({ u_pieces: pieces, u_drawn: [0, step] });
    return Math.ceil(this.count / step) * (2 * pieces + 4);
  }

  /** The pieces of a ribbon, where a metre spans so many `pixels`. */
  pieces(pixels: number, budget: number, quality: Quality): number {
    return Math.floor(Math.min(this.upload.pieces(pixels, budget), quality.pieces));
  }

  /** Which strands cast into a map where a metre spans so many `texels`, and their pieces. */
  casters(texels: number, budget: number, quality: Quality) {
    // With under half of the budget, light would pour through the gaps between them.
    const part = Math.max(Math.sqrt(quality.share), 0.5);
    const { step, pieces } = this.upload.casters(texels, budget * part);
    return { step, pieces: Math.floor(Math.min(pieces, quality.pieces)) };
  }

  /** Finds the ambient light along each strand. */
  probe(gpu: Gpu): void {
    this.fill(gpu, 'SKY', PROBES * this.count);
    this.probed = this.count;
  }

  dispose(): void {
    const parts = [this.upload, ...Object.values(this.arrays), ...Object.values(this.targets)];
    for (const part of parts) part?.dispose();
  }

  private fillArrays({ bytes, changed }: UploadState): void {
    ARRAYS.forEach((name, i) => {
      const array = this.arrays[name];
      if (!bytes[i]) array.dispose();
      else if (changed[i]) this.upload.read(name, array.edit(bytes[i]));
      this.uniforms[array.kind.sampler] = array.texture;
      this.uniforms[`u_has_${name}`] = bytes[i] > 0;
    });
  }

  /** The target of a pass that fills an array of so many texels. */
  private roomFor(pass: string, texels: number): Targets {
    const old = this.targets[pass];
    if (old && old.height >= rowsFor(texels)) return old;
    old?.dispose();
    return (this.targets[pass] = new Targets(ROW, rowsFor((old ? 1.25 : 1) * texels), [pass]));
  }

  private fill(gpu: Gpu, pass: 'PLACE' | 'SKY', texels: number): void {
    gpu.enter(this.roomFor(pass, texels).of(pass), [0, 0, ROW, rowsFor(texels)]);
    gpu.strip(gpu.passes[pass], 3);
  }
}

/** They move and change in number, and so are uploaded whole in each frame. */
export class Clippings extends Strands {
  constructor(
    private readonly hair: Hair,
    private readonly salon: Salon,
    private readonly def: Partial<UploadDef>,
  ) {
    super(hair.upload(def, salon));
  }

  override update(gpu: Gpu): void {
    this.upload.dispose();
    this.upload = this.hair.upload(this.def, this.salon);
    super.update(gpu);
  }

  /** The hair's box, with the pieces that are still near enough to share its shadow maps. */
  withNear(hair: Box3): Box3 {
    const reach = hair.getSize(new Vector3()).length();
    const records = new Float32Array(this.arrays.strands.buffer);
    const points = new Float32Array(this.arrays.points.buffer);
    const [near, tip] = [hair.clone(), new Vector3()];
    for (let i = 0; i < this.count; i++) {
      tip.fromArray(points, 4 * (records[4 * i] + records[4 * i + 1]));
      if (hair.distanceToPoint(tip) < reach) near.expandByPoint(tip);
    }
    return near;
  }
}
