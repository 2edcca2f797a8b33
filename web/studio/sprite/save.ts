// The files that the room saves, and its picture for the shelf.
import type { Plan, RigReader, Scene } from '../../src/player/index.js';
import { download } from '../shell/files.js';
import { encodeGif } from '../shell/gif.js';
import { thumbnail, THUMBNAIL_SIDE } from '../shell/thumbnail.js';
import type { Work } from './drawing.js';
import { encodePng, safeName } from './files/intake.js';
import { writeParts } from './files/parts.js';
import { writeRigZip } from './files/rig-zip.js';
import { canvasOf, drawFrame, type Film } from './loops/film.js';
import { encodeSheet } from './loops/sheet.js';
import { encodeWebp } from './loops/webp.js';
import { rowsOf } from './tree.js';

/** A GIF counts in hundredths of a second, so it cannot show 24 frames a second. */
const GIF = { fps: 25, longest: 30 };

function gifOf(film: Film): Promise<Blob> {
  if (film.seconds > GIF.longest)
    throw new Error(`A GIF can be at most ${GIF.longest} seconds long.`);
  return encodeGif(film.frames(Math.max(Math.round(film.seconds * GIF.fps), 1)), GIF.fps);
}

export interface LoopFormat {
  label: string;
  ending: string;
  encode(film: Film, name: string): Promise<Blob | Uint8Array>;
}

export const loopFormats: LoopFormat[] = [
  { label: 'WebP', ending: 'webp', encode: encodeWebp },
  {
    label: 'Video',
    ending: 'mp4',
    encode: async (film) => (await import('./loops/video.js')).encodeVideo(film),
  },
  { label: 'GIF', ending: 'gif', encode: gifOf },
  { label: 'Sheet', ending: 'sheet.zip', encode: encodeSheet },
];

function nameOf({ drawing }: Work): string {
  if (!rowsOf(drawing).some(({ layer, shows }) => shows && layer.image))
    throw new Error('No layer shows, so there is nothing to save.');
  return safeName(drawing.name, 'sprite');
}

export function portray(scene: Scene, time: number): string {
  const scale = Math.min(THUMBNAIL_SIDE / Math.max(...scene.size), 1);
  return thumbnail(canvasOf(drawFrame(scene, scale, time)));
}

export async function savePicture(work: Work, scene: Scene, time: number): Promise<void> {
  download(`${nameOf(work)}.png`, await encodePng(drawFrame(scene, work.drawing.scale ?? 1, time)));
}

export async function saveLoop(work: Work, film: Film, format: LoopFormat): Promise<void> {
  const name = nameOf(work);
  download(`${name}.${format.ending}`, await format.encode(film, name));
}

export async function saveParts(work: Work, reader: RigReader, plan: Plan, scene: Scene) {
  download(`${nameOf(work)}.parts.ora`, await writeParts(reader, plan, scene));
}

export async function saveRig(work: Work): Promise<void> {
  download(`${nameOf(work)}.zip`, await writeRigZip(work));
}
