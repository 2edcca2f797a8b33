// A hand that shows, with no words, how to use each tool until the player has tried it.
import type { Vector2Like } from 'three';
import { h } from '../shell/dom.js';
import { heldPicture } from './cursor.js';
import type { Game } from './game.js';
import { picture } from './pictures.js';
import type { ToolName } from './tools.js';

type Way = readonly [from: Vector2Like, to: Vector2Like];

const UP_THE_SIDE: Way = [
  { x: 0.17, y: 0.19 },
  { x: 0.13, y: 0.43 },
];
const OVER_THE_TOP: Way = [
  { x: -0.14, y: 0.44 },
  { x: 0.14, y: 0.44 },
];
const PIGTAIL = { x: 0.13, y: 0.36 };
const WAYS: Partial<Record<ToolName, Way>> = {
  pick: [
    { x: 0.19, y: 0.29 },
    { x: 0.21, y: 0.4 },
  ],
  scissors: OVER_THE_TOP,
  shower: [
    { x: -0.14, y: 0.5 },
    { x: 0.14, y: 0.5 },
  ],
  spray: OVER_THE_TOP,
  eraser: OVER_THE_TOP,
  band: [PIGTAIL, PIGTAIL],
  decorate: [PIGTAIL, PIGTAIL],
};

export class Hint {
  readonly element = h('div', { class: 'salon-hint' });

  constructor(
    private readonly game: Game,
    private readonly thumbnails: readonly string[],
    readonly tried: Set<ToolName>,
  ) {}

  /** An accessory is shown coming from `shelf`, in the canvas's pixels. */
  show(shelf: Vector2Like): void {
    const { tool, accessory, showsToy, view } = this.game;
    const [from, to] = (WAYS[tool] ?? UP_THE_SIDE).map((at) => view.toCanvas(at));
    if (tool === 'decorate') from.copy(shelf);
    this.element.hidden = showsToy || this.tried.has(tool);
    this.element.style.setProperty('--from', `${from.x}px ${from.y}px`);
    this.element.style.setProperty('--to', `${to.x}px ${to.y}px`);
    this.element.replaceChildren(heldPicture(tool, this.thumbnails[accessory]), picture('hand'));
    for (const animation of this.element.getAnimations()) animation.currentTime = 0;
  }

  /** It keeps out of the way of a stroke. */
  hide(): void {
    this.element.hidden = true;
  }
}
