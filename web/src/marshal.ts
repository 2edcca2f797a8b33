// Turns objects into C structs and back, by the tables that are made from the headers.
import { ManeError } from './error.js';
import { ENUMS, LAYOUTS } from './generated/tables.js';
import type { Heap } from './heap.js';
import { checkLengths } from './lengths.js';
import type { Image, Influences } from './values.js';

interface Field {
  offset: number;
  type: string;
  pointer: boolean;
  /** Of an array within the struct, or 0. */
  length: number;
  /** The offset of the field that counts its items. */
  countAt?: number;
}

export interface Layout {
  size: number;
  isDef: boolean;
  fields: Record<string, Field>;
}

export interface Parameter {
  name: string;
  type: string;
  /** All but a value are pointers: to what is read, what is written, or what is returned. */
  role: 'value' | 'in' | 'out' | 'result' | 'error';
}

export interface Signature {
  result: string;
  parameters: Parameter[];
}

type Fields = Record<string, unknown>;

const SCALARS = {
  float: ['Float32', 4],
  double: ['Float64', 8],
  bool: ['Uint8', 1],
  uint8_t: ['Uint8', 1],
} as const;
const TUPLES = ['vec2', 'vec3', 'dvec3', 'quat', 'rgba'];
/** The parts of a style, which are the only lists that are read back through a pointer. */
const LISTS = ['zone', 'drive', 'tie'];
const AFFINE = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14];

/** The array that a pointer to each type is filled from, and its numbers to an item. */
const ARRAYS: Record<
  string,
  [typeof Float32Array | typeof Uint32Array | typeof Uint16Array | typeof Uint8Array, number]
> = {
  float: [Float32Array, 1],
  vec2: [Float32Array, 2],
  vec3: [Float32Array, 3],
  uint32_t: [Uint32Array, 1],
  uint16_t: [Uint16Array, 1],
  uint8_t: [Uint8Array, 1],
  bool: [Uint8Array, 1],
  rgba: [Uint8Array, 4],
};

const scalarOf = (type: string) =>
  SCALARS[type as keyof typeof SCALARS] ?? (['Uint32', 4] as const);
export const sizeOf = (type: string): number => LAYOUTS[type]?.size ?? scalarOf(type)[1];

function isList(value: unknown): value is ArrayLike<never> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function expectList(value: unknown, name: string): ArrayLike<never> {
  if (isList(value)) return value;
  throw new ManeError(`${name} must be an array`);
}

/** A number, boolean or word, as C takes it. */
export function toNumber(type: string, value: unknown, name: string): number {
  const words = ENUMS[type];
  if (words) {
    if (value && words.includes(value as string)) return words.indexOf(value as string);
    throw new ManeError(
      `${name} must be one of ${words.filter(Boolean).join(', ')}, not ${String(value)}`,
    );
  }
  const wanted = type === 'bool' ? 'boolean' : 'number';
  if (typeof value !== wanted)
    throw new ManeError(`${name} must be a ${wanted}, not ${String(value)}`);
  const number = Number(value);
  if (type === 'float' || type === 'double') return number;
  if (number === Infinity) return 2 ** 32 - 1; // as in `guides: Infinity`
  if (number === number >>> 0 && (type !== 'uint8_t' || number < 256)) return number;
  throw new ManeError(`${name} must be a whole number in range, not ${number}`);
}

export const fromNumber = (type: string, number: number): unknown =>
  ENUMS[type]?.[number] ?? (type === 'bool' ? number !== 0 : number);

/** Matrices of 16 numbers, as C has them. */
export function affinesOf(matrices: ArrayLike<number>): Float32Array {
  const affines = new Float32Array(12 * Math.floor(matrices.length / 16));
  for (let i = 0; i < affines.length; i++) affines[i] = matrices[i + Math.floor(i / 3)];
  return affines;
}

function storeInfluences(heap: Heap, { bones, weights }: Influences): number {
  const at = heap.borrow(6 * bones.length);
  const view = heap.view;
  for (let i = 0; i < bones.length; i++) {
    const vertex = at + 24 * (i >> 2);
    view.setUint16(vertex + 2 * (i % 4), bones[i] ?? 0, true);
    view.setFloat32(vertex + 8 + 4 * (i % 4), weights[i] ?? 0, true);
  }
  return at;
}

/** Returns where the items are, and how many. */
function storeItems(heap: Heap, field: Field, value: unknown, name: string): [number, number] {
  const { type } = field;
  const [Typed, numbers = 1] = ARRAYS[type] ?? [];
  if (value instanceof Address) return [value.at, 0];
  if (type === 'char') {
    if (typeof value !== 'string')
      throw new ManeError(`${name} must be a string, not ${String(value)}`);
    return [heap.copyText(value), 0];
  }
  if (type === 'affine') return [heap.copyIn(affinesOf(expectList(value, name))), 0];
  if (type === 'influence') return [storeInfluences(heap, value as Influences), 0];
  if (Typed) {
    const list = Array.isArray(value) ? value.flat() : expectList(value, name);
    const array = list instanceof Typed ? list : new Typed(list);
    if (array.length % numbers)
      throw new ManeError(`${name} must have ${numbers} numbers to an item`);
    return [heap.copyIn(array), array.length / numbers];
  }
  if (field.countAt === undefined) return [store(heap, type, value, name), 1];
  const items = Array.from(expectList(value, name));
  return [storeMany(heap, type, items, name), items.length];
}

