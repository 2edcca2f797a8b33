// Has hair shaped by a worker, or on the page where none starts or the page cannot wait.
import type { Mane, StrandArrays } from '../index.js';
import type { Steps } from './job.js';
import { shape, type Order, type Request } from './shaping.js';
import { startWorker } from './start-worker.js';
import type { Wearer } from './wearer.js';

/** Workers take turns, since each has a heap of its own and a crowd would need them all at once. */
let queue: Promise<unknown> = Promise.resolve();

/** It gives nothing after any failure. The page then does the work, and throws what there is to throw. */
async function ask(request: Request, signal: AbortSignal): Promise<StrandArrays | undefined> {
  let worker: Worker | undefined;
  try {
    signal.throwIfAborted();
    const started = startWorker();
    worker = started;
    return await new Promise((resolve, reject) => {
      started.onmessage = ({ data }) => resolve(data);
      started.onerror = started.onmessageerror = signal.onabort = reject;
      started.postMessage({ shape: request });
    });
  } catch {
    return undefined;
  } finally {
    worker?.terminate();
  }
}

export function* shapeAside(mane: Mane, wearer: Wearer, order: Order): Steps<StrandArrays> {
  const request = { module: mane.library.module, model: wearer.def, order };
  const waiting = new AbortController();
  let strands: StrandArrays | undefined;
  try {
    queue = queue.then(async () => {
      strands = await ask(request, waiting.signal);
    });
    yield queue;
  } finally {
    waiting.abort();
  }
  return strands ?? (yield* shape(mane, wearer.character, order));
}
