import type { Tab } from '../../shell/panel.js';

export interface LiveTab extends Tab {
  /** Shows the values of a new sitter. */
  refresh?(): void;
}
