import { h, icon, type Child, type Icon } from './dom.js';

export interface Tab {
  label: string;
  icon: Icon;
  content: readonly Child[];
}

export interface Panel {
  readonly element: HTMLElement;
  /** Brings the tab with this label forward. */
  show(label: string): void;
}

/** Tabs beside the stage. On a phone they are a sheet under it, which a tab opens and shuts. */
export function panel(tabs: readonly Tab[]): Panel {
  const parts = tabs.map(({ label, icon: shapes, content }) => ({
    label,
    tab: h('button', { type: 'button', role: 'tab' }, icon(shapes), h('span', {}, label)),
    page: h('div', { class: 'page', role: 'tabpanel', 'aria-label': label }, ...content),
  }));
  const element = h(
    'aside',
    { class: 'panel' },
    h('div', { class: 'tabs', role: 'tablist' }, ...parts.map(({ tab }) => tab)),
    ...parts.map(({ page }) => page),
  );

  const select = (chosen: string | undefined, open: boolean): void => {
    element.classList.toggle('open', open);
    for (const { label, tab, page } of parts) {
      page.hidden = label !== chosen;
      tab.ariaSelected = String(label === chosen);
    }
  };
  parts.forEach(({ label, tab, page }, i) => {
    tab.addEventListener('click', () => {
      select(label, page.hidden !== false || !element.classList.contains('open'));
    });
    tab.addEventListener('keydown', ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = step && parts.at((i + step) % parts.length);
      if (!next) return;
      next.tab.focus();
      select(next.label, true);
    });
  });
  select(tabs[0]?.label, false);
  return {
    element,
    show: (label) => {
      select(label, true);
    },
  };
}
