// What holds for the whole drawing: the wind, the sky, the loop and the canvas.
import type { Mane } from '../../src/index.js';
import { section } from '../shell/controls.js';
import { h } from '../shell/dom.js';
import type { Drawing } from './drawing.js';
import type { Editor } from './editor.js';
import { decimal, Fields, type Link } from './fields.js';

const BACKGROUNDS = [
  { value: 'transparent', label: 'Clear', color: 'var(--checks)' },
  ...Object.entries({
    White: '#ffffff',
    Cream: '#f7f0e6',
    Blossom: '#fbd5dc',
    Sky: '#cfe6fa',
    Night: '#1c2140',
  }).map(([label, value]) => ({ value, label, color: value })),
];

export function sceneTab(mane: Mane, editor: Editor): HTMLElement[] {
  const fields = new Fields(editor);
  const link = <Value>(
    get: (drawing: Drawing) => Value | undefined,
    set: (drawing: Drawing, value: Value) => unknown,
  ): Link<Value> => ({
    get: () => get(editor.drawing),
    set: (value) => editor.preview((drawing) => set(drawing, value)),
  });

  const usual = mane.defaults('clouds');
  const cloudsOf = ({ clouds }: Drawing) => (clouds === true ? {} : clouds || undefined);
  const cloud = (key: 'cover' | 'scale' | 'speed' | 'level' | 'seed') =>
    link<number>(
      (drawing) => cloudsOf(drawing) && (cloudsOf(drawing)?.[key] ?? usual[key]),
      (drawing, value) => (drawing.clouds = { ...cloudsOf(drawing), [key]: value }),
    );
  const air = (key: 'wind' | 'gust', otherwise: number) =>
    link<number>(
      (drawing) => [drawing.air?.[key] ?? otherwise].flat()[0],
      (drawing, value) => (drawing.air = { ...drawing.air, [key]: value }),
    );

  return [
    section(
      'Wind',
      fields.slider('Gusts', { max: 2, step: 0.05 }, air('gust', 0)),
      fields.slider(
        'Wind',
        { min: -10, max: 10, step: 0.5, format: decimal(' m/s') },
        air('wind', 2),
      ),
      h('p', { class: 'help' }, 'Gusts swell every wave. Wind blows on layers with physics.'),
    ),
    section(
      'Sky',
      fields.toggle(
        'Clouds',
        link(
          (d) => Boolean(d.clouds),
          (d, on) => (d.clouds = on),
        ),
      ),
      fields.slider('Cover', { max: 1 }, cloud('cover')),
      fields.slider(
        'Size',
        { min: 0.25, max: 4, step: 0.05, format: decimal('×') },
        cloud('scale'),
      ),
      fields.slider('Drift', { min: -0.3, max: 0.3, format: decimal() }, cloud('speed')),
      fields.slider('Horizon', { min: 0.1, max: 1.5 }, cloud('level')),
      fields.slider('Pattern', { max: 30, step: 1, format: decimal() }, cloud('seed')),
      fields.choice(
        'Background',
        BACKGROUNDS,
        link(
          (d) => (d.clouds ? undefined : String(d.background ?? 'transparent')),
          (d, color) => (d.background = color),
        ),
        'swatches',
      ),
    ),
    section(
      'Loop',
      fields.slider(
        'Length',
        { min: 1, max: 12, step: 0.5, slow: true, format: decimal(' s') },
        link(
          (d) => d.duration ?? 4,
          (d, seconds) => (d.duration = seconds),
        ),
      ),
      fields.toggle(
        'Fit the canvas to the motion',
        link(
          (d) => Boolean(d.fit),
          (d, on) => (d.fit = on),
        ),
      ),
    ),
  ];
}
