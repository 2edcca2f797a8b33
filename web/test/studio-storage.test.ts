// Saved work, which all rooms keep in the same way.
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import type { SalonState } from '../studio/salon/state.js';
import { count, useBrowser } from './browser.js';
import { Player } from './salon-player.js';
import { dropFiles, reloadWithWork, takeOverFrames } from './studio-driver.js';

declare const studio: { state: SalonState };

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

test('two tabs keep their own work, and Start again puts it on the shelf', async () => {
  const first = await Player.enter(open);
  await paintBlue(first, 0.44);
  const second = new Player(await first.page.context().newPage());
  await second.page.addInitScript(takeOverFrames);
  await second.page.goto(first.page.url());
  await second.settled();
  const newer = await paintBlue(second, 0.12);
  const older = await paintBlue(first, 0.3);
  expect(older).not.toBe(newer);
  expect(await reload(second)).toBe(newer);
  await second.page.close();

  for (let i = 0; i < 2; i++) await first.push('Start again');
  await first.page.setViewportSize({ width: 360, height: 340 });
  const save = await first.page.getByRole('button', { name: 'Save', exact: true }).boundingBox();
  expect(save!.x + save!.width, 'the masthead fits a phone').toBeLessThanOrEqual(360);
  const blue = (r: number, g: number, b: number) => b > 130 && r < 0.4 * b && g < 0.8 * b;
  const painted = (await first.shelf()).map((picture) => count(picture, blue) > 100);
  expect(painted).toEqual([false, true, true]);
  await first.takeFromShelf(1);
  expect((await first.hair()).painted).toBe(older);

  expect(await first.shelf(), 'the fresh lion is not kept').toHaveLength(2);
  const bin = first.page.getByRole('button', { name: 'Delete' });
  first.page.once('dialog', (question) => void question.dismiss());
  await bin.click();
  first.page.once('dialog', (question) => void question.accept());
  await bin.click();
  await bin.waitFor({ state: 'detached' });
  await first.push('Close');
  expect(await first.shelf()).toHaveLength(1);
});

test('a tab keeps to its own work when a reload cuts its writes short', async () => {
  const first = await Player.enter(open);
  const second = new Player(await first.page.context().newPage());
  await second.page.addInitScript(takeOverFrames);
  await second.page.goto(first.page.url());
  await second.settled();
  const own = await paintBlue(second, 0.12);
  expect(await paintBlue(first, 0.44)).not.toBe(own);

  // Each write is begun, and has not ended when the page goes.
  const stallWrites = () =>
    second.page.evaluate(() => {
      const records = { put: () => undefined, delete: () => undefined, transaction: {} };
      IDBDatabase.prototype.transaction = () => ({ objectStore: () => records }) as never;
    });
  await stallWrites();
  await second.choose('Blue');
  await second.stroke([[-0.2, 0.3], [0.2, 0.3]]); // prettier-ignore
  expect(await reload(second)).toBe(own);

  await stallWrites();
  await second.push('Start again');
  expect(await reload(second)).toBe(own);
});

test('a lion outlasts many fresh starts, an opened file and a change of room', async () => {
  const player = await Player.enter(open);
  const painted = async () => (await player.hair()).painted;
  const first = await paintBlue(player, 0.44);
  const file = await player.save('Save the mane');
  const second = await paintBlue(player, 0.12);
  for (let i = 0; i < 7; i++) await player.push('Start again');
  for (let i = 0; i < 7 && !(await painted()); i++) await player.push('Undo');
  expect(await painted()).toBe(second);

  const third = await paintBlue(player, 0.3);
  await dropFiles(player.page, { 'lion.mane': file });
  await expect.poll(painted, { timeout: 60_000 }).toBe(first);
  for (const room of ['Hair', 'Salon']) await player.goTo(room);
  await player.shelf();
  await player.takeFromShelf(1);
  expect(await painted()).toBe(third);
});

test('work of the first release opens, and what a tab of that release saves later is kept', async () => {
  const player = await Player.enter(open);
  const { page } = player;
  const painted = await paintBlue(player, 0.44);
  const work = await page.evaluateHandle(() => ({
    mane: studio.state.game.salon.save(),
    tried: ['comb'],
  }));
  await reloadWithWork(page, 'salon', work);
  await player.settled();
  expect((await player.hair()).painted).toBe(painted);
  expect(await page.locator('.salon-hint > svg').isVisible()).toBe(false);

  const later = { version: 1, data: 'from the old tab' };
  await record(page, 'salon', later);
  await paintBlue(player, 0.12);
  expect(await record(page, 'salon')).toEqual(later);
});

test('leaving a room at once saves its work', async () => {
  const player = await Player.enter(open);
  await player.choose('Blue');
  await player.stroke([[-0.2, 0.44], [0.2, 0.44]]); // prettier-ignore
  const { painted } = await player.hair();
  for (const room of ['Hair', 'Salon']) await player.goTo(room);
  expect((await player.hair()).painted).toBe(painted);
});
