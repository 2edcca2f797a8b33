// The worker that layered.ts starts. Each message is a call to its reader.
import { LayerReader } from './layer-reader.js';

const loading = LayerReader.create();

self.onmessage = async ({ data: [name, ...values] }: MessageEvent<[string, ...unknown[]]>) => {
  try {
    const reader = await loading;
    const call = Reflect.get(reader, name) as (...values: unknown[]) => unknown;
    self.postMessage({ answer: call.apply(reader, values) });
  } catch (error) {
    self.postMessage({ error });
  }
};
