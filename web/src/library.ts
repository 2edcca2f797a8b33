// The C functions, with objects for their structs and exceptions for their errors.
import { ManeError } from './error.js';
import { SIGNATURES, LAYOUTS, type Calls } from './generated/tables.js';
import type { Mesh, Strands } from './generated/types.js';
import { Heap, bytesOf } from './heap.js';
import {
  fromNumber,
  placeOf,
  read,
  readMany,
  sizeOf,
  store,
  toNumber,
  type Parameter,
  type Signature,
} from './marshal.js';
import { vsnprintf } from './print.js';

const ERROR_SIZE = 256;
const MOST_PIXELS = 16384; // along a side
const MOST_THREADS = 4;

/** The arrays that a `T` always has when Mane gives it. */
type With<T, Keys extends keyof T> = T & Required<Pick<T, Keys>>;
export type StrandArrays = With<Strands, 'offsets' | 'points'>;
export type MeshArrays = With<Mesh, 'positions' | 'indices'>;

/** How many threads a worker may step a world with. One processor is left to the page. */
export const processors = (): number =>
  globalThis.crossOriginIsolated
    ? Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), MOST_THREADS)
    : 1;

/** The C functions, each as a call of `run`. */
export function callsThrough(run: Library['run']): Calls {
  const names = Object.keys(SIGNATURES);
  return Object.fromEntries(
    names.map((name) => [name, (...values: unknown[]) => run(name, values)]),
  ) as unknown as Calls;
}

export class Library {
  readonly c: Calls;
  /** Answers the module's other imports, which only mane-scene.wasm has. */
  host: object = {};
  private written: Uint8Array[] = [];

  private constructor(
    readonly heap: Heap,
    readonly module: WebAssembly.Module,
  ) {
    this.c = callsThrough((name, values) => this.run(name, values));
  }

  /** `memory` is for mane-threads.wasm, which has none of its own. */
  static async create(module: WebAssembly.Module, memory?: WebAssembly.Memory): Promise<Library> {
    const write = (at: number, size: number) =>
      library.written.push(library.heap.copyOut(Uint8Array, at, size));
    const print = (text: number, size: number, format: number, values: number) =>
      vsnprintf(library.heap, text, size, format, values);
    const others = WebAssembly.Module.imports(module).map(({ name }) => [
      name,
      (...numbers: number[]) => Reflect.get(library.host, name).apply(library.host, numbers),
    ]);
    const mane = { ...Object.fromEntries(others), write, print, processors, memory };
    const { exports } = await WebAssembly.instantiate(module, { mane });
    // mane.wasm has numbers for names, which are places among the signatures.
    const calls = Object.keys(SIGNATURES);
    const named = Object.entries(exports).map(([key, value]) => [
      /^\d/.test(key) ? `mane_${calls[Number(key)]}` : key,
      value,
    ]);
    const library: Library = new Library(new Heap(Object.fromEntries(named)), module);
    return library;
  }

  /** Whether this module has a call. Each leaves out what its users do without. */
  has(call: string): boolean {
    return `mane_${call}` in this.heap.exports;
  }

  /** Makes one of the calls of `c`, by its name. */
  run(name: string, values: readonly unknown[]): unknown {
    return this.heap.borrowing(() => this.call(name, SIGNATURES[name], [...values]));
  }

  private pass({ name, type, role }: Parameter, value: unknown, after: (() => void)[]): number {
    const { heap } = this;
    if (type === 'char') return heap.copyText(String(value));
    // A ramp may be one number, which is no address.
    if (role === 'value' || type === 'ramp')
      return LAYOUTS[type] ? store(heap, type, value, name) : toNumber(type, value, name);
    if (value === undefined || typeof value === 'number') return value ?? 0;
    if (ArrayBuffer.isView(value)) {
      const at = role === 'out' ? heap.borrow(value.byteLength) : heap.copyIn(value);
      if (role === 'out') after.push(() => bytesOf(value).set(heap.bytes(at, value.byteLength)));
      return at;
    }
    const at = store(heap, type, value, name);
    if (role === 'out') after.push(() => Object.assign(value as object, read(heap.view, at, type)));
    return at;
  }

  private call(name: string, { result, parameters }: Signature, values: unknown[]): unknown {
    if (!this.has(name)) {
      const entry = /^(sprite|layer)_/.test(name)
        ? '/player'
        : /^(scene|modelled)_|_(fit|imitate|snapshots?)$/.test(name)
          ? '/scene'
          : '';
      throw new ManeError(`this needs the loadMane of mane-hair${entry}`);
    }
    const { heap } = this;
    const after: (() => void)[] = [];
    const error = heap.borrow(ERROR_SIZE + 4);
    const returned = error + ERROR_SIZE;
    const struct = LAYOUTS[result] ? [heap.borrow(sizeOf(result))] : [];
    const numbers = parameters.map((parameter) => {
      if (parameter.role === 'error') return error;
      return parameter.role === 'result' ? returned : this.pass(parameter, values.shift(), after);
    });
    const number = heap.invoke(`mane_${name}`, ...struct, ...numbers);
    if (result === 'status' && number)
      throw new ManeError(heap.text(error + 4), read(heap.view, error, 'status'));
    for (const finish of after) finish();
    if (struct[0]) return read(heap.view, struct[0], result);
    if (parameters.some(({ role }) => role === 'result')) return heap.word(returned);
    return result === 'status' ? undefined : fromNumber(result, number);
  }

