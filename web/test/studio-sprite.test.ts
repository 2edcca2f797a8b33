// Editing in the Sprite room.
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import type { RigMark } from '../src/player/index.js';
import type { SpriteState } from '../studio/sprite/room.js';
import { changedShare, count, decode } from './browser.js';
import { hasProgram, runNatively } from './program.js';
import { block, meanDifference, png, sway, tassels } from './sprite-files.js';
import { loseContext, reloadWithWork, Visitor } from './studio-driver.js';
import {
  openRoom,
  drawn,
  idle,
  drop,
  drawing,
  selected,
  order,
  row,
  press,
  tab,
  look,
  onPage,
  colorAt,
  middleOf,
  pull,
  release,
  pullHandle,
  save,
  setTime,
  ora,
  figure,
  type Place,
} from './sprite-room.js';

declare const studio: { state: SpriteState };

test('it opens on the meadow, which plays and fills the screen', async () => {
  const page = await openRoom({ viewport: { width: 480, height: 300 } }, true);
  expect(await selected(page)).toMatchObject({ name: 'back_hair', effect: { strength: 0.075 } });
  const [red, , blue] = await colorAt(page, [100, 100]);
  expect(blue).toBeGreaterThan(red + 100);
  const before = await look(page);
  await press(page, 'Play');
  await page.waitForFunction(
    () => studio.state.view.player.time > 0.3 && !(studio.state.view.playing = false),
  );
  expect(changedShare(before, await look(page))).toBeGreaterThan(0.005);

  const width = () => page.evaluate(() => studio.state.view.player.canvas.width);
  const full = await width();
  const lowered = await page.evaluate(() => {
    const { view } = studio.state;
    view.playing = true;
    view.lowerDetail();
    view.frame(0);
    return view.player.canvas.width;
  });
  expect(lowered).toBeCloseTo(0.8 * full, -0.5);
  await press(page, 'Pause');
  await drawn(page);
  expect(await width(), 'paused, it is sharp').toBe(full);

  await press(page, 'Full screen');
  await page.locator('.stage.full:fullscreen').waitFor();
  await drawn(page);
  expect((await page.locator('.surface canvas').boundingBox())?.width).toBeCloseTo(480, 0);
  expect(await page.locator('.knob').count()).toBe(0);
});

test('each handle changes its number and the picture, and can be undone', async () => {
  const page = await openRoom();
  await drop(page, { 'figure.ora': figure });
  await setTime(page, 1);
  const sprite = () => page.evaluateHandle(() => studio.state.view.player.scene?.sprite);
  const isPlaying = (old: Awaited<ReturnType<typeof sprite>>) =>
    old.evaluate((it) => !it?.disposed);
  const [start, first] = [await drawing(page), await look(page)];
  let last = first;
  const expectChange = async (what: string) => {
    const now = await look(page);
    expect(changedShare(last, now), what).toBeGreaterThan(0.001);
    last = now;
  };

  const original = await sprite();
  await pullHandle(page, 'swing', 16, 0);
  await expectChange('swing, during the drag');
  await release(page);
  expect((await selected(page)).effect.strength).toBeCloseTo(0.1 + 16 / 64, 1);

  await pullHandle(page, 'cutoff', 0, 24);
  await idle(page);
  expect(await isPlaying(original)).toBe(true);
  await release(page);
  expect(await isPlaying(original)).toBe(false);
  expect((await selected(page)).effect.cutoff).toBeCloseTo(0.25 + 24 / 80, 1);
  await expectChange('cutoff');

  await pullHandle(page, 'move', -10, 5);
  await expectChange('move, during the drag');
  await release(page);
  expect((await selected(page)).at).toEqual([10, 15]);
  expect(changedShare(last, await look(page))).toBeLessThan(0.001);

  await page.getByRole('radio', { name: 'Guide' }).check();
  await pull(page, await onPage(page, [20, 20]), await onPage(page, [50, 80]), 4);
  await release(page);
  const [stroke] = (await selected(page)).effect.locks?.strokes ?? [];
  expect([stroke[0], stroke.at(-1)]).toEqual([[10, 5], [40, 65]]); // prettier-ignore
  await expectChange('a guide');
  await page.getByRole('radio', { name: 'Tune' }).check();

  await page.mouse.click(...(await onPage(page, [100, 120])));
  await pullHandle(page, 'swing', 16, 0);
  await release(page);
  await expectChange("the skirt's swing");
  for (const [side, by, share] of [
    ['left', -20, 0.1],
    ['right', -32, 0.25],
  ] as const) {
    // prettier-ignore
    await pullHandle(page, side, by, 0);
    await release(page);
    expect((await selected(page)).effect[side]).toBeCloseTo(share, 1);
    await expectChange(side);
  }

  await press(page, 'Show locks');
  await expectChange('locks');
  await press(page, 'Show locks');
  await press(page, 'Undo');
  for (let step = 0; step < 6; step++) await page.keyboard.press('Control+z');
  await idle(page);
  expect(await drawing(page)).toEqual(start);
  expect(changedShare(first, await look(page), 2)).toBe(0);
  await press(page, 'Redo');
  expect((await drawing(page)).layers[0].effect.strength).toBeGreaterThan(0.3);
});

