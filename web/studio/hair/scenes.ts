// A head and its hair as a scene, which the scene library places, grows and builds.
import {
  ManeError,
  type Input,
  type Look,
  type Mane,
  type MeshFile,
  type StrandArrays,
  type Style,
} from '../../src/index.js';
import { Scene, type SceneFile } from '../../src/scene.js';
import { extensionOf } from '../shell/files.js';
import { widened, WIDENING, type Detail } from './detail.js';
import { shownOf } from './head.js';
import { tieKeys } from './ties.js';
import {
  stylesIn,
  type Extras,
  type Face,
  type FaceStyle,
  type GroomFile,
  type Head,
  type HeadFile,
  type Placement,
  type Source,
} from './work.js';

const MOST_SEGMENTS = 64;
const FEWEST_GUIDES = 150;
/** The most of a device's points that a beard may have, and the guides of any hair on the face. */
const [FACE_SHARE, FACE_GUIDES] = [0.4, 100];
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

/** Of its clips it has only the one that is to play. */
function meshOf({ model, positions, indices }: NewHead, clip?: number): Input<MeshFile> {
  if (!model) return { nodes: [{}], parts: [{ name: 'head', mesh: { positions, indices } }] };
  const { nodes, parts, statedScale, statedFacing, stances, clips } = model;
  const moves = clip === undefined ? {} : { stances, clips: clips?.slice(clip, clip + 1) };
  return { nodes, parts, scale: statedScale, facing: statedFacing, ...moves };
}

const savedKeys = (name: string, file: Uint8Array): HairKeys => ({
  keys: { file: `${name}.mane` },
  file,
});

/** The hair of the face comes after the first, in the order of `stylesIn`. */
function sceneOf(
  mane: Mane,
  head: AnyHead,
  first: HairKeys,
  { face = {}, clip, guess = false }: Partial<Extras> & { guess?: boolean } = {},
): Scene {
  const hair = [first, ...stylesIn(face).map((style) => savedKeys(style, face[style]!.salon))];
  const files: Record<string, SceneFile> = {};
  for (const { keys, file } of hair) if (file && keys.file) files[keys.file] = file;
  let body: object | undefined = head === 'mannequin' ? { mesh: head } : undefined;
  if (typeof head !== 'string') {
    files['head.glb'] = meshOf(head, clip);
    // A head with no model is only what was shown of one.
    const show = head.model ? undefined : '*';
    const animation = clip === undefined ? undefined : 0;
    body = { mesh: 'head.glb', scale: head.scale, up: head.up, show, animation };
  }
  const values = { body, hair: hair.map(({ keys }) => keys) };
  return new Scene(mane, values, { files, guess, driven: clip === undefined });
}

/** Only the shapes and ties: a file's own widths and colours are too often junk to draw with. */
function strandsOf(mane: Mane, { name, bytes }: NewGroom): StrandArrays {
  const groom = mane.readGroom(name, bytes);
  const { offsets, points, ties } = groom.strands();
  groom.dispose();
  if (points.length === 0) throw new Error('It has no strands.');
  return { offsets, points, ...(ties && { ties }) };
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
  const scene = sceneOf(mane, head, { keys: { style: 'fur', strands: 1 } }, { guess: true });
  const placed = headIn(scene, head);
  scene.dispose();
  return placed;
}

/** Guesses the units and axes that the two lack, as the `mane` program does. */
export function placeTogether(mane: Mane, head: AnyHead, groom: NewGroom) {
  const { name, bytes, scale, up } = groom;
  strandsOf(mane, groom); // Its errors do not name the scene's own path for the file.
  const keys = { file: `hair${extensionOf(name)}`, scale, up, replay: false };
  const scene = sceneOf(mane, head, { keys, file: bytes }, { guess: true });
  const hair = scene.describeHair(0);
  const source: Source = hair.isSavedSalon
    ? { kind: 'salon', name, bytes }
    : { kind: 'groom', name, bytes, ...placementOf(hair) };
  const placed = { head: headIn(scene, head), source, fits: !hair.isAdrift };
  scene.dispose();
  return placed;
}

