import type { Tab } from '../../shell/panel.js';

export interface LiveTab extends Tab {
  /** Shows the values of a new sitter. */
  refresh?(): void;
}

/** A name of the library's, such as `twin_tails`, as a label. */
export const capitalised = (name: string): string =>
  name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');
