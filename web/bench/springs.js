// A VRM's own hair under Node, moved by Mane and by three-vrm: how far the tips differ between
// frame rates, and the processor time of a frame. It takes the VRM's path.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { driveHair } from '../dist/three/index.js';
import { RATES, SECONDS, dance, disagreement, loadVrm, record, tipsOf } from './avatar.js';

console.warn = () => {}; // three-vrm repeats its remarks on a file at each loading

const LAPS = 5;
const path = process.argv[2] ?? '';
if (!existsSync(path)) {
  console.log('To compare with three-vrm, give a VRM that has springs: make web-bench VRM=FILE');
  process.exit();
}

/** @typedef {(vrm: import('@pixiv/three-vrm').VRM) => unknown} Setup */
/** @type {Record<string, Setup>} */
const MOVERS = {
  'three-vrm': () => undefined,
  Mane: (vrm) => driveHair(vrm),
  'Mane, in wind': (vrm) => driveHair(vrm, { wind: [3, 0, 0] }),
};

/** @param {Setup} setUp */
async function prepared(setUp) {
  const vrm = await loadVrm(path);
  await setUp(vrm);
  return vrm;
}

/**
 * Of `vrm.update` and the dance at 60 frames a second, in the quickest lap.
 * @param {Setup} setUp
 */
async function milliseconds(setUp) {
  const vrm = await prepared(setUp);
  let [least, frame] = [Infinity, 0];
  for (let lap = 1; lap <= LAPS; lap++) {
    const start = process.cpuUsage();
    for (; frame < lap * SECONDS * 60; frame++) {
      dance(vrm, frame / 60);
      vrm.update(1 / 60);
    }
    const { user, system } = process.cpuUsage(start);
    least = Math.min(least, (user + system) / 1000 / (SECONDS * 60));
  }
  return least;
}

const { objects } = await driveHair(await loadVrm(path));
const tips = tipsOf(objects);
/** @type {Setup} */
const unsprung = (vrm) => Object.assign(vrm, { springBoneManager: null });
await milliseconds(unsprung); // to warm up
const bare = await milliseconds(unsprung);
console.log(`${basename(path)}: ${objects.length} bones of hair, under Node ${process.version}
                 tips apart at ${RATES.join(', ')} fps   ms a frame, over ${bare.toFixed(3)} with no springs`);
for (const [name, setUp] of Object.entries(MOVERS)) {
  const runs = [];
  for (const rate of RATES) runs.push(record(await prepared(setUp), rate, tips));
  const apart = `${(100 * disagreement(runs, tips)).toFixed(2)} % of their length`;
  const cost = (await milliseconds(setUp)) - bare;
  console.log(`${name.padEnd(17)}${apart.padEnd(32)}${cost.toFixed(3)}`);
}
