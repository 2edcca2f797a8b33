// A rig and its pictures in one zip, for `mane sway` and for opening again.
import { Document, isMap, isSeq, parse, visit } from 'yaml';
import { checkRig, loadRigReader } from '../../../src/player/index.js';
import { zip } from '../../shell/files.js';
import { adoptRig, allShown, filesUsedBy, rigOf, type Drawing, type Work } from '../drawing.js';
import { rowsOf } from '../tree.js';
import { Archive } from './archive.js';
import { checkSize, checkStack, Intake } from './intake.js';

function rigText(drawing: Drawing): string {
  const document = new Document(rigOf(drawing), { aliasDuplicateObjects: false });
  document.commentBefore = ' mane sway rig.yaml -o loop.webp';
  visit(document, {
    Pair(_, { key, value }) {
      if (String(key) !== 'layers' && (isMap(value) || isSeq(value))) value.flow = true;
    },
  });
  // Quoted, no name is taken for a number, a tag or anything else.
  return document.toString({
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    flowCollectionPadding: false,
    lineWidth: 0,
  });
}

export async function writeRigZip({ drawing, files }: Work): Promise<Uint8Array> {
  const entries: Record<string, Uint8Array | string> = { 'rig.yaml': rigText(drawing) };
  const used = filesUsedBy(drawing.layers);
  for (const [name, file] of Object.entries(files))
    if (used.includes(name)) entries[name] = new Uint8Array(await file.arrayBuffer());
  return zip(entries);
}

/** The work that a rig's text stands for, with its pictures as they are, under safe names. */
export async function readRig(
  name: string,
  text: string,
  read: (path: string) => Blob | Promise<Blob>,
): Promise<Work> {
  const rig = await checkRig(parse(text, { logLevel: 'error', prettyErrors: false }));
  const reader = await loadRigReader();
  const paths = reader.check({ layers: allShown(rig.layers) });
  const intake = new Intake();
  const renamed = new Map<string | undefined, string>();
  for (const [i, file] of (await Promise.all(paths.map(async (path) => read(path)))).entries()) {
    const fileName = paths[i]?.split('/').at(-1) ?? '';
    renamed.set(paths[i], intake.store(fileName, file, await intake.decode(file)));
  }

  const pictures = (path: string) => intake.outline(renamed.get(path) ?? path);
  const drawing = adoptRig(name, rig, { reader, pictures });
  const rows = rowsOf(drawing);
  checkStack(rows.length, Math.max(0, ...rows.map((row) => row.depth)));
  checkSize(...drawing.size);
  for (const { layer } of rows) {
    const [image, mask] = [renamed.get(layer.image), renamed.get(layer.effect.locks?.mask)];
    if (image) layer.image = image;
    if (mask) layer.effect = { ...layer.effect, locks: { ...layer.effect.locks, mask } };
  }
  return { drawing, files: intake.files };
}

export async function readRigZip(name: string, file: Blob): Promise<Work> {
  const archive = new Archive(await file.arrayBuffer());
  const path = archive.names.find((each) => /(^|\/)[^./][^/]*\.(ya?ml|json)$/i.test(each));
  if (!path) throw new Error('it holds no rig.yaml');
  const folder = path.replace(/[^/]*$/, '');
  const text = await archive.read(path, 2 ** 22).text();
  return readRig(name, text, (image) => archive.read(folder + image));
}
