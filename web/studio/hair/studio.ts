import { MathUtils, MeshStandardMaterial } from 'three';
import { ManeError, type Blower, type Input, type Mane } from '../../src/index.js';
import { thumbnail } from '../shell/thumbnail.js';
import { detailAt, firstLevel, LAST_LEVEL } from './detail.js';
import type { Direction } from './direction.js';
import { History } from '../shell/history.js';
import { partsOf } from '../shell/mane-parts.js';
import { areSame } from '../shell/same.js';
import { growOnFace } from './scenes.js';
import { Sitter, type Plan, type Supplies } from './sitter.js';
import { Stage } from './stage.js';
import { Sway } from './sway.js';
import { tiesOf } from './ties.js';
import { airOf } from './weather.js';
import {
  defaultSurroundings,
  readWork,
  stylesIn,
  type Extras,
  type FaceStyle,
  type Fibre,
  type Head,
  type Snapshot,
  type Source,
  type Surroundings,
  type Tie,
  type Work,
} from './work.js';

/** The camera is not undone. */
type Step = Omit<Work, 'orbit'>;

/** Drawing goes on this long after the last change, for cut pieces to fall and light to settle. */
const LINGER_SECONDS = 1.5;

function isSameHair(a: Source, b: Source): boolean {
  if (a.kind === 'style' && b.kind === 'style') return a.style === b.style;
  if (a.kind === 'groom' && b.kind === 'groom')
    return a.bytes === b.bytes && a.scale === b.scale && a.up === b.up;
  return a === b;
}

function isSameHead(a: Head, b: Head): boolean {
  if (typeof a === 'string' || typeof b === 'string') return a === b;
  return a.name === b.name && a.model === b.model && a.scale === b.scale && a.up === b.up;
}

/** What tools have done to the strands. */
const editsIn = ({ salon, face }: Step): Uint8Array[] =>
  [{ salon }, ...Object.values(face)].map((hair) => partsOf(hair.salon).WHOL);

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
  /** Runs a change that stalls the page, and tells of its failure. */
  slowly = (change: () => void): Promise<void> => Promise.resolve().then(change);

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
  start({ head, source }: Plan, surroundings = this.surroundings, given?: Extras): boolean {
    const { supplies } = this;
    const old = this.seated && isSameHair(this.seated.source, source) ? this.seated : undefined;
    const untouched = !old || this.untouched;
    const isAdjusted = old !== undefined && nameOf(old.head) === nameOf(head);
    const [plan, extras] = [{ head, source }, given ?? this.extrasOn(head)];
    let next: Sitter;
    if (!old) next = Sitter.fromPlan(supplies, plan, extras);
    else
      next = untouched ? old.regrown(supplies, plan, extras) : old.remade(supplies, plan, extras);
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

  /** The hair of the face is grown again on another head, unless that has no face. */
  private extrasOn(head: Head): Extras {
    const { face, clip } = this.seated?.extras() ?? { face: {} };
    if (!this.seated || isSameHead(this.seated.head, head)) return { face, clip };
    const was = this.seated.head;
    const isRescaled =
      typeof head !== 'string' && typeof was !== 'string' && head.model === was.model;
    const extras: Extras = { face: {}, clip: isRescaled ? clip : undefined };
    for (const style of head === 'none' ? [] : stylesIn(face))
      try {
        Object.assign(extras.face, growOnFace(this.mane, head, style, this.supplies.detail));
      } catch (error) {
        if (!(error instanceof ManeError)) throw error;
      }
    return extras;
  }

  /** Those of the present style, if it can have any. */
  get ties(): readonly Tie[] | undefined {
    return tiesOf(this.mane, this.sitter.source);
  }

  setTies(ties: readonly Tie[]): Promise<void> {
    return this.slowly(() => {
      const { head, source } = this.sitter;
      if (source.kind === 'style') this.start({ head, source: { ...source, ties } });
    });
  }

  /** Puts on a beard, brows or lashes, or takes them off. */
  wear(style: FaceStyle, isWorn: boolean): Promise<void> {
    return this.slowly(() => {
      const { face, ...snapshot } = this.sitter.snapshot();
      const { [style]: old, ...others } = face;
      const added = isWorn && growOnFace(this.mane, snapshot.head, style, this.supplies.detail);
      this.reseat({ ...snapshot, face: { ...others, ...added } }, true);
    });
  }

  /** Plays one of the head's clips, or with none goes back to its bind pose. */
  play(clip: number | undefined): Promise<void> {
    return this.slowly(() => {
      this.reseat({ ...this.sitter.snapshot(), clip }, false);
    });
  }

  /** The hair of the scalp stays as it is. */
  private reseat(snapshot: Snapshot, isWork: boolean): void {
    const { untouched } = this;
    this.replace(Sitter.fromSnapshot(this.supplies, snapshot));
    this.untouched = untouched;
    this.changed(isWork);
  }

  setFibre(change: Partial<Fibre>): void {
    this.sitter.setFibre(this.supplies, { ...this.sitter.fibre, ...change });
    this.addStep(this.capture());
  }

  setDirection(change: Partial<Direction>): void {
    this.sitter.setDirection({ ...this.sitter.direction, ...change });
    this.addStep(this.capture());
    this.onRefresh();
  }

  private addStep(step: Step): void {
    this.history.add(step);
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

  /** For a file, whose other readers take the hair to be on the head's bind pose. */
  captureStill(): Work {
    const work = this.capture();
    if (work.clip === undefined) return work;
    const still = Sitter.fromSnapshot(this.supplies, { ...work, clip: undefined });
    const { salon, face } = still.snapshot();
    still.dispose();
    return { ...work, salon, face };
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
    next.setDetail(this.supplies.detail);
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
    for (const salon of this.sitter.salons) salon.endStroke();
    const step = this.capture();
    const [was, is] = [this.history.now, step].map(editsIn);
    if (didMore || is.some((edits, i) => !areSame(was[i], edits))) this.addStep(step);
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
    sitter.setDetail(supplies.detail);
    // Growing it again stalls the page, and so is done only at every second level.
    if (this.untouched && sitter.source.kind !== 'salon' && this.level % 2 === 0) {
      this.commit();
      this.seat(sitter.regrown(supplies, sitter, sitter.extras()));
      this.history.now = this.capture();
      this.untouched = true;
    }
    this.resize();
  }

  step(seconds: number): void {
    const { hair, mesh, skull, facing } = this.sitter;
    this.sway.step(seconds, mesh, skull, this.stage.fromView(1, 0, 0));
    hair.world.setAir({ ...airOf(this.surroundings.wind, facing), blowers: this.blowers });
    this.sitter.step(seconds);
    this.lingering -= seconds;
    if (this.sway.moving || !hair.body.asleep || hair.world.dropCount > 0) this.wake();
  }

  draw(): void {
    this.skin.color.set(this.surroundings.skin);
    const { orbit } = this.surroundings;
    this.sitter.matchColours();
    this.stage.subject.center.addVectors(this.sitter.bounds.center, this.sitter.drift);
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
