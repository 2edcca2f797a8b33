// Reads rigs with the C scene library, as mane sway does. That is a small module of its own.
import { compile, type WasmSource } from '../compile.js';
import { ManeError } from '../error.js';
import type { Finding, Mark } from '../generated/types.js';
import { Heap } from '../heap.js';
import type { Canvas, Clouds, Image, LayerDef, Rgba, SpriteDef, Vec2 } from '../index.js';
import { Address, fromNumber, placeOf, read, sizeOf, store } from '../marshal.js';
import { vsnprintf } from '../print.js';
import { treeOf } from '../scene-host.js';
import type { Cuts } from './cuts.js';
import { layerIn, motionIn, placesOf, pointsIn, TEXTURES } from './defs.js';
import { LentImages } from './lent-images.js';
import type { Rig, RigLayer } from './rig.js';

/** A rig's pictures, by the names that it has for them. */
export type Pictures = (name: string) => Image;

/** A picture with the key `cut`. */
export interface Flat {
  image: Image;
  marks: Mark[];
  /** None until it has been cut. Till then it is one still layer. */
  finding: Finding | undefined;
}

export interface PlannedLayer {
  name: string;
  /** Its keys in the rig, such as `layers.2.layers.0`. The parts of a cut share theirs. */
  place: string;
  /** The names of its pictures. */
  image: string | undefined;
  mask: string | undefined;
  def: LayerDef;
  flat: Flat | undefined;
}

/** All that a rig's sprite is made from, as plain data. */
export interface Plan {
  sprite: SpriteDef;
  /** Those that show, groups included, in the order that a sprite takes them. */
  layers: PlannedLayer[];
  wind: Vec2;
  gust: number;
  clouds: Clouds | undefined;
  background: Rgba;
  size: Vec2 | 'fit';
  /** It fits the layers at rest, and not their motion. */
  keepsCanvas: boolean;
  fps: number;
  lastFrame: number;
}

const MOST_DEPTH = 16;

/** It is asked before the rig is checked, and so trusts nothing. */
const merges = (layers?: RigLayer[], depth = 0): boolean =>
  Array.isArray(layers) &&
  depth <= MOST_DEPTH &&
  layers.some((layer) => layer?.together || merges(layer?.layers, depth + 1));

interface Sources {
  pictures: Pictures;
  readsNames: boolean;
  cuts: Cuts | undefined;
  /** C reads pixels only to merge the layers of a group that moves together. */
  needsPixels: boolean;
}

/** One reading of a rig. The C files of web/wasm/rig import these methods. */
class Reading {
  plan: Plan | undefined;
  /** Nothing may be thrown through C, so an error waits for the end of the call. */
  fault: unknown;
  private readonly flats = new Map<number, Flat>();

  constructor(
    private readonly heap: Heap,
    readonly images: LentImages,
    private readonly sources?: Sources,
  ) {}

  print(text: number, size: number, format: number, values: number): number {
    return vsnprintf(this.heap, text, size, format, values);
  }

  abandon(): never {
    throw new ManeError('there is not enough memory', 'error-memory');
  }

  report(_context: number, kind: number, text: number): void {
    if (fromNumber('message_kind', kind) === 'error')
      this.fault ??= new ManeError(this.heap.text(text));
  }

  lendImage(path: number, texture: number): boolean {
    try {
      const { pictures, needsPixels } = this.sources as Sources;
      this.images.lend(texture, pictures(this.heap.text(path)), needsPixels);
    } catch (error) {
      this.fault = error;
    }
    return !this.fault;
  }

  findCut(picture: number, firstMark: number, length: number): number {
    const { heap, images } = this;
    const image = images.at(picture);
    const marks = Array.from({ length }, (_, i) => firstMark + i * sizeOf('mark')).map((mark) => ({
      ...read<Mark>(heap.view, mark, 'mark'),
      points: pointsIn(heap, mark, 'mark'),
    }));
    const { finding, layers: parts = [] } = this.sources?.cuts?.get(image, marks) ?? {};
    const bare = Object.fromEntries(TEXTURES.map((key) => [key, undefined]));
    const layers = parts.map(({ def }) => ({ ...def, ...bare }));
    const names = new Address(
      heap.copyIn(Uint32Array.from(parts, ({ name }) => heap.copyText(name))),
    );
    const { width, height } = image;
    const cut = store(heap, 'cut', { finding, width, height, layers, names }, 'cut');
    placesOf(heap, cut, 'cut', 'layers').forEach((layer, i) => {
      for (const key of TEXTURES)
        if (parts[i].def[key]) images.lend(placeOf(layer, 'layer_def', key), parts[i].def[key]);
    });
    this.flats.set(cut, { image, marks, finding });
    return cut;
  }

