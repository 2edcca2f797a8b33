import type { Loop } from '../shell/loop.js';
import type { SavedWork } from '../shell/saved-work.js';
import type { Game } from './game.js';

/** What tests and the docs' pictures reach as `window.studio.state`. */
export interface SalonState {
  game: Game;
  loop: Loop;
  work: SavedWork;
  draw(): void;
}
