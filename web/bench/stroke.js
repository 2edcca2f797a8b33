// How soon the Sprite room answers a brush, on a flat picture made 2,000 pixels high:
// node bench/stroke.js PICTURE.png
import { readFileSync } from 'node:fs';
import { visitStudio } from '../build/site.js';

const HEIGHT = 2000;
const STROKES = 5;
const picture = readFileSync(process.argv[2]).toString('base64');

/** In the page: notes when the pointer was last pressed, and each task of over 50 ms. */
const WATCH = `{
  window.tasks = [];
  addEventListener('pointerdown', () => (window.start = performance.now()), true);
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: 'longtask' });
  window.until = async (isDone) => {
    while (!isDone()) await new Promise((resolve) => setTimeout(resolve, 5));
    return performance.now() - start;
  };
}`;

const DROP = `(async () => {
  const image = await createImageBitmap(await (await fetch('data:;base64,${picture}')).blob());
  const canvas = new OffscreenCanvas(Math.round((image.width * ${HEIGHT}) / image.height), ${HEIGHT});
  canvas.getContext('2d', { willReadFrequently: true }).drawImage(image, 0, 0, canvas.width, ${HEIGHT});
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([await canvas.convertToBlob()], 'picture.png'));
  tasks.length = 0;
  window.start = performance.now();
  document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  return [canvas.width, await until(() => !studio.state.busy)];
})()`;

/** @param {number[]} times */
const median = (times) => Math.round(times.sort((a, b) => a - b)[times.length >> 1]);

await visitStudio(async (browser, site) => {
  // Paused, since software WebGL would take the cores that are being timed.
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  await page.addInitScript(WATCH);
  await page.goto(`${site}#sprite`);
  await page.waitForFunction('window.studio');
  const longestTask = async () => {
    await page.waitForTimeout(700); // The work is saved meanwhile.
    return Math.round(await page.evaluate('Math.max(0, ...tasks.splice(0))'));
  };
  const [width, opening] = await page.evaluate(DROP);
  console.log(`Opening ${width} by ${HEIGHT}: ${Math.round(opening)} ms`);
  console.log(`  the longest task: ${await longestTask()} ms`);

  await page.keyboard.press('b');
  await page.waitForFunction('studio.state.view.tint.shown');
  await page.getByRole('radio', { name: 'Hair', exact: true }).check();
  const { x, y, height } = await page.evaluate(
    'studio.state.view.tint.element.getBoundingClientRect().toJSON()',
  );
  /** @type {Record<string, number[]>} */
  const { tints = [], sprites = [], longest = [] } = {};
  for (let i = 0; i < STROKES; i++) {
    await page.mouse.move(x + (0.5 * width * height) / HEIGHT, y + (0.3 + 0.05 * i) * height);
    // The stroke is a dab, so that the time is that of one finding.
    await page.evaluate(`{
      const { view } = studio.state, shown = view.tint.shown;
      window.answers = until(() => studio.state.busy).then(() =>
        Promise.all([until(() => view.tint.shown > shown), until(() => !studio.state.busy)]));
      void 0;
    }`);
    await page.mouse.down();
    await page.mouse.up();
    const [tint, sprite] = await page.evaluate('answers');
    tints.push(tint);
    sprites.push(sprite);
    longest.push(await longestTask());
  }
  console.log(`From a stroke, at the median of ${STROKES}:`);
  console.log(`  to the new tint: ${median(tints)} ms`);
  console.log(`  to the new sprite: ${median(sprites)} ms`);
  console.log(`  the longest task: ${median(longest)} ms`);
});
