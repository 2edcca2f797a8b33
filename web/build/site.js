import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';
import { launch } from './chromium.js';

/**
 * Builds the Studio and serves it, for as long as `visit` takes.
 * @param {(browser: import('playwright-core').Browser, site: string) => Promise<void>} visit
 */
export async function visitStudio(visit) {
  const root = fileURLToPath(new URL('../studio', import.meta.url));
  const outDir = mkdtempSync(join(tmpdir(), 'mane-studio-'));
  await build({ root, logLevel: 'error', build: { outDir } });
  const server = await preview({ root, build: { outDir }, preview: { port: 0 } });
  const browser = await launch();
  try {
    await visit(browser, server.resolvedUrls?.local[0] ?? '');
  } finally {
    await browser.close();
    await server.close();
    rmSync(outDir, { recursive: true });
  }
}
