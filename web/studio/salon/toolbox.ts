// The buttons round the lion. Each is a picture, with its name for screen readers and tooltips.
import { h } from '../shell/dom.js';
import { attempt } from '../shell/toast.js';
import type { Game } from './game.js';
import { SCENE } from './kit.js';
import { type PaintName, PAINTS } from './paints.js';
import { picture } from './pictures.js';
import { type ToolName, TOOLS } from './tools.js';

const WOBBLE = { rotate: ['0deg', '-16deg', '14deg', '-10deg', '6deg', '0deg'] };

/** Draws the eye to a button, or says no. */
export function wobble(element: Element): void {
  if (!matchMedia('(prefers-reduced-motion)').matches) element.animate(WOBBLE, 600);
}

/** A radio button, so that the arrow keys and screen readers know it. */
class Option {
  readonly #input: HTMLInputElement;
  readonly element: HTMLElement;

  constructor(
    group: string,
    label: string,
    face: Node | undefined,
    readonly isChosen: () => boolean,
    readonly choose: () => void,
  ) {
    this.#input = h('input', { type: 'radio', name: `salon-${group}`, 'aria-label': label });
    this.#input.addEventListener('click', choose);
    this.element = h('label', { class: 'salon-button', title: label }, this.#input, face);
  }

  show(): void {
    this.#input.checked = this.isChosen();
  }
}

function tray(name: string, label: string, options: readonly Option[]): HTMLElement {
  const attributes = { class: `salon-tray salon-${name}`, role: 'radiogroup', 'aria-label': label };
  return h('div', attributes, ...options.map(({ element }) => element));
}

function pushButton(label: string, face: Node | undefined, act: () => unknown): HTMLElement {
  const element = h(
    'button',
    { type: 'button', class: 'salon-button', 'aria-label': label, title: label },
    face,
  );
  element.addEventListener('click', () => void attempt(() => act() === false && wobble(element)));
  return element;
}

export class Toolbox {
  readonly element: HTMLElement;
  /** The part of the stage that is left for the lion. */
  readonly free: HTMLElement;
  readonly toyButton: HTMLElement;
  readonly tools: Map<ToolName, Option>;
  /** By their kinds. */
  readonly accessories: Option[];
  readonly #options: Option[];

  constructor(
    private readonly game: Game,
    thumbnails: readonly string[],
    private readonly chosen: () => void,
  ) {
    const tools = (Object.keys(TOOLS) as ToolName[]).map((tool) => {
      const isChosen = () => game.tool === tool && !game.showsToy;
      return [
        tool,
        new Option('tool', TOOLS[tool].label, picture(tool), isChosen, () => this.#take({ tool })),
      ] as const;
    });
    this.tools = new Map(tools);

    const paints = (Object.keys(PAINTS) as PaintName[]).map((paint) => {
      const option = new Option(
        'paint',
        paint,
        undefined,
        () => game.paint === paint,
        () => this.#take({ tool: 'spray', paint }),
      );
      option.element.style.setProperty(
        '--face',
        `linear-gradient(${[...PAINTS[paint], PAINTS[paint].at(-1)].join()})`,
      );
      return option;
    });

    this.accessories = SCENE.accessories.flatMap(({ name }, accessory) => {
      if (name === 'band') return [];
      const label = name[0].toUpperCase() + name.slice(1);
      const face = h('img', { src: thumbnails[accessory], alt: '', draggable: 'false' });
      return new Option(
        'accessory',
        label,
        face,
        () => game.accessory === accessory,
        () => this.#take({ tool: 'decorate', accessory }),
      );
    });

    this.toyButton = pushButton('Show the toy', undefined, () => {
      game.view.toy.faceFront();
      this.#take({ showsToy: !game.showsToy });
    });
    this.toyButton.classList.add('salon-toy');
    const history = h(
      'div',
      { class: 'salon-history' },
      pushButton('Undo', picture('undo'), () => game.travel('undo')),
      pushButton('Redo', picture('redo'), () => game.travel('redo')),
      pushButton('Start again', picture('again'), () => game.startAgain()),
    );
    this.free = h('div', { class: 'salon-free' }, history, this.toyButton);
    this.element = h(
      'div',
      { class: 'salon-toolbox' },
      tray('tools', 'Tools', [...this.tools.values()]),
      tray('paints', 'Colours', paints),
      tray('accessories', 'Things to wear', this.accessories),
      this.free,
    );
    this.#options = [...this.tools.values(), ...paints, ...this.accessories];
    this.#show();
  }

  #take(choice: Partial<Pick<Game, 'tool' | 'paint' | 'accessory' | 'showsToy'>>): void {
    this.game.release();
    Object.assign(this.game, { showsToy: false }, choice);
    this.#show();
    this.chosen();
  }

  #show(): void {
    const { tool, paint, showsToy } = this.game;
    for (const option of this.#options) option.show();
    this.element.dataset.tool = showsToy ? 'toy' : tool;
    this.element.style.setProperty(
      '--paint',
      paint === 'Rainbow' ? 'url(#salon-rainbow)' : PAINTS[paint][0],
    );
    this.toyButton.ariaPressed = String(showsToy);
  }
}
