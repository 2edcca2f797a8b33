export { ManeLocks, type ManeLocksOptions } from './locks.js';
export { ManeHair } from './mane-hair.js';
export type { ManeHairOptions } from './options.js';
export { QUALITIES, type Quality, type QualityName } from './quality.js';
