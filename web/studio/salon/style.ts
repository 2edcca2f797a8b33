// Tells whether a stroke has changed the mane, from its files before and after.
import { partsOf, viewOf } from '../shell/mane-parts.js';
import { areSame } from '../shell/same.js';

const [KIN_BYTES, GUIDE_BYTES, SEGMENT_BYTES] = [32, 28, 40];

/** The bytes that tools change. How the locks hang, and how wet they are, is left out. */
function styleOf(file: Uint8Array): Uint8Array[] {
  const { WHOL, WORN, LOCK, GUID } = partsOf(file);
  const word = (at: number): number => viewOf(WHOL).getUint32(at, true);
  const style = [WHOL, WORN, LOCK];
  const count = word(0);
  for (let i = 0, at = 4; i < count; i++) {
    const isGuide = word(WHOL.length - KIN_BYTES * (count - i) + 4) !== 0;
    if (!isGuide) continue;
    style.push(GUID.subarray(at + 16, (at += GUIDE_BYTES))); // its gel and band
    const points = word(12 + 4 * i) - (i && word(8 + 4 * i));
    for (let k = 1; k < points; k++, at += SEGMENT_BYTES)
      style.push(GUID.subarray(at + 16, at + 32)); // how the segment is set
  }
  return style;
}

export function haveSameStyle(a: Uint8Array, b: Uint8Array): boolean {
  const other = styleOf(b);
  return styleOf(a).every((bytes, i) => areSame(bytes, other[i]));
}
