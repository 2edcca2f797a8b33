// Plays scenes through the C scene library, to the same bits as the mane program.
import { Body } from './body.js';
import { compile, readBytes, type WasmSource } from './compile.js';
import { ManeError } from './error.js';
import type * as C from './generated/types.js';
import { Hair } from './hair.js';
import { bytesOf } from './heap.js';
import { Library, type MeshArrays, type StrandArrays } from './library.js';
import { Mane } from './mane.js';
import { read, store } from './marshal.js';
import { Resource } from './resource.js';
import { Salon } from './salon.js';
import { isBytes, SceneHost, treeOf, WantedFile, type SceneFile } from './scene-host.js';
import type { Image, Input, Vec3Like } from './values.js';
import { World } from './world.js';

export type { SceneFile };

/** A value of the key `up`. */
export type Axis = `${'' | '-'}${'x' | 'y' | 'z'}`;
export type BodyInfo = Omit<C.SceneBodyInfo, 'up' | 'mesh'> & { up: Axis; mesh?: MeshArrays };
export type HairInfo = Required<C.SceneHairInfo> & { up: Axis };

export interface SceneOptions extends Input<Pick<C.SceneDef, 'guess' | 'savable' | 'driven'>> {
  /** By the paths that the scene gives them. Only a groom can be read from its bytes at once. */
  files?: Readonly<Record<string, SceneFile>> | undefined;
}

export interface LoadOptions extends SceneOptions {
  /** From this module's `loadMane`. Left out, the scene gets a WebAssembly instance to itself. */
  mane?: Mane | undefined;
  /** The URL that the scene's paths start from, for whatever is not in `files`. */
  base?: string | URL | undefined;
  decodeMesh?: Decoder<Input<C.MeshFile>> | undefined;
  decodeImage?: Decoder<Image> | undefined;
}

type Decoder<T> = (bytes: ArrayBuffer, path: string) => T | Promise<T>;

/** One hair of a scene, and what it is on. The scene owns them all. */
export interface Worn {
  world: World;
  body: Body;
  hair: Hair;
  salon: Salon | undefined;
  look: C.Look;
}

/** Loads all of the library and the scene library: from `mane-scene.wasm`, unless it is given. */
export async function loadMane(
  wasm: WasmSource = new URL('./mane-scene.wasm', import.meta.url),
): Promise<Mane> {
  return new Mane(await Library.create(await compile(wasm)));
}

function create(library: Library, host: SceneHost, values: object, options: SceneOptions): number {
  const { heap } = library;
  if (!library.has('scene_create'))
    throw new ManeError('a scene needs the loadMane of mane-hair/scene');
  const { guess, savable, driven } = options;
  return heap.borrowing(() => {
    const def = store(
      heap,
      'scene_def',
      { values: treeOf(values), guess, savable, driven },
      'scene',
    );
    heap.invoke('mane_host_connect', def);
    return host.serving(() => library.c.scene_create(def));
  });
}

/** A scene whose files are at hand. It builds its world when that is first needed. */
export class Scene extends Resource {
  private readonly host: SceneHost;
  private readonly gravity: Vec3Like | undefined;
  private readonly hairs: Worn[] = [];
  private stage: { world: World; body: Body } | undefined;

  /** Checks an object that has the keys of a scene file, reads its files and grows its styles. */
  constructor({ library }: Mane, values: object, options: SceneOptions = {}) {
    const host = new SceneHost(library, options.files ?? {});
    super(library, create(library, host, values, options));
    this.host = host;
    this.gravity = (values as { gravity?: number[] }).gravity?.map(Number);
    this.orDispose(() => this.c.scene_load(this.handle));
  }

  /** What was guessed, mended or left out so far. */
  get warnings(): readonly string[] {
    return this.host.warnings;
  }

  get info(): Omit<C.SceneInfo, 'name'> {
    const info = {} as C.SceneInfo;
    this.c.scene_describe(this.handle, info);
    return info;
  }

  get fps(): number {
    return this.info.fps;
  }

  get lastFrame(): number {
    return this.info.lastFrame;
  }

  /** The body's units, axes and mesh, as given or as guessed. */
  describeBody(): BodyInfo {
    return this.describe('scene_body_info', (at, follow) => {
      this.c.scene_describe_body(this.handle, at);
      return follow('mesh') ? { mesh: this.library.mesh(follow('mesh')) } : {};
    });
  }

  /** A hair's units and axes, as given or as guessed, and all that its style sets. */
  describeHair(index: number): HairInfo {
    const { heap } = this.library;
    return this.describe('scene_hair_info', (at, follow) => {
      this.c.scene_describe_hair(this.handle, index, at);
      if (!follow('def')) throw new ManeError(`the scene has no hair ${index}`);
      return {
        def: read(heap.view, follow('def'), 'hair_def'),
        look: read(heap.view, follow('look'), 'look'),
      };
    });
  }

