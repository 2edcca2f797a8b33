import { Plus, Ribbon, Trash2 } from 'lucide';
import { button, choice, slider, toggle } from '../../shell/controls.js';
import { h } from '../../shell/dom.js';
import type { Studio } from '../studio.js';
import { bearingOf, MOST_TIES, newTie, pointAt, type Bearing } from '../ties.js';
import type { Tie } from '../work.js';
import { capitalised, type LiveTab } from './tab.js';

const KINDS = ['tail', 'braid', 'bun'] as const;

function sideOf(round: number): string {
  const angle = Math.round(Math.abs(round));
  if (angle % 180 === 0) return angle ? 'Behind' : 'In front';
  return `Its ${round > 0 ? 'left' : 'right'}, ${angle}°`;
}

export function tiesTab(studio: Studio): LiveTab {
  const present = (): readonly Tie[] => studio.ties ?? [];

  function card(index: number) {
    const change = (to: Partial<Tie>) =>
      studio.setTies(present().with(index, { ...present()[index], ...to }));
    const turn = (to: Partial<Bearing>) =>
      change({ point: pointAt({ ...bearingOf(present()[index].point), ...to }) });
    // A width suits only the kind and the radius that it was set with.
    const kind = choice<Tie['kind']>({
      label: 'Kind',
      kind: 'segmented',
      options: KINDS.map((value) => ({ value, label: capitalised(value) })),
      value: 'tail',
      onChange: (kind) => change({ kind, width: 0 }),
    });
    // It runs through the back of the head, where most ties are.
    const round = slider({
      label: 'Round',
      min: 0,
      max: 360,
      step: 5,
      value: 180,
      track: 'var(--line)',
      format: (angle) => sideOf(angle > 180 ? angle - 360 : angle),
      onChange: (round) => turn({ round }),
    });
    const height = slider({
      label: 'Height',
      min: -40,
      max: 85,
      step: 5,
      value: 0,
      format: (angle) => `${Math.round(angle)}°`,
      onChange: (height) => turn({ height }),
    });
    const thickness = slider({
      label: 'Thickness',
      min: 0.05,
      max: 0.3,
      step: 0.005,
      value: 0.15,
      onChange: (radius) => change({ radius, width: 0 }),
    });
    const pair = toggle({
      label: 'One on each side',
      value: false,
      onChange: (mirrored) => change({ mirrored }),
    });
    const remove = button({
      label: 'Take it out',
      icon: Trash2,
      kind: 'icon',
      onClick: () => studio.setTies(present().toSpliced(index, 1)),
    });
    const element = h(
      'div',
      { class: 'file-card tie-card', role: 'group', 'aria-label': `Tie ${index + 1}` },
      h('div', { class: 'row' }, kind.element, remove),
      ...[round, height, thickness, pair].map((control) => control.element),
    );
    const show = (tie: Tie): void => {
      const bearing = bearingOf(tie.point);
      [round.value, height.value] = [(bearing.round + 360) % 360, bearing.height];
      [kind.value, thickness.value, pair.value] = [tie.kind, tie.radius, tie.mirrored];
    };
    return { element, show };
  }

  // Cards are kept, so that the control in use keeps the focus.
  const cards: ReturnType<typeof card>[] = [];
  const list = h('div', { class: 'ties' });
  const help = h('p', { class: 'help' });
  const add = button({
    label: 'Add a tie',
    icon: Plus,
    onClick: () => studio.setTies([...present(), newTie(present())]),
  });

  return {
    label: 'Ties',
    icon: Ribbon,
    content: [list, add, help],
    refresh() {
      const ties = present();
      for (const { element } of cards.splice(ties.length)) element.remove();
      ties.forEach((tie, i) => {
        if (!cards[i]) list.append((cards[i] = card(i)).element);
        cards[i].show(tie);
      });
      list.hidden = !ties.length;
      add.disabled = !studio.ties || ties.length >= MOST_TIES;
      help.textContent = studio.ties
        ? 'Each hair goes to the nearest tie. With the Tie tool, tap the head to move a tie there.'
        : 'Ties are for a style that grows on the scalp. Choose one under Style.';
    },
  };
}
