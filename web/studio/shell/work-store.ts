// Works in IndexedDB. No record is ever written over: each save has a new key, and deletes only
// the saves that it grew from. So tabs need no locks, and two that part ways leave two works.
import { createStore, delMany, get, keys, promisifyRequest } from 'idb-keyval';

const store = createStore('mane-studio', 'work');

export interface StoredWork {
  version: number;
  data: unknown;
  /** It is as the Studio gave it, and so not worth a place on the shelf. */
  untouched?: boolean;
}

/** Pictures are kept apart, so that the shelf is shown without reading whole works. */
const pictureKey = (key: string): string => `picture of ${key}`;

export const newKey = (room: string): string =>
  `${room}/${Date.now()}-${Math.random().toString(36).slice(2)}`;

/** The keys of the first release, ROOM and ROOM.2 and so on, have none. */
export function dateOf(key: string): Date | undefined {
  const time = /\/(\d+)-/.exec(key)?.[1];
  return time === undefined ? undefined : new Date(Number(time));
}

/** The newest first. */
export async function keysOf(room: string): Promise<string[]> {
  const all = await keys(store);
  return all
    .filter((key): key is string => typeof key === 'string' && key.split(/[./]/)[0] === room)
    .reverse();
}

export const readWork = (key: string): Promise<StoredWork | undefined> => get(key, store);

export const readPicture = (key: string): Promise<string | undefined> =>
  get(pictureKey(key), store);

/** All of it happens, or none. */
export function writeWork(
  key: string,
  work: StoredWork,
  picture: string | undefined,
  outgrown: readonly string[],
): Promise<void> {
  return store('readwrite', (records) => {
    records.put(work, key);
    records.put(picture, pictureKey(key));
    for (const old of outgrown) {
      records.delete(old);
      records.delete(pictureKey(old));
    }
    return promisifyRequest<void>(records.transaction);
  });
}

export const removeWorks = (removed: readonly string[]): Promise<void> =>
  delMany([...removed, ...removed.map(pictureKey)], store);

/**
 * The keys that this tab should open in a room, the best first. They outlast a reload. That may cut
 * a write short or let it finish unseen, so a key is noted before its write, ahead of the others.
 */
export const bookmarks = {
  get(room: string): string[] {
    try {
      return sessionStorage.getItem(`mane-studio ${room}`)?.split(' ') ?? [];
    } catch {
      return [];
    }
  },
  set(room: string, keys: readonly string[]): void {
    try {
      sessionStorage.setItem(`mane-studio ${room}`, keys.join(' '));
    } catch {
      // The room will open on its newest work.
    }
  },
  add(room: string, key: string): void {
    this.set(room, [key, ...this.get(room)]);
  },
  /** Once its write has ended, a key needs none behind it, or else is of no use. */
  settle(room: string, key: string, isWritten: boolean): void {
    const keys = this.get(room);
    const at = keys.indexOf(key);
    if (at >= 0) keys.splice(isWritten ? at + 1 : at, isWritten ? keys.length : 1);
    this.set(room, keys);
  },
};
