import { Redo2, Undo2 } from 'lucide';
import type { Mane } from '../../src/index.js';
import { loadMane } from '../../src/scene.js';
import { whileBusy } from '../shell/busy.js';
import { button } from '../shell/controls.js';
import { watchSize } from '../shell/dom.js';
import { acceptDrops, type FileRules } from '../shell/files.js';
import { startLoop } from '../shell/loop.js';
import { panel } from '../shell/panel.js';
import type { Mount } from '../shell/room.js';
import { savedWork } from '../shell/saved-work.js';
import { offerShelf } from '../shell/shelf.js';
import { shortcuts } from '../shell/shortcuts.js';
import { attempt, toast } from '../shell/toast.js';
import { Hand } from './hand.js';
import { EXTENSIONS, MISFIT, planFor } from './open-files.js';
import './room.css';
import type { HairState } from './state.js';
import { Studio } from './studio.js';
import { colourTab } from './tabs/colour.js';
import { feelTab } from './tabs/feel.js';
import { motionTab } from './tabs/motion.js';
import { saveTab } from './tabs/save.js';
import { styleTab } from './tabs/style.js';
import { tiesTab } from './tabs/ties.js';
import { toolbar } from './toolbar.js';
import { VERSION } from './work.js';

const MAX_FILE_BYTES = 100 * 2 ** 20;

let mane: Mane | undefined;

export const mount: Mount = async (context) => {
  const { root, stage, actions, signal } = context;
  const studio = new Studio((mane ??= await loadMane()));
  const { canvas } = studio.stage;
  const work = await savedWork({
    room: 'hair',
    version: VERSION,
    restore: (data) => {
      studio.restore(data);
    },
    capture: () => studio.capture(),
    portray: () => studio.portray(),
    signal,
  });
  if (!work.restored) studio.start({ head: 'mannequin', source: { kind: 'style', style: 'wavy' } });
  studio.onChange = work.changed;
  studio.onStart = work.shelve;
  studio.slowly = async (change) => {
    await attempt(() => whileBusy(signal, change));
    if (!signal.aborted) studio.onRefresh(); // after a failure too, to show what is still there
  };

  const hand = new Hand(studio, signal);
  const loop = startLoop({
    frame(seconds) {
      hand.step(seconds);
      studio.step(seconds);
      studio.draw();
    },
    slow: () => {
      studio.lowerDetail();
    },
    signal,
  });
  stage.append(canvas, ...toolbar(hand, signal));
  watchSize(
    canvas,
    () => {
      studio.resize();
    },
    signal,
  );
  canvas.addEventListener(
    'webglcontextrestored',
    () => {
      studio.wake();
    },
    { signal },
  );

  const files: FileRules = {
    extensions: EXTENSIONS,
    maxBytes: MAX_FILE_BYTES,
    async open(chosen) {
      const plan = await planFor(studio.mane, chosen, studio.sitter);
      await whileBusy(signal, () => {
        const fits = studio.start(plan, plan.surroundings, plan.extras);
        work.changed(); // the files may be the user's only copies
        const names = chosen.map(({ name }) => name).join(' and ');
        const isFitted = plan.source.kind === 'groom' && plan.source.fit;
        if (!fits) toast(MISFIT, 'error');
        else toast(`Opened ${names}${isFitted ? ', and fitted the groom to the head' : ''}`);
      });
    },
  };
  acceptDrops(stage, 'Drop a groom, a head, or both', files, signal);

  const tabs = [
    styleTab(studio, files),
    tiesTab(studio),
    colourTab(studio),
    feelTab(studio),
    motionTab(studio),
    saveTab(studio, loop, signal),
  ];
  const { element: controls } = panel(tabs);
  root.append(controls);
  // Every control sends this when a click or a drag ends, after its own listener has acted.
  controls.addEventListener('change', () => studio.commit());
  studio.onRefresh = () => {
    for (const tab of tabs) tab.refresh?.();
  };
  studio.onRefresh();

  const replay = (way: 'undo' | 'redo') => (): void => {
    hand.release();
    if (!studio.travel(way)) toast(`There is nothing to ${way}.`);
  };
  const [undo, redo] = [replay('undo'), replay('redo')];
  actions.append(
    button({ label: 'Undo', icon: Undo2, kind: 'icon', onClick: undo }),
    button({ label: 'Redo', icon: Redo2, kind: 'icon', onClick: redo }),
  );
  offerShelf(work, context);
  shortcuts({ 'mod+z': undo, 'mod+shift+z': redo, 'mod+y': redo }, signal);

  return {
    state: { studio, hand, loop, work } satisfies HairState,
    dispose: () => {
      studio.dispose();
    },
  };
};
