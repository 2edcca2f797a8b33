import { unzipSync } from 'fflate';
import type { Mane } from '../../src/index.js';
import { extensionOf } from '../shell/files.js';
import { HEAD_EXTENSIONS, readHead } from './head-file.js';
import { partsOf } from '../shell/mane-parts.js';
import { canFit, placeHead, placeTogether, type NewGroom, type NewHead } from './scenes.js';
import type { Plan } from './sitter.js';
import { readWorkFile } from './work-file.js';
import type { Extras, GroomFile, Head, Source, Surroundings } from './work.js';

export const EXTENSIONS = ['.hair', '.abc', '.tfx', '.data', '.mane', ...HEAD_EXTENSIONS, '.zip'];
export const MISFIT =
  'The groom does not fit the head. Under Style, fit it, or change a scale or an up axis.';
const MOST_UNPACKED = 256 * 2 ** 20;

/** The room's own files bring their wind, camera and skin, the hair of the face and the clip. */
type Opened = Plan & { surroundings?: Surroundings; extras?: Extras };

/** OBJ and PLY hold either. One with lines and no faces is a groom. */
async function isHead(file: File): Promise<boolean> {
  const extension = extensionOf(file.name);
  if (extension !== '.obj' && extension !== '.ply') return HEAD_EXTENSIONS.includes(extension);
  const text = await file.text();
  return (
    /^[ \t]*(f\s|element\s+face\s+[1-9])/m.test(
      extension === '.ply' ? text.slice(0, 4096) : text,
    ) || !/^[ \t]*(l\s|element\s+(strand|edge))/m.test(text)
  );
}

/** The files of a scene that the room saved. Its head is needed only if the hair's file lacks it. */
async function unpack(file: File): Promise<File[]> {
  if (extensionOf(file.name) !== '.zip') return [file];
  const entries = unzipSync(new Uint8Array(await file.arrayBuffer()), {
    filter: ({ name, originalSize }) =>
      (name === 'hair.mane' || name === 'head.ply') && originalSize <= MOST_UNPACKED,
  });
  if (!entries['hair.mane']) throw new Error('It holds no hair.mane that can be opened.');
  if (partsOf(entries['hair.mane']).HEAD) delete entries['head.ply'];
  return Object.entries(entries).map(([name, bytes]) => new File([bytes.slice()], name));
}

/** What a groom, a head or one of each makes of the present pair. */
export async function planFor(mane: Mane, chosen: File[], present: Plan): Promise<Opened> {
  const files = (await Promise.all(chosen.map(unpack))).flat();
  const areHeads = await Promise.all(files.map(isHead));
  const [headFile, ...moreHeads] = files.filter((_, i) => areHeads[i]);
  const [groomFile, ...moreGrooms] = files.filter((_, i) => !areHeads[i]);
  if (moreHeads.length + moreGrooms.length > 0) {
    throw new Error('Open one groom and one head at a time.');
  }
  const head = headFile && (await readHead(headFile.name, await headFile.arrayBuffer()));

  if (!groomFile) return head ? withHead(mane, head, present.source) : present;
  const bytes = new Uint8Array(await groomFile.arrayBuffer());
  return withGroom(mane, { name: groomFile.name, bytes }, head, present.head);
}

/** The groom carried onto the head, if it is one that can be and a head is found there. */
function fitted(mane: Mane, head: Head, source: Source): Plan | undefined {
  if (source.kind !== 'groom' || !canFit(mane, head, source)) return undefined;
  return { head, source: { ...source, fit: true } };
}

/** A groom that is no longer fitted needs no mannequin, unless it was made for that. */
export function withFit(mane: Mane, head: Head, groom: GroomFile, fit: boolean): Plan {
  const source = { ...groom, fit };
  if (typeof head !== 'string') return { head, source };
  return {
    head: fit || placeTogether(mane, 'mannequin', groom).fits ? 'mannequin' : 'none',
    source,
  };
}

function withGroom(mane: Mane, groom: NewGroom, given: NewHead | undefined, present: Head): Opened {
  const { source, fits } = placeTogether(mane, 'mannequin', groom);
  if (given) {
    // Failing all else the head stays, so that it can be put right by hand.
    const placed = placeTogether(mane, given, groom);
    return (!placed.fits && fitted(mane, placeHead(mane, given), source)) || placed;
  }
  const saved = readWorkFile(mane, source);
  if (saved) {
    const { head, wind, orbit, skin, face, clip } = saved;
    return { head, source, surroundings: { wind, orbit, skin }, extras: { face, clip } };
  }
  if (typeof present !== 'string')
    for (const head of [present, { ...present, scale: undefined, up: undefined }]) {
      const placed = placeTogether(mane, head, groom);
      if (placed.fits) return placed;
    }
  if (fits && typeof present === 'string') return { head: 'mannequin', source };
  const head = present === 'none' ? 'mannequin' : present;
  return fitted(mane, head, source) ?? { head: fits ? 'mannequin' : 'none', source };
}

function withHead(mane: Mane, head: NewHead, source: Source): Plan {
  if (source.kind === 'style') return { head: placeHead(mane, head), source };
  const placed = placeTogether(mane, head, source);
  if (placed.fits)
    return {
      head: placed.head,
      source: source.kind === 'groom' ? { ...source, fit: false } : source,
    };
  const alone = placeHead(mane, head);
  return fitted(mane, alone, source) ?? { head: alone, source: { kind: 'style', style: 'long' } };
}
