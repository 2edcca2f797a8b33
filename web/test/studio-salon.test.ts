import { unzipSync } from 'fflate';
import type { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { loadMane } from '../src/index.js';
import { changedShare, decode, count, useBrowser } from './browser.js';
import { drawNatively, hasProgram } from './program.js';
import { type Place, Player } from './salon-player.js';
import { dropFiles, loseContext } from './studio-driver.js';

const open = useBrowser();

const LOCKS = 31;
const [CROWN, BOW, FLOWER, STAR, GLASSES] = [0, 1, 2, 3, 4];
const UP_THE_RIGHT: Place[] = [
  [0.16, 0.17],
  [0.18, 0.28],
  [0.15, 0.4],
];
const ACROSS_THE_TOP: Place[] = [
  [-0.2, 0.44],
  [0.2, 0.44],
];

type Hair = Awaited<ReturnType<Player['hair']>>;
const most = (hair: Hair, of: (lock: Hair['locks'][0]) => number): number =>
  Math.max(...hair.locks.map(of));
const leastStraight = (hair: Hair): number => -most(hair, (lock) => -lock.straightness);

/** The tips that are over so many metres from where they were. */
function movedTips(before: Hair, after: Hair, least = 0.002): number[][] {
  const tips = after.locks.map(({ tip }) => tip);
  return tips.filter(
    ([x, y], i) => Math.hypot(x - before.locks[i].tip[0], y - before.locks[i].tip[1]) > least,
  );
}

/** The means of blocks of pixels, which forgive an outline that is a little off. */
function shrunk({ width, data }: PNG, block = 24): { data: Float32Array } {
  const side = width / block;
  const means = new Float32Array(4 * side * side);
  data.forEach((value, i) => {
    const [x, y] = [(i >> 2) % width, (i >> 2) / width].map((at) => Math.floor(at / block));
    means[4 * (y * side + x) + (i & 3)] += value / block ** 2;
  });
  return { data: means };
}

const orange = (r: number, g: number, b: number): boolean => r > 120 && g < 0.62 * r && b < 0.3 * r;
const blue = (r: number, g: number, b: number): boolean => b > 130 && r < 0.4 * b && g < 0.8 * b;
const green = (r: number, g: number, b: number): boolean => g > 110 && r < 0.55 * g && b < 0.6 * g;

test('the mouse combs, cuts, grows, curls and straightens, and each stroke can be undone', async () => {
  const player = await Player.enter(open);
  const [start, startPixels] = [await player.hair(), await player.look()];
  const hint = player.page.locator('.salon-hint > svg');
  expect(await hint.isVisible()).toBe(true);

  let [hair, pixels] = [start, startPixels];
  const use = async (tool: string, way: Place[], seconds = 0) => {
    const before = { hair, pixels };
    await player.choose(tool);
    await player.stroke(way, () => player.pass(seconds));
    await player.pass(1);
    [hair, pixels] = [await player.hair(), await player.look()];
    expect(changedShare(before.pixels, pixels), tool).toBeGreaterThan(0.002);
    return before;
  };

  await use('Comb', UP_THE_RIGHT);
  expect(movedTips(start, hair).length).toBeGreaterThan(4);
  expect(movedTips(start, hair).filter(([x]) => x < -0.05)).toEqual([]);
  expect(await hint.isVisible()).toBe(false);

  let before = await use('Precision comb', [
    [-0.2, 0.24],
    [-0.2, 0.32],
  ]);
  expect(movedTips(before.hair, hair)).toHaveLength(1);

  before = await use('Scissors', ACROSS_THE_TOP);
  expect(most(before.hair, ({ tip }) => tip[1])).toBeGreaterThan(0.48);
  expect(most(hair, ({ tip }) => tip[1])).toBeCloseTo(0.44, 2);
  await player.pass(3);
  const { clippingHeights } = await player.hair();
  expect(clippingHeights.length).toBeGreaterThan(4);
  expect(Math.max(...clippingHeights)).toBeLessThan(0.03);

  before = await use(
    'Growth potion',
    [
      [-0.2, 0.2],
      [-0.24, 0.3],
    ],
    1,
  );
  expect(most(hair, ({ length }) => length)).toBeGreaterThan(0.17);
  expect(count(pixels, orange)).toBeGreaterThan(1.05 * count(before.pixels, orange));

  const LEFT: Place[] = [
    [-0.13, 0.12],
    [-0.2, 0.22],
    [-0.2, 0.32],
    [-0.14, 0.42],
  ];
  const left = (hair: Hair): Hair => ({
    ...hair,
    locks: hair.locks.filter((_, i) => start.locks[i].tip[0] < -0.15),
  });
  before = await use('Curler', LEFT);
  expect(leastStraight(left(hair))).toBeLessThan(leastStraight(left(before.hair)) - 0.1);
  before = await use('Straightener', [...LEFT, ...LEFT.toReversed()]);
  expect(leastStraight(left(hair))).toBeGreaterThan(leastStraight(left(before.hair)) + 0.1);

  const styled = hair;
  await player.push('Undo');
  expect(movedTips(before.hair, await player.hair(), 1e-5)).toEqual([]);
  for (let i = 0; i < 5; i++) await player.page.keyboard.press('Control+z');
  expect(movedTips(start, await player.hair(), 1e-5)).toEqual([]);
  await player.page.mouse.move(0, 0);
  await player.pass(1);
  expect(changedShare(startPixels, await player.look())).toBeLessThan(0.001);
  for (let i = 0; i < 5; i++) await player.page.keyboard.press('Control+y');
  await player.push('Redo');
  expect(movedTips(styled, await player.hair(), 1e-5)).toEqual([]);

  await player.push('Start again');
  expect(movedTips(start, await player.hair(), 1e-5)).toEqual([]);
  await player.push('Undo');
  expect(movedTips(styled, await player.hair(), 1e-5)).toEqual([]);
});

test('soap, gel, the shower, the dryer, the spray and the eraser', async () => {
  const player = await Player.enter(open);
  const [start, startPixels] = [await player.hair(), await player.look()];
  const use = async (tool: string, way: Place[], meanwhile?: () => Promise<unknown>) => {
    await player.choose(tool);
    await player.stroke(way, meanwhile);
    await player.pass(3);
    return player.hair();
  };

  expect(start.gelled).toBe(LOCKS);
  await player.choose('Gel');
  const glinting = await player.look();
  expect((await use('Soap, to wash out gel', UP_THE_RIGHT)).gelled).toBeLessThan(LOCKS - 6);
  expect(count(await player.look(), orange)).toBeGreaterThan(count(glinting, orange));
  expect(movedTips(start, await use('Comb', UP_THE_RIGHT.slice(0, 2)), 0.01)).toEqual([]);
  expect((await use('Gel', UP_THE_RIGHT)).gelled).toBe(LOCKS);

  const wet = await use(
    'Shower',
    [
      [-0.16, 0.35],
      [0, 0.48],
      [0.16, 0.35],
    ],
    async () => {
      await player.pass(0.5);
      expect(count(await player.look(), blue)).toBeGreaterThan(20); // drops
    },
  );
  expect(wet.wetness).toBeGreaterThan(0.5);
  const height = (hair: Hair): number =>
    hair.locks.reduce((sum, { tip }) => sum + tip[1], 0) / LOCKS;
  expect(height(wet)).toBeLessThan(height(start) - 0.01);
  expect(changedShare(startPixels, await player.look())).toBeGreaterThan(0.02);

  const dry = await use('Dryer', [[-0.22, 0.28]], async () => {
    await player.pass(6);
    expect(movedTips(start, await player.hair(), 0.02).length).toBeGreaterThan(5);
    await player.moveTo([0.22, 0.28]);
    await player.pass(6);
  });
  expect(wet.gelled).toBeGreaterThan(0);
  expect(dry.gelled).toBe(wet.gelled);
  expect(dry.wetness).toBeLessThan(0.05);
  expect(height(dry)).toBeCloseTo(height(start), 2);

  expect(count(await player.look(), blue)).toBe(0);
  const { painted } = await use('Blue', UP_THE_RIGHT);
  const sprayed = await player.look();
  expect(painted).toBeGreaterThan(1000);
  expect(count(sprayed, blue)).toBeGreaterThan(400);
  expect(count(sprayed, green)).toBeLessThan(20);
  expect((await use('Eraser', UP_THE_RIGHT)).painted).toBeLessThan(painted / 3);
  expect(count(await player.look(), blue)).toBeLessThan(count(sprayed, blue) / 3);

  await use('Rainbow', [
    [-0.15, 0.15],
    [-0.18, 0.3],
    [-0.12, 0.43],
    [0.12, 0.43],
  ]);
  const rainbow = await player.look();
  await player.push('Show the toy');
  const toy = await player.look();
  expect(changedShare(rainbow, toy)).toBeGreaterThan(0.05);
  for (const pixels of [rainbow, toy])
    for (const color of [green, blue]) expect(count(pixels, color)).toBeGreaterThan(60);
  await player.stroke([
    [-0.1, 0.3],
    [0.05, 0.3],
  ]);
  expect(changedShare(toy, await player.look())).toBeGreaterThan(0.03);
});

test('the dryer leaves the style of locks that are in gel', async () => {
  const player = await Player.enter(open);
  await player.stroke(UP_THE_RIGHT);
  const combed = await player.hair();
  await player.choose('Dryer');
  await player.stroke([[0.22, 0.28]], () => player.pass(2));
  await player.pass(2);
  const dried = await player.hair();
  expect(dried.gelled).toBe(LOCKS);
  expect(movedTips(combed, dried)).toEqual([]);
});

test('the toy of a mane that is sprayed all round has no orange left in its own', async () => {
  const player = await Player.enter(open, { viewport: { width: 640, height: 520 } });
  const orangeOverTheTail = async () => {
    const pixels = await player.look();
    const chin = await player.page.evaluate<number>(
      'studio.state.game.view.toCanvas({ x: 0, y: 0.17 }).y',
    );
    pixels.data.fill(0, 4 * pixels.width * Math.round(chin));
    return count(pixels, (r, g, b) => r > 180 && g > 0.4 * r && g < 0.65 * r && b < 0.45 * r);
  };
  const spray = async (radius: number, ...hours: number[]) => {
    const angles = hours.map((hour) => (Math.PI * hour) / 6);
    await player.choose('Blue');
    await player.stroke(angles.map((a) => [radius * Math.sin(a), 0.28 + radius * Math.cos(a)]));
    await player.pass(1);
  };
  const toyOrange = async () => {
    await player.push('Show the toy');
    await player.pass(1);
    return orangeOverTheTail();
  };

  // This misses the forelocks' tips, and the roots that are behind the face.
  await spray(0.165, ...Array(13).keys());
  const once = await toyOrange();
  await spray(0.12, ...Array(13).keys());
  await spray(0.06, -2, 0, 2);
  const all = await toyOrange();
  expect(once - all).toBeLessThan(40);
});

test('on a phone, a finger and the keys decorate and cut, and a reload keeps it', async () => {
  const player = await Player.enter(open, {
    viewport: { width: 360, height: 560 },
    hasTouch: true,
  });
  const { page } = player;
  const tap = async (place: Place) => player.swipe([await player.onPage(place)]);
  const kinds = async () => (await player.hair()).worn.map(({ kind }) => kind).sort();
  const bare = await player.look();

  await page.getByRole('radio', { name: 'Accessories' }).tap();
  expect(changedShare(bare, await player.look()), 'slots light up').toBeGreaterThan(0.005);
  for (const button of await page.locator('.salon-button:visible').all()) {
    // As it is laid out: the one that was tapped may still be pressed in.
    const [width, right] = await button.evaluate((each: HTMLElement) => [
      each.offsetWidth,
      each.getBoundingClientRect().right,
    ]);
    expect(width).toBeGreaterThanOrEqual(44);
    expect(right).toBeLessThanOrEqual(360);
  }

  const shelf = (await page.getByRole('radio', { name: 'Crown' }).boundingBox())!;
  const onShelf = { x: shelf.x + 20, y: shelf.y + 20 };
  await player.swipe([
    onShelf,
    await player.onPage([-0.16, 0.2]),
    await player.onPage([0.01, 0.43]),
  ]);
  expect((await player.hair()).worn).toMatchObject([
    { kind: CROWN, mount: 'body', position: [0, expect.closeTo(0.425), expect.anything()] },
  ]);

  const places: [string, Place][] = [
    ['Glasses', [0.03, 0.3]],
    ['Bow', [0, 0.15]],
    ['Star', [0.18, 0.3]],
    ['Flower', [0.25, 0.02]],
  ];
  for (const [name, place] of places) {
    await page.getByRole('radio', { name }).tap();
    await tap(place);
  }
  expect(await kinds(), 'the flower was too far off').toEqual([CROWN, BOW, STAR, GLASSES]);
  await tap([0, 0.16]);
  expect(await kinds()).toEqual([CROWN, STAR, GLASSES]);

  const star = async () => (await player.hair()).worn.find(({ kind }) => kind === STAR)!;
  const [x, y] = (await star()).position;
  await player.swipe([
    await player.onPage([x, y]),
    await player.onPage([0, 0.5]),
    await player.onPage([-0.18, 0.33]),
  ]);
  expect((await star()).position[0]).toBeLessThan(-0.13);
  expect(await kinds()).not.toContain(FLOWER);

  const loose = await player.hair();
  await page.getByRole('radio', { name: 'Hair band' }).tap();
  await tap([0.15, 0.24]);
  const tied = await player.hair();
  expect(tied.worn.map(({ mount }) => mount)).toContain('band');
  expect(movedTips(loose, tied).length).toBeGreaterThan(1);

  // From the comb, two to the right are the scissors. The keys' pointer starts in the middle.
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await page.getByRole('radio', { name: 'Comb', exact: true }).focus();
  await keys('ArrowRight', 'ArrowRight');
  await page.getByRole('application').focus();
  const stage = (await page.getByRole('application').boundingBox())!;
  const stride = stage.width / 40;
  const ups = Math.round(
    (stage.y + stage.height / 2 - (await player.onPage([0, 0.45])).y) / stride,
  );
  await keys(...Array<string>(ups).fill('ArrowUp'), 'ArrowLeft', 'ArrowLeft');
  await page.keyboard.down('Space');
  await keys('ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowRight');
  await page.keyboard.up('Space');
  expect(tied.locks[0].tip[1]).toBeGreaterThan(0.48);
  expect((await player.hair()).locks[0].tip[1]).toBeLessThan(0.46);

  await page.getByRole('radio', { name: 'Scissors' }).tap();
  await tap([0, 0.13]);
  const kept = await player.hair();
  expect(movedTips(tied, kept).filter(([, y]) => y < 0.2).length, 'a tap snips').toBeGreaterThan(0);

  await player.settled();
  await page.reload();
  await player.settled();
  const back = await player.hair();
  expect(movedTips(kept, back, 1e-5)).toEqual([]);
  expect(back.worn.map(({ kind }) => kind)).toEqual(kept.worn.map(({ kind }) => kind));
  expect(changedShare(bare, await player.look())).toBeGreaterThan(0.02);
});

/** Enters on a touch screen. */
async function withFingers() {
  const player = await Player.enter(open, { hasTouch: true });
  const { page } = player;
  const session = await page.context().newCDPSession(page);
  type Finger = { x: number; y: number; id: number };
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...touchPoints: Finger[]) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const on = async (place: Place, id = 1) => ({ ...(await player.onPage(place)), id });
  const tap = async (finger: Finger) => {
    await touch('touchStart', finger);
    await touch('touchEnd', finger);
  };
  const over = async (label: string) => {
    const box = (await page.getByLabel(label, { exact: true }).boundingBox())!;
    return { x: box.x + box.width / 2, y: box.y + box.height / 2, id: 1 };
  };
  return { player, page, session, touch, on, tap, over, start: await player.hair() };
}

