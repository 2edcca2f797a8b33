// A salon undoes its own strokes. This goes on past them, so that a fresh start or an opened file
// can be taken back too.
import type { Sitting } from './sitting.js';

const MOST_EARLIER = 4;

export class History {
  readonly #earlier: Sitting[] = [];
  readonly #later: Sitting[] = [];

  constructor(public now: Sitting) {}

  begin(sitting: Sitting): void {
    this.forgetLater();
    if (this.#earlier.push(this.now) > MOST_EARLIER) this.#earlier.shift()?.dispose();
    this.now = sitting;
  }

  forgetLater(): void {
    for (const sitting of this.#later.splice(0)) sitting.dispose();
  }

  undo(): boolean {
    return this.now.salon.undo() || this.#move(this.#earlier, this.#later);
  }

  redo(): boolean {
    return this.now.salon.redo() || this.#move(this.#later, this.#earlier);
  }

  #move(from: Sitting[], to: Sitting[]): boolean {
    const next = from.pop();
    if (!next) return false;
    to.push(this.now);
    this.now = next;
    return true;
  }

  dispose(): void {
    for (const sitting of [...this.#earlier, this.now, ...this.#later]) sitting.dispose();
  }
}
