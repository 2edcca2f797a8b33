// The selected layer's effect and its numbers.
import { ArrowDownToLine, ArrowLeftToLine, ArrowRightToLine, ArrowUpToLine, Eraser } from 'lucide';
import { blends } from '../../src/player/rig.js';
import { button } from '../shell/controls.js';
import { h } from '../shell/dom.js';
import { cutWith, marksOf } from './brushes.js';
import type { Editor } from './editor.js';
import type { Effect } from './effect.js';
import { decimal, Fields, type Link } from './fields.js';
import { secondsOf } from './loops/film.js';
import { thumbnail } from './pictures.js';
import type { Planner } from './planner.js';
import { uprightSize, type Numbers } from './selection.js';
import { switchAnchor, switchKind, switchPart } from './switch-effect.js';

type NumberOf<Keys> = {
  [Key in keyof Keys]-?: NonNullable<Keys[Key]> extends number ? Key : never;
}[keyof Keys];

const title = (word: string) => word[0].toUpperCase() + word.slice(1).replace('-', ' ');
const KINDS = (['still', 'sway', 'flutter', 'classic'] as const).map((value) => {
  return { value, label: title(value) };
});
const ANCHORS = [
  { value: 'top' as const, label: 'Top', icon: ArrowUpToLine },
  { value: 'bottom' as const, label: 'Bottom', icon: ArrowDownToLine },
  { value: 'left' as const, label: 'Left', icon: ArrowLeftToLine },
  { value: 'right' as const, label: 'Right', icon: ArrowRightToLine },
];

function heading(editor: Editor): HTMLElement {
  const [picture, name] = [h('img', { alt: '' }), h('h2')];
  editor.watch(() => {
    const { work, selected } = editor;
    name.textContent = selected?.name ?? '';
    picture.hidden = !selected?.image;
    if (selected?.image) picture.src = thumbnail(work, selected.image);
  });
  return h('header', { class: 'chosen' }, picture, name);
}

function layerSection(editor: Editor, fields: Fields): HTMLElement {
  const coordinate = (label: string, axis: 0 | 1) =>
    fields.input(label, h('input', { type: 'number' }), {
      get: () => editor.selected?.image && String(editor.selected.at?.[axis] ?? 0),
      set: (text) => editor.previewLayer((layer) => ((layer.at ??= [0, 0])[axis] = Number(text))),
    });
  const modes = blends.map((value) => h('option', { value }, title(value)));
  return fields.section(
    'Layer',
    () => editor.selected,
    fields.slider(
      'Opacity',
      { max: 1, slow: true },
      {
        get: () => editor.selected?.opacity ?? 1,
        set: (value) => editor.previewLayer((layer) => (layer.opacity = value)),
      },
    ),
    fields.input('Blend', h('select', {}, ...modes), {
      get: () => editor.selected?.blend ?? 'normal',
      set: (text) => editor.previewLayer((layer) => (layer.blend = blends.find((b) => b === text))),
    }),
    h('div', { class: 'row' }, coordinate('X', 0), coordinate('Y', 1)),
  );
}

function cutSection(editor: Editor, fields: Fields): HTMLElement {
  const clear = button({
    label: 'Clear marks',
    icon: Eraser,
    onClick: () => editor.editLayer((layer) => cutWith(layer, [])),
  });
  return fields.section(
    'Flat picture',
    () => editor.selected?.image,
    fields.toggle('Find its hair, and move only that', {
      get: () => Boolean(editor.selected?.cut),
      set: (on) => editor.previewLayer((layer) => (on ? cutWith(layer, []) : delete layer.cut)),
    }),
    fields.when(() => marksOf(editor.selected).length, clear),
  );
}

