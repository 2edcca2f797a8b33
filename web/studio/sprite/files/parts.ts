// The sprite's layers as an OpenRaster file, whose names hold their effects.
import type { Image, Vec2 } from '../../../src/index.js';
import type { Plan, PlannedLayer, RigReader, Scene } from '../../../src/player/index.js';
import { zip } from '../../shell/files.js';
import { effectKeys, effectOf } from '../effect.js';
import { drawFrame } from '../loops/film.js';
import { encodePng } from './intake.js';

const THUMBNAIL_SIDE = 256;

/** A leader does not show, and its group stands for it. */
const isLeader = ({ def }: PlannedLayer) => def.image && def.opacity === 0;

export async function writeParts(reader: RigReader, plan: Plan, scene: Scene): Promise<Uint8Array> {
  const pictures: Record<string, Image> = {
    'mergedimage.png': drawFrame(scene, 1, 0),
    'Thumbnails/thumbnail.png': drawFrame(
      scene,
      Math.min(THUMBNAIL_SIDE / Math.max(...scene.size), 1),
      0,
    ),
  };
  const xml = document.implementation.createDocument(null, 'image');
  const set = (element: Element, attributes: object) => {
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
    return element;
  };
  const add = (stack: Element, tag: string, attributes: object) =>
    stack.insertBefore(set(xml.createElement(tag), attributes), stack.firstChild);
  const place = (image: Image, at: Vec2) => {
    const src = `data/${Object.keys(pictures).length}.png`;
    pictures[src] = image;
    const [x, y] = at.map((value, axis) => Math.round(value - (scene.origin?.[axis] ?? 0)));
    return { src, x, y };
  };
  const keysOf = (layer: PlannedLayer, more = {}) =>
    ` ${JSON.stringify({ ...more, ...(layer.def.effect === 'still' ? { sway: false } : effectKeys(effectOf(reader, layer))) })}`;

  const [w, h] = scene.size;
  const stacks = [add(set(xml.documentElement, { version: '0.0.6', w, h }), 'stack', {})];
  for (const layer of plan.layers) {
    const { image, at, depth, opacity, blend, isolated, leader, swingLimits } = layer.def;
    const stack = stacks[depth];
    // Braces would be read back as keys.
    const name = layer.name
      .replaceAll('{', '(')
      .replaceAll('}', ')')
      .replace(/\p{Cc}/gu, ' ');
    const look = {
      name,
      opacity,
      'composite-op': `svg:${blend === 'normal' ? 'src-over' : blend}`,
    };
    if (isLeader(layer)) {
      set(stack, { name: stack.getAttribute('name') + keysOf(layer, { together: true }) });
      if (swingLimits)
        add(stack, 'layer', {
          name: 'Swing limits {limits: true}',
          visibility: 'hidden',
          ...place(swingLimits, at),
        });
    } else if (image)
      add(stack, 'layer', {
        ...look,
        name: leader ? name : name + keysOf(layer),
        ...place(image, at),
      });
    else
      stacks[depth + 1] = add(stack, 'stack', {
        ...look,
        isolation: isolated ? 'isolate' : 'auto',
      });
  }

  const entries: Record<string, Uint8Array | string> = {
    mimetype: 'image/openraster',
    'stack.xml': new XMLSerializer().serializeToString(xml),
  };
  for (const [path, { width, height, data }] of Object.entries(pictures)) {
    const file = await encodePng({ width, height, data: new Uint8ClampedArray(data) });
    entries[path] = new Uint8Array(await file.arrayBuffer());
  }
  return zip(entries);
}