  /** Builds the world and plays the preroll, unless that is done. A failure disposes of the scene. */
  start(): this {
    this.orDispose(() => this.c.scene_start(this.handle));
    return this;
  }

  get world(): World {
    return this.staged().world;
  }

  get body(): Body {
    return this.staged().body;
  }

  /** The objects of one item of `hair`, which must not be replayed. */
  worn(index = 0): Worn {
    return (this.hairs[index] ??= this.lend(index));
  }

  /** Moves on to a time in seconds, no earlier than the last, and gives a posed copy of each hair. */
  advance(time: number): StrandArrays[] {
    const { c, handle } = this;
    this.host.serving(() => {
      c.scene_advance(handle, time);
      c.scene_pose(handle, [0, 0, 0]);
    });
    return Array.from({ length: this.info.hairCount }, (_, hair) =>
      this.library.strands(c.scene_strands(handle, hair)),
    );
  }

  /**
   * For those who step the world themselves: gives the body the shape that its clip has at a time,
   * no earlier than the last, and fills these arrays with the vertices of `describeBody().mesh`.
   */
  playClip(time: number, positions: Float32Array, normals?: Float32Array): void {
    const capacity = Math.floor(Math.min(positions.length, normals?.length ?? Infinity) / 3);
    this.host.serving(() =>
      this.c.scene_play_clip(this.handle, time, positions, normals, capacity),
    );
  }

  /** Where the keys of `body.motion` have the body now. */
  bodyPose(): C.Pose {
    const pose = {} as C.Pose;
    this.host.serving(() => this.c.scene_body_pose(this.handle, pose));
    return pose;
  }

  protected destroy(): void {
    this.c.scene_destroy(this.handle);
    this.host.free();
  }

  private orDispose(call: () => void): void {
    try {
      this.host.serving(call);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  private staged() {
    if (this.stage) return this.stage;
    const { library, c, handle, gravity } = this.start();
    const world = new World(library, c.scene_world(handle), { gravity }, this).lent();
    return (this.stage = { world, body: new Body(library, c.scene_body(handle), world).lent() });
  }

  private lend(index: number): Worn {
    const { library, c, handle } = this;
    const { world, body } = this.staged();
    const [hairAt, salonAt] = [c.scene_hair(handle, index), c.scene_salon(handle, index)];
    if (!hairAt) throw new ManeError(`the scene simulates no hair ${index}`);
    const salon = salonAt ? new Salon(library, salonAt, body).lent() : undefined;
    const hair = salon?.hair ?? new Hair(library, hairAt, body).lent();
    return { world, body, hair, salon, look: this.describeHair(index).look };
  }

  /** An info that `fill` writes, with its `up` and with what `fill` reads through its pointers. */
  private describe<T>(type: string, fill: (at: number, follow: (key: string) => number) => object) {
    const { heap } = this.library;
    return heap.borrowing(() => {
      const at = store(heap, type, {}, type);
      const follow = (key: string) => this.library.follow(at, type, key);
      const followed = fill(at, follow);
      return {
        ...read<object>(heap.view, at, type),
        up: heap.text(follow('up')),
        ...followed,
      } as T;
    });
  }
}

async function obtain(wanted: WantedFile, { files, base, ...options }: LoadOptions) {
  const { path, kind } = wanted;
  const url = () =>
    new URL(path.replace(/[%?#]/g, encodeURIComponent), new URL(base!, globalThis.location?.href));
  const file = files?.[path] ?? (base === undefined ? undefined : await readBytes(url()));
  if (!isBytes(file)) throw wanted;
  if (kind === 'groom') return file;
  const name = kind === 'mesh' ? 'decodeMesh' : 'decodeImage';
  if (!options[name]) throw new ManeError(`${path}: reading it needs the option ${name}`);
  return options[name](new Uint8Array(bytesOf(file)).buffer, path);
}

/** Builds a scene from an object that has the keys of a scene file, and fetches what that names. */
export async function loadScene(values: object, options: LoadOptions = {}): Promise<Scene> {
  const mane = options.mane ?? (await loadMane());
  const files = { ...options.files };
  // The library cannot wait for a file, so the scene is begun again after each one that it lacks.
  for (;;) {
    try {
      return new Scene(mane, values, { ...options, files }).start();
    } catch (error) {
      if (!(error instanceof WantedFile)) throw error;
      const file = await obtain(error, { ...options, files });
      if (!file || (error.kind !== 'groom' && isBytes(file))) throw error;
      files[error.path] = file;
    }
  }
}
