// A world's saved state, kept in the library's memory. Most of one is room for drops and clippings,
// or strands that no step changes, so only the blocks that differ go from thread to thread.
import type { Library } from '../library.js';

const BLOCK = 4096;

/** What makes one state into another. */
export interface Patch {
  size: number;
  /** Where each block starts. */
  starts: number[];
  blocks: Uint8Array<ArrayBuffer>;
}

export class SavedState {
  private at = 0;
  private size = 0;

  constructor(
    private readonly library: Library,
    private readonly world: number,
  ) {}

  save(): this {
    const { c } = this.library;
    this.resize(c.world_state_size(this.world));
    c.world_save_state(this.world, this.at, this.size);
    return this;
  }

  restore(): void {
    this.library.c.world_restore_state(this.world, this.at, this.size);
  }

  /** With no other state, or one of another size, it has every block. */
  patchFrom(other?: SavedState): Patch {
    const { heap } = this.library;
    const { at, size } = this;
    const starts = [];
    for (let start = 0; start < size; start += BLOCK)
      if (other?.size !== size || heap.invoke('memcmp', at + start, other.at + start, BLOCK))
        starts.push(start);
    const blocks = new Uint8Array(BLOCK * starts.length);
    starts.forEach((start, i) => blocks.set(heap.bytes(at + start, BLOCK), BLOCK * i));
    return { size, starts, blocks };
  }

  apply({ size, starts, blocks }: Patch): void {
    this.resize(size);
    const own = this.library.heap.bytes(this.at, size + BLOCK);
    starts.forEach((start, i) => own.set(blocks.subarray(BLOCK * i, BLOCK * (i + 1)), start));
  }

  dispose(): void {
    this.library.heap.invoke('free', this.at);
    this.at = this.size = 0;
  }

  private resize(size: number): void {
    if (size === this.size) return;
    const { heap } = this.library;
    this.dispose();
    this.at = heap.keeping([], () => heap.borrow(size + BLOCK));
    this.size = size;
  }
}
