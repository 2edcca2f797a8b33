// An order for a module's functions in which it compresses well.
// gzip looks back only 32 KB, and makes one code for each stretch of bytes, so it pays to have
// functions that are alike side by side. Neither the linker nor wasm-opt orders them so.

const RUN = 5; // bytes that two functions must share for it to count
const COMMON = 200; // a run that is in more functions than this is always near
const HALF_LIFE = 20_000; // in bytes, of what has been placed
const BYTES_WEIGHT = 0.1; // of a bit that is saved by like bytes, against a shared run

/** @param {Buffer} bytes */
function countsOf(bytes) {
  const counts = new Float64Array(256);
  for (const byte of bytes) counts[byte]++;
  return counts;
}

/**
 * Each next function is the one that has most in common with those just before it, for its size.
 * @param {Buffer[]} bodies
 */
export function orderOf(bodies) {
  /** @type {Map<number, number[]>} */
  const holders = new Map();
  const sharers = bodies.map((body, i) => {
    const starts = Array.from({ length: Math.max(body.length - RUN + 1, 0) }, (_, at) => at);
    return [...new Set(starts.map((at) => body.readUIntLE(at, RUN)))].map((run) => {
      const list = holders.get(run) ?? [];
      holders.set(run, list);
      list.push(i);
      return list;
    });
  });
  const whole = Buffer.concat(bodies);
  const usual = countsOf(whole).map((count) => (count + 1) / whole.length);
  const counts = bodies.map(countsOf);
  const [shared, recent] = [new Float64Array(bodies.length), new Float64Array(256)];
  const left = new Set(bodies.keys());
  const order = [];
  while (left.size) {
    const total = recent.reduce((sum, count) => sum + count);
    const bits = recent.map((count, byte) =>
      Math.log2((count / usual[byte] + 1e3) / (total + 1e3)),
    );
    let [best, bestGain] = [0, -Infinity];
    for (const i of left) {
      let saved = 0;
      for (let byte = 0; byte < 256; byte++) saved += counts[i][byte] * bits[byte];
      const gain = (shared[i] + BYTES_WEIGHT * saved) / (bodies[i].length + 50);
      if (gain > bestGain) [best, bestGain] = [i, gain];
    }
    left.delete(best);
    order.push(best);
    const kept = 2 ** (-bodies[best].length / HALF_LIFE);
    shared.forEach((value, i) => (shared[i] = kept * value));
    recent.forEach((count, byte) => (recent[byte] = kept * count + counts[best][byte]));
    for (const list of sharers[best])
      if (list.length < COMMON) for (const i of list) shared[i] += 1 / list.length;
  }
  return order;
}
