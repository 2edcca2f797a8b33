import type { Mane, StrandArrays, Style } from '../../src/index.js';
import { extensionOf } from '../shell/files.js';
import * as guess from './guess.js';
import { HEAD_EXTENSIONS, readHead } from './head-file.js';
import { boxOf, toMetres } from './placement.js';
import type { Plan } from './sitter.js';
import type { Head, HeadFile, Placement, Source } from './work.js';

export const EXTENSIONS = ['.hair', '.abc', '.tfx', '.data', '.mane', ...HEAD_EXTENSIONS];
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

/** What a groom, a head or one of each makes of the present pair. What does not fit them goes. */
export async function planFor(mane: Mane, files: File[], present: Plan): Promise<Plan> {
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
): Plan {
  const bytes = new Uint8Array(file);
  const strands = readStrands(mane, { name, bytes });
  const head = given ?? (typeof present === 'string' ? undefined : present);
  const scale = guess.guessGroomScale(strands, head && boxOf(head.positions));
  const source: FileSource = holdsSalon(name, bytes)
    ? { kind: 'salon', name, bytes }
    : { kind: 'groom', name, bytes, scale, up: guess.guessUp(strands) };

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

/** Whether a sound .mane file has a salon's settings, or only strands. See docs/formats.md. */
function holdsSalon(name: string, bytes: Uint8Array): boolean {
  if (extensionOf(name) !== '.mane') return false;
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  for (let at = 12; at + 12 <= bytes.length; at += 12 + Number(view.getBigUint64(at + 4, true))) {
    if (String.fromCharCode(...bytes.subarray(at, at + 4)) === 'SETS') return true;
  }
  return false;
}
