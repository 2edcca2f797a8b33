import type { Game } from './game.js';

/** What tests reach as `window.studio.state`. */
export interface SalonState {
  game: Game;
  readonly frames: number;
  readonly saving: boolean;
}
