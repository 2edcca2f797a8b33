// One set of cartoon locks: a draw call for each, the bottommost first.
import {
  BufferGeometry,
  type Camera,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  Vector3,
  type WebGLRenderer,
} from 'three';
import type { LockLook, LockPaint } from '../generated/types.js';
import type { StrandArrays } from '../library.js';
import { LOCK_VERTEX_FLOATS, type Mane } from '../mane.js';
import { LockMaterial, PIECES } from './lock-material.js';

export interface DrawnLocks {
  strands: StrandArrays;
  look: LockLook;
  center: Vector3;
  paint?: Required<LockPaint> | undefined;
  wetness?: Float32Array | undefined;
}

/** A group of the geometry, with what the shaders need to know of its lock. */
interface Strip {
  start: number;
  count: number;
  materialIndex: number;
  root: number;
  width: number;
  /** Of its root in front of the head's centre. */
  height: number;
}

function listStrips({ strands, look, center }: DrawnLocks): Strip[] {
  const { offsets, points, widths } = strands;
  const facing = new Vector3(...look.facing);
  const place = new Vector3();
  const strips: Strip[] = [];
  for (let i = 0, first = 0; i + 1 < offsets.length; i++) {
    const root = offsets[i];
    const segments = offsets[i + 1] - root - 1;
    if (segments === 0) continue;
    const triangles = 2 * segments * PIECES;
    strips.push({
      start: 3 * first,
      count: 3 * triangles,
      materialIndex: 0,
      root,
      width: widths?.[root] ?? look.width,
      height: place
        .fromArray(points, 3 * root)
        .sub(center)
        .dot(facing),
    });
    first += triangles + 2;
  }
  return strips.sort((a, b) => a.height - b.height);
}

export class LockMesh extends Mesh<BufferGeometry, [LockMaterial]> {
  #vertices = new InterleavedBuffer(new Float32Array(), LOCK_VERTEX_FLOATS);

  constructor() {
    super(new BufferGeometry(), [new LockMaterial()]);
    this.frustumCulled = false;
  }

  show(mane: Mane, locks: DrawnLocks): void {
    const strips = listStrips(locks);
    this.visible = strips.length > 0;
    if (!this.visible) return;
    const { width, tipLength, rootFade, facing } = locks.look;
    const def = {
      strands: locks.strands,
      subdivisions: PIECES,
      width,
      tipLength,
      rootFade,
      facing,
    };
    const ribbons = mane.lockRibbons(def);
    if (ribbons.length > this.#vertices.array.length) this.#makeRoom(2 * ribbons.length);
    this.#vertices.set(ribbons, 0).needsUpdate = true;
    this.geometry.groups = strips;
    this.material[0].fill(locks);
  }

  /** three.js draws no strips, so the indices spell out the triangles of one. */
  #makeRoom(floats: number): void {
    const vertices = new InterleavedBuffer(new Float32Array(floats), LOCK_VERTEX_FLOATS);
    this.#vertices = vertices.setUsage(DynamicDrawUsage);
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setIndex(Array.from({ length: 3 * vertices.count }, (_, i) => Math.floor(i / 3) + (i % 3)))
      .setAttribute('position_across', new InterleavedBufferAttribute(vertices, 4, 0))
      .setAttribute('along_tip_fade_strand', new InterleavedBufferAttribute(vertices, 4, 4));
  }

  override onBeforeRender(
    ...[renderer, , camera, , , group]: [WebGLRenderer, unknown, Camera, unknown, unknown, unknown]
  ): void {
    const { start, root, width, height } = group as Strip;
    this.material[0].aim(renderer, camera, this.matrixWorld);
    this.material[0].choose(start / 3, root, width, height > 0);
  }

  override raycast(): void {
    // It has no `position` for three.js to test.
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material[0].dispose();
  }
}
