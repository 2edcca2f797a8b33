import { FolderOpen, Sparkles } from 'lucide';
import { button, checklist, choice, section, toggle } from '../../shell/controls.js';
import { h } from '../../shell/dom.js';
import { pickFiles, type FileRules } from '../../shell/files.js';
import { attempt, toast } from '../../shell/toast.js';
import type { Style } from '../../../src/index.js';
import type { Axis } from '../../../src/scene.js';
import { MISFIT, withFit } from '../open-files.js';
import type { Plan } from '../sitter.js';
import type { Studio } from '../studio.js';
import { FACE_STYLES, STYLES, type Placement } from '../work.js';
import { capitalised, type LiveTab } from './tab.js';

const thumbnails = import.meta.glob<string>('../styles/*.webp', { eager: true, import: 'default' });

const tileOf = <Name extends Style>(style: Name) => ({
  value: style,
  label: capitalised(style),
  image: thumbnails[`../styles/${style}.webp`] ?? '',
});

export function styleTab(studio: Studio, files: FileRules): LiveTab {
  const start = (change: Partial<Plan>): Promise<void> =>
    studio.slowly(() => {
      const { head, source } = studio.sitter;
      if (!studio.start({ head, source, ...change })) toast(MISFIT, 'error');
    });
  const styles = choice<Style | undefined>({
    label: 'Style',
    kind: 'tiles',
    options: STYLES.map(tileOf),
    value: undefined,
    onChange(style = 'long') {
      const { head } = studio.sitter;
      return start({
        head: head === 'none' ? 'mannequin' : head,
        source: { kind: 'style', style },
      });
    },
  });
  const face = checklist({
    label: 'Face',
    kind: 'tiles',
    options: FACE_STYLES.map(tileOf),
    onChange: (style, isWorn) => studio.wear(style, isWorn),
  });
  const faceSection = section('On the face', face.element);
  const mannequin = button({
    label: 'Back to the mannequin',
    onClick() {
      return start({ head: 'mannequin', source: { kind: 'style', style: styles.value ?? 'long' } });
    },
  });
  const head = placementCard('Head', (placement) => {
    const was = studio.sitter.head;
    if (typeof was !== 'string') void start({ head: { ...was, ...placement } });
  });
  const groom = placementCard('Groom', (placement) => {
    const was = studio.sitter.source;
    if (was.kind === 'groom') void start({ source: { ...was, ...placement } });
  });
  const fit = toggle({
    label: 'Fit it to the head',
    value: false,
    onChange(isOn) {
      const { head, source } = studio.sitter;
      return source.kind === 'groom' && start(withFit(studio.mane, head, source, isOn));
    },
  });
  groom.element.append(fit.element);

  function refresh(): void {
    const { source, head: own } = studio.sitter;
    styles.value = source.kind === 'style' ? source.style : undefined;
    head.show(typeof own === 'string' ? undefined : own);
    groom.show(source.kind === 'style' ? undefined : source);
    fit.element.hidden = source.kind !== 'groom';
    fit.value = source.kind === 'groom' && source.fit === true;
    face.value = [...studio.sitter.face.keys()];
    faceSection.hidden = own === 'none';
    mannequin.hidden = own === 'mannequin';
  }

  return {
    label: 'Style',
    icon: Sparkles,
    refresh,
    content: [
      styles.element,
      faceSection,
      section(
        'Your own',
        groom.element,
        head.element,
        button({
          label: 'Open files',
          icon: FolderOpen,
          onClick: () => {
            pickFiles(files);
          },
        }),
        mannequin,
        h(
          'p',
          { class: 'help' },
          'Or drop in a groom (.abc, .hair, .tfx, .mane and others), a head (.glb, .vrm, .obj, .ply), or both.',
        ),
      ),
    ],
  };
}

interface Card {
  element: HTMLElement;
  show(file: ({ name: string } & Partial<Placement>) | undefined): void;
}

/** A file's name, with its scale and up axis if they can be changed. */
function placementCard(title: string, place: (change: Partial<Placement>) => void): Card {
  const name = h('span');
  const scale = h('input', { type: 'number', min: 0, step: 'any', 'aria-label': `${title} scale` });
  scale.addEventListener(
    'change',
    () =>
      void attempt(() => {
        if (!(scale.valueAsNumber > 0)) throw new Error('The scale must be a number above 0.');
        place({ scale: scale.valueAsNumber });
      }),
  );
  const up = choice<Axis>({
    label: `${title} up axis`,
    kind: 'segmented',
    options: (['x', 'y', 'z'] as const).map((value) => ({ value, label: value.toUpperCase() })),
    value: 'y',
    onChange: (axis) => {
      place({ up: axis });
    },
  });
  const fields = h(
    'div',
    { class: 'row' },
    h('label', { class: 'help' }, 'Metres a unit', scale),
    h('div', { class: 'help' }, 'Up', up.element),
  );
  const element = h(
    'div',
    { class: 'file-card' },
    h('p', {}, h('b', {}, title), ' ', name),
    fields,
  );
  return {
    element,
    show(file) {
      element.hidden = !file;
      fields.hidden = !file?.scale;
      name.textContent = file?.name ?? '';
      scale.value = String(Number(file?.scale?.toPrecision(4) ?? 1));
      up.value = (file?.up?.replace('-', '') ?? 'y') as Axis;
    },
  };
}
