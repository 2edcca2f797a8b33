// The Hair room's ties, hair of the face, ramps and clips.
import { existsSync, readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { loadMane } from '../src/index.js';
import type { HairState } from '../studio/hair/state.js';
import { SHARED, useBrowser } from './browser.js';
import { Stylist } from './hair-stylist.js';
import { drawNatively, hasProgram } from './program.js';
import { dropFiles } from './studio-driver.js';

declare const studio: { state: HairState };

const open = useBrowser();
const RUNNER = `${SHARED}characters/mannequiny.glb`;
const SINTEL = `${SHARED}grooms/sintel_guides.tfx`;

/** With no drawing, for speed. */
async function enter(): Promise<Stylist> {
  const stylist = await Stylist.enter(open);
  await stylist.page.evaluate(() => void (studio.state.studio.stage.draw = () => undefined));
  return stylist;
}

async function reload(stylist: Stylist): Promise<void> {
  await stylist.settled();
  await stylist.page.reload();
  await stylist.settled();
}

function tieTools(stylist: Stylist) {
  const { page } = stylist;
  // Of the last point that is held in each strand: the mean of its X, and of the size of that.
  const knots = () =>
    page.evaluate(() => {
      const { offsets, points, ties } = studio.state.studio.sitter.hair.hair.strands();
      const lasts = Array.from(offsets.subarray(0, -1), (start, i) => {
        const at = ties?.subarray(start, offsets[i + 1]).findLastIndex(Boolean) ?? -1;
        return at < 0 ? [] : [start + at];
      }).flat();
      const xs = lasts.map((at) => points[3 * at]);
      const kinds = studio.state.studio.ties?.map(({ kind }) => kind);
      const mean = (all: number[]) => all.reduce((sum, x) => sum + x / all.length, 0);
      return { held: xs.length, side: mean(xs), apart: mean(xs.map(Math.abs)), kinds };
    });
  const change = async (action: Promise<unknown>) => {
    await action;
    await stylist.finishGrowing();
    return knots();
  };
  return { knots, change };
}

test('a tie is added, changed, saved and taken out', async () => {
  const stylist = await enter();
  const { page } = stylist;
  const { knots, change } = tieTools(stylist);
  await stylist.choose('Spray');
  await stylist.stroke([0.5, 0.3], [0.4, 0.45], 0.3);
  await stylist.tab('Ties');
  expect((await knots()).held).toBe(0);

  const tail = await change(stylist.push('Add a tie'));
  expect(tail.held).toBeGreaterThan(500);
  expect(tail.apart, 'it is in the middle').toBeLessThan(0.02);
  expect((await stylist.hair()).paint, 'the paint stays').toBeGreaterThan(0.01);

  const aside = await change(page.getByRole('slider', { name: 'Round' }).fill('100'));
  expect(aside.side).toBeGreaterThan(0.06);
  const pair = await change(page.getByRole('switch', { name: 'One on each side' }).click());
  expect(pair.apart - Math.abs(pair.side)).toBeGreaterThan(0.05);
  const buns = await change(stylist.choose('Bun'));
  expect(buns.kinds).toEqual(['bun']);

  await stylist.tab('Save');
  const file = await stylist.download(() => stylist.push('Hair'));
  await stylist.push('Undo');
  expect(await knots()).toEqual(pair);
  expect(await change(dropFiles(page, { 'hair.mane': file }))).toEqual(buns);
  await reload(stylist);
  expect(await knots()).toEqual(buns);

  await stylist.tab('Ties');
  expect((await change(stylist.push('Take it out'))).held).toBe(0);
});

test('a tap places a tie, and a style brings its own', async () => {
  const stylist = await enter();
  const { page } = stylist;
  const { change } = tieTools(stylist);
  // The camera is at the head's right.
  await stylist.choose('Tie');
  const temple = await page.evaluate(() => {
    const { stage, sitter } = studio.state.studio;
    studio.state.studio.draw();
    const { x, y } = sitter.skull.center
      .clone()
      .add({ x: -0.07, y: 0.03, z: 0 })
      .project(stage.camera);
    return [(1 + x) / 2, (1 - y) / 2] as const;
  });
  expect((await change(stylist.stroke(temple))).side).toBeLessThan(-0.04);

  expect((await change(stylist.choose('Braid'))).kinds).toEqual(['braid']);
  expect((await change(stylist.choose('Fur'))).kinds).toBeUndefined();
});

test('a beard and brows are worn beside any style, cut, and saved', async () => {
  const stylist = await enter();
  const { page } = stylist;
  const face = () =>
    page.evaluate(() =>
      Object.fromEntries(
        Array.from(studio.state.studio.sitter.face, ([style, { hair }]) => [
          style,
          hair.pointCount,
        ]),
      ),
    );
  const wear = async (name: string) => {
    await page.getByRole('checkbox', { name }).click();
    await stylist.finishGrowing();
  };
  await wear('Brows');
  await wear('Beard');
  const full = await face();
  expect(Object.keys(full)).toEqual(['beard', 'brows']);

  const [brow, lip] = await page.evaluate(() => {
    studio.state.studio.draw();
    const { stage, sitter } = studio.state.studio;
    return (['brows', 'beard'] as const).map((style) => {
      const { points } = sitter.face.get(style)!.hair.strands();
      const heights = points.filter((_, i) => i % 3 === 1);
      const y = heights.reduce((sum, each) => sum + each) / heights.length;
      return (1 - sitter.skull.center.clone().set(0, y, 0.08).project(stage.camera).y) / 2;
    });
  });
  await stylist.choose('Scissors');
  for (const height of [lip, brow]) await stylist.stroke([0.2, height], [0.8, height]);
  const cut = await face();
  expect(cut.beard).toBeLessThan(full.beard);
  expect(cut.brows).toBe(full.brows);

  await stylist.choose('Fade');
  await stylist.finishGrowing();
  await reload(stylist);
  expect(await face()).toEqual(cut);
  await stylist.tab('Save');
  const scene = await stylist.download(() => stylist.push('Scene'));
  await stylist.tab('Style');
  await wear('Beard');
  expect(await face()).toEqual({ brows: cut.brows });
  await dropFiles(page, { 'hair-scene.zip': scene });
  await stylist.finishGrowing();
  expect(await face()).toEqual(cut);

  const files = unzipSync(scene);
  expect((await loadMane()).readGroom('a.mane', files['beard.mane']).strandCount).toBeGreaterThan(
    0,
  );
  if (hasProgram)
    drawNatively(files, 'run', 'scene.yaml', '--frames', '0', '--set', 'camera.size=[32,32]');
});

test('a preset and a ramp change how the hair moves, and are undone and saved', async () => {
  const stylist = await enter();
  const { page } = stylist;
  const blown = async () => {
    await page.evaluate(() => studio.state.studio.set({ wind: { speed: 4, from: 90, gust: 0 } }));
    await stylist.pass(1.5);
    return (await stylist.hair()).stray;
  };
  const isChosen = (name: string) => page.getByRole('radio', { name }).isChecked();
  await stylist.tab('Motion');
  expect(await isChosen('Natural')).toBe(true);
  const loose = await blown();
  await stylist.choose('Lacquered');
  expect(await blown()).toBeLessThan(loose / 4);

  const tip = page.getByRole('slider', { name: 'Shape at the tip' });
  await tip.press('Home');
  expect(await isChosen('Lacquered')).toBe(false);
  await reload(stylist);
  await stylist.tab('Motion');
  expect(await tip.inputValue()).toBe('0');
  expect(await page.getByRole('slider', { name: 'Shape at the root' }).inputValue()).toBe('1');
  await stylist.choose('Silky');
  await stylist.push('Undo');
  expect([await isChosen('Silky'), await tip.inputValue()]).toEqual([false, '0']);
});

test.skipIf(!existsSync(RUNNER))('a character runs in a style, and then in a groom', async () => {
  const stylist = await enter();
  const { page } = stylist;
  const seen = () =>
    page.evaluate(() => {
      const { hair, mesh, clip } = studio.state.studio.sitter;
      const [points, skin] = [hair.hair.readPoints(), mesh.geometry.attributes.position.array];
      const root = Array.from(points.subarray(0, 3));
      let gap = Infinity;
      for (let i = 0; i < skin.length; i += 3)
        gap = Math.min(gap, Math.hypot(...root.map((x, k) => x - skin[i + k])));
      return { root, gap, clip };
    });
  const expectRunning = async () => {
    const before = await seen();
    await stylist.pass(0.2);
    const after = await seen();
    expect(Math.hypot(...after.root.map((x, k) => x - before.root[k]))).toBeGreaterThan(0.005);
    expect(after.gap, 'a root keeps its place on the skin').toBeCloseTo(before.gap, 3);
  };
  const play = async (label: string) => {
    await stylist.tab('Motion');
    await page.getByLabel('Clip').selectOption({ label });
    await stylist.finishGrowing();
  };
  await dropFiles(page, { 'runner.glb': readFileSync(RUNNER) });
  await stylist.finishGrowing();
  await stylist.choose('Scissors');
  await stylist.stroke([0.1, 0.55], [0.9, 0.55]);
  const [{ length }, still] = [await stylist.hair(), await seen()];
  await play('run');
  await expectRunning();
  expect((await stylist.hair()).length).toBe(length);
  await reload(stylist);
  await expectRunning();

  await stylist.tab('Save');
  const file = await stylist.download(() => stylist.push('Hair'));
  const saved = (await loadMane()).readGroom('hair.mane', file).strands().points;
  expect(
    Math.hypot(...still.root.map((x, k) => x - saved[k])),
    'a file has the bind pose',
  ).toBeLessThan(1e-4);
  await play('None');
  await stylist.pass(3);
  expect((await stylist.hair()).stray).toBeLessThan(0.02);
  await stylist.push('Undo');

  await dropFiles(page, { 'hers.tfx': readFileSync(SINTEL) });
  await stylist.finishGrowing();
  expect(await stylist.message()).toContain('fitted the groom');
  await expectRunning();
  expect((await seen()).gap).toBeLessThan(0.05);
});
