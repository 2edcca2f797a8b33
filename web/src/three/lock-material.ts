// shaders/cartoon.vert and cartoon.frag as a three.js material.
import {
  type Camera,
  DataTexture,
  type IUniform,
  LinearFilter,
  LinearMipmapLinearFilter,
  Matrix4,
  RawShaderMaterial,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
  Vector4,
  type WebGLRenderer,
} from 'three';
import { bytesOf } from '../heap.js';
import { TEXTURES } from '../passes.js';
import type { Image } from '../values.js';
import { ShaderArray } from './arrays.js';
import type { DrawnLocks } from './lock-mesh.js';
import { lookUniform } from './look.js';
import { parametersOf } from './materials.js';

/** To a segment. */
export const PIECES = 8;

const CARTOON = parametersOf('CARTOON');

// The shader gives linear light, and a canvas takes sRGB.
const fragmentShader = /* glsl */ `
#define main shade_lock
${CARTOON.fragmentShader}
#undef main
uniform bool u_encodes;
void main() {
    shade_lock();
    vec3 color = o_color.rgb / max(o_color.a, 1e-6);
    vec3 encoded = mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
    if (u_encodes)
        o_color.rgb = encoded * o_color.a;
}`;

// prettier-ignore
const UNIFORMS = [
  'u_view_projection', 'u_focal', 'u_encodes', 'u_lock_look', 'u_strands', 'u_pieces',
  'u_colors', 'u_has_colors', 'u_paint', 'u_has_paint', 'u_wetness', 'u_has_wetness',
  'u_texture', 'u_has_texture', 'u_tip_mask', 'u_has_tip_mask', 'u_lock_paint', 'u_lock_paint_size',
];

const viewport = new Vector4();

export class LockMaterial extends RawShaderMaterial {
  readonly #toClip = new Matrix4();
  readonly #arrays = Object.fromEntries(
    ['STRANDS', 'COLORS', 'WETNESS', 'PAINT', 'LOCK_PAINT'].map((name) => [
      TEXTURES[name].sampler,
      new ShaderArray(TEXTURES[name]),
    ]),
  );

  constructor() {
    super({
      ...CARTOON,
      fragmentShader,
      uniforms: Object.fromEntries(UNIFORMS.map((name) => [name, { value: null }])),
      transparent: true,
      forceSinglePass: true,
    });
  }

  /** `records` are the four floats of each lock that cartoon.vert reads. */
  fill({ strands, look, paint, wetness }: DrawnLocks, records: Float32Array): void {
    this.#fillArray('u_strands', records);
    this.#set({
      u_pieces: PIECES,
      u_lock_look: lookUniform(look),
      u_lock_paint_size: paint ? [paint.length, paint.width, paint.span] : [0, 0, 0],
      u_has_colors: this.#fillArray('u_colors', strands.colors),
      u_has_wetness: this.#fillArray('u_wetness', wetness),
      u_has_paint: this.#fillArray('u_paint', strands.paint),
      u_has_texture: fillImage(this.uniforms.u_texture, look.pattern),
      u_has_tip_mask: fillImage(this.uniforms.u_tip_mask, look.tipMask),
    });
    this.#fillArray('u_lock_paint', paint?.texels);
  }

  aim(renderer: WebGLRenderer, camera: Camera, toWorld: Matrix4): void {
    const { projectionMatrix, matrixWorldInverse } = camera;
    const pixels =
      (projectionMatrix.elements[5] * renderer.getCurrentViewport(viewport).height) / 2;
    this.#set({
      u_view_projection: this.#toClip
        .multiplyMatrices(projectionMatrix, matrixWorldInverse)
        .multiply(toWorld),
      u_focal: pixels * toWorld.getMaxScaleOnAxis(),
      u_encodes: !renderer.getRenderTarget() && renderer.outputColorSpace === SRGBColorSpace,
    });
    this.uniformsNeedUpdate = true;
  }

  /** False if there are no values. */
  #fillArray(name: string, values: ArrayBufferView | undefined): boolean {
    const array = this.#arrays[name];
    if (values) array.edit(values.byteLength).set(bytesOf(values));
    this.uniforms[name].value = array.texture;
    return values !== undefined;
  }

  #set(values: Record<string, unknown>): void {
    for (const name in values) this.uniforms[name].value = values[name];
  }

  override dispose(): void {
    for (const { value } of Object.values(this.uniforms))
      if (value instanceof Texture) value.dispose();
    super.dispose();
  }
}

/** Uploads a picture if it is a new one. False if there is none. */
function fillImage(sampler: IUniform<DataTexture | null>, image: Image | undefined): boolean {
  if (image && sampler.value?.image.data !== image.data) {
    sampler.value?.dispose();
    sampler.value = Object.assign(new DataTexture(image.data, image.width, image.height), {
      colorSpace: SRGBColorSpace,
      wrapT: RepeatWrapping,
      magFilter: LinearFilter,
      minFilter: LinearMipmapLinearFilter,
      generateMipmaps: true,
      needsUpdate: true,
    });
  }
  return image !== undefined;
}
