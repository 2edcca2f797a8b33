// The brushes that correct how a flat picture is cut, and the bar that chooses one.
import { BringToFront, Eraser, Paintbrush, PenLine, Pin, SendToBack } from 'lucide';
import type { RigMark } from '../../src/player/index.js';
import { choice, dock, slider } from '../shell/controls.js';
import type { Layer } from './drawing.js';

export const MOST_MARKS = 1024;

const BRUSHES = [
  { value: 'hair', label: 'Hair', icon: Paintbrush },
  { value: 'not_hair', label: 'Not hair', icon: Eraser },
  { value: 'pin', label: 'Pin', icon: Pin },
  { value: 'front', label: 'In front', icon: BringToFront },
  { value: 'behind', label: 'Behind', icon: SendToBack },
  { value: 'lock', label: 'Lock', icon: PenLine },
] as const;

export const marksOf = (layer?: Layer): RigMark[] =>
  (typeof layer?.cut === 'object' && layer.cut.marks) || [];

/** Has a layer's picture cut, with these marks. Its hair then sways, unless it was cut already. */
export function cutWith(layer: Layer, marks: RigMark[]): void {
  if (!layer.cut) layer.effect = { kind: 'sway', locks: {} };
  layer.cut = marks.length > 0 ? { marks } : true;
}

export class Brushes {
  readonly #kind = choice<RigMark['brush']>({
    label: 'Brush',
    kind: 'tools',
    options: BRUSHES,
    value: 'hair',
    onChange: () => this.changed(),
  });
  readonly #size = slider({
    label: 'Brush size',
    min: 2,
    max: 80,
    step: 2,
    value: 16,
    format: String,
    onInput: () => this.changed(),
  });
  readonly element = dock('top', this.#kind.element, this.#size.element);

  constructor(private readonly changed: () => void) {
    this.element.classList.add('brushes');
  }

  get kind(): RigMark['brush'] {
    return this.#kind.value;
  }

  set kind(kind) {
    this.#kind.value = kind;
  }

  /** In CSS pixels, so that zooming in makes it finer. */
  get radius(): number {
    return this.#size.value / 2;
  }
}