test('a tap on the nose ties no band and keeps the hint, and one that shuts a menu cuts nothing', async () => {
  const { player, page, on, tap, over, start } = await withFingers();
  await tap(await over('Hair band'));
  await tap(await on([0, 0.25]));
  expect((await player.hair()).worn).toEqual([]);
  expect(await page.locator('.salon-hint > svg').isVisible()).toBe(true);

  await tap(await over('Scissors'));
  await tap(await over('Save'));
  await page.locator('.salon-menu').waitFor();
  await tap(await on([0, 0.46]));
  await page.locator('.salon-menu').waitFor({ state: 'hidden' });
  expect(movedTips(start, await player.hair())).toEqual([]);
});

test('tools and buttons work beside a resting thumb', async () => {
  const { player, touch, on, tap, over, start } = await withFingers();
  await tap(await over('Scissors'));
  const [thumb, undo] = [await on([0.27, 0.05], 2), await over('Undo')];
  const [from, to] = [await on(ACROSS_THE_TOP[0]), await on(ACROSS_THE_TOP[1])];
  await touch('touchStart', thumb);
  await touch('touchStart', thumb, from);
  await touch('touchMove', thumb, to);
  await touch('touchEnd', to);
  expect(movedTips(start, await player.hair()).length).toBeGreaterThan(2);
  await touch('touchStart', thumb, undo);
  await touch('touchEnd', undo);
  await touch('touchEnd');
  expect(movedTips(start, await player.hair())).toEqual([]);
});

