// The slow part of making hair: growing and draping it. A worker and the page run the same steps,
// and so get the same bits. Nothing here may import three.js, which a worker may be unable to find.
import type {
  BodyOptions,
  Character,
  CharacterDef,
  GrowOptions,
  HairDef,
  Input,
  Mane,
  StrandArrays,
  Vec3,
} from '../index.js';
import type { Steps } from './job.js';

export interface Order {
  /** What to grow, or strands in the body's space. */
  source: { grow: GrowOptions } | { strands: StrandArrays };
  /** What the hair is draped in, and holds its shape against. */
  gravity: Vec3;
  body: BodyOptions;
  hair: Input<HairDef>;
}

/** What a worker is sent. It answers with strands, or with nothing if it cannot make them. */
export interface Request {
  module: WebAssembly.Module;
  model: Input<CharacterDef>;
  order: Order;
}

export function* shape(mane: Mane, character: Character, order: Order): Steps<StrandArrays> {
  const { source } = order;
  const groom =
    'grow' in source ? mane.grow(character, source.grow) : mane.createGroom(source.strands);
  const world = mane.createWorld({ gravity: order.gravity });
  try {
    if (!order.hair.drape) return groom.strands();
    yield;
    const body = world.createBody({ ...order.body, mesh: character });
    yield;
    // Draping chooses guides of its own.
    return body.createHair({ ...order.hair, groom, guides: 1, detailLevels: 1 }).strands();
  } finally {
    groom.dispose();
    world.dispose();
  }
}
