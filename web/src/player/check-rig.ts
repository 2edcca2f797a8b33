// The shape of a rig that came from a file. The library checks the ranges of what it is handed.
import { anchors, blends, effectKinds, sides, type Rig, type RigLayer } from './rig.js';

/** What is wrong with the value at a path, if anything. */
type Check = (value: unknown, path: string) => string | undefined;

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const is =
  (what: string, test: (value: unknown) => boolean): Check =>
  (value, path) =>
    test(value) ? undefined : `${path} must be ${what}`;

const within = (low: number, high: number) =>
  is(`a number from ${low} to ${high}`, (x) => typeof x === 'number' && x >= low && x <= high);
const word =
  (words: readonly unknown[]): Check =>
  (value, path) =>
    words.includes(value) ? undefined : `${path} cannot be ${JSON.stringify(value)}`;
const number = is('a number', Number.isFinite);
const flag = is('true or false', (x) => typeof x === 'boolean');
const text = is('text', (x) => typeof x === 'string');

const list =
  (item: Check, length?: number): Check =>
  (value, path) =>
    Array.isArray(value) && value.length === (length ?? value.length)
      ? value.map((each, i) => item(each, `${path}.${i}`)).find(Boolean)
      : `${path} must be a list${length ? ` of ${length}` : ''}`;

const map =
  (keys: Record<string, Check>, required?: string): Check =>
  (value, path) => {
    if (!isMap(value)) return `${path} must be a map of keys and values`;
    if (required && !(required in value)) return `${path} needs the key "${required}"`;
    return Object.entries(value)
      .map(([key, each]) => {
        const check = Object.hasOwn(keys, key) ? keys[key] : undefined;
        if (!check) return `${path} has no key "${key}"`;
        return each === undefined ? undefined : check(each, `${path}.${key}`);
      })
      .find(Boolean);
  };

/** One of some words, or else what `check` allows. */
const or =
  (words: readonly unknown[], check: Check): Check =>
  (value, path) =>
    words.includes(value) ? undefined : check(value, path);

const numbers = (...keys: string[]) => Object.fromEntries(keys.map((key) => [key, number]));
const numberOr =
  (check: Check): Check =>
  (value, path) =>
    (typeof value === 'number' ? number : check)(value, path);
const switched = (keys: Record<string, Check>) => or([true, false], map(keys));

const point = list(number, 2);
const color: Check = (value, path) =>
  Array.isArray(value)
    ? list(within(0, 1), 3)(value, path)
    : is('"#rrggbb" or [red, green, blue]', (x) => /^#[\da-f]{6}$/i.test(String(x)))(value, path);

const moved = {
  pivot: point,
  motion: list(map({ time: number, position: point, rotation: number, ease: flag }, 'time')),
};
const formula = {
  ...numbers('strength', 'frequency', 'phase', 'cutoff', 'variance'),
  direction: numberOr(word(Object.keys(sides))),
};
const wave = { ...formula, ...numbers('power', 'travel'), anchor: word(anchors) };
const locks = map({ count: number, mask: text, strokes: list(list(point)) });

const layerKeys = map({
  ...moved,
  image: text,
  name: is('text', (x) => typeof x === 'string' || typeof x === 'number'),
  at: point,
  opacity: number,
  blend: word(blends),
  hidden: flag,
  isolated: flag,
  layers: list(layer),
  classic: switched(formula),
  flutter: switched({ ...wave, ...numbers('left', 'right', 'left_strength', 'left_rate') }),
  sway: switched({
    ...wave,
    spread: number,
    locks: or(['auto', true, false], numberOr(locks)),
    physics: switched(numbers('length', 'stiffness')),
  }),
});

function layer(value: unknown, path: string): string | undefined {
  const fault = layerKeys(value, path);
  if (fault) return fault;
  const keys = value as RigLayer;
  if (!keys.image === !keys.layers) return `${path} must have one of the keys "image" and "layers"`;
  if (keys.layers && keys.at) return `${path}.at is not for a group`;
  if (keys.image && 'isolated' in keys) return `${path}.isolated is not for an image`;
  if (effectKinds.filter((kind) => keys[kind]).length > 1) return `${path} has two effects`;
  return undefined;
}

const rig = map(
  {
    ...moved,
    layers: list(layer),
    duration: within(0, 600),
    fps: within(0.01, 1000),
    loop: flag,
    size: or(['fit'], list(within(1, 16384), 2)),
    scale: within(0.01, 100),
    background: or(['transparent'], color),
    clouds: switched({
      ...numbers('cover', 'scale', 'speed', 'seed', 'level'),
      ...{ zenith: color, horizon: color, light: color, shade: color },
    }),
    air: map({ wind: numberOr(point), gust: number }),
    seed: number,
  },
  'layers',
);

/** Throws unless `value` has only the keys of a rig, each of the right kind. */
export function checkRig(value: unknown): asserts value is Rig {
  const fault = rig(value, 'rig');
  if (fault) throw new Error(fault);
}
