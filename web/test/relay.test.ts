// Steps in a worker, against the same calls on a world that has none. The worker here is the real
// one's Stepper, whose errands wait until the test lets them through.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { loadMane, type Mane } from '../src/index.js';
import { CALM_FRAMES, MOST_WAITING, Relay } from '../src/three/relay.js';
import { Stepper, type Errand } from '../src/three/stepper.js';
import { Twin } from '../src/three/twin.js';

let worker: HeldWorker;

class HeldWorker {
  onmessage?: (event: { data: unknown }) => void;
  onerror?: (event: { message: string }) => void;
  readonly errands: Errand[] = [];
  private readonly stepper = new Stepper((data) => this.onmessage?.({ data }));

  constructor() {
    worker = this as HeldWorker;
  }

  postMessage(errand: Errand): void {
    this.errands.push(structuredClone(errand));
  }

  terminate(): void {
    this.onmessage = undefined;
  }

  /** Answers those that have come so far. */
  async work(): Promise<void> {
    for (const errand of this.errands.splice(0)) await this.stepper.take(errand);
  }
}

beforeEach(() => void vi.stubGlobal('Worker', HeldWorker));
afterEach(() => void (vi.unstubAllGlobals(), vi.restoreAllMocks(), vi.useRealTimers()));

const SECONDS = 1 / 60;
const turn = () => new Promise((next) => setImmediate(next));
const shifted = (x: number) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];

function makeWorld(mane: Mane) {
  const mesh = mane.mannequin();
  const head = { center: [0, 1.55, 0], radius: 0.1, facing: [0, 0, 1] };
  const character = mane.createCharacter({ nodes: [{}], parts: [{ mesh }], head });
  const groom = mane.grow(character, { style: 'bob', count: 60 });
  return () => {
    const world = mane.createWorld();
    const body = world.createBody({ mesh: character, deforms: true, meshDetail: 0.2 });
    const salon = body.createSalon(
      { groom, guides: 16, drape: false },
      { maxLength: 0, clippingPoints: 2000 },
    );
    return { world, body, salon, hair: salon.hair, character, groom };
  };
}

type Made = ReturnType<ReturnType<typeof makeWorld>>;

const mane = await loadMane();
const make = makeWorld(mane);

function relayed(twin: Twin) {
  const made = make();
  const relay = new Relay(mane.library, made.world.handle, twin);
  made.world.gate.keeper = relay;
  return { ...made, relay };
}

/** Steps until the twin has taken over. */
async function leave({ relay }: { relay: Relay }, worlds: Made[]): Promise<void> {
  for (let frame = 0; !relay.isAway; frame++) {
    expect(frame, 'frames before the twin takes over').toBeLessThan(1000);
    for (const { world } of worlds) world.step(SECONDS);
    await turn();
    await worker?.work();
  }
}

const SETTERS: ((made: Made, x: number) => unknown)[] = [
  ({ body }, x) => body.setPose({ position: { x: x / 20, y: 0, z: 0 } }),
  ({ character, body }, x) => character.lead(body, shifted(x / 50), []),
  ({ world }, x) => world.setAir({ wind: [5 * x, 0, 0], gust: 0.5 }),
  ({ world }, x) => world.setGravity([x, -9.81, 0]),
  ({ world }, x) =>
    world.setWater({
      maxDrops: x < 0.5 ? 200 : 300,
      emitters: x < 0.2 ? [] : [mane.shower([x / 9, 1.8, 0], [0, -1, 0])],
    }),
  ({ world }, x) => world.setDetail({ budget: 1000 * x }),
  ({ hair }, x) => hair.setStiffness([1 + x, 1]),
  ({ hair }, x) => hair.setHold(x),
  ({ hair }, x) => hair.setDetail(Math.floor(6 * x)),
  ({ body }) => body.teleport(),
];
const OTHERS: ((made: Made, x: number) => unknown)[] = [
  ({ hair }) => hair.readPoints(),
  ({ world }) => world.readDrops(),
  ({ hair }, x) => hair.soak({ wetness: x }),
  ({ hair }, x) => hair.setWetting({ dryingTime: 1 + x }),
  ({ salon }, x) => (salon.cut([0, 1.45 + x / 10, 0], [0, -1, 0]), salon.endStroke()),
  ({ salon }, x) => (salon.gel(undefined, x), salon.endStroke()),
  ({ salon }) => salon.undo(),
  ({ body }) => body.reset(),
  ({ world }, x) => void world.createBody({ colliders: [mane.sphere([0.1, 1.5, x / 9], 0.03)] }),
];

