// The XML of an OpenRaster file, which only the page can parse.
import type { Archive } from './archive.js';
import { checkStack } from './intake.js';
import type { StackElement } from './layer-reader.js';

const mostXmlBytes = 16 * 2 ** 20;
const drawn = ['stack', 'layer', 'text', 'filter'];

/** Its `image` element, with only what is drawn. */
export async function readStack(archive: Archive): Promise<StackElement> {
  const text = await archive.read('stack.xml', mostXmlBytes).text();
  const xml = new DOMParser().parseFromString(text, 'application/xml');
  if (xml.querySelector('parsererror')) throw new Error('stack.xml is not valid XML');
  let count = 0;
  const copy = (element: Element, depth: number): StackElement => {
    checkStack(++count - 2, depth - 2); // The image and the root stack are no layers.
    const tag = element.tagName;
    const inner = depth === 0 ? tag === 'image' && ['stack'] : tag === 'stack' && drawn;
    return {
      tag,
      attributes: [...element.attributes].flatMap(({ name, value }) => [name, value]),
      children: [...element.children]
        .filter((child) => inner && inner.includes(child.tagName))
        .map((child) => copy(child, depth + 1)),
    };
  };
  return copy(xml.documentElement, 0);
}

/** Krita may keep a vector layer as SVG. */
export async function isPicture(file: Blob): Promise<boolean> {
  const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 12).arrayBuffer()));
  return /^(\x89PNG|\xff\xd8|RIFF.{4}WEBP)/s.test(start);
}
