import type { Calls } from './generated/tables.js';
import { callsThrough, type Library } from './library.js';

/** One who takes over the calls of a world. */
export interface Keeper {
  run: Library['run'];
  /** Something unknown is about to be done to the world. */
  rebuild(): void;
}

/** The calls that leave a world as it was. */
export const READS =
  /_read_|_(hash|asleep|is_wet|drop_count|water_balance|state_size|save_state|save|clippings|lock_paint|atlas)$/;

/** Every call about a world, or about what is in it, goes through the world's gate. */
export class Gate {
  readonly c: Calls;
  keeper: Keeper | undefined;
  /** Whether each step leaves something here that is in no saved state. */
  needsSteps = false;
  private glances = 0;

  constructor(readonly library: Library) {
    this.c = callsThrough((name, values) =>
      this.keeper && !this.needsSteps && !(this.glances && READS.test(name))
        ? this.keeper.run(name, values)
        : library.run(name, values),
    );
  }

  /** Lets the reads of `read` past the keeper. */
  glancing<T>(read: () => T): T {
    this.glances++;
    try {
      return read();
    } finally {
      this.glances--;
    }
  }
}
