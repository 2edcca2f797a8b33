// The tool in the player's hand, which follows the finger.
import { h } from '../shell/dom.js';
import { Dressing } from './dressing.js';
import type { Game } from './game.js';
import { picture } from './pictures.js';
import { type ToolName, TOOLS, towardHead } from './tools.js';

/** A tool's picture, or an accessory's, with its tip at the top left of its parent. */
export function heldPicture(tool: ToolName, thumbnail: string | undefined): HTMLElement {
  const face = tool === 'decorate' ? h('img', { src: thumbnail, alt: '' }) : picture(tool);
  const element = h('div', { class: 'salon-held', 'data-tool': tool }, face);
  const [x, y] = TOOLS[tool].tip.map((place) => (100 * place) / 64);
  element.style.translate = `${-x}% ${-y}%`;
  element.style.transformOrigin = `${x}% ${y}%`;
  return element;
}

export class Cursor {
  readonly element = h('div', { class: 'salon-cursor' });
  #shown = '';

  constructor(
    private readonly game: Game,
    private readonly thumbnails: readonly string[],
  ) {}

  show(): void {
    const { tool, stroke, finger, showsToy, accessory, view } = this.game;
    const { style, classList } = this.element;
    const dressing = stroke instanceof Dressing ? stroke : undefined;
    // An accessory that has snapped to a slot is drawn there instead.
    classList.toggle('away', !finger || showsToy || Boolean(dressing?.id));
    classList.toggle('pressed', stroke !== undefined);
    view.canvas.style.cursor = showsToy ? 'grab' : 'none';

    const kind = dressing?.kind ?? accessory;
    if (this.#shown !== tool + kind)
      this.element.replaceChildren(heldPicture(tool, this.thumbnails[kind]));
    this.#shown = tool + kind;
    if (!finger) return;
    const { x, y } = view.toCanvas(finger);
    style.translate = `${x}px ${y}px`;
    // The dryer aims at the head, with its handle down. It is drawn blowing to the left.
    const aim = towardHead(finger);
    const side = aim.x > 0 ? -1 : 1;
    style.transform = tool === 'dryer' ? `scaleX(${side}) rotate(${Math.asin(aim.y)}rad)` : '';
  }
}
