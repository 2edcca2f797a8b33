// Draws the handles, guide strokes and marks over the picture. The stage takes the pointer for them.
import { Move, MoveHorizontal, MoveVertical } from 'lucide';
import type { Vec2 } from '../../src/index.js';
import type { RigMark } from '../../src/player/index.js';
import { h, icon } from '../shell/dom.js';
import type { Camera } from './camera.js';
import type { Handle } from './handles.js';

const ICONS = { x: MoveHorizontal, y: MoveVertical, both: Move };
/** Half of the least that a finger can hit. */
const REACH = 22;

function svg(tag: string, attributes: Record<string, string>, ...children: Element[]): Element {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export class Overlay {
  readonly element = h('div', { class: 'overlay', 'aria-hidden': 'true' });
  #knobs: { handle: Handle; at: Vec2 }[] = [];

  constructor(private readonly camera: Camera) {}

  show(handles: Handle[], strokes: Vec2[][], marks: RigMark[], active?: Handle['name']): void {
    this.#knobs = [];
    for (const handle of handles) this.#knobs.push({ handle, at: this.#placeOf(handle) });
    const path = (name: string, lines: Vec2[][]) => {
      const points = lines.map((line) => line.map((point) => this.camera.toStage(point)));
      const d = points.map((line) => `M${line.join('L')}`).join('');
      return svg('g', { class: name }, svg('path', { d, class: 'halo' }), svg('path', { d }));
    };
    const roots = strokes.map(([root]) => [root, root]);
    const knobs = this.#knobs.map(({ handle: { name, label, axis }, at: [x, y] }) => {
      const knob = h(
        'div',
        { class: `knob ${name}`, 'data-handle': name, 'data-active': name === active },
        icon(ICONS[axis]),
        h('span', {}, label),
      );
      knob.style.translate = `${x}px ${y}px`;
      return knob;
    });
    const lines = handles.map(({ name, lines }) => path(name, lines));
    const daubs = marks.map(({ brush, radius = 1, points }) => {
      const d = `M${[points[0], ...points].map((point) => this.camera.toStage(point)).join('L')}`;
      const width = String(2 * radius * this.camera.scale);
      return svg('path', { d, class: `mark ${brush}`, 'stroke-width': width });
    });
    this.element.replaceChildren(
      svg('svg', {}, ...daubs, ...lines, path('guide', strokes), path('root', roots)),
      ...knobs,
    );
  }

  handleAt(x: number, y: number): Handle | undefined {
    const distance = ({ at }: { at: Vec2 }) => Math.hypot(at[0] - x, at[1] - y);
    const near = this.#knobs.filter((knob) => distance(knob) <= REACH);
    return near.sort((a, b) => distance(a) - distance(b))[0]?.handle;
  }

  /** A knob stays within reach: on the stage, and off the knobs before it. */
  #placeOf({ at, axis }: Handle): Vec2 {
    const { origin, size } = this.camera.room;
    const place = this.camera.toStage(at);
    const inside = (k: 0 | 1) =>
      Math.min(Math.max(place[k], origin[k] + REACH), origin[k] + size[k] - REACH);
    const spot: Vec2 = [inside(0), inside(1)];
    const free = axis === 'x' ? 1 : 0;
    const step = spot[free] < origin[free] + size[free] / 2 ? 4 : -4;
    while (this.#knobs.some(({ at }) => Math.hypot(at[0] - spot[0], at[1] - spot[1]) < 1.5 * REACH))
      spot[free] += step;
    return spot;
  }
}
