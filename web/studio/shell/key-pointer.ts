import { h } from './dom.js';
import type { Point, PointerHandlers } from './pointer.js';

/** How far a key press moves the cursor, as a share of the element's shorter side. */
const STEP = 1 / 40;
const ARROWS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOMS: Record<string, number> = { '+': 1.15, '=': 1.15, '-': 1 / 1.15 };

/** While the element has the focus, the arrows move a cursor over it and Space presses. */
export function driveByKeys(
  element: HTMLElement,
  handlers: PointerHandlers,
  signal: AbortSignal,
): void {
  const cursor = h('div', { class: 'key-cursor', hidden: true });
  const held = new Set<string>(); // only the last key repeats, and two make a diagonal
  let [u, v] = [0.5, 0.5];
  let down = false;

  const here = (): Point => {
    return { x: u * element.clientWidth, y: v * element.clientHeight, u, v, source: 'keys' };
  };
  const show = (): void => {
    const { x, y } = here();
    if (!cursor.isConnected) element.after(cursor);
    cursor.hidden = false;
    cursor.style.translate = `${element.offsetLeft + x}px ${element.offsetTop + y}px`;
    cursor.classList.toggle('down', down);
    handlers.hover?.(here());
  };
  const move = (): void => {
    const previous = here();
    const { clientWidth, clientHeight } = element;
    const step = STEP * Math.min(clientWidth, clientHeight);
    for (const key of held) {
      const [dx, dy] = ARROWS[key] ?? [0, 0];
      u = Math.min(Math.max(u + (dx * step) / clientWidth, 0), 1);
      v = Math.min(Math.max(v + (dy * step) / clientHeight, 0), 1);
    }
    show();
    if (down) handlers.drag(here(), previous);
  };
  const release = (): void => {
    if (!down) return;
    down = false;
    cursor.classList.remove('down');
    handlers.up(here());
  };
  const putAway = (): void => {
    release();
    held.clear();
    if (!cursor.hidden) handlers.hover?.(undefined);
    cursor.hidden = true;
  };

  const keyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const zoom = ZOOMS[event.key];
    if (event.key in ARROWS) {
      held.add(event.key);
      move();
    } else if (event.key === ' ') {
      if (!down) {
        down = true;
        show();
        handlers.down(here(), event.shiftKey);
      }
    } else if (zoom) handlers.zoom?.(zoom);
    else return;
    event.preventDefault();
  };
  const keyUp = ({ key }: KeyboardEvent): void => {
    held.delete(key);
    if (key === ' ') release();
  };
  const focus = (): void => {
    if (element.matches(':focus-visible')) show();
  };
  element.addEventListener('keydown', keyDown, { signal });
  element.addEventListener('keyup', keyUp, { signal });
  element.addEventListener('focus', focus, { signal });
  element.addEventListener('blur', putAway, { signal });
  element.addEventListener('pointerdown', putAway, { signal, capture: true });
}
