// The worker that workshop.ts starts.
import { Library } from '../library.js';
import { Mane } from '../mane.js';
import { shape, type Request } from './shaping.js';

async function answer({ module, model, order }: Request) {
  const mane = new Mane(await Library.create(module));
  const steps = shape(mane, mane.createCharacter(model), order);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  const strands = await answer(data).catch(() => undefined);
  const transfer = Object.values(strands ?? {}).map(({ buffer }: ArrayBufferView) => buffer);
  self.postMessage(strands, { transfer });
};
