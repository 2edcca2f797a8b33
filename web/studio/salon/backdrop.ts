// The sunbeams, the floor and the rug, stretched to fill a window of any shape.
import { type BufferGeometry, Group } from 'three';
import { Cutouts } from './cutouts.js';

const STRETCH = 8;

export class Backdrop extends Group {
  readonly #beams: Group;

  constructor(geometry: BufferGeometry) {
    super();
    const drawing = new Cutouts(geometry);
    const rug = drawing.take(({ min, max }) => max.y < 0.05 && min.y > -0.05);
    const floor = drawing.take(({ min, max }) => min.x < -0.4 && max.x > 0.4, [0, 0.055]);
    this.#beams = drawing.take(undefined, [0, 0.28]);
    for (const piece of [floor, this.#beams]) piece.scale.set(STRETCH, STRETCH, 1);
    this.add(this.#beams, floor, rug);
  }

  step(seconds: number): void {
    this.#beams.rotation.z -= 0.03 * seconds;
  }
}
