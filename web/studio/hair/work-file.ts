// The room's own .mane files: a salon, and two more parts that other readers pass over.
import type { Mane } from '../../src/index.js';
import { partsOf, withParts } from '../shell/mane-parts.js';
import { readWork, VERSION, type Head, type HeadFile, type Source, type Work } from './work.js';

type Described =
  Exclude<Head, HeadFile> | (Omit<HeadFile, 'positions' | 'indices'> & { vertices: number });

export function writeWorkFile({ salon, source, head, ...rest }: Work): Uint8Array {
  const room = (head: Described) =>
    new TextEncoder().encode(JSON.stringify({ version: VERSION, head, ...rest }));
  if (typeof head === 'string') return withParts(salon, { ROOM: room(head) });
  const { positions, indices, model, ...keys } = head;
  const mesh = new Uint32Array(positions.length + indices.length);
  new Float32Array(mesh.buffer).set(positions);
  mesh.set(indices, positions.length);
  const ROOM = room({ ...keys, vertices: positions.length / 3 });
  return withParts(salon, { ROOM, HEAD: new Uint8Array(mesh.buffer) });
}

/** The work in a sound .mane file, if the room saved it. */
export function readWorkFile(mane: Mane, source: Source): Work | undefined {
  if (source.kind !== 'salon') return undefined;
  const { ROOM, HEAD } = partsOf(source.bytes);
  if (!ROOM) return undefined;
  try {
    const { version, head, ...rest } = JSON.parse(new TextDecoder().decode(ROOM));
    const work = { ...rest, head: readHead(head, HEAD), source, salon: source.bytes };
    return readWork(work, mane.defaults('look'));
  } catch (cause) {
    throw new Error('What the room saved in it is damaged.', { cause });
  }
}

function readHead(head: Described, mesh: Uint8Array): Head {
  if (head === 'mannequin' || head === 'none') return head;
  const { name, scale, up, facing = 0, vertices } = head;
  const { buffer } = mesh.slice();
  const positions = new Float32Array(buffer.slice(0, 12 * vertices));
  const indices = new Uint32Array(buffer.slice(12 * vertices));
  const isSound =
    scale > 0 &&
    [scale, facing].every(Number.isFinite) &&
    ['x', 'y', 'z'].includes(up) &&
    positions.every(Number.isFinite) &&
    indices.length > 0 &&
    indices.every((index) => 3 * index < positions.length);
  if (!isSound) throw new Error('Its head is damaged.');
  return { name: String(name), scale, up, facing, positions, indices };
}
