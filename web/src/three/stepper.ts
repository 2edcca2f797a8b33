// The worker's side of twin.ts. Nothing here may import three.js.
import { Library } from '../library.js';
import { SavedState, type Patch } from './saved-state.js';

const STACK_BYTES = 2 ** 20;

/** One of the library's calls: its name and its arguments. */
export type Call = [string, unknown[]];

/** A copy of the page's memory, in which its handles mean the same. */
export interface Copy {
  module: WebAssembly.Module;
  memory: ArrayBuffer | WebAssembly.Memory;
  threads: number;
}

/** What another thread needs to join in the steps. */
export interface Thread {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** The top of its own. */
  stack: number;
}

/** Calls to make on a world. */
export interface Task {
  world: number;
  /** To be taken first, unless the world is as the last task left it. */
  start?: { calls: Call[]; state: Patch } | undefined;
  calls: Call[];
}

/** An empty one is answered too, which shows that the worker runs. */
export type Errand = { copy: Copy } | Task | Record<never, never>;

/** To a copy, the other threads' stacks; to a task, what it has changed in the world's state. */
export interface Answer {
  stacks?: number[];
  patch?: Patch;
  error?: string;
}

export class Stepper {
  private library!: Library;
  /** For each world, its state after the last task, and room for the next. */
  private readonly states = new Map<number, SavedState[]>();
  private last = Promise.resolve();

  constructor(private readonly send: (answer: Answer, transfer: ArrayBuffer[]) => void) {}

  /** Each errand gets one answer, in order. */
  take(errand: Errand): Promise<void> {
    return (this.last = this.last.then(async () => {
      const answer = await this.answer(errand).catch((error): Answer => ({ error: String(error) }));
      this.send(answer, answer.patch ? [answer.patch.blocks.buffer] : []);
    }));
  }

  private async answer(errand: Errand): Promise<Answer> {
    if ('copy' in errand) return { stacks: await this.become(errand.copy) };
    return 'calls' in errand ? { patch: this.work(errand) } : {};
  }

  private work({ world, start, calls }: Task): Patch {
    const { library, states } = this;
    const [last, next] = states.get(world) ?? [0, 1].map(() => new SavedState(library, world));
    states.set(world, [next, last]);
    if (start) {
      for (const call of start.calls) library.run(...call);
      last.apply(start.state);
      last.restore();
    }
    for (const call of calls) library.run(...call);
    return next.save().patchFrom(last);
  }

  private async become({ module, memory, threads }: Copy): Promise<number[]> {
    const isShared = memory instanceof WebAssembly.Memory;
    this.library = await Library.create(module, isShared ? memory : undefined);
    this.states.clear();
    const { heap } = this.library;
    if (!isShared) heap.restore(memory);
    const stack = () => heap.keeping([], () => heap.borrow(STACK_BYTES)) + STACK_BYTES;
    return Array.from({ length: threads - 1 }, stack);
  }
}

/** Makes the calls of wasm/pool.c, until its worker is ended. */
export async function help({ module, memory, stack }: Thread): Promise<never> {
  const { heap } = await Library.create(module, memory);
  (heap.exports.stack as WebAssembly.Global).value = stack;
  const words = new Int32Array(memory.buffer);
  for (;;) Atomics.wait(words, heap.invoke('help') / 4, 0);
}
