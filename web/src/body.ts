import type { Collider, HairDef, Pose, SalonDef } from './generated/types.js';
import type { Groom } from './groom.js';
import { Hair } from './hair.js';
import { bytesOf } from './heap.js';
import { Address, affinesOf } from './marshal.js';
import { Resource, floats } from './resource.js';
import { Salon } from './salon.js';
import type { Input } from './values.js';

/** Give either a `groom` or `strands`. `guides` may be `Infinity`, for all. */
export type HairOptions = Input<HairDef> & { groom?: Groom | undefined };

/** A moving frame that hair is rooted in, and the solids that hair collides with. */
export class Body extends Resource {
  private hairDef({ groom, ...options }: HairOptions): Input<HairDef> {
    if (!groom) return options;
    groom.handleFor(this.library);
    const material = { ...groom.suggested.material, ...options.material };
    return { ...groom.suggested, ...options, material, strands: new Address(groom.view) as object };
  }

  createHair(options: HairOptions): Hair {
    return new Hair(this.library, this.c.hair_create(this.handle, this.hairDef(options)), this);
  }

  /** Hair that tools can change. */
  createSalon(hair: HairOptions, options: Input<SalonDef> = {}): Salon {
    return new Salon(
      this.library,
      this.c.salon_create(this.handle, this.hairDef(hair), options),
      this,
    );
  }

  /** A salon from the bytes of a .mane file. */
  loadSalon(file: ArrayBufferView | ArrayBuffer): Salon {
    return new Salon(
      this.library,
      this.c.salon_load(this.handle, bytesOf(file), file.byteLength),
      this,
    );
  }

  /** Where it is now. What is left out is as in the pose that changes nothing. */
  setPose(pose: Input<Pose>): void {
    this.c.body_set_pose(this.handle, pose);
  }

  /** Where the vertices of a deforming mesh are now, in the body's space. */
  setVertices(positions: ArrayLike<number>): void {
    this.c.body_set_vertices(this.handle, floats(positions), 12, positions.length / 3);
  }

  /** Skinning matrices of 16 numbers, each from the mesh as it was given to the body's space. */
  setBones(matrices: ArrayLike<number>): void {
    this.c.body_set_bones(this.handle, affinesOf(matrices), matrices.length / 16);
  }

  /** Where its colliders are now. They keep their count and their shapes. */
  setColliders(colliders: readonly Input<Collider>[]): void {
    const packed = this.library.pack('collider', colliders);
    this.c.body_set_colliders(this.handle, packed, colliders.length);
  }

  /** Gives it other colliders, of any count and shapes, as if it had been made with them. */
  replaceColliders(colliders: readonly Input<Collider>[]): void {
    const packed = this.library.pack('collider', colliders);
    this.c.body_replace_colliders(this.handle, packed, colliders.length);
  }

  /**
   * Eases its hair from how it was groomed into the present pose, with no time passing. It does at
   * most so many steps of that, and returns how many are left.
   */
  settle(mostSteps = Infinity): number {
    return this.c.body_settle(this.handle, mostSteps);
  }

  /** Jumps, carrying the hair as it is. With no pose, all that it does in this frame is a jump. */
  teleport(pose?: Input<Pose>): void {
    this.c.body_teleport(this.handle, pose);
  }

  /** Puts its hair back in the groomed shape, at rest. */
  reset(): void {
    this.c.body_reset(this.handle);
  }

  /** While this is true its hair has not moved, and need not be read again. */
  get asleep(): boolean {
    return this.c.body_asleep(this.handle);
  }

  protected destroy(): void {
    this.c.body_destroy(this.handle);
  }
}
