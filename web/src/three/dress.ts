// Puts on a body the hair that the options ask for.
import { Groom, type Body, type Hair, type Look, type Mane, type Salon } from '../index.js';
import type { Attachment } from './attachment.js';
import type { ManeHairOptions } from './options.js';

// Less than the library's defaults, since a page has one thread and an unknown GPU.
const STRANDS = 30_000;
const GUIDES = 400;

export interface Dressing {
  hair: Hair;
  salon?: Salon;
  look?: Look | undefined;
  /** The share of its style's strands that it has. */
  fullness: number;
}

function grow(mane: Mane, { shape }: Attachment, options: ManeHairOptions): [Groom, number] {
  const style = options.style ?? (options.grow ? undefined : 'long');
  const full = style && mane.styleDefaults(style, shape, options.grow?.head).grow.count;
  const count = options.strands ?? options.grow?.count ?? (full && Math.min(full, STRANDS));
  const groom = mane.grow(shape, { ...options.grow, style, count });
  return [groom, full ? Math.min(groom.strandCount / full, 1) || 1 : 1];
}

function copy(mane: Mane, given: NonNullable<ManeHairOptions['groom']>): [Groom, number] {
  if (!(given instanceof Groom)) return [mane.createGroom(given), 1];
  const { suggested, look } = given;
  return [Object.assign(mane.createGroom(given.strands()), { suggested, look }), 1];
}

export function dress(mane: Mane, body: Body, on: Attachment, options: ManeHairOptions): Dressing {
  const wanted = options.salon;
  if (wanted instanceof ArrayBuffer || ArrayBuffer.isView(wanted)) {
    const salon = body.loadSalon(wanted);
    if (!options.style) return { hair: salon.hair, salon, fullness: 1 };
    // A file has no look, and so a style gives it one.
    const { look, grow } = mane.styleDefaults(options.style, on.shape, options.grow?.head);
    const fullness = Math.min(salon.hair.strandCount / grow.count, 1) || 1;
    return { hair: salon.hair, salon, look, fullness };
  }
  const [groom, fullness] = options.groom ? copy(mane, options.groom) : grow(mane, on, options);
  try {
    if (options.groom) {
      groom.transform(on.toBody.elements);
      groom.repair();
    }
    const def = { guides: GUIDES, ...options.hair, groom };
    if (!wanted) return { hair: body.createHair(def), look: groom.look, fullness };
    const salon = body.createSalon(def, wanted === true ? {} : wanted);
    return { hair: salon.hair, salon, look: groom.look, fullness };
  } finally {
    groom.dispose();
  }
}
