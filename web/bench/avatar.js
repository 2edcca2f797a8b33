// A VRM under Node, and a dance by which to compare what moves its hair.
import { readFileSync } from 'node:fs';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** @typedef {import('@pixiv/three-vrm').VRM} VRM */

export const RATES = [30, 60, 144];
export const SECONDS = 4;
/** Each of the rates has a frame at every sixth of a second. */
const SAMPLE_RATE = 6;

/**
 * With blank textures, since Node decodes no images.
 * @param {string} path
 * @returns {Promise<VRM>}
 */
export async function loadVrm(path) {
  const blank = { name: 'blank', loadTexture: async () => new Texture() };
  const loader = new GLTFLoader().register(() => blank).register((p) => new VRMLoaderPlugin(p));
  const gltf = await loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
  return gltf.userData.vrm;
}

/**
 * From rest: the head turns and nods, the chest leans, and the whole sways and bobs.
 * @param {VRM} vrm
 * @param {number} time
 */
export function dance(vrm, time) {
  const share = Math.sin((Math.PI / 2) * Math.min(time, 1)) ** 2;
  const wave = (/** @type {number} */ hertz) => share * Math.sin(2 * Math.PI * hertz * time);
  vrm.humanoid.getNormalizedBoneNode('head')?.rotation.set(0.2 * wave(0.6), 0.7 * wave(0.9), 0);
  vrm.humanoid.getNormalizedBoneNode('spine')?.rotation.set(0, 0, 0.12 * wave(0.7));
  vrm.scene.position.set(0.15 * wave(0.8), 0.02 * wave(1.6), 0);
  vrm.scene.updateMatrixWorld();
}

/**
 * The far end of each chain of some bones, and the length of that chain.
 * @param {readonly import('three').Object3D[]} bones
 */
export function tipsOf(bones) {
  const place = (/** @type {import('three').Object3D} */ at) => at.getWorldPosition(new Vector3());
  const leaves = bones.filter(({ children }) => !children.some((child) => bones.includes(child)));
  return leaves.map((leaf) => {
    const tip = leaf.children[0] ?? leaf;
    let length = 0;
    for (let at = tip; at.parent && bones.includes(at.parent); at = at.parent)
      length += place(at).distanceTo(place(at.parent));
    return { name: tip.name, length };
  });
}

/**
 * Dances at a rate, and gives where some nodes were at each sample.
 * @param {VRM} vrm
 * @param {number} rate
 * @param {{name: string}[]} tips
 */
export function record(vrm, rate, tips) {
  const samples = [];
  for (let frame = 0; frame <= SECONDS * rate; frame++) {
    dance(vrm, frame / rate);
    vrm.update(frame && 1 / rate);
    if (frame % (rate / SAMPLE_RATE)) continue;
    const nodes = tips.map(({ name }) => vrm.scene.getObjectByName(name) ?? vrm.scene);
    samples.push(nodes.map((node) => node.getWorldPosition(new Vector3())));
  }
  return samples;
}

/**
 * The farthest apart that any two runs put a tip, as a share of its chain's length.
 * @param {Vector3[][][]} runs
 * @param {{length: number}[]} tips
 */
export function disagreement(runs, tips) {
  let most = 0;
  for (const a of runs)
    for (const b of runs)
      for (const [sample, places] of a.entries())
        for (const [i, place] of places.entries())
          most = Math.max(most, place.distanceTo(b[sample][i]) / (tips[i].length || Infinity));
  return most;
}
