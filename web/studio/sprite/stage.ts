// The picture, the handles over it, and the buttons that float on it.
import {
  Maximize,
  Minimize,
  Move,
  Paintbrush,
  Pause,
  PenLine,
  Play,
  Rainbow,
  ZoomOut,
} from 'lucide';
import type { Vec2 } from '../../src/index.js';
import { SpritePlayer, type RigMark } from '../../src/player/index.js';
import { button, choice, dock } from '../shell/controls.js';
import { h, icon, watchSize, type Icon } from '../shell/dom.js';
import { trackPointer, type Point } from '../shell/pointer.js';
import { shortcuts } from '../shell/shortcuts.js';
import { toast } from '../shell/toast.js';
import { Brushes, marksOf } from './brushes.js';
import { Camera, type Box } from './camera.js';
import type { Editor } from './editor.js';
import { dragHandle, drawGuide, paintMark, panOrPick, type Gesture } from './gestures.js';
import { effectHandles, moveHandle, type Handle } from './handles.js';
import { Overlay } from './overlay.js';
import type { Planner } from './planner.js';
import { boxOf, leavesOf } from './selection.js';
import { Tint } from './tint.js';

const CURSORS = { x: 'ew-resize', y: 'ns-resize', both: 'move' };
const LEAST_DETAIL = 0.35;

function relabel(element: HTMLElement, label: string, shapes: Icon): void {
  element.ariaLabel = element.title = label;
  element.replaceChildren(icon(shapes));
}

export class Stage {
  readonly player: SpritePlayer;
  readonly camera = new Camera();
  readonly tint: Tint;
  playing = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  /** The share of the screen's resolution that is drawn while it plays. */
  detail = 1;

