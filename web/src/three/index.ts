export { ManeLocks, type ManeLocksOptions } from './locks.js';
export type { HairLook } from './look.js';
export { ManeHair } from './mane-hair.js';
export { meshFileOf } from './mesh-file.js';
export type { Model } from './model.js';
export {
  ModelledHair,
  driveHair,
  loadModelled,
  type ModelledHairOptions,
} from './modelled-hair.js';
export type { ManeHairOptions } from './options.js';
export { QUALITIES, type Quality, type QualityName } from './quality.js';
export type { ModelFindings } from './wearer.js';
