import { MathUtils, MeshStandardMaterial } from 'three';
import type { Blower, Input, Mane } from '../../src/index.js';
import { thumbnail } from '../shell/thumbnail.js';
import { detailAt, firstLevel, LAST_LEVEL, qualityFor } from './detail.js';
import { History } from '../shell/history.js';
import { partsOf } from '../shell/mane-parts.js';
import { areSame } from '../shell/same.js';
import { Sitter, type Plan, type Supplies } from './sitter.js';
import { Stage } from './stage.js';
import { Sway } from './sway.js';
import { airOf } from './weather.js';
import {
  defaultSurroundings,
  readWork,
  type Fibre,
  type Head,
  type Source,
  type Surroundings,
  type Work,
} from './work.js';

/** The camera is not undone. */
type Step = Omit<Work, 'orbit'>;

/** Drawing goes on this long after the last change, for cut pieces to fall and light to settle. */
const LINGER_SECONDS = 1.5;

const isSameHair = (a: Source, b: Source): boolean =>
  a === b || (a.kind === 'style' && b.kind === 'style' && a.style === b.style);
const nameOf = (head: Head): string => (typeof head === 'string' ? head : head.name);

/** The state of the Hair room, and all that can be done to it. */
export class Studio {
  level = firstLevel();
  readonly stage = new Stage(this.level < LAST_LEVEL);
  readonly sway = new Sway();
  surroundings = defaultSurroundings();
  blowers: Input<Blower>[] = [];

  /** Called when there is something new to save, with whether it is work on the hair. */
  onChange: (isWork: boolean) => void = () => undefined;
  /** Called just before the hair gives way to that of a new plan. */
  onStart = (): void => undefined;
  /** Called when the controls may no longer show what is there. */
  onRefresh = (): void => undefined;

  private readonly skin = new MeshStandardMaterial({ roughness: 0.62 });
  private readonly supplies: Supplies;
  private readonly history = new History<Step>();
  private seated: Sitter | undefined;
  /** Whether the hair is as its plan made it, and so can be made again with nothing lost. */
  private untouched = false;
  private lingering = 0;

  constructor(readonly mane: Mane) {
    this.supplies = { mane, skin: this.skin, detail: detailAt(this.level) };
  }

  get sitter(): Sitter {
    if (!this.seated) throw new Error('There is no hair yet.');
    return this.seated;
  }

  /** Whether frames are being drawn. */
  get active(): boolean {
    return this.lingering > 0;
  }

  // ---- Whole heads of hair. If one cannot be made, the old one stays. ----

  /** The same hair on another head keeps its cut and colour. False if the two do not fit. */
  start({ head, source }: Plan, surroundings = this.surroundings): boolean {
    const { supplies } = this;
    const old = this.seated && isSameHair(this.seated.source, source) ? this.seated : undefined;
    const untouched = !old || this.untouched;
    const isAdjusted = old !== undefined && nameOf(old.head) === nameOf(head);
    let next: Sitter;
    if (!old) next = Sitter.fromPlan(supplies, { head, source });
    else next = untouched ? old.regrown(supplies, head) : old.withHead(supplies, head);
    const { fits } = next;
    if (!fits) next.frameHead();

    if (!isAdjusted) this.onStart();
    this.surroundings = surroundings;
    this.replace(next);
    // A file's hair may be a style that has been worked on.
    this.untouched = untouched && fits && next.source.kind === source.kind;
    this.changed(isAdjusted);
    return fits;
  }

  setFibre(change: Partial<Fibre>): void {
    this.sitter.setFibre(this.supplies, { ...this.sitter.fibre, ...change });
    this.history.add(this.capture());
    this.untouched = false;
    this.changed();
  }

  restore(data: unknown): void {
    const { wind, orbit, skin, ...snapshot } = readWork(data, this.mane.defaults('look'));
    const next = Sitter.fromSnapshot(this.supplies, snapshot);
    this.surroundings = { wind, orbit, skin };
    this.replace(next);
  }

  capture(): Work {
    return { ...this.sitter.snapshot(), ...this.surroundings };
  }

  private replace(next: Sitter): void {
    this.seat(next);
    this.history.add(this.capture());
    this.onRefresh();
  }

  private seat(next: Sitter): void {
    this.seated?.dispose();
    this.seated = next;
    this.untouched = false;
    next.hair.quality = qualityFor(this.supplies.detail, next.hair.hair.pointCount);
    this.stage.scene.add(next.mesh);
    this.stage.subject.copy(next.bounds);
    // Short hair is shown with the head that it is on.
    this.stage.subject.radius = Math.max(
      next.bounds.radius,
      1.7 * Math.min(next.skull.radius, 0.1),
    );
  }

