// Plays scenes through the C scene library, to the same bits as the mane program.
import { compile, type WasmSource } from './compile.js';
import { ManeError } from './error.js';

/** The functions of web/wasm/scene/host.c. */
interface Host {
  memory: WebAssembly.Memory;
  _initialize(): void;
  makeText(size: number): number;
  makeValues(count: number): number;
  setValue(
    values: number,
    index: number,
    kind: number,
    key: number,
    text: number,
    items: number,
    count: number,
  ): void;
  start(values: number): number;
  advance(time: number): number;
  fps(): number;
  lastFrame(): number;
  hairCount(): number;
  strandCount(hair: number): number;
  offsets(hair: number): number;
  points(hair: number): number;
}

// As mane_value_kind and mane_message_kind number them.
const [EMPTY, TEXT, LIST, MAP] = [0, 1, 2, 3];
const [ERROR, WARNING] = [0, 1];
const MOST_DEPTH = 32;

/** One hair in the world, in metres. Strand `i` has the points from `offsets[i]` to `offsets[i + 1]`. */
export interface PosedStrands {
  offsets: Uint32Array;
  points: Float32Array;
}

export interface Scene {
  readonly fps: number;
  readonly lastFrame: number;
  /** What was guessed, mended or left out so far. */
  readonly warnings: readonly string[];
  /** Moves on to a time in seconds, no earlier than the last, and gives a copy of each hair. */
  advance(time: number): PosedStrands[];
}

function made(address: number): number {
  if (!address) throw new ManeError('there is not enough memory');
  return address;
}

function writeText(host: Host, text: string): number {
  const bytes = new TextEncoder().encode(text);
  const address = made(host.makeText(bytes.length));
  new Uint8Array(host.memory.buffer, address).set(bytes);
  return address;
}

function readText(host: Host, address: number): string {
  const bytes = new Uint8Array(host.memory.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

function writeValues(host: Host, entries: [string, unknown][], depth: number): number {
  if (depth > MOST_DEPTH) throw new ManeError(`a scene is nested at most ${MOST_DEPTH} deep`);
  const values = made(host.makeValues(entries.length));
  entries.forEach(([name, value], index) => {
    const key = writeText(host, name);
    if (value === null || value === undefined) {
      host.setValue(values, index, EMPTY, key, 0, 0, 0);
    } else if (typeof value === 'object') {
      const items = Object.entries(value).filter(([, item]) => item !== undefined);
      const kind = Array.isArray(value) || ArrayBuffer.isView(value) ? LIST : MAP;
      host.setValue(values, index, kind, key, 0, writeValues(host, items, depth + 1), items.length);
    } else {
      host.setValue(values, index, TEXT, key, writeText(host, String(value)), 0, 0);
    }
  });
  return values;
}

function readStrands(host: Host, hair: number): PosedStrands {
  const { buffer } = host.memory;
  const count = host.strandCount(hair);
  const offsets = new Uint32Array(buffer, host.offsets(hair), count + 1).slice();
  const points = new Float32Array(buffer, host.points(hair), 3 * (offsets[count] ?? 0)).slice();
  return { offsets, points };
}

/**
 * Checks and builds a scene that has the keys of a scene file, and names no files. It has a
 * WebAssembly instance to itself, which is freed with it.
 */
export async function loadScene(
  values: object,
  wasm: WasmSource = new URL('./mane-scene.wasm', import.meta.url),
): Promise<Scene> {
  const warnings: string[] = [];
  let cause = '';
  let isAbandoned = false;
  const mane = {
    report(_context: number, kind: number, text: number) {
      if (kind === ERROR) cause = readText(host, text);
      if (kind === WARNING) warnings.push(readText(host, text));
    },
    abandon() {
      isAbandoned = true;
      throw new ManeError(cause);
    },
  };
  // snprintf links the C library's streams, and none is ever open.
  const badFile = () => 8;
  const wasi_snapshot_preview1 = { fd_close: badFile, fd_seek: badFile, fd_write: badFile };
  const instance = await WebAssembly.instantiate(await compile(wasm), {
    mane,
    wasi_snapshot_preview1,
  });
  const host = instance.exports as unknown as Host;
  host._initialize();
  if (host.start(writeValues(host, [['', values]], 0))) throw new ManeError(cause);
  return {
    fps: host.fps(),
    lastFrame: host.lastFrame(),
    warnings,
    advance(time) {
      if (isAbandoned || host.advance(time)) throw new ManeError(cause);
      return Array.from({ length: host.hairCount() }, (_, hair) => readStrands(host, hair));
    },
  };
}
