import { Body } from './body.js';
import { Character } from './character.js';
import { Gate } from './gate.js';
import type {
  Air,
  BodyDef,
  DetailDef,
  Drop,
  Mesh,
  Water,
  WaterBalance,
  WorldDef,
} from './generated/types.js';
import type { Library } from './library.js';
import { sizeOf } from './marshal.js';
import { Modelled } from './modelled.js';
import { Resource } from './resource.js';
import type { Input, Vec3, Vec3Like } from './values.js';

/** The floats to a drop: its position, velocity, radius and mass, and a tag's bits. */
export const DROP_FLOATS = sizeOf('drop') / 4;

/**
 * A character, or modelled hair, as its `mesh` gives the triangles that hair should meet.
 * If the body `deforms`, it gives the character's bones too.
 */
export type BodyOptions = Omit<Input<BodyDef>, 'mesh'> & {
  mesh?: Input<Mesh> | Character | Modelled | undefined;
};

/** A clock, air and water, and the bodies in them. */
export class World extends Resource {
  /** @internal */
  override readonly gate: Gate;
  /** @internal What `setDetail` was last given. */
  detail: Input<DetailDef> = {};
  private pull: Vec3;

  /** @internal */
  constructor(library: Library, pointer: number, options: Input<WorldDef>, scene?: Resource) {
    super(library, pointer, scene);
    this.gate = new Gate(library);
    this.pull = library.defaults<WorldDef>('world_def', options).gravity;
  }

  createBody({ mesh, ...options }: BodyOptions = {}): Body {
    const solid =
      mesh instanceof Character || mesh instanceof Modelled ? mesh.solidFor(this.library) : mesh;
    const wearer = mesh instanceof Modelled ? mesh.wearer : mesh;
    const bones = options.deforms && wearer instanceof Character ? wearer.bones() : {};
    const body = this.c.body_create(this.handle, { ...bones, ...options, mesh: solid });
    return new Body(this.library, body, this);
  }

  /** Moves the clock on. The motion does not depend on the frame rate. */
  step(seconds: number): void {
    this.c.world_step(this.handle, seconds);
  }

  /**
   * While a worker steps this world, a read waits for nothing inside `read`, and tells of the hair
   * as it is drawn. Outside, it first takes on the page the steps that the worker has not finished.
   */
  asDrawn<T>(read: () => T): T {
    return this.gate.glancing(read);
  }

  /**
   * The cameras and the budget by which each step chooses every hair's level of detail. A
   * `ManeHair` gives the cameras that draw it, unless there are `views` here.
   */
  setDetail(detail: Input<DetailDef> = {}): void {
    this.c.world_set_detail(this.handle, detail);
    this.detail = { ...detail };
  }

  get gravity(): Vec3 {
    return [...this.pull];
  }

  setGravity(gravity: Vec3Like): void {
    this.c.world_set_gravity(this.handle, gravity);
    this.pull = this.library.defaults<WorldDef>('world_def', { gravity }).gravity;
  }

  /** Replaces all of the air: what is left out goes back to its default. */
  setAir(air: Input<Air> = {}): void {
    this.c.world_set_air(this.handle, air);
  }

  /** Replaces the emitters and pools. Drops in flight go on, and wet hair stays wet. */
  setWater(water?: Input<Water>): void {
    this.c.world_set_water(this.handle, water);
  }

  /** Hands in drops, as objects or as `readDrops` gives them. */
  addDrops(drops: readonly Input<Drop>[] | Float32Array, origin: Vec3Like = [0, 0, 0]): void {
    if (drops instanceof Float32Array) {
      this.c.world_add_drops(this.handle, origin, drops, drops.length / DROP_FLOATS);
    } else {
      this.c.world_add_drops(this.handle, origin, this.library.pack('drop', drops), drops.length);
    }
  }

  get dropCount(): number {
    return this.c.world_drop_count(this.handle);
  }

  /** `DROP_FLOATS` for each drop, the oldest first, with positions measured from `origin`. */
  readDrops(origin: Vec3Like = [0, 0, 0]): Float32Array {
    const drops = new Float32Array(DROP_FLOATS * this.dropCount);
    this.c.world_read_drops(this.handle, origin, drops, this.dropCount);
    return drops;
  }

  clearDrops(): void {
    this.c.world_clear_drops(this.handle);
  }

  waterBalance(): WaterBalance {
    return this.c.world_water_balance(this.handle);
  }

  /** A digest of the moving state in 16 hex digits, which is the same as in native code. */
  hash(): string {
    return BigInt.asUintN(64, this.c.world_hash(this.handle)).toString(16).padStart(16, '0');
  }

  /** For rollback. It is not a file format. */
  saveState(): Uint8Array {
    const state = new Uint8Array(this.c.world_state_size(this.handle));
    this.c.world_save_state(this.handle, state, state.length);
    return state;
  }

  restoreState(state: Uint8Array): void {
    this.c.world_restore_state(this.handle, state, state.byteLength);
  }

  protected destroy(): void {
    this.c.world_destroy(this.handle);
  }
}
