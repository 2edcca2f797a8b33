// The page's half of cards.js. It has no Mane code, and leaves the file's materials as they load.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/**
 * @typedef {[number, number, number]} Vector
 * @typedef {{ file: string, position: Vector, sky: number, sun: number, shows: string }} Shot
 * @typedef {{ model: string, side: number, fov: number, target: Vector, toward: Vector,
 *   shots: Shot[] }} Shots
 */

/** @param {Shots} shots @param {THREE.Scene} scene */
function addSun({ target, toward }, scene) {
  const sun = new THREE.DirectionalLight();
  sun.target.position.set(...target);
  sun.position.set(...toward).add(sun.target.position);
  sun.castShadow = true;
  sun.shadow.normalBias = 0.01;
  Object.assign(sun.shadow.camera, { left: -0.5, right: 0.5, top: 0.5, bottom: -0.5, far: 3 });
  scene.add(sun, sun.target);
  return sun;
}

/** Gives each picture as floats of premultiplied RGBA, from the bottom row. @param {Shots} shots */
export async function draw(shots) {
  const renderer = new THREE.WebGLRenderer({ alpha: true });
  renderer.shadowMap.enabled = true;
  const scene = new THREE.Scene().add((await new GLTFLoader().loadAsync('model.glb')).scene);
  const white = Object.assign(new THREE.Scene(), { background: new THREE.Color('white') });
  scene.environment = new THREE.PMREMGenerator(renderer).fromScene(white, 0, 0.1, 10, {
    size: 16,
  }).texture;
  const sun = addSun(shots, scene);
  const camera = new THREE.PerspectiveCamera(shots.fov, 1, 0.1, 10);
  const target = new THREE.WebGLRenderTarget(shots.side, shots.side, {
    type: THREE.FloatType,
    samples: 4,
  });
  const pixels = new Float32Array(4 * shots.side ** 2);
  return shots.shots.map(({ position, shows, ...light }) => {
    scene.traverse((mesh) => {
      if (!(mesh instanceof THREE.Mesh)) return;
      const isBody = !mesh.material.normalMap;
      mesh.castShadow = isBody;
      mesh.material.side = THREE.DoubleSide;
      if (isBody) mesh.material.shadowSide = THREE.BackSide;
      mesh.receiveShadow = true;
      mesh.renderOrder = isBody ? -1 : 0;
      mesh.visible = isBody || shows !== 'body';
      mesh.material.colorWrite = !isBody || shows !== 'hair';
    });
    scene.environmentIntensity = light.sky;
    sun.intensity = light.sun;
    camera.position.set(...position);
    camera.lookAt(...shots.target);
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    renderer.readRenderTargetPixels(target, 0, 0, shots.side, shots.side, pixels);
    return btoa(
      Array.from(new Uint8Array(pixels.buffer), (byte) => String.fromCharCode(byte)).join(''),
    );
  });
}
