// The Salon: a game in which fingers style a lion's mane.
import { loadMane } from '../../src/scene.js';
import { watchSize } from '../shell/dom.js';
import { startLoop } from '../shell/loop.js';
import type { Room, RoomContext } from '../shell/room.js';
import { savedWork } from '../shell/saved-work.js';
import { offerShelf } from '../shell/shelf.js';
import { Cursor } from './cursor.js';
import { offerFiles } from './file-buttons.js';
import { Game } from './game.js';
import { Hint } from './hint.js';
import { listen } from './input.js';
import { loadKit } from './kit.js';
import { rainbow } from './pictures.js';
import './salon.css';
import { Sitting } from './sitting.js';
import type { SalonState } from './state.js';
import { Toolbox } from './toolbox.js';
import type { ToolName } from './tools.js';

interface Work {
  mane: Uint8Array;
  tried: ToolName[];
}

export async function mount(context: RoomContext): Promise<Room<SalonState>> {
  const { stage, signal } = context;
  const [mane, kit] = await Promise.all([loadMane(), loadKit()]);
  let sitting: Sitting | undefined;
  let tried = new Set<ToolName>();
  const work = await savedWork<Work>({
    room: 'salon',
    version: 1,
    restore(data) {
      tried = new Set((data as Work).tried);
      sitting = Sitting.load(mane, (data as Work).mane);
    },
    capture: () => ({ mane: game.salon.save(), tried: [...tried] }),
    portray: () => game.portray(),
    signal,
  });
  const game: Game = new Game(mane, kit, sitting);
  game.onChange = work.changed;
  game.onStart = work.shelve;
  const { view } = game;

  const boxOf = (element: Element): DOMRect => {
    const [box, { x, y }] = [element.getBoundingClientRect(), stage.getBoundingClientRect()];
    return new DOMRect(box.x - x, box.y - y, box.width, box.height);
  };
  const showHint = (): void => {
    const { x, y, width, height } = boxOf(toolbox.accessories[game.accessory].element);
    hint.show({ x: x + width / 2, y: y + height / 2 });
  };
  const arrange = (width: number, height: number): void => {
    view.arrange({ width, height, free: boxOf(toolbox.free), window: boxOf(toolbox.toyButton) });
    toolbox.element.style.setProperty('--held', `${0.125 * view.scale}px`);
    showHint();
  };
  const thumbnails = view.thumbnails();
  const toolbox = new Toolbox(game, thumbnails, showHint);
  const cursor = new Cursor(game, thumbnails);
  const hint = new Hint(game, thumbnails, tried);
  toolbox.element.append(rainbow(), hint.element, cursor.element);
  stage.append(view.canvas, toolbox.element);
  arrange(stage.clientWidth, stage.clientHeight);
  watchSize(stage, arrange, signal);
  listen(game, toolbox, () => hint.hide(), signal);
  game.onStroke = (worked) => {
    if (worked) tried.add(game.tool);
    showHint();
  };

  const draw = (): void => {
    view.draw();
    cursor.show();
  };
  const stillness = matchMedia('(prefers-reduced-motion)');
  const loop = startLoop({
    frame(seconds) {
      game.step(seconds, !stillness.matches);
      draw();
    },
    slow: () => view.lowerResolution(),
    signal,
  });

  offerFiles(game, loop, context);
  offerShelf(work, context);

  return {
    state: { game, loop, work, draw },
    dispose: () => game.dispose(),
  };
}
