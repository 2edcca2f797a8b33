// Makes the sprite of a plan. A flat picture's locks are found again after each stroke, which takes
// a second, so a worker does that. The page then plays the sprite in a copy of the worker's memory.
import { Library } from '../../src/library.js';
import type { Mane } from '../../src/index.js';
import type { Plan, Scene } from '../../src/player/index.js';
import { createScene } from '../../src/player/scene.js';
import { Sprite } from '../../src/sprite.js';

export interface Order {
  module: WebAssembly.Module;
  plan: Plan;
}

export type Answer =
  { frame: Omit<Scene, 'sprite'>; handle: number; memory: ArrayBuffer } | { error: unknown };

export class Builder {
  #worker: Worker | undefined;
  #last: Sprite | undefined;

  constructor(private readonly mane: Mane) {}

  async build(plan: Plan, signal: AbortSignal): Promise<Scene> {
    if (plan.layers.some(({ flat }) => flat)) return this.#buildAside(plan, signal);
    this.dispose();
    const like = this.#last?.disposed ? undefined : this.#last;
    const scene = await createScene(this.mane, plan, signal, like);
    this.#last = scene.sprite;
    return scene;
  }

  dispose(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #buildAside(plan: Plan, signal: AbortSignal): Promise<Scene> {
    const { module } = this.mane.library;
    const worker = (this.#worker ??= new Worker(new URL('./build-worker.ts', import.meta.url), {
      type: 'module',
    }));
    const { port1, port2 } = new MessageChannel();
    const answer = await new Promise<Answer>((resolve, reject) => {
      port1.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => {
        this.dispose();
        reject(new Error('a part of the Studio could not be loaded'));
      };
      signal.addEventListener('abort', () => reject(signal.reason));
      worker.postMessage({ module, plan } satisfies Order, [port2]);
    }).finally(() => port1.close());
    if ('error' in answer) throw answer.error;
    const library = await Library.create(module);
    library.heap.restore(answer.memory);
    return { ...answer.frame, sprite: new Sprite(library, answer.handle) };
  }
}
