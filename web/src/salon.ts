import type {
  Accessory,
  AtlasDef,
  BandDef,
  Brush,
  LockPaint,
  Pose,
  Ray,
  SalonDef,
  Slot,
  Spray,
} from './generated/types.js';
import { Hair } from './hair.js';
import type { StrandArrays } from './library.js';
import { read } from './marshal.js';
import { Resource } from './resource.js';
import type { Image, Input, Quat, Vec3Like } from './values.js';

class SalonHair extends Hair {
  override dispose(): void {
    this.parent?.dispose();
  }
}

/** Hair and the tools that change it, between steps and in the world's space. */
export class Salon extends Resource {
  /** Disposing of either it or the salon disposes of both. */
  readonly hair: Hair = new SalonHair(this.library, this.c.salon_hair(this.handle), this);

  /** What it was made with, or loaded with. */
  settings(): SalonDef {
    const at = this.c.salon_settings(this.handle);
    return read(this.library.heap.view, at, 'salon_def');
  }

  // ---- Tools. Where a brush may be left out, they then act on all the hair. ----

  /** Sweeps the brush to `to`, and takes the joints in it along. */
  comb(brush: Input<Brush>, to: Vec3Like): void {
    this.c.salon_comb(this.handle, brush, to);
  }

  /** The same for one joint, which it keeps until the stroke ends. */
  combOne(brush: Input<Brush>, to: Vec3Like): void {
    this.c.salon_comb_one(this.handle, brush, to);
  }

  /** From -1, which washes it out, to 1. */
  gel(brush: Input<Brush> | undefined, amount: number): void {
    this.c.salon_gel(this.handle, brush, amount);
  }

  /** The gel of each guide. */
  readGel(): Float32Array {
    const gel = new Float32Array(this.hair.guides().length);
    this.c.salon_read_gel(this.handle, gel, gel.length);
    return gel;
  }

  /** Makes the present shape the groomed one. */
  keepPose(): void {
    this.c.salon_keep_pose(this.handle);
  }

  /** Each strand ends where it first comes to the normal's side of the plane. */
  cut(point: Vec3Like, normal: Vec3Like): void {
    this.c.salon_cut(this.handle, point, normal);
  }

  /** Scissors on a screen: the camera's rays through the two ends of a swipe. */
  snip(from: Input<Ray>, to: Input<Ray>): void {
    this.c.salon_snip(this.handle, from, to);
  }

  grow(brush: Input<Brush> | undefined, length: number): void {
    this.c.salon_grow(this.handle, brush, length);
  }

  curl(brush: Input<Brush> | undefined, radius: number, amount: number): void {
    this.c.salon_curl(this.handle, brush, radius, amount);
  }

  straighten(brush: Input<Brush> | undefined, radius: number, amount: number): void {
    this.c.salon_straighten(this.handle, brush, radius, amount);
  }

  spray(brush: Input<Brush> | undefined, spray: Input<Spray>): void {
    this.c.salon_spray(this.handle, brush, spray);
  }

  /** Takes the cut, paint, gel and water of the same style on another head, turned by `turn`. */
  imitate(model: Salon, turn: Input<Quat> = [0, 0, 0, 1]): void {
    this.c.salon_imitate(this.handle, model.handleFor(this.library), turn);
  }

  // ---- Paint ----

  /** A copy of the textures of its locks, if its strands are locks. */
  lockPaint(): Required<LockPaint> | undefined {
    const at = this.c.salon_lock_paint(this.handle);
    if (!at) return undefined;
    const paint = read<LockPaint>(this.library.heap.view, at, 'lock_paint');
    const bytes = 4 * paint.length * paint.width * this.hair.strandCount;
    const texels = this.library.follow(at, 'lock_paint', 'texels');
    return { ...paint, texels: this.library.heap.copyOut(Uint8Array, texels, bytes) };
  }

  /** The paint of all locks in one texture. `Mane.atlasUvs` lays it on a mesh. */
  atlas(options: Input<AtlasDef> = {}): Image {
    const image = this.library.imageFor('atlas_def', options);
    this.c.salon_atlas(this.handle, options, image.data);
    return image;
  }

  // ---- Accessories. An id of 0 means that there was no place for one. ----

  slots(pose?: Input<Pose>): Slot[] {
    return this.library.list('slot', (slots, room) =>
      this.c.salon_read_slots(this.handle, pose, slots, room),
    );
  }

  accessories(pose?: Input<Pose>): Accessory[] {
    return this.library.list('accessory', (items, room) =>
      this.c.salon_read_accessories(this.handle, pose, items, room),
    );
  }

  /** Puts one in the nearest empty slot within the brush, and returns its id. */
  attach(brush: Input<Brush>, kind: number): number {
    return this.c.salon_attach(this.handle, brush, kind);
  }

  drag(brush: Input<Brush>, id: number): void {
    this.c.salon_drag(this.handle, brush, id);
  }

  /** Takes off what is nearest, or else attaches, and returns the id of what it added. */
  tap(brush: Input<Brush>, kind: number): number {
    return this.c.salon_tap(this.handle, brush, kind);
  }

  detach(id: number): void {
    this.c.salon_detach(this.handle, id);
  }

  /** Gathers a ponytail, and returns the band's id. */
  tie(band: Input<BandDef>): number {
    return this.c.salon_tie(this.handle, band);
  }

  // ---- What falls ----

  /** Not needed, since the world's step moves what falls. It adds any time that the world has not. */
  step(seconds: number): void {
    this.c.salon_step(this.handle, seconds);
  }

  /** The cut pieces, measured from `origin` in the world. */
  clippings(origin: Vec3Like = [0, 0, 0]): StrandArrays {
    const at = this.c.salon_clippings(this.handle, origin);
    return at
      ? this.library.strands(at)
      : { offsets: new Uint32Array(1), points: new Float32Array() };
  }

  sweepFloor(): void {
    this.c.salon_sweep_floor(this.handle);
  }

  // ---- Undo and files ----

  endStroke(): void {
    this.c.salon_end_stroke(this.handle);
  }

  /** False if there is no stroke to take back. */
  undo(): boolean {
    return this.c.salon_undo(this.handle);
  }

  redo(): boolean {
    return this.c.salon_redo(this.handle);
  }

  /** A .mane file. */
  save(): Uint8Array<ArrayBuffer> {
    return this.library.file((writer) => this.c.salon_save(this.handle, writer));
  }

  protected destroy(): void {
    this.c.salon_destroy(this.handle);
  }
}
