// Puts on a body the hair that the options ask for.
import {
  Groom,
  ManeError,
  type Body,
  type GrowDef,
  type Hair,
  type Input,
  type Look,
  type Mane,
  type Salon,
  type SalonDef,
  type StrandArrays,
  type World,
} from '../index.js';
import type { Worn } from '../scene.js';
import { fit, isGrown, needsHead, savedSalon, styleOf } from './fitting.js';
import type { Steps } from './job.js';
import type { ManeHairOptions } from './options.js';
import type { Order } from './shaping.js';
import type { Wearer } from './wearer.js';
import { shapeAside } from './workshop.js';

// Less than the library's defaults, since a page has one thread and an unknown GPU.
const STRANDS = 30_000;
const POINTS = 300_000; // so that short strands are more
const GUIDES = 400;
const SLICE_MS = 12;

const NO_HEAD =
  'no head was found on this model. Give `headBone`, or `grow.head` with its center, radius and ' +
  "facing; or grow 'fur' or 'grass', which need none";

export interface Growth {
  /** Whether its strands are in the order in which they grew. */
  grown: boolean;
  /** The share of its style's strands that it has. */
  fullness: number;
}

export interface Dressed {
  body: Body;
  hair: Hair;
  salon: Salon | undefined;
  growth: Growth;
}

const countFor = ({ count, segments }: GrowDef): number =>
  Math.min(count, Math.max(STRANDS, Math.round(POINTS / (segments + 1))));

function styleDefaults(mane: Mane, { character, findings }: Wearer, options: ManeHairOptions) {
  const style = styleOf(options);
  const lacksHead = needsHead(style) && !findings.hasHead;
  if (lacksHead && isGrown(options)) throw new ManeError(NO_HEAD);
  const on = lacksHead ? character.mesh() : character;
  return style && mane.styleDefaults(style, on, options.grow?.head);
}

/** What a `Dresser` is for hair that is made already. */
export function dresserOf({ body, hair, salon, look }: Worn): Pick<Dresser, 'look' | 'steps'> {
  return {
    look: { ...look },
    *steps() {
      yield;
      return { body, hair, salon, growth: { grown: false, fullness: 1 } };
    },
  };
}

/** Making one is quick, and takes all that is needed from the options. The work is in `steps`. */
export class Dresser {
  readonly look: Look;
  private readonly order: Order;
  private readonly salon: Input<SalonDef> | undefined;
  private readonly saved: ArrayBufferView | ArrayBuffer | undefined;
  private readonly grown: boolean;
  private readonly fullCount: number | undefined;

  constructor(
    private readonly mane: Mane,
    private readonly wearer: Wearer,
    options: ManeHairOptions,
  ) {
    const { groom, grow, salon } = options;
    const styled = styleDefaults(mane, wearer, options);
    const own = groom instanceof Groom ? groom : undefined;
    this.look = { ...(own?.look ?? styled?.look ?? mane.defaults('look')) };
    this.fullCount = styled?.grow.count;
    this.grown = isGrown(options);
    this.saved = savedSalon(options);
    if (salon) this.salon = salon === true || this.saved ? {} : { ...(salon as Input<SalonDef>) };

    const suggested = this.grown ? styled?.hair : own?.suggested;
    const preset = options.preset && mane.preset(options.preset);
    const material = { ...suggested?.material, ...options.hair?.material };
    const count = options.strands ?? grow?.count ?? (styled && countFor(styled.grow));
    this.order = {
      source: groom
        ? { strands: fit(mane, groom, wearer) }
        : { grow: { ...grow, style: styleOf(options), count } },
      gravity: options.world?.gravity ?? mane.defaults('world').gravity,
      body: wearer.bodyDef,
      hair: { guides: GUIDES, ...suggested, ...preset, ...options.hair, material },
    };
    mane.library.check('grow_def', { ...grow, count }, 'grow');
    mane.library.check('hair_def', this.order.hair, 'hair');
  }

  /** Makes the body and its hair, and settles that into the pose that the model is in by then. */
  *steps(world: World): Steps<Dressed> {
    const { wearer, order, saved } = this;
    const strands = saved ? undefined : yield* this.strands();
    const body = world.createBody({
      ...order.body,
      mesh: wearer.character,
      deforms: wearer.deforms,
    });
    let dressed: Dressed | undefined;
    try {
      yield;
      // The world's gravity may have been changed since the hair was asked for.
      const { gravity } = world;
      world.setGravity(order.gravity);
      let worn;
      try {
        worn = this.putOn(body, strands);
      } finally {
        world.setGravity(gravity);
      }
      const { hair, salon } = worn;
      do yield;
      while (this.settleAWhile(body));
      const fullness = Math.min(hair.strandCount / (this.fullCount ?? 0), 1);
      return (dressed = { body, hair, salon, growth: { grown: this.grown, fullness } });
    } finally {
      if (!dressed) body.dispose();
    }
  }

  private putOn(body: Body, strands: StrandArrays | undefined): { hair: Hair; salon?: Salon } {
    const def = { ...this.order.hair, strands, drape: false };
    if (!this.salon) return { hair: body.createHair(def) };
    const salon = this.saved ? body.loadSalon(this.saved) : body.createSalon(def, this.salon);
    return { hair: salon.hair, salon };
  }

  private *strands() {
    const { source, hair } = this.order;
    if ('strands' in source && !hair.drape) return source.strands;
    return yield* shapeAside(this.mane, this.wearer, this.order);
  }

  /** Returns whether there is more to do. */
  private settleAWhile(body: Body): boolean {
    const end = Date.now() + SLICE_MS;
    this.wearer.move(body);
    while (body.settle(1)) if (Date.now() > end) return true;
    return false;
  }
}
