// The WebAssembly instance and its memory. No view of that leaves the package, for it may grow.
import { ManeError } from './error.js';

export const PAGE_SIZE = 65536;

interface ArrayKind<T> {
  new (buffer: ArrayBuffer): T;
  BYTES_PER_ELEMENT: number;
}

export const bytesOf = (data: ArrayBufferView | ArrayBuffer): Uint8Array =>
  ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);

export class Heap {
  private readonly memory: WebAssembly.Memory;
  private readonly borrowed: number[] = [];
  private lastView: DataView;

  constructor(readonly exports: WebAssembly.Exports) {
    this.memory = exports.memory as WebAssembly.Memory;
    this.lastView = new DataView(this.memory.buffer);
    // A shared memory comes filled.
    if (this.memory.buffer instanceof ArrayBuffer) this.invoke('_initialize');
  }

  get size(): number {
    return this.memory.buffer.byteLength;
  }

  get view(): DataView {
    if (this.lastView.buffer !== this.memory.buffer)
      this.lastView = new DataView(this.memory.buffer);
    return this.lastView;
  }

  bytes(at: number, length: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, at, length);
  }

  /** Between calls, the memory is all the state that a module has. */
  snapshot(): ArrayBuffer {
    return this.memory.buffer.slice(0);
  }

  /** Makes a new instance the same as another of its module. */
  restore(snapshot: ArrayBuffer): void {
    this.memory.grow((snapshot.byteLength - this.size) / PAGE_SIZE);
    this.bytes(0, snapshot.byteLength).set(new Uint8Array(snapshot));
  }

  word(at: number): number {
    return this.view.getUint32(at, true);
  }

  /** A C string, or its first `most` bytes. */
  text(at: number, most = Infinity): string {
    const rest = this.bytes(at, Math.min(most, this.size - at));
    const end = rest.indexOf(0);
    return new TextDecoder().decode(rest.slice(0, end < 0 ? undefined : end));
  }

  invoke(name: string, ...numbers: number[]): number {
    return (this.exports[name] as (...numbers: number[]) => number)(...numbers);
  }

  /** Zeroed memory, within `borrowing`. */
  borrow(size: number): number {
    const at = this.allocate(size);
    this.bytes(at, size).fill(0);
    return at;
  }

  private allocate(size: number): number {
    const at = size < 2 ** 31 ? this.invoke('malloc', size || 1) : 0;
    if (!at) throw new ManeError('out of memory', 'error-memory');
    this.borrowed.push(at);
    return at;
  }

  /** Frees what `work` borrows, when it ends. */
  borrowing<T>(work: () => T): T {
    const before = this.borrowed.length;
    try {
      return work();
    } finally {
      for (const at of this.borrowed.splice(before)) this.invoke('free', at);
    }
  }

  /** Moves what `work` borrows to `kept`, which the caller frees later. */
  keeping<T>(kept: number[], work: () => T): T {
    const before = this.borrowed.length;
    try {
      return work();
    } finally {
      for (const at of this.borrowed.splice(before)) kept.push(at);
    }
  }

  copyIn(array: ArrayBufferView): number {
    const at = this.allocate(array.byteLength);
    this.bytes(at, array.byteLength).set(bytesOf(array));
    return at;
  }

  copyText(text: string): number {
    return this.copyIn(new TextEncoder().encode(`${text}\0`));
  }

  copyOut<T>(Kind: ArrayKind<T>, at: number, length: number): T {
    return new Kind(this.memory.buffer.slice(at, at + length * Kind.BYTES_PER_ELEMENT));
  }
}
