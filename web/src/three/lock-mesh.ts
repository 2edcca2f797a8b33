// One set of cartoon locks: one draw call, with the bottommost first.
import {
  BufferAttribute,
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

/** A lock's run of the vertices. */
interface Strip {
  first: number;
  count: number;
  /** Of its root in front of the head's centre. */
  height: number;
}

/** The strips, the bottommost first, and what cartoon.vert needs to know of each strand. */
function listStrips({ strands, look, center }: DrawnLocks) {
  const { offsets, points, widths } = strands;
  const facing = new Vector3(...look.facing);
  const place = new Vector3();
  const strips: Strip[] = [];
  const records = new Float32Array(4 * (offsets.length - 1));
  for (let i = 0, first = 0; i + 1 < offsets.length; i++) {
    const root = offsets[i];
    const segments = offsets[i + 1] - root - 1;
    if (segments === 0) continue;
    const count = 2 * (segments * PIECES + 1);
    const height = place
      .fromArray(points, 3 * root)
      .sub(center)
      .dot(facing);
    strips.push({ first, count, height });
    records.set([first, root, widths?.[root] ?? look.width, Number(height > 0)], 4 * i);
    first += count;
  }
  return { strips: strips.sort((a, b) => a.height - b.height), records };
}

export class LockMesh extends Mesh<BufferGeometry, LockMaterial> {
  #vertices = new InterleavedBuffer(new Float32Array(), LOCK_VERTEX_FLOATS);

  constructor() {
    super(new BufferGeometry(), new LockMaterial());
    this.frustumCulled = false;
  }

  show(mane: Mane, locks: DrawnLocks): void {
    const { strips, records } = listStrips(locks);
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
    this.#spellOut(strips);
    this.material.fill(locks, records);
  }

  /** three.js draws no strips, so the indices list their triangles. */
  #spellOut(strips: Strip[]): void {
    const index = this.geometry.index as BufferAttribute;
    let used = 0;
    for (const { first, count } of strips)
      for (let vertex = first; vertex < first + count - 2; vertex++)
        for (let corner = 0; corner < 3; corner++) index.array[used++] = vertex + corner;
    index.needsUpdate = true;
    this.geometry.setDrawRange(0, used);
  }

  #makeRoom(floats: number): void {
    const vertices = new InterleavedBuffer(new Float32Array(floats), LOCK_VERTEX_FLOATS);
    this.#vertices = vertices.setUsage(DynamicDrawUsage);
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setIndex(
        new BufferAttribute(new Uint32Array(3 * vertices.count), 1).setUsage(DynamicDrawUsage),
      )
      .setAttribute('position_across', new InterleavedBufferAttribute(vertices, 4, 0))
      .setAttribute('along_tip_fade_strand', new InterleavedBufferAttribute(vertices, 4, 4));
  }

  override onBeforeRender(renderer: WebGLRenderer, _: unknown, camera: Camera): void {
    this.material.aim(renderer, camera, this.matrixWorld);
  }

  override raycast(): void {
    // It has no `position` for three.js to test.
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
