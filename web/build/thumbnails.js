// Draws the Hair room's style tiles with the mane program: node build/thumbnails.js PATH/TO/mane
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const TILES = fileURLToPath(new URL('../studio/hair/styles/', import.meta.url));
const [LIGHT, DARK] = [
  [0.4, 0.25, 0.18],
  [0.16, 0.08, 0.05],
];
const FRONT = [-0.6, 1.58, 0.85];
/** The camera's place, the height that it looks at, its field of view, and the skin. */
const VIEWS = {
  long: [FRONT, 1.475, 23, LIGHT],
  bob: [FRONT, 1.54, 17, LIGHT],
  wavy: [FRONT, 1.49, 22, LIGHT],
  curly: [FRONT, 1.52, 20, DARK],
  afro: [FRONT, 1.56, 19, DARK],
  ponytail: [[-1, 1.58, 0.25], 1.5, 23, LIGHT, -0.05],
  bangs: [FRONT, 1.5, 21, LIGHT],
  fade: [[-0.95, 1.6, 0.45], 1.56, 15, DARK],
  dreadlocks: [FRONT, 1.5, 22, DARK],
  twin_tails: [[-0.3, 1.58, 1], 1.52, 23, LIGHT],
  braid: [[-0.8, 1.58, -0.65], 1.45, 26, LIGHT, -0.05],
  bun: [[-1, 1.58, 0.1], 1.56, 18, LIGHT, -0.02],
  beard: [FRONT, 1.5, 13, LIGHT, 0.04],
  brows: [[-0.2, 1.58, 1], 1.555, 7, LIGHT, 0.08],
  lashes: [[-0.55, 1.6, 0.85], 1.545, 6, LIGHT, 0.08],
  mane: [FRONT, 1.53, 26, LIGHT],
  fur: [FRONT, 1.52, 19, LIGHT],
  grass: [FRONT, 1.55, 23, LIGHT],
};
/** @type {Record<string, number | 'all'>} */
const STRANDS = { grass: 6000, fade: 'all', beard: 'all', brows: 'all', lashes: 'all' };

const folder = mkdtempSync(join(tmpdir(), 'mane-'));
for (const [style, [position, height, fov, color, depth = 0]] of Object.entries(VIEWS)) {
  const scene = {
    duration: 0,
    body: { mesh: 'mannequin', color, sheen: 0.3, subsurface: 0.6 },
    hair: [{ style, strands: STRANDS[style] ?? 40000, guides: 500 }],
    camera: { position, target: [0, height, depth], fov, size: [192, 192] },
    background: '#6d5a77',
  };
  writeFileSync(join(folder, 'scene.json'), JSON.stringify(scene));
  execFileSync(process.argv[2] ?? 'mane', [
    'run',
    join(folder, 'scene.json'),
    '-o',
    `${TILES}${style}.webp`,
  ]);
}
rmSync(folder, { recursive: true });
