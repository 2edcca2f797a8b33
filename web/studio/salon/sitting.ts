// One mane in a scene of its own, from a fresh start or a file.
import type { Vector2Like } from 'three';
import type { Input, Mane, Pose, Salon, World } from '../../src/index.js';
import { Scene } from '../../src/scene.js';
import { type Kit, MANE } from './kit.js';

const MOST_LOCKS = 300;
const WATER = { maxDrops: 200, dropLife: 0.6 };
/** The lion's own hair, with what a game needs and a film does not. */
const FRESH = {
  ...MANE,
  // Stout enough to spring back, and flat locks lie over each other without pushing.
  material: { diameter: 1.1e-4 },
  volume: 0,
  salon: { ...MANE.salon, spacing: 0.02, slot_spacing: 0.055, clipping_points: 400, undo_bytes: 0 },
};
const FLOOR = { plane: { point: [0, MANE.salon.floor, 0], normal: [0, 1, 0] } };

export class Sitting {
  readonly #scene: Scene;
  readonly #world: World;
  readonly salon: Salon;

  private constructor(mane: Mane, hair: { file: string }, file: Uint8Array) {
    const values = { hair: [hair], colliders: [FLOOR] };
    this.#scene = new Scene(mane, values, { files: { [hair.file]: file }, driven: true });
    const { world, salon } = this.#scene.worn();
    if (!salon?.settings().lockWidth || salon.hair.strandCount > MOST_LOCKS) {
      this.dispose();
      throw new Error('That is not a lion’s mane. Try it in the Hair room.');
    }
    [this.#world, this.salon] = [world, salon];
    world.setWater(WATER);
  }

  static fresh(mane: Mane, kit: Kit): Sitting {
    const sitting = new Sitting(mane, FRESH, kit.files[MANE.file]);
    sitting.salon.hair.setWetting({ dryingTime: 40 });
    return sitting;
  }

  static load(mane: Mane, file: Uint8Array): Sitting {
    return new Sitting(mane, { file: 'lion.mane' }, file);
  }

  step(seconds: number, head: Input<Pose>): void {
    this.#scene.body.setPose(head);
    this.#world.step(seconds);
  }

  /** Runs the shower from there, or turns it off. */
  pour(from?: Vector2Like): void {
    const spout = {
      direction: [0, -1, 0],
      radius: 0.025,
      angle: 0.5,
      speed: 0.6,
      rate: 0.02,
      dropRadius: 0.003,
    };
    const emitters = from ? [{ ...spout, position: [from.x, from.y, 0] }] : [];
    this.#world.setWater({ ...WATER, emitters });
  }

  /** The same for the dryer. */
  blow(air?: { from: Vector2Like; toward: Vector2Like }): void {
    if (!air) return this.#world.setAir();
    const { from, toward } = air;
    const cone = { angle: 0.8, speed: 7, range: 0.5, direction: [toward.x, toward.y, 0] };
    const position = [from.x - 0.15 * toward.x, from.y - 0.15 * toward.y, 0];
    this.#world.setAir({ gust: 1, shielding: 0, blowers: [{ ...cone, position }] });
  }

  drops(): Float32Array {
    return this.#world.readDrops();
  }

  dispose(): void {
    this.#scene.dispose();
  }
}
