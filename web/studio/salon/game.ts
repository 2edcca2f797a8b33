// The game: a finger's strokes go to the tools, and the lion answers. It knows nothing of buttons.
import type { Vector2 } from 'three';
import type { Mane, Salon } from '../../src/index.js';
import { History } from '../shell/history.js';
import { Dressing } from './dressing.js';
import { kindOf, type Kit } from './kit.js';
import { isOnFace } from './lion.js';
import { dropMarks, gelMarks, slotMarks } from './marks.js';
import { type PaintName, PAINTS } from './paints.js';
import { type Puff, Puffs } from './puffs.js';
import { Sitting } from './sitting.js';
import type { Speck } from './specks.js';
import { haveSameStyle } from './style.js';
import { type Hand, RADIUS, type Stroke, type Tool, type ToolName, TOOLS } from './tools.js';
import { View } from './view.js';

/** The doses that a press gives at once, and then in each second. */
const DOSE = { press: 0.1, second: 1.6 };
const SWAP_SECONDS = 0.5;
const HEARTS: Puff = {
  shape: 'heart',
  colors: ['#ff4d88', '#ff8fb8'],
  radius: 0.02,
  rate: 6,
  scatter: 0.2,
  drift: { x: 0, y: 0.25 },
  spread: 0.05,
  life: 1.1,
};
const STARS: Puff = {
  shape: 'sparkle',
  colors: ['#ffe14a', '#fff'],
  radius: 0.016,
  rate: 10,
  scatter: 0.3,
  spread: 0.02,
};

export class Game {
  tool: ToolName = 'comb';
  paint: PaintName = 'Pink';
  accessory = kindOf('bow');
  showsToy = false;
  /** Where the pointer is, pressed or not. */
  finger: Vector2 | undefined;
  /** Called when the mane has been changed, with whether it is more than a fresh start. */
  onChange: (isWork: boolean) => void = () => undefined;
  /** Called just before the mane gives way to a fresh one, or to that of a file. */
  onStart = (): void => undefined;
  /** Called at the end of a stroke, with whether the tool did anything. */
  onStroke: (worked: boolean) => void = () => undefined;
  readonly view: View;
  readonly #history = new History();
  #sitting: Sitting;
  readonly #puffs = new Puffs();
  #press: { stroke: Stroke; at: Vector2; travel: number; before: Uint8Array } | undefined;
  #time = 0;

  constructor(
    private readonly mane: Mane,
    readonly kit: Kit,
    sitting = Sitting.fresh(mane, kit),
  ) {
    this.#sitting = sitting;
    this.#history.add({ salon: this.salon.save() });
    this.view = new View(mane, kit, this.salon);
    this.#changed();
  }

  get salon(): Salon {
    return this.#sitting.salon;
  }

  get stroke(): Stroke | undefined {
    return this.#press?.stroke;
  }

  get #hand(): Hand {
    return { sitting: this.#sitting, colors: PAINTS[this.paint], accessory: this.accessory };
  }

  // ---- Strokes ----