test('a tap just after a quick swipe is taken', async () => {
  const { page, session, on, over } = await withFingers();
  const [from, gel] = [await on([-0.2, 0.3]), await over('Gel')];
  const touches = [
    ['touchStart', from],
    ...[40, 80, 120, 160].map((dx) => ['touchMove', { ...from, x: from.x + dx }] as const),
    ['touchEnd'],
    ['touchStart', gel],
    ['touchEnd'],
  ] as const;
  // They bring their own times, so that the swipe is a fling however slow the machine is.
  const start = Date.now() / 1000;
  await Promise.all(
    touches.map(([type, ...touchPoints], i) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: start + i / 100 }),
    ),
  );
  await page.locator('[aria-label=Gel]:checked').waitFor({ state: 'attached' });
});

test('a tap that does nothing does not end Redo', async () => {
  const { player, on, tap, over, start } = await withFingers();
  await tap(await over('Scissors'));
  await tap(await on([0, 0.46]));
  const cut = await player.hair();
  expect(movedTips(start, cut)).not.toEqual([]);
  await tap(await over('Undo'));
  for (const tool of ['Gel', 'Comb', 'Eraser', 'Scissors']) {
    await tap(await over(tool));
    await tap(await on(tool === 'Scissors' ? [0.27, 0.05] : [0, 0.46]));
  }
  await tap(await over('Redo'));
  expect(movedTips(cut, await player.hair())).toEqual([]);
});

