import { Wind as WindIcon } from 'lucide';
import type { Look } from '../../../src/index.js';
import { section, slider, toggle } from '../../shell/controls.js';
import { widening } from '../detail.js';
import type { Studio } from '../studio.js';
import type { Wind } from '../work.js';
import type { LiveTab } from './tab.js';

const BEARINGS = ['Behind', 'Its right', 'In front', 'Its left', 'Behind'];

export function feelTab(studio: Studio): LiveTab {
  const wind = (key: keyof Wind) => ({
    value: studio.surroundings.wind[key],
    onInput(value: number) {
      studio.set({ wind: { ...studio.surroundings.wind, [key]: value } });
    },
  });
  const setLook = (change: Partial<Look>): void => {
    Object.assign(studio.sitter.look, change);
    studio.changed();
  };

  const speed = slider({
    label: 'Speed',
    min: 0,
    max: 10,
    format: (speed) => `${speed.toFixed(1)} m/s`,
    ...wind('speed'),
  });
  const from = slider({
    label: 'From',
    min: -180,
    max: 180,
    step: 5,
    track: 'var(--line)',
    format: (angle) => `${BEARINGS[Math.round(angle / 90) + 2]}, ${angle}°`,
    ...wind('from'),
  });
  const gust = slider({ label: 'Gusts', min: 0, max: 1, ...wind('gust') });
  const stiffness = slider({
    label: 'Stiffness',
    min: -2,
    max: 6,
    step: 0.5,
    value: 0,
    format: (power) => `× ${Number((2 ** power).toPrecision(2))}`,
    onChange: (power) => {
      studio.setFibre({ stiffness: 2 ** power });
    },
  });
  const friction = slider({
    label: 'Friction',
    min: 0,
    max: 1,
    step: 0.05,
    value: 0,
    onChange: (value) => {
      studio.setFibre({ friction: value });
    },
  });
  const shine = slider({
    label: 'Shine',
    min: 0,
    max: 1,
    value: 0,
    onInput: (value) => {
      setLook({ roughness: 1 - value });
    },
  });
  const toon = toggle({
    label: 'Cartoon',
    value: false,
    onChange: (on) => {
      // A cartoon's locks are as many however few the strands are, and so need no widening.
      const { look, hair } = studio.sitter;
      setLook({ toon: on, width: look.width * widening(hair.hair.strandCount) ** (on ? -1 : 1) });
    },
  });

  return {
    label: 'Feel',
    icon: WindIcon,
    refresh() {
      const { fibre, look } = studio.sitter;
      stiffness.value = Math.log2(fibre.stiffness);
      friction.value = fibre.friction;
      shine.value = 1 - look.roughness;
      toon.value = look.toon;
      ({ speed: speed.value, from: from.value, gust: gust.value } = studio.surroundings.wind);
    },
    content: [
      section('Wind', speed.element, from.element, gust.element),
      section('Material', stiffness.element, friction.element, shine.element, toon.element),
    ],
  };
}
