import { readFileSync } from 'node:fs';
import { writePsdBuffer, type Psd } from 'ag-psd';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import type { RigMark } from '../src/player/index.js';
import type { Drawing, Layer } from '../studio/sprite/drawing.js';
import type { SpriteState } from '../studio/sprite/room.js';
import { changedShare, count, decode, useBrowser } from './browser.js';
import { decodeAnimation, decodeVideo } from './movies.js';
import { hasProgram, runNatively } from './program.js';
import { block, hair, meanDifference, paint, png, skirt, sway } from './sprite-files.js';
import { halved, overWhite, tassels, type Picture } from './sprite-files.js';
import { dropFiles, loseContext, reloadWithWork, Visitor, type Files } from './studio-driver.js';

declare const studio: { state: SpriteState };
type Place = [number, number];

const open = useBrowser();
const MARKUP = '<img src=x onerror="throw 1">';

// ---- Driving the room ----

/** It opens paused, since motion is reduced. Without the meadow it opens empty, which is quick. */
async function openRoom(options: BrowserContextOptions = {}, meadow = false): Promise<Page> {
  const empty = { contentType: 'text/javascript', body: 'export default "layers: []"' };
  const page = await open(
    'studio/?detail=full#sprite',
    { viewport: { width: 760, height: 560 }, reducedMotion: 'reduce', ...options },
    async (page) => meadow || page.route(/meadow\.yaml/, (route) => route.fulfill(empty)),
  );
  await idle(page);
  return page;
}

const drawn = (page: Page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

async function idle(page: Page): Promise<void> {
  await page.waitForFunction(() => window.studio && !studio.state.busy);
  await drawn(page);
}

async function drop(page: Page, files: Files): Promise<void> {
  await dropFiles(page, files);
  await idle(page);
}

const drawing = (page: Page): Promise<Drawing> => page.evaluate(() => studio.state.editor.drawing);
const selected = (page: Page) => page.evaluate(() => studio.state.editor.selected as Layer);
const outline = (layers: Layer[]): unknown[] =>
  layers.map(({ name, layers }) => (layers ? { [name]: outline(layers) } : name));
const order = async (page: Page) => outline((await drawing(page)).layers);
const row = (page: Page, name: string) => page.getByTitle(name, { exact: true });
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const tab = (page: Page, name: string) => page.getByRole('tab', { name }).click();

/** The picture on the screen, without what lies over it. */
async function look(page: Page) {
  await drawn(page);
  const style = '.overlay, .dock, .status, .toasts, .key-cursor { visibility: hidden }';
  return decode(
    await page.screenshot({ style, clip: (await page.locator('.stage').boundingBox())! }),
  );
}

/** Where a place in the drawing is on the page. */
const onPage = (page: Page, place: Place) =>
  page.evaluate((place): Place => {
    const [x, y] = studio.state.view.camera.toStage(place);
    const { left, top } = document.querySelector('.stage')!.getBoundingClientRect();
    return [left + x, top + y];
  }, place);

async function colorAt(page: Page, place: Place): Promise<number[]> {
  await idle(page);
  const [x, y] = await onPage(page, place);
  const style = '.overlay, .toasts { visibility: hidden }';
  return [
    ...decode(await page.screenshot({ style, clip: { x, y, width: 1, height: 1 } })).data,
  ].slice(0, 3);
}

async function middleOf(target: Locator): Promise<Place> {
  const { x, y, width, height } = await target.evaluate((it) =>
    it.getBoundingClientRect().toJSON(),
  );
  return [x + width / 2, y + height / 2];
}

async function pull(page: Page, from: Place, to: Place, steps = 2): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps });
}

async function release(page: Page): Promise<void> {
  await page.mouse.up();
  await idle(page);
}

/** Takes a handle so many of the drawing's pixels, and holds it there. */
async function pullHandle(page: Page, name: string, dx: number, dy: number): Promise<void> {
  await drawn(page);
  const scale = await page.evaluate(() => studio.state.view.camera.scale);
  const [x, y] = await page.evaluate((name) => {
    const box = document.querySelector(`[data-handle=${name}]`)!.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }, name);
  await pull(page, [x, y], [x + dx * scale, y + dy * scale]);
}