  takeRig(...[def, clouds, canvas, wind, gust, size, keepsCanvas, fps, lastFrame]: number[]): void {
    const { heap } = this;
    this.plan = {
      sprite: { ...read(heap.view, def, 'sprite_def'), motion: motionIn(heap, def, 'sprite_def') },
      layers: [],
      wind: read(heap.view, wind, 'vec2'),
      gust,
      clouds: clouds ? read(heap.view, clouds, 'clouds') : undefined,
      background: read<Canvas>(heap.view, canvas, 'canvas').background,
      size: heap.word(size) ? [heap.word(size), heap.word(size + 4)] : 'fit',
      keepsCanvas: Boolean(keepsCanvas),
      fps,
      lastFrame,
    };
  }

  takeLayer(...[name, place, image, mask, def, cut]: number[]): void {
    const { heap } = this;
    this.plan?.layers.push({
      name: heap.text(name),
      place: heap.text(place),
      image: image ? heap.text(image) : undefined,
      mask: mask ? heap.text(mask) : undefined,
      def: layerIn(heap, def, this.images.at),
      flat: this.flats.get(cut),
    });
  }
}

/** Each call reads a rig afresh, and throws a `ManeError` that names a wrong key. */
export class RigReader {
  private reading!: Reading;
  private heap!: Heap;
  /** What C has lately painted, the newest first: as much as for two of the largest plans. */
  private painted: Image[] = [];
  private mostPainted = 0;

  static async create(module: WebAssembly.Module): Promise<RigReader> {
    const reader = new RigReader();
    const imports = WebAssembly.Module.imports(module).map(({ name }) => [
      name,
      (...numbers: number[]) => Reflect.get(reader.reading, name).apply(reader.reading, numbers),
    ]);
    const instance = await WebAssembly.instantiate(module, { mane: Object.fromEntries(imports) });
    reader.heap = new Heap(instance.exports);
    return reader;
  }

  /** Checks a rig, and gives the names of the pictures that its plan needs. */
  check(rig: Rig): string[] {
    const names = this.read(rig).layers.flatMap(({ image, mask }) => [image, mask]);
    return [...new Set(names.filter((name) => name !== undefined))];
  }

  /**
   * With `readsNames`, a layer's name may choose its effect, as in OpenRaster. A flat picture
   * becomes its parts if `cuts` has them.
   */
  plan(rig: Rig, pictures: Pictures, readsNames = false, cuts?: Cuts): Plan {
    return this.read(rig, { pictures, readsNames, cuts, needsPixels: merges(rig?.layers) });
  }

  private remember(painted: Image[]): void {
    this.mostPainted = Math.max(this.mostPainted, painted.length);
    this.painted = [...new Set([...painted, ...this.painted])].slice(0, 2 * this.mostPainted);
  }

  private read(rig: Rig, sources?: Sources): Plan {
    const { heap } = this;
    const reading = (this.reading = new Reading(heap, new LentImages(heap, this.painted), sources));
    // A rig's file needs a layer, but a page may show only a sky, or start with nothing.
    const isEmpty = Array.isArray(rig?.layers) && rig.layers.length === 0;
    const whole = isEmpty ? { ...rig, layers: [{ layers: [], hidden: true }] } : rig;
    heap.borrowing(() => {
      const values = store(heap, 'value', treeOf(whole), 'rig');
      heap.invoke('readRig', values, Number(Boolean(sources)), Number(sources?.readsNames ?? 0));
    });
    this.remember(reading.images.painted);
    if (!reading.plan) throw reading.fault;
    return reading.plan;
  }
}

let loading: Promise<RigReader> | undefined;

/** Loads the reader once: from the package's `mane-rig.wasm`, unless the first call gives it. */
export function loadRigReader(
  wasm: WasmSource = new URL('../mane-rig.wasm', import.meta.url),
): Promise<RigReader> {
  return (loading ??= compile(wasm)
    .then(RigReader.create)
    .catch((error: unknown) => {
      loading = undefined; // The next call tries again.
      throw error;
    }));
}

/** Gives back a value that came from a file, as a rig, or rejects with the key that is wrong. */
export async function checkRig(value: unknown): Promise<Rig> {
  (await loadRigReader()).check(value as Rig);
  return value as Rig;
}
