import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { blends, type Rig } from '../src/player/rig.js';
import { changedShare, decode, useBrowser, WEB } from './browser.js';
import { hasProgram } from './program.js';
import type * as Kit from './pages/player.js';
import { block, hair, meanDifference, paint, png, skirt, sway } from './sprite-files.js';

declare const kit: typeof Kit;

const open = useBrowser();
const pngs = {
  'hair.png': png(hair()),
  'skirt.png': png(skirt()),
  'mask.png': png(paint(4, 1, (x) => [0, 0, 0, x === 0 ? 255 : 0])),
  'glow.png': png(paint(40, 60, (x, y) => [6 * x, 200, 4 * y, 120 + 2 * y])),
  'checks.png': png(
    paint(160, 120, (x, y) => (x % 4 === 1 || y % 4 === 1 ? [0, 0, 0, 255] : [255, 255, 255, 255])),
  ),
  'red.png': png(block(100, 50, [255, 0, 0])),
};
const files = Object.fromEntries(
  Object.entries(pngs).map(([name, data]) => [name, data.toString('base64')]),
);

const rig: Rig = {
  size: [160, 120],
  layers: [
    { image: 'skirt.png', at: [70, 60], flutter: { strength: 0.2 }, opacity: 0.8 },
    { image: 'hair.png', at: [20, 10], sway: { locks: 'auto', strength: 0.3 } },
  ],
};

async function openKit(options = {}): Promise<Page> {
  const page = await open(undefined, { viewport: { width: 320, height: 320 }, ...options });
  await page.addScriptTag({ type: 'module', url: '/test/pages/player.ts' });
  await page.waitForFunction(() => 'kit' in window);
  return page;
}

test.each(['webgl2', '2d'])('in %s it draws what sprite.draw does', async (mode) => {
  const page = await openKit();
  const glow = (blend: (typeof blends)[number]) => ({
    image: 'glow.png',
    at: [60, 30],
    blend,
    opacity: 0.9,
  });
  const cases = [
    { rig, ratio: 1 },
    { rig, ratio: 1, showLocks: true },
    { rig: { ...rig, background: '#203040' }, ratio: 1.5 },
    { rig: { ...rig, clouds: { cover: 0.7, zenith: '#402080' } }, ratio: 0.75 },
    { rig, ratio: 0.5 },
    ...blends.map((blend) => ({
      rig: {
        size: [40, 60],
        layers: [
          { image: 'red.png', at: [0, 40] },
          { layers: [{ image: 'skirt.png' }, { ...glow(blend), at: [0, 0] }] },
        ],
      },
      ratio: 1,
    })),
  ] as { rig: Rig; ratio: number; showLocks?: boolean }[];
  const results = await page.evaluate(
    async ({ cases, files, mode }) => {
      const { player, canvas } = await kit.start({ rig: cases[0].rig, files, mode });
      const all = [];
      for (const { rig, ratio, showLocks = false } of cases) {
        const [width, height] = rig.size as number[];
        Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
        Object.assign(player, { pixelRatio: ratio, showLocks });
        await player.load(kit.mane, rig, (name) => new Blob([kit.bytesOf(files[name])]));
        all.push({ mode: player.mode, start: kit.both(player, 0).shown, ...kit.both(player, 0.9) });
      }
      return all;
    },
    { cases, files, mode },
  );
  results.forEach(({ shown, drawn }, i) =>
    expect(meanDifference(shown, drawn), `case ${i}`).toBeLessThan(2),
  );
  expect(results[0].mode).toBe(mode);
  expect(changedShare(results[0].start, results[0].shown)).toBeGreaterThan(0.03);
  expect(changedShare(results[0].shown, results[1].shown)).toBeGreaterThan(0.1);
});

