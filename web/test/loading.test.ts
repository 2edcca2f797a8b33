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

/** What a script first logs, off a server that knows only what JavaScript is. */
async function logOf(code: string, policy?: string): Promise<string> {
  const imports = {
    'mane-hair': '/dist/index.js',
    three: '/node_modules/three/build/three.module.js',
  };
  const html = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>
    <script>${WATCH_WORKERS} (async () => { ${code} })().catch(console.log)</script>`;
  const server = createServer(async ({ url = '' }, response) => {
    if (url.endsWith('.js')) response.setHeader('content-type', 'text/javascript');
    if (policy) response.setHeader('content-security-policy', policy);
    response.end(url === '/' ? html : await readFile(`${WEB}${url}`).catch(() => ''));
  });
  await new Promise<void>((done) => server.listen(0, 'localhost', done));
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
  expect(await logOf(BOTH_WAYS, "worker-src 'none'")).toBe('answers: ; same: true');
});

test("the manual's example runs", async () => {
  const [, example] = /```js\n(.*?)```/s.exec(await readFile(`${WEB}../docs/web.md`, 'utf8'))!;
  const printed = execFileSync('node', ['--input-type=module', '-e', example], { cwd: WEB });
  expect(String(printed)).toContain('bytes as .mane');
});
