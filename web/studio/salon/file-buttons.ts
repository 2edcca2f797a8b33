// Opening and saving: the masthead's buttons, and dropped files.
import { Camera, Cat, Download, FileCode, Film, FolderOpen } from 'lucide';
import { button } from '../shell/controls.js';
import { h } from '../shell/dom.js';
import { acceptDrops, download, type FileRules, pickFiles } from '../shell/files.js';
import type { Loop } from '../shell/loop.js';
import type { RoomContext } from '../shell/room.js';
import type { Game } from './game.js';
import * as saving from './saving.js';

export function offerFiles(game: Game, loop: Loop, { stage, actions, signal }: RoomContext): void {
  const rules: FileRules = {
    extensions: ['.mane'],
    maxBytes: 32 * 2 ** 20,
    open: async ([file]) => game.open(new Uint8Array(await file.arrayBuffer())),
  };
  acceptDrops(stage, 'Drop a .mane file', rules, signal);

  // The canvas is lent out meanwhile, so nothing may be pressed.
  const shoot = async (name: string, take: () => Promise<Blob>): Promise<void> => {
    if (stage.inert) return;
    game.release();
    stage.inert = true;
    stage.ariaBusy = 'true';
    try {
      download(name, await loop.hold(take));
    } finally {
      stage.inert = false;
      stage.ariaBusy = null;
    }
  };
  const choices = [
    {
      label: 'Save the mane',
      icon: Cat,
      onClick: () => download(saving.MANE_FILE, game.salon.save()),
    },
    {
      label: 'Save a loop',
      icon: Film,
      onClick: () => shoot('lion.gif', () => saving.loop(game, signal)),
    },
    {
      label: 'Save the scene',
      icon: FileCode,
      onClick: () => download('lion.zip', saving.scene(game)),
    },
  ];
  const menu = h('div', { class: 'salon-menu', popover: true }, ...choices.map(button));
  menu.addEventListener('click', () => menu.hidePopover());
  const more = button({ label: 'Save', icon: Download, kind: 'icon', onClick: () => undefined });
  more.popoverTargetElement = menu;
  actions.append(
    button({
      label: 'Open a mane',
      icon: FolderOpen,
      kind: 'icon',
      onClick: () => pickFiles(rules),
    }),
    button({
      label: 'Save a picture',
      icon: Camera,
      kind: 'icon',
      onClick: () => shoot('lion.png', () => saving.portrait(game)),
    }),
    more,
    menu,
  );
}
