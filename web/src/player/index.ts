export { Cuts, loadCutter } from './cuts.js';
export { decodeImage } from './decode.js';
export { loadMane } from './load.js';
export { loadRig, type ImageSource } from './load-rig.js';
export { SpritePlayer, type PlayerOptions } from './player.js';
export { checkRig, loadRigReader } from './reader.js';
export type { Flat, Pictures, Plan, PlannedLayer, RigReader } from './reader.js';
export type * from './rig.js';
export type { Scene } from './scene.js';
