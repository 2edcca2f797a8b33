import { Vector3, type BufferGeometry } from 'three';
import type { Scene } from '../../src/scene.js';

/** How quickly the view goes after the head, in 1/s. A stride's bounce is left to be seen. */
const FOLLOWING = 2.5;

/** Plays a scene's clip, in its body and in the geometry that shows that. */
export class Dancer {
  /** From where the head is in the bind pose to where the view should take it to be. */
  readonly drift = new Vector3();
  private time = 0;
  /** The vertex that stands for the head, and its place in the bind pose. */
  private readonly marker: number;
  private readonly home = new Vector3(Infinity);

  constructor(
    private readonly scene: Scene,
    private readonly geometry: BufferGeometry,
    skull: Vector3,
  ) {
    const { position } = geometry.attributes;
    const vertex = new Vector3();
    this.marker = 0;
    for (let i = 0; i < position.count; i++) {
      vertex.fromBufferAttribute(position, i);
      if (vertex.distanceTo(skull) >= this.home.distanceTo(skull)) continue;
      this.marker = i;
      this.home.copy(vertex);
    }
    this.drift.copy(this.pose());
  }

  step(seconds: number): void {
    this.time += seconds;
    this.drift.lerp(this.pose(), 1 - Math.exp(-FOLLOWING * seconds));
  }

  /** Returns how far the head has gone. */
  private pose(): Vector3 {
    const { position, normal } = this.geometry.attributes;
    this.scene.playClip(this.time, position.array as Float32Array, normal.array as Float32Array);
    position.needsUpdate = normal.needsUpdate = true;
    this.geometry.computeBoundingSphere();
    return new Vector3().fromBufferAttribute(position, this.marker).sub(this.home);
  }
}
