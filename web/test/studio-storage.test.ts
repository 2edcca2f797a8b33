// Saved work, which all rooms keep in the same way.
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { useBrowser } from './browser.js';
import { Player } from './salon-player.js';

const open = useBrowser();

async function paintBlue(player: Player, y: number): Promise<number> {
  await player.choose('Blue');
  await player.stroke([[-0.2, y], [0.2, y]]); // prettier-ignore
  await player.settled();
  return (await player.hair()).painted;
}

async function reload(player: Player): Promise<number> {
  await player.page.reload();
  await player.settled();
  return (await player.hair()).painted;
}

/** Reads a record, after it has written one if that is given. */
const record = (page: Page, key: string, value?: unknown) =>
  page.evaluate(
    async ([key, value]) => {
      const result = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open('mane-studio'));
      const store = database.transaction('work', 'readwrite').objectStore('work');
      if (value) store.put(value, key);
      return result(store.get(key));
    },
    [key, value] as const,
  );

test('a full quota is told once, and work is saved again when there is room', async () => {
  let setQuota = async (bytes?: number): Promise<unknown> => bytes;
  const player = await Player.enter((path, options, prepare) =>
    open('test/empty.html', options, prepare).then(async (page) => {
      const session = await page.context().newCDPSession(page);
      const { origin } = new URL(page.url());
      setQuota = (quotaSize) =>
        session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
      await setQuota(1);
      await page.goto(`${origin}/${path}`);
      return page;
    }),
  );
  const first = await paintBlue(player, 0.44);
  expect(await player.message()).toContain('Storage is full');
  expect(await paintBlue(player, 0.12)).toBeGreaterThan(first);
  expect(await player.page.locator('.toast').count()).toBe(0);

  await setQuota();
  const all = await paintBlue(player, 0.3);
  expect(await reload(player)).toBe(all);
});

test('work that cannot be opened is kept, and new work is saved beside it', async () => {
  const player = await Player.enter(open);
  const later = { version: 99, data: 'of a later release' };
  const damaged = { version: 1, data: { mane: 7 } };
  await record(player.page, 'salon', later);
  await record(player.page, 'salon.2', damaged);
  await reload(player);
  expect(await player.message()).toContain('It has been kept');

  const painted = await paintBlue(player, 0.44);
  expect(painted).toBeGreaterThan(0);
  expect(await reload(player)).toBe(painted);
  expect(await record(player.page, 'salon')).toEqual(later);
  expect(await record(player.page, 'salon.2')).toEqual(damaged);
});

test('leaving a room at once saves its work', async () => {
  const player = await Player.enter(open);
  await player.choose('Blue');
  await player.stroke([[-0.2, 0.44], [0.2, 0.44]]); // prettier-ignore
  const { painted } = await player.hair();
  for (const room of ['Hair', 'Salon']) {
    await player.page.getByRole('link', { name: room }).click();
    await player.page.waitForFunction(`window.studio?.name === '${room.toLowerCase()}'`, null, {
      polling: 30,
    });
  }
  expect((await player.hair()).painted).toBe(painted);
});
