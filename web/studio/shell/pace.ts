const SLOW_FRAME = 1 / 24;
/** A judgement takes at least this long and this many frames. */
const SPELL_SECONDS = 1;
const SPELL_FRAMES = 5;

/** Tells a slow device from a hiccup, by the median frame time of each spell. */
export class Pace {
  #frames: number[] = [];
  #seconds = 0;

  /** Takes a frame's length. True at the end of a slow spell. */
  isSlow(seconds: number): boolean {
    this.#frames.push(seconds);
    this.#seconds += seconds;
    if (this.#seconds < SPELL_SECONDS || this.#frames.length < SPELL_FRAMES) return false;
    const median = this.#frames.sort((a, b) => a - b)[this.#frames.length >> 1] ?? 0;
    this.#frames = [];
    this.#seconds = 0;
    return median > SLOW_FRAME;
  }
}
