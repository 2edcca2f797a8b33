import type { Canvas, Mane } from '../index.js';
import { loadRig, type ImageSource } from './load-rig.js';
import { createPainter, type AnyCanvas, type Painter } from './painter.js';
import type { Rig } from './rig.js';
import type { Scene } from './scene.js';

export interface PlayerOptions {
  /** As CSS's `object-fit`, which it sets; `contain`. */
  fit?: 'contain' | 'cover';
  /** The canvas's pixels to a CSS pixel; the screen's. */
  pixelRatio?: number;
}

/** A longer frame, as after a hidden tab, counts as this long. */
const LONGEST_FRAME = 0.1;
/** What nearly every WebGL2 can draw to. */
const LONGEST_SIDE = 4096;

/** Plays a sprite on a canvas: with WebGL2, or on the CPU if the canvas has none. */
export class SpritePlayer {
  fit: NonNullable<PlayerOptions['fit']>;
  pixelRatio: number | undefined;
  /** Tints each lock and marks its middle line. The CPU draws this. */
  showLocks = false;
  /** In seconds. */
  time = 0;

  private painter: Painter;
  private shown: Scene | undefined;
  private request: number | undefined;
  private loading: AbortController | undefined;
  private readonly life = new AbortController();
  private readonly resizes: ResizeObserver | undefined;

  constructor(
    readonly canvas: AnyCanvas,
    { fit = 'contain', pixelRatio }: PlayerOptions = {},
  ) {
    this.fit = fit;
    this.pixelRatio = pixelRatio;
    this.painter = createPainter(canvas);
    const { signal } = this.life;
    const restore = () => {
      this.painter = createPainter(canvas); // All that the old one made went with its context.
      this.draw();
    };
    // A browser restores a context only if this event is cancelled.
    canvas.addEventListener('webglcontextlost', (event) => event.preventDefault(), { signal });
    canvas.addEventListener('webglcontextrestored', restore, { signal });
    canvas.addEventListener('contextrestored', restore, { signal });
    if ('style' in canvas) {
      this.resizes = new ResizeObserver(() => {
        if (!this.playing) requestAnimationFrame(() => this.draw());
      });
      this.resizes.observe(canvas);
    }
  }

  get mode(): Painter['mode'] {
    return this.painter.mode;
  }

  get scene(): Scene | undefined {
    return this.shown;
  }

  get playing(): boolean {
    return this.request !== undefined;
  }

  /** Shows a rig's first frame. A later `load`, `show` or `dispose` rejects it as aborted. */
  async load(mane: Mane, rig: Rig, images?: ImageSource): Promise<void> {
    this.loading?.abort();
    this.loading = new AbortController();
    const signal = AbortSignal.any([this.loading.signal, this.life.signal]);
    const scene = await loadRig(mane, rig, images, signal);
    if (signal.aborted) scene.sprite.dispose();
    signal.throwIfAborted();
    this.time = 0;
    this.show(scene);
  }

  /** The player now owns the scene's sprite, and frees it once another takes its place. */
  show(scene: Scene): void {
    if (this.life.signal.aborted) throw new Error('the player has been disposed of');
    this.loading?.abort();
    if (this.shown?.sprite !== scene.sprite) this.shown?.sprite.dispose();
    this.shown = scene;
    this.draw();
  }

  play(): void {
    if (this.playing || this.life.signal.aborted) return;
    let last: number | undefined;
    const tick = (now: number) => {
      this.request = undefined; // If drawing throws, it stays paused.
      this.time += Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME);
      last = now;
      this.draw();
      this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }

  pause(): void {
    if (this.request !== undefined) cancelAnimationFrame(this.request);
    this.request = undefined;
  }

  /** Draws the frame at `time`. Call it to run the player from a loop of your own. */
  draw(): void {
    if (!this.shown) return;
    const view = this.viewOf(this.shown);
    this.resize(view);
    this.shown.sprite.setTime(this.time);
    this.painter.paint(this.shown.sprite, view);
  }

  /** Frees the sprite and all that is on the GPU. The canvas can then take another player. */
  dispose(): void {
    this.pause();
    this.life.abort();
    this.resizes?.disconnect();
    this.painter.dispose();
    this.shown?.sprite.dispose();
    this.shown = undefined;
  }

  /** The canvas holds the whole frame, so that its sky is the same at any shape. CSS fits it. */
  private viewOf({ size, origin = [0, 0], background = [0, 0, 0, 0] }: Scene): Canvas {
    const { canvas, showLocks } = this;
    const shares =
      'style' in canvas && canvas.clientWidth && canvas.clientHeight
        ? [canvas.clientWidth / size[0], canvas.clientHeight / size[1]]
        : undefined;
    const wanted = shares
      ? Math[this.fit === 'cover' ? 'max' : 'min'](...shares) *
        (this.pixelRatio ?? devicePixelRatio)
      : (this.pixelRatio ?? 1);
    const scale = Math.max(Math.min(wanted, LONGEST_SIDE / Math.max(...size), 100), 0.01);
    const [width, height] = size.map((side) => Math.max(Math.round(side * scale), 1));
    return { width, height, origin, scale, background, showLocks };
  }

  private resize({ width, height }: Canvas): void {
    const { canvas } = this;
    if ('style' in canvas && canvas.style.objectFit !== this.fit) canvas.style.objectFit = this.fit;
    if (canvas.width === width && canvas.height === height) return;
    if (!('style' in canvas)) return void Object.assign(canvas, { width, height });
    const { clientWidth, clientHeight } = canvas;
    Object.assign(canvas, { width, height });
    // With no size from CSS, it would grow with its pixels in every frame.
    if (canvas.clientWidth !== clientWidth && canvas.clientHeight !== clientHeight)
      Object.assign(canvas.style, { width: `${clientWidth}px`, height: `${clientHeight}px` });
  }
}
