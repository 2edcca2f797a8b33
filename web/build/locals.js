// Numbers a function's locals so that it compresses well. The commonest bytes of any module are
// the three instructions on locals, 32 to 34, so the busiest locals are given those numbers too.
// The stack pointer and the first floats then also have the same numbers in every function.
import { leb, Reader } from './code.js';

const [GET, TEE, I32] = [0x20, 0x22, 0x7f];
const COMMON = [TEE, 0x41, 0x6a, 0x28, 0x2a]; // and i32.const, i32.add, i32.load and f32.load

/**
 * @param {number} code
 * @param {number} first
 * @param {number} last
 */
const within = (code, first, last) => code >= first && code <= last;

/**
 * What follows an opcode, as counts of numbers and then of bytes.
 * @param {number} opcode
 * @param {Reader} reader
 */
function operandsOf(opcode, reader) {
  if (opcode === 0x0e) return [reader.number() + 1, 0]; // br_table
  if (opcode === 0x11 || within(opcode, 0x28, 0x3e)) return [2, 0]; // call_indirect, and memory
  if (within(opcode, 0x43, 0x44)) return [0, 4 * (opcode - 0x42)]; // float constants
  if (opcode === 0xfe) return [3, 0]; // atomics
  if (opcode === 0xfc) return [0, { 10: 2, 11: 1 }[reader.number()] ?? 0]; // memory.copy and fill
  if (opcode === 0xfd) {
    const code = reader.number();
    if (code <= 11 || within(code, 84, 93)) return [2, Number(within(code, 84, 91))];
    return [0, within(code, 12, 13) ? 16 : Number(within(code, 21, 34))];
  }
  const hasOne = [2, 3, 4, 0x0c, 0x0d, 0x10, 0x23, 0x24, 0x3f, 0x40, 0x41, 0x42].includes(opcode);
  return [Number(hasOne), 0];
}

/**
 * The code between one use of a local and the next.
 * @param {Reader} reader
 */
function splitAtLocals(reader) {
  const uses = [];
  let start = reader.at;
  while (!reader.ended) {
    const opcode = reader.bytes[reader.at++];
    if (within(opcode, GET, TEE)) {
      uses.push({ before: reader.bytes.subarray(start, reader.at), local: reader.number() });
      start = reader.at;
    }
    const [numbers, bytes] = operandsOf(opcode, reader);
    for (let i = 0; i < numbers; i++) reader.number();
    reader.at += bytes;
  }
  return { uses, rest: reader.bytes.subarray(start) };
}

/** @param {{body: Buffer, parameters: number}} code */
export function renumbered({ body, parameters }) {
  const reader = new Reader(body);
  const declared = reader.list(() => new Array(reader.number()).fill(body[reader.at++])).flat();
  const { uses, rest } = splitAtLocals(reader);
  const locals = declared.map((type) => ({ type, uses: 0, number: 0 }));
  for (const { local } of uses) if (local >= parameters) locals[local - parameters].uses++;

  /** @type {(number | undefined)[]} By number. Those that are left out are declared and not used. */
  const types = new Array(parameters).fill(0);
  const range = Array.from({ length: 128 + parameters + locals.length }, (_, i) => i);
  const liked = {
    whole: [GET, GET + 1, ...range],
    other: [...COMMON, ...range.slice(TEE, 128), ...range],
  };
  for (const local of [...locals].sort((a, b) => b.uses - a.uses)) {
    const numbers = local.type === I32 ? liked.whole : liked.other;
    local.number = Number(numbers.find((number) => types[number] === undefined));
    types[local.number] = local.type;
  }
  /** @type {number[][]} */
  const runs = [];
  for (const type of Array.from(types).slice(parameters)) {
    const last = runs.at(-1);
    if (last && (type ?? last[1]) === last[1]) last[0]++;
    else runs.push([1, type ?? I32]);
  }
  return Buffer.concat([
    Buffer.from([...leb(runs.length), ...runs.flatMap(([count, type]) => [...leb(count), type])]),
    ...uses.flatMap(({ before, local }) => [
      before,
      Buffer.from(leb(local < parameters ? local : locals[local - parameters].number)),
    ]),
    rest,
  ]);
}
