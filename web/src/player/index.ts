export { checkRig } from './check-rig.js';
export { decodeImage } from './decode.js';
export { loadRig, type ImageSource } from './load-rig.js';
export { SpritePlayer, type PlayerOptions } from './player.js';
export type * from './rig.js';
export type { Scene } from './scene.js';
