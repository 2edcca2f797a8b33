import { MathUtils, Vector3, type Object3D, type Sphere } from 'three';

/** How quickly the head follows the hand, and goes back, in 1/s. */
const FOLLOWING = 16;
const RETURNING = 6;
/** The farthest that it goes, in radii of the skull. */
const REACH = 2.5;

/** Moves a head toward where it is pulled, turning and leaning as a neck would, and back after. */
export class Sway {
  /** From its resting place, in the world; or nothing once it is let go. */
  pull: Vector3 | undefined;
  private readonly offset = new Vector3();

  get moving(): boolean {
    return this.pull !== undefined || this.offset.lengthSq() > 0;
  }

  /** `right` is that of the picture. */
  step(seconds: number, head: Object3D, skull: Sphere, right: Vector3): void {
    const { offset, pull } = this;
    const goal = pull?.clone().clampLength(0, REACH * skull.radius) ?? new Vector3();
    offset.lerp(goal, 1 - Math.exp(-seconds * (pull ? FOLLOWING : RETURNING)));
    if (!pull && offset.length() < 1e-4 * skull.radius) offset.set(0, 0, 0);

    const up = new Vector3(0, 1, 0);
    const across = offset.dot(right) / skull.radius;
    const nod = MathUtils.clamp(-offset.y / skull.radius, -1.5, 1.5);
    head.quaternion.identity();
    head.rotateOnWorldAxis(up, 0.5 * across);
    head.rotateOnWorldAxis(right, 0.2 * nod);
    head.rotateOnWorldAxis(up.cross(right), 0.08 * across);
    const turned = skull.center.clone().applyQuaternion(head.quaternion);
    head.position.copy(skull.center).sub(turned).addScaledVector(offset, 0.7);
  }
}