test('the list reorders, hides and deletes, and the work outlasts a reload and a lost context', async () => {
  const page = await openRoom();
  await drop(page, { 'figure.ora': figure });
  const corner = () => colorAt(page, [135, 25]);
  expect(await corner()).toEqual([255, 0, 0]);

  const [x, y] = await middleOf(row(page, 'green'));
  await pull(page, await middleOf(row(page, 'red')), [x + 20, y + 22]);
  await release(page);
  expect(await order(page)).toEqual(['hair', 'skirt', { things: ['red', 'green'] }]);
  expect(await corner()).toEqual([0, 255, 0]);

  await row(page, 'red').press('Alt+ArrowUp');
  expect(await corner()).toEqual([255, 0, 0]);
  await page.keyboard.press('Alt+ArrowUp');
  expect(await order(page)).toEqual(['hair', 'skirt', { things: ['green'] }, 'red']);
  await press(page, 'Hide red');
  expect(await corner()).toEqual([0, 255, 0]);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Delete');
  expect(await order(page)).toEqual(['hair', 'skirt', 'red']);
  expect(await corner()).not.toEqual([0, 255, 0]);

  await page.getByLabel('Effect of hair').selectOption('Physics');
  await tab(page, 'Motion');
  await page.getByRole('slider', { name: 'Stiffness' }).press('ArrowRight');
  expect((await selected(page)).effect).toMatchObject({
    kind: 'sway',
    physics: { stiffness: 1.1 },
  });
  await page.getByRole('slider', { name: 'How many' }).press('ArrowRight');
  const { effect: tuned } = await selected(page);
  for (const name of ['Flutter', 'Sway']) await page.getByRole('radio', { name }).press('Space');
  expect((await selected(page)).effect).toEqual(tuned);
  for (let i = 0; i < 2; i++) await page.getByRole('switch', { name: 'each lock' }).press('Space');
  expect((await selected(page)).effect.locks).toEqual(tuned.locks);
  await tab(page, 'Layers');
  for (const label of ['Still', 'Sway', 'Physics'])
    await page.getByLabel('Effect of hair').selectOption(label);
  expect((await selected(page)).effect).toEqual(tuned);
  await idle(page);
  const calm = await look(page);
  await tab(page, 'Scene');
  await page.getByRole('slider', { name: 'Wind' }).press('Home');
  await idle(page);
  expect(changedShare(calm, await look(page))).toBeGreaterThan(0.002);
  await page.getByRole('switch', { name: 'Clouds' }).check();
  expect(changedShare(calm, await look(page))).toBeGreaterThan(0.1);

  const [work, picture] = [await drawing(page), await look(page)];
  await page.waitForFunction(() => !studio.state.unsaved);
  await page.reload();
  await idle(page);
  expect(await drawing(page)).toEqual(work);
  expect(changedShare(picture, await look(page))).toBe(0);

  await loseContext(page);
  expect(changedShare(picture, await look(page))).toBe(0);
});

