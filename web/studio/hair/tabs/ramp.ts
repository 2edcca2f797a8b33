import type { Ramp } from '../../../src/index.js';
import type { Control } from '../../shell/controls.js';
import { h } from '../../shell/dom.js';
import { attempt } from '../../shell/toast.js';
import { resampled } from '../direction.js';

const PLACES = ['the root', 'a quarter', 'the middle', 'three quarters', 'the tip'];

export interface RampOptions {
  label: string;
  /** From a handle's height, 0 to 1, to its value; and back. */
  toValue: (height: number) => number;
  toHeight: (value: number) => number;
  format: (value: number) => string;
  /** Called at the end of a drag. */
  onChange: (ramp: number[]) => void;
}

/** A line from root to tip, with an upright slider at each of its corners. */
export function rampEditor(options: RampOptions): Control<Ramp> {
  const { label, toValue, toHeight, format, onChange } = options;
  let values = resampled(0, PLACES.length);
  const area = h('div', { class: 'area' });
  const readout = h('span', { class: 'readout', 'aria-hidden': 'true' });
  const handles = PLACES.map((place, i) => {
    const name = `${label} at ${place}`;
    const handle = h('input', { type: 'range', min: 0, max: 1, step: 0.02, 'aria-label': name });
    handle.addEventListener('input', () => show(values.with(i, toValue(handle.valueAsNumber))));
    handle.addEventListener('change', () => void attempt(() => onChange(values)));
    return handle;
  });

  function show(ramp: Ramp): void {
    values = resampled(ramp, PLACES.length);
    const corners = handles.map((handle, i) => {
      handle.valueAsNumber = toHeight(values[i]);
      handle.ariaValueText = format(values[i]);
      return `${(100 * i) / (PLACES.length - 1)}% ${100 * (1 - handle.valueAsNumber)}%`;
    });
    area.style.clipPath = `polygon(0 100%, ${corners.join()}, 100% 100%)`;
    const isLevel = values.every((value) => value === values[0]);
    readout.textContent = (isLevel ? [0] : [0, -1]).map((i) => format(values.at(i)!)).join(' to ');
  }

  return {
    element: h(
      'div',
      { class: 'ramp' },
      h('span', {}, label),
      readout,
      h('div', { class: 'plot' }, area, ...handles),
    ),
    get value() {
      return values;
    },
    set value(ramp) {
      show(ramp);
    },
  };
}