  readonly #canvas = h('canvas');
  readonly #surface = h('div', { class: 'surface' }, this.#canvas);
  readonly #overlay = new Overlay(this.camera);
  readonly #brushes = new Brushes(() => this.refresh());
  readonly #tools = choice({
    label: 'Tool',
    kind: 'segmented',
    options: [
      { value: 'tune', label: 'Tune', icon: Move },
      { value: 'guide', label: 'Guide', icon: PenLine },
      { value: 'brush', label: 'Brush', icon: Paintbrush },
    ],
    value: 'tune',
    onChange: () => this.refresh(),
  });
  readonly #buttons = {
    locks: button({
      label: 'Show locks',
      icon: Rainbow,
      kind: 'icon',
      onClick: () => this.#toggleLocks(),
    }),
    play: button({ label: 'Pause', icon: Pause, kind: 'icon', onClick: () => this.#togglePlay() }),
    all: button({ label: 'Show all', icon: ZoomOut, kind: 'icon', onClick: () => this.#showAll() }),
    full: button({ label: 'Full screen', kind: 'icon', onClick: () => this.#toggleFull() }),
  };
  #gesture: Gesture | undefined;
  #hovered: Point | undefined;
  #isFull = false;
  #isStale = true;
  /** What lies over the picture is out of date, though the picture may not be. */
  #isMisplaced = false;

  constructor(
    private readonly element: HTMLElement,
    private readonly planner: Planner,
    private readonly editor: Editor,
    signal: AbortSignal,
  ) {
    this.player = new SpritePlayer(this.#canvas);
    this.tint = new Tint(planner.cuts);
    const { locks, play, all, full } = this.#buttons;
    element.append(
      this.#surface,
      this.tint.element,
      this.#overlay.element,
      this.#brushes.element,
      dock('bottom', this.#tools.element, locks, play, all, full),
    );
    this.#listen(signal);
    this.#setFull(false);
    this.#setPlaying(this.playing);
    locks.ariaPressed = 'false';
    full.classList.add('full-screen');
  }

  /** Has the next frame drawn, even if it is paused. */
  refresh(): void {
    this.#isStale = true;
  }

  frame(seconds: number): void {
    if (this.playing) this.player.time += seconds;
    if (this.#isStale || this.#isMisplaced) this.#layOut();
    if (this.#isStale || this.playing) this.player.draw();
    this.#isStale = this.#isMisplaced = false;
  }

  lowerDetail(): void {
    if (!this.playing) return;
    this.detail = Math.max(0.8 * this.detail, LEAST_DETAIL);
    this.refresh();
  }

  takeBrush(kind = this.#brushes.kind): void {
    this.#brushes.kind = kind;
    this.#tools.value = 'brush';
    this.refresh();
  }

  /** A wide picture would be tiny on an upright phone, so there it shows what is selected. */
  aim(): void {
    const { work, drawing, selected } = this.editor;
    const owner = drawing.layers.find((layer) => selected && leavesOf(layer).includes(selected));
    const isTiny = work.example && this.element.clientWidth < this.element.clientHeight * 0.8;
    this.camera.show(isTiny && owner ? boxOf(work, owner) : undefined);
    this.refresh();
  }

  get #isBrushing(): boolean {
    return this.#tools.value === 'brush' && !this.#isFull;
  }

  /** Puts an element over a part of the drawing, and gives its size in CSS pixels. */
  #place({ style }: HTMLElement, { origin, size }: Box): number[] {
    const [x, y] = this.camera.toStage(origin).map(Math.round);
    const [width, height] = size.map((side) => Math.round(side * this.camera.scale));
    Object.assign(style, {
      translate: `${x}px ${y}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    return [width, height];
  }

  #layOut(): void {
    const { camera, player } = this;
    const { clientWidth, clientHeight } = this.element;
    this.#brushes.element.hidden = !this.#isBrushing;
    // Clear of the docks.
    const { offsetTop, offsetHeight } = this.#brushes.element;
    const above = Math.max(offsetTop + offsetHeight + 8, 16);
    const [side, top, bottom] = this.#isFull ? [0, 0, 0] : [clientWidth > 720 ? 16 : 0, above, 72];
    this.element.style.setProperty('--above', `${above}px`);
    const size: Vec2 = [clientWidth - 2 * side, Math.max(clientHeight - top - bottom, 1)];
    camera.room = { origin: [side, top], size };
    if (!player.scene) return;
    camera.frame = { origin: player.scene.origin ?? [0, 0], size: player.scene.size };
    const [width, height] = this.#place(this.#canvas, camera.frame);
    // Past the drawing's own resolution, more pixels show little more.
    const enough = Math.max(1024, ...camera.frame.size) / Math.max(width, height);
    const moving = this.detail * Math.min(devicePixelRatio, enough);
    player.pixelRatio = this.playing ? moving : devicePixelRatio;
    this.#buttons.all.disabled = camera.showsAll;

    const handle = this.#hovered && this.#overlay.handleAt(this.#hovered.x, this.#hovered.y);
    const active = this.#gesture?.handle ?? handle?.name;
    this.#overlay.show(this.#handles(), this.#strokes(), this.#marks(), active);
    const isDrawing = this.#tools.value !== 'tune';
    this.#surface.style.cursor = isDrawing ? 'crosshair' : handle ? CURSORS[handle.axis] : '';

    const { work, selected } = this.editor;
    const box = selected && boxOf(work, selected);
    if (box) this.#place(this.tint.element, box);
    this.#showTint();
  }

  #showTint(): void {
    this.tint.show(this.#isBrushing ? this.planner.flatWith(this.#gesture?.mark) : undefined);
  }

  /** In the drawing: those that no tint shows, and the one being painted or the brush itself. */
  #marks(): RigMark[] {
    const { selected } = this.editor;
    const [left, top] = selected?.at ?? [0, 0];
    const isUntinted = ({ brush }: RigMark) => brush === 'pin' || brush === 'lock';
    const kept = this.#tools.value === 'tune' || this.#isFull ? [] : marksOf(selected);
    const live = this.#gesture?.mark;
    const marks = [...kept.filter(isUntinted), ...(live ? [live] : [])].map((mark) => ({
      ...mark,
      points: mark.points.map(([x, y]): Vec2 => [x + left, y + top]),
    }));
    if (live || !this.#hovered || !this.#isBrushing) return marks;
    const { kind: brush, radius } = this.#brushes;
    const points = [this.camera.toDrawing(this.#hovered.x, this.#hovered.y)];
    return [...marks, { brush, radius: radius / this.camera.scale, points }];
  }

  #handles(): Handle[] {
    const { work, selected } = this.editor;
    const box = selected && !this.#isFull && boxOf(work, selected);
    if (!box || this.#tools.value !== 'tune') return [];
    const { numbers } = this.planner;
    return [...(numbers ? effectHandles(numbers) : []), moveHandle(box, selected)];
  }

  #strokes(): Vec2[][] {
    const { effect } = this.editor.selected ?? {};
    const { at = [0, 0] } = this.planner.numbers ?? {};
    const drawn = (!this.#isFull && effect?.locks?.strokes) || [];
    const placed = drawn.map((line) => line.map(([x, y]): Vec2 => [x + at[0], y + at[1]]));
    return this.#gesture?.stroke ? [...placed, this.#gesture.stroke] : placed;
  }

  #begin(point: Point, secondary: boolean): Gesture {
    const { editor, camera } = this;
    const handle = secondary ? undefined : this.#overlay.handleAt(point.x, point.y);
    if (handle) return dragHandle(handle, point, editor, camera);
    const tool = secondary || this.#isFull ? 'tune' : this.#tools.value;
    const { numbers } = this.planner;
    if (tool === 'brush' ? editor.selected?.image : tool === 'guide' && editor.selected?.cut) {
      const { kind, radius } = this.#brushes;
      return paintMark(point, tool === 'brush' ? kind : 'lock', radius, editor, camera);
    }
    if (tool === 'guide' && numbers) return drawGuide(point, numbers, editor, camera);
    if (tool === 'guide') toast('Pick a layer, and then draw along its locks.');
    if (tool === 'brush') toast('Pick a picture, and then paint on it.');
    return panOrPick(point, editor, camera);
  }

  #listen(signal: AbortSignal): void {
    const handlers = {
      down: (point: Point, secondary: boolean) => {
        this.#gesture = this.#begin(point, secondary);
        this.#showTint();
      },
      drag: (point: Point, previous: Point) => {
        this.#gesture?.drag(point, previous);
        if (!this.#gesture?.mark) this.refresh();
      },
      up: (point: Point) => {
        this.#gesture?.end(point);
        this.#gesture = undefined;
        this.#showTint(); // ahead of the cut, which takes longer
        this.refresh();
      },
      hover: (point: Point | undefined) => {
        this.#hovered = point;
        this.#isMisplaced = true;
      },
      zoom: (factor: number) => {
        this.camera.zoom(factor, this.#hovered && [this.#hovered.x, this.#hovered.y]);
        this.refresh();
      },
    };
    // The first finger of a pinch is no tap, and draws no stroke.
    const pinch = ({ isPrimary }: PointerEvent) => {
      if (!isPrimary && !this.#gesture?.handle) this.#gesture = undefined;
    };
    this.#surface.addEventListener('pointerdown', pinch, { signal });
    trackPointer(this.#surface, 'The drawing', handlers, signal);
    watchSize(this.element, () => this.refresh(), signal);
    const follow = () => this.#setFull(document.fullscreenElement === this.element);
    document.addEventListener('fullscreenchange', follow, { signal });
    const escape = () => (this.#isFull ? this.#toggleFull() : this.editor.select(undefined));
    shortcuts(
      {
        b: () => this.takeBrush(),
        f: () => this.#toggleFull(),
        l: () => this.#toggleLocks(),
        p: () => this.#togglePlay(),
        escape,
      },
      signal,
    );
  }

  #showAll(): void {
    this.camera.show();
    this.refresh();
  }

  #toggleLocks(): void {
    this.player.showLocks = !this.player.showLocks;
    this.#buttons.locks.ariaPressed = String(this.player.showLocks);
    this.refresh();
  }

  #togglePlay(): void {
    this.#setPlaying(!this.playing);
  }

  #setPlaying(playing: boolean): void {
    this.playing = playing;
    relabel(this.#buttons.play, playing ? 'Pause' : 'Play', playing ? Pause : Play);
    this.refresh();
  }

  /** An iPhone lets no element have the screen, so there the stage covers the page. */
  async #toggleFull(): Promise<void> {
    if (!document.fullscreenEnabled) this.#setFull(!this.#isFull);
    else await (this.#isFull ? document.exitFullscreen() : this.element.requestFullscreen());
  }

  #setFull(full: boolean): void {
    this.#isFull = full;
    this.element.classList.toggle('full', full);
    relabel(
      this.#buttons.full,
      full ? 'Leave full screen' : 'Full screen',
      full ? Minimize : Maximize,
    );
    this.refresh();
  }
}
