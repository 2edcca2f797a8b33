// The sway scene of bench/sway_scene.h: straight strands on the upper half of a ball that swings.

export const SEGMENTS = 16;
export const FRAMES = 60; // in a second, which is one swing there and back
export const LENGTH = 0.3;
export const RADIUS = 0.1;

/**
 * @typedef {object} Solver
 * @property {(x: number) => void} aim Says where the ball will be at the end of the next step.
 * @property {() => void} step
 * @property {() => ArrayLike<number>} points
 */

/** @param {number} strands */
export function swayPoints(strands) {
  return Float32Array.from({ length: 3 * strands * (SEGMENTS + 1) }, (_, at) => {
    const point = Math.floor(at / 3);
    const strand = Math.floor(point / (SEGMENTS + 1));
    const height = (strand + 0.5) / strands;
    const around = Math.PI * (3 - Math.sqrt(5)) * strand;
    const across = Math.sqrt(1 - height * height);
    const out = [across * Math.cos(around), height, across * Math.sin(around)];
    return out[at % 3] * (RADIUS + (LENGTH * (point % (SEGMENTS + 1))) / SEGMENTS);
  });
}

/** @param {number} frame */
export const ballAt = (frame) => 0.1 * Math.sin((2 * Math.PI * frame) / FRAMES);

/**
 * The largest change in a strand's length, as a share of it.
 * @param {ArrayLike<number>} points
 */
export function stretchOf(points) {
  let worst = 0;
  for (let first = 0; first < points.length; first += 3 * (SEGMENTS + 1)) {
    let length = 0;
    for (let i = first; i < first + 3 * SEGMENTS; i += 3)
      length += Math.hypot(
        points[i + 3] - points[i],
        points[i + 4] - points[i + 1],
        points[i + 5] - points[i + 2],
      );
    worst = Math.max(worst, Math.abs(length / LENGTH - 1));
  }
  return worst;
}
