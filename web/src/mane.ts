import { Character } from './character.js';
import { ManeError } from './error.js';
import type * as C from './generated/types.js';
import { buildGeometry, type Geometry } from './geometry.js';
import { Groom } from './groom.js';
import { bytesOf } from './heap.js';
import type { Library, MeshArrays } from './library.js';
import { sizeOf, Address } from './marshal.js';
import { Modelled, type ModelledOptions } from './modelled.js';
import { Sprite } from './sprite.js';
import type { Image, Input, Vec3Like } from './values.js';
import { World } from './world.js';

export type GrowOptions = Input<C.GrowDef> & { style?: C.Style | undefined };
export type FitOptions = Input<Pick<C.FitDef, 'head' | 'fromHead' | 'fromFacing'>> & {
  from?: Input<C.Mesh> | Character | undefined;
};

/** The floats to a vertex of `lockRibbons`: its position, across, along, tip, fade and strand. */
export const LOCK_VERTEX_FLOATS = sizeOf('lock_vertex') / 4;

interface Defaults {
  world: C.WorldDef;
  hair: C.HairDef;
  salon: C.SalonDef;
  grow: C.GrowDef;
  air: C.Air;
  water: C.Water;
  wetting: C.Wetting;
  look: C.Look;
  lockLook: C.LockLook;
  surface: C.Surface;
  picture: C.PictureDef;
  spray: C.Spray;
  atlas: C.AtlasDef;
  layer: C.LayerDef;
  clouds: C.Clouds;
}
const DEFS = ['world', 'hair', 'salon', 'grow', 'picture', 'atlas', 'layer'];

/** The library. Get it from `loadMane`. */
export class Mane {
  private readonly c;

  /** @internal */
  constructor(
    /** @internal */
    readonly library: Library,
  ) {
    this.c = library.c;
  }

  /** The size of WebAssembly's memory, which is reused but never shrinks. */
  get memoryBytes(): number {
    return this.library.heap.size;
  }

  /** The values that options have when they are left out. */
  defaults<Kind extends keyof Defaults>(kind: Kind): Defaults[Kind] {
    return this.library.defaults(DEFS.includes(kind) ? `${kind}_def` : kind.replace('L', '_l'));
  }

  createWorld(options: Input<C.WorldDef> = {}): World {
    return new World(this.library, this.c.world_create(options), options);
  }

  /** Finds the units, the way up, the facing, the head and the parts' roles of a model. */
  createCharacter(model: Input<C.CharacterDef>): Character {
    return new Character(this.library, model);
  }

  /** Finds guides along a character's own hair, or along cards or a hair mesh. */
  createModelled(options: ModelledOptions): Modelled {
    return new Modelled(this.library, options);
  }

  // ---- Grooms ----

  createGroom(strands: Input<C.Strands>): Groom {
    return new Groom(this.library, this.c.groom_create(strands, undefined));
  }

  /** The format that a file's name stands for. */
  formatOf(name: string): C.Format {
    return this.c.format_of(name);
  }

  /** Reads a file as it is stored, in its own units. The extension of `name` gives the format. */
  readGroom(
    name: string,
    file: ArrayBufferView | ArrayBuffer,
    options: Input<Pick<C.ReadDef, 'time' | 'strandPoints'>> = {},
  ): Groom {
    const format = this.formatOf(name);
    if (!this.c.format_is_read(format))
      throw new ManeError(
        `${name} is not a groom: its name must end in .abc, .hair, .tfx, .data, .obj, .ply or .mane`,
        'error-format',
      );
    const { heap } = this.library;
    return heap.borrowing(() => {
      const data = new Address(heap.copyIn(bytesOf(file))) as never;
      const def = { ...options, format, data, dataSize: file.byteLength };
      return new Groom(this.library, this.c.groom_import(def));
    });
  }

  /** A mesh, or a character and its mesh, as C takes them to grow on. */
  private ground(on: Input<C.Mesh> | Character) {
    if (!(on instanceof Character)) return { mesh: on };
    const character = new Address(on.handleFor(this.library)) as never;
    return { mesh: this.c.character_mesh(on.handle), character };
  }

  /** The numbers that a style stands for on a character, or on a mesh in metres. */
  styleDefaults(style: C.Style, on: Input<C.Mesh> | Character, head?: Input<C.Head>) {
    const { mesh, character } = this.ground(on);
    const [grow, hair, look] = [{ head, character }, this.defaults('hair'), this.defaults('look')];
    this.c.style_apply(style, mesh, grow, hair, look);
    delete grow.character;
    const { material, pinned, drape, grip, toss } = hair;
    return { grow: grow as C.GrowDef, hair: { material, pinned, drape, grip, toss }, look };
  }

