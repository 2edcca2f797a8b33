// The programs of a frame: those of shaders/passes.h, and those that join them to three's own.
// three compiles each when it is first drawn.
import {
  BackSide,
  DoubleSide,
  FrontSide,
  RawShaderMaterial,
  type IUniform,
  type ShaderMaterialParameters,
} from 'three';
import { casterMaterial, overlayMaterial, parametersOf, toonMaterial } from './materials.js';
import { HULL_LIT, HULL_SHOWN, occlusionMaterial, solidMaterial } from './mesh-materials.js';

const pass = (name: string, more: ShaderMaterialParameters = {}) =>
  new RawShaderMaterial({ ...parametersOf(name), ...more });

/** All of them share `uniforms`. */
export function makePasses(uniforms: Record<string, IUniform>) {
  const passes = {
    PLACE: pass('PLACE'),
    FRONTS: pass('FRONTS'),
    LAYERS: pass('LAYERS'),
    SKY: pass('SKY'),
    SCALP: pass('SCALP'),
    SAMPLE: pass('SAMPLE'),
    HAIR: pass('HAIR'),
    DROPS: pass('DROPS', { defines: { DROP_ARRAY: '' } }),
    caster: casterMaterial(),
    solid: solidMaterial(DoubleSide),
    solidFront: solidMaterial(FrontSide),
    solidBack: solidMaterial(BackSide),
    occlusion: occlusionMaterial(),
    hull: solidMaterial(DoubleSide, HULL_SHOWN),
    hullOcclusion: occlusionMaterial(HULL_LIT),
    overlay: overlayMaterial(),
    toon: toonMaterial(),
  };
  for (const one of Object.values(passes)) one.uniforms = Object.assign(uniforms, one.uniforms);
  return passes;
}
