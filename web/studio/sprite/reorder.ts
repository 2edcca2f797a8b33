// Dragging a row of the layer list to another place. A finger drags by the grip, and else scrolls.
import type { Editor } from './editor.js';
import { moveLayer, rowsOf, takeLayer } from './tree.js';

const SLOP = 5;
const INDENT = 16; // as in sprite.css
const SCROLL_ZONE = 32;

function beginDrag(list: HTMLElement, editor: Editor, id: number, start: PointerEvent) {
  const rest = structuredClone(editor.drawing);
  const { slots, from } = takeLayer(rest, id);
  const staying = rowsOf(rest).map(({ layer }) => layer.id);
  const all = [...list.querySelectorAll('li')];
  const rows = all.filter((row) => staying.includes(Number(row.dataset.id)));
  const lifted = all.filter((row) => !rows.includes(row));
  const page = list.closest('.page');
  let to = from;

  const heightOf = (slot: number) => {
    const [over, under] = [rows[slots[slot].row - 1], rows[slots[slot].row]];
    const gap = under?.offsetTop ?? (over ? over.offsetTop + over.offsetHeight : 0);
    // The lifted rows leave a tall gap, and its middle is nearest to where they were.
    return slots[slot].row === slots[from].row
      ? lifted[0].offsetTop + lifted[0].offsetHeight / 2
      : gap;
  };
  return {
    move({ clientX, clientY }: PointerEvent) {
      const y = clientY - list.getBoundingClientRect().top;
      const depth = slots[from].depth + (clientX - start.clientX) / INDENT;
      // Where a group ends, slots share a height, and the pointer's side picks one.
      const misses = slots.map(
        (slot, i) => Math.abs(heightOf(i) - y) + 0.01 * Math.abs(slot.depth - depth),
      );
      to = misses.indexOf(Math.min(...misses));
      for (const row of lifted) row.classList.add('lifted');
      list.classList.toggle('aiming', to !== from);
      list.style.setProperty('--aim', `${heightOf(to)}px`);
      list.style.setProperty('--depth', String(slots[to].depth));
    },
    scroll({ clientY }: PointerEvent) {
      const { top = 0, bottom = 0 } = page?.getBoundingClientRect() ?? {};
      const over =
        Math.max(clientY - bottom + SCROLL_ZONE, 0) + Math.min(clientY - top - SCROLL_ZONE, 0);
      page?.scrollBy(0, over / 4);
    },
    end(isDropped: boolean) {
      for (const row of lifted) row.classList.remove('lifted');
      list.classList.remove('aiming');
      if (!isDropped) return;
      editor.select(id);
      editor.edit((drawing) => moveLayer(drawing, id, to));
    },
  };
}

export function dragToReorder(list: HTMLElement, editor: Editor, closing: AbortSignal): void {
  list.addEventListener('pointerdown', (start) => {
    const target = start.target as Element;
    const row = target.closest('li');
    if (!row || start.button !== 0 || !start.isPrimary) return;
    if (!target.closest(start.pointerType === 'touch' ? '.grip' : '.grip, .pick')) return;
    const ended = new AbortController();
    const signal = AbortSignal.any([ended.signal, closing]);
    let drag: ReturnType<typeof beginDrag> | undefined;
    let last = start;

    const scroll = () => {
      if (signal.aborted) return;
      drag?.scroll(last);
      drag?.move(last);
      requestAnimationFrame(scroll);
    };
    const move = (event: PointerEvent) => {
      last = event;
      if (!drag && Math.hypot(event.x - start.x, event.y - start.y) < SLOP) return;
      drag ??= beginDrag(list, editor, Number(row.dataset.id), start);
      drag.move(event);
    };
    const end = ({ type }: PointerEvent) => {
      ended.abort();
      drag?.end(type === 'pointerup');
    };
    addEventListener('pointermove', move, { signal });
    addEventListener('pointerup', end, { signal });
    addEventListener('pointercancel', end, { signal });
    scroll();
  });
}
