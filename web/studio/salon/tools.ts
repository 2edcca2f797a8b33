// What each tool asks of the salon, and how it looks in use.
import { Vector2, type Vector2Like } from 'three';
import type { Brush, Input } from '../../src/index.js';
import { Dressing } from './dressing.js';
import { kindOf, linear, MANE } from './kit.js';
import { isOnFace, type Mood } from './lion.js';
import type { Puff } from './puffs.js';
import type { Sitting } from './sitting.js';

/** What a stroke works with. */
export interface Hand {
  sitting: Sitting;
  colors: readonly string[];
  accessory: number;
}

/** One press of a tool, from when the finger lands to when it lifts. */
export interface Stroke {
  move?(from: Vector2, to: Vector2): void;
  /** A `dose` of 1 is what a place gets when the brush passes over it once. */
  dab?(at: Vector2, dose: number): void;
  end?(): void;
}

export interface Tool {
  label: string;
  /** The place in its picture that goes under the finger. */
  tip: readonly [number, number];
  mood: Mood;
  puff?(hand: Hand, at: Vector2): Puff;
  start(hand: Hand, at: Vector2): Stroke;
}

export const RADIUS = 0.06;
const INWARD = [0, 0, -1];
const HEAD = new Vector2().fromArray(MANE.locks.center);

const point = ({ x, y }: Vector2Like, z = 0): number[] => [x, y, z];
const brush = (at: Vector2Like, radius = RADIUS): Input<Brush> => ({
  center: point(at),
  radius,
  through: INWARD,
});
/** The share of the way to go in one dose, so that a whole one goes `whole` of it. */
const share = (whole: number, dose: number): number => 1 - (1 - whole) ** dose;
const sparkles =
  (...colors: string[]) =>
  (): Puff => ({ shape: 'sparkle', colors, radius: 0.021, rate: 26, scatter: 0.1, spread: 0.04 });

/** The way from a place to the middle of the head. */
export function towardHead(at: Vector2Like): Vector2 {
  const way = HEAD.clone().sub(at);
  return way.length() > 1e-3 ? way.normalize() : way.set(0, 1);
}

