// The small values that go in and out of Mane. Units are SI, with Y up, and angles are radians.

export type Vec2 = [number, number];
/** A point, a direction, or a linear RGB colour. */
export type Vec3 = [number, number, number];
export type Quat = [number, number, number, number];
/** 8-bit sRGB with straight alpha. */
export type Rgba = [r: number, g: number, b: number, a: number];
/** One number, or up to 16 that are evenly spaced from root to tip. */
export type Ramp = number | number[];
/** Sixteen numbers by columns, as in three.js and WebGL. */
export type Matrix = Float32Array;

/** Pixels by rows from the top, as in `ImageData`: RGBA, or one byte each in a mask. */
export interface Image {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** Four bones and four weights for each vertex. */
export interface Influences {
  bones: ArrayLike<number>;
  weights: ArrayLike<number>;
}

type Axes<Names extends string> = ArrayLike<number> | Readonly<Record<Names, number>>;
export type Vec2Like = Axes<'x' | 'y'>;
/** An array, or anything with `x`, `y` and `z`, such as a `Vector3` of three.js. */
export type Vec3Like = Axes<'x' | 'y' | 'z'>;
/** An array, or anything with linear `r`, `g` and `b`, such as a `Color` of three.js. */
export type ColorLike = Axes<'r' | 'g' | 'b'>;

/** What may be given for a `T`: any of its fields, and any array of numbers for a typed one. */
export type Input<T> = T extends Image | Influences
  ? T
  : T extends Vec2
    ? Vec2Like
    : T extends Vec3
      ? Vec3Like | ColorLike
      : T extends Quat
        ? Axes<'x' | 'y' | 'z' | 'w'>
        : T extends ArrayBufferView | number[]
          ? ArrayLike<number>
          : T extends (infer Item)[]
            ? readonly Input<Item>[]
            : T extends object
              ? { [Key in keyof T]?: Input<T[Key]> | undefined }
              : T;
