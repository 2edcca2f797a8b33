// Puts on a body the hair that the options ask for.
import {
  Groom,
  type Body,
  type GrowDef,
  type Hair,
  type Input,
  type Look,
  type Strands,
  type Mane,
  type Salon,
} from '../index.js';
import type { Attachment } from './attachment.js';
import type { ManeHairOptions } from './options.js';

// Less than the library's defaults, since a page has one thread and an unknown GPU.
const STRANDS = 30_000;
const POINTS = 300_000; // so that short strands are more
const GUIDES = 400;

export interface Growth {
  /** Whether its strands are in the order in which they grew. */
  grown: boolean;
  /** The share of its style's strands that it has. */
  fullness: number;
}

export interface Dressing {
  hair: Hair;
  salon: Salon | undefined;
  look: Look | undefined;
  growth: Growth;
}

const countFor = ({ count, segments }: GrowDef): number =>
  Math.min(count, Math.max(STRANDS, Math.round(POINTS / (segments + 1))));

/** A copy in the body's space, fit to simulate. */
function fit(mane: Mane, given: Groom | Input<Strands>, on: Attachment): Groom {
  const groom = mane.createGroom(given instanceof Groom ? given.strands() : given);
  if (given instanceof Groom)
    Object.assign(groom, { suggested: given.suggested, look: given.look });
  try {
    groom.transform(on.toBody.elements);
    groom.repair();
  } catch (error) {
    groom.dispose();
    throw error;
  }
  return groom;
}

export function dress(mane: Mane, body: Body, on: Attachment, options: ManeHairOptions): Dressing {
  const { salon: wanted, groom: given, grow } = options;
  const saved = wanted instanceof ArrayBuffer || ArrayBuffer.isView(wanted);
  const style = options.style ?? (saved || given || grow ? undefined : 'long');
  const styled = style && mane.styleDefaults(style, on.shape, grow?.head);
  const dressing = (hair: Hair, salon?: Salon, look?: Look): Dressing => {
    const fullness = styled ? Math.min(hair.strandCount / styled.grow.count, 1) : 1;
    return {
      hair,
      salon,
      look: look ?? styled?.look,
      growth: { grown: !saved && !given, fullness },
    };
  };
  if (saved) {
    const salon = body.loadSalon(wanted);
    return dressing(salon.hair, salon);
  }

  const count = options.strands ?? grow?.count ?? (styled && countFor(styled.grow));
  const groom = given ? fit(mane, given, on) : mane.grow(on.shape, { ...grow, style, count });
  try {
    const def = { guides: GUIDES, ...options.hair, groom };
    const salon = wanted ? body.createSalon(def, wanted === true ? {} : wanted) : undefined;
    return dressing(salon?.hair ?? body.createHair(def), salon, groom.look);
  } finally {
    groom.dispose();
  }
}