export function motionTab(planner: Planner, editor: Editor): HTMLElement[] {
  const fields = new Fields(editor);
  let numbers: Numbers | undefined;
  editor.watch(() => (numbers = planner.numbers));

  const moves = () => numbers && numbers.effect !== 'still';
  const sways = () => numbers?.effect === 'sway';
  const flutters = () => numbers?.effect === 'flutter';
  const waves = () => moves() && !numbers?.physics;
  const travels = () => waves() && numbers?.effect !== 'classic';
  const hasLocks = () => numbers?.locks || numbers?.physics;

  const link = <Value>(
    shows: () => unknown,
    get: (numbers: Numbers) => Value,
    set: (effect: Effect, value: Value) => Partial<Effect>,
  ): Link<Value> => ({
    get: () => (numbers && shows() ? get(numbers) : undefined),
    set: (value) => editor.previewLayer(({ effect }) => Object.assign(effect, set(effect, value))),
  });
  const number = (shows: () => unknown, key: NumberOf<Numbers>, rigKey: string = key) =>
    link(
      shows,
      (all) => all[key],
      (_, value) => ({ [rigKey]: value }),
    );
  const physical = (key: 'length' | 'stiffness') =>
    link(
      () => numbers?.physics,
      (all) => all[key],
      ({ physics }, value) => ({ physics: { ...physics, [key]: value } }),
    );

  // A share of the length suits a braid and a strip of grass alike, as one of the width does not.
  const tallness = () => (numbers ? uprightSize(numbers)[1] / uprightSize(numbers)[0] : 1);
  const swing = link(
    waves,
    ({ strength }) => strength / tallness(),
    (_, share) => ({ strength: Math.min(Number((share * tallness()).toPrecision(3)), 4) }),
  );
  const pixels = (share: number) =>
    `${Math.round(share * (numbers ? uprightSize(numbers)[1] : 0))} px`;
  // A loop holds a whole number of swings, and at least one, so that is the speed that is shown.
  const rate = (asked: number) => {
    const isClassic = numbers?.effect === 'classic';
    const step = (isClassic ? Math.PI : 1) / secondsOf(editor.drawing);
    const played = asked && Math.max(Math.round(asked / step), 1) * step;
    return decimal(isClassic ? ' rad/s' : ' Hz')(played);
  };
  const leftRate = (share: number) => rate(share * (numbers?.frequency ?? 0));
  const side = (value: number) => (value === 0 ? 'Both ways' : decimal()(value));

  const clearGuides = button({
    label: 'Clear guides',
    icon: Eraser,
    onClick: () => editor.editLayer(({ effect }) => delete effect.locks?.strokes),
  });
  const effect = h(
    'section',
    { class: 'section' },
    heading(editor),
    fields.choice('Effect', KINDS, {
      get: () => numbers?.effect,
      set: (kind) => editor.previewLayer((layer) => switchKind(layer, kind)),
    }),
    fields.slider('Swing', { max: 0.6, step: 0.005, format: pixels }, swing),
    fields.slider('Speed', { max: 4, step: 0.05, format: rate }, number(waves, 'frequency')),
    fields.slider('Cutoff', { max: 1 }, number(moves, 'cutoff')),
    fields.slider('Side', { min: -1, max: 1, step: 0.1, format: side }, number(waves, 'direction')),
  );
  return [
    fields.when(
      () => !editor.selected,
      h('p', { class: 'help' }, 'Pick a layer, in the list or on the picture.'),
    ),
    fields.when(() => editor.selected, effect),
    cutSection(editor, fields),
    fields.section(
      'Locks',
      sways,
      fields.toggle('Move each lock by itself', {
        get: () => (editor.selected?.cut ? undefined : Boolean(hasLocks())),
        set: (on) =>
          editor.previewLayer((layer) => {
            switchPart(layer, 'locks', on);
            switchPart(layer, 'physics', false);
          }),
      }),
      fields.slider(
        'How many',
        {
          max: 64,
          step: 1,
          slow: true,
          format: (count) => (count ? `About ${count}` : 'As drawn'),
        },
        link(
          hasLocks,
          (all) => all.lockCount,
          ({ locks }, count) => ({ locks: { ...locks, count: count || undefined } }),
        ),
      ),
      fields.slider(
        'Variety',
        { max: 2 },
        number(() => hasLocks() && waves(), 'spread'),
      ),
      fields.toggle('Physics', {
        get: () => numbers?.physics,
        set: (on) => editor.previewLayer((layer) => switchPart(layer, 'physics', on)),
      }),
      fields.slider(
        'Real length',
        { min: 0.05, max: 1.5, slow: true, format: decimal(' m') },
        physical('length'),
      ),
      fields.slider(
        'Stiffness',
        { min: 0.1, max: 5, step: 0.1, slow: true, format: decimal('×') },
        physical('stiffness'),
      ),
      fields.when(() => editor.selected?.effect.locks?.strokes?.length, clearGuides),
    ),
    fields.section(
      'Left side',
      flutters,
      fields.slider(
        'Share of the swing',
        { max: 2 },
        number(flutters, 'leftStrength', 'left_strength'),
      ),
      fields.slider(
        'Speed of the left',
        { max: 2, format: leftRate },
        number(flutters, 'leftRate', 'left_rate'),
      ),
    ),
    fields.section(
      'Wave',
      waves,
      fields.slider(
        'Curve',
        { min: 1, max: 8, step: 0.1, format: decimal() },
        number(travels, 'power'),
      ),
      fields.slider(
        'Ripples',
        { max: 3, step: 0.05, format: decimal() },
        number(travels, 'travel'),
      ),
      fields.slider(
        'Linger',
        { min: 0.2, max: 8, step: 0.1, format: decimal() },
        number(waves, 'variance'),
      ),
      fields.slider(
        'Phase',
        {
          max: 6.25,
          step: 0.05,
          format: (value) => (numbers?.staggered ? 'Staggered' : decimal(' rad')(value)),
        },
        number(waves, 'phase'),
      ),
    ),
    fields.section(
      'Held at',
      () => (sways() || flutters()) && !numbers?.swingLimits,
      fields.choice('Held at', ANCHORS, {
        get: () => numbers?.anchor,
        set: (anchor) => editor.previewLayer((layer) => switchAnchor(layer, anchor)),
      }),
    ),
    layerSection(editor, fields),
  ];
}
