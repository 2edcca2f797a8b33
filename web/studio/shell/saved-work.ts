import { createStore, get, set } from 'idb-keyval';
import { toast } from './toast.js';

const QUIET_MS = 400;
const store = createStore('mane-studio', 'work');

export interface SavedWorkOptions<Data> {
  room: string;
  /** Of `Data`. Raise it when that changes, and go on reading every earlier one in `restore`. */
  version: number;
  /** Puts saved work back. If it throws, the record is left as it is. */
  restore: (data: unknown, version: number) => unknown;
  /** The work as it is now, in anything that `structuredClone` takes. */
  capture: () => Data;
  signal: AbortSignal;
}

export interface SavedWork {
  readonly restored: boolean;
  /** Whether a change has yet to be written, or to fail. */
  readonly pending: boolean;
  /** Saves once changes pause, or when the page is hidden or the room closes. */
  changed(): void;
}

/** Restores a room's work from IndexedDB, and keeps it there. It never throws. */
export async function savedWork<Data>(options: SavedWorkOptions<Data>): Promise<SavedWork> {
  const { version, capture, signal } = options;
  const { key, restored } = await findRecord(options);
  let timer: ReturnType<typeof setTimeout> | undefined;
  let writes = 0;
  let failing = false;

  const flush = async (): Promise<void> => {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    writes++;
    try {
      await set(key, { version, data: capture() }, store);
      failing = false;
    } catch (error) {
      const full = error instanceof DOMException && error.name === 'QuotaExceededError';
      const reason = full ? 'Storage is full' : 'Storage is not available';
      if (!failing)
        toast(`${reason}, so a reload will lose this. Save a file to keep it.`, 'error');
      failing = true;
    }
    writes--;
  };
  const flushNow = (): void => void flush();
  document.addEventListener('visibilitychange', flushNow, { signal });
  addEventListener('beforeunload', flushNow, { signal });
  signal.addEventListener('abort', flushNow);

  return {
    restored,
    get pending() {
      return timer !== undefined || writes > 0;
    },
    changed() {
      if (signal.aborted) return;
      clearTimeout(timer);
      timer = setTimeout(flushNow, QUIET_MS);
    },
  };
}

/** Takes the first of ROOM, ROOM.2, ROOM.3… that opens or is free, so that none is lost. */
async function findRecord(
  options: SavedWorkOptions<unknown>,
): Promise<{ key: string; restored: boolean }> {
  for (let slot = 1; ; slot++) {
    const key = slot === 1 ? options.room : `${options.room}.${slot}`;
    let record: unknown;
    try {
      record = await get(key, store);
    } catch {
      // There may be something under that key, so stay off it.
      return { key: `${options.room}.${slot + 1}`, restored: false };
    }
    if (record === undefined) {
      if (slot > 1) toast('This version cannot open your earlier work. It has been kept.', 'error');
      return { key, restored: false };
    }
    if (await opens(record, options)) return { key, restored: true };
  }
}

async function opens(record: unknown, options: SavedWorkOptions<unknown>): Promise<boolean> {
  try {
    const { version, data } = record as { version: unknown; data: unknown };
    if (typeof version !== 'number' || version > options.version) return false;
    await options.restore(data, version);
    return true;
  } catch {
    return false;
  }
}
