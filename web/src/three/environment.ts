// scene.environment as hair can take it: its brightest parts as suns, which give highlights, and
// the rest as ambient light.
import {
  Color,
  DataUtils,
  HalfFloatType,
  Matrix4,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderTarget,
  type Texture,
} from 'three';
import type { Gpu } from './gpu.js';
import type { Lighting } from './lights.js';

const SIDE = 12; // texels along each face of the cube that is read back
const BLUR = 0.25; // enough that a small lamp does not fall between them
const SUNS = 2;
const SUN_COSINE = Math.cos(0.6); // a sun gathers the light within this angle
const SKY_SHARPNESS = 8;

interface Beam {
  toward: Vector3;
  /** Radiance times `solidAngle`. */
  light: Color;
  solidAngle: number;
}

const power = ({ light }: Beam): number => light.r + light.g + light.b;
const radiance = (beam: Beam): number => power(beam) / beam.solidAngle;

function readBeams(gpu: Gpu, texture: Texture): Beam[] {
  const scene = Object.assign(new Scene(), { background: texture, backgroundBlurriness: BLUR });
  const target = new WebGLRenderTarget(SIDE, SIDE, { type: HalfFloatType, depthBuffer: false });
  const camera = new PerspectiveCamera(90, 1);
  const halves = new Uint16Array(4 * SIDE * SIDE);
  const beams: Beam[] = [];
  for (let face = 0; face < 6; face++) {
    camera.lookAt(new Vector3().setComponent(face >> 1, face & 1 ? 1 : -1));
    gpu.renderer.setRenderTarget(target);
    gpu.renderer.render(scene, camera);
    gpu.renderer.readRenderTargetPixels(target, 0, 0, SIDE, SIDE, halves);
    const texels = Array.from(halves, (half) => Math.min(DataUtils.fromHalfFloat(half), 65504));
    for (let i = 0; i < SIDE * SIDE; i++) {
      const across = (n: number) => (2 * n + 1) / SIDE - 1;
      const ray = new Vector3(across(i % SIDE), across(Math.floor(i / SIDE)), -1);
      const solidAngle = (2 / SIDE) ** 2 / ray.length() ** 3;
      const light = new Color().fromArray(texels, 4 * i).multiplyScalar(solidAngle);
      beams.push({ toward: ray.transformDirection(camera.matrixWorld), light, solidAngle });
    }
  }
  target.dispose();
  return beams;
}

/** Takes out of `beams` what outshines their mean, round the brightest of them. */
function takeSun(beams: Beam[]): Beam {
  const mean = beams.reduce((sum, beam) => sum + power(beam), 0) / (4 * Math.PI);
  const peak = beams.reduce((best, beam) => (radiance(beam) > radiance(best) ? beam : best));
  const sun = { toward: peak.toward.clone().setLength(1e-9), light: new Color(0), solidAngle: 0 };
  for (const beam of beams) {
    if (beam.toward.dot(peak.toward) < SUN_COSINE || radiance(beam) <= 1.05 * mean) continue;
    const excess = 1 - mean / radiance(beam);
    sun.toward.addScaledVector(beam.toward, excess * power(beam));
    sun.light.add(beam.light.clone().multiplyScalar(excess));
    beam.light.multiplyScalar(1 - excess);
  }
  return sun;
}

function radianceToward(beams: Beam[], toward: Vector3): Color {
  const [sum, part] = [new Color(0), new Color()];
  let total = 0;
  for (const beam of beams) {
    const weight = Math.exp(SKY_SHARPNESS * beam.toward.dot(toward));
    sum.add(part.copy(beam.light).multiplyScalar(weight));
    total += weight * beam.solidAngle;
  }
  return sum.multiplyScalar(1 / total);
}

/** Reads a texture back from the GPU once, and again only if it changes. */
export class Environment {
  private key = '';
  private beams: Beam[] = [];
  private suns: Beam[] = [];

  /** To be called aside from three's frame. */
  addTo(lighting: Lighting, scene: Scene, gpu: Gpu): void {
    const texture = scene.environment;
    if (!texture || (texture.version === 0 && !texture.isRenderTargetTexture)) return;
    const key = [texture.id, texture.version, texture.pmremVersion].join();
    if (key !== this.key) {
      this.key = key;
      this.beams = readBeams(gpu, texture);
      this.suns = Array.from({ length: SUNS }, () => takeSun(this.beams));
    }
    const turn = new Matrix4().makeRotationFromEuler(scene.environmentRotation);
    const scaled = (light: Color) => light.clone().multiplyScalar(scene.environmentIntensity);
    for (const { toward, light } of this.suns)
      lighting.addSun(toward.clone().applyMatrix4(turn), scaled(light), false);
    turn.transpose();
    lighting.sky.add((to) => scaled(radianceToward(this.beams, to.clone().applyMatrix4(turn))));
  }
}
