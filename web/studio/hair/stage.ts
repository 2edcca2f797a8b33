import {
  AmbientLight,
  Color,
  DirectionalLight,
  MathUtils,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Scene,
  Sphere,
  Vector2,
  Vector3,
  WebGLRenderer,
  type Ray,
} from 'three';
import type { Point } from '../shell/pointer.js';
import type { Orbit } from './work.js';

/** What saved pictures have in place of the page's gradient. */
export const BACKDROP = '#54455f';
/** Degrees across the stage's shorter side. */
const FIELD = 28;
/** The picture's half-width, over the subject's radius. */
const MARGIN = 1.5;

/** The renderer, and a camera that orbits a subject and carries the `mane` program's lights. */
export class Stage {
  readonly renderer: WebGLRenderer;
  readonly canvas: HTMLCanvasElement;
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera();
  readonly subject = new Sphere(new Vector3(), 1);
  private readonly key = new DirectionalLight(new Color(1, 0.952, 0.881), 4.2);
  private readonly rim = new DirectionalLight(new Color(0.783, 0.87, 1), 2.3);

  /** `fine` is for smooth edges, and for shadows on the head. */
  constructor(fine: boolean) {
    this.renderer = new WebGLRenderer({ antialias: fine, alpha: true });
    this.canvas = this.renderer.domElement;
    const ambient = new AmbientLight(new Color(0.25, 0.26, 0.29), Math.PI);
    this.renderer.shadowMap.enabled = this.key.castShadow = fine;
    this.key.shadow.radius = 3;
    this.rim.target = this.key.target;
    this.scene.add(this.key, this.key.target, this.rim, ambient);
  }

  resize(width: number, height: number, pixelRatio: number): void {
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, pixelRatio));
    this.camera.aspect = width / height;
  }

  /** Puts the camera and its lights in place. */
  aim({ yaw, pitch, zoom }: Orbit): void {
    const { camera, key, rim } = this;
    const { center, radius } = this.subject;
    const slope = Math.tan(MathUtils.degToRad(FIELD / 2));
    const distance = (MARGIN * radius) / slope / zoom;
    // On a tall stage the field widens, though not in full: a head is narrower than it is tall.
    const tall = Math.max(0.75 / camera.aspect, 1);
    camera.fov = 2 * MathUtils.radToDeg(Math.atan(slope * tall));
    camera.near = distance / 20;
    camera.far = distance + 20 * radius;
    camera.position.setFromSphericalCoords(distance, Math.PI / 2 - pitch, yaw).add(center);
    camera.lookAt(center);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();

    key.target.position.copy(center);
    key.position
      .copy(this.fromView(-0.5, 0.4, 0.8))
      .setLength(5 * radius)
      .add(center);
    rim.position.copy(this.fromView(0.75, 0.4, -0.6)).add(center);
    const reach = 2.2 * radius;
    Object.assign(key.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
    Object.assign(key.shadow.camera, { near: radius, far: 10 * radius }).updateProjectionMatrix();
    key.shadow.normalBias = radius / 50;
  }

  /** A vector given as right, up and toward the viewer, in the world. */
  fromView(right: number, up: number, toward: number): Vector3 {
    return new Vector3(right, up, toward).applyQuaternion(this.camera.quaternion);
  }

  caster({ u, v }: Point): Raycaster {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(2 * u - 1, 1 - 2 * v), this.camera);
    return caster;
  }

  ray(point: Point): Ray {
    return this.caster(point).ray;
  }

  /** Where a point of the picture is, at the subject's depth. */
  place(point: Point): Vector3 {
    const { center } = this.subject;
    const plane = new Plane().setFromNormalAndCoplanarPoint(this.fromView(0, 0, 1), center);
    return this.ray(point).intersectPlane(plane, new Vector3()) ?? center.clone();
  }

  /** The metres that a CSS pixel covers at that depth. */
  get pixelSize(): number {
    const distance = this.camera.position.distanceTo(this.subject.center);
    const slope = Math.tan(MathUtils.degToRad(this.camera.fov / 2));
    return (2 * distance * slope) / this.canvas.clientHeight;
  }

  draw(): void {
    this.renderer.render(this.scene, this.camera);
  }

  /** Draws on `BACKDROP`, for a file. Read the canvas at once. */
  drawOpaque(): HTMLCanvasElement {
    if (this.renderer.getContext().isContextLost()) throw new Error('The picture is not back yet.');
    this.scene.background = new Color(BACKDROP);
    this.draw();
    this.scene.background = null;
    return this.canvas;
  }

  dispose(): void {
    this.renderer.dispose();
    this.renderer.forceContextLoss(); // browsers allow only a few contexts
  }
}
