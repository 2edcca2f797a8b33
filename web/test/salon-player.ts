// Plays the Salon as a person does. Its frames run only when asked for, so tests need no timing.
import type { BrowserContextOptions, Page } from 'playwright-core';
import type { PNG } from 'pngjs';
import type { SalonState } from '../studio/salon/state.js';
import { decode, type useBrowser } from './browser.js';

/** In the lion's metres. */
export type Place = readonly [x: number, y: number];

declare const studio: { state: SalonState } | undefined;
declare global {
  var runFrame: (milliseconds: number) => void;
}

function takeOverFrames(): void {
  const waiting: FrameRequestCallback[] = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.runFrame = (milliseconds) => {
    now += milliseconds;
    for (const callback of waiting.splice(0)) callback(now);
  };
}

export class Player {
  private constructor(readonly page: Page) {}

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

  /** Waits until the room is open and its work is saved. */
  async settled(): Promise<void> {
    await this.page.waitForFunction(
      () => 'studio' in window && studio?.state.work.pending === false,
      null,
      { polling: 30 },
    );
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole('radio', { name, exact: true }).click();
  }

  async push(name: string): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).click();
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

  /** With a finger, through points of the page. */
  async swipe(points: readonly { x: number; y: number }[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [i, point] of points.entries())
      await session.send('Input.dispatchTouchEvent', {
        type: i ? 'touchMove' : 'touchStart',
        touchPoints: [point],
      });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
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

  /** Runs a frame, and gives its pixels. */
  async look(milliseconds = 20): Promise<PNG> {
    const address = await this.page.evaluate((milliseconds) => {
      runFrame(milliseconds);
      return studio!.state.game.view.canvas.toDataURL();
    }, milliseconds);
    return decode(Buffer.from(address.split(',')[1], 'base64'));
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

  /** The bytes that an action downloads. */
  async download(action: () => Promise<unknown>): Promise<Buffer> {
    const [file] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return Buffer.concat(await (await file.createReadStream()).toArray());
  }

  save(choice: string): Promise<Buffer> {
    return this.download(async () => {
      await this.push('Save');
      await this.push(choice);
    });
  }

  async drop(name: string, bytes: Uint8Array): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
        return transfer;
      },
      [name, new Uint8Array(bytes)] as const,
    );
    await this.page.dispatchEvent('.stage', 'drop', { dataTransfer });
  }
}
