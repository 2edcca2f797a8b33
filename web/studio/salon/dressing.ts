// A stroke that carries an accessory. It snaps from slot to slot, and is gone if it is let go far
// from any. A tap on one that is worn takes it off.
import { Vector2 } from 'three';
import type { Salon, Slot } from '../../src/index.js';
import { kindOf } from './kit.js';
import { isOnFace } from './lion.js';

const GRAB = 0.032;
const SNAP = 0.075;
const CLEARANCE = 0.022;
const TAP = 0.012;
const EYES = 2; // among the scene's fixed slots

const placeOf = ({ position: [x, y] }: Slot): Vector2 => new Vector2(x, y);

/** Those that neither the face nor a fixed slot hides. Glasses go on the eyes, and only they do. */
export function slotsFor(salon: Salon, kind: number): Slot[] {
  const slots = salon.slots();
  const fixed = slots.filter(({ mount }) => mount === 'body');
  if (kind === kindOf('glasses')) return fixed.filter(({ index }) => index === EYES);
  const atRest = salon.slots({});
  return slots.filter((slot, i) => {
    if (slot.mount === 'body') return slot.index !== EYES;
    return !isOnFace(placeOf(atRest[i])) && !nearest(fixed, placeOf(slot), CLEARANCE);
  });
}

function nearest(slots: Slot[], at: Vector2, within: number): Slot | undefined {
  // A fixed slot is where an accessory looks best, so it reaches farther.
  const gap = (slot: Slot): number =>
    placeOf(slot).distanceTo(at) * (slot.mount === 'body' ? 0.55 : 1);
  return slots.filter((slot) => gap(slot) < within).sort((a, b) => gap(a) - gap(b))[0];
}

export class Dressing {
  readonly kind: number;
  /** Of what it carries, while that sits in a slot; else 0. */
  id = 0;
  readonly #salon: Salon;
  /** Where it took hold of one that was worn, until it has moved away. */
  #grabbed: Vector2 | undefined;

  constructor(salon: Salon, kind: number, at: Vector2) {
    this.#salon = salon;
    const full = nearest(
      salon.slots().filter((slot) => slot.accessory),
      at,
      GRAB,
    );
    const worn = full && salon.accessories().find(({ id }) => id === full.accessory);
    this.kind = worn?.kind ?? kind;
    if (worn) [this.id, this.#grabbed] = [worn.id, at];
    else this.move(at, at);
  }

  move(_from: Vector2, to: Vector2): void {
    if (this.#grabbed && this.#grabbed.distanceTo(to) < TAP) return;
    this.#grabbed = undefined;
    const salon = this.#salon;
    const open = slotsFor(salon, this.kind).filter(({ accessory }) =>
      [0, this.id].includes(accessory),
    );
    const slot = nearest(open, to, SNAP);
    if (!slot) return this.#takeOff();
    const brush = { center: slot.position, radius: 1e-3 };
    if (this.id) salon.drag(brush, this.id);
    else this.id = salon.attach(brush, this.kind);
  }

  end(): void {
    if (this.#grabbed) this.#takeOff();
  }

  #takeOff(): void {
    if (this.id) this.#salon.detach(this.id);
    this.id = 0;
  }
}
