// Works in the Hair room as a person does.
import type { BrowserContextOptions, Page } from 'playwright-core';
import type { HairState } from '../studio/hair/state.js';
import type { useBrowser } from './browser.js';
import { takeOverFrames, Visitor } from './studio-driver.js';

/** On the stage, as shares of its width and height. */
export type Place = readonly [u: number, v: number];

declare const studio: { state: HairState };

export class Stylist extends Visitor {
  /** There is no wind, since motion is reduced. */
  static async enter(
    open: ReturnType<typeof useBrowser>,
    options: BrowserContextOptions = {},
    prepare?: (page: Page) => Promise<unknown>,
  ): Promise<Stylist> {
    const viewport = { width: 760, height: 420 };
    const context = { viewport, reducedMotion: 'reduce', ...options } as const;
    const stylist = new Stylist(
      await open('studio/#hair', context, async (page) => {
        await page.addInitScript(takeOverFrames);
        await prepare?.(page);
      }),
    );
    await stylist.settled();
    return stylist;
  }

  async onPage([u, v]: Place): Promise<{ x: number; y: number }> {
    const box = (await this.page.locator('.stage').boundingBox())!;
    return { x: box.x + u * box.width, y: box.y + v * box.height };
  }

  /** With the mouse, which is then held for some seconds. `meanwhile` is done before it lets go. */
  async stroke(from: Place, to = from, seconds = 0, meanwhile?: () => Promise<unknown>) {
    const [a, b] = [await this.onPage(from), await this.onPage(to)];
    await this.page.mouse.move(a.x, a.y);
    await this.page.mouse.down();
    await this.page.mouse.move(b.x, b.y, { steps: 4 });
    await this.pass(seconds);
    await meanwhile?.();
    await this.page.mouse.up();
    await this.page.mouse.move(0, 0);
  }

  /** Lets time pass, with no drawing. */
  async pass(seconds: number): Promise<void> {
    await this.page.evaluate((steps) => {
      for (let i = 0; i < steps; i++) {
        studio.state.hand.step(1 / 30);
        studio.state.studio.step(1 / 30);
      }
      studio.state.studio.wake();
    }, 30 * seconds);
  }

  /** Runs the frame that a new head of hair waits for. */
  async finishGrowing(): Promise<void> {
    await this.page.locator('.stage[aria-busy=true]').waitFor();
    await this.page.evaluate(() => runFrame(0));
    await this.page.locator('.stage:not([aria-busy])').waitFor();
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole('tab', { name }).click();
  }

  /** Means over all strands, in the head's own space. */
  hair() {
    return this.page.evaluate(() => {
      const { hair, salon, mesh } = studio.state.studio.sitter;
      const [offsets, points] = [hair.hair.offsets(), hair.hair.readPoints({})];
      const groomed = hair.hair.strands().points;
      const strands = offsets.length - 1;
      const apart = (a: Float32Array, i: number, b: Float32Array, k: number) =>
        Math.hypot(...[0, 1, 2].map((axis) => a[3 * i + axis] - b[3 * k + axis]));
      const mean = (values: ArrayLike<number> = []) =>
        Array.from(values).reduce((sum, value) => sum + value / values.length, 0);
      let [length, stray] = [0, 0];
      for (let i = 0; i < strands; i++) {
        for (let k = offsets[i] + 1; k < offsets[i + 1]; k++)
          length += apart(groomed, k - 1, groomed, k) / strands;
        stray += apart(points, offsets[i + 1] - 1, groomed, offsets[i + 1] - 1) / strands;
      }
      return {
        strands,
        length,
        /** Of tips from their groomed places. */
        stray,
        gel: mean(salon.readGel()),
        wetness: mean(hair.hair.readWetness()),
        paint: mean(hair.hair.paint()?.filter((_, i) => i % 4 === 3)) / 255,
        drops: hair.world.dropCount,
        headMoved: mesh.position.length(),
      };
    });
  }
}
