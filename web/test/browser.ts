// Debian's Chromium, on pages that Vite serves from this folder's parent.
import { fileURLToPath } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { createServer } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launch } from '../build/chromium.js';

export { launch };

export const WEB = fileURLToPath(new URL('..', import.meta.url));
/** Other people's files, which are kept beside the project. */
export const SHARED = `${WEB}../../shared/data/`;

/** A script after which a page's `answers` tells, for each answer of a worker, if it held anything. */
export const WATCH_WORKERS = `{
  window.answers = [];
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener('message', ({ data }) => answers.push(Boolean(data)));
    }
  };
}`;

/**
 * Gives the tests of a file a browser and a server. `open('studio/#hair')` opens that path in a new
 * profile, and `open()` an empty page that can import '/src/index.ts'. After each test its pages are
 * closed, and must have logged no error. `three` is a package to stand for three.js.
 */
export function useBrowser(three?: string) {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof createServer>>;
  const errors: string[] = [];

  beforeAll(async () => {
    server = await createServer({
      root: WEB,
      configFile: false,
      logLevel: 'error',
      ...(three && { resolve: { alias: { three } }, cacheDir: `node_modules/.vite-${three}` }),
      // All at the start, or finding one later would reload the page.
      optimizeDeps: {
        entries: ['src/**/*.ts', 'studio/**/*.ts', 'test/pages/**/*.ts', '!**/vite.config.ts'],
      },
      server: { port: 0, hmr: false, watch: null, fs: { allow: [`${WEB}..`] } },
    });
    await server.listen();
    browser = await launch();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  return async function open(
    path = 'test/empty.html',
    options: BrowserContextOptions = {},
    prepare?: (page: Page) => Promise<unknown>,
  ): Promise<Page> {
    const context = await browser.newContext({ viewport: { width: 640, height: 480 }, ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => errors.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await prepare?.(page);
    await page.goto(`${server.resolvedUrls?.local[0]}${path}`);
    return page;
  };
}

export const decode = (png: Buffer): PNG => PNG.sync.read(png);

/** The share of pixels in which some channel differs by more than `tolerance`. */
export function changedShare(
  a: { data: ArrayLike<number> },
  b: { data: ArrayLike<number> },
  tolerance = 16,
): number {
  let changed = 0;
  for (let i = 0; i < a.data.length; i += 4)
    changed += Number(
      [0, 1, 2, 3].some((k) => Math.abs(a.data[i + k] - b.data[i + k]) > tolerance),
    );
  return changed / (a.data.length / 4);
}

/** How many pixels have a colour. */
export function count({ data }: PNG, is: (r: number, g: number, b: number) => boolean): number {
  let found = 0;
  for (let i = 0; i < data.length; i += 4) found += Number(is(data[i], data[i + 1], data[i + 2]));
  return found;
}
