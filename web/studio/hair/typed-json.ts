// JSON whose typed arrays are kept beside it as bytes, since digits would take thrice the room.

const KINDS = { f32: Float32Array, u32: Uint32Array };

/** What stands for an array in the text: its kind, and where it lies, in numbers. */
interface Stub {
  array: keyof typeof KINDS;
  start: number;
  length: number;
}

export function pack(value: unknown): { text: Uint8Array; numbers: Uint8Array } {
  const arrays = new Map<Float32Array | Uint32Array, Stub>();
  let total = 0;
  const json = JSON.stringify(value, (_, part: unknown) => {
    if (!(part instanceof Float32Array || part instanceof Uint32Array)) return part;
    if (!arrays.has(part)) {
      const array = part instanceof Float32Array ? 'f32' : 'u32';
      arrays.set(part, { array, start: total, length: part.length });
      total += part.length;
    }
    return arrays.get(part);
  });
  const numbers = new Uint8Array(4 * total);
  for (const [part, { array, start }] of arrays) new KINDS[array](numbers.buffer).set(part, start);
  return { text: new TextEncoder().encode(json), numbers };
}

/** Throws if an array is of no known kind, or is not within the numbers. */
export function unpack(text: Uint8Array, numbers: Uint8Array = new Uint8Array()): unknown {
  const { buffer } = new Uint8Array(numbers); // a copy, which is aligned
  return JSON.parse(new TextDecoder().decode(text), (_, part: Partial<Stub> | null) =>
    part?.array ? new KINDS[part.array](buffer, 4 * Number(part.start), part.length) : part,
  );
}
