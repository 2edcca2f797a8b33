// Has flat pictures cut by a worker, or on the page where none starts, and keeps the latest cuts.
import { compile, type WasmSource } from '../compile.js';
import type { Mark } from '../generated/types.js';
import type { Image } from '../index.js';
import { Cutter, keyOf, type Answers, type Cut, type Question } from './cutter.js';
import type { Plan } from './reader.js';

/** How many are kept besides those of the last plan, so that an undo need not cut again. */
const SPARE = 2;

let loading: Promise<WebAssembly.Module> | undefined;

/** Loads the cutter once: from the package's `mane-cutter.wasm`, unless the first call gives it. */
export function loadCutter(
  wasm: WasmSource = new URL('../mane-cutter.wasm', import.meta.url),
): Promise<WebAssembly.Module> {
  return (loading ??= compile(wasm).catch((error: unknown) => {
    loading = undefined; // The next call tries again.
    throw error;
  }));
}

export class Cuts {
  /** The one that was last used is last. */
  private made: { image: Image; key: string; cut: Cut }[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private worker: Worker | undefined;
  private onPage: Cutter | undefined;
  /** The picture that the cutter has. */
  private studied: Image | undefined;

  /** A cut that has been made, for `RigReader.plan`. */
  get(image: Image, marks: Mark[]): Cut | undefined {
    const key = keyOf(marks);
    const found = this.made.find((each) => each.image === image && each.key === key);
    if (found) this.made = [...this.made.filter((each) => each !== found), found];
    return found?.cut;
  }

  /** Makes the cuts that a plan lacks, and says if there were any. Then plan the rig again. */
  async complete({ layers }: Plan, signal?: AbortSignal): Promise<boolean> {
    const flats = layers.flatMap(({ name, flat }) => (flat ? [{ name, ...flat }] : []));
    for (const { name, image, marks } of flats)
      await this.inTurn(signal, async () => {
        if (this.get(image, marks)) return;
        const cut = await this.ask('cut', image, marks).catch((cause: Error) => {
          throw new Error(`“${name.slice(0, 80)}” cannot be cut: ${cause.message}`, { cause });
        });
        this.made.push({ image, key: keyOf(marks), cut });
      });
    if (flats.length > 0) this.made = this.made.slice(-flats.length - SPARE);
    return flats.some(({ finding }) => !finding);
  }

  /** What each pixel shows. This is quicker than a cut. */
  findParts(image: Image, marks: Mark[], signal?: AbortSignal): Promise<Answers['parts']> {
    return this.inTurn(signal, () => this.ask('parts', image, marks));
  }

  /** Ends the worker, once it has answered what was asked. */
  dispose(): void {
    void this.inTurn(undefined, async () => {
      this.worker?.terminate();
      this.worker = this.onPage = this.studied = undefined;
    });
  }

  /** A task that is no longer wanted when its turn comes is skipped. */
  private inTurn<T>(signal: AbortSignal | undefined, task: () => Promise<T>): Promise<T> {
    const done = this.queue.then(() => signal?.throwIfAborted()).then(task);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async ask<Wanted extends keyof Answers>(wanted: Wanted, picture: Image, marks: Mark[]) {
    const image = { width: picture.width, height: picture.height, data: picture.data };
    const question = { wanted, module: await loadCutter(), image, marks };
    const next = picture === this.studied ? { ...question, image: undefined } : question;
    this.studied = undefined;
    const answer = this.onPage
      ? await this.onPage.answer(next)
      : await this.askWorker(next).then(
          ({ answer, error }) => answer ?? Promise.reject(error),
          () => (this.onPage = new Cutter()).answer(question),
        );
    this.studied = picture;
    return answer as Answers[Wanted];
  }

  /** It rejects only if the worker does not run. */
  private askWorker(question: Question): Promise<{ answer?: unknown; error?: unknown }> {
    return new Promise((resolve, reject) => {
      // Bundlers know a worker by exactly this form.
      this.worker ??= new Worker(new URL('./cut-worker.js', import.meta.url), { type: 'module' });
      this.worker.onmessage = ({ data }) => resolve(data);
      this.worker.onerror = this.worker.onmessageerror = reject;
      this.worker.postMessage(question);
    });
  }
}
