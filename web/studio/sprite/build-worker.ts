// The worker that builder.ts starts.
import { loadMane, type Mane, type Sprite } from '../../src/index.js';
import { createScene } from '../../src/player/scene.js';
import type { Answer, Order } from './builder.js';

let loading: Promise<Mane> | undefined;
let building: AbortController | undefined;
/** Its locks need not be found again. */
let last: Sprite | undefined;

self.onmessage = async ({ data: { module, plan }, ports: [port] }: MessageEvent<Order>) => {
  building?.abort();
  const { signal } = (building = new AbortController());
  try {
    const mane = await (loading ??= loadMane(module));
    const { sprite, ...frame } = await createScene(mane, plan, signal, last);
    last?.dispose();
    last = sprite;
    const memory = mane.library.heap.snapshot();
    port.postMessage({ frame, handle: sprite.handle, memory } satisfies Answer, [memory]);
  } catch (error) {
    port.postMessage({ error } satisfies Answer);
  }
};
