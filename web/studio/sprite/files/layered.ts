// From an OpenRaster or Photoshop file to a rig whose pictures have been taken in.
import type { Vec2 } from '../../../src/index.js';
import type { Rig, RigLayer } from '../../../src/player/index.js';
import { extensionOf } from '../../shell/files.js';
import { messageOf } from '../../shell/toast.js';
import { Archive } from './archive.js';
import { checkSize, trimmed, type Intake, type Pixels } from './intake.js';
import type { LayerReader } from './layer-reader.js';
import { isPicture, readStack } from './ora.js';

/** A rig, and a way to get each of its images. That gives nothing for what is no picture. */
interface Source {
  rig: Rig;
  read: (image: string) => Promise<Pixels | undefined>;
}

function ask<Name extends keyof LayerReader>(
  worker: Worker,
  ...call: [Name, ...Parameters<LayerReader[Name]>]
): Promise<ReturnType<LayerReader[Name]>> {
  type Reply = MessageEvent<{ answer: ReturnType<LayerReader[Name]>; error?: Error }>;
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: Reply) => {
      if (data.error) reject(data.error);
      else resolve(data.answer);
    };
    worker.onerror = worker.onmessageerror = () => {
      reject(new Error('the reader of layered files could not run'));
    };
    worker.postMessage(call);
  });
}

async function openSource(worker: Worker, file: File, intake: Intake): Promise<Source> {
  const bytes = await file.arrayBuffer();
  if (extensionOf(file.name) !== '.ora')
    return {
      rig: await ask(worker, 'readPhotoshop', file.name, new Uint8Array(bytes)),
      async read(image) {
        const pixels = await ask(worker, 'draw', image);
        intake.expect(pixels.width, pixels.height);
        return pixels;
      },
    };
  const archive = new Archive(bytes);
  return {
    rig: await ask(worker, 'readOpenRaster', file.name, await readStack(archive), archive.names),
    async read(image) {
      const entry = archive.read(image);
      return (await isPicture(entry)) ? intake.decode(entry) : undefined;
    },
  };
}

/** Each layer that has an image, with the list that it is in. */
function leavesOf(
  list: RigLayer[],
  shows: boolean,
): { layer: RigLayer; list: RigLayer[]; shows: boolean }[] {
  return list.flatMap((layer) => {
    const seen = shows && (!layer.hidden || Boolean(layer.limits));
    return layer.layers ? leavesOf(layer.layers, seen) : [{ layer, list, shows: seen }];
  });
}

/**
 * Stores the pictures, and gives those that show. They go first, so that at a limit it is the hidden
 * ones that are left out.
 */
async function takeIn({ rig, read }: Source, intake: Intake, warnings: string[]) {
  const pictures = new Map<string, Pixels>();
  const leaves = leavesOf(rig.layers, true).sort((a, b) => Number(b.shows) - Number(a.shows));
  for (const { layer, list, shows } of leaves) {
    const name = String(layer.name ?? '');
    const subject = `layer "${name.slice(0, 80)}"`;
    const leaveOut = (cause: string) => {
      warnings.push(`${subject} is left out, since ${cause}`);
      list.splice(list.indexOf(layer), 1);
    };
    try {
      const whole = await read(String(layer.image));
      if (!whole) {
        leaveOut('it is neither PNG, JPEG nor WebP');
        continue;
      }
      const at = layer.at ?? [0, 0];
      const kept = layer.cut ? { pixels: whole, at } : trimmed(whole, at);
      Object.assign(layer, { image: await intake.keep(name, kept.pixels), at: kept.at });
      if (shows) pictures.set(String(layer.image), kept.pixels);
    } catch (cause) {
      if (shows) throw new Error(`${subject}: ${messageOf(cause)}`, { cause });
      leaveOut(messageOf(cause));
    }
  }
  return pictures;
}

export async function readLayered(file: File, intake: Intake) {
  // Bundlers know a worker by exactly this form.
  const worker = new Worker(new URL('./layer-worker.ts', import.meta.url), { type: 'module' });
  // The room names the file itself.
  const plain = (text: string) =>
    text.startsWith(file.name) ? text.slice(file.name.length + 2) : text;
  try {
    const source = await openSource(worker, file, intake);
    checkSize(...(source.rig.size as Vec2));
    const leftOut: string[] = [];
    const pictures = await takeIn(source, intake, leftOut);
    const { rig, merged, warnings } = await ask(worker, 'chooseMotion', source.rig, pictures);
    if (merged) rig.layers[rig.layers.length - 1].image = await intake.keep('merged', merged);
    return { rig, warnings: [...leftOut, ...warnings.map(plain)] };
  } catch (cause) {
    throw new Error(plain(messageOf(cause)), { cause });
  } finally {
    worker.terminate();
  }
}
