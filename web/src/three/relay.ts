// Has a twin take a world's steps. The page keeps a saved state and a log of the calls since, and
// the twin, which repeats them, answers with a later state. Setters are also made on the page at
// once, so that the newest sway is drawn through the newest pose. For any other call the page
// catches up: it goes back to the saved state, and plays the log itself. Since a state and the same
// calls give the same bits anywhere, no call can tell that there is a twin.
import { READS, type Keeper } from '../gate.js';
import type { Library } from '../library.js';
import { SavedState, type Patch } from './saved-state.js';
import type { Call } from './stepper.js';
import type { Twin } from './twin.js';

/** The calls that give the same before and after a step. */
const TIMELESS =
  /^(upload_|hair_(strands|guides|revision|read_(leads|order))$|salon_(hair|settings)$)/;
/** Each of these replaces what the one before it set. */
const SETTERS = /^(character_(pose|move)|(world|body|hair)_set_(?!wet).*)$/;
/** A saved state holds all that these do. The first of each may also make room for that. */
const EDITS =
  /^(salon_(?!create|load|destroy)|body_(reset|settle)|hair_(soak|set_wetness)|world_(add_drops|clear_drops|restore_state))/;
const [STEP, JUMP, WATER] = ['world_step', 'body_teleport', 'world_set_water'];

/** The frames that the page steps after it has had to catch up, since it may well have to again. */
export const CALM_FRAMES = 20;
/** More steps than this in one task are no animation, and no answer could come between them. */
const MOST_IN_A_TASK = 4;
/** The most steps that wait while the twin is busy. Past that, the two oldest become one. */
export const MOST_WAITING = 8;
/** A twin is dead if it gives no answer in both so many milliseconds and so many steps. */
const [PATIENCE_MS, PATIENCE_STEPS] = [10_000, 60];

/** A copy of an argument that nobody will change, and that can be posted. */
function plain(value: unknown): unknown {
  if (typeof value !== 'object' || !value) return value;
  if (ArrayBuffer.isView(value)) return (value as Uint8Array).slice();
  if (Array.isArray(value)) return value.map(plain);
  const fields = value as Record<string, unknown>;
  // A quaternion of three's has these as getters.
  const keys = 'x' in fields ? [...'xyzw'] : Object.keys(fields);
  return Object.fromEntries(keys.map((key) => [key, plain(fields[key])]));
}

/** Calls less the setters that later ones replace, with no step or jump between them. */
function latest(calls: Call[]): Call[] {
  const seen = new Set<string>();
  const isKept = ([name, [handle]]: Call) => {
    if (name === STEP || name === JUMP) return (seen.clear(), true);
    return seen.size < seen.add(`${name} ${handle}`).size;
  };
  return [...calls].reverse().filter(isKept).reverse();
}

export class Relay implements Keeper {
  /** The world before the log. There is none while the page takes the steps. */
  private base: SavedState | undefined;
  /** The log is these two: the calls that the twin is making, and those that wait for it. */
  private sent: Call[] = [];
  private waiting: Call[] = [];
  /** The emitters and pools of `base`, which are in no saved state. */
  private water: Call | undefined;
  private readonly used = new Set<string>();
  /** The last of the twin's copies that lacks some of the world, and the one that is at `base`. */
  private outdated: number;
  private current: number | undefined;
  private asked: { at: number; steps: number } | undefined;
  private calm = CALM_FRAMES;
  private inTask = 0;

  constructor(
    private readonly library: Library,
    private readonly world: number,
    private readonly twin: Twin,
  ) {
    this.outdated = twin.copies;
  }

  /** Whether the twin is taking the steps. */
  get isAway(): boolean {
    return this.base !== undefined;
  }

