// A salon's cartoon locks and their clippings, drawn as gl/locks.c draws them.
import { Group, Vector3 } from 'three';
import type { LockLook } from '../generated/types.js';
import type { Mane } from '../mane.js';
import type { Salon } from '../salon.js';
import { LockMesh } from './lock-mesh.js';
import { takingColors, type Colored, type WithColors } from './look.js';

export interface ManeLocksOptions {
  /** Its `width` is the salon's `lockWidth`, and its `facing` is +Z, unless they are given. */
  look?: WithColors<Partial<LockLook>>;
  /** Of the head, in the world. Locks that are rooted in front of it fade in at their roots. */
  center?: readonly [number, number, number];
}

/** Its own space is that of the salon's world. It draws the salon, and neither steps nor owns it. */
export class ManeLocks extends Group {
  /** Changes show at the next `update`. */
  readonly look: Omit<LockLook, 'color'> & Pick<Colored, 'color'>;
  readonly center: Vector3;
  /** The cut pieces, to hide or to move. */
  readonly clippings = new LockMesh();
  readonly #mane: Mane;
  readonly #locks = new LockMesh();

  constructor(
    mane: Mane,
    public salon: Salon,
    { look, center = [0, 0, 0] }: ManeLocksOptions = {},
  ) {
    super();
    const defaults = mane.defaults('lockLook');
    const width = salon.settings().lockWidth || defaults.width;
    this.look = takingColors<LockLook>({ ...defaults, width, facing: [0, 0, 1] }, look);
    this.center = new Vector3(...center);
    this.#mane = mane;
    this.#locks.renderOrder = 1;
    this.add(this.clippings, this.#locks);
    this.update();
  }

  /** Reads the salon. Call it after stepping the world, and before rendering. */
  update(): void {
    const { salon, look, center } = this;
    const { hair } = salon;
    this.clippings.show(this.#mane, { strands: salon.clippings(), look, center });
    this.#locks.show(this.#mane, {
      strands: { ...hair.strands(), points: hair.readPoints() },
      look,
      center,
      paint: salon.lockPaint(),
      wetness: hair.isWet ? hair.readWetness() : undefined,
    });
  }

  override dispose(): void {
    this.removeFromParent();
    this.clippings.dispose();
    this.#locks.dispose();
  }
}