test('links suit a finger, a failed load is tried again, and the room is remembered', async () => {
  const { player, page } = await withFingers();
  for (const link of await page.getByRole('link').all()) {
    const { width, height } = (await link.boundingBox())!;
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  }
  await page.route(
    /lion\/.*\.glb(\?no-inline)?$/,
    (route) => route.fulfill({ body: 'cut short' }),
    { times: 1 },
  );
  await page.goto(page.url().replace('#salon', ''));
  await page.getByRole('button', { name: 'Try again' }).tap();
  await player.settled();
  expect(await page.evaluate(() => window.studio?.name)).toBe('salon');
});

test('files are saved and opened, and a bad one loses no work', async () => {
  const player = await Player.enter(open);
  await player.choose('Blue');
  await player.stroke(UP_THE_RIGHT);
  const work = await player.hair();
  const file = await player.save('Save the mane');

  const mane = await loadMane();
  const fineHair = mane
    .createGroom({ offsets: [0, 2], points: [0, 0, 0, 0, 0.1, 0] })
    .write('mane');
  const bad: [string, Uint8Array, string][] = [
    ['<img src=x onerror=alert(1)>.mane', file.subarray(0, 999), 'damaged'],
    ['fine.mane', fineHair, 'not a lion'],
    ['notes.txt', file, '.mane file'],
  ];
  for (const [name, bytes, reason] of bad) {
    await dropFiles(player.page, { [name]: bytes });
    expect(await player.page.locator('.toast', { hasText: name }).textContent()).toContain(reason);
    await player.page.locator('.toast').click();
    expect(await player.hair()).toEqual(work);
  }

  await player.push('Start again');
  expect((await player.hair()).painted).toBe(0);
  await dropFiles(player.page, { 'lion.mane': file });
  await expect
    .poll(async () => (await player.hair()).painted, { timeout: 60_000 })
    .toBe(work.painted);

  const progress = await player.page.locator('.stage').evaluateHandle((stage) => {
    const seen: unknown[] = [];
    new MutationObserver(() => seen.push(stage.ariaBusy)).observe(stage, {
      attributeFilter: ['aria-busy'],
    });
    return seen;
  });
  const gif = await player.save('Save a loop');
  expect(await progress.jsonValue()).toEqual(['true', null]);
  expect(gif.toString('latin1', 0, 6)).toBe('GIF89a');
  expect(gif.toString('latin1').split('\x21\xf9\x04').length).toBeGreaterThan(30); // its frames
  expect(count(await player.look(), blue)).toBeGreaterThan(400);
});

