// The files that the room gives: a picture, a loop, and a scene for `mane run`.
import { MathUtils } from 'three';
import { stringify } from 'yaml';
import { picture, zip } from '../shell/files.js';
import { recordGif } from '../shell/gif.js';
import type { Game } from './game.js';
import { MANE, SCENE } from './kit.js';
import { IDLE_SECONDS } from './lion.js';
import { TURN_SECONDS } from './toy.js';
import { PORTRAIT } from './view.js';

export const MANE_FILE = 'lion.mane';
const PICTURE_SIDE = 1080;
const LOOP = { side: 360, fps: 50 / 3 }; // a GIF counts in hundredths of a second
/** Metres to the scene's camera. The room's has no perspective, and this one has little. */
const FAR = 20;

export function portrait({ view }: Game): Promise<Blob> {
  return view.portraits(PICTURE_SIDE, () => {
    view.lion.compose();
    view.draw();
    return picture(view.canvas);
  });
}

/** One round of the lion's idling, or one turn of the toy. */
export function loop(game: Game, signal: AbortSignal): Promise<Blob> {
  const { view } = game;
  const { side, fps } = LOOP;
  const frames = Math.round(IDLE_SECONDS * fps);
  const step = (): void => {
    view.lion.step(1 / fps, 'calm', undefined, true);
    view.toy.step(TURN_SECONDS / frames);
    game.stepMane(1 / fps);
  };
  const draw = (): HTMLCanvasElement => {
    step();
    view.draw();
    return view.canvas;
  };
  for (let i = 0; i < frames; i++) step(); // so that the hair swings in time with him
  return view.portraits(side, () => recordGif({ frames, fps, draw, size: side, signal }));
}

/** The lion's own scene, with the saved mane in place of its edits. */
export function scene({ kit, salon, showsToy }: Game): Uint8Array {
  const { body, accessories, props } = SCENE;
  const [x] = (showsToy && props[1].position) || [0];
  const y = PORTRAIT.bottom + PORTRAIT.side / 2;
  const text = stringify({
    ...SCENE,
    duration: 0,
    edits: undefined,
    hair: [{ file: MANE_FILE, locks: MANE.locks }],
    camera: {
      position: [x, y, FAR],
      target: [x, y, 0],
      fov: MathUtils.radToDeg(2 * Math.atan(PORTRAIT.side / 2 / FAR)),
      size: [PICTURE_SIDE, PICTURE_SIDE],
    },
  });
  const meshes = [body, ...accessories, ...props].map(
    ({ mesh }) => [mesh, kit.files[mesh]] as const,
  );
  return zip({
    'scene.yaml': `# mane run scene.yaml -o lion.png\n${text}`,
    [MANE_FILE]: salon.save(),
    ...Object.fromEntries(meshes),
  });
}
