// Which strands to draw. Every nth will not do, since grooms come in orders with patterns in them.

/** A number from 0 to 1 that depends only on `index`. */
export function lotOf(index: number): number {
  let bits = Math.imul(index + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 8) / 2 ** 24;
}

export const firstOf = (count: number) => new Uint32Array(count).map((_, i) => i);

/**
 * A share of the strands, shuffled so that every nth of those is a fair sample too. The first
 * strands of a `grown` groom are spread more evenly than chance would spread them.
 */
export function sample(count: number, share: number, grown: boolean): Uint32Array {
  const wanted = Math.ceil(count * share);
  const shuffled = firstOf(grown ? wanted : count).sort((a, b) => lotOf(a) - lotOf(b));
  return shuffled.subarray(0, wanted);
}