  press(at: Vector2): void {
    this.release();
    const before = this.salon.save();
    const spin: Stroke = { move: (from, to) => this.view.toy.push(12 * (to.x - from.x)) };
    const stroke: Stroke = this.showsToy ? spin : TOOLS[this.tool].start(this.#hand, at);
    this.#press = { stroke, at, travel: 0, before };
    stroke.dab?.(at, DOSE.press);
  }

  drag(to: Vector2): void {
    const press = this.#press;
    const distance = press?.at.distanceTo(to);
    if (!press || !distance) return;
    const { stroke, at } = press;
    stroke.move?.(at, to);
    // Close enough together that a quick swipe leaves no gaps.
    const dabs = Math.ceil((3 * distance) / RADIUS);
    for (let i = 1; i <= dabs; i++)
      stroke.dab?.(at.clone().lerp(to, i / dabs), distance / dabs / (2 * RADIUS));
    this.#press = { ...press, at: to, travel: press.travel + distance };
  }

  release(): void {
    if (!this.#press) return;
    const { stroke, at, travel, before } = this.#press;
    this.#press = undefined;
    stroke.end?.();
    if (this.showsToy) return;
    this.salon.endStroke();
    const salon = this.salon.save();
    const isStep = !haveSameStyle(before, salon);
    if (isStep) this.#history.add({ salon });
    this.#changed(isStep);
    this.onStroke(isStep || this.tool === 'shower' || this.tool === 'dryer');

    const { lion } = this.view;
    if (this.tool === 'shower') lion.shake();
    else if (isStep && (this.tool === 'band' || stroke instanceof Dressing)) this.#cheer(STARS, at);
    else if (travel < 0.01 && isOnFace(at)) this.#cheer(HEARTS, at);
  }

  #cheer(puff: Puff, at: Vector2): void {
    this.view.lion.laugh();
    this.#puffs.emit(puff, at);
  }

  // ---- The whole mane ----

  /** False if there is nothing to take back, or to do again. */
  travel(way: 'undo' | 'redo'): boolean {
    this.release();
    return this.#history.travel(way, ({ salon }) => {
      this.#seat(Sitting.load(this.mane, salon));
      this.#changed();
    });
  }

  startAgain(): void {
    this.#begin(Sitting.fresh(this.mane, this.kit), false);
  }

  /** Opens a .mane file. If it throws, nothing has changed. */
  open(file: Uint8Array): void {
    this.#begin(Sitting.load(this.mane, file), true);
  }

  #begin(sitting: Sitting, isWork: boolean): void {
    this.release();
    this.onStart();
    this.#seat(sitting);
    this.#history.add({ salon: this.salon.save() });
    this.view.lion.shake();
    this.#puffs.emit({ ...STARS, rate: 40, spread: 0.2, life: 0.9 }, this.view.locks.center);
    this.#changed(isWork);
  }

  #seat(sitting: Sitting): void {
    const old = this.#sitting;
    this.#sitting = sitting;
    this.view.locks.salon = sitting.salon;
    old.dispose();
  }

  #changed(isWork = true): void {
    this.view.locks.look.width = this.salon.settings().lockWidth;
    this.view.toy.wear(this.salon);
    this.onChange(isWork);
  }

  // ---- Frames ----

  /** Unless it is `lively`, nothing moves that the player has not moved. */
  step(seconds: number, lively: boolean): void {
    const { view } = this;
    const tool: Tool | undefined = this.#press && !this.showsToy ? TOOLS[this.tool] : undefined;
    if (tool && this.#press) {
      const { stroke, at } = this.#press;
      stroke.dab?.(at, DOSE.second * seconds);
      if (tool.puff) this.#puffs.emit(tool.puff(this.#hand, at), at, seconds);
      view.toy.wear(this.salon);
    }
    const idle = lively ? seconds : 0;
    this.#time += idle;
    this.#puffs.step(seconds);
    view.backdrop.step(idle);
    view.toy.step(this.showsToy && this.#press ? 0 : idle);
    const stride = lively ? seconds / SWAP_SECONDS : 1;
    view.swap = this.showsToy ? Math.min(view.swap + stride, 1) : Math.max(view.swap - stride, 0);
    view.lion.step(seconds, tool?.mood ?? 'calm', this.finger, lively);
    this.stepMane(seconds);
    view.specks.show(view.swap > 0 ? [] : [...this.#marks(), ...this.#puffs.specks()]);
  }

  /** Moves the hair on after the lion's head. */
  stepMane(seconds: number): void {
    this.#sitting.step(seconds, this.view.lion.pose);
    this.view.locks.update();
    this.view.ornaments.show(this.salon.accessories(), seconds);
  }

  portray(): string | undefined {
    this.step(0, true); // The last change may have had no frame yet.
    return this.view.portray();
  }

  #marks(): Speck[] {
    const { salon, tool, stroke } = this;
    const drops = dropMarks(this.#sitting.drops());
    if (tool === 'gel' || tool === 'soap') return [...gelMarks(salon, this.#time), ...drops];
    if (tool !== 'decorate') return drops;
    const kind = stroke instanceof Dressing ? stroke.kind : this.accessory;
    return [...slotMarks(salon, kind, this.#time), ...drops];
  }

  dispose(): void {
    this.view.dispose();
    this.#sitting.dispose();
  }
}
