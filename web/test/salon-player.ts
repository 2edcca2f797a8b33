// Plays the Salon as a person does.
import type { BrowserContextOptions } from 'playwright-core';
import type { SalonState } from '../studio/salon/state.js';
import type { useBrowser } from './browser.js';
import { takeOverFrames, Visitor } from './studio-driver.js';

/** In the lion's metres. */
export type Place = readonly [x: number, y: number];

declare const studio: { state: SalonState } | undefined;

export class Player extends Visitor {
  static async enter(
    open: ReturnType<typeof useBrowser>,
    options: BrowserContextOptions = {},
  ): Promise<Player> {
    const context = {
      viewport: { width: 560, height: 340 },
      reducedMotion: 'reduce',
      ...options,
    } as const;
    const player = new Player(
      await open('studio/#salon', context, (page) => page.addInitScript(takeOverFrames)),
    );
    await player.settled();
    return player;
  }

  onPage([x, y]: Place): Promise<{ x: number; y: number }> {
    return this.page.evaluate(
      (at) => {
        const { view } = studio!.state.game;
        return { ...view.toCanvas(at).add(view.canvas.getBoundingClientRect()) };
      },
      { x, y },
    );
  }

  async moveTo(place: Place): Promise<void> {
    const { x, y } = await this.onPage(place);
    await this.page.mouse.move(x, y);
  }

  /** With the mouse. `meanwhile` is done before the button is let go. */
  async stroke(
    [first, ...rest]: readonly Place[],
    meanwhile?: () => Promise<unknown>,
  ): Promise<void> {
    await this.moveTo(first);
    await this.page.mouse.down();
    for (const place of rest) await this.moveTo(place);
    await meanwhile?.();
    await this.page.mouse.up();
  }

  /** Lets the game's time pass, with no drawing. */
  async pass(seconds: number, lively = false): Promise<void> {
    await this.page.evaluate(
      ([steps, lively]) => {
        for (let i = 0; i < steps; i++) studio!.state.game.step(1 / 30, lively);
      },
      [30 * seconds, lively] as const,
    );
  }

  hair() {
    return this.page.evaluate(() => {
      const { salon } = studio!.state.game;
      const [offsets, points] = [salon.hair.offsets(), salon.hair.readPoints({})];
      const locks = Array.from(offsets.subarray(1), (end, i) => {
        const at = (k: number): number[] => [points[3 * k], points[3 * k + 1]];
        const apart = (a: number, b: number) =>
          Math.hypot(at(a)[0] - at(b)[0], at(a)[1] - at(b)[1]);
        let length = 0;
        for (let k = offsets[i] + 1; k < end; k++) length += apart(k - 1, k);
        return { tip: at(end - 1), length, straightness: apart(offsets[i], end - 1) / length };
      });
      const fallen = salon.clippings();
      return {
        locks,
        clippingHeights: [...fallen.points].filter((_, i) => i % 3 === 1),
        gelled: salon.readGel().filter((gel) => gel === 1).length,
        wetness: Math.max(...salon.hair.readWetness()),
        painted: salon.lockPaint()!.texels.filter((alpha, i) => i % 4 === 3 && alpha > 128).length,
        worn: salon.accessories().map(({ kind, mount, position }) => ({ kind, mount, position })),
      };
    });
  }

  save(choice: string): Promise<Buffer> {
    return this.download(async () => {
      await this.push('Save');
      await this.push(choice);
    });
  }
}
