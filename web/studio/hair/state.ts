import type { Loop } from '../shell/loop.js';
import type { SavedWork } from '../shell/saved-work.js';
import type { Hand } from './hand.js';
import type { Studio } from './studio.js';

/** What tests reach as `window.studio.state`. */
export interface HairState {
  studio: Studio;
  hand: Hand;
  loop: Loop;
  work: SavedWork;
}
