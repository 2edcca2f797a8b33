// The three files that the room saves, and its picture for the shelf.
import type { Scene } from '../../src/player/index.js';
import { h } from '../shell/dom.js';
import { download } from '../shell/files.js';
import { recordGif } from '../shell/gif.js';
import { thumbnail, THUMBNAIL_SIDE } from '../shell/thumbnail.js';
import type { Work } from './drawing.js';
import { checkSize, encodePng, safeName, type Pixels } from './files/intake.js';
import { writeRigZip } from './files/rig-zip.js';
import { rowsOf } from './tree.js';

const GIF = { side: 720, fps: 25, longest: 30 };

function nameOf({ drawing }: Work, extension: string): string {
  if (!rowsOf(drawing).some(({ layer, shows }) => shows && layer.image))
    throw new Error('No layer shows, so there is nothing to save.');
  return `${safeName(drawing.name, 'sprite')}.${extension}`;
}

/** On the CPU, so that it is what `mane sway` draws whatever the screen shows. */
function draw({ sprite, size, origin, background }: Scene, scale: number, time: number) {
  const [width, height] = size.map((side) => Math.max(Math.round(side * scale), 1));
  checkSize(width, height);
  sprite.setTime(time);
  return sprite.draw({ width, height, origin, scale, background });
}

function canvasOf({ width, height, data }: Pixels): HTMLCanvasElement {
  const canvas = h('canvas', { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  context?.putImageData(new ImageData(data, width, height), 0, 0);
  return canvas;
}

export function portray(scene: Scene, time: number): string {
  const scale = Math.min(THUMBNAIL_SIDE / Math.max(...scene.size), 1);
  return thumbnail(canvasOf(draw(scene, scale, time)));
}

export async function savePicture(work: Work, scene: Scene, time: number): Promise<void> {
  download(nameOf(work, 'png'), await encodePng(draw(scene, work.drawing.scale ?? 1, time)));
}

export async function saveLoop(work: Work, scene: Scene, signal: AbortSignal): Promise<void> {
  const name = nameOf(work, 'gif');
  const { duration = 4, fps = 24 } = work.drawing;
  const seconds = Math.floor(duration * fps + 1e-6) / fps;
  if (seconds > GIF.longest) throw new Error(`A GIF can be at most ${GIF.longest} seconds long.`);
  const frames = Math.max(Math.round(seconds * GIF.fps), 1);
  const scale = Math.min(GIF.side / Math.max(...scene.size), 1);
  const drawFrame = (index: number) => canvasOf(draw(scene, scale, (index / frames) * seconds));
  download(
    name,
    await recordGif({ frames, fps: GIF.fps, size: GIF.side, draw: drawFrame, signal }),
  );
}

export async function saveRig(work: Work): Promise<void> {
  download(nameOf(work, 'zip'), await writeRigZip(work));
}
