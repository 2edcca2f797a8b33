import { unzipSync } from 'fflate';
import type { Mane, StrandArrays, Style } from '../../src/index.js';
import { extensionOf } from '../shell/files.js';
import * as guess from './guess.js';
import { HEAD_EXTENSIONS, readHead } from './head-file.js';
import { partsOf } from '../shell/mane-parts.js';
import { boxOf, toMetres } from './placement.js';
import type { Plan } from './sitter.js';
import { readWorkFile } from './work-file.js';
import type { Head, HeadFile, Placement, Source, Surroundings } from './work.js';

export const EXTENSIONS = ['.hair', '.abc', '.tfx', '.data', '.mane', ...HEAD_EXTENSIONS, '.zip'];
export const MISFIT = 'The groom does not fit the head. Change a scale or an up axis under Style.';
const MOST_UNPACKED = 256 * 2 ** 20;

/** The room's own files bring their wind, camera and skin. */
type Opened = Plan & { surroundings?: Surroundings };
type FileSource = Exclude<Source, { kind: 'style' }>;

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

/** What a groom, a head or one of each makes of the present pair. What does not fit them goes. */
export async function planFor(mane: Mane, chosen: File[], present: Plan): Promise<Opened> {
  const files = (await Promise.all(chosen.map(unpack))).flat();
  const areHeads = await Promise.all(files.map(isHead));
  const [headFile, ...moreHeads] = files.filter((_, i) => areHeads[i]);
  const [groomFile, ...moreGrooms] = files.filter((_, i) => !areHeads[i]);
  if (moreHeads.length + moreGrooms.length > 0) {
    throw new Error('Open one groom and one head at a time.');
  }
  const head = headFile && (await readHead(mane, headFile.name, await headFile.arrayBuffer()));

  if (groomFile)
    return withGroom(mane, groomFile.name, await groomFile.arrayBuffer(), head, present.head);
  return head ? withHead(mane, head, present.source) : present;
}

function withGroom(
  mane: Mane,
  name: string,
  file: ArrayBuffer,
  given: HeadFile | undefined,
  present: Head,
): Opened {
  const bytes = new Uint8Array(file);
  const strands = readStrands(mane, { name, bytes });
  const head = given ?? (typeof present === 'string' ? undefined : present);
  const scale = guess.guessGroomScale(strands, head && boxOf(head.positions));
  const source: FileSource = holdsSalon(name, bytes)
    ? { kind: 'salon', name, bytes }
    : { kind: 'groom', name, bytes, scale, up: guess.guessUp(strands) };

  const saved = given ? undefined : readWorkFile(mane, source);
  if (saved) {
    const { wind, orbit, skin } = saved;
    return { head: saved.head, source, surroundings: { wind, orbit, skin } };
  }
  const fitted = head && fit(head, source, strands);
  if (fitted) return { head: fitted, source };
  // A head that came with the groom stays, so that it can be put right by hand.
  if (given) return { head: likeliest(given, source, strands), source };
  const fitsMannequin = guess.growsOn(strands, mane.mannequin(), toMetres(placementOf(source)));
  return { head: fitsMannequin ? 'mannequin' : 'none', source };
}

function withHead(mane: Mane, head: HeadFile, source: Source): Plan {
  const fitted = source.kind !== 'style' && fit(head, source, readStrands(mane, source));
  if (fitted) return { head: fitted, source };
  const style: Style = source.kind === 'style' ? source.style : 'long';
  return { head, source: { kind: 'style', style } };
}

function readStrands(mane: Mane, file: { name: string; bytes: Uint8Array }): StrandArrays {
  const groom = mane.readGroom(file.name, file.bytes);
  const strands = groom.strands();
  groom.dispose();
  if (strands.points.length === 0) throw new Error('It has no strands.');
  return strands;
}

function placementOf(source: FileSource): Placement {
  return source.kind === 'groom' ? source : { scale: 1, up: 'y' };
}

/** The head, placed as the `mane` program would place it under this groom. */
function likeliest(head: HeadFile, source: FileSource, strands: StrandArrays): HeadFile {
  const { scale, up } = placementOf(source);
  return { ...head, scale: scale * guess.guessRatio(strands, head), up };
}

/** The head, placed so that the roots are on it, if they can be. */
function fit(head: HeadFile, source: FileSource, strands: StrandArrays): HeadFile | undefined {
  // A salon may have been made here, on the head as it was found.
  const asStored: HeadFile = { ...head, scale: 1, up: 'y' };
  return [likeliest(head, source, strands), asStored, head].find((placed) => {
    const toHead = toMetres(placed)
      .invert()
      .multiply(toMetres(placementOf(source)));
    return guess.growsOn(strands, head, toHead);
  });
}

/** Whether a sound .mane file has a salon's settings, or only strands. */
function holdsSalon(name: string, bytes: Uint8Array): boolean {
  return extensionOf(name) === '.mane' && 'SETS' in partsOf(bytes);
}
