// One mane in a world of its own, from a fresh start or a file.
import type { Vector2Like } from 'three';
import type { Body, Input, Mane, Pose, Salon, World } from '../../src/index.js';
import { type Kit, MANE } from './kit.js';

const MOST_LOCKS = 300;
const WATER = { maxDrops: 200, dropLife: 0.6 };

export class Sitting {
  readonly #world: World;
  readonly #body: Body;
  readonly salon: Salon;

  private constructor(mane: Mane, seat: (body: Body) => Salon) {
    this.#world = mane.createWorld();
    try {
      this.#body = this.#world.createBody();
      this.salon = seat(this.#body);
      this.#world.createBody({ colliders: [mane.plane([0, MANE.salon.floor, 0], [0, 1, 0])] });
      this.#world.setWater(WATER);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  static fresh(mane: Mane, kit: Kit): Sitting {
    return new Sitting(mane, (body) => {
      const groom = mane.readGroom(MANE.file, kit.files[MANE.file]);
      const { plane, max_length: maxLength, floor, slots } = MANE.salon;
      const salon = body.createSalon(
        // Stout enough to spring back, and flat locks lie over each other without pushing.
        { groom, material: { diameter: 1.1e-4 }, volume: 0 },
        {
          gel: 1,
          plane,
          maxLength,
          floor,
          fixedSlots: slots.flat(),
          spacing: 0.02,
          slotSpacing: 0.055,
          lockWidth: mane.defaults('lockLook').width,
          clippingPoints: 400,
          undoBytes: 0,
        },
      );
      groom.dispose();
      salon.hair.setWetting({ dryingTime: 40 });
      return salon;
    });
  }

  static load(mane: Mane, file: Uint8Array): Sitting {
    return new Sitting(mane, (body) => {
      const salon = body.loadSalon(file);
      if (!salon.settings().lockWidth || salon.hair.strandCount > MOST_LOCKS)
        throw new Error('That is not a lion’s mane. Try it in the Hair room.');
      return salon;
    });
  }

  step(seconds: number, head: Input<Pose>): void {
    this.#body.setPose(head);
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
    this.#world.dispose();
  }
}
