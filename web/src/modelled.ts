import type { Body } from './body.js';
import type { Character } from './character.js';
import type { DrivenNode, HairDef, Mesh, ModelledDef } from './generated/types.js';
import { Hair } from './hair.js';
import type { Library, MeshArrays, StrandArrays } from './library.js';
import { Address, readMany, sizeOf } from './marshal.js';
import { Resource, floats, sized } from './resource.js';
import type { Input } from './values.js';

/** Give a `character`, a hair `mesh`, or both. */
export type ModelledOptions = Omit<Input<ModelledDef>, 'character' | 'bones'> & {
  character?: Character | undefined;
  /** The bones to drive, with all below them. A * stands for any text. */
  bones?: readonly string[] | undefined;
};

/** The cards, hair mesh or chains of bones that a character already has, driven by guides. */
export class Modelled extends Resource {
  /** @internal */
  constructor(
    library: Library,
    { character, bones, ...options }: ModelledOptions,
    /** @internal */
    readonly wearer = character,
  ) {
    const def = {
      ...options,
      character: character && (new Address(character.handleFor(library)) as never),
      bones: bones?.map((pattern) => ({ pattern })),
    };
    super(library, library.c.modelled_create(def));
  }

  /** @internal */
  solidFor(library: Library): Input<Mesh> | undefined {
    const solid = this.c.modelled_solid(this.handleFor(library));
    return solid ? (new Address(solid) as object) : undefined;
  }

  /** @internal It reads its character, which must still be there. */
  override get handle(): number {
    void this.wearer?.handle;
    return super.handle;
  }

  /** A strand for each chain, and a segment for each bone. */
  guides(): StrandArrays {
    return this.library.strands(this.c.modelled_guides(this.handle));
  }

  /** The hair mesh, or else all of the character's, as it was modelled. */
  mesh(): MeshArrays {
    return this.library.mesh(this.c.modelled_mesh(this.handle));
  }

  /** Hair of its guides, on a body that has this as its `mesh`. */
  createHair(body: Body, options: Omit<Input<HairDef>, 'strands'> = {}): Hair {
    const suited = {};
    this.c.modelled_suit(suited);
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    const def = { ...suited, ...Object.fromEntries(given) };
    const hair = this.c.modelled_create_hair(this.handle, body.handleFor(this.library), def);
    return new Hair(this.library, hair, body);
  }

  /** Poses it from the guides' points in the body's space, and from its character's pose. */
  pose(points?: ArrayLike<number>): void {
    this.c.modelled_pose(this.handle, points && floats(points), (points?.length ?? 0) / 3);
  }

  /** The character's nodes that are driven, each after its parent. A mesh has none. */
  readNodes(): DrivenNode[] {
    const count = this.c.modelled_node_count(this.handle);
    const bytes = new Uint8Array(count * sizeOf('driven_node'));
    if (count) this.c.modelled_read_nodes(this.handle, bytes, count);
    return readMany(new DataView(bytes.buffer), 0, 'driven_node', count);
  }

  /** The mesh's positions in the pose. `normals`, if given, must have room for as many. */
  readVertices(into?: Float32Array, normals?: Float32Array): Float32Array {
    const count = this.library.heap.word(this.c.modelled_mesh(this.handle) + 4);
    const positions = sized(3 * count, into);
    this.c.modelled_read_vertices(this.handle, positions, normals, roomIn(positions, normals));
    return positions;
  }

  /** How many of the vertices of one of the character's parts swing. */
  swinging(part: number): number {
    return this.c.modelled_swinging(this.handle, part);
  }

  /** Writes a part's vertices in its own space, such that its skin takes them to the pose. */
  readPart(part: number, positions: Float32Array, normals?: Float32Array): void {
    this.c.modelled_read_part(this.handle, part, positions, normals, roomIn(positions, normals));
  }

  protected destroy(): void {
    this.c.modelled_destroy(super.handle);
  }
}

const roomIn = (positions: Float32Array, normals = positions): number =>
  Math.floor(Math.min(positions.length, normals.length) / 3);