test('a picture that is shrunk below a half keeps its fine lines', async () => {
  const page = await openKit();
  const { shown, drawn } = await page.evaluate(
    async (setup) => kit.both((await kit.start(setup)).player, 0),
    {
      rig: { size: [160, 120], layers: [{ image: 'checks.png' }] } satisfies Rig,
      files,
      style: 'width: 40px; height: 30px',
    },
  );
  // The edge is softer than on the CPU. Without mipmaps the difference is 60.
  expect(meanDifference(shown, drawn)).toBeLessThan(8);
});

test.runIf(hasProgram)('a rig plays as it does in mane sway', async () => {
  const strokes: [number, number][][] = [[[24, 4], [24, 70]]]; // prettier-ignore
  const layers: Rig['layers'] = [
    { image: 'missing.png', hidden: true },
    { image: 'skirt.png', at: [-20, 90], flutter: { left: 0.5, left_strength: 1, left_rate: 2 } },
    {
      sway: { strength: 0.25, variance: 3, direction: 'left', locks: 3 },
      pivot: [60, 0],
      motion: [{ time: 0 }, { time: 1, position: [9, 4], rotation: 12, ease: true }],
      layers: [
        { image: 'hair.png', sway: { locks: { mask: 'mask.png', strokes }, phase: 1 } },
        { image: 'hair.png', at: [70, 0], sway: { anchor: 'bottom', locks: false } },
        { image: 'hair.png', at: [140, 0], sway: { physics: { length: 0.2 } } },
        { image: 'hair.png', at: [70, 90], classic: true },
        { image: 'glow.png', at: [150, 40], sway: false, blend: 'multiply' },
      ],
    },
  ];
  const air = { wind: -4, gust: 1 };
  const rigs: Rig[] = [
    { layers, air, seed: 7, duration: 1.55, fps: 10, background: [0.2, 0.4, 0.1] },
    { layers, air, fps: 10, duration: 1, loop: false, clouds: { speed: 0.2, shade: '#806090' } },
  ];
  const page = await openKit();
  for (const rig of rigs) {
    const shown = await page.evaluate(
      async (setup) => {
        const { player, canvas } = await kit.start({ ...setup, mode: '2d' });
        canvas.remove(); // With no box to fit, it has the rig's size.
        for (let frame = 0; frame < 7; frame++) kit.both(player, frame / 10);
        return kit.both(player, 0.7).shown;
      },
      { rig, files },
    );
    const made = sway({ ...pngs, 'rig.json': JSON.stringify(rig) }, 'rig.json', 7);
    expect(meanDifference(shown, made)).toBeLessThan(0.1);
  }
});

