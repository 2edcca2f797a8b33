// The work, what is selected in it, and undo.
import type { Drawing, Layer, Work } from './drawing.js';
import { findLayer } from './tree.js';

const MOST_UNDOS = 100;

export class Editor {
  /** As it is shown, in the middle of a drag too. */
  work: Work;
  #settled: Work;
  #selection: number | undefined;
  #past: Work[] = [];
  #future: Work[] = [];
  readonly #listeners: (() => void)[] = [];

  constructor(work: Work, selection?: number) {
    this.work = this.#settled = work;
    this.#selection = selection;
  }

  get drawing(): Drawing {
    return this.work.drawing;
  }

  get selected(): Layer | undefined {
    return findLayer(this.drawing, this.#selection);
  }

  /** No drag is under way. */
  get isSettled(): boolean {
    return this.work === this.#settled;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Calls back now, and after each change. */
  watch(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  /** Calls the watchers back, since something that they show has been worked out. */
  refresh(): void {
    this.#announce();
  }

  select(id: number | undefined): void {
    this.#selection = id;
    this.#announce();
  }

  /** Shows a change, which `commit` makes into one step of undo with any before it. */
  preview(change: (drawing: Drawing) => void): void {
    const drawing = structuredClone(this.drawing);
    change(drawing);
    this.work = { drawing, files: this.work.files };
    this.#announce();
  }

  previewLayer(change: (layer: Layer) => void, id = this.#selection): void {
    this.preview((drawing) => {
      const layer = findLayer(drawing, id);
      if (layer) change(layer);
    });
  }

  commit(): void {
    if (JSON.stringify(this.drawing) === JSON.stringify(this.#settled.drawing))
      this.#settle(this.#settled);
    else this.replace(this.work);
  }

  edit(change: (drawing: Drawing) => void): void {
    this.preview(change);
    this.commit();
  }

  editLayer(change: (layer: Layer) => void, id = this.#selection): void {
    this.previewLayer(change, id);
    this.commit();
  }

  replace(work: Work, selection = this.#selection): void {
    this.#past = [...this.#past.slice(1 - MOST_UNDOS), this.#settled];
    this.#future = [];
    this.#selection = selection;
    this.#settle(work);
  }

  undo(): void {
    this.#step(this.#past, this.#future);
  }

  redo(): void {
    this.#step(this.#future, this.#past);
  }

  /** Forgets the steps since `work`, as they could not be played. */
  revert(work: Work): void {
    const index = this.#past.lastIndexOf(work);
    if (index >= 0) this.#past.length = index;
    this.#settle(work);
  }

  #step(from: Work[], to: Work[]): void {
    const work = this.isSettled ? from.pop() : undefined;
    if (!work) return;
    to.push(this.#settled);
    this.#settle(work);
  }

  #settle(work: Work): void {
    this.work = this.#settled = work;
    this.#announce();
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }
}
