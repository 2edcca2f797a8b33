import type { Mane, StrandArrays, Style } from '../../src/index.js';
import { extensionOf } from '../shell/files.js';
import * as guess from './guess.js';
import { HEAD_EXTENSIONS, readHead } from './head-file.js';
import { boxOf, toMetres } from './placement.js';
import type { Plan } from './sitter.js';
import type { Head, HeadFile, Source } from './work.js';

export const EXTENSIONS = ['.hair', '.tfx', '.mane', ...HEAD_EXTENSIONS];
type FileSource = Exclude<Source, { kind: 'style' }>;

/** What a groom, a head or one of each makes of the present pair. What does not fit them goes. */
export async function planFor(mane: Mane, files: File[], present: Plan): Promise<Plan> {
  const isHead = ({ name }: File): boolean => HEAD_EXTENSIONS.includes(extensionOf(name));
  const [headFile, ...moreHeads] = files.filter(isHead);
  const [groomFile, ...moreGrooms] = files.filter((file) => !isHead(file));
  if (moreHeads.length + moreGrooms.length > 0) {
    throw new Error('Open one groom and one head at a time.');
  }
  const head = headFile && (await readHead(headFile.name, await headFile.arrayBuffer()));

  if (groomFile) {
    const bytes = new Uint8Array(await groomFile.arrayBuffer());
    const { name } = groomFile;
    const strands = readStrands(mane, { name, bytes });
    const own = head ?? (typeof present.head === 'string' ? undefined : present.head);
    const scale = guess.guessGroomScale(strands, own && boxOf(own.positions));
    const source: FileSource = holdsSalon(name, bytes)
      ? { kind: 'salon', name, bytes }
      : { kind: 'groom', name, bytes, scale, up: guess.guessUp(strands) };
    const fitted = own && fit(mane, own, source, strands);
    if (fitted) return { head: fitted, source };
    // A head that came with the groom stays, so that its scale can be put right by hand.
    if (head)
      return { head: source.kind === 'groom' ? { ...head, scale, up: source.up } : head, source };
    return { head: standIn(mane, source, strands), source };
  }

  if (!head) return present;
  const { source } = present;
  const fitted = source.kind !== 'style' && fit(mane, head, source, readStrands(mane, source));
  if (fitted) return { head: fitted, source };
  const style: Style = source.kind === 'style' ? source.style : 'long';
  const scale = guess.guessScaleForStyle(mane, head, style);
  return { head: { ...head, scale }, source: { kind: 'style', style } };
}

function readStrands(mane: Mane, file: { name: string; bytes: Uint8Array }): StrandArrays {
  const groom = mane.readGroom(file.name, file.bytes);
  const strands = groom.strands();
  groom.dispose();
  if (strands.points.length === 0) throw new Error('It has no strands.');
  return strands;
}

/** The head, placed so that the roots are on it, if they can be. */
function fit(
  mane: Mane,
  head: HeadFile,
  source: FileSource,
  strands: StrandArrays,
): HeadFile | undefined {
  const roots = guess.rootBox(strands);
  const bounds = boxOf(head.positions);
  if (source.kind === 'groom') {
    const ratio = guess.guessRatio(roots, bounds);
    return ratio ? { ...head, scale: source.scale * ratio, up: source.up } : undefined;
  }
  // A salon is in metres, and was most likely made on the head as it is or as we would scale it.
  const scales = [head.scale, guess.guessScaleForStyle(mane, head, 'long'), 0.01, 0.001];
  return scales
    .map((scale) => ({ ...head, scale }))
    .find((placed) => guess.isOnHead(roots, bounds.clone().applyMatrix4(toMetres(placed))));
}

function standIn(mane: Mane, source: FileSource, strands: StrandArrays): Head {
  const mannequin = boxOf(mane.mannequin().positions);
  const fits = source.kind === 'salon' && guess.isOnHead(guess.rootBox(strands), mannequin);
  return fits ? 'mannequin' : 'none';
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
