const MOST_STEPS = 200;
const MOST_BYTES = 512 * 2 ** 20;

/** Steps that left the strands alone share the file of the step before. */
const bytesOf = (steps: { salon: Uint8Array }[]): number =>
  [...new Set(steps.map(({ salon }) => salon))].reduce((sum, { length }) => sum + length, 0);

/** Undo and redo. A step is a room after a change, with its hair as a .mane file. */
export class History<Step extends { salon: Uint8Array }> {
  private steps: Step[] = [];
  private at = -1;

  get now(): Step {
    return this.steps[this.at];
  }

  set now(step: Step) {
    this.steps[this.at] = step;
  }

  add(step: Step): void {
    const steps = [...this.steps.slice(0, this.at + 1), step].slice(-MOST_STEPS);
    while (steps.length > 2 && bytesOf(steps) > MOST_BYTES) steps.shift();
    this.steps = steps;
    this.at = steps.length - 1;
  }

  /** False if there is no step that way. If `show` throws, it stays where it is. */
  travel(way: 'undo' | 'redo', show: (step: Step) => void): boolean {
    const to = this.at + (way === 'undo' ? -1 : 1);
    if (to < 0 || to >= this.steps.length) return false;
    show(this.steps[to]);
    this.at = to;
    return true;
  }
}
