// The sway scene under Node: Mane beside npm's jolt-physics, and beside the native benchmark.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { loadMane } from '../dist/index.js';
import { joltSolver } from './jolt.js';
import { FRAMES, RADIUS, SEGMENTS, ballAt, stretchOf, swayPoints } from './scene.js';

const STRANDS = 10_000;
const LAPS = 4; // The first warms up, and each frame counts at its best of the rest.
const mane = await loadMane();

/**
 * @param {Float32Array} points
 * @returns {import('./scene.js').Solver}
 */
function maneSolver(points) {
  const world = mane.createWorld();
  world.setAir({ shielding: 0 });
  const body = world.createBody({ colliders: [mane.sphere([0, 0, 0], RADIUS)] });
  const offsets = Array.from({ length: STRANDS + 1 }, (_, i) => i * (SEGMENTS + 1));
  const hair = body.createHair({
    strands: { offsets, points },
    guides: Infinity,
    hold: 0,
    volume: 0,
  });
  return {
    aim: (x) => body.setPose({ position: [x, 0, 0] }),
    step: () => world.step(1 / FRAMES),
    points: () => hair.readPoints({}),
  };
}

/** @param {import('./scene.js').Solver[]} solvers */
function race(solvers) {
  const best = solvers.map(() => new Array(FRAMES).fill(Infinity));
  for (let lap = 0; lap < LAPS; lap++)
    for (const [i, solver] of solvers.entries())
      for (let frame = 0; frame < FRAMES; frame++) {
        solver.aim(ballAt(frame + 1));
        const start = performance.now();
        solver.step();
        if (lap) best[i][frame] = Math.min(best[i][frame], performance.now() - start);
      }
  return best.map((times) => (1e6 * times.reduce((a, b) => a + b)) / (FRAMES * STRANDS * SEGMENTS));
}

function nativeNanoseconds() {
  const bench = fileURLToPath(new URL('../../build/release/bench/bench', import.meta.url));
  return Number(execFileSync(bench, ['solver'], { encoding: 'utf8' }).match(/([\d.]+) ns/)?.[1]);
}

const points = swayPoints(STRANDS);
const solvers = [maneSolver(points), joltSolver(points, mane.defaults('hair').material)];
const [ours, theirs] = race(solvers);
const native = nativeNanoseconds();
const [ourStretch, theirStretch] = solvers.map((solver) =>
  (100 * stretchOf(solver.points())).toPrecision(2),
);
console.log(`${STRANDS} strands under Node ${process.version}, in ns per segment and frame
Mane, WebAssembly   ${ours.toFixed(1).padStart(8)}   stretch at the end ${ourStretch} %
jolt-physics        ${theirs.toFixed(1).padStart(8)}   stretch at the end ${theirStretch} %
Mane, native        ${native.toFixed(1).padStart(8)}
Speed, to jolt-physics   ${(theirs / ours).toFixed(2)}   at least 6   ${theirs >= 6 * ours ? 'met' : 'MISSED'}
Cost, to native          ${(ours / native).toFixed(2)}   at most  3   ${ours <= 3 * native ? 'met' : 'MISSED'}`);
