// What one running character's hair costs the page's own thread in Chromium, and its draw calls:
// node frames.js MODEL.glb [OLDER_DIST]
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launch } from '../build/chromium.js';

const WEB = fileURLToPath(new URL('..', import.meta.url));
const [WARMING, FRAMES, LAPS] = [240, 30, 4];
const [model, older] = process.argv.slice(2);
/** @type {Record<string, string>} */
const FOLDERS = {
  own: `${WEB}dist`,
  older,
  three: `${WEB}node_modules/three`,
  bench: `${WEB}bench`,
};
const imports = { three: '/three/build/three.module.js', 'three/addons/': '/three/examples/jsm/' };

const server = createServer(async ({ url = '' }, response) => {
  const [, folder, ...path] = url.split('/');
  if (url.endsWith('.js')) response.setHeader('content-type', 'text/javascript');
  if (url === '/')
    return response.end(
      `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`,
    );
  const file = url === '/model.glb' ? model : join(FOLDERS[folder] ?? FOLDERS.own, ...path);
  response.end(await readFile(file).catch(() => ''));
});
await new Promise((listening) => server.listen(0, 'localhost', () => listening(0)));
const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
const browser = await launch();

/** @typedef {{milliseconds: number, draws: number, inWorker: boolean}} Frame */

/**
 * Returns a function that plays so many frames.
 * @param {string} build
 * @param {object} options
 */
async function open(build, options) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(`http://localhost:${port}/`);
  const how = JSON.stringify({ options, isCut: true });
  await page.evaluate(`import('/bench/frames-page.js').then(async ({ start }) => {
    window.frame = await start('/${build}', ${how}); })`);
  /** @type {(count: number) => Promise<Frame[]>} */
  const play = (count) =>
    page.evaluate(`(async () => {
      const frames = [];
      while (frames.length < ${count}) frames.push(await frame());
      return frames; })()`);
  await play(WARMING);
  return { play, close: () => page.close() };
}

/**
 * Plays a lap. A frame's `processor` time leaves out when the thread waited, or another had its core.
 * @param {(count: number) => Promise<Frame[]>} play
 */
async function traced(play) {
  await browser.startTracing(undefined, { categories: ['devtools.timeline'] });
  const frames = await play(FRAMES);
  /** @type {{name: string, ts: number, tts: number, args: {data: {message: string}}}[]} */
  const events = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const stamps = events.filter(({ name }) => name === 'TimeStamp').sort((a, b) => a.ts - b.ts);
  const times = [0];
  for (const { tts, args } of stamps)
    if (args.data.message === 'frame') times.push(0);
    else times[times.length - 1] += (args.data.message === 'leave' ? tts : -tts) / 1000;
  return frames.map((frame, i) => ({ ...frame, processor: times[i] }));
}

/**
 * The mean times of a frame, with each at its best of the laps, and the most draw calls in any.
 * @param {object} options
 */
async function race(options) {
  const pages = [];
  for (const build of older ? ['own', 'older'] : ['own']) pages.push(await open(build, options));
  /** @type {Awaited<ReturnType<typeof traced>>[][]} */
  const played = pages.map(() => []);
  for (let lap = 0; lap < LAPS; lap++)
    for (const [i, { play }] of pages.entries()) played[i].push(await traced(play));
  for (const { close } of pages) await close();
  return played.map((laps) => {
    /** @param {'milliseconds' | 'processor'} clock */
    const mean = (clock) =>
      laps[0].reduce((sum, _, i) => sum + Math.min(...laps.map((lap) => lap[i][clock])), 0) /
      FRAMES;
    return {
      processor: mean('processor'),
      wall: mean('milliseconds'),
      draws: Math.max(...laps.flat().map(({ draws }) => draws)),
      place: laps.flat().every(({ inWorker }) => inWorker) ? 'a worker' : 'the page',
    };
  });
}

/**
 * @param {string} name
 * @param {unknown[]} cells
 */
const row = (name, ...cells) =>
  console.log(name.padEnd(18) + cells.map((cell) => String(cell).padStart(14)).join(''));
/** @param {boolean} isMet */
const verdict = (isMet) => (isMet ? 'met' : 'MISSED');

console.log(`One running character's hair on the page's thread, in Chromium ${browser.version()}`);
console.log(`on ${cpus()[0].model}`);
// These are the defaults with a GPU, and without one.
for (const quality of ['high', 'lowest']) {
  const results = await race({ quality });
  const [own, old] = results;
  row(`Quality ${quality}`, 'Processor, ms', 'Wall, ms', 'Draw calls', 'Stepped by');
  results.forEach(({ processor, wall, draws, place }, i) =>
    row(
      i ? '  The older build' : '  This build',
      processor.toFixed(2),
      wall.toFixed(2),
      draws,
      place,
    ),
  );
  const shares = old ? [own.processor / old.processor, own.wall / old.wall] : [];
  if (old) row('  Time, to that', ...shares.map((share) => share.toFixed(3)));
  const times = old ? shares.map((share) => `< 0.2 ${verdict(share < 0.2)}`) : ['', ''];
  row('  Goal', ...times, `≤ 20 ${verdict(own.draws <= 20)}`);
}
await browser.close();
server.close();