test('New, Meadow and an opened drawing or picture put the old one on the shelf', async () => {
  const page = await openRoom();
  const visitor = new Visitor(page);
  const square = (name: string) =>
    ora(`<layer name="${name}" src="${name}.png"/>`, 'w="30" h="30"');
  await tab(page, 'Files');
  await drop(page, { 'a.ora': square('red') });
  await press(page, 'New');
  await drop(page, { 'b.ora': square('green') });
  await drop(page, { 'Zoë の髪.png': png(block(30, 30, [255, 0, 0])) });
  expect(await order(page)).toEqual(['Zoë の髪']);
  const rig = await save(page, 'Rig');
  expect(rig.name).toBe('zoë-の髪.zip');
  expect(Object.keys(unzipSync(rig.data))).toEqual(['rig.yaml', 'zoe.png']);
  await press(page, 'Meadow');
  await idle(page);
  const red = (r: number, g: number) => r > g + 100;
  const reds = (await visitor.shelf()).slice(1).map((picture) => count(picture, red) > 1000);
  expect(reds).toEqual([true, false, true]);
  await visitor.takeFromShelf(2);
  expect(await order(page)).toEqual(['green']);
});

test('drawings of earlier versions open, and the first release’s stays on the shelf', async () => {
  const page = await openRoom();
  await drop(page, { 'figure.ora': figure });
  const before = await drawing(page);
  for (const version of [2, 1]) {
    await reloadWithWork(
      page,
      'sprite',
      await page.evaluateHandle('studio.state.editor.work'),
      version,
    );
    await idle(page);
    expect(await drawing(page)).toEqual(before);
  }
  await tab(page, 'Files');
  await press(page, 'New');
  await idle(page);
  const visitor = new Visitor(page);
  await visitor.shelf();
  await visitor.takeFromShelf(1);
  expect(await drawing(page)).toEqual(before);
});

