// The example that the room opens on.
import text from '../../../../scenes/anime/meadow.yaml?raw';
import type { Work } from '../drawing.js';
import { readRig } from './rig-zip.js';

const addresses = import.meta.glob<string>('./*.png', {
  base: '../../../../scenes/anime',
  query: '?url',
  import: 'default',
  eager: true,
});

async function fetchPicture(path: string): Promise<Blob> {
  const response = await fetch(addresses[`./${path}`] ?? path);
  if (!response.ok) throw new Error(`${path} could not be fetched.`);
  return response.blob();
}

export async function meadow(): Promise<Work> {
  return { ...(await readRig('meadow', text, fetchPicture)), example: true };
}
