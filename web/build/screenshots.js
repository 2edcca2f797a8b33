// Takes the docs' pictures of the Studio: node build/screenshots.js [ROOM...]
import { writeFileSync } from 'node:fs';
import { visitStudio } from './site.js';

/** @typedef {import('playwright-core').Page} Page */
/** @typedef {import('playwright-core').Browser} Browser */
/** @typedef {keyof typeof DEVICES} Device */

const HEIGHT = 740;
const DEVICES = { desktop: 1180, phone: 360 };
const MARGIN = 20;
const MOST_BYTES = 200_000;

/**
 * What to do in each room, once it is open, before its picture is taken.
 * @type {Record<string, (page: Page, device: Device) => Promise<void>>}
 */
const ROOMS = {
  async sprite(page, device) {
    await page.getByRole('button', { name: 'Pause' }).click();
    if (device === 'phone') {
      await page.evaluate(`studio.state.editor.select(
        studio.state.editor.drawing.layers[2].layers.find((layer) => layer.name === 'skirt').id)`);
      await page.getByRole('tab', { name: 'Motion' }).click();
    } else
      await page.getByRole('button', { name: 'back_hair', exact: true }).scrollIntoViewIfNeeded();
    await page.evaluate('studio.state.view.player.time = 1; studio.state.view.refresh()');
    await page.evaluate('new Promise(requestAnimationFrame)');
  },
  async salon(page, device) {
    await page.evaluate('void studio.state.loop.hold(() => new Promise(() => {}))');
    const game = 'studio.state.game';
    const run = (/** @type {number} */ frames) =>
      page.evaluate(`for (let i = 0; i < ${frames}; i++) ${game}.step(1 / 30, false)`);
    /**
     * Round the head at this many metres from its middle, between two hours of a clock.
     * @param {string} tool @param {number} radius @param {number} from
     */
    const use = async (tool, radius, from, to = from, frames = 1, release = true) => {
      await choose(page, tool);
      for (let hour = from; hour <= to; hour += 0.25) {
        const angle = (Math.PI * hour) / 6;
        const at = `{ x: ${radius * Math.sin(angle)}, y: ${0.28 + radius * Math.cos(angle)} }`;
        const { x, y } = await page.evaluate(
          `({ ...${game}.view.toCanvas(${at}).add(${game}.view.canvas.getBoundingClientRect()) })`,
        );
        await page.mouse.move(x, y);
        if (hour === from) await page.mouse.down();
        await run(frames);
      }
      if (release) await page.mouse.up();
    };
    await use('Scissors', 0.15, 4.5, 7.5);
    await run(60);
    if (device === 'desktop') {
      await use('Growth potion', 0.24, -4, 4, 2);
      await use('Curler', 0.25, -4, 4, 0);
      for (const radius of [0.15, 0.2]) await use('Rainbow', radius, -6, 6, 2);
      await use('Crown', 0.145, 0);
      await use('Bow', 0.12, 6);
      await use('Flower', 0.2, -2);
      await use('Star', 0.19, 4);
      await run(40);
      await use('Rainbow', 0.24, -4, 2.25, 2, false);
    } else {
      // A phone shows only the tray of the tool in hand.
      await choose(page, 'Colour spray');
      for (const [i, paint] of ['Pink', 'Purple', 'Blue', 'Purple'].entries())
        await use(paint, 0.165, 3 * i - 1.5, 3 * i + 1.5, 3);
      await choose(page, 'Accessories');
      await use('Glasses', 0, 0);
      await use('Flower', 0.18, 2);
      await use('Star', 0.18, -3.5);
      await page.mouse.move(0, 0);
      await run(40);
    }
    await page.evaluate('studio.state.draw()');
  },
  async hair(page, device) {
    // Software WebGL takes seconds over a frame, so step the room by hand and draw it once.
    await page.evaluate('void studio.state.loop.hold(() => new Promise(() => {}))');
    const run = (/** @type {number} */ frames) =>
      page.evaluate(`for (let i = 0; i < ${frames}; i++) {
        studio.state.hand.step(1 / 30);
        studio.state.studio.step(1 / 30);
      }`);
    if (device === 'desktop') {
      await choose(page, 'Spray');
      await drag(page, [0.27, 0.76], [0.62, 0.76]);
      await choose(page, 'Orange');
      await drag(page, [0.3, 0.64], [0.44, 0.66]);
      await choose(page, 'Dryer');
      await drag(page, [0.42, 0.56], [0.41, 0.56], false);
      await run(20);
    } else {
      await choose(page, 'Scissors');
      await drag(page, [0.05, 0.6], [0.95, 0.6]);
      await choose(page, 'Spray');
      await choose(page, 'Blue');
      await drag(page, [0.12, 0.58], [0.38, 0.58]);
      await run(45);
    }
    await page.evaluate('studio.state.studio.draw()');
  },
};

/** @param {Page} page @param {string} name */
function choose(page, name) {
  return page.getByRole('radio', { name, exact: true }).click({ force: true });
}

/**
 * Between two places on the stage, as shares of its width and height.
 * @param {Page} page @param {[number, number]} from @param {[number, number]} to
 */
async function drag(page, from, to, release = true) {
  const box = await page.locator('.stage').boundingBox();
  if (!box) throw new Error('There is no stage.');
  await page.mouse.move(box.x + from[0] * box.width, box.y + from[1] * box.height);
  await page.mouse.down();
  await page.mouse.move(box.x + to[0] * box.width, box.y + to[1] * box.height, { steps: 8 });
  if (release) await page.mouse.up();
}

/** @param {Browser} browser @param {string} site @param {string} room @param {Device} device */
async function shoot(browser, site, room, device) {
  const page = await browser.newPage({ viewport: { width: DEVICES[device], height: HEIGHT } });
  page.setDefaultTimeout(120_000);
  await page.goto(`${site}?detail=full#${room}`);
  await page.waitForFunction('window.studio');
  await ROOMS[room]?.(page, device);
  const png = await page.screenshot({ animations: 'disabled' });
  await page.close();
  return png;
}

/** Side by side, in the best JPEG that is small enough. @param {Browser} browser @param {Buffer[]} shots */
async function joinShots(browser, shots) {
  const width = DEVICES.desktop + DEVICES.phone + 3 * MARGIN;
  const page = await browser.newPage({ viewport: { width, height: HEIGHT + 2 * MARGIN } });
  const images = shots.map(
    (png) =>
      `<img style="border-radius:14px" src="data:image/png;base64,${png.toString('base64')}">`,
  );
  await page.setContent(
    `<body style="margin:${MARGIN}px;display:flex;gap:${MARGIN}px;background:#d9cab6">${images.join('')}`,
  );
  for (let quality = 88; ; quality -= 6) {
    const jpeg = await page.screenshot({ type: 'jpeg', quality });
    if (jpeg.length < MOST_BYTES) return jpeg;
  }
}

await visitStudio(async (browser, site) => {
  for (const room of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROOMS)) {
    const shots = [
      await shoot(browser, site, room, 'desktop'),
      await shoot(browser, site, room, 'phone'),
    ];
    const file = new URL(`../../docs/pictures/studio-${room}.jpg`, import.meta.url);
    writeFileSync(file, await joinShots(browser, shots));
  }
});
