// What a visitor does in any room of the Studio.
import type { JSHandle, Page } from 'playwright-core';
import type { PNG } from 'pngjs';
import { decode } from './browser.js';

export type Files = Record<string, Uint8Array | string>;

declare global {
  var runFrame: (milliseconds: number) => void;
}

/** An init script, after which frames run only when asked for, so that tests need no timing. */
export function takeOverFrames(): void {
  const waiting: FrameRequestCallback[] = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.runFrame = (milliseconds) => {
    now += milliseconds;
    for (const callback of waiting.splice(0)) callback(now);
  };
}

export async function dropFiles(page: Page, files: Files): Promise<void> {
  const encoded = Object.entries(files).map(([name, data]) => [
    name,
    Buffer.from(data).toString('base64'),
  ]);
  await page.evaluate((list) => {
    const dataTransfer = new DataTransfer();
    for (const [name, data] of list)
      dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, encoded);
}

/** Takes the stage's WebGL context away and gives it back, with a frame between if they are ours. */
export function loseContext(page: Page): Promise<void> {
  return page
    .locator('.stage canvas')
    .first()
    .evaluate(async (canvas: HTMLCanvasElement) => {
      const control = canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!;
      const event = (name: string) =>
        new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
      control.loseContext();
      await event('webglcontextlost');
      window.runFrame?.(20);
      control.restoreContext();
      await event('webglcontextrestored');
    });
}

/** Reloads with no saved work but this, kept as the first release kept it, or as a later version. */
export async function reloadWithWork(page: Page, room: string, work: JSHandle, version = 1) {
  // Or the room would save its own work as it closes.
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await page.evaluate(
    async ([key, data, version]) => {
      const opening = indexedDB.open('mane-studio');
      await new Promise((done) => (opening.onsuccess = done));
      const writing = opening.result.transaction('work', 'readwrite');
      writing.objectStore('work').clear();
      writing.objectStore('work').put({ version, data }, key);
      await new Promise((done) => (writing.oncomplete = done));
    },
    [version > 1 ? `${room}/1-a` : room, work, version] as const,
  );
  await page.reload();
}

/** On a page whose frames have been taken over. */
export class Visitor {
  constructor(readonly page: Page) {}

  /** Waits until the room is open and its work is saved. */
  async settled(): Promise<void> {
    await this.page.waitForFunction('window.studio?.state.work.pending === false', null, {
      polling: 30,
    });
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole('radio', { name, exact: true }).click();
  }

  async push(name: string): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).click();
  }

  async goTo(room: string): Promise<void> {
    await this.page.getByRole('link', { name: room }).click();
    await this.page.waitForFunction(`window.studio?.name === '${room.toLowerCase()}'`, null, {
      polling: 30,
    });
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

  /** Runs a frame, and gives its pixels. */
  async look(milliseconds = 20): Promise<PNG> {
    const address = await this.page.evaluate((milliseconds) => {
      runFrame(milliseconds);
      return document.querySelector<HTMLCanvasElement>('.stage canvas')!.toDataURL();
    }, milliseconds);
    return decode(Buffer.from(address.split(',')[1], 'base64'));
  }

  /** Reads the message that is shown, and clicks it away. */
  async message(): Promise<string> {
    const toast = this.page.locator('.toast').first();
    const text = await toast.innerText();
    await toast.click();
    return text;
  }

  /** Opens the shelf, and gives the pictures on it. */
  async shelf(): Promise<PNG[]> {
    await this.push('Shelf');
    await this.page.getByRole('dialog').waitFor();
    const addresses = await this.page.locator('.shelf img').evaluateAll((all: HTMLImageElement[]) =>
      Promise.all(
        all.map(async (image) => {
          await image.decode();
          const canvas = document.createElement('canvas');
          [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
          canvas.getContext('2d', { willReadFrequently: true })!.drawImage(image, 0, 0);
          return canvas.toDataURL();
        }),
      ),
    );
    return addresses.map((address) => decode(Buffer.from(address.split(',')[1], 'base64')));
  }

  /** Opens a work of the open shelf, where the newest is 0. */
  async takeFromShelf(index: number): Promise<void> {
    const left = await this.page.evaluateHandle(() => window.studio);
    await this.page.locator('.shelf .work').nth(index).click();
    await this.page.waitForFunction((left) => window.studio && window.studio !== left, left, {
      polling: 30,
    });
  }

  /** The bytes that an action downloads. */
  async download(action: () => Promise<unknown>): Promise<Buffer> {
    const [file] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return Buffer.concat(await (await file.createReadStream()).toArray());
  }
}
