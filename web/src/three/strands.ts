// Strands on the GPU: what those that follow guides and those that come placed have in common.
// Only the drawn share is uploaded, so that every pass costs in proportion to it.
import { Box3, HalfFloatType, Vector3, WebGLRenderTarget, type Texture } from 'three';
import type { Look, StrandArrays } from '../index.js';
import { FloatArray, PaintArray, ROW, rowsFor } from './arrays.js';
import type { Gpu } from './gpu.js';

const PROBES = 8; // of the sky, on each strand
const WISP_WIDTHS = 12; // strands whose roots are this near vary together

export function lengthOf({ offsets, points }: StrandArrays, strand: number): number {
  let length = 0;
  for (let i = 3 * offsets[strand] + 3; i < 3 * offsets[strand + 1]; i += 3) {
    const [x, y, z] = [points[i], points[i + 1], points[i + 2]];
    length += Math.sqrt(
      (x - points[i - 3]) ** 2 + (y - points[i - 2]) ** 2 + (z - points[i - 1]) ** 2,
    );
  }
  return length;
}

const FLOAT = new Float32Array(1);
const WORD = new Uint32Array(FLOAT.buffer);

function mix(seed: number, x: number): number {
  FLOAT[0] = x;
  return Math.imul(seed ^ (seed >>> 15) ^ WORD[0] ^ (WORD[0] >>> 16), 0x9e3779b1);
}

/** By the root, as in gl/hair.c. The top half is shared by a wisp of neighbours. */
export function seedOf({ offsets, points }: StrandArrays, strand: number, width: number): number {
  let [wisp, own] = [0, 0];
  for (let i = 3 * offsets[strand]; i < 3 * offsets[strand] + 3; i++) {
    wisp = mix(wisp, Math.floor(points[i] / Math.max(WISP_WIDTHS * width, 1e-9)));
    own = mix(own, points[i]);
  }
  return ((wisp >>> 20) << 12) | (own >>> 20);
}

/** The fields of a look under their names in look.glsl. */
function lookUniform(look: Look): Record<string, unknown> {
  const inGlsl = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(Object.entries(look).map(([name, value]) => [inGlsl(name), value]));
}

export abstract class Strands {
  /** How many are drawn. */
  count = 0;
  /** Enough for nearly every strand. */
  segments = 1;
  /** Of all that are drawn, in metres. */
  length = 0;
  readonly bounds = new Box3();
  /** The middle of the roots. */
  readonly crown = new Vector3();
  /** The mean over their points. */
  wetness = 0;
  /** A sum that changes when their paint does. */
  paintSum = 0;
  protected pointCount = 0;
  /** From the units of the strands' own widths to metres. */
  protected scale = 1;
  protected readonly records = new FloatArray(4);
  private readonly attributes = {
    widths: new FloatArray(1),
    opacities: new FloatArray(1),
    colors: new FloatArray(3),
    paint: new PaintArray(),
  };
  private readonly sky = new WebGLRenderTarget(ROW, 1, { type: HalfFloatType, depthBuffer: false });

  /** Reads where the strands are now. To be called aside from three's frame. */
  abstract update(gpu: Gpu): void;

  protected abstract get points(): Texture | null;

  /** Sets the uniforms that draw these strands, `widening` times as wide as they are. */
  use(gpu: Gpu, look: Look, widening: number): void {
    for (const [name, { texture }] of Object.entries(this.attributes))
      gpu.set({ [`u_${name}`]: texture, [`u_has_${name}`]: texture !== null });
    gpu.set({
      u_look: lookUniform({ ...look, width: look.width * widening }),
      u_width_scale: this.scale * widening,
      u_wetness: null,
      u_strands: this.records.texture,
      u_strand_count: this.count,
      u_points: this.points,
      u_sky: this.sky.texture,
      u_crown: this.crown,
    });
  }

  /** Chooses every `step`th strand from `first` as a ribbon, and returns their vertices. */
  ribbons(gpu: Gpu, pieces: number, first = 0, step = 1): number {
    gpu.set({ u_pieces: pieces, u_drawn: [first, step] });
    return Math.ceil((this.count - first) / step) * (2 * pieces + 4);
  }

  /** Finds the ambient light along each strand. */
  probe(gpu: Gpu): void {
    const rows = rowsFor(PROBES * this.count);
    if (this.sky.height < rows) this.sky.setSize(ROW, rows);
    gpu.enter(this.sky, [0, 0, ROW, rows]);
    gpu.strip(gpu.passes.sky, 3);
  }

  dispose(): void {
    for (const part of [this.records, this.sky, ...Object.values(this.attributes)]) part.dispose();
  }

  /** Uploads all about the chosen strands but where they are. */
  protected describe(
    strands: StrandArrays,
    chosen: Uint32Array,
    seedAt: (place: number) => number,
  ): void {
    const { offsets } = strands;
    const records = this.records.edit(chosen.length);
    let [first, most] = [0, 1];
    this.length = 0;
    chosen.forEach((strand, i) => {
      const segments = offsets[strand + 1] - offsets[strand] - 1;
      const length = lengthOf(strands, strand);
      records.set([first, segments, length, seedAt(i)], 4 * i);
      first += segments + 1;
      most = Math.max(most, segments);
      this.length += length;
    });
    this.count = chosen.length;
    this.pointCount = first;
    // All ribbons have as many pieces, which one odd strand must not multiply.
    this.segments = Math.min(most, Math.ceil((2 * first) / Math.max(chosen.length, 1)) || 1);

    for (const [name, array] of Object.entries(this.attributes)) {
      const values = strands[name as keyof typeof this.attributes];
      if (!values) {
        array.dispose();
        continue;
      }
      const [items, each] = [array.edit(first), array.channels];
      chosen.forEach((strand, i) => {
        const own = values.subarray(each * offsets[strand], each * offsets[strand + 1]);
        items.set(own, each * records[4 * i]);
      });
      if (name !== 'paint') continue;
      this.paintSum = 0;
      for (let i = 0; i < each * first; i++) this.paintSum += (1 + (i % each)) * items[i];
    }
  }
}