export const TOOLS = {
  comb: {
    label: 'Comb',
    tip: [34, 38],
    mood: 'blissful',
    start: ({ sitting }) => ({
      move: (from, to) => sitting.salon.comb(brush(from, 0.05), point(to)),
    }),
  },
  pick: {
    label: 'Precision comb',
    tip: [29, 39],
    mood: 'keen',
    start: ({ sitting }) => ({
      move: (from, to) => sitting.salon.combOne(brush(from, 0.045), point(to)),
    }),
  },
  scissors: {
    label: 'Scissors',
    tip: [32, 20],
    mood: 'amazed',
    start({ sitting }, start) {
      const ray = (at: Vector2) => ({ origin: point(at, 1), direction: INWARD });
      const snip = (from: Vector2, to: Vector2): void => sitting.salon.snip(ray(from), ray(to));
      let farthest = 0;
      return {
        move(from, to) {
          farthest = Math.max(farthest, to.distanceTo(start));
          snip(from, to);
        },
        // A tap snips across whatever grows past that place.
        end() {
          const { x, y } = towardHead(start).multiplyScalar(0.03);
          const across = { x: -y, y: x };
          if (farthest < 0.01) snip(start.clone().sub(across), start.clone().add(across));
        },
      };
    },
  },
  grow: {
    label: 'Growth potion',
    tip: [32, 12],
    mood: 'amazed',
    puff: sparkles('#7ddc55', '#ffe14a'),
    start: ({ sitting }) => ({
      dab: (at, dose) => sitting.salon.grow(brush(at, 0.1), 0.04 * dose),
    }),
  },
  curl: {
    label: 'Curler',
    tip: [38, 32],
    mood: 'keen',
    puff: sparkles('#ff8fc4', '#c9a8ff'),
    start: ({ sitting }) => ({
      dab: (at, dose) => sitting.salon.curl(brush(at, 0.07), 0.035, share(0.7, dose)),
    }),
  },
  straighten: {
    label: 'Straightener',
    tip: [34, 28],
    mood: 'keen',
    puff: () => ({
      shape: 'puff',
      colors: ['#fff'],
      radius: 0.022,
      rate: 16,
      scatter: 0.06,
      drift: { x: 0, y: 0.16 },
      spread: 0.02,
    }),
    start: ({ sitting }) => ({
      dab: (at, dose) => sitting.salon.straighten(brush(at, 0.07), 5, share(0.85, dose)),
    }),
  },
  gel: {
    label: 'Gel',
    tip: [32, 22],
    mood: 'keen',
    puff: sparkles('#8ef0e4', '#8fb4ff'),
    start: ({ sitting }) => ({ dab: (at) => sitting.salon.gel(brush(at), 1) }),
  },
  soap: {
    label: 'Soap, to wash out gel',
    tip: [32, 36],
    mood: 'blissful',
    puff: () => ({
      shape: 'bubble',
      colors: ['#6cc4f5', '#ff9fd0', '#b9a2ff'],
      radius: 0.017,
      rate: 26,
      scatter: 0.07,
      drift: { x: 0, y: 0.07 },
      spread: 0.045,
      life: 1.5,
    }),
    start: ({ sitting }) => ({ dab: (at) => sitting.salon.gel(brush(at), -1) }),
  },
  shower: {
    label: 'Shower',
    tip: [32, 34],
    mood: 'blissful',
    start: ({ sitting }) => ({
      dab(at) {
        sitting.pour(at);
        // A lock is wide only in the picture, and most drops would miss the strand inside it.
        const under = { x: at.x, y: at.y - 0.05 };
        sitting.salon.gel(brush(under, 0.08), -1);
        sitting.salon.hair.soak({ center: point(under), radius: 0.11, feather: 0.04 });
      },
      end: () => sitting.pour(),
    }),
  },
  dryer: {
    label: 'Dryer',
    tip: [12, 24],
    mood: 'blissful',
    puff: (_, at) => ({
      shape: 'dash',
      colors: ['#fff'],
      radius: 0.022,
      rate: 40,
      scatter: 0.22,
      drift: towardHead(at).multiplyScalar(0.9),
      spread: 0.015,
      life: 0.4,
    }),
    start: ({ sitting }) => ({
      dab: (at) => sitting.blow({ from: at, toward: towardHead(at) }),
      end: () => sitting.blow(),
    }),
  },
  spray: {
    label: 'Colour spray',
    tip: [22, 10],
    mood: 'keen',
    puff: ({ colors }) => ({
      shape: 'puff',
      colors,
      radius: 0.02,
      rate: 70,
      scatter: 0.2,
      spread: 0.012,
      life: 0.45,
    }),
    start: ({ sitting, colors }) => ({
      dab: (at, dose) =>
        sitting.salon.spray(brush(at, 0.07), {
          colors: colors.map(linear),
          opacity: share(0.995, dose),
        }),
    }),
  },
  eraser: {
    label: 'Eraser',
    tip: [16, 46],
    mood: 'keen',
    puff: sparkles('#fff'),
    start: ({ sitting }) => ({
      dab: (at, dose) =>
        sitting.salon.spray(brush(at), {
          erase: true,
          softness: 0.3,
          opacity: share(0.9999, dose),
        }),
    }),
  },
  band: {
    label: 'Hair band',
    tip: [32, 34],
    mood: 'keen',
    start({ sitting: { salon } }, at) {
      const tied = salon
        .accessories()
        .find(({ mount, position: [x, y] }) => mount === 'band' && at.distanceTo({ x, y }) < 0.035);
      const direction = point(towardHead(at).negate());
      if (tied) salon.detach(tied.id);
      else if (!isOnFace(at))
        salon.tie({
          kind: kindOf('band'),
          center: point(at, 0.01), // in front of the forelocks
          direction,
          gather: 0.075,
          radius: 0.006,
        });
      return {};
    },
  },
  decorate: {
    label: 'Accessories',
    tip: [32, 32],
    mood: 'keen',
    start: ({ sitting, accessory }, at) => new Dressing(sitting.salon, accessory, at),
  },
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof TOOLS;
