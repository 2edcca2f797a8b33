// Reads rigs with the C scene library, as mane sway does. That is a small module of its own.
import { compile, type WasmSource } from '../compile.js';
import { ManeError } from '../error.js';
import { LAYOUTS } from '../generated/tables.js';
import { Heap } from '../heap.js';
import type { Canvas, Clouds, Image, LayerDef, Rgba, SpriteDef, Vec2 } from '../index.js';
import type { SpriteKey, SpriteMotion } from '../index.js';
import { fromNumber, placeOf, read, readMany, sizeOf, store } from '../marshal.js';
import { vsnprintf } from '../print.js';
import { treeOf } from '../scene-host.js';
import type { Rig } from './rig.js';

/** A rig's pictures, by the names that it has for them. */
export type Pictures = (name: string) => Image;

export interface PlannedLayer {
  name: string;
  /** Its keys in the rig, such as `layers.2.layers.0`. */
  place: string;
  /** The names of its pictures. */
  image: string | undefined;
  mask: string | undefined;
  def: LayerDef;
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
  fps: number;
  lastFrame: number;
}

/** Where the items are that a struct's field points to, and how many. */
function itemsOf(heap: Heap, struct: number, type: string, key: string): [number, number] {
  const { offset, countAt = 0 } = LAYOUTS[type].fields[key];
  return [heap.word(struct + offset), heap.word(struct + countAt)];
}

function motionIn(heap: Heap, struct: number, type: string): SpriteMotion {
  const motion = placeOf(struct, type, 'motion');
  const [keys, count] = itemsOf(heap, motion, 'sprite_motion', 'keys');
  return {
    ...read<SpriteMotion>(heap.view, motion, 'sprite_motion'),
    keys: readMany<SpriteKey>(heap.view, keys, 'sprite_key', count),
  };
}

function strokesIn(heap: Heap, def: number): { points: Float32Array }[] {
  const [first, length] = itemsOf(heap, def, 'layer_def', 'strokes');
  return Array.from({ length }, (_, i) => {
    const stroke = first + i * sizeOf('guide_stroke');
    const [points, count] = itemsOf(heap, stroke, 'guide_stroke', 'points');
    return { points: heap.copyOut(Float32Array, points, 2 * count) };
  });
}

/** One reading of a rig. web/wasm/rig/host.c imports these methods. */
class Reading {
  plan: Plan | undefined;
  /** Nothing may be thrown through C, so an error waits for the end of the call. */
  fault: unknown;

  constructor(
    private readonly heap: Heap,
    private readonly pictures?: Pictures,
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

  measure(path: number, width: number, height: number): boolean {
    try {
      const image = this.pictures?.(this.heap.text(path));
      this.heap.view.setUint32(width, image?.width ?? 0, true);
      this.heap.view.setUint32(height, image?.height ?? 0, true);
    } catch (error) {
      this.fault = error;
    }
    return !this.fault;
  }

  takeRig(...[def, clouds, canvas, wind, gust, size, fps, lastFrame]: number[]): void {
    const { heap } = this;
    this.plan = {
      sprite: { ...read(heap.view, def, 'sprite_def'), motion: motionIn(heap, def, 'sprite_def') },
      layers: [],
      wind: read(heap.view, wind, 'vec2'),
      gust,
      clouds: clouds ? read(heap.view, clouds, 'clouds') : undefined,
      background: read<Canvas>(heap.view, canvas, 'canvas').background,
      size: heap.word(size) ? [heap.word(size), heap.word(size + 4)] : 'fit',
      fps,
      lastFrame,
    };
  }

  takeLayer(name: number, place: number, imagePath: number, maskPath: number, at: number): void {
    const { heap, pictures } = this;
    const [image, mask] = [imagePath, maskPath].map((path) => (path ? heap.text(path) : undefined));
    const def = {
      ...read<LayerDef>(heap.view, at, 'layer_def'),
      motion: motionIn(heap, at, 'layer_def'),
      strokes: strokesIn(heap, at),
      ...(pictures && image && { image: pictures(image) }),
      ...(pictures && mask && { lockMask: pictures(mask) }),
    };
    this.plan?.layers.push({ name: heap.text(name), place: heap.text(place), image, mask, def });
  }
}

/** It keeps nothing from one call to the next, and throws a `ManeError` that names a wrong key. */
export class RigReader {
  private reading!: Reading;
  private heap!: Heap;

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

  /** With `readsNames`, a layer's name may choose its effect, as in OpenRaster. */
  plan(rig: Rig, pictures: Pictures, readsNames = false): Plan {
    return this.read(rig, pictures, readsNames);
  }

  private read(rig: Rig, pictures?: Pictures, readsNames = false): Plan {
    const { heap } = this;
    const reading = (this.reading = new Reading(heap, pictures));
    // A rig's file needs a layer, but a page may show only a sky, or start with nothing.
    const isEmpty = Array.isArray(rig?.layers) && rig.layers.length === 0;
    const whole = isEmpty ? { ...rig, layers: [{ layers: [], hidden: true }] } : rig;
    heap.borrowing(() => {
      const values = store(heap, 'value', treeOf(whole), 'rig');
      heap.invoke('readRig', values, Number(Boolean(pictures)), Number(readsNames));
    });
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