test.runIf(hasProgram)('the saved scene draws the saved picture in the mane program', async () => {
  const player = await Player.enter(open);
  const uses: [string, Place[]][] = [
    ['Comb', UP_THE_RIGHT],
    ['Rainbow', ACROSS_THE_TOP],
    ['Crown', [[0, 0.43]]],
    ['Star', [[-0.18, 0.3]]],
  ];
  for (const [tool, way] of uses) {
    await player.choose(tool);
    await player.stroke(way);
  }
  await player.pass(1);
  const picture = decode(await player.download(() => player.push('Save a picture')));

  const drawn = drawNatively(unzipSync(await player.save('Save the scene')), 'run', 'scene.yaml');
  expect([drawn.width, drawn.height]).toEqual([picture.width, picture.height]);
  expect(count(drawn, green)).toBeGreaterThan(1000);
  expect(changedShare(shrunk(picture), shrunk(drawn), 40)).toBeLessThan(0.003);
});

test('the lion lives, a slow device gets fewer pixels, and a lost context comes back', async () => {
  const player = await Player.enter(open, { reducedMotion: 'no-preference' });
  const { page } = player;
  const pupils = (r: number, g: number, b: number): boolean => r < 60 && g < 35 && b < 25;
  const awake = await player.look();
  await player.pass(0.7, true);
  expect(changedShare(awake, await player.look())).toBeGreaterThan(0.01);
  await player.stroke([[0, 0.25]]); // a tickle on the nose
  await player.pass(0.4, true);
  expect(count(await player.look(), pupils)).toBeLessThan(count(awake, pupils) / 2);

  await page.emulateMedia({ reducedMotion: 'reduce' });
  await player.choose('Blue');
  await player.stroke(UP_THE_RIGHT);
  await player.pass(2);
  const before = await player.look();
  await loseContext(page);
  expect(count(before, blue)).toBeGreaterThan(400);
  expect(changedShare(before, await player.look())).toBeLessThan(0.001);

  for (let i = 0; i < 7; i++) await player.look(500);
  expect((await player.look()).width).toBeLessThan(before.width);
});
