// The adapter on the lowest three.js that package.json claims.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { changedShare, useBrowser, WEB } from './browser.js';
import type * as Page from './pages/three.js';

const open = useBrowser('three-lowest');

test('hair is grown, lit, shadowed and moved on a rigged figure', async () => {
  const page = await open();
  const warnings: string[] = [];
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  const module = await page.evaluateHandle<typeof Page>(`import('/test/pages/three.ts')`);
  const { revision, ...shots } = await module.evaluate(({ Bench, THREE, FEW, figure }) => {
    const bench = new Bench(48);
    const { model, bones } = figure();
    bench.renderer.shadowMap.enabled = bench.key.castShadow = true;
    bench.scene.add(model);
    const bald = bench.shot();
    const hair = bench.grow(model, { ...FEW, look: { color: new THREE.Color(0.05, 0.8, 0.05) } });
    const grown = bench.shot();
    bones.Neck.rotation.z = 0.6;
    bench.run(hair, 2);
    const moved = bench.shot();
    hair.dispose();
    return { revision: THREE.REVISION, bald, grown, moved };
  });

  const { peerDependencies } = JSON.parse(readFileSync(`${WEB}package.json`, 'utf8'));
  expect(peerDependencies.three).toBe(`>=0.${revision}.0`);
  const greens = (shot: number[]) =>
    shot.filter((x, i) => i % 4 === 1 && x > 1.5 * Math.max(shot[i - 1], shot[i + 1])).length;
  expect(greens(shots.bald)).toBe(0);
  expect(Math.min(greens(shots.grown), greens(shots.moved))).toBeGreaterThan(0.05 * 48 ** 2);
  expect(changedShare({ data: shots.grown }, { data: shots.moved })).toBeGreaterThan(0.05);
  expect(warnings.filter((text) => /INVALID_|THREE\./.test(text))).toEqual([]);
});
