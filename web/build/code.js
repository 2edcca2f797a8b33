// The functions of a WebAssembly module, as bytes: reading them, and putting others in their place.

const [TYPES, FUNCTIONS, CODE] = [1, 3, 10];

export class Reader {
  /** @param {Buffer} bytes */
  constructor(bytes, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  get ended() {
    return this.at >= this.bytes.length;
  }

  /** In LEB128. */
  number() {
    let value = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      more = this.bytes[this.at] > 127;
      value += (this.bytes[this.at++] & 127) * 2 ** shift;
    }
    return value;
  }

  /** Bytes that have their count before them. */
  piece() {
    const size = this.number();
    return this.bytes.subarray(this.at, (this.at += size));
  }

  /**
   * @template T
   * @param {() => T} item
   */
  list(item) {
    return Array.from({ length: this.number() }, item);
  }
}

/**
 * @param {number} value
 * @returns {number[]}
 */
export const leb = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...leb(value >> 7)]);

/** @param {Buffer} bytes */
const counted = (bytes) => Buffer.concat([Buffer.from(leb(bytes.length)), bytes]);

/** @param {Buffer} module */
function sectionsOf(module) {
  const sections = [];
  for (const reader = new Reader(module, 8); !reader.ended;)
    sections.push({ id: reader.number(), bytes: reader.piece() });
  return sections;
}

/** @param {Buffer} module */
export function functionsOf(module) {
  const readers = new Map(sectionsOf(module).map(({ id, bytes }) => [id, new Reader(bytes)]));
  const [types, functions, code] = [TYPES, FUNCTIONS, CODE].map(
    (id) => /** @type {Reader} */ (readers.get(id)),
  );
  const signatures = types.list(() => ({
    form: types.number(),
    takes: types.piece(),
    gives: types.piece(),
  }));
  const parameters = functions.list(() => signatures[functions.number()].takes.length);
  return code.list(() => code.piece()).map((body, i) => ({ body, parameters: parameters[i] }));
}

/**
 * @param {Buffer} module
 * @param {Buffer[]} bodies
 */
export function withBodies(module, bodies) {
  const code = Buffer.concat([Buffer.from(leb(bodies.length)), ...bodies.map(counted)]);
  const sections = sectionsOf(module).flatMap(({ id, bytes }) => [
    Buffer.of(id),
    counted(id === CODE ? code : bytes),
  ]);
  return Buffer.concat([module.subarray(0, 8), ...sections]);
}
