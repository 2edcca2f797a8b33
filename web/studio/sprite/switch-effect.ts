// Switching a layer's effect puts the old one's tuning aside, for when it is switched back.
import type { Anchor } from '../../src/index.js';
import type { Layer } from './drawing.js';
import type { Effect } from './effect.js';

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
  layer.effect = { ...effect, [part]: on ? (kept ?? {}) : undefined };
  layer.spare = { ...others, [part]: effect[part] };
}

/** The numbers that suited one anchor do not suit another, so they are dropped. */
export function switchAnchor(layer: Layer, anchor: Anchor): void {
  const { cutoff, strength, frequency, phase, direction, power, travel, ...kept } = layer.effect;
  if (anchor !== (kept.anchor ?? 'top')) layer.effect = { ...kept, anchor };
}
