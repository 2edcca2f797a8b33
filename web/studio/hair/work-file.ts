// The room's own .mane files: a salon, and more parts that other readers pass over.
import type { Mane } from '../../src/index.js';
import { partsOf, withParts, type Parts } from '../shell/mane-parts.js';
import { pack, unpack } from './typed-json.js';
import {
  readWork,
  STYLES,
  stylesIn,
  VERSION,
  type Face,
  type FaceStyle,
  type GrownStyle,
  type Head,
  type Source,
  type Work,
} from './work.js';

/** Each of these parts is a whole .mane file. */
const FACE_TAGS: Record<FaceStyle, string> = { beard: 'BERD', brows: 'BROW', lashes: 'LASH' };

export function writeWorkFile({ salon, source, face, ...rest }: Work): Uint8Array {
  const { style, ties } = source.kind === 'style' ? source : ({} as Partial<GrownStyle>);
  const parts: Parts = {};
  const looks: Record<string, object> = {};
  for (const each of stylesIn(face)) {
    parts[FACE_TAGS[each]] = face[each]!.salon;
    looks[each] = { look: face[each]!.look };
  }
  const { text, numbers } = pack({ version: VERSION, style, ties, face: looks, ...rest });
  return withParts(salon, { ROOM: text, ...(numbers.length > 0 && { HEAD: numbers }), ...parts });
}

/** The work in a sound .mane file, if the room saved it. A style can then be grown again. */
export function readWorkFile(mane: Mane, file: Source): Work | undefined {
  if (file.kind !== 'salon') return undefined;
  const parts = partsOf(file.bytes);
  if (!parts.ROOM) return undefined;
  try {
    const saved = unpack(parts.ROOM, parts.HEAD) as Partial<
      Work & GrownStyle & { version: number }
    >;
    const { version, style, ties, head, face: looks = {}, ...rest } = saved;
    const known = STYLES.find((each) => each === style);
    const source: Source = known ? { kind: 'style', style: known, ties } : file;
    const face: Face = {};
    for (const each of stylesIn(looks))
      face[each] = { look: looks[each]!.look, salon: parts[FACE_TAGS[each]].slice() };
    const work = { ...rest, head: checked(head!), source, face, salon: file.bytes };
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
