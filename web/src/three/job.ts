/** Each `yield` ends a task. After one of a promise, the next waits for that. */
export type Steps<Result = void> = Generator<Promise<unknown> | undefined, Result, undefined>;

/** Work that is done a step to a task, or all at once for whoever cannot wait. */
export class Job {
  readonly done: Promise<void>;
  private settle!: { resolve(): void; reject(error: unknown): void };
  private state: 'waiting' | 'running' | 'ended' | { error: unknown } = 'waiting';

  constructor(private readonly steps: Steps) {
    this.done = new Promise((resolve, reject) => (this.settle = { resolve, reject }));
    void this.run();
  }

  /** Does all that is left, and waits for no promise. It throws whatever the work threw. */
  finish(): void {
    while (this.state === 'waiting') void this.advance();
    if (typeof this.state === 'string') return;
    this.done.catch(() => undefined); // It need not be reported twice.
    throw this.state.error;
  }

  /** Drops what is left. `done` is fulfilled, so that nobody waits for ever. */
  cancel(): void {
    if (this.state !== 'waiting') return;
    this.state = 'ended';
    this.steps.return();
    this.settle.resolve();
  }

  private async run(): Promise<void> {
    while (this.state === 'waiting') {
      await new Promise((resume) => setTimeout(resume));
      if (this.state === 'waiting') await this.advance();
    }
  }

  private advance(): Promise<unknown> | undefined {
    this.state = 'running';
    try {
      const { done, value } = this.steps.next();
      this.state = done ? 'ended' : 'waiting';
      if (!done) return value;
      this.settle.resolve();
    } catch (error) {
      this.state = { error };
      this.settle.reject(error);
    }
  }
}
