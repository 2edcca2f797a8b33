// The package's worker. It shapes one hair for workshop.ts, or it is a twin or one of its threads.
import { Library } from '../library.js';
import { Mane } from '../mane.js';
import { shape, type Request } from './shaping.js';
import { help, Stepper, type Errand, type Thread } from './stepper.js';

async function shaped({ module, model, order }: Request) {
  const mane = new Mane(await Library.create(module));
  const steps = shape(mane, mane.createCharacter(model), order);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

const stepper = new Stepper((answer, transfer) => self.postMessage(answer, { transfer }));

type Message = { shape: Request } | { thread: Thread } | Errand;

self.onmessage = async ({ data }: MessageEvent<Message>) => {
  if ('thread' in data)
    return help(data.thread).catch((error) => self.postMessage({ error: String(error) }));
  if (!('shape' in data)) return stepper.take(data);
  const strands = await shaped(data.shape).catch(() => undefined);
  const transfer = Object.values(strands ?? {}).map(({ buffer }: ArrayBufferView) => buffer);
  self.postMessage(strands, { transfer });
};