test('it fetches pictures from a base address, and says what is wrong with a rig', async () => {
  const page = await openKit();
  const outcomes = await page.evaluate(async (base) => {
    const player = new kit.SpritePlayer(new OffscreenCanvas(1, 1));
    const outcome = (layer: object) =>
      player.load(kit.mane, { layers: [layer] }, base).then(
        () => player.scene?.size,
        (error: Error) => error.message,
      );
    return [
      await outcome({ image: 'hat.png' }),
      await outcome({ image: 'meadow.yaml' }),
      await outcome({ image: 'hat.png', sway: { strenth: 1 } }),
      await outcome({ image: 'hat.png', sway: { strength: 9 } }),
      await outcome({ image: 'hat.png', sway: { locks: { strokes: [[[0, 0], [9000, 0]]] } } }), // prettier-ignore
      await outcome({ image: 'hat.png', sway: true, flutter: true }),
      player.scene?.sprite.disposed,
    ];
  }, `/@fs${WEB}../scenes/anime/`);
  expect(outcomes).toEqual([
    [expect.closeTo(226, -1), expect.closeTo(455, -1)],
    'meadow.yaml cannot be read: it is damaged, or is not a picture',
    'the rig: layers.0.sway.strenth is not a key; the nearest valid one is "strength"',
    'the rig: layers.0.sway.strength must be from 0 to 4, not 9',
    expect.stringMatching(/^layer “hat.png” cannot be used: a stroke's x/),
    'the rig: layers.0.flutter cannot go with sway, since a layer has one effect; set one to false',
    false,
  ]);
});

test('it fits its box at the pixel ratio, and plays and pauses', async () => {
  const page = await openKit({ deviceScaleFactor: 2 });
  const red: Rig = { size: [100, 50], layers: [{ image: 'red.png' }] };
  const fitted = async (style: string, fit?: 'cover') => {
    const sizes = await page.evaluate(
      async (setup) => {
        const { canvas } = await kit.start(setup);
        await kit.frames(5);
        return [canvas.clientWidth, canvas.width, canvas.height];
      },
      { rig: red, files, style, options: { fit } },
    );
    const { data } = decode(await page.locator('canvas').screenshot({ scale: 'css' }));
    return [...sizes, data.filter((green, i) => i % 4 === 1 && green < 128).length];
  };
  expect(await fitted('width: 120px; height: 120px')).toEqual([120, 240, 120, 120 * 60]);
  expect(await fitted('width: 120px; height: 120px', 'cover')).toEqual([120, 480, 240, 120 * 120]);
  expect((await fitted('')).slice(0, 3)).toEqual([300, 600, 300]); // It does not grow.

  const times = await page.evaluate(
    async (setup) => {
      const { player } = await kit.start(setup);
      player.play();
      await kit.frames(4);
      player.pause();
      const paused = player.time;
      await kit.frames(3);
      return { paused, later: player.time, playing: player.playing };
    },
    { rig, files },
  );
  expect(times.paused).toBeGreaterThan(0);
  expect(times).toMatchObject({ later: times.paused, playing: false });
});

test('it comes back from a lost context by itself', async () => {
  const page = await openKit();
  const setup = { rig: { ...rig, clouds: true }, files, style: 'width: 160px; height: 120px' };
  const loser = await page.evaluateHandle(async (setup) => {
    const { canvas, player } = await kit.start(setup);
    return {
      canvas,
      player,
      lose: canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!,
    };
  }, setup);
  const look = async () => decode(await page.locator('canvas').screenshot());
  const before = await look();
  await loser.evaluate(async ({ canvas, player, lose }) => {
    lose.loseContext();
    await new Promise((resolve) => canvas.addEventListener('webglcontextlost', resolve));
    player.draw();
  });
  expect(changedShare(before, await look())).toBeGreaterThan(0.3);
  await loser.evaluate(async ({ canvas, lose }) => {
    lose.restoreContext();
    await new Promise((resolve) => canvas.addEventListener('webglcontextrestored', resolve));
  });
  expect(changedShare(before, await look(), 0)).toBe(0);
});

test('dispose frees everything, even in the middle of a load', async () => {
  const page = await openKit();
  const result = await page.evaluate(
    async ({ rig, files }) => {
      const canvas = new OffscreenCanvas(1, 1);
      const live = kit.liveObjects(canvas.getContext('webgl2', { antialias: false })!);
      const images = (name: string) => new Blob([kit.bytesOf(files[name])]);
      const [memory, ends] = [[] as number[], new Set<unknown>()];
      let most = 0;
      for (let round = 0; round < 6; round++) {
        const player = new kit.SpritePlayer(canvas);
        await player.load(kit.mane, rig, images);
        const { sprite } = player.scene!;
        player.play();
        most = live.size;
        const late = player.load(kit.mane, rig, images).catch((error: Error) => error.name);
        player.dispose();
        ends.add(`${await late} ${sprite.disposed} ${player.playing} ${live.size}`);
        memory.push(kit.mane.memoryBytes);
      }
      return { most, ends: [...ends], growth: memory[5] - memory[1] };
    },
    { rig: { ...rig, clouds: true, layers: [{ opacity: 0.5, layers: rig.layers }] }, files },
  );
  expect(result.most).toBeGreaterThan(20);
  expect(result).toMatchObject({ ends: ['AbortError true false 0'], growth: 0 });
});
