// The room's own .mane files: a salon, and two more parts that other readers pass over.
import type { Mane } from '../../src/index.js';
import { partsOf, withParts } from '../shell/mane-parts.js';
import { pack, unpack } from './typed-json.js';
import { readWork, STYLES, VERSION, type Head, type Source, type Work } from './work.js';

export function writeWorkFile({ salon, source, ...rest }: Work): Uint8Array {
  const style = source.kind === 'style' ? source.style : undefined;
  const { text, numbers } = pack({ version: VERSION, style, ...rest });
  return withParts(salon, { ROOM: text, ...(numbers.length > 0 && { HEAD: numbers }) });
}

/** The work in a sound .mane file, if the room saved it. A style can then be grown again. */
export function readWorkFile(mane: Mane, file: Source): Work | undefined {
  if (file.kind !== 'salon') return undefined;
  const { ROOM, HEAD } = partsOf(file.bytes);
  if (!ROOM) return undefined;
  try {
    const { version, style, head, ...rest } = unpack(ROOM, HEAD) as Record<string, unknown>;
    const known = STYLES.find((each) => each === style);
    const source: Source = known ? { kind: 'style', style: known } : file;
    const work = { ...rest, head: checked(head as Head), source, salon: file.bytes };
    return readWork(work, mane.defaults('look'));
  } catch (cause) {
    throw new Error('What the room saved in it is damaged.', { cause });
  }
}

/** The library checks the model, when a style is grown on it. */
function checked(head: Head): Head {
  if (head === 'mannequin' || head === 'none') return head;
  const { name, scale, up, facing = 0, positions, indices } = head;
  const isSound =
    scale > 0 &&
    [scale, facing].every(Number.isFinite) &&
    /^-?[xyz]$/.test(up) &&
    positions instanceof Float32Array &&
    positions.every(Number.isFinite) &&
    indices instanceof Uint32Array &&
    indices.length > 0 &&
    indices.every((index) => 3 * index + 2 < positions.length);
  if (!isSound) throw new Error('Its head is damaged.');
  return { ...head, name: String(name) };
}
