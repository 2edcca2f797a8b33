// Switching a layer's effect puts the old one's tuning aside, for when it is switched back.
import { effectOver, type Effect } from '../../src/player/effect.js';
import type { Layer } from './drawing.js';

export function switchKind(layer: Layer, kind: Effect['kind']): void {
  const { effect, spare } = layer;
  if (kind === effect.kind) return;
  const { [kind]: kept, ...others } = spare ?? {};
  layer.effect = kept ?? { kind };
  layer.spare = { ...others, [effect.kind]: effect };
}

/** Turns a sway's locks or its physics on or off. */
export function switchPart(layer: Layer, part: 'locks' | 'physics', on: boolean): void {
  const { effect, spare } = layer;
  if (on === Boolean(effect[part])) return;
  const { [part]: kept, ...others } = spare ?? {};
  layer.effect = effectOver(effect, { sway: { [part]: on && (kept ?? true) } });
  layer.spare = { ...others, [part]: effect[part] };
}
