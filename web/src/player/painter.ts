// The two ways onto a canvas.
import type { Canvas, Sprite } from '../index.js';
import { GlPainter } from './gl-painter.js';

export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

export interface Painter {
  readonly mode: 'webgl2' | '2d';
  paint(sprite: Sprite, view: Canvas): void;
  dispose(): void;
}

function cpuPainter(context: Pick<CanvasImageData, 'putImageData'>): Painter {
  return {
    mode: '2d',
    paint(sprite, view) {
      const { data, width, height } = sprite.draw(view);
      context.putImageData(new ImageData(data, width, height), 0, 0);
    },
    dispose: () => undefined,
  };
}

export function createPainter(canvas: AnyCanvas): Painter {
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  if (gl instanceof WebGL2RenderingContext) return new GlPainter(gl);
  const context = canvas.getContext('2d');
  if (context && 'putImageData' in context) return cpuPainter(context);
  throw new Error('the canvas has a context that is neither WebGL2 nor 2D');
}
