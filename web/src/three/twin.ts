// A worker with a copy of one library's memory, in which it steps that library's worlds.
import { compile } from '../compile.js';
import { ManeError } from '../error.js';
import { PAGE_SIZE } from '../heap.js';
import { processors, type Library } from '../library.js';
import type { Patch } from './saved-state.js';
import { startWorker } from './start-worker.js';
import type { Answer, Copy, Errand, Task } from './stepper.js';

const MOST_PAGES = 2 ** 15;
const REST = 20; // after a copy, times as long as that took

const buildOf = (module: WebAssembly.Module) =>
  WebAssembly.Module.customSections(module, 'build')
    .map((bytes) => new Uint8Array(bytes))
    .join();

/** The same code for a shared memory, if the page allows one and that module can be had. */
async function threadedLike(own: WebAssembly.Module): Promise<WebAssembly.Module | undefined> {
  if (processors() < 2 || !buildOf(own)) return undefined;
  const module = await compile(new URL('../mane-threads.wasm', import.meta.url));
  return buildOf(module) === buildOf(own) ? module : undefined;
}

export class Twin {
  /** 'ended' is for good: it could not start, it failed, or nobody needs it. */
  state: 'idle' | 'starting' | 'running' | 'ended' = 'idle';
  /** How many copies of the memory it has been given. */
  copies = 0;
  /** The stepping worker, and then its threads. */
  private readonly workers: Worker[] = [];
  private readonly waiting: ((answer: Answer) => void)[] = [];
  private threaded: WebAssembly.Module | undefined;
  private restsUntil = 0;

  constructor(private readonly library: Library) {}

  start(): void {
    if (this.state !== 'idle') return;
    this.state = 'starting';
    try {
      this.hire().onmessage = ({ data }: MessageEvent<Answer>) =>
        data.error ? this.fail(data.error) : this.waiting.shift()?.(data);
    } catch {
      return this.end();
    }
    this.send({}, async () => {
      this.threaded = await threadedLike(this.library.module).catch(() => undefined);
      if (this.state === 'starting') this.state = 'running';
    });
  }

  /** Gives it the page's memory as it is now, unless it has only just been given one. */
  copy(): boolean {
    const began = Date.now();
    if (began < this.restsUntil) return false;
    for (const thread of this.workers.splice(1)) thread.terminate();
    try {
      const copy = this.sharedCopy() ?? this.plainCopy();
      const number = ++this.copies;
      const join = ({ stacks = [] }: Answer) => {
        for (const stack of number === this.copies ? stacks : []) {
          const thread = this.hire();
          thread.onmessage = ({ data }: MessageEvent<Answer>) => this.fail(data.error);
          thread.postMessage({ thread: { ...copy, stack } });
        }
      };
      this.send({ copy }, join, copy.memory instanceof ArrayBuffer ? [copy.memory] : []);
    } catch (error) {
      this.fail(error);
    }
    this.restsUntil = began + REST * (Date.now() - began);
    return this.state === 'running';
  }

  /** Has it do a task, and hands what that changes in the world's state to `take`. */
  run(task: Task, take: (patch: Patch) => void): void {
    const transfer = task.start ? [task.start.state.blocks.buffer] : [];
    this.send(task, ({ patch }) => patch && take(patch), transfer);
  }

  /** Where no worker can start, nothing has gone wrong. */
  fail(cause: unknown): void {
    if (this.state === 'running')
      console.error(
        new ManeError(`the hair's worker failed, so the page steps it from now on: ${cause}`),
      );
    this.end();
  }

  end(): void {
    this.state = 'ended';
    this.waiting.length = 0;
    for (const worker of this.workers.splice(0)) worker.terminate();
  }

  private hire(): Worker {
    const worker = startWorker();
    worker.onerror = (event) => this.fail(event.message ?? 'a thread could not start');
    worker.onmessageerror = () => this.fail('its answer could not be read');
    this.workers.push(worker);
    return worker;
  }

  private send(errand: Errand, take: (answer: Answer) => void, transfer: ArrayBuffer[] = []): void {
    this.waiting.push(take);
    this.workers[0].postMessage(errand, transfer);
  }

  private plainCopy(): Copy {
    return { module: this.library.module, memory: this.library.heap.snapshot(), threads: 1 };
  }

  private sharedCopy(): Copy | undefined {
    const { heap } = this.library;
    if (!this.threaded) return undefined;
    try {
      const initial = heap.size / PAGE_SIZE;
      const memory = new WebAssembly.Memory({ initial, maximum: MOST_PAGES, shared: true });
      new Uint8Array(memory.buffer).set(heap.bytes(0, heap.size));
      return { module: this.threaded, memory, threads: processors() };
    } catch {
      return undefined; // A telephone may refuse to set so many addresses aside.
    }
  }
}
