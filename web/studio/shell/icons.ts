import type { Icon } from './dom.js';

// What Lucide lacks, drawn in its manner.

export const Comb: Icon = [
  ['path', { d: 'M6.5 21.5 3 18a2 2 0 0 1 0-2.8L15.2 3A2 2 0 0 1 18 3l3.5 3.5' }],
  ['path', { d: 'm5.3 14.3 4.2 4.2M8.3 11.3l4.2 4.2M11.3 8.3l4.2 4.2M14.3 5.3l4.2 4.2' }],
];

export const Dryer: Icon = [
  ['path', { d: 'M7.5 3 17 5.5v6L7.5 14a5.5 5.5 0 0 1 0-11Z' }],
  ['circle', { cx: 7.5, cy: 8.5, r: 1.5 }],
  ['path', { d: 'm6 14 1 6.3a2 2 0 0 0 4-.5l-.5-6.5M20.5 6.5 22 6M20.5 10.5l1.5.5' }],
];
