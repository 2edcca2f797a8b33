// Hair whose followers the GPU places. Each frame uploads only the guides, as gl/hair.c does.
import {
  Box3,
  Matrix4,
  NearestFilter,
  Quaternion,
  RGBAIntegerFormat,
  UnsignedIntType,
  Vector3,
  WebGLRenderTarget,
} from 'three';
import type { Hair, StrandArrays } from '../index.js';
import { FloatArray, ROW, rowsFor } from './arrays.js';
import type { Gpu } from './gpu.js';
import { lengthOf, seedOf, Strands } from './strands.js';

const ROOT_FLOATS = 7;

export class Followers extends Strands {
  private readonly arrays = {
    groomed: new FloatArray(4),
    leads: new FloatArray(4),
    roots: new FloatArray(4),
    sway: new FloatArray(3),
    wet: new FloatArray(1),
  };
  private readonly placed: WebGLRenderTarget;
  private readonly guides: Uint32Array;
  /** Where each guide starts in the sway, and where the last ends. */
  private readonly firsts = [0];
  /** Each point of each guide, from its root. */
  private readonly guideShapes: Vector3[] = [];
  /** How far the groomed strands reach past the box round their guides. */
  private readonly overhang: number;
  private roots: Float32Array;

  /** `width` is that of a strand, and `deforms` whether the roots move on the body. */
  constructor(
    private readonly hair: Hair,
    private readonly chosen: Uint32Array,
    width: number,
    private readonly deforms: boolean,
  ) {
    super();
    const groomed = hair.strands();
    this.guides = hair.guides();
    this.describe(groomed, this.chosen, (i) => seedOf(groomed, this.chosen[i], width));
    this.overhang = this.measureGuides(groomed);
    this.uploadGroomed(groomed);
    this.uploadLeads(groomed);
    this.roots = hair.readRoots();
    this.uploadRoots();
    this.placed = new WebGLRenderTarget(ROW, rowsFor(this.pointCount), {
      format: RGBAIntegerFormat,
      type: UnsignedIntType,
      minFilter: NearestFilter,
      magFilter: NearestFilter,
      depthBuffer: false,
    });
  }

  protected get points() {
    return this.placed.texture;
  }

  update(gpu: Gpu): void {
    const { hair, arrays } = this;
    const count = this.guideShapes.length;
    const read = hair.readSway(undefined, arrays.sway.edit(count).subarray(0, 3 * count));
    const map = new Matrix4().fromArray(read.map);
    this.wetness = 0;
    if (hair.isWet) {
      const wet = hair.readWetGuides(arrays.wet.edit(5 * count).subarray(0, 5 * count));
      for (let i = 4; i < wet.length; i += 5) this.wetness += wet[i] / count;
    }
    if (this.deforms) {
      this.roots = hair.readRoots(this.roots);
      this.uploadRoots();
    }
    this.scale = Math.cbrt(Math.abs(map.determinant()));
    this.findBounds(read.sway, map);

    for (const [name, { texture }] of Object.entries(arrays)) gpu.set({ [`u_${name}`]: texture });
    gpu.set({ u_strands: this.records.texture, u_is_wet: hair.isWet, u_map: map });
    gpu.enter(this.placed, [0, 0, ROW, this.placed.height]);
    gpu.strip(gpu.passes.place, 3);
  }

  override dispose(): void {
    super.dispose();
    for (const part of [this.placed, ...Object.values(this.arrays)]) part.dispose();
  }

  /** Returns the overhang. */
  private measureGuides({ offsets, points }: StrandArrays): number {
    const guided = new Box3();
    for (const guide of this.guides) {
      const root = new Vector3().fromArray(points, 3 * offsets[guide]);
      for (let k = offsets[guide]; k < offsets[guide + 1]; k++) {
        const point = new Vector3().fromArray(points, 3 * k);
        guided.expandByPoint(point);
        this.guideShapes.push(point.sub(root));
      }
      this.firsts.push(this.guideShapes.length);
    }
    const all = new Box3().setFromArray(points);
    return Math.max(...guided.min.sub(all.min), ...all.max.sub(guided.max));
  }

  private uploadGroomed({ offsets, points }: StrandArrays): void {
    const texels = this.arrays.groomed.edit(this.pointCount);
    let at = 0;
    this.chosen.forEach((strand, i) => {
      const root = 3 * offsets[strand];
      for (let k = root; k < 3 * offsets[strand + 1]; k += 3) {
        for (let axis = 0; axis < 3; axis++) texels[at++] = points[k + axis] - points[root + axis];
        texels[at++] = i;
      }
    });
  }

  private uploadLeads(groomed: StrandArrays): void {
    const { firsts } = this;
    const { guides, weights } = this.hair.readLeads();
    const lengths = Array.from(this.guides, (strand) => lengthOf(groomed, strand));
    const texels = this.arrays.leads.edit(3 * this.count);
    this.chosen.forEach((strand, i) => {
      for (let k = 0; k < 3; k++) {
        const guide = guides[3 * strand + k];
        const segments = firsts[guide + 1] - firsts[guide] - 1;
        texels.set(
          [firsts[guide], segments, weights[3 * strand + k], lengths[guide]],
          12 * i + 4 * k,
        );
      }
    });
  }

  private uploadRoots(): void {
    const { chosen, roots } = this;
    const texels = this.arrays.roots.edit(2 * this.count);
    for (let i = 0; i < chosen.length; i++)
      for (let k = 0; k < ROOT_FLOATS; k++) texels[8 * i + k] = roots[ROOT_FLOATS * chosen[i] + k];
  }

  /** From the guides alone, so that it costs nothing per follower. */
  private findBounds(sway: Float32Array, map: Matrix4): void {
    const [turn, root, point, off] = [
      new Quaternion(),
      new Vector3(),
      new Vector3(),
      new Vector3(),
    ];
    const roots = new Box3();
    this.bounds.makeEmpty();
    this.guides.forEach((strand, guide) => {
      turn.fromArray(this.roots, ROOT_FLOATS * strand);
      roots.expandByPoint(root.fromArray(this.roots, ROOT_FLOATS * strand + 4));
      for (let k = this.firsts[guide]; k < this.firsts[guide + 1]; k++) {
        point.copy(this.guideShapes[k]).applyQuaternion(turn).add(root);
        this.bounds.expandByPoint(point.add(off.fromArray(sway, 3 * k)).applyMatrix4(map));
      }
    });
    roots.getCenter(this.crown).applyMatrix4(map);
    // A swinging follower strays farther from its guides than a groomed one.
    const slack = this.bounds.getSize(point).length() / 40;
    this.bounds.expandByScalar(this.overhang * this.scale + slack);
  }
}
