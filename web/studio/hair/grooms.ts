import type { Character, Groom, Look, Mane, MeshArrays, Style } from '../../src/index.js';
import type { Detail } from './detail.js';
import { toMetres } from './placement.js';
import type { Fibre, GroomFile } from './work.js';

/** The strands that a look's own width is meant for. Fewer are drawn wider. */
const FULL_HEAD = 100_000;
const MOST_SEGMENTS = 64;

/** Strands that are ready to become hair. Whoever gets them disposes of `groom`. */
export interface Groomed {
  groom: Groom;
  look: Look;
  fibre: Fibre;
  drape: boolean;
}

export function humanFibre(mane: Mane): Fibre {
  const { diameter, friction } = mane.defaults('hair').material;
  return { diameter, friction, stiffness: 1, pinned: 0 };
}

/** How much wider so few strands are drawn, to cover as a full head does. */
export function widening(strandCount: number): number {
  return (FULL_HEAD / Math.max(strandCount, 2000)) ** 0.6;
}

export function widened(look: Look, strandCount: number): Look {
  return { ...look, width: look.width * widening(strandCount) };
}

export function growStyle(
  mane: Mane,
  on: MeshArrays | Character,
  style: Style,
  detail: Detail,
): Groomed {
  const { grow, hair, look } = mane.styleDefaults(style, on);
  const { pinned, grip, toss } = hair;
  const isBlades = grow.width > 0; // which are broad already, and few
  const count = Math.round(
    Math.min(detail.points / (grow.segments + 1), isBlades ? 5000 : Infinity),
  );
  return {
    // With no widths of its own, so that a scene draws it the same from a file.
    groom: mane.grow(on, { style, count, width: 0 }),
    look: isBlades ? { ...look, width: 0.7 * grow.width } : widened(look, count),
    fibre: { ...humanFibre(mane), diameter: hair.material.diameter, pinned, grip, toss },
    drape: hair.drape,
  };
}

export function readGroom(mane: Mane, file: GroomFile, detail: Detail): Groomed {
  // A file's own widths and colours are too often junk to draw with.
  const stored = mane.readGroom(file.name, file.bytes);
  const { offsets, points } = stored.strands();
  stored.dispose();
  const groom = mane.createGroom({ offsets, points });
  try {
    groom.transform(toMetres(file).elements);
    groom.repair();
    const pointsEach = points.length / 3 / groom.strandCount;
    if (pointsEach > MOST_SEGMENTS) groom.resample(MOST_SEGMENTS);
    // More strands are made between a file's own, but not so many that its character is lost.
    const affordable = Math.round(detail.points / Math.min(pointsEach, MOST_SEGMENTS));
    groom.setCount(Math.min(affordable, 40 * groom.strandCount));
  } catch (error) {
    groom.dispose();
    throw error;
  }
  const look = widened(mane.defaults('look'), groom.strandCount);
  return { groom, look, fibre: humanFibre(mane), drape: false };
}
