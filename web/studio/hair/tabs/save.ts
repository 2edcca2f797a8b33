import { Download, Film, Image, Package, Terminal } from 'lucide';
import { button, section } from '../../shell/controls.js';
import { h, type Icon } from '../../shell/dom.js';
import { download, picture, zip } from '../../shell/files.js';
import { recordGif } from '../../shell/gif.js';
import type { Loop } from '../../shell/loop.js';
import { toast } from '../../shell/toast.js';
import { sceneFiles } from '../scene-files.js';
import type { Studio } from '../studio.js';
import { writeWorkFile } from '../work-file.js';
import type { LiveTab } from './tab.js';

const LOOP = { frames: 40, blend: 10, fps: 20 };

export function saveTab(studio: Studio, loop: Loop, signal: AbortSignal): LiveTab {
  const saver = (
    label: string,
    icon: Icon,
    name: string,
    make: () => Promise<Blob> | Uint8Array,
    help: string,
  ) =>
    h(
      'div',
      { class: 'saver' },
      button({
        label,
        icon,
        async onClick() {
          download(name, await make());
          toast(`Saved ${name}`);
        },
      }),
      h('p', { class: 'help' }, help),
    );
  const draw = (): HTMLCanvasElement => {
    studio.step(1 / LOOP.fps);
    return studio.stage.drawOpaque();
  };

  return {
    label: 'Save',
    icon: Download,
    content: [
      section(
        'To share',
        saver(
          'Picture',
          Image,
          'hair.png',
          () => picture(studio.stage.drawOpaque()),
          'A PNG of what you see.',
        ),
        saver(
          'Loop',
          Film,
          'hair.gif',
          () => loop.hold(() => recordGif({ ...LOOP, draw, signal })),
          'A GIF of two seconds in the wind.',
        ),
      ),
      section(
        'To go on with',
        saver(
          'Hair',
          Package,
          'hair.mane',
          () => writeWorkFile(studio.captureStill()),
          'A .mane file that opens here again, as it is now.',
        ),
        saver(
          'Scene',
          Terminal,
          'hair-scene.zip',
          () => zip(sceneFiles(studio)),
          'A zip with all of this, for “mane run scene.yaml”.',
        ),
      ),
      h(
        'p',
        { class: 'help' },
        'Your work also stays in this browser, and is here when you come back.',
      ),
    ],
  };
}