  /** The three options of a hair that a preset stands for. */
  preset(name: C.Preset): Pick<C.HairDef, 'stiffness' | 'damping' | 'shape'> {
    const hair = this.defaults('hair');
    this.c.preset_apply(name, hair);
    const { stiffness, damping, shape } = hair;
    return { stiffness, damping, shape };
  }

  /** Grows hair on a character, or on a mesh in metres. A `style` sets what is left out. */
  grow(on: Input<C.Mesh> | Character, { style, ...options }: GrowOptions = {}): Groom {
    const { mesh, character } = this.ground(on);
    const styled = style && this.styleDefaults(style, on, options.head);
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    const def = { ...styled?.grow, ...Object.fromEntries(given), character };
    const groom = new Groom(this.library, this.c.groom_grow(mesh, def));
    groom.suggested = styled?.hair ?? {};
    groom.look = styled?.look;
    return groom;
  }

  /**
   * Carries an upright groom onto a character, or onto a mesh in metres. `from` is what it was made
   * for, in the groom's space. Without that, the old head is inferred from the roots.
   */
  fit(groom: Groom, on: Input<C.Mesh> | Character, { from, ...options }: FitOptions = {}): void {
    const { mesh, character } = this.ground(on);
    const origin =
      from instanceof Character
        ? { fromCharacter: this.ground(from).character }
        : { fromMesh: from };
    this.c.groom_fit(groom.handleFor(this.library), mesh, { ...options, ...origin, character });
  }

  /** Finds the head at the top of an upright figure that faces +Z. */
  findHead(mesh: Input<C.Mesh>): C.Head {
    const head = {};
    this.c.find_head(mesh, head);
    return head as C.Head;
  }

  /** A life-size head, neck and shoulders, facing +Z, with its head near (0, 1.55, 0). */
  mannequin(): MeshArrays {
    const mannequin = this.c.mannequin_create(undefined);
    const mesh = this.library.mesh(this.c.mannequin_mesh(mannequin));
    this.c.mannequin_destroy(mannequin);
    return mesh;
  }

  // ---- Colliders and emitters ----

  sphere(center: Vec3Like, radius: number): C.Collider {
    return this.c.sphere(center, radius);
  }

  capsule(from: Vec3Like, to: Vec3Like, radius: number): C.Collider {
    return this.c.capsule(from, to, radius);
  }

  plane(point: Vec3Like, normal: Vec3Like): C.Collider {
    return this.c.plane(point, normal);
  }

  shower(position: Vec3Like, direction: Vec3Like): C.Emitter {
    return this.c.shower(position, direction);
  }

  sprayBottle(position: Vec3Like, direction: Vec3Like): C.Emitter {
    return this.c.spray_bottle(position, direction);
  }

  rain(position: Vec3Like, radius: number): C.Emitter {
    return this.c.rain(position, radius);
  }

  // ---- Geometry ----

  /** Curves, ribbons or tubes through posed strands, for any renderer. */
  geometry(options: Input<C.GeometryDef>): Geometry {
    return buildGeometry(this.library, options);
  }

  /** A triangle strip for each cartoon lock, `LOCK_VERTEX_FLOATS` to a vertex. */
  lockRibbons(options: Input<C.LockRibbonsDef>): Float32Array {
    const count = new Uint32Array(1);
    this.c.lock_ribbons(options, undefined, 0, count);
    const vertices = new Float32Array(LOCK_VERTEX_FLOATS * (count[0] ?? 0));
    this.c.lock_ribbons(options, vertices, count[0] ?? 0, count);
    return vertices;
  }

  /** A UV in `Salon.atlas` for each of a mesh's indices. */
  atlasUvs(mesh: Input<C.Mesh>, options: Input<C.AtlasDef> = {}): Float32Array {
    const uvs = new Float32Array(2 * (mesh.indices?.length ?? 0));
    this.c.atlas_uvs(options, mesh, uvs);
    return uvs;
  }

  // ---- Sprites ----

  createSprite(options: Input<C.SpriteDef> = {}): Sprite {
    return new Sprite(this.library, this.c.sprite_create(options));
  }

  /** A layer of this picture, with the numbers that suit an effect on one of its size. */
  layerDefaults(image: Image, effect: C.Effect, anchor: C.Anchor = 'top'): C.LayerDef {
    const layer = { image: { width: image.width, height: image.height } as Image };
    this.c.layer_use_effect(layer, effect, anchor);
    return { ...layer, image } as C.LayerDef;
  }

  /** The same for the effect that a name such as "Back hair" asks for, if it asks for any. */
  layerNamed(image: Image, name: string): C.LayerDef | undefined {
    const layer = { image: { width: image.width, height: image.height } as Image };
    return this.c.layer_use_name(layer, name) ? ({ ...layer, image } as C.LayerDef) : undefined;
  }
}
