// A small three.js scene for three.test.ts to put hair in. It runs in the browser.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { loadMane } from '../../src/index.js';
import { ManeHair, type ManeHairOptions } from '../../src/three/index.js';

export { figure } from './figure.js';
export { THREE };

const mane = await loadMane();

/** Little enough for software GL. */
export const FEW = {
  style: 'long',
  strands: 600,
  hair: { guides: 30 },
  quality: { pieces: 8, shadowSize: 64, skyInterval: 1000, occlusion: false },
} as const;

export class Bench {
  readonly mane = mane;
  readonly renderer;
  readonly scene = new THREE.Scene();
  readonly key = new THREE.DirectionalLight(0xffffff, 4);
  readonly ambient = new THREE.AmbientLight(0xffffff, Math.PI / 4);
  camera: THREE.PerspectiveCamera | THREE.OrthographicCamera = new THREE.PerspectiveCamera(30);
  mixer: THREE.AnimationMixer | undefined;

  constructor(side: number, parameters: THREE.WebGLRendererParameters = {}) {
    this.renderer = new THREE.WebGLRenderer(parameters);
    this.renderer.setSize(side, side);
    document.body.append(this.renderer.domElement);
    this.key.position.set(-0.5, 3, 2.5);
    this.key.target.position.set(0, 1.45, 0);
    Object.assign(this.key.shadow.camera, { left: -0.6, right: 0.6, top: 0.6, bottom: -0.6 });
    this.scene.background = new THREE.Color(0x204080);
    this.scene.add(this.key, this.key.target, this.ambient);
    this.aim([0.6, 1.6, 1.05], [0, 1.43, 0]);
  }

  aim(from: number[], at: number[]): void {
    this.camera.position.fromArray(from);
    this.camera.lookAt(new THREE.Vector3().fromArray(at));
  }

  mannequin(): THREE.Mesh {
    const { positions, indices } = mane.mannequin();
    const geometry = new THREE.BufferGeometry();
    geometry.setAttribute('position', new THREE.BufferAttribute(positions, 3));
    geometry.setIndex(new THREE.BufferAttribute(indices, 1)).computeVertexNormals();
    return this.add(geometry, new THREE.MeshLambertMaterial({ color: 0xb89078 }));
  }

  add(geometry: THREE.BufferGeometry, material: THREE.Material): THREE.Mesh {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.receiveShadow = true;
    this.scene.add(mesh);
    return mesh;
  }

  /** Adds a glTF file, and plays its last clip. */
  async load(url: string): Promise<THREE.Object3D> {
    const { scene, animations } = await new GLTFLoader().loadAsync(url);
    this.scene.add(scene);
    this.mixer = new THREE.AnimationMixer(scene);
    for (const clip of animations.slice(-1)) this.mixer.clipAction(clip).play();
    return scene;
  }

  /** An environment with one colour above the horizon, and none below. */
  useEnvironment(color: number): void {
    const [width, height] = [64, 32];
    const above = [color >> 16, (color >> 8) & 255, color & 255, 255];
    const pixels = new Uint8Array(4 * width * height).map((_, i) =>
      i < 2 * width * height ? 0 : above[i % 4],
    );
    this.scene.environment = new THREE.DataTexture(pixels, width, height);
    this.scene.environment.mapping = THREE.EquirectangularReflectionMapping;
    this.scene.environment.needsUpdate = true;
  }

  /** Reading `hair` finishes it at once. */
  grow(model: THREE.Object3D, options: ManeHairOptions = {}): ManeHair {
    const made = new ManeHair(mane, model, options);
    void made.hair;
    return made;
  }

  async loseContext(meanwhile: () => void): Promise<void> {
    const { renderer } = this;
    const event = (name: string) =>
      new Promise((done) => renderer.domElement.addEventListener(name, () => setTimeout(done)));
    renderer.forceContextLoss();
    await event('webglcontextlost');
    meanwhile();
    renderer.forceContextRestore();
    await event('webglcontextrestored');
  }

  run(hair: ManeHair, frames: number): void {
    for (let i = 0; i < frames; i++) {
      this.mixer?.update(1 / 30);
      hair.update(1 / 30);
    }
  }

  /** Draws, and returns RGBA from the bottom row up. */
  shot(): number[] {
    const gl = this.renderer.getContext();
    const { width, height } = this.renderer.getRenderTarget() ?? this.renderer.domElement;
    const pixels = new Uint8Array(4 * width * height);
    this.renderer.render(this.scene, this.camera);
    const target = this.renderer.getRenderTarget();
    if (target) this.renderer.readRenderTargetPixels(target, 0, 0, width, height, pixels);
    else gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return Array.from(pixels);
  }
}
