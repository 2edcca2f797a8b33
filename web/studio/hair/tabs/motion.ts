import { Activity } from 'lucide';
import type { Preset } from '../../../src/index.js';
import { choice, section } from '../../shell/controls.js';
import { h } from '../../shell/dom.js';
import { presetOf, PRESETS, RAMPS } from '../direction.js';
import type { Studio } from '../studio.js';
import { clipsOf } from '../work.js';
import { rampEditor } from './ramp.js';
import { capitalised, type LiveTab } from './tab.js';

const SHARE = {
  toValue: (height: number) => height,
  toHeight: (value: number) => value,
  format: (value: number) => `${Math.round(100 * value)}%`,
};
/** From a tenth to ten thousand, with 1 on a step of the handles. */
const FACTOR = {
  toValue: (height: number) => 10 ** (5 * height - 1),
  toHeight: (value: number) => (Math.log10(value) + 1) / 5,
  format: (value: number) => `× ${Number(value.toPrecision(2))}`,
};

export function motionTab(studio: Studio): LiveTab {
  const clips = h('select', { 'aria-label': 'Clip' });
  clips.addEventListener('change', () => {
    void studio.play(clips.value ? Number(clips.value) : undefined);
  });
  const noClips = h(
    'p',
    { class: 'help' },
    'Open a character with clips (.glb, .vrm) to see its hair as it moves.',
  );
  const presets = choice<Preset | undefined>({
    label: 'Preset',
    kind: 'chips',
    options: PRESETS.map((value) => ({ value, label: capitalised(value) })),
    value: undefined,
    onChange: (preset = 'natural') => studio.setDirection(studio.mane.preset(preset)),
  });
  const ramps = RAMPS.map((name) =>
    rampEditor({
      label: capitalised(name),
      ...(name === 'stiffness' ? FACTOR : SHARE),
      onChange: (ramp) => studio.setDirection({ [name]: ramp }),
    }),
  );

  return {
    label: 'Motion',
    icon: Activity,
    refresh() {
      const { head, clip, direction } = studio.sitter;
      const options = clipsOf(head).map(({ name }, value) =>
        h('option', { value }, name || `Clip ${value + 1}`),
      );
      clips.replaceChildren(h('option', { value: '' }, 'None'), ...options);
      clips.value = String(clip ?? '');
      [clips.hidden, noClips.hidden] = [!options.length, options.length > 0];
      presets.value = presetOf(studio.mane, direction);
      RAMPS.forEach((name, i) => (ramps[i].value = direction[name]));
    },
    content: [
      section('Clip', clips, noClips),
      section('Preset', presets.element),
      section(
        'From root to tip',
        ...ramps.map(({ element }) => element),
        h(
          'p',
          { class: 'help' },
          'Damping calms a swing, and shape pulls the hair back to how it was styled.',
        ),
      ),
    ],
  };
}
