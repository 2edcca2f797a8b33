import {
  Mesh,
  Object3D,
  RawShaderMaterial,
  Sphere,
  type Camera,
  type Scene,
  type WebGLRenderer,
} from 'three';
import {
  ManeError,
  type Body,
  type Hair,
  type Mane,
  type Salon,
  type Vec3Like,
  type World,
} from '../index.js';
import { Dresser, dresserOf, type Dressed } from './dress.js';
import { savedSalon, wearerOf } from './fitting.js';
import { emptyGeometry } from './gpu.js';
import { Job, type Steps } from './job.js';
import { takingColors, type HairLook } from './look.js';
import { Rig, type Model } from './model.js';
import type { ManeHairOptions } from './options.js';
import { Painter } from './painter.js';
import {
  QUALITIES,
  qualityFor,
  resolveQuality,
  type Quality,
  type QualityName,
} from './quality.js';
import { Stage } from './stage.js';
import { areSame, type ModelFindings, type Wearer } from './wearer.js';

/**
 * Simulated hair on a model, drawn by a plain `renderer.render(scene, camera)`.
 *
 *     const hair = new ManeHair(await loadMane(), gltf.scene, { style: 'long' });
 *     hair.update(seconds); // in each frame, once the model has moved
 *
 * To three it is a transparent mesh with no vertices, which draws itself when its turn comes. So
 * `visible`, `layers`, `renderOrder`, `castShadow` and `receiveShadow` work, and its own transform
 * does nothing. Leave its material and geometry alone.
 */
export class ManeHair extends Mesh {
  readonly isManeHair = true;
  /**
   * Fulfilled when the hair shows. Until then it is being made, off the page's thread where that
   * can be. Reading `body`, `hair` or `salon` sooner finishes it there and then.
   */
  readonly ready: Promise<void>;
  /** Its space is the scene's, in metres. Use it for air and water. */
  readonly world: World;
  /** Change any field at any time. */
  readonly look: HairLook;
  /** What Mane made of the model. */
  readonly findings: ModelFindings;
  /** Metres to one of the scene's units. */
  readonly unit: number;
  /** Whether it draws its world's drops. In a shared world, leave this on for only one hair. */
  showDrops = true;
  /** Where three sorts it among transparent things. */
  readonly boundingSphere = new Sphere(undefined, 0);

  private readonly wearer: Wearer;
  private readonly ownsWorld: boolean;
  private readonly stage: Stage;
  private readonly job: Job;
  private readonly painters = new Map<WebGLRenderer, Painter>();
  private readonly listening = new AbortController();
  private readonly blank = this.material as RawShaderMaterial;
  private dressed: Dressed | undefined;
  private chosenQuality: Quality | undefined;
  private chosenWind: Vec3Like = [0, 0, 0];
  /** The posture that it settled into, if no `update` had come to show that it is the first. */
  private settledIn: number[] | undefined;
  private ownOrder = 0;
  private moved = false;
  private updated = false;
  private started = false;

  /** Starts to make the hair, and adds itself to the model's largest mesh as a child. */
  constructor(mane: Mane, model: Model, options: ManeHairOptions = {}) {
    super(emptyGeometry(), blankMaterial());
    this.name = 'ManeHair';
    this.castShadow = this.receiveShadow = true;
    this.frustumCulled = false;
    if (options.quality) this.quality = options.quality;
    this.wearer = wearerOf(mane, new Rig(model), options);
    this.findings = this.wearer.findings;
    this.unit = this.wearer.unit;
    let dresser;
    try {
      dresser = options.worn ? dresserOf(options.worn) : new Dresser(mane, this.wearer, options);
      this.look = takingColors(dresser.look, options.look);
    } catch (error) {
      this.wearer.dispose();
      throw error;
    }
    const shared = options.worn?.world ?? options.world;
    this.ownsWorld = !shared;
    this.world = shared ?? mane.createWorld();
    this.stage = Stage.of(this.world);
    this.stage.enter(this, options.worker ?? true);
    this.job = new Job(this.make(dresser.steps(this.world)));
    this.ready = this.job.done;
    this.wearer.carrier.add(this);
    // A worker could do none of this, and a damaged file is best refused at once.
    if (savedSalon(options) || options.worn) this.job.finish();
  }

  get body(): Body {
    return this.finished().body;
  }

  get hair(): Hair {
    return this.finished().hair;
  }

  /** The tools, if the `salon` option was given. */
  get salon(): Salon | undefined {
    return this.finished().salon;
  }

  /** Whether a worker is now taking its world's steps. */
  get inWorker(): boolean {
    return this.stage.inWorker;
  }

  /** How finely it is drawn. Give a preset's name, or the fields to change. */
  get quality(): Readonly<Quality> {
    return this.chosenQuality ?? QUALITIES.high;
  }

  set quality(choice: QualityName | Partial<Quality>) {
    this.chosenQuality = resolveQuality(choice, this.quality);
  }

