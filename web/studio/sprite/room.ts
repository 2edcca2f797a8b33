// The Sprite room: wind for a drawing in layers.
import {
  ArrowDown,
  ArrowUp,
  CloudSun,
  FolderOpen,
  Layers,
  Plus,
  Redo2,
  Save,
  Trash2,
  Undo2,
  Wind,
} from 'lucide';
import { loadMane } from '../../src/player/load.js';
import { Cuts, loadRigReader } from '../../src/player/index.js';
import { button } from '../shell/controls.js';
import { h, type Icon } from '../shell/dom.js';
import { acceptDrops, pickFiles, type FileRules } from '../shell/files.js';
import { startLoop } from '../shell/loop.js';
import { panel } from '../shell/panel.js';
import type { Room, RoomContext } from '../shell/room.js';
import { savedWork } from '../shell/saved-work.js';
import { offerShelf } from '../shell/shelf.js';
import { shortcuts } from '../shell/shortcuts.js';
import { Builder } from './builder.js';
import { blank, filesUsedBy, type Work } from './drawing.js';
import { Editor } from './editor.js';
import { decimal, percent } from './fields.js';
import { filesTab } from './files-tab.js';
import { limits } from './files/intake.js';
import { meadow } from './files/meadow.js';
import { addPictures, extensions, openFiles, pictureTypes } from './files/open.js';
import { deleteSelected, layerList, stepSelected } from './layer-list.js';
import { Film, secondsOf, sizeAt } from './loops/film.js';
import { motionTab } from './motion-tab.js';
import { prepare } from './pictures.js';
import { Planner } from './planner.js';
import { Playback } from './playback.js';
import { portray, saveLoop, saveParts, savePicture, type LoopFormat } from './save.js';
import { sceneTab } from './scene-tab.js';
import './sprite.css';
import { Stage } from './stage.js';
import { rowsOf } from './tree.js';

const NO_HAIR = 'No hair was found. To mark some, paint over it with the Hair brush.';

export interface SpriteState {
  readonly editor: Editor;
  readonly view: Stage;
  /** Something is being opened, made or recorded. */
  readonly busy: boolean;
  readonly unsaved: boolean;
}

/** The layer that is most worth tuning: the hindmost with locks, or else the foremost. */
function firstChoice({ drawing }: Work): number | undefined {
  const layers = rowsOf(drawing).flatMap(({ layer, shows }) => (shows ? [layer] : []));
  return (layers.findLast(({ effect }) => effect.locks) ?? layers[0])?.id;
}

/** Without the files that only undo needs. */
function pruned(work: Work): Work {
  const used = filesUsedBy(work.drawing.layers);
  return { ...work, files: Object.fromEntries(used.map((name) => [name, work.files[name]])) };
}

async function openEditor(portray: () => string | undefined, signal: AbortSignal) {
  let work: Work | undefined;
  const saved = await savedWork({
    room: 'sprite',
    version: 3, // Earlier versions are the same, with fewer keys.
    async restore(data) {
      await prepare(data as Work);
      work = data as Work;
    },
    capture: () => pruned(editor.work),
    portray,
    signal,
  });
  work ??= await meadow();
  await prepare(work);
  const editor = new Editor(work, firstChoice(work));
  editor.watch(() => {
    if (editor.isSettled && editor.work !== work)
      saved.changed(!editor.work.example && editor.drawing.layers.length > 0);
    if (editor.isSettled) work = editor.work;
  });
  return { editor, saved };
}

const iconButton = (label: string, icon: Icon, onClick: () => unknown) =>
  button({ label, icon, kind: 'icon', onClick });

function layersTab(editor: Editor, add: () => void, signal: AbortSignal): HTMLElement[] {
  const tools = [
    iconButton('Bring forward', ArrowUp, () => stepSelected(editor, -1)),
    iconButton('Send back', ArrowDown, () => stepSelected(editor, 1)),
    iconButton('Delete layer', Trash2, () => deleteSelected(editor)),
  ];
  editor.watch(() => tools.forEach((tool) => (tool.disabled = !editor.selected)));
  const bar = h(
    'div',
    { class: 'row layer-tools' },
    button({ label: 'Add', icon: Plus, onClick: add }),
    ...tools,
  );
  return [layerList(editor, signal), bar];
}

function undoButtons(editor: Editor, signal: AbortSignal): HTMLElement[] {
  const [back, forth] = [() => editor.undo(), () => editor.redo()];
  const [undo, redo] = [iconButton('Undo', Undo2, back), iconButton('Redo', Redo2, forth)];
  editor.watch(() => ([undo.disabled, redo.disabled] = [!editor.canUndo, !editor.canRedo]));
  shortcuts({ 'mod+z': back, 'mod+shift+z': forth, 'mod+y': forth }, signal);
  return [undo, redo];
}

