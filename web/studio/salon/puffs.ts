// What flies from a tool for a moment: spray, bubbles, sparkles. It is for show, and touches no hair.
import { MathUtils, type Vector2Like } from 'three';
import type { Shape, Speck } from './specks.js';

export interface Puff {
  shape: Shape;
  colors: readonly string[];
  radius: number;
  /** How many a second of a tool's use gives off. */
  rate: number;
  /** The most speed that each gets in a direction of its own, in m/s. */
  scatter: number;
  /** The speed that they all share. */
  drift?: Vector2Like;
  /** How far from their source they may start. */
  spread?: number;
  life?: number;
}

interface Flying {
  speck: Speck;
  speed: Vector2Like;
  life: number;
  age: number;
}

function withinDisc(radius: number): Vector2Like {
  const angle = 2 * Math.PI * Math.random();
  const reach = radius * Math.sqrt(Math.random());
  return { x: reach * Math.cos(angle), y: reach * Math.sin(angle) };
}

export class Puffs {
  #flying: Flying[] = [];

  /** Gives off as many as `seconds` of use do. */
  emit(puff: Puff, at: Vector2Like, seconds = 1): void {
    const { shape, colors, drift = { x: 0, y: 0 }, spread = 0, life = 0.6 } = puff;
    for (let left = puff.rate * seconds - Math.random(); left > 0; left--) {
      const start = withinDisc(spread);
      const own = withinDisc(puff.scatter);
      const speed = { x: drift.x + own.x, y: drift.y + own.y };
      const speck = {
        shape,
        x: at.x + start.x,
        y: at.y + start.y,
        radius: puff.radius * MathUtils.randFloat(0.6, 1.2),
        color: colors[MathUtils.randInt(0, colors.length - 1)] ?? 'white',
        turn: shape === 'dash' ? Math.atan2(speed.y, speed.x) : MathUtils.randFloatSpread(0.6),
      };
      this.#flying.push({ speck, speed, life: life * MathUtils.randFloat(0.7, 1.2), age: 0 });
    }
  }

  step(seconds: number): void {
    for (const each of this.#flying) each.age += seconds;
    this.#flying = this.#flying.filter(({ age, life }) => age < life);
  }

  specks(): Speck[] {
    return this.#flying.map(({ speck, speed, life, age }) => {
      const share = age / life;
      const flown = age * (1 - share / 2); // It slows to a stop.
      return {
        ...speck,
        x: speck.x + speed.x * flown,
        y: speck.y + speed.y * flown,
        radius: speck.radius * (0.5 + Math.sqrt(share) * 0.7),
        opacity: (speck.shape === 'puff' ? 0.6 : 1) * (1 - share ** 3),
      };
    });
  }
}
