// Fetches what a rig names.
import type { Image, Mane } from '../index.js';
import { Cuts } from './cuts.js';
import { decodeImage } from './decode.js';
import { withSprites } from './load.js';
import { loadRigReader } from './reader.js';
import type { Rig } from './rig.js';
import { createScene, type Scene } from './scene.js';

type Source = string | URL | Blob | Image;

/** The address that a rig's paths are relative to, or a function from a path to its picture. */
export type ImageSource = string | URL | ((path: string) => Source | Promise<Source>);

async function read(source: Source, signal?: AbortSignal): Promise<Image> {
  if (source instanceof Blob) return decodeImage(source);
  if (typeof source !== 'string' && 'data' in source) return source;
  const response = await fetch(source, { signal: signal ?? null });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return decodeImage(await response.blob());
}

async function loadImage(path: string, images: ImageSource, signal?: AbortSignal): Promise<Image> {
  try {
    if (typeof images === 'function') return await read(await images(path), signal);
    const escaped = path.split('/').map(encodeURIComponent).join('/');
    return await read(new URL(escaped, new URL(images, location.href)), signal);
  } catch (cause) {
    signal?.throwIfAborted();
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`${path} cannot be read: ${reason}`, { cause });
  }
}

/** The scene that `mane sway` would play. Dispose of its sprite, or hand it to a player. */
export async function loadRig(
  mane: Mane,
  rig: Rig,
  images: ImageSource = '',
  signal?: AbortSignal,
): Promise<Scene> {
  const [reader, library] = await Promise.all([loadRigReader(), withSprites(mane)]);
  const loading = reader
    .check(rig)
    .map(async (path) => [path, await loadImage(path, images, signal)] as const);
  const pictures = Object.fromEntries(await Promise.all(loading));
  const cuts = new Cuts();
  const makePlan = () => reader.plan(rig, (name) => pictures[name], false, cuts);
  const plan = makePlan();
  const wasCut = await cuts.complete(plan, signal).finally(() => cuts.dispose());
  return createScene(library, wasCut ? makePlan() : plan, signal);
}
