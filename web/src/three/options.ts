import type {
  BodyDef,
  Groom,
  GrowDef,
  HairDef,
  Input,
  Look,
  SalonDef,
  Strands,
  Style,
  World,
} from '../index.js';
import type { Placement } from './attachment.js';
import type { Quality, QualityName } from './quality.js';

/**
 * Lengths are in metres. Places in `grow`, `body` and `salon` are in the body's space: from the
 * geometry's origin, with Y up and the face toward +Z.
 */
export interface ManeHairOptions extends Placement {
  /** The style to grow: `'long'` if no hair is given. To hair that is, it gives only its look. */
  style?: Style | undefined;
  /** How many strands to grow: 30,000 for a head of hair, and 60,000 for fur. */
  strands?: number | undefined;
  /** Changes to the style, or all the numbers to grow by if there is no style. */
  grow?: Input<GrowDef> | undefined;
  /** Strands to wear in place of a style, in the geometry's own space. They are copied. */
  groom?: Groom | Input<Strands> | undefined;
  /** Changes to the style's look, or to the default one. */
  look?: Partial<Look> | undefined;
  /** How it moves: its `material`, `hold` and so on. `guides` is 400. */
  hair?: Omit<Input<HairDef>, 'strands'> | undefined;
  /** More for it to collide with, and how finely it does so with the mesh. */
  body?:
    | Pick<Input<BodyDef>, 'colliders' | 'meshDetail' | 'teleportDistance' | 'teleportAngle'>
    | undefined;
  /** Makes it hair that tools can change: `true`, a salon's options, or a saved .mane file. */
  salon?: boolean | Input<SalonDef> | ArrayBufferView | ArrayBuffer | undefined;
  /** A world to share with other bodies. You then step it, and dispose of it. */
  world?: World | undefined;
  /** A preset, or changes to `'high'`. Left out, it is `'high'`, or `'lowest'` with no GPU. */
  quality?: QualityName | Partial<Quality> | undefined;
}
