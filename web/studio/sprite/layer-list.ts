// The list of layers, front first.
import { Eye, EyeOff, Folder, GripVertical } from 'lucide';
import { button } from '../shell/controls.js';
import { h, icon } from '../shell/dom.js';
import type { Layer } from './drawing.js';
import type { Editor } from './editor.js';
import type { Effect } from './effect.js';
import { thumbnail } from './pictures.js';
import { dragToReorder } from './reorder.js';
import { switchKind, switchPart } from './switch-effect.js';
import { moveLayer, rowsOf, takeLayer, type Row } from './tree.js';

const EFFECTS = ['Still', 'Sway', 'Locks', 'Physics', 'Flutter', 'Classic'];

const labelOf = ({ kind, locks, physics }: Effect) =>
  EFFECTS.find((label) => label.toLowerCase() === (physics ? 'physics' : locks ? 'locks' : kind));

/** The three kinds of sway keep each other's numbers. */
function switchTo(label: string, layer: Layer): void {
  if (label === 'Still' || label === 'Flutter' || label === 'Classic')
    return switchKind(layer, label.toLowerCase() as Lowercase<typeof label>);
  switchKind(layer, 'sway');
  switchPart(layer, 'locks', label !== 'Sway');
  switchPart(layer, 'physics', label === 'Physics');
}

function effectMenu(editor: Editor, { id, name, effect }: Layer): HTMLElement {
  const menu = h(
    'select',
    {
      class: effect.kind === 'still' ? 'effect' : 'effect moves',
      'aria-label': `Effect of ${name}`,
    },
    ...EFFECTS.map((label) => h('option', { selected: label === labelOf(effect) }, label)),
  );
  menu.addEventListener('change', () => {
    editor.editLayer((layer) => switchTo(menu.value, layer), id);
    editor.select(id);
  });
  return menu;
}

/** Deletes the selected layer, and selects the one that takes its row. */
export function deleteSelected(editor: Editor): void {
  const { selected } = editor;
  if (!selected) return;
  const index = rowsOf(editor.drawing).findIndex(({ layer }) => layer === selected);
  editor.edit((drawing) => takeLayer(drawing, selected.id));
  const rows = rowsOf(editor.drawing);
  editor.select((rows[index] ?? rows.at(-1))?.layer.id);
}

/** Moves the selected layer a place up (-1) or down (1) the list, into and out of groups. */
export function stepSelected(editor: Editor, step: number): void {
  const id = editor.selected?.id;
  if (id === undefined) return;
  const { from } = takeLayer(structuredClone(editor.drawing), id);
  editor.edit((drawing) => moveLayer(drawing, id, from + step));
}

function rowElement(editor: Editor, { layer, depth, shows }: Row): HTMLElement {
  const { id, name, image, hidden, blend = 'normal' } = layer;
  const pick = h(
    'button',
    { type: 'button', class: 'pick', title: name },
    h(
      'span',
      { class: 'thumbnail' },
      image
        ? h('img', { src: thumbnail(editor.work, image), alt: '', draggable: 'false' })
        : icon(Folder),
    ),
    h(
      'span',
      { class: 'name' },
      name,
      blend !== 'normal' && h('small', {}, blend.replace('-', ' ')),
    ),
  );
  pick.addEventListener('click', () => editor.select(id));
  const eye = button({
    label: `${hidden ? 'Show' : 'Hide'} ${name}`,
    icon: hidden ? EyeOff : Eye,
    kind: 'icon',
    onClick: () => editor.editLayer((each) => (each.hidden = !hidden), id),
  });
  const grip = h('span', { class: 'grip' }, icon(GripVertical));
  const row = h(
    'li',
    { 'data-id': id, class: !shows && 'unseen' },
    grip,
    pick,
    (image || layer.together) && effectMenu(editor, layer),
    eye,
  );
  row.style.setProperty('--depth', String(depth));
  return row;
}

function keyDown(list: HTMLElement, editor: Editor, event: KeyboardEvent): void {
  if (event.target instanceof HTMLSelectElement) return;
  const rows = rowsOf(editor.drawing);
  const id = Number((event.target as Element).closest('li')?.dataset.id);
  const index = rows.findIndex(({ layer }) => layer.id === id);
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step && event.key !== 'Delete' && event.key !== 'Backspace') return;
  event.preventDefault();
  list.querySelector<HTMLElement>(`[data-id='${id}'] .pick`)?.focus();
  editor.select(id);
  if (!step) deleteSelected(editor);
  else if (event.altKey || event.shiftKey) stepSelected(editor, step);
  else editor.select(rows[index + step]?.layer.id ?? id);
}

export function layerList(editor: Editor, signal: AbortSignal): HTMLElement {
  const list = h('ul', { class: 'layers', 'aria-label': 'Layers, front first' });
  list.addEventListener('keydown', (event) => keyDown(list, editor, event));
  dragToReorder(list, editor, signal);

  let shown: { rows: string; files: unknown; selection?: number } = { rows: '', files: null };
  editor.watch(() => {
    const rows = rowsOf(editor.drawing);
    const selection = editor.selected?.id;
    const focused = list.contains(document.activeElement) ? document.activeElement : null;
    const looks = JSON.stringify(
      rows.map(({ layer, depth }) => [
        layer.id,
        layer.name,
        layer.hidden,
        layer.blend,
        labelOf(layer.effect),
        depth,
      ]),
    );
    const isNew = looks !== shown.rows || editor.work.files !== shown.files;
    if (!isNew && selection === shown.selection) return;
    shown = { rows: looks, files: editor.work.files, selection };
    const owner = Number(focused?.closest('li')?.dataset.id);
    if (isNew) list.replaceChildren(...rows.map((row) => rowElement(editor, row)));

    // Tab stops in one row; the arrows do the rest.
    rows.forEach(({ layer: { id } }, i) => {
      const controls = list.children[i].querySelectorAll<HTMLElement>('button, select');
      controls[0].ariaCurrent = id === selection ? 'true' : null;
      for (const each of controls) each.tabIndex = id === (selection ?? rows[0].layer.id) ? 0 : -1;
    });
    const current = list.querySelector<HTMLElement>('[aria-current]');
    const kind = ['.effect', '.button'].find((each) => focused?.matches(each));
    if (!focused) current?.scrollIntoView({ block: 'nearest' });
    else
      (
        (kind && list.querySelector<HTMLElement>(`[data-id='${owner}'] ${kind}`)) ||
        current
      )?.focus();
  });
  return list;
}
