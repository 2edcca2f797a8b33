// Looks whose colours may be three's own.
import type { Color } from 'three';
import type { Look, Vec3 } from '../index.js';

/** Each colour, and what makes a look use it in place of melanin. */
const DYES = { color: 'dyed', tipColor: 'tipDyed' } as const;

export type WithColors<T> = {
  [Key in keyof T]: Key extends keyof Colored ? T[Key] | Color : T[Key];
};

/** A `Color` that is given is kept, so that changes to it show. What is read is an array. */
export interface Colored {
  get color(): Vec3;
  set color(color: Vec3 | Color);
  get tipColor(): Vec3;
  set tipColor(color: Vec3 | Color);
}

export type HairLook = Omit<Look, keyof Colored> & Colored;

/** A copy of `base` with `changes`. Giving it a `Color` dyes it, unless `changes` says otherwise. */
export function takingColors<T extends object>(
  base: T,
  changes: WithColors<Partial<T>> = {} as never,
): T {
  const look = { ...base } as Record<string, unknown>;
  for (const [key, dye] of Object.entries(DYES).filter(([key]) => key in look)) {
    let held = look[key] as Vec3 | Color;
    Object.defineProperty(look, key, {
      get: () => ('isColor' in held ? held.toArray() : held),
      set(color: Vec3 | Color) {
        held = color;
        if ('isColor' in color && dye in look) look[dye] = true;
      },
    });
  }
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const others = given.filter(([key]) => !(key in DYES));
  return Object.assign(look, Object.fromEntries(given), Object.fromEntries(others)) as T;
}

export type LookUniform = Record<string, unknown> & { width: number };

const glslNames: Record<string, string> = {};

/** The fields of a look under their names in the shaders. */
export function lookUniform(look: { width: number }): LookUniform {
  const inGlsl = (name: string) =>
    (glslNames[name] ??= name.replace(/[A-Z]/g, '_$&').toLowerCase());
  const fields = Object.entries(look).map(([name, value]) => [inGlsl(name), value]);
  return Object.fromEntries(fields) as LookUniform;
}
