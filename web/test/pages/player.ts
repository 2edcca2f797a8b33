// The page's side of player.test.ts.
import { loadMane } from '../../src/index.js';
import { SpritePlayer, type PlayerOptions, type Rig } from '../../src/player/index.js';

export { SpritePlayer };
export const mane = await loadMane();

export interface Setup {
  rig: Rig;
  /** PNGs, in base 64. */
  files: Record<string, string>;
  style?: string;
  mode?: string;
  options?: PlayerOptions;
}

export const bytesOf = (text: string) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));

export async function start({ rig, files, style = '', mode, options }: Setup) {
  const canvas = document.createElement('canvas');
  canvas.style.cssText = `display: block; ${style}`;
  document.body.style.margin = '0';
  document.body.replaceChildren(canvas);
  if (mode === '2d') canvas.getContext('2d'); // It then has no WebGL2.
  const player = new SpritePlayer(canvas, options);
  await player.load(mane, rig, (name) => new Blob([bytesOf(files[name])]));
  return { canvas, player };
}

const packed = ({ width, height, data }: ImageData | ReturnType<typeof drawOnCpu>) => {
  return { width, height, data: new Uint8Array(data) };
};

function drawOnCpu({ scene, canvas: { width, height }, showLocks }: SpritePlayer) {
  const { sprite, size, origin, background } = scene!;
  return sprite.draw({ width, height, origin, background, showLocks, scale: width / size[0] });
}

/** The frame at a time, as the canvas has it and as `sprite.draw` does. */
export function both(player: SpritePlayer, time: number) {
  player.time = time;
  player.draw();
  const { width, height } = player.canvas;
  const context = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  })!;
  context.drawImage(player.canvas, 0, 0);
  return {
    shown: packed(context.getImageData(0, 0, width, height)),
    drawn: packed(drawOnCpu(player)),
  };
}

export async function frames(count: number): Promise<void> {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

/** The WebGL objects that are made from now on, and not yet deleted. */
export function liveObjects(gl: WebGL2RenderingContext): Set<unknown> {
  const live = new Set();
  const calls = gl as unknown as Record<string, (what?: unknown) => unknown>;
  for (const kind of ['Buffer', 'Framebuffer', 'Program', 'Shader', 'Texture', 'VertexArray']) {
    const [create, remove] = [calls[`create${kind}`], calls[`delete${kind}`]];
    calls[`create${kind}`] = (what) => [...live.add(create.call(gl, what))].at(-1);
    calls[`delete${kind}`] = (what) => live.delete(what) && remove.call(gl, what);
  }
  return live;
}

Object.assign(window, { kit: { SpritePlayer, mane, bytesOf, start, both, frames, liveObjects } });
