// What the Salon room does not ask of ManeLocks. studio-salon.test.ts has the rest.
import type { JSHandle } from 'playwright-core';
import { expect, test } from 'vitest';
import { useBrowser } from './browser.js';
import type * as Page from './pages/locks.js';

const open = useBrowser();

test('locks take a pattern and a tip mask, and free what they hold', async () => {
  const page: JSHandle<typeof Page> = await (
    await open()
  ).evaluateHandle(`import('/test/pages/locks.ts')`);
  const seen = await page.evaluate(({ locks, pixelsAt, renderer }) => {
    const image = (...pixels: number[][]) => ({
      width: pixels.length,
      height: 1,
      data: Uint8Array.from(pixels.flat()),
    });
    const [white, clear] = [
      [255, 255, 255, 255],
      [0, 0, 0, 0],
    ];
    const flame = pixelsAt([0.01, 0], [-0.07, 0.13]);
    locks.look.pattern = image([255, 0, 0, 255]);
    locks.look.tipMask = image(white, white, clear, clear);
    const masked = pixelsAt([-0.07, 0.13], [0.07, 0]);
    const held = { ...renderer.info.memory };
    locks.dispose();
    return { flame, masked, held, left: { ...renderer.info.memory }, parent: locks.parent };
  });

  expect(seen.flame.map((pixel) => pixel[3])).toEqual([255, 0]);
  // Half of white's light is 188 in sRGB.
  expect(seen.masked).toEqual([
    [expect.closeTo(188, -0.5), 0, 0, 255],
    [0, 0, 0, 0],
  ]);
  expect(seen.held).toEqual({ geometries: 1, textures: 4 });
  expect(seen.left).toEqual({ geometries: 0, textures: 0 });
  expect(seen.parent).toBeNull();
});
