// What the hairs of one world share: the cameras that draw them, and the worker that steps them.
import { Vector3, type Camera } from 'three';
import type { View, World } from '../index.js';
import type { Library } from '../library.js';
import { Relay } from './relay.js';
import { Twin } from './twin.js';

const MOST_VIEWS = 8;
// A page's hair starts with fewer guides and strands than the library's, and so gives them up later.
const QUALITY = 3;

const stages = new WeakMap<World, Stage>();
const twins = new WeakMap<Library, { twin: Twin; users: number }>();

const clamp = (x: number, low: number, high: number) => Math.min(Math.max(x, low), high);

/** A camera in metres, with its axis through the middle of its picture. */
function viewOf({ projectionMatrix, matrixWorld }: Camera, pixels: number, unit: number): View {
  const p = projectionMatrix.elements;
  const [isFlat, height] = [p[15] !== 0, 2 / Math.abs(p[5])];
  const eye = isFlat ? new Vector3(-p[12] / p[0], -p[13] / p[5], 0) : new Vector3();
  const ahead = new Vector3(p[8] / p[0], p[9] / p[5], -1);
  return {
    position: eye.applyMatrix4(matrixWorld).multiplyScalar(unit).toArray(),
    direction: ahead.transformDirection(matrixWorld).toArray(),
    fov: isFlat ? 0 : Math.min(2 * Math.atan(height / 2), 3.14),
    height: isFlat ? Math.min(height * unit, 1e9) : 0,
    aspect: clamp(Math.abs(p[5] / p[0]), 1e-3, 1e3),
    pixels: clamp(pixels, 1, 1e6),
  };
}

const isSound = (view: View) =>
  Object.values(view).flat().every(Number.isFinite) &&
  view.fov + view.height > 0 &&
  view.direction.some(Boolean);

export class Stage {
  /** For each of its hairs, whether that allows a worker. */
  private readonly hairs = new Map<object, boolean>();
  /** Those that have drawn since the world was last told. */
  private readonly views = new Map<Camera, View>();
  private relay: Relay | undefined;

  private constructor(private readonly world: World) {}

  static of(world: World): Stage {
    if (!stages.has(world)) stages.set(world, new Stage(world));
    return stages.get(world) as Stage;
  }

  get inWorker(): boolean {
    return this.relay?.isAway ?? false;
  }

  enter(hair: object, allowsWorker: boolean): void {
    this.hairs.set(hair, allowsWorker);
    this.arrange();
  }

  leave(hair: object): void {
    if (!this.hairs.delete(hair)) return;
    this.arrange();
    const { world } = this;
    if (!this.hairs.size && !world.disposed && !world.isLent) world.setDetail(world.detail);
  }

  /** Notes a camera whose picture is so many `pixels` high. */
  drawnBy(camera: Camera, pixels: number, unit: number): void {
    const view = viewOf(camera, pixels, unit);
    const known = this.views.get(camera);
    if (!isSound(view) || (known && known.pixels > view.pixels)) return;
    if (known || this.views.size < MOST_VIEWS) this.views.set(camera, view);
  }

  /** Has the next steps choose detail by those cameras. A scene's world keeps the program's bits. */
  giveViews(): void {
    const { world, views } = this;
    if (views.size && !world.detail.views && !world.isLent)
      world.c.world_set_detail(world.handle, {
        quality: QUALITY,
        ...world.detail,
        views: [...views.values()],
      });
    views.clear();
  }

  /** A scene makes calls of its own on its world, which no relay would see. */
  private arrange(): void {
    const { world, hairs } = this;
    const { library } = world.gate;
    const isWanted =
      hairs.size > 0 && [...hairs.values()].every(Boolean) && !world.isLent && !world.disposed;
    if (isWanted === Boolean(this.relay)) return;
    const shared = twins.get(library) ?? { twin: new Twin(library), users: 0 };
    twins.set(library, shared);
    shared.users += isWanted ? 1 : -1;
    this.relay?.catchUp();
    this.relay = isWanted ? new Relay(library, world.handle, shared.twin) : undefined;
    world.gate.keeper = this.relay;
    if (shared.users) return;
    shared.twin.end();
    twins.delete(library);
  }
}
