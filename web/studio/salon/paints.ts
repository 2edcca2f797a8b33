/** The spray's colours. Several are a gradient, from a lock's root to its tip. */
export const PAINTS = {
  Pink: ['#ff5fa8'],
  Red: ['#f5333f'],
  Yellow: ['#ffdc3c'],
  Green: ['#4fdc6a'],
  Blue: ['#35b0ff'],
  Purple: ['#a763ff'],
  White: ['#fff8f0'],
  // The first is behind the head on most locks.
  Rainbow: ['#ff4d6d', '#ff4d6d', '#ff9a2e', '#ffe63c', '#4fe06a', '#35b0ff', '#b06bff'],
};
export type PaintName = keyof typeof PAINTS;
