// A VRM whose own hair is driven, for three-modelled.test.ts. It runs in the browser.
import { VRMLoaderPlugin, VRMUtils, type VRM } from '@pixiv/three-vrm';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { driveHair } from '../../src/three/index.js';
import { Bench, THREE } from './three.js';

/** Of its head after a second of calm, and after a second of wind. */
export async function shots(url: string, side: number): Promise<number[][]> {
  const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
  const vrm: VRM = (await loader.loadAsync(url)).userData.vrm;
  VRMUtils.rotateVRM0(vrm);
  const bench = new Bench(side, { preserveDrawingBuffer: true });
  bench.scene.add(vrm.scene);
  const head = vrm.humanoid.getRawBoneNode('head')!.getWorldPosition(new THREE.Vector3());
  bench.aim([0, head.y, 1.5], head.toArray());
  const hair = await driveHair(vrm);
  return [0, 3].map((speed) => {
    hair.wind = [speed, 0, 0];
    for (let i = 0; i < 30; i++) vrm.update(1 / 30);
    return bench.shot();
  });
}
