import { Palette } from 'lucide';
import { Color } from 'three';
import type { Look, Vec3 } from '../../../src/index.js';
import { choice, section, slider } from '../../shell/controls.js';
import { h } from '../../shell/dom.js';
import { DYES, PIGMENTS, SKINS } from '../palette.js';
import type { Studio } from '../studio.js';
import type { LiveTab } from './tab.js';

export function colourTab(studio: Studio): LiveTab {
  const setLook = (change: Partial<Look>): void => {
    Object.assign(studio.sitter.look, change);
    studio.changed();
    refresh();
  };
  const dyeWith = (css: string): void => {
    setLook({ dyed: true, color: new Color(css).toArray() as Vec3 });
  };

  const pigments = choice<(typeof PIGMENTS)[number] | undefined>({
    label: 'Natural colour',
    kind: 'swatches',
    options: PIGMENTS.map((value) => ({ value, label: value.label, color: value.color })),
    value: undefined,
    onChange(pigment) {
      if (pigment) setLook({ dyed: false, melanin: pigment.melanin, redness: pigment.redness });
    },
  });
  const pigment = (label: string, key: 'melanin' | 'redness', colors: string) =>
    slider({
      label,
      min: 0,
      max: 1,
      value: 0,
      track: `linear-gradient(90deg, ${colors})`,
      onInput: (value) => {
        setLook({ dyed: false, [key]: value });
      },
    });
  const melanin = pigment('Melanin', 'melanin', '#efe6d2, #c5a468, #6b4a2f, #3a281f, #1a1315');
  const redness = pigment('Redness', 'redness', '#7d7062, #c2561c');
  const dyes = choice({
    label: 'Dye',
    kind: 'swatches',
    options: DYES,
    value: '',
    onChange: dyeWith,
  });
  const anyDye = h('input', {
    type: 'color',
    class: 'any-colour',
    'aria-label': 'Any dye',
    title: 'Any dye',
  });
  anyDye.addEventListener('input', () => {
    dyeWith(anyDye.value);
  });
  const skins = choice({
    label: 'Skin',
    kind: 'swatches',
    options: SKINS,
    value: studio.surroundings.skin,
    onChange: (skin) => {
      studio.set({ skin });
    },
  });

  function refresh(): void {
    const { look } = studio.sitter;
    const dye = `#${new Color(...look.color).getHexString()}`;
    melanin.value = look.melanin;
    redness.value = look.redness;
    pigments.value = PIGMENTS.find(
      (each) => !look.dyed && each.melanin === look.melanin && each.redness === look.redness,
    );
    dyes.value = look.dyed ? dye : '';
    anyDye.value = dye;
    skins.value = studio.surroundings.skin;
  }

  return {
    label: 'Colour',
    icon: Palette,
    refresh,
    content: [
      section('Natural', pigments.element, melanin.element, redness.element),
      section('Dye', h('div', { class: 'dyes' }, dyes.element, anyDye)),
      section('Skin', skins.element),
    ],
  };
}
