import { toast } from './toast.js';
import * as store from './work-store.js';

const QUIET_MS = 400;

export interface SavedWorkOptions<Data> {
  room: string;
  /** Of `Data`. Raise it when that changes, and go on reading every earlier one in `restore`. */
  version: number;
  /** Puts saved work back. If it throws, the record is left as it is. */
  restore: (data: unknown, version: number) => unknown;
  /** The work as it is now, in anything that `structuredClone` takes. */
  capture: () => Data;
  /** A `thumbnail` of it, if one can be drawn now. */
  portray: () => string | undefined;
  signal: AbortSignal;
}

export interface SavedWork {
  readonly room: string;
  readonly restored: boolean;
  /** That of the open work, once it has been saved. */
  readonly key: string | undefined;
  /** Whether a change has yet to be written, or to fail. */
  readonly pending: boolean;
  /**
   * Saves once changes pause, or when the page is hidden or the room closes. A change that is not
   * the user's own work, such as a fresh start or a move of the camera, earns no place on the shelf.
   */
  changed(isWork?: boolean): void;
  /** Call it just before the work is replaced by another, which is then saved beside it. */
  shelve(): void;
  /** Brings the saved work and its picture up to date. False if that failed. */
  flush(): Promise<boolean>;
  /** Has the room open on another work next time. It throws if this one would be lost. */
  leaveFor(key: string): Promise<void>;
}

/** Restores a room's work from IndexedDB, and keeps it there. It never throws. */
export async function savedWork<Data>(options: SavedWorkOptions<Data>): Promise<SavedWork> {
  const { room, version, capture, signal } = options;
  const found = await restoreFirst(options);
  let { key, picture } = found ?? {};
  let untouched = found?.untouched ?? true;
  // An undated key stays, since a tab of the first release may have written newer work under it.
  let outgrown = key && store.dateOf(key) ? [key] : [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** The record or its picture is behind the work. */
  let stale = false;
  let writes = 0;
  let failing = false;
  /** Another work has been chosen, which a last save of this one must not displace. */
  let left = false;

  const save = async (withPicture: boolean): Promise<void> => {
    clearTimeout(timer);
    timer = undefined;
    writes++;
    const fresh = store.newKey(room);
    try {
      if (withPicture) picture = pictureOf(options) ?? picture;
      const [work, old] = [{ version, data: capture(), untouched }, outgrown];
      key = fresh;
      outgrown = [...old, key];
      if (!left) store.bookmarks.add(room, key);
      await store.writeWork(key, work, picture, old);
      outgrown = outgrown.filter((each) => !old.includes(each));
      failing = false;
    } catch (error) {
      const full = error instanceof DOMException && error.name === 'QuotaExceededError';
      const reason = full ? 'Storage is full' : 'Storage is not available';
      if (!failing)
        toast(`${reason}, so a reload will lose this. Save a file to keep it.`, 'error');
      failing = true;
    }
    store.bookmarks.settle(room, fresh, !failing);
    writes--;
  };
  const flush = async (): Promise<boolean> => {
    if (!stale && !failing) return true;
    stale = false;
    await save(true);
    return !failing;
  };
  const flushNow = (): void => void flush();
  document.addEventListener('visibilitychange', flushNow, { signal });
  addEventListener('beforeunload', flushNow, { signal });
  signal.addEventListener('abort', flushNow);

  return {
    room,
    restored: found !== undefined,
    get key() {
      return key;
    },
    get pending() {
      return timer !== undefined || writes > 0;
    },
    changed(isWork = true) {
      if (signal.aborted) return;
      if (isWork) untouched = false;
      stale = true;
      clearTimeout(timer);
      // A picture stalls the GPU, so it is drawn again only when the work is left.
      timer = setTimeout(() => void save(!untouched && !picture), QUIET_MS);
    },
    shelve() {
      if (untouched) return;
      void save(true); // even with no change, since another tab may have gone on from its record
      [key, picture, outgrown, untouched] = [undefined, undefined, [], true];
    },
    flush,
    async leaveFor(next) {
      stale ||= !untouched;
      if (!(await flush()) && !untouched)
        throw new Error('This work is not saved, so it stays open. Make room on the shelf first.');
      if (untouched) await store.removeWorks(outgrown);
      [failing, left] = [false, true];
      store.bookmarks.add(room, next);
    },
  };
}

/** Work is saved even if it cannot be drawn. */
function pictureOf({ portray }: SavedWorkOptions<unknown>): string | undefined {
  try {
    return portray();
  } catch {
    return undefined;
  }
}

/** Restores the work that this tab had open, or else the newest that opens. */
async function restoreFirst({ room, version, restore }: SavedWorkOptions<unknown>) {
  const keys = await store.keysOf(room).catch(() => []);
  for (const key of new Set([...store.bookmarks.get(room), ...keys])) {
    try {
      const [work, picture] = await Promise.all([store.readWork(key), store.readPicture(key)]);
      if (work === undefined) continue;
      if (!(work.version <= version)) throw new Error('It is of a later version.');
      await restore(work.data, work.version);
      store.bookmarks.set(room, [key]);
      return { key, picture, untouched: work.untouched === true };
    } catch {
      toast('This version cannot open your earlier work. It has been kept.', 'error');
    }
  }
  return undefined;
}
