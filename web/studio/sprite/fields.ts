// Controls that show a value of the work and change it, each gesture as one step of undo.
import * as controls from '../shell/controls.js';
import { h, type Child } from '../shell/dom.js';
import type { Editor } from './editor.js';

/** Where a control's value lives. With none to get, the control is hidden. */
export interface Link<Value> {
  get(): Value | undefined;
  /** Previews the change. */
  set(value: Value): void;
}

export interface Range {
  min?: number;
  max: number;
  step?: number;
  format?: (value: number) => string;
  /** It takes a new sprite, so it changes only when the drag ends. */
  slow?: boolean;
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;
export const decimal =
  (unit = '') =>
  (value: number): string =>
    `${Number(value.toFixed(2))}${unit}`;

export class Fields {
  constructor(private readonly editor: Editor) {}

  slider(label: string, { slow, ...range }: Range, link: Link<number>): HTMLElement {
    const slider = controls.slider({
      label,
      min: 0,
      step: 0.01,
      format: percent,
      value: 0,
      ...range,
      onInput: slow ? undefined : link.set,
      onChange: this.#setter(link),
    });
    return this.#bind(slider, link);
  }

  toggle(label: string, link: Link<boolean>): HTMLElement {
    return this.#bind(controls.toggle({ label, value: false, onChange: this.#setter(link) }), link);
  }

  choice<Value>(
    label: string,
    options: controls.Option<Value>[],
    link: Link<Value>,
    kind: 'segmented' | 'swatches' = 'segmented',
  ): HTMLElement {
    const settings = { label, kind, options, value: options[0].value };
    return this.#bind(controls.choice({ ...settings, onChange: this.#setter(link) }), link);
  }

  /** A labelled `input` or `select`. */
  input(label: string, input: HTMLInputElement | HTMLSelectElement, link: Link<string>) {
    input.addEventListener('change', () => this.#setter(link)(input.value));
    const control = {
      element: h('label', { class: 'field' }, h('span', {}, label), input),
      set value(value: string) {
        input.value = value;
      },
    };
    return this.#bind(control, link);
  }

  /** Shown only while `shows`. */
  when(shows: () => unknown, element: HTMLElement): HTMLElement {
    this.editor.watch(() => (element.hidden = !shows()));
    return element;
  }

  section(title: string, shows: () => unknown, ...children: Child[]): HTMLElement {
    return this.when(shows, controls.section(title, ...children));
  }

  #setter<Value>(link: Link<Value>): (value: Value) => void {
    return (value) => {
      link.set(value);
      this.editor.commit();
    };
  }

  #bind<Value>(control: controls.Control<Value>, link: Link<Value>): HTMLElement {
    this.editor.watch(() => {
      const value = link.get();
      control.element.hidden = value === undefined;
      if (value !== undefined) control.value = value;
    });
    return control.element;
  }
}
