// The room's two sliders, stiffness and friction, and the material that they stand for.
import type { Mane, Material } from '../../src/index.js';
import { partsOf, viewOf } from '../shell/mane-parts.js';
import type { Fibre } from './work.js';

/** The first numbers of a salon's SETS part. */
function materialIn(salon: Uint8Array): Material {
  const settings = viewOf(partsOf(salon).SETS);
  const [diameter, density, youngsModulus, shearModulus, friction] = [0, 4, 8, 12, 16].map((at) =>
    settings.getFloat32(at, true),
  );
  return { diameter, density, youngsModulus, shearModulus, friction };
}

export function fibreIn(mane: Mane, salon: Uint8Array): Fibre {
  const { diameter, youngsModulus, friction } = materialIn(salon);
  const stiffness = youngsModulus / mane.defaults('hair').material.youngsModulus;
  return { diameter, pinned: 0, stiffness, friction };
}

/** A salon's material, with this fibre's stiffness and friction. */
export function materialFor(mane: Mane, salon: Uint8Array, fibre: Fibre): Material {
  const { youngsModulus, shearModulus } = mane.defaults('hair').material;
  return {
    ...materialIn(salon),
    youngsModulus: youngsModulus * fibre.stiffness,
    shearModulus: shearModulus * fibre.stiffness,
    friction: fibre.friction,
  };
}
