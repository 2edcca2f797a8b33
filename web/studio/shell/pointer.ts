import { driveByKeys } from './key-pointer.js';
import { SLIP } from './taps.js';

export interface Point {
  /** CSS pixels from the element's top left. */
  readonly x: number;
  readonly y: number;
  /** The same as shares of its width and height. */
  readonly u: number;
  readonly v: number;
  readonly source: 'mouse' | 'touch' | 'keys';
}

export interface PointerHandlers {
  /** `secondary` is the right or middle button, or Shift. */
  down(point: Point, secondary: boolean): void;
  /** Between `down` and `up`. */
  drag(point: Point, previous: Point): void;
  up(point: Point): void;
  /** At each move, pressed or not, and with nothing when the pointer leaves. */
  hover?(point: Point | undefined): void;
  /** The wheel, a pinch, or + and −. Above 1 is closer. */
  zoom?(factor: number): void;
}

/** Makes one pointer of the mouse, a finger and the keyboard, on an element that fills the stage. */
export function trackPointer(
  element: HTMLElement,
  label: string,
  handlers: PointerHandlers,
  signal: AbortSignal,
): void {
  const pressed = new Map<number, Point>();
  let stroke: number | undefined; // the id of the pointer that is making one

  const locate = (event: PointerEvent): Point => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    const source = event.pointerType === 'touch' ? 'touch' : 'mouse';
    return { x, y, u: x / width, v: y / height, source };
  };
  const spread = (): number => {
    const [a, b] = pressed.values();
    return a && b ? Math.hypot(a.x - b.x, a.y - b.y) : 0;
  };
  const endStroke = (): void => {
    const point = stroke === undefined ? undefined : pressed.get(stroke);
    stroke = undefined;
    if (point) handlers.up(point);
  };
  const startStroke = (id: number, point: Point, secondary: boolean): void => {
    endStroke();
    stroke = id;
    handlers.hover?.(point);
    handlers.down(point, secondary);
  };
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => {
    element.addEventListener(type, listener, { signal, passive: false });
  };

  on('pointerdown', (event) => {
    if (document.querySelector(':popover-open')) return; // This press only shuts the menu.
    const point = locate(event);
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, point);
    if (pressed.size > 1 && handlers.zoom)
      endStroke(); // a second finger makes it a pinch
    else startStroke(event.pointerId, point, event.button !== 0 || event.shiftKey);
  });
  on('pointermove', (event) => {
    const point = locate(event);
    const previous = pressed.get(event.pointerId);
    // With no pinch to make, the stroke goes to the finger that moves, and not to one that rests.
    if (previous && stroke !== event.pointerId && !handlers.zoom) {
      if (Math.hypot(point.x - previous.x, point.y - previous.y) < SLIP) return;
      startStroke(event.pointerId, previous, false);
    }
    const before = spread();
    if (previous) pressed.set(event.pointerId, point);
    if (previous && stroke === event.pointerId) {
      handlers.hover?.(point);
      handlers.drag(point, previous);
    } else if (before > 0 && spread() > 0) handlers.zoom?.(spread() / before);
    else if (pressed.size === 0) handlers.hover?.(point);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    on(type, (event) => {
      if (stroke === event.pointerId) endStroke();
      pressed.delete(event.pointerId);
    });
  }
  on('pointerleave', () => handlers.hover?.(undefined));
  on('contextmenu', (event) => {
    event.preventDefault();
  });
  on('wheel', (event) => {
    if (!handlers.zoom) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    handlers.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 800))); // Ctrl is a trackpad's pinch
  });

  element.classList.add('pointer-surface');
  element.tabIndex = 0;
  element.role = 'application';
  element.ariaLabel = `${label}. Arrow keys move the pointer, and Space presses it.`;
  driveByKeys(element, handlers, signal);
}
