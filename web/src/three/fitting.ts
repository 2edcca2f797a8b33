// Reads a model in the way that suits the hair, and puts given strands in the body's space.
import {
  Groom,
  type Input,
  type Mane,
  type StrandArrays,
  type Strands,
  type Style,
} from '../index.js';
import type { Rig } from './model.js';
import type { ManeHairOptions } from './options.js';
import { Wearer } from './wearer.js';

const SAMPLED_ROOTS = 64;
/** Grown roots are on their triangles to within rounding. In metres. */
const ON_THE_MESH = 1e-3;
const AS_IT_STANDS = { up: [0, 1, 0], facing: [0, 0, 1] };

export const needsHead = (style: Style | undefined): boolean =>
  style !== undefined && style !== 'fur' && style !== 'grass';

/** The hair of a face leaves a character its own hair. */
const takesScalp = (style: Style | undefined): boolean =>
  needsHead(style) && style !== 'beard' && style !== 'brows' && style !== 'lashes';

export const savedSalon = ({ salon }: ManeHairOptions) =>
  salon instanceof ArrayBuffer || ArrayBuffer.isView(salon) ? salon : undefined;

export const isGrown = (options: ManeHairOptions): boolean =>
  !options.groom && !options.worn && !savedSalon(options);

export const styleOf = (options: ManeHairOptions): Style | undefined =>
  options.style ?? (isGrown(options) && !options.grow ? 'long' : undefined);

function using<T>(groom: Groom, use: (groom: Groom) => T): T {
  try {
    return use(groom);
  } finally {
    groom.dispose();
  }
}

const copyOf = (mane: Mane, given: Groom | Input<Strands>): Groom =>
  mane.createGroom(given instanceof Groom ? given.strands() : given);

/** Some of the roots, each as a strand of two points that are the same. */
function rootsOf(groom: Groom): Input<Strands> {
  const { offsets, points } = groom.strands();
  const step = Math.ceil(groom.strandCount / SAMPLED_ROOTS);
  const firsts = offsets.subarray(0, -1).filter((_, i) => i % step === 0);
  const roots = Array.from(firsts, (first) => [...points.subarray(3 * first, 3 * first + 3)]);
  return {
    offsets: Array.from({ length: roots.length + 1 }, (_, i) => 2 * i),
    points: roots.flatMap((root) => [...root, ...root]),
  };
}

/** How far roots are from the model, if they are in the body's space and if in the geometry's. */
function gapsOf(mane: Mane, roots: Input<Strands>, { character }: Wearer) {
  const mesh = character.mesh();
  return using(mane.createGroom(roots), (groom) => {
    const inBody = groom.inspect(mesh).rootGap;
    groom.transform(character.findings.toSpace);
    return { inBody, inGeometry: groom.inspect(mesh).rootGap };
  });
}

/** The geometry's space is the rule, and so holds whenever the roots are on the model in it. */
function isInBodySpace(mane: Mane, roots: Input<Strands>, wearer: Wearer): boolean {
  const { inBody, inGeometry } = gapsOf(mane, roots, wearer);
  const size = Math.max(wearer.findings.height, 1);
  return inBody < ON_THE_MESH * size && inGeometry > 10 * inBody + 1e-6 * size;
}

/** A copy in the body's space, fit to simulate. */
export function fit(mane: Mane, given: Groom | Input<Strands>, wearer: Wearer): StrandArrays {
  const { toSpace } = wearer.findings;
  return using(copyOf(mane, given), (groom) => {
    const isMoved = toSpace.some((x, i) => x !== Number(i % 5 === 0));
    if (isMoved && !isInBodySpace(mane, rootsOf(groom), wearer)) groom.transform(toSpace);
    groom.repair();
    return groom.strands();
  });
}

/**
 * A mesh with no bones may be a ball or a lawn of any size. So it is read as a figure only for a
 * style that needs a head, or for hair that was made on it as one.
 */
export function wearerOf(mane: Mane, rig: Rig, options: ManeHairOptions): Wearer {
  if (options.worn)
    return new Wearer(
      mane,
      rig,
      { ...options, ...AS_IT_STANDS },
      { isFigure: false, hideHair: false },
    );
  const { groom, unit, up, facing } = options;
  const style = styleOf(options);
  const hideHair = options.body?.hideHair ?? (isGrown(options) && takesScalp(style));
  const read = (isFigure: boolean) => new Wearer(mane, rig, options, { isFigure, hideHair });
  if (rig.parts.some(({ joints }) => joints)) return read(true);
  if (isGrown(options) || (unit && up && facing)) return read(needsHead(style));

  const saved = savedSalon(options);
  const roots = using(saved ? mane.readGroom('salon.mane', saved) : copyOf(mane, groom!), rootsOf);
  const figure = read(true);
  if (isInBodySpace(mane, roots, figure)) return figure;
  figure.dispose();
  return read(false);
}