  /** A gusty wind, in metres a second. It replaces whatever `world.setAir` was given. */
  get wind(): Vec3Like {
    return this.chosenWind;
  }

  set wind(wind: Vec3Like) {
    this.world.setAir({ wind, gust: 0.5 });
    this.chosenWind = wind;
  }

  /**
   * Follows the mesh and its skeleton, and moves the hair on by `seconds`. A world that was given
   * is not stepped: do that once all its hairs have been updated.
   */
  update(seconds: number): void {
    const { dressed, settledIn } = this;
    this.updated = true;
    if (dressed && this.started) this.wearer.move(dressed.body);
    else if (dressed) {
      // The way from the bind pose into a clip, or to where the model is put, is no movement.
      this.teleport();
      if (settledIn && !areSame(settledIn, this.wearer.posture())) dressed.body.settle();
      this.started = true;
    }
    this.stage.giveViews();
    if (this.ownsWorld) this.world.step(seconds);
  }

  /** Call this after moving the model by a jump. The hair is carried there, and feels nothing. */
  teleport(): void {
    if (!this.dressed) return;
    this.wearer.move(this.body);
    this.body.teleport();
  }

  /** Puts the hair back in its groomed shape, at rest. */
  reset(): void {
    this.teleport();
    this.dressed?.body.reset();
    this.dressed?.body.settle();
  }

  /** Leaves the scene, shows what it hid, and frees all that it has in WebAssembly and on the GPU. */
  override dispose(): void {
    this.job.cancel();
    this.removeFromParent();
    this.listening.abort();
    this.freeGpu();
    (this.ownsWorld ? this.world : this.dressed?.body)?.dispose();
    this.stage.leave(this);
    this.wearer.dispose();
  }

  /** three calls this at the start of each frame, when the bones may be yet to move. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    this.moved = true;
    this.keepOrder();
  }

  override onBeforeShadow(renderer: WebGLRenderer, _: Scene, __: Camera, light: Camera): void {
    this.world.asDrawn(() => this.painterFor(renderer)?.castShadow(light));
  }

  override onBeforeRender(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    // A pass for normals or depth wants no colours.
    const painter = scene.overrideMaterial ? undefined : this.painterFor(renderer);
    if (!painter) return;
    this.stage.drawnBy(camera, painter.pixels, this.unit);
    this.world.asDrawn(() => painter.paint(scene, camera));
    this.worldToLocal(this.boundingSphere.center.copy(painter.middle).divideScalar(this.unit));
  }

  /** A copy of a model is bald: give it a ManeHair of its own. */
  override clone(): this {
    return new Object3D() as this;
  }

  override raycast(): void {
    // Strands are too thin to pick.
  }

  private *make(dressing: Steps<Dressed>): Steps {
    try {
      this.dressed = yield* dressing;
    } catch (error) {
      this.dispose();
      throw error;
    }
    if (!this.updated) this.settledIn = this.wearer.posture();
    this.teleport();
    this.wearer.hideParts();
  }

  private finished(): Dressed {
    if (!this.dressed) this.job.finish();
    if (!this.dressed) throw new ManeError('it has been disposed of');
    return this.dressed;
  }

  /** Hair writes no depth, so it must be drawn after those of its wearer's meshes that blend. */
  private keepOrder(): void {
    if (this.renderOrder !== this.ownOrder) return;
    const orders = [...this.wearer.roles.keys()]
      .filter(({ material }) => [material].flat().some(({ transparent }) => transparent))
      .map(({ renderOrder }) => renderOrder + 0.5);
    this.renderOrder = this.ownOrder = Math.max(0, ...orders);
  }

  private painterFor(renderer: WebGLRenderer): Painter | undefined {
    if (!this.dressed || this.hair.disposed || !this.hair.strandCount) return undefined;
    if (this.moved) {
      this.wearer.move(this.body, true);
      for (const painter of this.painters.values()) painter.invalidate();
      this.moved = false;
    }
    if (!this.painters.has(renderer)) {
      this.chosenQuality ??= qualityFor(renderer.getContext());
      this.painters.set(renderer, new Painter(renderer, this, this.wearer, this.dressed.growth));
      // A restored context starts with nothing, as a new painter does.
      renderer.domElement.addEventListener('webglcontextlost', this.freeGpu, this.listening);
    }
    return this.painters.get(renderer);
  }

  /** Drawing makes it all again. */
  private readonly freeGpu = (): void => {
    for (const painter of this.painters.values()) painter.dispose();
    this.painters.clear();
    this.geometry.dispose();
    this.blank.dispose();
  };
}

function blankMaterial(): RawShaderMaterial {
  return new RawShaderMaterial({
    vertexShader: 'void main() { gl_Position = vec4(0); }',
    fragmentShader: 'void main() {}',
    transparent: true,
    colorWrite: false,
    depthWrite: false,
  });
}
