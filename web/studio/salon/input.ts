// Takes the mouse, a finger and the keys to the game.
import type { Vector2, Vector2Like } from 'three';
import { trackPointer } from '../shell/pointer.js';
import { shortcuts } from '../shell/shortcuts.js';
import { clickOnTaps, SLIP } from '../shell/taps.js';
import type { Game } from './game.js';
import { type Toolbox, wobble } from './toolbox.js';

export function listen(
  game: Game,
  toolbox: Toolbox,
  pressed: () => void,
  signal: AbortSignal,
): void {
  const { view } = game;
  const press = (at: Vector2): void => {
    game.press(at);
    pressed();
  };
  const up = (): void => {
    game.release();
    // Loose hair springs back from a comb, so point to what would hold it.
    const gel = toolbox.tools.get('gel');
    const combed = !game.showsToy && ['comb', 'pick'].includes(game.tool);
    if (gel && combed && game.salon.readGel().includes(0)) wobble(gel.element);
  };
  trackPointer(
    view.canvas,
    'The lion and his mane',
    {
      down: (point) => press(view.toWorld(point)),
      drag: (point) => game.drag(view.toWorld(point)),
      hover: (point) => (game.finger = point && view.toWorld(point)),
      up,
    },
    signal,
  );
  clickOnTaps(signal);
  const undo = () => game.travel('undo');
  const redo = () => game.travel('redo');
  shortcuts({ 'mod+z': undo, 'mod+shift+z': redo, 'mod+y': redo }, signal);

  // An accessory can also be dragged straight out of the tray.
  for (const { element, choose } of toolbox.accessories) {
    let start: Vector2Like | undefined;
    element.addEventListener('pointerdown', (event) => {
      start = event;
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener('pointermove', (event) => {
      if (!element.hasPointerCapture(event.pointerId)) return;
      if (start && Math.hypot(event.x - start.x, event.y - start.y) < SLIP) return;
      const { left, top } = view.canvas.getBoundingClientRect();
      game.finger = view.toWorld({ x: event.x - left, y: event.y - top });
      if (start) {
        start = undefined;
        choose();
        press(game.finger.clone().setY(-1)); // below the lion, so that it picks up nothing worn
      }
      game.drag(game.finger);
    });
    element.addEventListener('lostpointercapture', () => {
      game.release();
      game.finger = undefined;
    });
  }
}
