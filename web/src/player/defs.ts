// Reads the structs of sprites out of a module's memory, with all that they point to.
import { LAYOUTS } from '../generated/tables.js';
import type { Heap } from '../heap.js';
import type { Image, LayerDef, SpriteKey, SpriteMotion } from '../index.js';
import { placeOf, read, readMany, sizeOf } from '../marshal.js';

export const TEXTURES = ['image', 'lockMask', 'swingLimits'] as const;

/** Where each item is that a struct's field points to. */
export function placesOf(heap: Heap, struct: number, type: string, key: string): number[] {
  const { offset, countAt = 0, type: item } = LAYOUTS[type].fields[key];
  const length = heap.word(struct + countAt);
  return Array.from({ length }, (_, i) => heap.word(struct + offset) + i * sizeOf(item));
}

export function motionIn(heap: Heap, struct: number, type: string): SpriteMotion {
  const motion = placeOf(struct, type, 'motion');
  const keys = placesOf(heap, motion, 'sprite_motion', 'keys');
  return {
    ...read<SpriteMotion>(heap.view, motion, 'sprite_motion'),
    keys: readMany<SpriteKey>(heap.view, keys[0], 'sprite_key', keys.length),
  };
}

/** Of a guide stroke or a mark. */
export function pointsIn(heap: Heap, struct: number, type: string): Float32Array {
  const points = placesOf(heap, struct, type, 'points');
  return heap.copyOut(Float32Array, points[0] ?? 0, 2 * points.length);
}

type ImageAt = (pixels: number, width: number, height: number) => Image;

export function layerIn(heap: Heap, at: number, imageAt: ImageAt): LayerDef {
  const def: LayerDef = {
    ...read<LayerDef>(heap.view, at, 'layer_def'),
    motion: motionIn(heap, at, 'layer_def'),
    strokes: placesOf(heap, at, 'layer_def', 'strokes').map((stroke) => ({
      points: pointsIn(heap, stroke, 'guide_stroke'),
    })),
  };
  for (const key of TEXTURES) {
    const texture = placeOf(at, 'layer_def', key);
    const pixels = heap.word(placeOf(texture, 'texture', 'pixels'));
    const { width, height } = read<Image>(heap.view, texture, 'texture');
    if (pixels) def[key] = imageAt(pixels, width, height);
  }
  return def;
}

export function copyImage(heap: Heap, pixels: number, width: number, height: number): Image {
  return { width, height, data: heap.copyOut(Uint8Array, pixels, 4 * width * height) };
}
