// What a new user does: packs the package, installs it in a Vite project of their own, and pastes
// in the README's ten lines.
import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launch, SHARED, WATCH_WORKERS, WEB } from './browser.js';

const MAN = `${SHARED}meshes/CesiumMan.glb`;
const SIDE = 96;

/** The first block of JavaScript under a heading. */
function codeOf(file: string, heading: string): string {
  const section = readFileSync(join(WEB, '..', file), 'utf8').split(`## ${heading}\n`)[1];
  return section.split('```js\n')[1].split('```')[0];
}

const TEN_LINES = codeOf('README.md', 'In the browser');

test('the ten lines are ten', () => {
  expect(TEN_LINES.trimEnd().split('\n')).toHaveLength(10);
});

describe.skipIf(!existsSync(MAN))('the ten lines put moving hair on CesiumMan', () => {
  let root: string;
  let browser: Browser;

  beforeAll(async () => {
    root = mkdtempSync(join(tmpdir(), 'mane-app-'));
    const npm = (cwd: string, ...words: string[]) =>
      execFileSync('npm', words, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
    const tarball = npm(WEB, 'pack', '--silent', '--pack-destination', root).split('\n').pop();
    writeFileSync(join(root, 'package.json'), '{ "type": "module" }');
    npm(root, 'install', '--offline', '--no-audit', '--no-fund', `./${tarball}`);
    symlinkSync(join(WEB, 'node_modules/three'), join(root, 'node_modules/three'));
    mkdirSync(join(root, 'public'));
    copyFileSync(MAN, join(root, 'public/CesiumMan.glb'));
    const html =
      '<link rel="icon" href="data:,"><body><script type="module" src="main.js"></script>';
    writeFileSync(join(root, 'index.html'), html);
    writeFileSync(join(root, 'app.js'), codeOf('docs/three.md', 'Starting'));
    writeFileSync(join(root, 'main.js'), `${TEN_LINES}window.app = { hair, renderer };`);
    browser = await launch();
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(root, { recursive: true, force: true });
  });

  async function check(url: string | undefined): Promise<void> {
    const page = await browser.newPage({ viewport: { width: SIDE, height: SIDE } });
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    // The test hands out the frames, a fifth of a second apart.
    await page.addInitScript(`{
      let now = 0, waiting = [];
      performance.now = () => now;
      requestAnimationFrame = (call) => waiting.push(call);
      window.frame = (step) => (now += step, waiting.splice(0).forEach((call) => call(now)));
    }`);
    await page.addInitScript(WATCH_WORKERS);
    await page.goto(url ?? '');
    await expect
      .poll(async () => errors.length || page.evaluate('"app" in window'), { timeout: 120_000 })
      .toBeTruthy();
    await page.evaluate('app.hair.ready');
    expect(errors).toEqual([]);
    expect(await page.evaluate('answers'), 'a worker made it').toEqual([true]);

    const shot = (milliseconds: number) =>
      page.evaluate<number[]>(`{
        frame(${milliseconds});
        const gl = app.renderer.getContext(), pixels = new Uint8Array(4 * ${SIDE ** 2});
        gl.readPixels(0, 0, ${SIDE}, ${SIDE}, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        [...pixels];
      }`);
    const sway = () => page.evaluate<number[]>('[...app.hair.hair.readSway().sway]');
    // The man is white, green and blue, and the background black.
    const brown = (pixels: number[]) =>
      Array.from({ length: SIDE ** 2 }, (_, i) => i).filter(
        (i) => pixels[4 * i] > 1.1 * pixels[4 * i + 1] + 3,
      );

    const [first, atRest] = [brown(await shot(0)), await sway()];
    await shot(200);
    const later = brown(await shot(200));
    expect(Math.min(first.length, later.length)).toBeGreaterThan(0.06 * SIDE ** 2);
    expect(Math.max(...later) / SIDE ** 2, 'its top').toBeGreaterThan(0.75);
    expect(later.filter((i) => !first.includes(i)).length).toBeGreaterThan(0.05 * first.length);
    const swing = (await sway()).reduce((most, x, i) => Math.max(most, x - atRest[i]), 0);
    expect(swing, 'it swings, and is not only carried').toBeGreaterThan(0.01);
    const isStepped = () => page.evaluate('app.hair.update(1 / 60), app.hair.inWorker');
    await expect.poll(isStepped, { timeout: 120_000, interval: 10 }).toBe(true);
    expect(errors).toEqual([]);
    await page.close();
  }

  test('under the dev server, which bundles dependencies ahead', async () => {
    const server = await createServer({ root, logLevel: 'error', server: { port: 0 } });
    try {
      await check((await server.listen()).resolvedUrls?.local[0]);
      expect(existsSync(join(root, 'node_modules/.vite/deps/mane-hair.js'))).toBe(true);
    } finally {
      await server.close();
    }
  });

  test('once built', async () => {
    await build({ root, logLevel: 'error' });
    const server = await preview({ root, logLevel: 'error', preview: { port: 0 } });
    try {
      await check(server.resolvedUrls?.local[0]);
    } finally {
      await server.close();
    }
  });
});
