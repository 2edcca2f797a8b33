// From dropped files to the work that they make.
import { loadRigReader, type RigLayer } from '../../../src/player/index.js';
import { extensionOf } from '../../shell/files.js';
import { messageOf, toast } from '../../shell/toast.js';
import { adoptLayers, adoptRig, blank, type Adoption, type Layer, type Work } from '../drawing.js';
import { rowsOf } from '../tree.js';
import { checkStack, Intake, trimmed } from './intake.js';
import { readLayered } from './layered.js';
import { layerNamed } from './layers.js';
import { readRigZip } from './rig-zip.js';

export const pictureTypes = ['.png', '.jpg', '.jpeg'];
export const extensions = [...pictureTypes, '.ora', '.psd', '.psb', '.zip'];

const MOST_WARNINGS = 6;

const isPicture = (file: File) => pictureTypes.includes(extensionOf(file.name));
const stemOf = (file: File) => file.name.slice(0, -extensionOf(file.name).length);

async function byNames({ outline }: Intake): Promise<Adoption> {
  return { reader: await loadRigReader(), pictures: outline, readsNames: true };
}

/** A lone picture is cut, as `mane sway` cuts it, and so is kept as it is. */
async function openFlat(file: File): Promise<Work> {
  const intake = new Intake();
  const { width, height } = await intake.decode(file);
  const image = intake.store(file.name, file, { width, height });
  const name = stemOf(file);
  const layer: Layer = { id: 1, name, image, cut: true, effect: { kind: 'sway', locks: {} } };
  return {
    drawing: { name, layers: [layer], size: [width, height], fit: undefined },
    files: intake.files,
  };
}

/** Pictures go on top of the work, in the order of their names. */
export async function addPictures(files: File[], base: Work): Promise<Work> {
  const rows = rowsOf(base.drawing);
  if (rows.length === 0 && files.length === 1) return openFlat(files[0]);
  checkStack(rows.length + files.length, 0);
  const intake = new Intake(base.files);
  let [width, height] = rows.length > 0 ? base.drawing.size : [1, 1];
  const read: RigLayer[] = [];
  const byName = (a: File, b: File) => a.name.localeCompare(b.name, 'en', { numeric: true });
  for (const file of [...files].sort(byName)) {
    const image = await intake.decode(file).catch((cause: unknown) => {
      throw files.length > 1 ? new Error(`${file.name}: ${messageOf(cause)}`, { cause }) : cause;
    });
    if (base.drawing.fit !== false)
      [width, height] = [Math.max(width, image.width), Math.max(height, image.height)];
    const layer = await layerNamed(stemOf(file));
    const { pixels, at } = trimmed(image, layer.at ?? [0, 0]);
    read.push({ ...layer, at, image: await intake.keep(String(layer.name), pixels) });
  }

  const lastId = Math.max(0, ...rows.map((row) => row.layer.id));
  const added = adoptLayers(read, await byNames(intake), lastId + 1);
  const layers = [...base.drawing.layers, ...added];
  return { drawing: { ...base.drawing, size: [width, height], layers }, files: intake.files };
}

/** One toast holds them, since only a few toasts show at once. */
function warn(file: File, warnings: string[]): void {
  const rest = warnings.length - MOST_WARNINGS;
  const told = [...warnings.slice(0, MOST_WARNINGS), ...(rest > 0 ? [`and ${rest} more`] : [])];
  const sentences = told.map((text) => `${text[0].toUpperCase()}${text.slice(1)}.`);
  if (told.length > 0) toast(`${file.name}: ${sentences.join(' ')}`, 'error');
}

async function openDrawing(file: File): Promise<Work> {
  if (extensionOf(file.name) === '.zip') return readRigZip(stemOf(file), file);
  const intake = new Intake();
  const { rig, warnings } = await readLayered(file, intake);
  const drawing = adoptRig(stemOf(file), rig, await byNames(intake));
  if (drawing.layers.length === 0) throw new Error('it has no layers');
  warn(file, warnings);
  return { drawing, files: intake.files };
}

/** A new drawing. */
export async function openFiles(files: File[]): Promise<Work> {
  const [file, ...others] = files;
  if (files.every(isPicture)) return addPictures(files, blank);
  if (others.length > 0) throw new Error('Open one drawing at a time, or any number of pictures.');
  return openDrawing(file);
}
