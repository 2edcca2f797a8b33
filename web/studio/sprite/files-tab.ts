// The buttons that save and open.
import { FileArchive, FilePlus, Flower, FolderOpen, Image, Layers } from 'lucide';
import { button, section } from '../shell/controls.js';
import { h } from '../shell/dom.js';
import type { Editor } from './editor.js';
import { Fields } from './fields.js';
import { loopFormats, saveRig, type LoopFormat } from './save.js';

export interface FileActions {
  record(format: LoopFormat): unknown;
  snap(): unknown;
  saveLayers(): unknown;
  pick(): unknown;
  openBlank(): unknown;
  openMeadow(): unknown;
}

const SCALES = [
  { value: 1, label: 'Full' },
  { value: 0.5, label: 'Half' },
  { value: 0.25, label: 'Quarter' },
];

const help = (text: string) => h('p', { class: 'help' }, text);
const row = (...children: HTMLElement[]) => h('div', { class: 'row' }, ...children);

/** `measure` is where the size of what is saved is written. */
export function filesTab(editor: Editor, measure: HTMLElement, actions: FileActions) {
  const loops = loopFormats.map((format) =>
    button({ label: format.label, onClick: () => actions.record(format) }),
  );
  return [
    section(
      'Save a loop',
      new Fields(editor).choice('Size', SCALES, {
        get: () => editor.drawing.scale ?? 1,
        set: (scale) => editor.preview((drawing) => (drawing.scale = scale)),
      }),
      measure,
      row(...loops.slice(0, 2)),
      row(...loops.slice(2)),
      help('WebP and a sheet keep soft, clear edges. Video is over white. A GIF has 255 colours.'),
    ),
    section(
      'Save',
      row(
        button({ label: 'Picture', icon: Image, onClick: actions.snap }),
        button({
          label: 'Rig',
          icon: FileArchive,
          kind: 'primary',
          onClick: () => saveRig(editor.work),
        }),
      ),
      help(
        'A rig is a zip of rig.yaml and its pictures. It plays with mane sway and in the sprite player, and opens here again.',
      ),
      button({ label: 'Layers for painting', icon: Layers, onClick: actions.saveLayers }),
      help('An OpenRaster file, for Krita or GIMP. Retouch it, and open it here again.'),
    ),
    section(
      'Open',
      button({ label: 'Open files', icon: FolderOpen, onClick: actions.pick }),
      help(
        'A flat picture, PNG layers, OpenRaster, PSD or a rig. A layer named hair, skirt, ribbon or grass moves by itself.',
      ),
      row(
        button({ label: 'New', icon: FilePlus, onClick: actions.openBlank }),
        button({ label: 'Meadow', icon: Flower, onClick: actions.openMeadow }),
      ),
    ),
  ];
}
