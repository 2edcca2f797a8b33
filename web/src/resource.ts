import { ManeError } from './error.js';
import type { Calls } from './generated/tables.js';
import type { Gate } from './gate.js';
import type { Library } from './library.js';

/** Something in WebAssembly's memory, which the garbage collector does not free: dispose of it. */
export abstract class Resource {
  private readonly children = new Set<Resource>();
  /** @internal */
  isLent = false;
  /** @internal Of a world, and of all that is in it. */
  gate: Gate | undefined;

  /** @internal */
  constructor(
    /** @internal */
    protected readonly library: Library,
    private pointer: number,
    protected readonly parent?: Resource,
  ) {
    this.gate = parent?.gate;
    parent?.children.add(this);
  }

  /** @internal */
  get c(): Calls {
    return (this.gate ?? this.library).c;
  }

  /** @internal */
  get handle(): number {
    if (!this.pointer) throw new ManeError('it has been disposed of');
    return this.pointer;
  }

  /** @internal For another object's call, which may do anything with it. */
  handleFor(library: Library): number {
    if (library !== this.library) throw new ManeError('it comes from another call of loadMane');
    this.gate?.keeper?.rebuild();
    return this.handle;
  }

  get disposed(): boolean {
    return !this.pointer;
  }

  /** @internal Leaves it to its parent to free. */
  lent(): this {
    this.isLent = true;
    return this;
  }

  /** Frees it, and all that was made from it. A second call does nothing, as does one on a scene's. */
  dispose(): void {
    if (!this.pointer || this.isLent) return;
    this.destroy();
    this.forget();
  }

  protected abstract destroy(): void;

  private forget(): void {
    for (const child of this.children) child.forget();
    this.parent?.children.delete(this);
    this.pointer = 0;
  }
}

/** `into` if it has that length, and else a new array. */
export const sized = (length: number, into?: Float32Array): Float32Array =>
  into?.length === length ? into : new Float32Array(length);

/** Numbers as floats, with no copy if they are already. */
export const floats = (numbers: ArrayLike<number>): Float32Array =>
  numbers instanceof Float32Array ? numbers : Float32Array.from(numbers);