  run(name: string, values: readonly unknown[]): unknown {
    const { library } = this;
    if (TIMELESS.test(name)) return library.run(name, values);
    if (name === STEP) return this.step(values[1] as number);
    const isFirst = !this.used.has(name);
    const isLogged = name === JUMP || (SETTERS.test(name) && !(name === WATER && isFirst));
    if (name === 'world_destroy') this.forget();
    else if (READS.test(name) || (EDITS.test(name) && !isFirst)) this.catchUp();
    else if (!isLogged) this.rebuild();
    const result = library.run(name, values);
    this.used.add(name);
    if (this.base) this.note([name, plain(values) as unknown[]]);
    else if (name === WATER) this.water = [name, plain(values) as unknown[]];
    return result;
  }

  rebuild(): void {
    this.catchUp();
    this.outdated = this.twin.copies;
  }

  /** Takes on the page the steps that the twin has not finished. */
  catchUp(): void {
    const log = [...this.sent, ...this.waiting];
    if (log.some(([name]) => name === STEP)) {
      if (this.water) this.library.run(...this.water);
      this.base?.restore();
      for (const call of log) this.library.run(...call);
    }
    this.water = log.findLast(([name]) => name === WATER) ?? this.water;
    this.forget();
  }

  private forget(): void {
    this.base?.dispose();
    [this.base, this.current, this.sent, this.waiting, this.calm] = [
      undefined,
      undefined,
      [],
      [],
      0,
    ];
  }

  private note(call: Call): void {
    this.waiting.push(call);
    // Setters pile up on a page that draws and does not step.
    if (this.waiting.length % 256 === 0) this.waiting = latest(this.waiting);
  }

  private step(seconds: number): void {
    const { twin, asked } = this;
    if (!this.inTask++) {
      this.calm++;
      queueMicrotask(() => (this.inTask = 0));
    }
    if (asked && ++asked.steps > PATIENCE_STEPS && Date.now() - asked.at > PATIENCE_MS)
      twin.fail('it has stopped answering');
    const isValid = typeof seconds === 'number' && seconds >= 0 && seconds <= 1e12;
    if (twin.state === 'ended' || this.inTask > MOST_IN_A_TASK || !isValid) this.catchUp();
    else if (!this.base && this.calm > CALM_FRAMES) this.leave();
    if (!this.base) return void this.library.run(STEP, [this.world, seconds]);
    this.waiting.push([STEP, [this.world, seconds]]);
    this.ask();
    this.shorten();
  }

  /** Hands the steps to the twin, if that is ready for them. */
  private leave(): void {
    const { twin } = this;
    twin.start();
    if (twin.state !== 'running' || this.asked) return;
    if (this.outdated < twin.copies || twin.copy())
      this.base = new SavedState(this.library, this.world).save();
  }

  private ask(): void {
    const { twin, base, water } = this;
    const count = this.waiting.findLastIndex(([name]) => name === STEP) + 1;
    if (this.asked || !count || !base) return;
    const sent = (this.sent = latest(this.waiting.splice(0, count)));
    const isThere = this.current === twin.copies;
    const start = isThere ? undefined : { calls: water ? [water] : [], state: base.patchFrom() };
    this.current = twin.copies;
    this.asked = { at: Date.now(), steps: 0 };
    twin.run({ world: this.world, start, calls: sent }, (patch) => {
      this.asked = undefined;
      if (this.sent === sent) this.take(base, patch);
    });
  }

  private take(base: SavedState, patch: Patch): void {
    this.water = this.sent.findLast(([name]) => name === WATER) ?? this.water;
    this.sent = [];
    base.apply(patch);
    base.restore();
    const setters = this.waiting.filter(([name]) => name !== STEP);
    for (const call of latest(setters)) this.library.run(...call);
    this.ask();
  }

  /** The joined step is like a long frame, of which the library simulates only so much. */
  private shorten(): void {
    const steps = this.waiting.filter(([name]) => name === STEP);
    if (steps.length <= MOST_WAITING) return;
    const [oldest, [, next]] = steps;
    next[1] = Math.min((next[1] as number) + (oldest[1][1] as number), 1e12);
    this.waiting = latest(this.waiting.filter((call) => call !== oldest));
  }
}
