// A head and its hair as a scene, which the scene library places, grows and builds.
import type { Input, Look, Mane, MeshFile, StrandArrays } from '../../src/index.js';
import { Scene, type SceneFile } from '../../src/scene.js';
import { extensionOf } from '../shell/files.js';
import { widened, type Detail } from './detail.js';
import { shownOf } from './head.js';
import type { GroomFile, Head, HeadFile, Placement, Source } from './work.js';

const MOST_SEGMENTS = 64;
const FEWEST_GUIDES = 150;
/** The room keeps its own history, and has no tool that grows. Cut pieces stop out of sight. */
const SALON = { max_length: 0, floor: -3, undo_bytes: 0 };

/** A head's file, or a groom's, whose units and axes may be yet to guess. */
export type NewHead = Pick<HeadFile, 'name'> & {
  [Key in keyof HeadFile]?: HeadFile[Key] | undefined;
};
export type NewGroom = Pick<GroomFile, 'name' | 'bytes'> & Partial<Placement>;
type AnyHead = NewHead | Exclude<Head, HeadFile>;

/** The keys of an item of `hair`, and its file if they name one. */
interface HairKeys {
  keys: { file?: string } & Record<string, unknown>;
  file?: SceneFile;
}

function meshOf({ model, positions, indices }: NewHead): Input<MeshFile> {
  if (!model) return { nodes: [{}], parts: [{ name: 'head', mesh: { positions, indices } }] };
  const { nodes, parts, statedScale, statedFacing } = model;
  return { nodes, parts, scale: statedScale, facing: statedFacing };
}

function sceneOf(mane: Mane, head: AnyHead, { keys, file }: HairKeys, guess = false): Scene {
  const files: Record<string, SceneFile> = file && keys.file ? { [keys.file]: file } : {};
  let body: object | undefined = head === 'mannequin' ? { mesh: head } : undefined;
  if (typeof head !== 'string') {
    files['head.glb'] = meshOf(head);
    // A head with no model is only what was shown of one.
    body = { mesh: 'head.glb', scale: head.scale, up: head.up, show: head.model ? undefined : '*' };
  }
  return new Scene(mane, { body, hair: [keys] }, { files, guess, driven: true });
}

/** Only the shapes: a file's own widths and colours are too often junk to draw with. */
function strandsOf(mane: Mane, { name, bytes }: NewGroom): StrandArrays {
  const groom = mane.readGroom(name, bytes);
  const { offsets, points } = groom.strands();
  groom.dispose();
  if (points.length === 0) throw new Error('It has no strands.');
  return { offsets, points };
}

const placementOf = ({ scale, up }: Placement): Placement => ({
  scale: Number(scale.toPrecision(6)), // The library's is a float, which cannot be exactly 0.01.
  up,
});

/** The head as a scene has placed and shown it. */
export function headIn(scene: Scene, head: AnyHead): Head {
  if (typeof head === 'string') return head;
  const body = scene.describeBody();
  return { ...head, ...placementOf(body), ...shownOf(body) };
}

// ---- Guessing ----

/** A head with all its parts shown, in the units and axes that suit it alone. */
export function placeHead(mane: Mane, head: NewHead): Head {
  const scene = sceneOf(mane, head, { keys: { style: 'fur', strands: 1 } }, true);
  const placed = headIn(scene, head);
  scene.dispose();
  return placed;
}

/** Guesses the units and axes that the two lack, as the `mane` program does. */
export function placeTogether(mane: Mane, head: AnyHead, groom: NewGroom) {
  const { name, bytes, scale, up } = groom;
  strandsOf(mane, groom); // Its errors do not name the scene's own path for the file.
  const keys = { file: `hair${extensionOf(name)}`, scale, up, replay: false };
  const scene = sceneOf(mane, head, { keys, file: bytes }, true);
  const hair = scene.describeHair(0);
  const source: Source = hair.isSavedSalon
    ? { kind: 'salon', name, bytes }
    : { kind: 'groom', name, bytes, ...placementOf(hair) };
  const placed = { head: headIn(scene, head), source, fits: !hair.isAdrift };
  scene.dispose();
  return placed;
}

// ---- Building. Whoever gets a scene disposes of it. ----

const sizeFor = (detail: Detail, pointsEach: number, mostStrands: number) => ({
  strands: Math.min(Math.round(detail.points / pointsEach), mostStrands),
  guides: Math.max(Math.round(detail.guidePoints / pointsEach), FEWEST_GUIDES),
  salon: SALON,
});

/** A saved salon, on what was shown of its head. */
export function savedScene(mane: Mane, head: Head, salon: Uint8Array): Scene {
  const shown = typeof head === 'string' ? head : { ...head, model: undefined };
  return sceneOf(mane, shown, { keys: { file: 'hair.mane' }, file: salon });
}

/** A style or a groom with as many strands as the device can bear, and the look for so many. */
export function freshScene(
  mane: Mane,
  head: Head,
  source: Exclude<Source, { kind: 'salon' }>,
  detail: Detail,
): { scene: Scene; look: Look } {
  if (source.kind === 'groom') {
    const file = strandsOf(mane, source);
    const count = file.offsets.length - 1;
    const pointsEach = file.points.length / 3 / count;
    // More strands are made between a file's own, but not so many that its character is lost.
    const size = sizeFor(detail, Math.min(pointsEach, MOST_SEGMENTS), 40 * count);
    const segments = pointsEach > MOST_SEGMENTS ? MOST_SEGMENTS : undefined;
    const keys = { file: 'hair.hair', scale: source.scale, up: source.up, segments, ...size };
    const scene = sceneOf(mane, head, { keys, file });
    return { scene, look: widened(scene.describeHair(0).look, size.strands) };
  }
  const { style } = source;
  const { segments, width } = mane.styleDefaults(style, mane.mannequin()).grow;
  const isBlades = width > 0; // which are broad already, and few
  const size = sizeFor(detail, segments + 1, isBlades ? 5000 : Infinity);
  try {
    // With no taper it has no widths of its own, so that the program draws it the same from a file.
    const scene = sceneOf(mane, head, { keys: { style, grow: { taper: 0 }, ...size } });
    const { look } = scene.describeHair(0);
    return {
      scene,
      look: isBlades ? { ...look, width: 0.7 * look.width } : widened(look, size.strands),
    };
  } catch (cause) {
    if (!String(cause).includes('no head was found')) throw cause;
    throw new Error(
      'No head was found in it. It can wear Fur or Grass: choose one of those first.',
      { cause },
    );
  }
}
