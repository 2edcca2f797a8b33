import { Eraser, Hand as HandIcon, Ribbon, Scissors, ShowerHead, SprayCan } from 'lucide';
import { choice, dock } from '../shell/controls.js';
import { h, icon, type Icon } from '../shell/dom.js';
import { Comb, Dryer } from '../shell/icons.js';
import { shortcuts } from '../shell/shortcuts.js';
import type { Hand } from './hand.js';
import { DYES } from './palette.js';
import type { ToolName } from './tools.js';

const TOOLS: readonly { value: ToolName; label: string; icon: Icon; hint: string }[] = [
  {
    value: 'move',
    label: 'Move',
    icon: HandIcon,
    hint: 'Drag the head to shake it, or beside it to look round',
  },
  { value: 'comb', label: 'Comb', icon: Comb, hint: 'Drag through the hair to comb it' },
  { value: 'scissors', label: 'Scissors', icon: Scissors, hint: 'Swipe across the hair to cut it' },
  { value: 'spray', label: 'Spray', icon: SprayCan, hint: 'Press on the hair to colour it' },
  { value: 'shower', label: 'Shower', icon: ShowerHead, hint: 'Press and hold to soak the hair' },
  { value: 'dryer', label: 'Dryer', icon: Dryer, hint: 'Press and hold to blow it dry' },
  {
    value: 'tie',
    label: 'Tie',
    icon: Ribbon,
    hint: 'Tap the head to tie the hair there',
  },
];

/** What floats over the stage: the tools, the chosen one's settings, and a line on how to use it. */
export function toolbar(hand: Hand, signal: AbortSignal): HTMLElement[] {
  const { settings } = hand;
  const extras: Partial<Record<ToolName, HTMLElement>> = {
    comb: choice({
      label: 'Combed hair',
      kind: 'segmented',
      options: [
        { value: false, label: 'Loose' },
        { value: true, label: 'With gel' },
      ],
      value: settings.gel,
      onChange: (gel) => (settings.gel = gel),
    }).element,
    spray: choice<string | undefined>({
      label: 'Paint',
      kind: 'swatches',
      options: [...DYES, { value: undefined, label: 'Take paint off', icon: Eraser }],
      value: settings.paint,
      onChange: (paint) => (settings.paint = paint),
    }).element,
  };
  const hint = h('p', { class: 'hint' });
  const extra = dock('bottom');
  extra.classList.add('extra');

  const take = (name: ToolName): void => {
    const tool = TOOLS.find(({ value }) => value === name);
    hand.tool = tools.value = name;
    hand.cursor.replaceChildren(
      ...(tool && name !== 'shower' && name !== 'dryer' ? [icon(tool.icon)] : []),
    );
    hint.textContent = tool?.hint ?? '';
    extra.hidden = !extras[name];
    extra.replaceChildren(extras[name] ?? '');
  };
  const tools = choice({
    label: 'Tool',
    kind: 'tools',
    options: TOOLS,
    value: hand.tool,
    onChange: take,
  });
  take(hand.tool);
  shortcuts(
    Object.fromEntries(
      TOOLS.map(({ value }, i) => [
        i + 1,
        () => {
          take(value);
        },
      ]),
    ),
    signal,
  );
  return [hand.cursor, hint, dock('bottom', tools.element), extra];
}
