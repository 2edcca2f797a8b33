// The programs of a frame and their GL state, as in the table of docs/gpu.md. three compiles each
// when it is first drawn.
import {
  AddEquation,
  BackSide,
  CustomBlending,
  DoubleSide,
  FrontSide,
  GLSL3,
  MinEquation,
  NoBlending,
  OneFactor,
  RawShaderMaterial,
  type IUniform,
  type ShaderMaterialParameters,
} from 'three';
import { shaderBody, type ShaderName } from '../shaders.js';
import { casterMaterial, overlayMaterial, toonMaterial } from './materials.js';
import { occlusionMaterial, solidMaterial } from './mesh-materials.js';

const ADD = { blending: CustomBlending, blendEquation: AddEquation } as const;
const MIN = { blending: CustomBlending, blendEquation: MinEquation } as const;
const TEST = { depthTest: true } as const;

// Pools are not drawn, and their code is slow to compile.
const NO_POOLS = 'vec3 veiled(vec3 radiance) { return radiance; }';

const pass = (vertex: ShaderName, fragment: ShaderName, state: ShaderMaterialParameters = {}) =>
  new RawShaderMaterial({
    name: `mane ${vertex} ${fragment}`,
    glslVersion: GLSL3,
    vertexShader: shaderBody(vertex),
    fragmentShader: shaderBody(fragment).replace(shaderBody('veil.glsl'), NO_POOLS),
    side: DoubleSide,
    depthTest: false,
    depthWrite: false,
    blending: NoBlending,
    blendSrc: OneFactor,
    blendDst: OneFactor,
    ...state,
  });

/** All of them share `uniforms`. */
export function makePasses(uniforms: Record<string, IUniform>) {
  const passes = {
    place: pass('screen.vert', 'place.frag'),
    caster: casterMaterial(),
    solid: solidMaterial(DoubleSide),
    solidFront: solidMaterial(FrontSide),
    solidBack: solidMaterial(BackSide),
    fronts: pass('cast_hair.vert', 'depth.frag', { ...TEST, depthWrite: true, colorWrite: false }),
    layers: pass('cast_hair.vert', 'cast_hair.frag', ADD),
    occlusion: occlusionMaterial(),
    sky: pass('screen.vert', 'sky.frag'),
    sample: pass('sample.vert', 'sample.frag', { ...MIN, ...TEST }),
    hair: pass('hair.vert', 'hair.frag', { ...ADD, ...TEST }),
    drops: pass('drop.vert', 'drop.frag', { ...ADD, ...TEST, defines: { DROP_ARRAY: '' } }),
    overlay: overlayMaterial(),
    toon: toonMaterial(),
  };
  for (const one of Object.values(passes)) one.uniforms = Object.assign(uniforms, one.uniforms);
  return passes;
}