export async function mount(context: RoomContext): Promise<Room<SpriteState>> {
  const { root, stage, actions, signal } = context;
  const picture = (): string | undefined =>
    playback.isBuilding
      ? undefined
      : view.player.scene && portray(view.player.scene, view.player.time);
  const [mane, reader, { editor, saved }] = await Promise.all([
    loadMane(),
    loadRigReader(),
    openEditor(picture, signal),
  ]);
  const planner = new Planner(reader, new Cuts(), editor);
  const view = new Stage(stage, planner, editor, signal);
  const status = h('div', { class: 'status', role: 'status', hidden: true });
  const measure = h('p', { class: 'help' });
  const builder = new Builder(mane);
  const playback = new Playback(builder, planner, editor, view.player, () => {
    view.refresh();
    report();
  });
  const loop = startLoop({
    frame: (seconds) => view.frame(seconds),
    slow: () => playback.isBuilding || view.lowerDetail(),
    signal,
  });

  const tasks: string[] = [];
  let queue: Promise<unknown> = Promise.resolve();
  function report(): void {
    const isBald = playback.flats.some(({ finding }) => finding === 'found-no-hair');
    status.textContent =
      tasks[0] ?? (playback.isBuilding ? 'Finding locks…' : isBald ? NO_HAIR : '');
    status.hidden = !status.textContent;
    const size = sizeAt(view.player.scene?.size ?? [0, 0], editor.drawing.scale ?? 1);
    measure.textContent = `${size.join(' × ')} pixels, ${decimal(' s')(secondsOf(editor.drawing))}`;
  }
  /** One at a time, so that each starts from the work that the last one left. */
  function busy(label: string, task: () => Promise<unknown>): Promise<unknown> {
    tasks.push(label);
    report();
    const done = queue.then(task).finally(() => {
      tasks.shift();
      report();
    });
    queue = done.catch(() => undefined);
    return done;
  }

  const open = (read: () => Promise<Work>) =>
    busy('Opening…', async () => {
      const work = await read();
      await prepare(work);
      if (signal.aborted) return;
      const isAdded = editor.drawing.layers.some((layer) => work.drawing.layers.includes(layer));
      if (!isAdded) saved.shelve();
      editor.replace(work, isAdded ? work.drawing.layers.at(-1)?.id : firstChoice(work));
      await playback.scene();
      if (planner.flatWith()?.finding === 'found-no-hair') view.takeBrush('hair');
      view.aim();
    });
  const rules: FileRules = {
    extensions,
    maxBytes: limits.fileBytes,
    open: (files) => open(() => openFiles(files)),
  };
  const add = () =>
    pickFiles({
      ...rules,
      extensions: pictureTypes,
      open: (files) => open(() => addPictures(files, editor.work)),
    });
  const pick = () => pickFiles(rules);
  let isStopped = false;
  addEventListener('keydown', ({ key }) => (isStopped ||= key === 'Escape'), { signal });
  const progress = (share: number) => {
    if (signal.aborted || isStopped) throw new Error('The recording was stopped.');
    status.textContent = `Recording… ${percent(share)}`;
  };
  const record = (format: LoopFormat) =>
    busy('Recording…', async () => {
      isStopped = false;
      const film = new Film(editor.drawing, await playback.scene(), progress);
      root.inert = actions.inert = true; // A change would replace the sprite under it.
      try {
        await loop.hold(() => saveLoop(editor.work, film, format));
      } finally {
        root.inert = actions.inert = false;
      }
    });
  const snap = async () => savePicture(editor.work, await playback.scene(), view.player.time);

  const files = filesTab(editor, measure, {
    record,
    snap,
    saveLayers: () =>
      busy('Saving…', async () => {
        const scene = await playback.scene();
        await saveParts(editor.work, reader, planner.plan(editor.work), scene);
      }),
    pick,
    openBlank: () => open(async () => blank),
    openMeadow: () => open(meadow),
  });
  const tabs = panel([
    { label: 'Layers', icon: Layers, content: layersTab(editor, add, signal) },
    { label: 'Motion', icon: Wind, content: motionTab(planner, editor) },
    { label: 'Scene', icon: CloudSun, content: sceneTab(mane, editor) },
    { label: 'Files', icon: Save, content: files },
  ]);
  const invitation = h(
    'div',
    { class: 'invitation' },
    h('h2', {}, 'Drop a drawing here'),
    h('p', {}, 'A flat picture, PNG layers, OpenRaster or PSD'),
    button({ label: 'Choose files', icon: FolderOpen, kind: 'primary', onClick: pick }),
  );
  root.append(tabs.element);
  stage.append(invitation, status);
  actions.append(...undoButtons(editor, signal));
  offerShelf(saved, context);
  acceptDrops(stage, 'Drop a picture, PNG layers, OpenRaster or PSD', rules, signal);
  editor.watch(() => {
    stage.classList.toggle('empty', editor.drawing.layers.length === 0);
    playback.sync();
    view.refresh();
  });
  // Even work that cannot be played opens, so that it can be mended or replaced.
  await playback.scene().catch(() => undefined);
  view.aim();

  return {
    state: {
      editor,
      view,
      get busy() {
        return tasks.length > 0 || playback.isBuilding;
      },
      get unsaved() {
        return saved.pending;
      },
    },
    dispose() {
      playback.stop();
      builder.dispose();
      planner.cuts.dispose();
      view.player.dispose();
    },
  };
}
