// The lion as a puppet, who breathes, blinks, watches the finger and shows how it feels.
import {
  type Box3,
  type BufferGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  Vector2,
  type Vector2Like,
} from 'three';
import type { Input, Pose } from '../../src/index.js';
import { Cutouts } from './cutouts.js';

const MOODS = {
  calm: { eyes: 1, brows: 0, mouth: 0.82, wag: 0.09, sway: 1 },
  keen: { eyes: 1, brows: 0.002, mouth: 1, wag: 0.14, sway: 0 },
  amazed: { eyes: 1.14, brows: 0.009, mouth: 1.16, wag: 0.03, sway: 0 },
  blissful: { eyes: 0, brows: -0.003, mouth: 1.05, wag: 0.2, sway: 0 },
  delighted: { eyes: 0, brows: 0.004, mouth: 1.18, wag: 0.28, sway: 1 },
};
export type Mood = keyof typeof MOODS;

// Places in the drawing, in metres.
const NECK = [0, 0.2] as const;
const EYE = { x: 0.047, y: 0.287 };
const FACE = { y: 0.278, width: 0.112, height: 0.098 };
const EAR = { x: 0.087, y: 0.359, radius: 0.03 };

/** All that he does when left alone repeats in this time. */
export const IDLE_SECONDS = 3;
const SHAKE_SECONDS = 1;

/** Whether the face or an ear covers this place of the head at rest. */
export function isOnFace({ x, y }: Vector2Like): boolean {
  return (
    Math.hypot(x / FACE.width, (y - FACE.y) / FACE.height) < 1 ||
    Math.hypot(Math.abs(x) - EAR.x, y - EAR.y) < EAR.radius
  );
}

/** Tests for the shapes that lie wholly in a rectangle, mirrored to a side. */
function inside(side: number, near: number, far: number, bottom: number, top: number) {
  return ({ min, max }: Box3): boolean =>
    [min.x, max.x].every((x) => x * side > near && x * side < far) && min.y > bottom && max.y < top;
}

class Eye extends Group {
  readonly #open: Group;
  readonly #iris: Group;
  readonly #brow: Group;
  readonly #shut = new Mesh(
    new RingGeometry(0.017, 0.022, 16, 1, 0.3, Math.PI - 0.6),
    new MeshBasicMaterial({ color: '#2a140c' }),
  );

  constructor(drawing: Cutouts, side: number) {
    super();
    const middle = [side * EYE.x, EYE.y] as const;
    const isEye = inside(side, 0.02, 0.075, 0.26, 0.318);
    this.#iris = drawing.take((box) => isEye(box) && box.max.x - box.min.x < 0.042, middle);
    this.#open = drawing.take(isEye, middle).add(this.#iris);
    this.#brow = drawing.take(inside(side, 0.03, 0.07, 0.318, 0.336));
    this.#shut.position.set(middle[0], EYE.y - 0.012, 0.005);
    this.add(this.#open, this.#shut, this.#brow);
  }

  show(open: number, brow: number, gaze: Vector2Like): void {
    this.#open.scale.set(Math.max(open, 1), open, 1);
    this.#open.visible = open > 0.3;
    this.#shut.visible = !this.#open.visible;
    this.#iris.position.set(gaze.x, gaze.y, 0);
    this.#brow.position.y = brow;
  }
}

export class Lion extends Group {
  readonly #head = new Group();
  readonly #neck = new Group();
  readonly #eyes: Eye[];
  readonly #mouth: Group;
  readonly #tail: Group;
  readonly #trunk: Group;
  readonly #now = { ...MOODS.calm };
  readonly #gaze = new Vector2();
  #time = 0;
  #delight = 0;
  #shake = 0;

  constructor(geometry: BufferGeometry) {
    super();
    const drawing = new Cutouts(geometry);
    const isMouth = inside(1, -0.028, 0.028, 0.195, 0.24);
    this.#tail = drawing.take(({ max }) => max.x > 0.14, [0.06, 0.03]);
    this.#trunk = drawing.take(({ max }) => max.z < -0.05 && max.y < 0.3);
    this.#eyes = [-1, 1].map((side) => new Eye(drawing, side));
    this.#mouth = drawing.take((box) => isMouth(box) && box.min.y < 0.21, [0, 0.232]);
    this.#head.add(drawing.take(), this.#mouth, ...this.#eyes);
    this.#head.position.set(-NECK[0], -NECK[1], 0);
    this.add(this.#tail, this.#trunk, this.#neck.add(this.#head));
  }

  /** Takes the head at rest to where it is now. The mane rides on it. */
  get pose(): Input<Pose> {
    const { position, quaternion } = this.#neck;
    return {
      position: this.#head.position.clone().applyQuaternion(quaternion).add(position),
      rotation: quaternion,
    };
  }

  laugh(): void {
    this.#delight = 0.9;
  }

  /** Looks at the camera, with no blink or grin, and with his head where it is. */
  compose(): void {
    const { eyes, brows, mouth } = MOODS.calm;
    Object.assign(this.#now, { eyes, brows, mouth });
    this.#gaze.set(0, 0);
    this.step(0, 'calm', undefined, false);
  }

  /** As a wet dog does. */
  shake(): void {
    this.#shake = SHAKE_SECONDS;
    this.laugh();
  }

  /** Unless he is `lively`, only his face changes. */
  step(seconds: number, mood: Mood, finger: Vector2Like | undefined, lively: boolean): void {
    this.#delight = Math.max(this.#delight - seconds, 0);
    this.#shake = lively ? Math.max(this.#shake - seconds, 0) : 0;
    const time = (this.#time += lively ? seconds : 0);
    const now = this.#now;
    const goal = MOODS[this.#delight > 0 && mood === 'calm' ? 'delighted' : mood];
    for (const key of ['eyes', 'brows', 'mouth', 'wag', 'sway'] as const)
      now[key] = MathUtils.damp(now[key], goal[key], key === 'sway' ? 6 : 18, seconds);

    const toward = new Vector2(finger?.x ?? 0, (finger?.y ?? EYE.y) - EYE.y);
    this.#gaze.lerp(toward.multiplyScalar(0.02).clampLength(0, 0.003), Math.min(12 * seconds, 1));
    const blink = Math.min(Math.abs((time % IDLE_SECONDS) - IDLE_SECONDS / 2) / 0.11, 1);
    for (const eye of this.#eyes) eye.show(now.eyes * (lively ? blink : 1), now.brows, this.#gaze);
    this.#mouth.scale.y = now.mouth;

    // He holds still for a tool, so that it lands where it is aimed.
    const shaking = 0.2 * Math.sin((Math.PI * this.#shake) / SHAKE_SECONDS) * Math.sin(24 * time);
    const phase = (2 * Math.PI * time) / IDLE_SECONDS;
    const breath = now.sway * Math.sin(2 * phase);
    this.#neck.rotation.z = 0.03 * now.sway * Math.sin(phase) + shaking;
    this.#neck.position.set(NECK[0], NECK[1] + 0.002 * breath, 0);
    this.#trunk.scale.y = 1 + 0.012 * breath;
    this.#tail.rotation.z = now.wag * Math.sin(3 * phase);
  }
}
