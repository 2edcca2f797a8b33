// The worker that cuts.ts starts.
import { Cutter, type Question } from './cutter.js';

const cutter = new Cutter();

self.onmessage = async ({ data }: MessageEvent<Question>) => {
  try {
    const answer = await cutter.answer(data);
    const arrays = 'layers' in answer ? answer.layers.map(({ def }) => def.image?.data) : [answer];
    self.postMessage({ answer }, { transfer: arrays.flatMap((array) => array?.buffer ?? []) });
  } catch (error) {
    self.postMessage({ error });
  }
};
