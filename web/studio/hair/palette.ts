import type { Option } from '../shell/controls.js';

const swatches = (colors: Record<string, string>): Option<string>[] =>
  Object.entries(colors).map(([label, color]) => ({ label, color, value: color }));

export const DYES = swatches({
  Pink: '#f2597f',
  Orange: '#ff8a3c',
  Yellow: '#ffd84d',
  Green: '#3fbf7f',
  Blue: '#3d8bff',
  Violet: '#9a5cf0',
});

export const SKINS = swatches({
  Fair: '#c4a595',
  Beige: '#aa8976',
  Tan: '#966f55',
  Brown: '#6f503f',
  Deep: '#4a342b',
  Slate: '#6d7280',
});

/** `color` is about how each looks. */
export const PIGMENTS = [
  { label: 'Platinum', color: '#e6d9bd', melanin: 0.08, redness: 0.2 },
  { label: 'Blond', color: '#c5a468', melanin: 0.26, redness: 0.35 },
  { label: 'Ginger', color: '#b5672c', melanin: 0.42, redness: 1 },
  { label: 'Auburn', color: '#77381d', melanin: 0.66, redness: 1 },
  { label: 'Chestnut', color: '#5a3d2a', melanin: 0.62, redness: 0.55 },
  { label: 'Black', color: '#1f1719', melanin: 0.95, redness: 0.3 },
];
