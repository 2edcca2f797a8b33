// What a visitor does in the Studio, for its tests.
import type { Page } from 'playwright-core';

/** A place on the stage, as shares of its width and height. */
export type Place = readonly [u: number, v: number];

export async function pixelOf(page: Page, [u, v]: Place): Promise<[x: number, y: number]> {
  const box = await page.locator('.stage').boundingBox();
  if (!box) throw new Error('There is no stage.');
  return [box.x + u * box.width, box.y + v * box.height];
}

/** Drops files on the page, and returns the message that it then shows. */
export async function dropFiles(page: Page, files: Record<string, Uint8Array | string>): Promise<string> {
  const encoded = Object.entries(files).map(([name, data]) => [name, Buffer.from(data).toString('base64')]);
  await page.evaluate((list) => {
    document.querySelector('.toasts')?.replaceChildren();
    const dataTransfer = new DataTransfer();
    for (const [name, data] of list) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
    }
    const drop = new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector('.stage')?.dispatchEvent(drop);
  }, encoded);
  return page.locator('.toast').first().innerText();
}
