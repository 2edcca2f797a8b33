import { Sitter, type Supplies } from './sitter.js';
import type { Snapshot } from './work.js';

/** Each is a whole .mane file. */
const MOST_SNAPSHOTS = 6;

/** Undo and redo: of strokes, which the salon keeps, and before those of whole heads of hair. */
export class History {
  private past: Snapshot[] = [];
  private future: Snapshot[] = [];

  constructor(
    private readonly supplies: Supplies,
    private readonly seat: (sitter: Sitter) => void,
  ) {}

  /** Call it before `sitter` is replaced by a new one. */
  remember(sitter: Sitter): void {
    this.past = [...this.past, sitter.snapshot()].slice(-MOST_SNAPSHOTS);
    this.forgetFuture();
  }

  forgetFuture(): void {
    this.future = [];
  }

  undo(sitter: Sitter): boolean {
    return sitter.salon.undo() || this.travel(sitter, this.past, this.future);
  }

  redo(sitter: Sitter): boolean {
    return sitter.salon.redo() || this.travel(sitter, this.future, this.past);
  }

  private travel(sitter: Sitter, from: Snapshot[], to: Snapshot[]): boolean {
    const snapshot = from.at(-1);
    if (!snapshot) return false;
    const next = Sitter.fromSnapshot(this.supplies, snapshot);
    from.pop();
    to.push(sitter.snapshot());
    this.seat(next);
    return true;
  }
}