async function save(page: Page, what: string): Promise<{ name: string; data: Buffer }> {
  await tab(page, 'Files');
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, what)]);
  return { name: file.suggestedFilename(), data: readFileSync(await file.path()) };
}

const setTime = (page: Page, time: number) =>
  page.evaluate((time) => {
    studio.state.view.player.time = time;
    studio.state.view.refresh();
  }, time);

// ---- Files ----

const ora = (stack: string, size = 'w="160" h="140"') =>
  zipSync({
    mimetype: strToU8('image/openraster'),
    'stack.xml': strToU8(`<image ${size}><stack>${stack}</stack></image>`),
    'hair.png': png(hair(6)),
    'skirt.png': png(skirt()),
    'red.png': png(block(30, 30, [255, 0, 0])),
    'green.png': png(block(30, 30, [0, 255, 0])),
  });

const figure = ora(`
  <layer name="red" src="red.png" x="120" y="10"/>
  <stack name="things"><layer name="green" src="green.png" x="120" y="10"/></stack>
  <layer name="skirt" src="skirt.png" x="50" y="85"/>
  <layer name="hair" src="hair.png" x="14" y="4"/>`);

// ---- Tests ----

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

test('an opened rig keeps its colliders', async () => {
  const page = await openRoom();
  const physics = { colliders: [{ center: [20, 60.5], radius: 9 }] };
  const rig = strToU8(JSON.stringify({ layers: [{ image: 'a.png', sway: { physics } }] }));
  await drop(page, { 'a.zip': zipSync({ 'rig.yaml': rig, 'a.png': png(tassels()) }) });
  expect((await selected(page)).effect.physics).toEqual(physics);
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

test.runIf(hasProgram)('mane sway plays the zip that the room saves', async () => {
  const page = await openRoom();
  await drop(page, { 'Zoë の髪.ora': figure });
  await setTime(page, 0.5);
  const [zip, picture] = [await save(page, 'Rig'), decode((await save(page, 'Picture')).data)];
  const frame = (index: number) => sway({ [zip.name]: zip.data }, zip.name, index);
  expect(meanDifference(picture, frame(12))).toBeLessThan(0.01);
  expect(meanDifference(picture, frame(36)), 'it moves').toBeGreaterThan(0.1);
});

test.runIf(hasProgram)('each kind of loop holds the frames that mane sway draws', async () => {
  const sky = paint(901, 30, (x, y) => [x / 4, 90 + 4 * y, 250 - x / 8, 255]);
  const rig = `{duration: 1, fps: 5, size: [901, 120], layers: [{image: sky.png, at: [0, 90]},
    {image: hair.png, at: [9, 0], sway: {strength: 0.4, frequency: 0.3}}]}`;
  const files = { 'rig.yaml': strToU8(rig), 'sky.png': png(sky), 'hair.png': png(hair()) };
  const command = ['sway', 'rig.yaml', '-o', 'a.json', '-o', '####.png'];
  const names = ['a.json', 'a.sheet.png', ...[0, 1, 2, 3, 4].map((i) => `000${i}.png`)];
  const [json, ...pictures] = runNatively(files, command, ...names);
  const [sheet, ...frames] = pictures.map(decode);
  const worst = (got: Picture[], wanted: Picture[]) =>
    Math.max(...wanted.map((frame, i) => meanDifference(got[i], frame)));
  const opacities = ({ data }: Picture) => [...data].filter((_, i) => i % 4 === 3);

  const page = await openRoom();
  await drop(page, { 'a.zip': zipSync(files) });
  const saved = unzipSync((await save(page, 'Sheet')).data);
  expect(JSON.parse(strFromU8(saved['a.json']))).toEqual(JSON.parse(String(json)));
  expect(meanDifference(decode(Buffer.from(saved['a.sheet.png'])), sheet)).toBeLessThan(0.01);

  const expectWebp = async () => {
    const webp = await decodeAnimation(page, (await save(page, 'WebP')).data, 'image/webp');
    expect([webp.frames.length, webp.seconds]).toEqual([5, 1]);
    expect(worst(webp.frames, frames)).toBeLessThan(0.6);
    expect(opacities(webp.frames[3]).join()).toBe(opacities(frames[3]).join());
  };
  await expectWebp();

  const gif = await decodeAnimation(page, (await save(page, 'GIF')).data, 'image/gif');
  expect([gif.frames.length, gif.seconds]).toEqual([25, 1]);
  const hard = opacities(frames[3]).map((alpha) => (alpha < 128 ? 0 : 255));
  expect(opacities(gif.frames[15]).join()).toBe(hard.join());
  const soft = (image: Picture) => halved(image, 90);
  expect(meanDifference(soft(gif.frames[15]), soft(frames[3])), 'blotches').toBeLessThan(1.3);

  const video = await decodeVideo(page, (await save(page, 'Video')).data, 0.7);
  expect(video.seconds).toBeCloseTo(1);
  const errors = frames.map((frame) => meanDifference(video.frame, overWhite(frame, 902, 120)));
  expect(errors[3]).toBeLessThan(Math.min(1.5, errors[2], errors[4]));

  await tab(page, 'Motion');
  await page.evaluate(() => studio.state.editor.select(2));
  const speed = page.getByRole('slider', { name: 'Speed', exact: true });
  expect(await speed.getAttribute('aria-valuetext'), 'one swing in the loop').toBe('1 Hz');

  // As in Safari, which gives a PNG for any type that it does not know.
  await page.evaluate(() => {
    const { convertToBlob } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.convertToBlob = function () {
      return convertToBlob.call(this);
    };
  });
  await expectWebp();
  await page.getByRole('radio', { name: 'Half' }).check();
  await page.getByText('451 × 60 pixels, 1 s').waitFor();
  expect(decode((await save(page, 'Picture')).data).width).toBe(451);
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

test.runIf(hasProgram)('OpenRaster, and the rig saved from it, match mane sway', async () => {
  const file = ora(`
    <text name="note" visibility="hidden"/>
    <layer name="gone" src="gone.png" visibility="hidden"/>
    <stack name="Hair" x="50" opacity="0.8">
      <layer name="Left {sway: {strength: 0.3}}" src="hair.png" x="-6" y="0"/>
      <layer name="Hair clip" src="red.png" x="60" y="5" composite-op="svg:multiply"/>
      <layer name="Right {copy}" src="hair.png" x="50" y="10"/>
    </stack>
    <stack isolation="auto"><layer src="green.png" x="70" y="70" composite-op="svg:difference"/></stack>
    <layer name="grass" src="hair.png" x="90" y="55"/>
    <layer name="skirt_2" src="skirt.png" x="30" y="80"/>`);
  const page = await openRoom();
  await drop(page, { 'My girl.ora': file });
  await setTime(page, 0.5);
  const picture = async () => decode((await save(page, 'Picture')).data);
  expect(meanDifference(await picture(), sway({ 'a.ora': file }, 'a.ora', 12))).toBeLessThan(0.5);

  await pullHandle(page, 'swing', -30, 0);
  await release(page);
  await tab(page, 'Scene');
  await page.getByRole('slider', { name: 'Length' }).press('Home');
  await page.getByRole('slider', { name: 'Gusts' }).press('End');
  await page.getByRole('switch', { name: 'Clouds' }).check();
  await page.getByRole('switch', { name: 'Fit the canvas' }).check();
  const [rig, tuned] = [await save(page, 'Rig'), await picture()];
  expect(rig.name).toBe('my-girl.zip');
  expect(meanDifference(tuned, sway(unzipSync(rig.data), 'rig.yaml', 12))).toBeLessThan(0.01);

  // The keys come as soon as the recording has begun.
  const work = await drawing(page);
  await page.evaluate(() => {
    const undo = () => dispatchEvent(new KeyboardEvent('keydown', { key: 'z', ctrlKey: true }));
    new MutationObserver((_, observer) => {
      observer.disconnect();
      undo();
    }).observe(document.querySelector('.room')!, { attributeFilter: ['inert'] });
  });
  const { data: gif } = await save(page, 'GIF');
  expect(await drawing(page)).toEqual(work);
  expect([gif.toString('latin1', 0, 6), gif.readUInt16LE(6)]).toEqual(['GIF89a', tuned.width]);
  const frames = gif.toString('hex').split('21f904').slice(1);
  expect([frames.length, frames[0].slice(-999) === frames[9].slice(-999)]).toEqual([25, false]);

  await press(page, 'New');
  await page.getByText('Drop a drawing here').waitFor();
  await drop(page, { [rig.name]: rig.data });
  expect(meanDifference(tuned, await picture())).toBe(0);
});

test('what a layered file cannot draw is named, and the rest opens', async () => {
  const page = await openRoom();
  const children = [
    { name: '007', imageData: block(9, 9, [9, 9, 9]), blendMode: 'dissolve' as const },
  ];
  const cases: [string, Files[string], string][] = [
    [
      'a.ora',
      ora('<layer name="&lt;img onerror=x>" src="no.png"/><layer name="007" src="red.png"/>'),
      '"<img onerror=x>": no.png is not drawn, since it is missing',
    ],
    [
      'b.ora',
      ora('<layer name="v" src="stack.xml"/><layer name="007" src="red.png"/>'),
      '"v" is left out, since it is neither PNG',
    ],
    [
      'c.ora',
      ora('<layer name="007" src="red.png" composite-op="krita:vivid_light"/>'),
      'vivid-light, is drawn as linear-light',
    ],
    [
      'a.psd',
      writePsdBuffer({ width: 9, height: 9, children }),
      '"007": its blend mode, dissolve, is drawn as normal',
    ],
  ];
  for (const [name, data, message] of cases) {
    await drop(page, { [name]: data });
    expect(await page.locator('.toast.error').last().textContent()).toContain(message);
    expect(await order(page)).toEqual(['007']);
  }
  expect(await page.locator('img[onerror]').count()).toBe(0);
});

test.runIf(hasProgram)('a PSD is drawn and moves as in mane sway', async () => {
  const size = { units: 'Pixels', value: 3 } as const;
  const stroke = [
    { enabled: true, size, position: 'outside' as const, color: { r: 0, g: 0, b: 99 } },
  ];
  const { data } = hair();
  const shade = paint(64, 80, (x, y) => [150, 150, 220, x < 30 ? data[4 * (64 * y + x) + 3] : 0]);
  const lock = [
    { name: 'colour', left: 30, top: 9, imageData: hair(), effects: { stroke } },
    { name: 'shadow', left: 30, top: 9, imageData: shade, blendMode: 'linear burn' as const },
  ];
  const children = [
    { name: 'paper', imageData: block(140, 100, [200, 200, 100]) },
    { name: 'Hair', children: lock },
  ];
  const file = writePsdBuffer({ width: 140, height: 100, children }, { compress: true });
  const page = await openRoom();
  await drop(page, { 'a.psd': file });
  expect((await drawing(page)).layers[1]).toMatchObject({ name: 'Hair', together: true });
  await setTime(page, 0.5);
  const picture = decode((await save(page, 'Picture')).data);
  expect(meanDifference(picture, sway({ 'a.psd': file }, 'a.psd', 12))).toBeLessThan(0.5);
});

test('PNG and PSD layers come in, bad files lose nothing, and names stay text', async () => {
  const page = await openRoom();
  const mask = {
    left: 100,
    top: 0,
    imageData: paint(20, 40, () => [0, 0, 0, 255]),
    defaultColor: 255,
  };
  const psd = (...children: NonNullable<Psd['children']>) =>
    writePsdBuffer({ width: 140, height: 100, children }, { noBackground: true });
  await drop(page, {
    'a.psd': psd(
      { name: 'paper', imageData: block(140, 100, [200, 200, 100]) },
      {
        name: 'Hair',
        blendMode: 'pass through',
        children: [
          { name: 'left', left: 4, top: 9, imageData: hair(6) },
          {
            name: 'shadow',
            left: 100,
            top: 60,
            imageData: block(30, 30, [0, 255, 255]),
            blendMode: 'multiply',
            opacity: 0.6,
          },
        ],
      },
      { name: 'badge', left: 100, top: 0, imageData: block(40, 40, [255, 0, 0]), mask },
      { name: 'tint', left: 90, top: 20, imageData: block(50, 30, [0, 0, 255]), clipping: true },
      { name: 'sketch', imageData: block(140, 100, [0, 0, 0]), hidden: true },
    ),
  });
  expect(await order(page)).toEqual(['paper', { Hair: ['left', 'shadow'] }, 'badge', 'sketch']);
  expect(await selected(page)).toMatchObject({ at: [10, 15], effect: { kind: 'sway', locks: {} } });
  const shot = decode((await save(page, 'Picture')).data);
  const pixel = ([x, y]: Place) => [...shot.data.subarray(4 * (140 * y + x))].slice(0, 3).join();
  const places: Place[] = [[110, 70], [110, 30], [130, 10], [130, 30], [130, 45]]; // prettier-ignore
  expect(places.map(pixel)).toEqual([
    '80,200,100',
    '200,200,100',
    '255,0,0',
    '0,0,255',
    '200,200,100',
  ]);

  await tab(page, 'Layers');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Add')]);
  await chooser.setFiles(
    Object.entries({ '2 skirt': skirt(), [MARKUP]: hair(6), '10 CON': hair() }).map(
      ([name, image]) => ({ name: `${name}.png`, mimeType: 'image/png', buffer: png(image) }),
    ),
  );
  await idle(page);
  expect((await drawing(page)).layers.slice(4)).toMatchObject([
    { name: MARKUP, at: [6, 6], effect: { kind: 'still' } },
    { name: '2 skirt', effect: { kind: 'flutter' } },
    { name: '10 CON' },
  ]);
  await page.getByText(MARKUP).click();
  const entries = unzipSync((await save(page, 'Rig')).data);
  expect(parse(strFromU8(entries['rig.yaml'])).layers[4].name).toBe(MARKUP);
  expect(Object.keys(entries).filter((name) => !/^[a-z\d-]+\.png$/.test(name))).toEqual([
    'rig.yaml',
  ]);

  const huge = png(hair());
  huge.writeUInt32BE(30000, 16);
  const layer = (keys: string) => ora(`<layer src="red.png" ${keys}/>`);
  const bad: [string, Files[string], string][] = [
    [`${MARKUP}.txt`, 'words', `${MARKUP}.txt: Try a .png`],
    ['a.png', png(hair()).subarray(0, 40), 'a.png: it is damaged'],
    ['b.png', huge, '30,000 by 80 pixels, and the limit is 8,192'],
    ['a.ora', 'words', 'not a zip'],
    ['b.ora', ora('<layer>'), 'not valid XML'],
    [
      'e.ora',
      layer('name="e {sway: {strength: 9}}"'),
      '"e {sway: {strength: 9}}": layers.0.sway.strength must be from 0 to 4',
    ],
    ['f.ora', ora('<stack>'.repeat(18) + '</stack>'.repeat(18)), 'more than 16 deep'],
    ['g.ora', ora('<stack/>'.repeat(1025)), 'over 1,024 layers'],
    ['a.psd', psd().subarray(0, 20), 'not a Photoshop file'],
    ['a.zip', zipSync({ 'rig.yaml': strToU8('layers: [{image: a.png}]') }), 'a.png is missing'],
  ];
  const [work, picture] = [await drawing(page), await look(page)];
  for (const [name, data, message] of bad) {
    await drop(page, { [name]: data });
    expect(await page.locator('.toast.error').last().textContent()).toContain(message);
  }
  expect(await page.locator('img[onerror]').count()).toBe(0);
  expect(await drawing(page)).toEqual(work);
  expect(changedShare(picture, await look(page), 2)).toBe(0);
  await press(page, 'Undo');
  expect((await drawing(page)).layers).toHaveLength(4);
});
