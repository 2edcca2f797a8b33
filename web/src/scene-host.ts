// What the scene library asks of its host: web/wasm/scene/host.c imports these methods.
import { ManeError } from './error.js';
import type { MeshFile, Strands, Value } from './generated/types.js';
import { bytesOf } from './heap.js';
import type { Library } from './library.js';
import { Address, fromNumber, store, write } from './marshal.js';
import type { Image, Input } from './values.js';

/** A rig's sixteen groups, one inside another, take two levels each. */
const MOST_DEPTH = 64;

export type Bytes = ArrayBufferView | ArrayBuffer;
/** The bytes of a file, or what they decode to. */
export type SceneFile = Bytes | Input<Strands> | Input<MeshFile> | Image;
export type FileKind = 'groom' | 'mesh' | 'image';

export const isBytes = (file: SceneFile | undefined): file is Bytes =>
  file instanceof ArrayBuffer || ArrayBuffer.isView(file);

/** A scene has named a file that was not given, or that has yet to be decoded. */
export class WantedFile extends ManeError {
  constructor(
    readonly path: string,
    readonly kind: FileKind,
  ) {
    super(`${path}: the host cannot read it`, 'error-format');
  }
}

/** Plain data as the scene library's tree of values. */
export function treeOf(value: unknown, key = '', depth = 0): Input<Value> {
  if (depth > MOST_DEPTH) throw new ManeError(`values are nested at most ${MOST_DEPTH} deep`);
  if (value === null || value === undefined) return { kind: 'empty', key };
  if (typeof value !== 'object') return { kind: 'text', key, text: String(value) };
  const items = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([name, item]) => treeOf(item, name, depth + 1));
  return { kind: Array.isArray(value) || ArrayBuffer.isView(value) ? 'list' : 'map', key, items };
}

/** White is 255, and what is transparent is black. */
function maskOf({ width, height, data }: Image): Image {
  const grey = (at: number) => ((data[at] + data[at + 1] + data[at + 2]) * data[at + 3]) / 765;
  return { width, height, data: new Uint8Array(data.length / 4).map((_, i) => grey(4 * i)) };
}

export class SceneHost {
  readonly warnings: string[] = [];
  /** Whether memory has run out, which leaves the scene fit only to be destroyed. */
  isAbandoned = false;
  private cause: string | undefined;
  private fault: unknown;
  /** What the readers have put in the heap. */
  private readonly kept: number[] = [];
  /** A bake is read again for each frame, and so is copied in only once. */
  private readonly grooms = new Map<string, number>();

  constructor(
    private readonly library: Library,
    private readonly files: Readonly<Record<string, SceneFile>>,
  ) {}

  /** Answers the library during `call`, and throws its whole message or the reader's error. */
  serving<T>(call: () => T): T {
    if (this.isAbandoned) this.abandon();
    this.library.host = this;
    this.cause = this.fault = undefined;
    try {
      return call();
    } catch (error) {
      if (!(error instanceof ManeError)) throw error;
      throw this.fault ?? new ManeError(this.cause ?? error.message, error.status);
    }
  }

  free(): void {
    for (const at of this.kept) this.library.heap.invoke('free', at);
    if (this.library.host === this) this.library.host = {};
  }

  report(_context: number, number: number, text: number): void {
    const kind = fromNumber('message_kind', number);
    if (kind === 'error') this.cause = this.library.heap.text(text);
    if (kind === 'warning') this.warnings.push(this.library.heap.text(text));
  }

  abandon(): never {
    this.isAbandoned = true;
    throw new ManeError('there is not enough memory', 'error-memory');
  }

  readGroom(request: number, time: number, groom: number, salon: number, size: number): boolean {
    const { c, heap } = this.library;
    return this.read<Bytes | Input<Strands>>(request, 'groom', (file, path) => {
      if (!isBytes(file)) return this.give(groom, c.groom_create(file, undefined));
      const at = this.grooms.get(path) ?? heap.copyIn(bytesOf(file));
      this.grooms.set(path, at);
      const [format, data] = [c.format_of(path), new Address(at) as never];
      this.give(groom, c.groom_import({ format, time, data, dataSize: file.byteLength }));
      if (!salon || format !== 'mane') return;
      this.give(salon, at);
      this.give(size, file.byteLength);
    });
  }

  readMesh(request: number, into: number): boolean {
    return this.read<Input<MeshFile>>(request, 'mesh', (file) => {
      const { nodes = [], parts = [], clips, stances } = file;
      if (clips?.length && !stances) throw new ManeError('a mesh with clips needs its stances');
      const whole = {
        materials: [{ alpha: 1 }],
        partMaterials: parts.map(() => 0),
        ...file,
        nodes: nodes.map((node) => ({ ...node, name: node.name ?? '' })),
        parts: parts.map((part) => ({ ...part, name: part.name ?? '' })),
      };
      write(this.library.heap, into, 'mesh_file', whole, 'mesh');
    });
  }

  readImage(request: number, _bytes: number, _size: number, _onlySize: number, into: number) {
    return this.read<Image>(request, 'image', (image) =>
      write(this.library.heap, into, 'texture', image, 'image'),
    );
  }

  readMask(request: number, into: number): boolean {
    return this.read<Image>(request, 'image', (image) =>
      write(this.library.heap, into, 'mask', maskOf(image), 'mask'),
    );
  }

  /** The YAML that a bake holds is JSON, but for its escapes. */
  readDescription(request: number, yaml: number, into: number): boolean {
    const { heap } = this.library;
    return this.read(request, 'groom', () => {
      const values: unknown = JSON.parse(heap.text(yaml).replaceAll('\\x', '\\u00'));
      this.give(into, store(heap, 'value', treeOf(values), 'description'));
    });
  }

  private give(place: number, word: number): void {
    this.library.heap.view.setUint32(place, word, true);
  }

  /** Nothing may be thrown through C, so an error waits for the end of the call. */
  private read<File>(request: number, kind: FileKind, use: (file: File, path: string) => void) {
    const { heap } = this.library;
    const path = heap.text(this.library.follow(request, 'request', 'path'));
    const file = Object.hasOwn(this.files, path) ? this.files[path] : undefined;
    if (!file || (kind !== 'groom' && isBytes(file))) {
      this.fault = new WantedFile(path, kind);
      return false;
    }
    try {
      heap.keeping(this.kept, () => use(file as File, path));
      return true;
    } catch (error) {
      const { message, status } = error as ManeError;
      this.fault = new ManeError(`${path}: ${message}`, status ?? 'error-format');
      return false;
    }
  }
}
