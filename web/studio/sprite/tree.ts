// The stack of layers as the list shows it, front first, and the places that a layer can move to.
import type { Layer } from './drawing.js';

interface Stack {
  layers: Layer[];
}

export interface Row {
  layer: Layer;
  depth: number;
  /** Neither it nor any group around it is hidden. */
  shows: boolean;
}

/** A gap in the list, which lies just over row number `row`. */
export interface Slot {
  list: Layer[];
  index: number;
  depth: number;
  row: number;
}

export function rowsOf({ layers }: Stack, depth = 0, within = true): Row[] {
  return [...layers].reverse().flatMap((layer) => {
    const shows = within && !layer.hidden;
    return [{ layer, depth, shows }, ...rowsOf({ layers: layer.layers ?? [] }, depth + 1, shows)];
  });
}

export function findLayer(stack: Stack, id: number | undefined): Layer | undefined {
  return rowsOf(stack).find((row) => row.layer.id === id)?.layer;
}

/** From the top of the list to its bottom. */
function slotsOf(stack: Stack): Slot[] {
  const slots: Slot[] = [];
  let row = 0;
  const visit = (list: Layer[], depth: number) => {
    for (let index = list.length; index > 0; index--) {
      slots.push({ list, index, depth, row: row++ });
      const inner = list[index - 1]?.layers;
      if (inner) visit(inner, depth + 1);
    }
    slots.push({ list, index: 0, depth, row });
  };
  visit(stack.layers, 0);
  return slots;
}

/** Takes a layer out. `from` is where it was, among the `slots` that are left. */
export function takeLayer(stack: Stack, id: number) {
  const gap = slotsOf(stack).find(({ list, index }) => list[index]?.id === id);
  const layer = gap?.list.splice(gap.index, 1)[0];
  if (!gap || !layer) throw new Error('That layer is gone.');
  const slots = slotsOf(stack);
  const from = slots.findIndex(({ list, index }) => list === gap.list && index === gap.index);
  return { layer, slots, from };
}

/** Moves a layer to one of the slots that `takeLayer` lists. */
export function moveLayer(stack: Stack, id: number, to: number): void {
  const { layer, slots, from } = takeLayer(stack, id);
  const slot = slots[to] ?? slots[from];
  slot?.list.splice(slot.index, 0, layer);
}
