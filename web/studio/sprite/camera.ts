// Which part of the drawing the stage shows.
import type { Vec2 } from '../../src/index.js';

export interface Box {
  origin: Vec2;
  size: Vec2;
}

const MOST_SCALE = 8;
const clamp = (x: number, low: number, high: number) => Math.min(Math.max(x, low), high);
const middleOf = ({ origin, size }: Box): Vec2 => [
  origin[0] + size[0] / 2,
  origin[1] + size[1] / 2,
];

export class Camera {
  /** The part of the stage that nothing floats over, in CSS pixels. */
  room: Box = { origin: [0, 0], size: [1, 1] };
  frame: Box = { origin: [0, 0], size: [1, 1] };
  /** What to show until the user moves the view. With none, it is the whole frame. */
  subject: Box | undefined;
  #moved: { middle: Vec2; scale: number } | undefined;

  /** CSS pixels to one of the drawing's. */
  get scale(): number {
    const wanted = this.#moved?.scale ?? this.#scaleFor(this.subject ?? this.frame);
    return clamp(wanted, this.#scaleFor(this.frame), MOST_SCALE);
  }

  get showsAll(): boolean {
    return this.scale <= this.#scaleFor(this.frame);
  }

  toStage(point: Vec2): Vec2 {
    const [from, to, scale] = [this.#middle, middleOf(this.room), this.scale];
    return [to[0] + (point[0] - from[0]) * scale, to[1] + (point[1] - from[1]) * scale];
  }

  toDrawing(x: number, y: number): Vec2 {
    const [left, top] = this.toStage([0, 0]);
    return [(x - left) / this.scale, (y - top) / this.scale];
  }

  show(subject?: Box): void {
    this.subject = subject;
    this.#moved = undefined;
  }

  pan(dx: number, dy: number): void {
    const [[x, y], scale] = [this.#middle, this.scale];
    this.#moved = { middle: [x - dx / scale, y - dy / scale], scale };
  }

  /** The place on the stage `about` stays still. */
  zoom(factor: number, about = middleOf(this.room)): void {
    const held = this.toDrawing(...about);
    this.#moved = { middle: this.#middle, scale: this.scale * factor };
    const [x, y] = this.toStage(held);
    this.pan(about[0] - x, about[1] - y);
  }

  #scaleFor({ size }: Box): number {
    return Math.min(this.room.size[0] / size[0], this.room.size[1] / size[1], MOST_SCALE);
  }

  /** The frame is centred along an axis where it fits, and else leaves no gap. */
  get #middle(): Vec2 {
    const wanted = this.#moved?.middle ?? middleOf(this.subject ?? this.frame);
    const centre = middleOf(this.frame);
    const along = (axis: 0 | 1) => {
      const slack = Math.max(this.frame.size[axis] - this.room.size[axis] / this.scale, 0) / 2;
      return clamp(wanted[axis], centre[axis] - slack, centre[axis] + slack);
    };
    return [along(0), along(1)];
  }
}
