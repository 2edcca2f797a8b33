// Drives the Sprite room. Importing it gives a test file its browser.
import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';
import type { Drawing, Layer } from '../studio/sprite/drawing.js';
import type { SpriteState } from '../studio/sprite/room.js';
import { decode, useBrowser } from './browser.js';
import { block, hair, png, skirt } from './sprite-files.js';
import { dropFiles, type Files } from './studio-driver.js';

declare const studio: { state: SpriteState };
export type Place = [number, number];

const open = useBrowser();

/** It opens paused, since motion is reduced. Without the meadow it opens empty, which is quick. */
export async function openRoom(options: BrowserContextOptions = {}, meadow = false): Promise<Page> {
  const empty = { contentType: 'text/javascript', body: 'export default "layers: []"' };
  const page = await open(
    'studio/?detail=full#sprite',
    { viewport: { width: 760, height: 560 }, reducedMotion: 'reduce', ...options },
    async (page) => meadow || page.route(/meadow\.yaml/, (route) => route.fulfill(empty)),
  );
  await idle(page);
  return page;
}

export const drawn = (page: Page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

export async function idle(page: Page): Promise<void> {
  await page.waitForFunction(() => window.studio && !studio.state.busy);
  await drawn(page);
}

export async function drop(page: Page, files: Files): Promise<void> {
  await dropFiles(page, files);
  await idle(page);
}

export const drawing = (page: Page): Promise<Drawing> =>
  page.evaluate(() => studio.state.editor.drawing);
export const selected = (page: Page) => page.evaluate(() => studio.state.editor.selected as Layer);
const outline = (layers: Layer[]): unknown[] =>
  layers.map(({ name, layers }) => (layers ? { [name]: outline(layers) } : name));
export const order = async (page: Page) => outline((await drawing(page)).layers);
export const row = (page: Page, name: string) => page.getByTitle(name, { exact: true });
export const press = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).click();
export const tab = (page: Page, name: string) => page.getByRole('tab', { name }).click();

/** The picture on the screen, without what lies over it. */
export async function look(page: Page) {
  await drawn(page);
  const style = '.overlay, .dock, .status, .toasts, .key-cursor { visibility: hidden }';
  return decode(
    await page.screenshot({ style, clip: (await page.locator('.stage').boundingBox())! }),
  );
}

/** Where a place in the drawing is on the page. */
export const onPage = (page: Page, place: Place) =>
  page.evaluate((place): Place => {
    const [x, y] = studio.state.view.camera.toStage(place);
    const { left, top } = document.querySelector('.stage')!.getBoundingClientRect();
    return [left + x, top + y];
  }, place);

export async function colorAt(page: Page, place: Place): Promise<number[]> {
  await idle(page);
  const [x, y] = await onPage(page, place);
  const style = '.overlay, .toasts { visibility: hidden }';
  return [
    ...decode(await page.screenshot({ style, clip: { x, y, width: 1, height: 1 } })).data,
  ].slice(0, 3);
}

export async function middleOf(target: Locator): Promise<Place> {
  const { x, y, width, height } = await target.evaluate((it) =>
    it.getBoundingClientRect().toJSON(),
  );
  return [x + width / 2, y + height / 2];
}

export async function pull(page: Page, from: Place, to: Place, steps = 2): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps });
}

export async function release(page: Page): Promise<void> {
  await page.mouse.up();
  await idle(page);
}

/** Takes a handle so many of the drawing's pixels, and holds it there. */
export async function pullHandle(page: Page, name: string, dx: number, dy: number): Promise<void> {
  await drawn(page);
  const scale = await page.evaluate(() => studio.state.view.camera.scale);
  const [x, y] = await page.evaluate((name) => {
    const box = document.querySelector(`[data-handle=${name}]`)!.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }, name);
  await pull(page, [x, y], [x + dx * scale, y + dy * scale]);
}

export async function save(page: Page, what: string): Promise<{ name: string; data: Buffer }> {
  await tab(page, 'Files');
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, what)]);
  return { name: file.suggestedFilename(), data: readFileSync(await file.path()) };
}

export const setTime = (page: Page, time: number) =>
  page.evaluate((time) => {
    studio.state.view.player.time = time;
    studio.state.view.refresh();
  }, time);

// ---- Files ----

export const ora = (stack: string, size = 'w="160" h="140"') =>
  zipSync({
    mimetype: strToU8('image/openraster'),
    'stack.xml': strToU8(`<image ${size}><stack>${stack}</stack></image>`),
    'hair.png': png(hair(6)),
    'skirt.png': png(skirt()),
    'red.png': png(block(30, 30, [255, 0, 0])),
    'green.png': png(block(30, 30, [0, 255, 0])),
  });

export const figure = ora(`
  <layer name="red" src="red.png" x="120" y="10"/>
  <stack name="things"><layer name="green" src="green.png" x="120" y="10"/></stack>
  <layer name="skirt" src="skirt.png" x="50" y="85"/>
  <layer name="hair" src="hair.png" x="14" y="4"/>`);
