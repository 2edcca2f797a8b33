import { h, icon, type Attributes, type Child, type Icon } from './dom.js';
import { attempt } from './toast.js';

/** An input. Setting `value` shows it, and does not call back. */
export interface Control<Value> {
  readonly element: HTMLElement;
  value: Value;
}

export interface ButtonOptions {
  label: string;
  icon?: Icon;
  /** An `icon` button has its label as a tooltip only. */
  kind?: 'plain' | 'primary' | 'icon';
  /** What it throws is shown. While its promise is pending, the button is busy. */
  onClick: () => unknown;
}

export function button(options: ButtonOptions): HTMLButtonElement {
  const { label, kind = 'plain' } = options;
  const element = h(
    'button',
    {
      type: 'button',
      class: `button ${kind}`,
      'aria-label': label,
      title: kind === 'icon' && label,
    },
    options.icon && icon(options.icon),
    kind !== 'icon' && h('span', {}, label),
  );
  element.addEventListener('click', () => {
    if (element.ariaBusy) return;
    element.ariaBusy = 'true';
    void attempt(options.onClick).then(() => (element.ariaBusy = null));
  });
  return element;
}

export interface SliderOptions {
  label: string;
  min: number;
  max: number;
  /** A hundredth of the range by default. */
  step?: number;
  value: number;
  format?: (value: number) => string;
  /** A CSS background for the track, in place of the filled bar. */
  track?: string;
  /** Called all through a drag. */
  onInput?: (value: number) => void;
  /** Called at the end of one. */
  onChange?: (value: number) => unknown;
}

export function slider(options: SliderOptions): Control<number> {
  const { label, min, max, step = (max - min) / 100 } = options;
  const format =
    options.format ?? ((value) => `${Math.round((100 * (value - min)) / (max - min))}%`);
  const input = h('input', { type: 'range', min, max, step, 'aria-label': label });
  const readout = h('span', { class: 'readout', 'aria-hidden': 'true' });
  if (options.track) input.style.setProperty('--track', options.track);
  const show = (value: number): void => {
    input.valueAsNumber = value;
    input.style.setProperty('--filled', `${(100 * (value - min)) / (max - min)}%`);
    input.ariaValueText = readout.textContent = format(value);
  };
  show(options.value);
  input.addEventListener('input', () => {
    show(input.valueAsNumber);
    void attempt(() => options.onInput?.(input.valueAsNumber));
  });
  input.addEventListener(
    'change',
    () => void attempt(() => options.onChange?.(input.valueAsNumber)),
  );
  return {
    element: h('label', { class: 'slider' }, h('span', {}, label), readout, input),
    get value() {
      return input.valueAsNumber;
    },
    set value(value) {
      show(value);
    },
  };
}

export interface Option<Value> {
  value: Value;
  label: string;
  icon?: Icon;
  /** A CSS background, for a swatch. */
  color?: string;
  /** The address of a picture, for a tile. */
  image?: string;
}

export interface ChoiceOptions<Value> {
  label: string;
  /** `tools` are large icons for a `dock`. */
  kind: 'segmented' | 'chips' | 'swatches' | 'tiles' | 'tools';
  options: readonly Option<Value>[];
  /** One that no option has leaves them all unchosen. */
  value: Value;
  onChange: (value: Value) => unknown;
}

let groups = 0;

function itemOf<Value>(option: Option<Value>, kind: string, attributes: Attributes) {
  const input = h('input', { ...attributes, 'aria-label': option.label });
  const face = h(
    'span',
    { class: 'face' },
    option.image !== undefined && h('img', { src: option.image, alt: '', draggable: 'false' }),
    option.icon && icon(option.icon),
    kind !== 'swatches' && h('span', { class: 'name' }, option.label),
  );
  if (option.color) face.style.background = option.color;
  return { option, input, element: h('label', { title: option.label }, input, face) };
}

/** One of several. They are radio buttons, so the arrow keys and screen readers know them. */
export function choice<Value>(settings: ChoiceOptions<Value>): Control<Value> {
  const { label, kind, options } = settings;
  const name = `choice-${groups++}`;
  let chosen = settings.value;
  const items = options.map((option) => itemOf(option, kind, { type: 'radio', name }));
  for (const { option, input } of items) {
    input.checked = option.value === chosen;
    input.addEventListener('change', () => {
      chosen = option.value;
      void attempt(() => settings.onChange(option.value));
    });
  }
  return {
    element: h(
      'div',
      { class: `choice ${kind}`, role: 'radiogroup', 'aria-label': label },
      ...items.map((item) => item.element),
    ),
    get value() {
      return chosen;
    },
    set value(value) {
      chosen = value;
      for (const { option, input } of items) input.checked = option.value === value;
    },
  };
}

export interface ChecklistOptions<Value> extends Omit<ChoiceOptions<Value>, 'value' | 'onChange'> {
  onChange: (value: Value, isChosen: boolean) => unknown;
}

/** Any of several. It looks as a `choice` does. */
export function checklist<Value>(settings: ChecklistOptions<Value>): Control<Value[]> {
  const { label, kind, options } = settings;
  const items = options.map((option) => itemOf(option, kind, { type: 'checkbox' }));
  for (const { option, input } of items)
    input.addEventListener(
      'change',
      () => void attempt(() => settings.onChange(option.value, input.checked)),
    );
  return {
    element: h(
      'div',
      { class: `choice ${kind}`, role: 'group', 'aria-label': label },
      ...items.map((item) => item.element),
    ),
    get value() {
      return items.filter(({ input }) => input.checked).map(({ option }) => option.value);
    },
    set value(values) {
      for (const { option, input } of items) input.checked = values.includes(option.value);
    },
  };
}

export interface ToggleOptions {
  label: string;
  value: boolean;
  onChange: (value: boolean) => unknown;
}

export function toggle({ label, value, onChange }: ToggleOptions): Control<boolean> {
  const input = h('input', { type: 'checkbox', role: 'switch', checked: value });
  input.addEventListener('change', () => void attempt(() => onChange(input.checked)));
  return {
    element: h('label', { class: 'toggle' }, h('span', {}, label), input),
    get value() {
      return input.checked;
    },
    set value(value) {
      input.checked = value;
    },
  };
}

/** Controls under a heading. */
export function section(title: string, ...children: Child[]): HTMLElement {
  return h('section', { class: 'section' }, h('h2', {}, title), ...children);
}

/** A bar that floats over one edge of the stage. */
export function dock(
  place: 'top' | 'bottom' | 'top-left' | 'top-right',
  ...children: Child[]
): HTMLElement {
  return h('div', { class: `dock ${place}` }, ...children);
}
