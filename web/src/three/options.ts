import type {
  BodyDef,
  Collider,
  Groom,
  GrowDef,
  HairDef,
  Input,
  Look,
  Preset,
  Role,
  SalonDef,
  Strands,
  Style,
  Vec3Like,
  World,
} from '../index.js';
import type { Worn } from '../scene.js';
import type { WithColors } from './look.js';
import type { Quality, QualityName } from './quality.js';

/**
 * A pattern is the name of a mesh, of its material or of an object above it. A * in it stands for
 * any text, and capitals are the same as small letters.
 */
export type Patterns = string | readonly string[];

export interface WearerOptions extends Pick<
  Input<BodyDef>,
  'meshDetail' | 'teleportDistance' | 'teleportAngle'
> {
  /** More to collide with. One with a `bone` follows it, and is in its axes and from its origin. */
  colliders?: readonly (Input<Collider> & { bone?: string | undefined })[] | undefined;
  /** The parts that are neither drawn, grown on nor collided with. */
  hide?: Patterns | undefined;
  /** The parts that stay, even if they are modelled hair. */
  show?: Patterns | undefined;
  /** The parts that have each role. */
  roles?: { [Name in Role]?: Patterns | undefined } | undefined;
  /** Whether to hide modelled hair. Left out, it is hidden when a style that needs a head is grown. */
  hideHair?: boolean | undefined;
}

/**
 * Lengths are in metres. Places in `grow`, `body` and `salon` are in the body's space: from the
 * geometry's origin, with Y up and the face toward +Z.
 */
export interface ManeHairOptions {
  /** Metres to one of the scene's units. Left out, it is found, as are the next three. */
  unit?: number | undefined;
  /** The way up, in the geometry's own space. */
  up?: Vec3Like | undefined;
  /** The way that the face looks there. */
  facing?: Vec3Like | undefined;
  /** The name of the bone that moves the head. */
  headBone?: string | undefined;
  /** The style to grow: `'long'` if no hair is given. To hair that is, it gives only its look. */
  style?: Style | undefined;
  /** How many strands to grow: 30,000 for a head of hair, and 60,000 for fur. */
  strands?: number | undefined;
  /** Changes to the style, or all the numbers to grow by if there is no style. */
  grow?: Input<GrowDef> | undefined;
  /** Strands to wear in place of a style, in the geometry's own space or the body's. They are copied. */
  groom?: Groom | Input<Strands> | undefined;
  /** Changes to the style's look, or to the default one. */
  look?: WithColors<Partial<Look>> | undefined;
  /** Its `stiffness`, `damping` and `shape` together. Those in `hair` take its place. */
  preset?: Preset | undefined;
  /** How it moves: its `material`, `hold` and so on. `guides` is 400. */
  hair?: Omit<Input<HairDef>, 'strands'> | undefined;
  /** Which parts of the model count, and what more there is to collide with. */
  body?: WearerOptions | undefined;
  /** Makes it hair that tools can change: `true`, a salon's options, or a saved .mane file. */
  salon?: boolean | Input<SalonDef> | ArrayBufferView | ArrayBuffer | undefined;
  /** A world to share with other bodies. You then step it, and dispose of it. */
  world?: World | undefined;
  /**
   * Hair that is made already, from `scene.worn`, in place of all the options that make one. The
   * model must be in its body's space. You step its world, and dispose of the scene.
   */
  worn?: Worn | undefined;
  /** Whether its world may be stepped in a worker, which draws its sway a frame late; true. */
  worker?: boolean | undefined;
  /** A preset, or changes to `'high'`. Left out, it is `'high'`, or `'lowest'` with no GPU. */
  quality?: QualityName | Partial<Quality> | undefined;
}
