import { h } from '../shell/dom.js';
import { trackPointer, type Point } from '../shell/pointer.js';
import { attempt } from '../shell/toast.js';
import type { Studio } from './studio.js';
import {
  brushPixels,
  holdProp,
  makeTools,
  orbiting,
  type Tool,
  type ToolName,
  type ToolSettings,
} from './tools.js';

/** Holds one tool at a time, and works it as the pointer says. */
export class Hand {
  readonly settings: ToolSettings = { gel: false, paint: '#f2597f' };
  /** Goes with the pointer: the brush's ring, and the tool's icon. */
  readonly cursor = h('div', { class: 'tool-cursor', hidden: true });
  private name: ToolName = 'comb';
  private readonly tools: Record<ToolName, Tool>;
  private point: Point | undefined;
  private pressed: Tool | undefined;

  constructor(
    private readonly studio: Studio,
    signal: AbortSignal,
  ) {
    this.tools = makeTools(studio, this.settings, signal);
    trackPointer(
      studio.stage.canvas,
      'The hair',
      {
        down: (point, secondary) => {
          this.pressed = secondary ? orbiting(studio) : this.tools[this.name];
          void attempt(() => this.pressed?.down?.(point));
        },
        drag: (point, previous) => void attempt(() => this.pressed?.drag?.(point, previous)),
        up: () => {
          this.release();
        },
        hover: (point) => {
          this.hover(point);
        },
        zoom: (factor) => {
          studio.orbitBy(0, 0, factor);
        },
      },
      signal,
    );
  }

  get tool(): ToolName {
    return this.name;
  }

  set tool(name: ToolName) {
    const { point } = this;
    this.release();
    this.hover(undefined);
    this.name = name;
    this.hover(point);
  }

  release(): void {
    const { pressed } = this;
    this.pressed = undefined;
    pressed?.up?.();
  }

  step(seconds: number): void {
    if (!this.pressed || !this.point) return;
    this.pressed.hold?.(this.point, seconds);
    this.studio.wake();
  }

  private hover(point: Point | undefined): void {
    const { cursor, studio } = this;
    const tool = this.tools[this.name];
    this.point = point;
    holdProp(studio, tool, point);
    cursor.hidden = !point;
    if (!point) return;
    cursor.style.translate = `${point.x}px ${point.y}px`;
    cursor.style.setProperty('--ring', `${tool.ringed ? brushPixels(studio.stage.canvas) : 4}px`);
  }
}
