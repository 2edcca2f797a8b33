// Everything that is drawn. The lion and the toy take turns on the rug, and the other one waits in
// a round window.
import {
  Box3,
  CircleGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  Scene,
  Vector2,
  type Vector2Like,
  Vector3,
  WebGLRenderer,
} from 'three';
import type { Mane, Salon } from '../../src/index.js';
import { ManeLocks } from '../../src/three/locks.js';
import { thumbnail } from '../shell/thumbnail.js';
import { Backdrop } from './backdrop.js';
import { type Kit, linear, MANE, SCENE } from './kit.js';
import { Lion } from './lion.js';
import { Ornaments } from './ornaments.js';
import { Specks } from './specks.js';
import { Toy } from './toy.js';

/** What must be in sight, in metres. */
const SIGHT = { width: 0.53, height: 0.63, bottom: -0.035 };
/** What a saved picture shows. */
export const PORTRAIT = { side: 0.68, bottom: -0.045 };
/** The height of the middle of his mane. */
const LION_MIDDLE = 0.29;
const LEAST_RESOLUTION = 0.5;

/** In CSS pixels from the canvas's top left. */
export interface Layout {
  width: number;
  height: number;
  /** What no buttons cover. */
  free: DOMRectReadOnly;
  window: DOMRectReadOnly;
}

export class View {
  readonly #renderer = new WebGLRenderer({ antialias: true, alpha: true });
  readonly canvas = this.#renderer.domElement;
  readonly lion: Lion;
  readonly toy: Toy;
  readonly backdrop: Backdrop;
  readonly locks: ManeLocks;
  readonly ornaments: Ornaments;
  readonly specks = new Specks();
  /** Who is on the rug: from 0 for the lion to 1 for the toy. */
  swap = 0;
  /** CSS pixels to a metre. */
  scale = 1;
  /** The share of the screen's pixels that are drawn, along a side. */
  resolution = 1;
  readonly #scene = new Scene();
  readonly #camera = new OrthographicCamera(-1, 1, 1, -1, -2, 2);
  readonly #sitter = new Group();
  readonly #window = new Mesh(
    new CircleGeometry(1, 48),
    new MeshBasicMaterial({ color: '#fff3c9' }),
  );
  #layout: Layout | undefined;
  #lent = false;

  constructor(mane: Mane, kit: Kit, salon: Salon) {
    const { color, center, facing } = MANE.locks;
    this.lion = new Lion(kit.meshes[SCENE.body.mesh]);
    this.toy = new Toy(mane, kit);
    this.backdrop = new Backdrop(kit.meshes[SCENE.props[0].mesh]);
    this.backdrop.position.z = -0.3; // clear of the toy as it turns
    this.locks = new ManeLocks(mane, salon, { look: { color: linear(color), facing }, center });
    // Cut pieces fall in front of everything, where they can be seen.
    this.locks.clippings.position.z = 0.12;
    this.locks.clippings.renderOrder = 2;
    this.ornaments = new Ornaments(kit);
    this.#sitter.add(this.lion, this.locks, this.ornaments);
    this.#scene.add(this.backdrop, this.#sitter, this.toy, this.#window, this.specks);
  }

  arrange(layout = this.#layout): void {
    this.#layout = layout;
    if (!layout || this.#lent) return;
    const { width, height, free, window } = layout;
    const scale = (this.scale = Math.min(free.width / SIGHT.width, free.height / SIGHT.height));
    const left = -(free.left + free.width / 2) / scale;
    const top = SIGHT.bottom + (free.bottom - 0.15 * (free.height - SIGHT.height * scale)) / scale;
    this.#frame(left, top - height / scale, width / scale, height / scale);
    this.#renderer.setDrawingBufferSize(
      width,
      height,
      Math.min(devicePixelRatio, 2) * this.resolution,
    );
    const { x, y } = this.toWorld({
      x: window.x + window.width / 2,
      y: window.y + window.height / 2,
    });
    this.#window.position.set(x, y, 0.5);
    this.#window.scale.setScalar((window.width / 2 - 2) / scale);
  }

  lowerResolution(): void {
    const lower = Math.max(0.8 * this.resolution, LEAST_RESOLUTION);
    if (lower === this.resolution) return;
    this.resolution = lower;
    this.arrange();
  }

  #frame(left: number, bottom: number, width: number, height: number): void {
    Object.assign(this.#camera, { left, bottom, right: left + width, top: bottom + height });
    this.#camera.updateProjectionMatrix();
  }

  toWorld({ x, y }: Vector2Like): Vector2 {
    return new Vector2(this.#camera.left + x / this.scale, this.#camera.top - y / this.scale);
  }

  toCanvas({ x, y }: Vector2Like): Vector2 {
    return new Vector2(x - this.#camera.left, this.#camera.top - y).multiplyScalar(this.scale);
  }

  /** Puts a figure on the rug at 0, and in the window at 1. */
  #seat(figure: Group, away: number): void {
    const { position, scale } = this.#window;
    const small = scale.x / 0.32;
    const t = MathUtils.smoothstep(away, 0, 1);
    figure.scale.setScalar(MathUtils.lerp(1, small, t));
    figure.position.set(position.x, position.y - 0.262 * small, 0.7).multiplyScalar(t);
  }

  draw(): void {
    this.#seat(this.#sitter, this.swap);
    this.#seat(this.toy, 1 - this.swap);
    this.#renderer.render(this.#scene, this.#camera);
  }

  /** A thumbnail of whoever is on the rug. */
  portray(): string | undefined {
    if (this.#lent || this.#renderer.getContext().isContextLost()) return undefined;
    this.draw();
    const { left, right, top } = this.#camera;
    const pixels = this.canvas.width / (right - left);
    const side = SIGHT.width;
    const [x, y] = [-side / 2 - left, top - LION_MIDDLE - side / 2];
    const part = new DOMRect(x * pixels, y * pixels, side * pixels, side * pixels);
    return thumbnail(this.canvas, part);
  }

  /** Gives the canvas over to square pictures of whoever is on the rug, until `task` is done. */
  async portraits<Result>(side: number, task: () => Promise<Result>): Promise<Result> {
    this.swap = Math.round(this.swap);
    const hidden = [this.#window, this.specks, this.swap ? this.#sitter : this.toy];
    for (const each of hidden) each.visible = false;
    this.#lent = true;
    this.#square(side, -PORTRAIT.side / 2, PORTRAIT.bottom, PORTRAIT.side);
    try {
      return await task();
    } finally {
      for (const each of hidden) each.visible = true;
      this.#lent = false;
      this.arrange();
    }
  }

  /** The address of a picture of each kind of accessory. Call it before `arrange`. */
  thumbnails(): string[] {
    return this.ornaments.models.map((model) => {
      const box = new Box3().setFromObject(model);
      const { x, y } = box.getCenter(new Vector3());
      const side = 1.06 * Math.max(...box.getSize(new Vector3()));
      this.#square(128, x - side / 2, y - side / 2, side);
      this.#renderer.render(model, this.#camera);
      return this.canvas.toDataURL();
    });
  }

  #square(pixels: number, left: number, bottom: number, side: number): void {
    this.#renderer.setDrawingBufferSize(pixels, pixels, 1);
    this.#frame(left, bottom, side, side);
  }

  dispose(): void {
    this.locks.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss(); // which frees all that the scene has on the GPU
  }
}
