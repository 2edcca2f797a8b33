// What one running character's hair costs the page's own thread in Chromium, and its draw calls:
// node frames.js MODEL.glb [OLDER_DIST]
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launch } from '../build/chromium.js';

const WEB = fileURLToPath(new URL('..', import.meta.url));
const [WARMING, FRAMES, LAPS] = [40, 30, 4];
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
 * The mean time of a frame, with each at its best of the laps, and the most draw calls in any frame.
 * @param {object} options
 */
async function race(options) {
  const pages = [];
  for (const build of older ? ['own', 'older'] : ['own']) pages.push(await open(build, options));
  /** @type {Frame[][][]} */
  const played = pages.map(() => []);
  for (let lap = 0; lap < LAPS; lap++)
    for (const [i, { play }] of pages.entries()) played[i].push(await play(FRAMES));
  for (const { close } of pages) await close();
  return played.map((laps) => {
    const best = laps[0].map((_, frame) => Math.min(...laps.map((lap) => lap[frame].milliseconds)));
    return {
      milliseconds: best.reduce((sum, each) => sum + each) / FRAMES,
      draws: Math.max(...laps.flat().map(({ draws }) => draws)),
      inWorker: laps.flat().every(({ inWorker }) => inWorker),
    };
  });
}

console.log(
  `The hair of one running character on the page's thread, in Chromium ${browser.version()}`,
);
console.log(`on ${cpus()[0].model}`);
/** @param {boolean} isMet */
const verdict = (isMet) => (isMet ? 'met' : 'MISSED');
// These are the defaults with a GPU, and without one.
for (const quality of ['high', 'lowest']) {
  const [own, old] = await race({ quality });
  console.log(`Quality ${quality}`);
  console.log(
    `  ms a frame        ${own.milliseconds.toFixed(2).padStart(8)}   stepped ${own.inWorker ? 'in a worker' : 'ON THE PAGE'}`,
  );
  console.log(
    `  Draw calls        ${String(own.draws).padStart(8)}   at most 20    ${verdict(own.draws <= 20)}`,
  );
  if (!old) continue;
  const share = own.milliseconds / old.milliseconds;
  console.log(
    `  The older build   ${old.milliseconds.toFixed(2).padStart(8)}   with ${old.draws} draw calls`,
  );
  console.log(
    `  Time, to that     ${share.toFixed(3).padStart(8)}   under 0.2     ${verdict(share < 0.2)}`,
  );
}
await browser.close();
server.close();
