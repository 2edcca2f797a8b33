// Draws a .glb with plain three.js, as bench/cards/compare.py asks: node cards.js SHOTS.json
import { readFileSync, writeFileSync } from 'node:fs';
import { launch } from '../build/chromium.js';

const THREE = new URL('../node_modules/three/', import.meta.url);
const SITE = 'http://localhost/';
/** @type {import('./cards-page.js').Shots} */
const shots = JSON.parse(readFileSync(process.argv[2], 'utf8'));

/** @param {string} path */
function read(path) {
  if (path === 'page.js') return readFileSync(new URL('cards-page.js', import.meta.url));
  if (path.startsWith('three/')) return readFileSync(new URL(path.slice(6), THREE));
  if (path === 'model.glb') return readFileSync(shots.model);
  const imports = {
    three: './three/build/three.module.js',
    'three/addons/': './three/examples/jsm/',
  };
  return `<script type="importmap">${JSON.stringify({ imports })}</script>`;
}

const browser = await launch();
const page = await browser.newPage();
await page.route('**/*', (route) => {
  const path = route.request().url().slice(SITE.length);
  const contentType = path.endsWith('.js') ? 'text/javascript' : 'text/html';
  return route.fulfill({ body: read(path), contentType });
});
await page.goto(SITE);
/** @type {string[]} */
const pictures = await page.evaluate(
  `import('./page.js').then(({ draw }) => draw(${JSON.stringify(shots)}))`,
);
shots.shots.forEach(({ file }, i) => writeFileSync(file, Buffer.from(pictures[i], 'base64')));
await browser.close();
