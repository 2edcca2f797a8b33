// Plain data as the scene library's tree of values.
import { ManeError } from '../error.js';
import type { Heap } from '../heap.js';

// As mane_value_kind numbers them.
const [EMPTY, TEXT, LIST, MAP] = [0, 1, 2, 3];
const VALUE_BYTES = 32;
const MOST_DEPTH = 64;

/** An array of `mane_value`, whose first words are its kind, key, text, items and count. */
export function storeValues(heap: Heap, entries: [string, unknown][], depth = 0): number {
  if (depth > MOST_DEPTH) throw new ManeError(`a rig is nested at most ${MOST_DEPTH} deep`);
  const wordsOf = (key: number, value: unknown) => {
    if (value === null || value === undefined) return [EMPTY, key];
    if (typeof value !== 'object') return [TEXT, key, heap.copyText(String(value))];
    const items = Object.entries(value).filter(([, item]) => item !== undefined);
    const kind = Array.isArray(value) ? LIST : MAP;
    return [kind, key, 0, storeValues(heap, items, depth + 1), items.length];
  };
  const values = heap.borrow(entries.length * VALUE_BYTES);
  entries.forEach(([key, value], index) =>
    wordsOf(heap.copyText(key), value).forEach((word, i) =>
      heap.view.setUint32(values + index * VALUE_BYTES + 4 * i, word, true),
    ),
  );
  return values;
}