test.runIf(hasProgram)(
  'brushes mark what moves in a flat picture, as mane sway plays it',
  async () => {
    const page = await openRoom({ hasTouch: true });
    const marks = async () => ((await selected(page)).cut as { marks?: RigMark[] }).marks ?? [];
    const picture = async () => decode((await save(page, 'Picture')).data);
    const tintAt = (place: Place) =>
      page.evaluate(
        ([x, y]) => [
          ...studio.state.view.tint.element.getContext('2d')!.getImageData(x, y, 1, 1).data,
        ],
        place,
      );
    const choose = (name: string) => page.getByRole('radio', { name, exact: true }).check();
    await drop(page, { 'flat.png': png(tassels()) });
    await page.getByRole('status').getByText('No hair was found. To mark some').waitFor();
    await setTime(page, 0.5);
    expect(changedShare(await picture(), tassels(), 0), 'it is not bent').toBe(0);

    const bare = await tintAt([50, 100]);
    await pull(page, await onPage(page, [50, 25]), await onPage(page, [50, 70]), 3);
    await expect.poll(() => tintAt([50, 100]), { timeout: 60_000 }).not.toEqual(bare);
    expect([await tintAt([150, 100]), await marks()], 'before the stroke ends').toEqual([bare, []]);
    await release(page);
    const one = await picture();
    expect(changedShare(one, tassels())).toBeGreaterThan(0.005);
    expect(await page.locator('.status').isHidden()).toBe(true);

    await new Visitor(page).swipe(
      await Promise.all(
        [30, 60, 90].map((y) => onPage(page, [150, y]).then(([x, y]) => ({ x, y }))),
      ),
    );
    await idle(page);
    expect(changedShare(one, await picture())).toBeGreaterThan(0.005);
    await press(page, 'Undo');
    expect(changedShare(one, await picture(), 0)).toBe(0);
    await press(page, 'Redo');

    for (const brush of ['Not hair', 'In front', 'Behind']) {
      await choose(brush);
      await page.getByRole('application').press('Space');
    }
    await page.getByRole('slider', { name: 'Brush size' }).press('End');
    for (const [brush, x, bottom] of [
      ['Pin', 150, 50],
      ['Lock', 50, 120],
    ] as const) {
      await choose(brush);
      await pull(page, await onPage(page, [x, 20]), await onPage(page, [x, bottom]));
      await page.mouse.up();
    }
    await idle(page);
    const painted = await marks();
    expect(painted.map(({ brush }) => brush).join()).toBe(
      'hair,hair,not_hair,front,behind,pin,lock',
    );
    expect(painted[5].radius).toBeGreaterThan(4 * painted[4].radius!);

    const sprite = await page.evaluateHandle(() => studio.state.view.player.scene?.sprite);
    const calm = await picture();
    await tab(page, 'Motion');
    await page.getByRole('slider', { name: 'Side' }).press('Home');
    const [tuned, { data: zip }] = [await picture(), await save(page, 'Rig')];
    expect(changedShare(calm, tuned)).toBeGreaterThan(0.002);
    expect(await sprite.evaluate((it) => it?.disposed), 'tuning cuts nothing').toBe(false);
    expect(meanDifference(tuned, sway({ 'a.zip': zip }, 'a.zip', 12))).toBeLessThan(0.01);

    await page.waitForFunction(() => !studio.state.unsaved);
    await page.reload();
    await idle(page);
    expect(await marks()).toEqual(painted);
    await setTime(page, 0.5);
    await drop(page, { 'a.zip': zip });
    expect([await marks(), meanDifference(tuned, await picture())]).toEqual([painted, 0]);

    const { data: layers } = await save(page, 'Layers for painting');
    expect(strFromU8(layers.subarray(30, 54))).toBe('mimetypeimage/openraster');
    expect(meanDifference(tuned, sway({ 'a.ora': layers }, 'a.ora', 12))).toBeLessThan(0.05);

    const [parts] = runNatively({ 'a.zip': zip }, ['sway', 'a.zip', '-o', 'a.ora'], 'a.ora');
    await drop(page, { 'a.ora': parts });
    expect(meanDifference(await picture(), sway({ 'a.ora': parts }, 'a.ora', 12))).toBeLessThan(
      0.05,
    );
  },
);

test('a phone tunes, reorders and zooms by touch', async () => {
  const page = await openRoom({ viewport: { width: 360, height: 740 }, hasTouch: true });
  await drop(page, { 'figure.ora': figure });
  const session = await page.context().newCDPSession(page);
  const swipe = async (...fingers: [Place, Place][]) => {
    const at = (end: number) => fingers.map((finger) => ({ x: finger[end][0], y: finger[end][1] }));
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
    await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(1) });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await idle(page);
  };
  const [x, y] = await middleOf(page.locator('[data-handle=cutoff]'));
  await swipe([[x, y], [x, y + 50]]); // prettier-ignore
  expect((await selected(page)).effect.cutoff).toBeGreaterThan(0.45);

  const width = async () => (await page.locator('.surface canvas').boundingBox())!.width;
  const whole = await width();
  await swipe([[250, 450], [230, 450]], [[290, 450], [310, 450]]); // prettier-ignore
  expect(await width()).toBeCloseTo(2 * whole, -1);
  expect((await selected(page)).name).toBe('hair');

  await page.getByRole('tab', { name: 'Layers' }).tap();
  await row(page, 'red').scrollIntoViewIfNeeded();
  const [left, top] = await middleOf(page.locator('.grip').first());
  await swipe([[left, top], [left, top + 115]]); // prettier-ignore
  expect(await order(page)).toEqual(['hair', 'skirt', 'red', { things: ['green'] }]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
