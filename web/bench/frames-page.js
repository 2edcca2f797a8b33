// The page of frames.js: the README's ten lines, round a character that runs.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const DRAWS = ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];

/** What the hair has cost in this frame. */
const spent = { milliseconds: 0, draws: 0, depth: 0 };

/**
 * Times a method by the wall clock, and stamps it for a trace, which has the thread's own clock.
 * @param {any} object
 * @param {string} name
 */
function charge(object, name) {
  const method = object[name];
  object[name] = (/** @type {unknown[]} */ ...given) => {
    const start = performance.now();
    if (!spent.depth++) console.timeStamp('enter');
    method.apply(object, given);
    if (--spent.depth) return;
    console.timeStamp('leave');
    spent.milliseconds += performance.now() - start;
  };
}

// Taking in a worker's answer is the page's work too.
const listener = Object.getOwnPropertyDescriptor(Worker.prototype, 'onmessage');
Object.defineProperty(Worker.prototype, 'onmessage', {
  set(handle) {
    const holder = { handle };
    charge(holder, 'handle');
    listener?.set?.call(this, holder.handle);
  },
});
/** Fulfilled when the last step has come back from the worker. */
let answered = Promise.resolve();
const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (/** @type {[any, any]} */ ...given) {
  if (given[0].calls)
    answered = new Promise((go) => this.addEventListener('message', () => go(), { once: true }));
  postMessage.apply(this, given);
};

/**
 * Counts the hair's draw calls. With `isCut`, each draws one triangle and no pixel. That costs the
 * page as much, and leaves the processors to it and not to a software GPU.
 * @param {any} gl
 * @param {boolean} isCut
 */
function watchDraws(gl, isCut) {
  if (isCut) gl.enable(gl.RASTERIZER_DISCARD);
  for (const name of DRAWS) {
    const draw = gl[name].bind(gl);
    const countAt = name.includes('Arrays') ? 2 : 1;
    gl[name] = (/** @type {number[]} */ ...given) => {
      if (spent.depth) spent.draws++;
      if (isCut) given[countAt] = Math.min(given[countAt], 3);
      draw(...given);
    };
  }
}

/** @param {THREE.Object3D} model */
function stage(model) {
  const box = new THREE.Box3().setFromObject(model, true);
  const tall = box.max.y - box.min.y;
  const camera = new THREE.PerspectiveCamera(30, innerWidth / innerHeight, 0.05 * tall, 50 * tall);
  const sun = new THREE.DirectionalLight(0xffffff, 3);
  sun.position.set(tall, 2 * tall, 3 * tall);
  Object.assign(sun.shadow.camera, { left: -tall, right: tall, top: tall, bottom: -tall });
  sun.castShadow = true;
  model.traverse((part) => (part.castShadow = part.receiveShadow = true));
  const scene = new THREE.Scene().add(model, sun, new THREE.AmbientLight());
  scene.background = new THREE.Color(0x607080);
  return { scene, camera };
}

/**
 * Returns a function that plays one frame, and tells what the hair has cost since the last.
 * @param {string} build The address of a `dist` folder.
 * @param {{options: object, isCut: boolean}} how
 */
export async function start(build, { options, isCut }) {
  const { loadMane } = await import(`${build}/index.js`);
  const { ManeHair } = await import(`${build}/three/index.js`);
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(innerWidth, innerHeight);
  renderer.shadowMap.enabled = true;
  const gl = renderer.getContext();
  watchDraws(gl, isCut);
  const gltf = await new GLTFLoader().loadAsync('/model.glb');
  const { scene, camera } = stage(gltf.scene);
  const clip = gltf.animations.find(({ name }) => /^(run|jog)/i.test(name));
  if (!clip) throw new Error('the model has no clip whose name starts with "run" or "jog"');
  const mixer = new THREE.AnimationMixer(gltf.scene);
  mixer.clipAction(clip).play();
  mixer.update(0);
  const hair = new ManeHair(await loadMane(), gltf.scene, { style: 'long', ...options });
  const radius = hair.findings.head.radius / hair.unit;
  const neck = hair.findings.headBone.getWorldPosition(new THREE.Vector3());
  camera.position.set(12, 2, 12).multiplyScalar(radius).add(neck);
  camera.lookAt(neck);
  await hair.ready;
  for (const name of ['update', 'updateMatrixWorld', 'onBeforeShadow', 'onBeforeRender'])
    charge(hair, name);

  return async (isDrawn = true) => {
    await new Promise(requestAnimationFrame);
    mixer.update(1 / 60);
    hair.update(1 / 60);
    if (isDrawn) renderer.render(scene, camera);
    const picture = isDrawn && !isCut ? renderer.domElement.toDataURL() : '';
    // Waits for the GPU here, so that no call of the next frame has to.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    await answered;
    console.timeStamp('frame');
    const frame = { ...spent, inWorker: Boolean(hair.inWorker), picture };
    spent.milliseconds = spent.draws = 0;
    return frame;
  };
}
