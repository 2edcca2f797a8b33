import { h } from './dom.js';

export const THUMBNAIL_SIDE = 240;

/**
 * The address of a small picture of a canvas, or of a part of it. Call it straight after drawing,
 * before WebGL clears the canvas.
 */
export function thumbnail(
  source: HTMLCanvasElement | OffscreenCanvas,
  part = new DOMRect(0, 0, source.width, source.height),
): string {
  const scale = THUMBNAIL_SIDE / Math.max(part.width, part.height);
  const [width, height] = [Math.ceil(part.width * scale), Math.ceil(part.height * scale)];
  const canvas = h('canvas', { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (context) context.imageSmoothingQuality = 'high';
  context?.drawImage(source, part.x, part.y, part.width, part.height, 0, 0, width, height);
  return canvas.toDataURL('image/webp');
}
