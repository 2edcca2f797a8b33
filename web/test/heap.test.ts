// The modules' own malloc and free, of wasm/heap.c.
import { expect, test } from 'vitest';
import { loadMane } from '../src/index.js';

test('blocks never overlap, and what is freed is joined and used again', async () => {
  const { heap } = (await loadMane()).library;
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const blocks = new Array<{ at: number; size: number; mark: number } | undefined>(300);
  const release = (i: number) => {
    const block = blocks[i];
    if (!block) return;
    if (heap.bytes(block.at, block.size).some((byte) => byte !== block.mark))
      throw new Error(`the block at ${block.at} was written over`);
    heap.invoke('free', block.at);
  };
  const before = heap.size;
  for (let turn = 0; turn < 10_000; turn++) {
    const [i, size] = [Math.floor(random() * blocks.length), Math.floor(2 ** (16 * random())) - 1];
    release(i);
    const at = heap.invoke('malloc', size);
    if (!at || at % 16) throw new Error(`${size} bytes were put at ${at}`);
    heap.bytes(at, size).fill(turn % 256);
    blocks[i] = { at, size, mark: turn % 256 };
  }
  // About 1.8 MB are in use at a time, of the 60 that were asked for.
  const grown = heap.size - before;
  expect(grown).toBeLessThan(4e6);
  blocks.forEach((_, i) => release(i));
  expect(heap.invoke('malloc', grown - 64)).not.toBe(0);
  expect(heap.size).toBe(before + grown);
  for (const tooMuch of [2 ** 31 - 2 ** 17, 2 ** 32 - 1])
    expect(heap.invoke('malloc', tooMuch)).toBe(0);
  expect(heap.invoke('malloc', 1e6)).not.toBe(0);
});
