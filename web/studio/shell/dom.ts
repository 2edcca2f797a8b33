import { createElement, type IconNode } from 'lucide';

/** One of Lucide's icons, or shapes of our own on the same 24 × 24 grid. */
export type Icon = IconNode;
export type Child = Node | string | false | undefined;
export type Attributes = Record<string, string | number | boolean | undefined>;

/** Makes an element. Strings become text and never markup, so they may come from users. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...children.filter((child) => child !== undefined && child !== false));
  return element;
}

export function icon(shapes: Icon): SVGElement {
  return createElement(shapes, { class: 'icon', 'aria-hidden': 'true' });
}

/** An element that index.html has. */
export function required(selector: string): HTMLElement {
  const element = document.querySelector<HTMLElement>(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** Calls back with an element's size in CSS pixels, soon and at each change. */
export function watchSize(
  element: HTMLElement,
  resized: (width: number, height: number) => void,
  signal: AbortSignal,
): void {
  const observer = new ResizeObserver(() => {
    const { clientWidth, clientHeight } = element;
    if (clientWidth > 0 && clientHeight > 0) resized(clientWidth, clientHeight);
  });
  observer.observe(element);
  signal.addEventListener('abort', () => {
    observer.disconnect();
  });
}
