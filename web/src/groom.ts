import type {
  ExportDef,
  Faults,
  Format,
  HairDef,
  Labels,
  Look,
  MendDef,
  Mesh,
} from './generated/types.js';
import type { StrandArrays } from './library.js';
import { Address, read } from './marshal.js';
import { Resource } from './resource.js';
import type { Input } from './values.js';

export type WriteOptions = Input<
  Pick<ExportDef, 'kind' | 'sides' | 'width' | 'color' | 'unit' | 'zUp'>
>;

/** Strands at rest. A hair copies the groom that it is made from. */
export class Groom extends Resource {
  /** What its style asks of a hair, which `createHair` takes as its defaults. */
  suggested: Partial<Pick<HairDef, 'material' | 'pinned' | 'drape' | 'grip' | 'toss'>> = {};
  /** The look that suits its style, if it was grown in one. */
  look: Look | undefined;

  /** @internal */
  get view(): number {
    return this.c.groom_strands(this.handle);
  }

  get strandCount(): number {
    return this.library.strandCount(this.view);
  }

  /** A copy of its arrays. */
  strands(): StrandArrays {
    return this.library.strands(this.view);
  }

  /** Moves every point by a matrix of 16 numbers, and scales the widths to match. */
  transform(matrix: ArrayLike<number>): void {
    this.c.groom_transform(this.handle, Array.from(matrix));
  }

  /** Gives every strand so many equal segments. */
  resample(segments: number): void {
    this.c.groom_resample(this.handle, segments);
  }

  /** Makes every segment fit to simulate, and returns how many strands it changed. */
  repair(): number {
    return this.c.groom_repair(this.handle);
  }

  /** Thins it evenly, or adds strands between its own. */
  setCount(count: number, seed = 0): void {
    this.c.groom_set_count(this.handle, count, seed);
  }

  /** The frames of the file that it was read from, and the times of the first and the last. */
  get frames(): Labels {
    return read(this.library.heap.view, this.c.groom_labels(this.handle), 'labels');
  }

  /** Counts the strands that have something wrong. `head` is in the groom's space. */
  inspect(head?: Input<Mesh>): Faults {
    const faults = {} as Faults;
    this.c.groom_inspect(this.handle, head, faults);
    return faults;
  }

  mend(options: Input<MendDef>): void {
    this.c.groom_mend(this.handle, options);
  }

  write(format: Format, options: WriteOptions = {}): Uint8Array<ArrayBuffer> {
    const strands = new Address(this.view) as object;
    const labels = new Address(this.c.groom_labels(this.handle)) as object;
    return this.library.file((writer) =>
      this.c.export({ ...options, format, strands, labels }, writer),
    );
  }

  protected destroy(): void {
    this.c.groom_destroy(this.handle);
  }
}
