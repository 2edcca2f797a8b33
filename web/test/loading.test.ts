// The built package, with no bundler.
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, test } from 'vitest';
import { WEB, launch } from './browser.js';

const USE = `const { loadMane } = await import('mane-hair');
  const mane = await loadMane();
  console.log(mane.grow(mane.mannequin(), { count: 12 }).strandCount);`;

test('it loads in Node', () => {
  expect(
    execFileSync('node', ['--input-type=module', '-e', USE], { cwd: WEB, encoding: 'utf8' }).trim(),
  ).toContain('12');
});

test('it loads from a plain script tag, off a server that knows only what JavaScript is', async () => {
  const script = `<script>(async () => { ${USE.replace('mane-hair', '/index.js')} })()</script>`;
  const server = createServer(async ({ url = '' }, response) => {
    if (url.endsWith('.js')) response.setHeader('content-type', 'text/javascript');
    response.end(
      url === '/' ? `<!doctype html>${script}` : await readFile(`${WEB}dist${url}`).catch(() => ''),
    );
  });
  await new Promise<void>((done) => server.listen(0, 'localhost', done));
  const browser = await launch();
  try {
    const page = await browser.newPage();
    const logged = page.waitForEvent('console');
    await page.goto(`http://localhost:${(server.address() as AddressInfo).port}/`);
    expect((await logged).text()).toBe('12');
  } finally {
    await browser.close();
    server.close();
  }
});

test("the manual's example runs", async () => {
  const [, example] = /```js\n(.*?)```/s.exec(await readFile(`${WEB}../docs/web.md`, 'utf8'))!;
  const printed = execFileSync('node', ['--input-type=module', '-e', example], { cwd: WEB });
  expect(String(printed)).toContain('bytes as .mane');
});