  /** A def's defaults, with `changes` laid over them. */
  defaults<T>(type: string, changes: object = {}): T {
    return this.heap.borrowing(() => {
      const at = store(this.heap, type, changes, type);
      return read<T>(this.heap.view, at, type);
    });
  }

  /** Throws if a struct cannot be made of this: for an unknown field, or one of a wrong type. */
  check(type: string, value: unknown, name: string): void {
    this.heap.borrowing(() => store(this.heap, type, value, name));
  }

  /** An array of structs that point to nothing, as bytes. */
  pack(type: string, items: readonly unknown[]): Uint8Array {
    const size = sizeOf(type);
    const bytes = new Uint8Array(items.length * size);
    items.forEach((item, i) =>
      this.heap.borrowing(() =>
        bytes.set(this.heap.bytes(store(this.heap, type, item, `${type} ${i}`), size), i * size),
      ),
    );
    return bytes;
  }

  /** Blank pixels for what a def draws. One of a wrong size gets none, and the C call refuses it. */
  imageFor(type: string, given: { width?: number | undefined; height?: number | undefined }) {
    const defaults = this.defaults<{ width: number; height: number }>(type);
    const { width = defaults.width, height = defaults.height } = given;
    const fits = [width, height].every((side) => side >= 1 && side <= MOST_PIXELS);
    return { width, height, data: new Uint8ClampedArray(fits ? 4 * width * height : 0) };
  }

  /** The structs that `fill` writes. It returns how many there are, with room for them or not. */
  list<T>(type: string, fill: (items: Uint8Array | undefined, capacity: number) => number): T[] {
    const count = fill(undefined, 0);
    const bytes = new Uint8Array(count * sizeOf(type));
    if (count) fill(bytes, count);
    return readMany(new DataView(bytes.buffer), 0, type, count);
  }

  /** The file that `write` gives to a C writer. */
  file(write: (writer: number) => void): Uint8Array<ArrayBuffer> {
    try {
      write(this.heap.invoke('mane_host_writer'));
      const file = new Uint8Array(this.written.reduce((size, part) => size + part.length, 0));
      this.written.reduce((at, part) => (file.set(part, at), at + part.length), 0);
      return file;
    } finally {
      this.written = [];
    }
  }

  /** What a struct's field points to. */
  follow(struct: number, type: string, key: string): number {
    return this.heap.word(placeOf(struct, type, key));
  }

  private floats<Key extends string>(struct: number, type: string, lengths: Record<Key, number>) {
    const arrays = Object.entries<number>(lengths)
      .filter(([key]) => this.follow(struct, type, key))
      .map(([key, length]) => [
        key,
        this.heap.copyOut(Float32Array, this.follow(struct, type, key), length),
      ]);
    return Object.fromEntries(arrays) as Partial<Record<Key, Float32Array>>;
  }

  /** Of a mane_strands: its count is its second field, as a mesh's counts are its next two. */
  strandCount(strands: number): number {
    return this.heap.word(strands + 4);
  }

  pointCount(strands: number): number {
    const offsets = this.follow(strands, 'strands', 'offsets');
    return offsets && this.heap.word(offsets + 4 * this.strandCount(strands));
  }

  offsets(strands: number): Uint32Array {
    const at = this.follow(strands, 'strands', 'offsets');
    return at
      ? this.heap.copyOut(Uint32Array, at, this.strandCount(strands) + 1)
      : new Uint32Array(1);
  }

  paint(strands: number): Uint8Array | undefined {
    const at = this.follow(strands, 'strands', 'paint');
    return at ? this.heap.copyOut(Uint8Array, at, 4 * this.pointCount(strands)) : undefined;
  }

  strands(at: number): StrandArrays {
    const count = this.pointCount(at);
    const paint = this.paint(at);
    const ties = this.follow(at, 'strands', 'ties');
    const lengths = {
      points: 3 * count,
      widths: count,
      wetness: count,
      opacities: count,
      colors: 3 * count,
      rootUvs: 2 * this.strandCount(at),
    };
    return {
      offsets: this.offsets(at),
      points: new Float32Array(),
      ...this.floats(at, 'strands', lengths),
      ...(paint && { paint }),
      ...(ties ? { ties: this.heap.copyOut(Uint16Array, ties, count) } : {}),
    };
  }

  mesh(at: number): MeshArrays {
    const count = this.heap.word(at + 4);
    const lengths = { positions: 3 * count, normals: 3 * count, uvs: 2 * count, colors: 3 * count };
    const indices = this.heap.copyOut(
      Uint32Array,
      this.follow(at, 'mesh', 'indices'),
      3 * this.heap.word(at + 8),
    );
    return { positions: new Float32Array(), indices, ...this.floats(at, 'mesh', lengths) };
  }
}