function writeField(heap: Heap, struct: number, field: Field, value: unknown, name: string): void {
  const at = struct + field.offset;
  let count = 0;
  if (field.pointer) {
    const [items, length] = storeItems(heap, field, value, name);
    heap.view.setUint32(at, items, true);
    count = name.endsWith('.indices')
      ? length / 3
      : name.endsWith('.offsets')
        ? Math.max(length - 1, 0)
        : length;
  } else if (field.length) {
    const items = Array.from(expectList(value, name));
    if (items.length > field.length)
      throw new ManeError(`${name} has at most ${field.length} items`);
    count = items.length;
    items.forEach((item, i) => write(heap, at + i * sizeOf(field.type), field.type, item, name));
  } else {
    write(heap, at, field.type, value, name);
  }
  if (field.countAt !== undefined) heap.view.setUint32(struct + field.countAt, count, true);
}

/** The fields of the struct that a value stands for. */
function fieldsOf(type: string, keys: string[], value: unknown, name: string): Fields {
  if (type === 'ramp') return { values: isList(value) ? value : [value] };
  if (typeof value !== 'object' || value === null)
    throw new ManeError(
      `${name} must be ${TUPLES.includes(type) ? 'an array' : 'an object'}, not ${String(value)}`,
    );
  if (type === 'texture' || type === 'mask') {
    const { width, height, data } = value as Image;
    return { width, height, pixels: data };
  }
  if (!TUPLES.includes(type)) return value as Fields;
  if (isList(value) && value.length !== keys.length)
    throw new ManeError(`${name} must have ${keys.length} numbers, not ${value.length}`);
  const names = type === 'vec3' && 'r' in value ? 'rgb' : keys;
  return Object.fromEntries(
    keys.map((key, i) => [key, (value as Fields)[isList(value) ? i : names[i]] ?? null]),
  );
}

/** Lays a value over what is at an address. */
export function write(heap: Heap, at: number, type: string, value: unknown, name: string): void {
  const layout = LAYOUTS[type];
  if (!layout) return heap.view[`set${scalarOf(type)[0]}`](at, toNumber(type, value, name), true);
  if (type === 'affine') {
    const matrix = expectList(value, name);
    return AFFINE.forEach((k, i) => write(heap, at + 4 * i, 'float', matrix[k], name));
  }
  const keys = Object.keys(layout.fields);
  const given = fieldsOf(type, keys, value, name);
  checkLengths(type, given, name);
  for (const [key, item] of Object.entries(given)) {
    if (item === undefined) continue;
    const field = Object.hasOwn(layout.fields, key) ? layout.fields[key] : undefined;
    if (!field) throw new ManeError(`${name} has no "${key}"; it has ${keys.join(', ')}`);
    writeField(heap, at, field, item, `${name}.${key}`);
  }
}

/** Something that is in the heap already, to be given where a struct points to one. */
export class Address {
  constructor(readonly at: number) {}
}

function fill(heap: Heap, at: number, type: string, value: unknown, name: string): void {
  if (LAYOUTS[type]?.isDef) heap.invoke(`mane_default_${type}_into`, at, sizeOf(type));
  if (type === 'pose') heap.invoke('mane_default_pose', at);
  write(heap, at, type, value, name);
}

/** Makes a struct of the type's defaults, or of zeros, with `value` laid over them. */
export function store(heap: Heap, type: string, value: unknown, name: string): number {
  const at = heap.borrow(sizeOf(type));
  fill(heap, at, type, value, name);
  return at;
}

export function storeMany(heap: Heap, type: string, items: unknown[], name: string): number {
  const at = heap.borrow(items.length * sizeOf(type));
  items.forEach((item, i) => fill(heap, at + i * sizeOf(type), type, item, `${name}[${i}]`));
  return at;
}

/** Reads a value, less whatever it points to but a style's parts. */
export function read<T>(view: DataView, at: number, type: string): T {
  const layout = LAYOUTS[type];
  if (!layout) return fromNumber(type, view[`get${scalarOf(type)[0]}`](at, true)) as T;
  if (type === 'affine') {
    const matrix = new Float32Array(16).fill(1, 15);
    AFFINE.forEach((k, i) => (matrix[k] = view.getFloat32(at + 4 * i, true)));
    return matrix as T;
  }
  const entries = Object.entries(layout.fields)
    .filter(([, field]) => (field.pointer ? LISTS : [field.type]).includes(field.type))
    .filter(([, field]) => field.type !== 'texture' && field.type !== 'mask')
    .map(([key, { offset, type: inner, pointer, length, countAt }]) => {
      const count = countAt === undefined ? length : view.getUint32(at + countAt, true);
      const first = pointer ? view.getUint32(at + offset, true) : at + offset;
      return [
        key,
        pointer || length ? readMany(view, first, inner, count) : read(view, first, inner),
      ];
    });
  if (type === 'ramp') {
    const values = entries[0]?.[1] as number[];
    return (values.length === 1 ? values[0] : values) as T;
  }
  return (
    TUPLES.includes(type) ? entries.map(([, value]) => value) : Object.fromEntries(entries)
  ) as T;
}

export function readMany<T>(view: DataView, at: number, type: string, count: number): T[] {
  return Array.from({ length: count }, (_, i) => read<T>(view, at + i * sizeOf(type), type));
}

/** Where a field of a struct is. */
export function placeOf(struct: number, type: string, key: string): number {
  const field = LAYOUTS[type]?.fields[key];
  if (!field) throw new Error(`${type} has no ${key}`);
  return struct + field.offset;
}
