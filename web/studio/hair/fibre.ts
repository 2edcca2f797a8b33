// The fibre in a salon's file.
import type { Mane } from '../../src/index.js';
import { partsOf, viewOf, withParts } from '../shell/mane-parts.js';
import type { Fibre } from './work.js';

/** Places in the SETS part. */
const [YOUNGS_MODULUS, SHEAR_MODULUS, FRICTION] = [8, 12, 16];

export function fibreIn(mane: Mane, salon: Uint8Array): Fibre {
  const settings = viewOf(partsOf(salon).SETS);
  const human = mane.defaults('hair').material;
  return {
    diameter: human.diameter,
    pinned: 0,
    stiffness: settings.getFloat32(YOUNGS_MODULUS, true) / human.youngsModulus,
    friction: settings.getFloat32(FRICTION, true),
  };
}

/** The salon with this fibre's stiffness and friction. */
export function withFibre(mane: Mane, salon: Uint8Array, fibre: Fibre): Uint8Array {
  const SETS = partsOf(salon).SETS.slice();
  const settings = viewOf(SETS);
  const human = mane.defaults('hair').material;
  settings.setFloat32(YOUNGS_MODULUS, human.youngsModulus * fibre.stiffness, true);
  settings.setFloat32(SHEAR_MODULUS, human.shearModulus * fibre.stiffness, true);
  settings.setFloat32(FRICTION, fibre.friction, true);
  return withParts(salon, { SETS });
}