/** Tries a fit with a few of the groom's strands. */
export function canFit(mane: Mane, head: Head, groom: GroomFile): boolean {
  const file = strandsOf(mane, groom);
  const strands = Math.min(file.offsets.length - 1, 20);
  const keys = { file: 'hair.hair', scale: groom.scale, up: groom.up, fit: true, strands };
  try {
    sceneOf(mane, head, { keys, file }).dispose();
    return true;
  } catch (error) {
    if (error instanceof ManeError) return false;
    throw error;
  }
}

// ---- Building. Whoever gets a scene disposes of it. ----

const sizeFor = (detail: Detail, pointsEach: number, mostStrands: number) => ({
  strands: Math.min(Math.round(detail.points / pointsEach), mostStrands),
  guides: Math.max(Math.round(detail.guidePoints / pointsEach), FEWEST_GUIDES),
  salon: SALON,
});

/** A saved salon, on what was shown of its head; or on all of that, if a clip is to move it. */
export function savedScene(mane: Mane, head: Head, salon: Uint8Array, extras: Extras): Scene {
  const isWhole = typeof head === 'string' || extras.clip !== undefined;
  const shown = isWhole ? head : { ...head, model: undefined };
  return sceneOf(mane, shown, savedKeys('hair', salon), extras);
}

/** A beard, brows or lashes, as they first grow on a head. */
export function growOnFace(mane: Mane, head: Head, style: FaceStyle, detail: Detail): Face {
  const { count, segments } = mane.styleDefaults(style, mane.mannequin()).grow;
  const strands = Math.min(Math.round((FACE_SHARE * detail.points) / (segments + 1)), count);
  const keys = { style, grow: { taper: 0 }, strands, guides: FACE_GUIDES, salon: SALON };
  const scene = sceneOf(mane, head, { keys });
  try {
    const { salon, look } = scene.worn();
    const width = look.width * (count / strands) ** WIDENING;
    return { [style]: { salon: salon!.save(), look: { ...look, width } } };
  } finally {
    scene.dispose();
  }
}

/** A style or a groom with as many strands as the device can bear, and the look for so many. */
export function freshScene(
  mane: Mane,
  head: Head,
  source: Exclude<Source, { kind: 'salon' }>,
  detail: Detail,
  extras: Extras,
): { scene: Scene; look: Look } {
  if (source.kind === 'groom') {
    const file = strandsOf(mane, source);
    const count = file.offsets.length - 1;
    const pointsEach = file.points.length / 3 / count;
    // More strands are made between a file's own, but not so many that its character is lost.
    const size = sizeFor(detail, Math.min(pointsEach, MOST_SEGMENTS), 40 * count);
    const segments = pointsEach > MOST_SEGMENTS ? MOST_SEGMENTS : undefined;
    const { scale, up, fit } = source;
    const keys = { file: 'hair.hair', scale, up, fit, segments, ...size };
    const scene = sceneOf(mane, head, { keys, file }, extras);
    return { scene, look: widened(scene.describeHair(0).look, size.strands) };
  }
  const { style, ties } = source;
  const growthOf = (each: Style) => mane.styleDefaults(each, mane.mannequin()).grow;
  // A plait or a coil takes as many segments as it does in its own style.
  const woven = (['braid', 'bun'] as const).filter((name) =>
    ties?.some(({ kind }) => kind === name),
  );
  const segments = Math.max(...[style, ...woven].map((each) => growthOf(each).segments));
  const isBlades = growthOf(style).width > 0; // which are broad already, and few
  const size = sizeFor(detail, segments + 1, isBlades ? 5000 : Infinity);
  try {
    // With no taper it has no widths of its own, so that the program draws it the same from a file.
    const grow = { taper: 0, ties: ties && tieKeys(ties) };
    const scene = sceneOf(mane, head, { keys: { style, grow, segments, ...size } }, extras);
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