  // ---- Changes ----

  /** Ends a stroke. It is a step if it cut or painted, or if the tool knows that it `didMore`. */
  endStroke(didMore = false): void {
    this.sitter.salon.endStroke();
    const step = this.capture();
    const [was, is] = [this.history.now, step].map(({ salon }) => partsOf(salon).WHOL);
    if (!didMore && areSame(was, is)) return;
    this.history.add(step);
    this.untouched = false;
    this.changed();
  }

  /** Makes one step of what has been done to the look, the wind and the skin, if anything has. */
  commit(): void {
    const { now } = this.history;
    const { wind, skin } = this.surroundings;
    const look = structuredClone(this.sitter.look);
    if (JSON.stringify([look, wind, skin]) === JSON.stringify([now.look, now.wind, now.skin]))
      return;
    this.history.add({ ...now, look, wind, skin });
  }

  /** False if there is nothing to take back, or to do again. */
  travel(way: 'undo' | 'redo'): boolean {
    this.commit();
    return this.history.travel(way, (step) => this.show(step));
  }

  private show({ wind, skin, ...snapshot }: Step): void {
    if (snapshot.salon === this.history.now.salon)
      Object.assign(this.sitter.look, structuredClone(snapshot.look));
    else this.seat(Sitter.fromSnapshot(this.supplies, snapshot));
    Object.assign(this.surroundings, { wind, skin });
    this.onRefresh();
    this.changed();
  }

  set(change: Partial<Surroundings>): void {
    Object.assign(this.surroundings, change);
    this.changed(false);
  }

  orbitBy(yaw: number, pitch: number, zoom = 1): void {
    const was = this.surroundings.orbit;
    const orbit = {
      yaw: was.yaw + yaw,
      pitch: MathUtils.clamp(was.pitch + pitch, -0.9, 1.3),
      zoom: MathUtils.clamp(was.zoom * zoom, 0.35, 2.5),
    };
    this.set({ orbit });
  }

  changed(isWork = true): void {
    this.wake();
    this.onChange(isWork);
  }

  wake(): void {
    this.lingering = LINGER_SECONDS;
  }

  // ---- Frames ----

  resize(): void {
    const { clientWidth, clientHeight } = this.stage.canvas;
    this.stage.resize(clientWidth, clientHeight, this.supplies.detail.pixelRatio);
    this.wake();
    this.draw(); // a resized canvas is blank
  }

  lowerDetail(): void {
    if (this.level === LAST_LEVEL) return;
    const { sitter, supplies } = this;
    supplies.detail = detailAt(++this.level);
    sitter.hair.quality = qualityFor(supplies.detail, sitter.hair.hair.pointCount);
    // Growing it again stalls the page, and so is done only at every second level.
    if (this.untouched && sitter.source.kind !== 'salon' && this.level % 2 === 0) {
      this.commit();
      this.seat(sitter.regrown(supplies));
      this.history.now = this.capture();
      this.untouched = true;
    }
    this.resize();
  }

  step(seconds: number): void {
    const { hair, mesh, skull, facing } = this.sitter;
    this.sway.step(seconds, mesh, skull, this.stage.fromView(1, 0, 0));
    hair.world.setAir({ ...airOf(this.surroundings.wind, facing), blowers: this.blowers });
    hair.update(seconds);
    hair.world.step(seconds);
    this.lingering -= seconds;
    if (this.sway.moving || !hair.body.asleep || hair.world.dropCount > 0) this.wake();
  }

  draw(): void {
    this.skin.color.set(this.surroundings.skin);
    const { orbit } = this.surroundings;
    this.stage.aim({ ...orbit, yaw: orbit.yaw + this.sitter.facing });
    if (this.active) this.stage.draw();
  }

  portray(): string | undefined {
    const { canvas, renderer } = this.stage;
    if (renderer.getContext().isContextLost()) return undefined;
    this.wake();
    this.draw();
    const side = Math.min(canvas.width, canvas.height);
    const [x, y] = [(canvas.width - side) / 2, (canvas.height - side) / 2];
    return thumbnail(canvas, new DOMRect(x, y, side, side));
  }

  dispose(): void {
    this.seated?.dispose();
    this.skin.dispose();
    this.stage.dispose();
  }
}
