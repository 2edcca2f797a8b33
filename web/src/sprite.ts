import type {
  Blend,
  Canvas,
  CloudField,
  Clouds,
  LayerDef,
  Sky,
  SpriteLock,
  SpritePass,
} from './generated/types.js';
import { placeOf, read, sizeOf } from './marshal.js';
import { Resource, sized } from './resource.js';
import type { Image, Input, Vec2, Vec2Like } from './values.js';

/** One step of drawing a sprite, as mane/sprite.h has it. */
export type Pass =
  | { kind: 'mesh'; opacity: number; image: Image; uvs: Float32Array; indices: Uint32Array }
  | { kind: 'begin' }
  | { kind: 'end'; opacity: number; blend: Blend };

export type SkyArrays = Sky & Record<'bodies' | 'billows', Required<CloudField>>;

/** A stack of pictures in the wind. Places are in pixels, with Y downward. */
export class Sprite extends Resource {
  private layers = 0;
  private changes = 0;

  /** Rises when a layer is added or the clouds are set, which outdates `passes()` and `sky()`. */
  get version(): number {
    return this.changes;
  }

  /**
   * Lays a layer over the others, and returns its number. See `Mane.layerDefaults`. Locks that
   * `like` has found already are copied from it.
   */
  addLayer(layer: Input<LayerDef>, like?: Sprite): number {
    this.c.sprite_add_layer_like(this.handle, layer, like?.handleFor(this.library));
    this.changes++;
    return this.layers++;
  }

  /** Replaces all the numbers of a layer's wave, at no cost. */
  tuneLayer(layer: number, wave: Input<LayerDef>): void {
    this.c.sprite_tune_layer(this.handle, layer, {
      ...wave,
      image: undefined,
      lockMask: undefined,
    });
  }

  setWind(wind: Vec2Like, gust = 0): void {
    this.c.sprite_set_wind(this.handle, wind, gust);
  }

  setClouds(clouds?: Input<Clouds>): void {
    this.c.sprite_set_clouds(this.handle, clouds);
    this.changes++;
  }

  /** Moves a layer or a group, or with no `layer`, the whole sprite. */
  place(position: Vec2Like, rotation = 0, layer = Infinity): void {
    this.c.sprite_place(this.handle, layer, position, rotation);
  }

  setTime(seconds: number): void {
    this.c.sprite_set_time(this.handle, seconds);
  }

  /** The box that holds all that it draws now. */
  bounds(): { low: Vec2; high: Vec2 } {
    const low: Vec2 = [0, 0];
    const high: Vec2 = [0, 0];
    this.c.sprite_bounds(this.handle, low, high);
    return { low, high };
  }

  /** The middle lines of a layer's locks, where they are now. */
  locks(layer: number): SpriteLock[] {
    return this.library.list('sprite_lock', (locks, room) =>
      this.c.sprite_read_locks(this.handle, layer, locks, room),
    );
  }

  /** Draws on the CPU. `new ImageData(data, width, height)` takes the result. */
  draw(canvas: Input<Canvas> = {}): Image & { data: Uint8ClampedArray<ArrayBuffer> } {
    const image = this.library.imageFor('canvas', canvas);
    this.c.sprite_draw(this.handle, canvas, image.data, 4 * image.width);
    return image;
  }

  // ---- For a GPU ----

  private passPlaces(): number[] {
    const count = new Uint32Array(1);
    const first = this.c.sprite_passes(this.handle, count);
    return Array.from({ length: count[0] ?? 0 }, (_, i) => first + i * sizeOf('sprite_pass'));
  }

  /** A copy of all that does not change with time. */
  passes(): Pass[] {
    const { library } = this;
    const { heap } = library;
    return this.passPlaces().map((at) => {
      const { kind, opacity, blend, vertexCount, indexCount } = read<SpritePass>(
        heap.view,
        at,
        'sprite_pass',
      );
      if (kind !== 'mesh') return { kind, opacity, blend };
      const texture = placeOf(at, 'sprite_pass', 'image');
      const { width, height } = read<Image>(heap.view, texture, 'texture');
      const data = heap.copyOut(
        Uint8Array,
        library.follow(texture, 'texture', 'pixels'),
        4 * width * height,
      );
      const uvs = heap.copyOut(
        Float32Array,
        library.follow(at, 'sprite_pass', 'uvs'),
        2 * vertexCount,
      );
      const indices = heap.copyOut(
        Uint32Array,
        library.follow(at, 'sprite_pass', 'indices'),
        indexCount,
      );
      return { kind, opacity, image: { width, height, data }, uvs, indices };
    });
  }

  /** The present positions of each pass's vertices. Give the last result, to have it filled again. */
  readPositions(into: Float32Array[] = []): Float32Array[] {
    const { library } = this;
    return this.passPlaces().map((at, i) => {
      const positions = sized(2 * library.follow(at, 'sprite_pass', 'vertexCount'), into[i]);
      const from = library.follow(at, 'sprite_pass', 'positions');
      new Uint8Array(positions.buffer, positions.byteOffset).set(
        library.heap.bytes(from, positions.byteLength),
      );
      return positions;
    });
  }

  /** The clouds and their present shifts, if there are any. `skyFields` has the planes too. */
  sky(): Sky | undefined {
    const at = this.c.sprite_sky(this.handle);
    return at ? read(this.library.heap.view, at, 'sky') : undefined;
  }

  skyFields(): SkyArrays | undefined {
    const sky = this.sky();
    if (!sky) return undefined;
    const field = (name: 'bodies' | 'billows') => {
      const at = placeOf(this.c.sprite_sky(this.handle), 'sky', name);
      const planes = this.library.follow(at, 'cloud_field', 'planes');
      const length = 3 * sky[name].width * sky[name].height;
      return { ...sky[name], planes: this.library.heap.copyOut(Float32Array, planes, length) };
    };
    return { ...sky, bodies: field('bodies'), billows: field('billows') };
  }

  protected destroy(): void {
    this.c.sprite_destroy(this.handle);
  }
}
