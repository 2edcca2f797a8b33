// OpenRaster, by the rules of cli/sway/ora.c.
import type { Rig, RigLayer } from '../../../src/player/index.js';
import { Archive } from './archive.js';
import { checkSize, checkStack, type Intake } from './intake.js';
import { readLayer } from './layers.js';

const mostXmlBytes = 16 * 2 ** 20;
const drawn = ['stack', 'layer', 'text', 'filter'];

/** Back to front. */
const childrenOf = (stack: Element) =>
  [...stack.children].filter((each) => drawn.includes(each.tagName)).reverse();

/** An empty one counts as left out. */
function attribute(element: Element, name: string, otherwise = ''): string {
  const value = element.getAttribute(name) ?? '';
  return value === '' ? otherwise : value;
}

function countLayers(stack: Element, depth = 0): number {
  return childrenOf(stack).reduce((count, each) => {
    checkStack(count, depth);
    return count + 1 + (each.tagName === 'stack' ? countLayers(each, depth + 1) : 0);
  }, 0);
}

function keysOf(element: Element) {
  const op = attribute(element, 'composite-op', 'svg:src-over');
  const blend = op === 'svg:src-over' ? 'normal' : op.replace(/^svg:/, '');
  const opacity = Number(attribute(element, 'opacity', '1'));
  const keys = { hidden: attribute(element, 'visibility') === 'hidden', opacity, blend };
  if (element.tagName !== 'stack')
    return { ...keys, at: ['x', 'y'].map((axis) => Number(attribute(element, axis))) };
  // The specification has readers ignore a stack's x and y.
  const isolated = attribute(element, 'isolation') !== 'auto' || blend !== 'normal' || opacity < 1;
  return { ...keys, isolated, layers: [] };
}

export async function readOra(file: Blob, intake: Intake): Promise<Rig> {
  const archive = new Archive(await file.arrayBuffer());
  const text = await archive.read('stack.xml', mostXmlBytes).text();
  const xml = new DOMParser().parseFromString(text, 'application/xml');
  if (xml.querySelector('parsererror')) throw new Error('stack.xml is not valid XML');
  const image = xml.documentElement;
  const [width, height] = [Number(attribute(image, 'w')), Number(attribute(image, 'h'))];
  const root = childrenOf(image).find((each) => each.tagName === 'stack');
  if (image.tagName !== 'image' || !root || !(width > 0 && height > 0))
    throw new Error('stack.xml must hold an image with w, h and a stack');
  checkSize(width, height);
  checkStack(countLayers(root), 0);

  async function fill(element: Element, layer: RigLayer, shows: boolean): Promise<RigLayer> {
    if (element.tagName === 'stack') return { ...layer, layers: await readStack(element, shows) };
    if (element.tagName !== 'layer')
      throw new Error(`a ${element.tagName} cannot be drawn; make it a paint layer, or hide it`);
    const source = layer.image ?? attribute(element, 'src');
    if (!source) throw new Error('it has no src');
    const pixels = await intake.decode(archive.read(source));
    return { ...layer, ...(await intake.trim(String(layer.name), pixels, layer.at ?? [0, 0])) };
  }

  async function readStack(stack: Element, shows: boolean): Promise<RigLayer[]> {
    const layers = [];
    for (const element of childrenOf(stack))
      layers.push(
        ...(await readLayer(attribute(element, 'name'), keysOf(element), shows, (layer, seen) =>
          fill(element, layer, seen),
        )),
      );
    return layers;
  }

  return { size: [width, height], layers: await readStack(root, true) };
}
