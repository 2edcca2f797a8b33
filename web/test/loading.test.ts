// The built package, with no bundler.
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, test } from 'vitest';
import { WATCH_WORKERS, WEB, launch } from './browser.js';

const USE = `const { loadMane } = await import('mane-hair');
  const mane = await loadMane();
  console.log(mane.grow(mane.mannequin(), { count: 12 }).strandCount);`;

test('it loads in Node', () => {
  expect(
    execFileSync('node', ['--input-type=module', '-e', USE], { cwd: WEB, encoding: 'utf8' }).trim(),
  ).toContain('12');
});

const NO_WORKERS = { 'content-security-policy': "worker-src 'none'" };
const ISOLATED = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};
const OPEN_TO_ALL = { 'access-control-allow-origin': '*' };

/** What a script first logs, off a server that knows only what JavaScript is, and these headers. */
async function logOf(code: string, headers: Record<string, string> = {}): Promise<string> {
  const imports = {
    'mane-hair': '/dist/index.js',
    three: '/node_modules/three/build/three.module.js',
  };
  const html = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>
    <script>${WATCH_WORKERS} (async () => { ${code} })().catch(console.log)</script>`;
  const server = createServer(async ({ url = '' }, response) => {
    if (url.endsWith('.js')) response.setHeader('content-type', 'text/javascript');
    response.setHeaders(new Map(Object.entries(headers)));
    response.end(url === '/' ? html : await readFile(`${WEB}${url}`).catch(() => ''));
  });
  await new Promise<void>((done) => server.listen(0, '127.0.0.1', done));
  const browser = await launch();
  try {
    const page = await browser.newPage();
    const logged = page.waitForEvent('console', {
      predicate: (line) => line.type() === 'log',
      timeout: 0,
    });
    await page.goto(`http://localhost:${(server.address() as AddressInfo).port}/`);
    return (await logged).text();
  } finally {
    await browser.close();
    server.close();
  }
}

test('it loads from a plain script tag', async () => {
  expect(await logOf(USE)).toBe('12');
});

const BOTH_WAYS = `const [{ loadMane }, { ManeHair }, THREE] = await Promise.all(
    ['mane-hair', '/dist/three/index.js', 'three'].map((name) => import(name)));
  const [mane, head] = [await loadMane(), new THREE.Mesh(new THREE.SphereGeometry(0.09))];
  const options = { style: 'bob', strands: 100, hair: { guides: 10 }, grow: { comb: new THREE.Vector3(0, -1, 0) } };
  const waited = new ManeHair(mane, head, options);
  await waited.ready;
  const hurried = new ManeHair(mane, head, options);
  const [a, b] = [waited, hurried].map(({ hair, world }) => hair.readPoints() + world.hash());
  console.log('answers: ' + answers + '; same: ' + (a === b));`;

test('a worker makes the hair that the page would, from plain modules', async () => {
  expect(await logOf(BOTH_WAYS)).toBe('answers: true; same: true');
});

test('hair is made on a page that may start no worker', async () => {
  expect(await logOf(BOTH_WAYS, NO_WORKERS)).toBe('answers: ; same: true');
});

/** Plays the same frames with and without a worker. `dist` is an expression for the package's address. */
const stepping = (
  dist = "'/dist'",
) => `const [{ loadMane }, { ManeHair }, THREE] = await Promise.all(
    [${dist} + '/index.js', ${dist} + '/three/index.js', 'three'].map((name) => import(name)));
  Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 });
  const [threads, { postMessage }] = [[], Worker.prototype];
  let tasks = 0, answered;
  Worker.prototype.postMessage = function (...given) {
    if (given[0].thread) threads.push(given[0].thread);
    if (given[0].calls) answered = new Promise((go) => this.addEventListener('message', go));
    tasks += Boolean(given[0].calls);
    postMessage.apply(this, given);
  };
  const hasWorked = ({ memory, stack }) => new Uint8Array(memory.buffer, stack - 4096, 4096).some(Boolean);
  const [mane, head] = [await loadMane(), new THREE.Mesh(new THREE.SphereGeometry(0.09))];
  const options = { style: 'bob', strands: 200, hair: { guides: 200, drape: false } };
  const hairs = [true, false].map((worker) => new ManeHair(mane, head, { ...options, worker }));
  await Promise.all(hairs.map(({ ready }) => ready));
  const isRefused = !answers.length;
  for (let frame = 0; isRefused ? frame < 30 : tasks < 20 || !threads.every(hasWorked); frame++) {
    if (frame > 2000) throw new Error('no worker took the steps');
    head.position.x = 0.05 * Math.sin(frame / 5);
    for (const hair of hairs) hair.update(1 / 60);
    await Promise.all([answered, new Promise((go) => setTimeout(go, 5))]);
  }
  const inWorker = hairs.map((hair) => hair.inWorker);
  const [a, b] = hairs.map(({ hair, world }) => hair.readPoints() + world.hash());
  console.log('in a worker: ' + inWorker + '; threads: ' + threads.length + '; same: ' + (a === b));`;

test.each([
  ['a worker steps hair', stepping(), {}, 'true,false; threads: 0'],
  ['threads join in on a page that is isolated', stepping(), ISOLATED, 'true,false; threads: 1'],
  [
    'a worker steps hair from another origin',
    stepping("'http://127.0.0.1:' + location.port + '/dist'"),
    OPEN_TO_ALL,
    'true,false; threads: 0',
  ],
  ['the page steps hair where no worker may', stepping(), NO_WORKERS, 'false,false; threads: 0'],
])('%s, with the same bits', async (_, code, headers, how) => {
  expect(await logOf(code, headers)).toBe(`in a worker: ${how}; same: true`);
});

test("the manual's example runs", async () => {
  const [, example] = /```js\n(.*?)```/s.exec(await readFile(`${WEB}../docs/web.md`, 'utf8'))!;
  const printed = execFileSync('node', ['--input-type=module', '-e', example], { cwd: WEB });
  expect(String(printed)).toContain('bytes as .mane');
});
