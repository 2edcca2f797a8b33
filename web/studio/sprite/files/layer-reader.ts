// Reads one layered file with the C code that `mane sway` uses. It runs in a worker.
import { unzlibSync } from 'fflate';
import { parse } from 'yaml';
import { compile } from '../../../src/compile.js';
import { Heap } from '../../../src/heap.js';
import { fromNumber, store } from '../../../src/marshal.js';
import type { Rig } from '../../../src/player/index.js';
import { vsnprintf } from '../../../src/print.js';
import { treeOf } from '../../../src/scene-host.js';
import type { Pixels } from './intake.js';

/** An element of an OpenRaster file's stack, with its children from front to back. */
export interface StackElement {
  tag: string;
  attributes: string[];
  children: StackElement[];
}

interface Value {
  kind: string;
  key: string;
  text: string;
  count: number;
}

/** What a user wrote for these stays text, even if it looks like a number. */
const textKeys = ['name', 'image', 'mask'];

function valueOf(values: Value[]): unknown {
  const { kind, key, text, count } = values.shift() as Value;
  if (kind === 'empty') return null;
  if (kind === 'text') {
    if (textKeys.includes(key)) return text;
    if (/^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
    return Number.isFinite(Number(text)) ? Number(text) : text;
  }
  const entries = Array.from({ length: count }, () => [values[0].key, valueOf(values)] as const);
  return kind === 'list' ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

export class LayerReader {
  #heap!: Heap;
  #values: Value[] = [];
  #warnings: string[] = [];
  #picture: Pixels | undefined;
  #pictures = new Map<string, Pixels>();
  #entries: string[] = [];

  static async create(): Promise<LayerReader> {
    const reader = new LayerReader();
    const module = await compile(new URL('../../../src/mane-layers.wasm', import.meta.url));
    const instance = await WebAssembly.instantiate(module, { mane: reader.#imports() });
    reader.#heap = new Heap(instance.exports);
    return reader;
  }

  /** The rig's images are for `draw`. */
  readPhotoshop(name: string, bytes: Uint8Array): Rig {
    const heap = this.#heap;
    return this.#rigFrom('readPhotoshop', heap.copyText(name), heap.copyIn(bytes), bytes.length);
  }

  draw(image: string): Pixels {
    this.#heap.invoke('drawPicture', this.#heap.copyText(image));
    return this.#takePicture() as Pixels;
  }

  /** The rig's images are among the archive's `entries`. */
  readOpenRaster(name: string, image: StackElement, entries: string[]): Rig {
    const heap = this.#heap;
    const add = ({ tag, attributes, children }: StackElement, parent: number) => {
      const texts = new Uint32Array([...attributes.map((text) => heap.copyText(text)), 0]);
      const element = heap.invoke('addElement', parent, heap.copyText(tag), heap.copyIn(texts));
      for (const child of children) add(child, element);
      return element;
    };
    this.#entries = entries;
    return this.#rigFrom('readOpenRaster', heap.copyText(name), add(image, 0));
  }

  /** `pictures` are those of the layers that show. If there is a `merged` one, it is the last layer's. */
  chooseMotion(given: Rig, pictures: Map<string, Pixels>) {
    this.#pictures = pictures;
    const rig = this.#rigFrom('chooseMotion', store(this.#heap, 'value', treeOf(given), 'rig'));
    return { rig, merged: this.#takePicture(), warnings: this.#warnings };
  }

  #rigFrom(call: string, ...numbers: number[]): Rig {
    this.#heap.invoke(call, ...numbers);
    return valueOf(this.#values) as Rig;
  }

  #takePicture(): Pixels | undefined {
    const picture = this.#picture;
    this.#picture = undefined;
    return picture;
  }

  /** Those of web/wasm/layers/host.c. */
  #imports() {
    const text = (at: number) => this.#heap.text(at);
    return {
      print: (at: number, size: number, format: number, values: number) =>
        vsnprintf(this.#heap, at, size, format, values),
      abandon: () => {
        throw new Error('its pixels are damaged, or are too many to draw');
      },
      report: (_context: number, kind: number, message: number) => {
        if (fromNumber('message_kind', kind) === 'error') throw new Error(text(message));
        if (fromNumber('message_kind', kind) === 'warning') this.#warnings.push(text(message));
      },
      inflate: (packed: number, packedSize: number, at: number, size: number) => {
        try {
          const out = this.#heap.bytes(at, size);
          return unzlibSync(this.#heap.bytes(packed, packedSize), { out }).length === size;
        } catch {
          return false;
        }
      },
      parseYaml: (yaml: number, origin: number) => {
        try {
          const keys: unknown = parse(text(yaml), { logLevel: 'error', schema: 'failsafe' });
          return store(this.#heap, 'value', treeOf(keys), 'keys');
        } catch (cause) {
          throw new Error(`${text(origin)}: its keys are not valid YAML`, { cause });
        }
      },
      faultOf: (_context: number, entry: number) =>
        this.#entries.includes(text(entry))
          ? 0
          : this.#heap.copyText('it is missing from the archive'),
      lendPicture: (name: number, width: number, height: number) => {
        const picture = this.#pictures.get(text(name));
        if (!picture) throw new Error(`${text(name)} is missing`);
        this.#heap.view.setUint32(width, picture.width, true);
        this.#heap.view.setUint32(height, picture.height, true);
        return this.#heap.copyIn(picture.data);
      },
      takePicture: (width: number, height: number, at: number) => {
        const data = this.#heap.copyOut(Uint8ClampedArray, at, 4 * width * height);
        this.#picture = { width, height, data };
      },
      takeValue: (kind: number, key: number, value: number, count: number) => {
        const name = String(fromNumber('value_kind', kind));
        this.#values.push({ kind: name, key: text(key), text: text(value), count });
      },
    };
  }
}
