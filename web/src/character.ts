import type { Body } from './body.js';
import { ManeError } from './error.js';
import type { Calls } from './generated/tables.js';
import type {
  BodyDef,
  CharacterDef,
  Collider,
  Findings,
  Mesh,
  PartFindings,
} from './generated/types.js';
import type { Library, MeshArrays } from './library.js';
import { Address, affinesOf } from './marshal.js';
import { Resource, floats } from './resource.js';
import type { Input } from './values.js';

function expectLength(list: ArrayLike<number> | undefined, wanted: number, name: string): void {
  if (list && list.length !== wanted)
    throw new ManeError(`${name} must have ${wanted} numbers, not ${list.length}`);
}

/** What Mane makes of a model's meshes, bones and names. Grow on it, and give it to a body. */
export class Character extends Resource {
  readonly findings = {} as Findings;
  /** For each of the def's parts. */
  readonly parts: PartFindings[];
  private readonly nodeCount: number;
  private readonly morphCount: number;
  private readonly triangleCounts: number[];

  /** @internal */
  constructor(library: Library, def: Input<CharacterDef>) {
    super(library, library.c.character_create(def));
    const { nodes = [], parts = [] } = def;
    this.nodeCount = nodes.length;
    this.morphCount = parts.reduce((sum, { morphCount = 0 }) => sum + morphCount, 0);
    this.triangleCounts = parts.map(({ mesh }) => (mesh?.indices?.length ?? 0) / 3);
    this.c.character_findings(this.handle, this.findings);
    this.parts = parts.map((_, i) => {
      const findings = {} as PartFindings;
      this.c.character_part(this.handle, i, findings);
      return findings;
    });
  }

  /** @internal */
  solidFor(library: Library): Input<Mesh> {
    return new Address(this.c.character_solid(this.handleFor(library))) as object;
  }

  /** @internal The part of a body's def that lets `move` give it bones, and not every vertex. */
  bones(): Input<BodyDef> {
    const count = new Uint32Array(1);
    const at = this.c.character_influences(this.handle, count);
    return at ? { influences: new Address(at) as never, boneCount: count[0] ?? 0 } : {};
  }

  /** A copy of all that is shown, in the bind pose and the character's space. */
  mesh(): MeshArrays {
    return this.library.mesh(this.c.character_mesh(this.handle));
  }

  /** For each triangle that a part was given with, 1 if it is shown and 0 if not. */
  readShown(part: number): Uint8Array {
    const shown = new Uint8Array(this.triangleCounts[part] ?? 0);
    this.c.character_read_shown(this.handle, part, shown, shown.length);
    return shown;
  }

  /** Sixteen numbers for each node, and the morph weights of each part in turn. */
  pose(transforms?: ArrayLike<number>, weights?: ArrayLike<number>): void {
    this.poseThrough(this.c, transforms, weights);
  }

  /** @internal Poses it and moves a body, by calls that a worker can repeat. Keep it while that lasts. */
  lead(body: Body, transforms: ArrayLike<number>, weights: ArrayLike<number>): void {
    this.poseThrough(body.c, transforms, weights);
    body.c.character_move(this.handle, body.handle);
  }

  private poseThrough(c: Calls, transforms?: ArrayLike<number>, weights?: ArrayLike<number>): void {
    expectLength(transforms, 16 * this.nodeCount, 'transforms');
    expectLength(weights, this.morphCount, 'weights');
    const affines = transforms && affinesOf(transforms);
    c.character_pose(this.handle, affines, weights && floats(weights));
  }

  /** The mesh's positions in that pose. */
  readVertices(): Float32Array {
    const count = this.library.heap.word(this.c.character_mesh(this.handle) + 4);
    const positions = new Float32Array(3 * count);
    this.c.character_read_vertices(this.handle, positions, undefined);
    return positions;
  }

  /** Gives that pose to a body that was made with this character, and that `deforms`. */
  move(body: Body): void {
    this.c.character_move(this.handle, body.handleFor(this.library));
  }

  findNode(name: string): number {
    return this.c.character_find_node(this.handle, name);
  }

  /** Takes a collider from a node's own axes and origin, in metres, to the character's space. */
  placeCollider(node: number, collider: Input<Collider>, inBindPose = false): Collider {
    const placed = {} as Collider;
    this.c.character_place_collider(this.handle, node, inBindPose, collider, placed);
    return placed;
  }

  protected destroy(): void {
    this.c.character_destroy(this.handle);
  }
}