test('no call can tell that a worker takes the steps', async () => {
  let seed = Number(process.env.SEED ?? 2);
  vi.useFakeTimers({ toFake: ['Date'] });
  const random = () => (seed = (seed * 48271 + 11) % 2147483647) / 2147483647;
  const twin = new Twin(mane.library);
  const pairs = [0, 1].map(() => ({ plain: make(), away: relayed(twin) }));
  let framesAway = 0;
  for (let round = 0; round < 2 * OTHERS.length; round++) {
    for (let frame = 0; frame < CALM_FRAMES + 8; frame++) {
      for (const { plain, away } of pairs) {
        const [set, x] = [SETTERS[Math.floor(random() * SETTERS.length)], random()];
        for (const made of [plain, away]) {
          set(made, x);
          made.world.step(SECONDS);
        }
        away.world.asDrawn(() => away.hair.readSway());
        framesAway += Number(away.relay.isAway);
      }
      await turn();
      if (frame % 3 === 0 || random() < 0.5) await worker.work();
    }
    const [{ plain, away }, x] = [pairs[round % 2], random()];
    const call = OTHERS[round % OTHERS.length];
    expect(call(away, x), String(call)).toEqual(call(plain, x));
    expect(away.world.hash(), String(call)).toBe(plain.world.hash());
  }
  expect(framesAway).toBeGreaterThan(20 * OTHERS.length);
  for (const { plain, away } of pairs) for (const { world } of [plain, away]) world.dispose();
});

test('the newest sway is drawn through the newest pose, and the page takes no step', async () => {
  const [plain, away] = [make(), relayed(new Twin(mane.library))];
  await leave(away, [plain, away]);
  const run = vi.spyOn(mane.library.heap, 'invoke');
  const drawn = () => away.world.asDrawn(() => away.hair.readPoints());
  const root = drawn()[0];
  away.body.setPose({ position: [0.05, 0, 0] });
  away.world.step(SECONDS);
  away.body.setPose({ position: [0.1, 0, 0] });
  const before = drawn();
  expect(before[0] - root).toBeCloseTo(0.1, 5);
  await worker.work();
  expect(run.mock.calls.filter(([name]) => name === 'mane_world_step')).toEqual([]);

  plain.body.setPose({ position: [0.05, 0, 0] });
  plain.world.step(SECONDS);
  plain.body.setPose({ position: [0.1, 0, 0] });
  expect(drawn()).toEqual(plain.hair.readPoints());
  expect(drawn()).not.toEqual(before);
});

test('a worker that falls behind is left a bounded amount of work', async () => {
  const away = relayed(new Twin(mane.library));
  await leave(away, [away]);
  for (let frame = 0; frame < 200; frame++) {
    away.body.setPose({ position: [frame / 1000, 0, 0] });
    away.world.step(SECONDS);
    await turn();
  }
  expect(worker.errands).toHaveLength(1);
  await worker.work();
  const [{ calls }] = worker.errands as { calls: [string, number[]][] }[];
  expect(calls).toHaveLength(2 * MOST_WAITING);
  const steps = calls.filter(([name]) => name === 'world_step');
  expect(steps.reduce((sum, [, [, seconds]]) => sum + seconds, 0)).toBeCloseTo(199 * SECONDS);
});

test('a loop that never yields is stepped on the page, and bad input is refused at once', async () => {
  const away = relayed(new Twin(mane.library));
  await leave(away, [away]);
  expect(() => away.hair.setHold(2)).toThrow(/hold/);
  expect(away.relay.isAway).toBe(true);
  for (let frame = 0; frame < 5; frame++) away.world.step(SECONDS);
  expect(away.relay.isAway).toBe(false);
  await leave(away, [away]);
  expect(() => away.world.step(NaN)).toThrow(/frame time/);
});

test.each([
  ['throws', () => worker.onerror?.({ message: 'out of memory' }), /out of memory/],
  ['goes silent', () => vi.setSystemTime(Date.now() + 11_000), /stopped answering/],
])('a worker that %s gives one error, and the page goes on', async (_, kill, cause) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const errors = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const away = relayed(new Twin(mane.library));
  await leave(away, [away]);
  away.world.setAir({ wind: [8, 0, 0] });
  away.world.step(SECONDS);
  const before = away.world.asDrawn(() => away.hair.readPoints());
  kill();
  for (let frame = 0; frame < 100; frame++) {
    away.world.step(SECONDS);
    await turn();
  }
  expect(away.relay.isAway).toBe(false);
  expect(away.world.asDrawn(() => away.hair.readPoints())).not.toEqual(before);
  expect(errors).toHaveBeenCalledOnce();
  expect(String(errors.mock.calls[0][0])).toMatch(cause);
});
