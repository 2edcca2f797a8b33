// The passes of a frame, in order, as in gl/renderer.c. It holds all that a hair has on one GPU.
import {
  Box3,
  Frustum,
  LinearSRGBColorSpace,
  Vector2,
  Vector3,
  Vector4,
  type Camera,
  type Light,
  type Mesh,
  type Object3D,
  type Scene,
  type WebGLRenderer,
} from 'three';
import type { Hair, Look, Role, Salon, World } from '../index.js';
import { PASSES } from '../passes.js';
import type { Growth } from './dress.js';
import { Drops } from './drops.js';
import { Environment } from './environment.js';
import { Gpu, type Rect } from './gpu.js';
import { Lighting } from './lights.js';
import { lookUniform, type LookUniform } from './look.js';
import { OVERLAY_VERTICES } from './materials.js';
import type { Quality } from './quality.js';
import { Shadows } from './shadows.js';
import { Solids } from './solids.js';
import { Clippings, Strands } from './strands.js';
import { Picture } from './targets.js';
import { croppedView, plainView, type View } from './view.js';

const PIECE_BUDGET = 1.5e6; // for all of a hair's ribbons
const FEWEST_STRANDS = 600;
const FEWEST_POINTS = 12_000; // so that short strands are more
const STRANDS_A_PIXEL = 40; // across the hair: far away, more than this show nothing more
const OCCLUSION_REACH = 0.2; // past the hair's box, in its radii
const CAST_LAYERS = 8; // the most hair drawn into one of three's shadow maps, in hair-balls of texels

/** What a painter reads of its hair, afresh in each frame. */
export interface Subject {
  readonly world: World;
  readonly hair: Hair;
  readonly salon: Salon | undefined;
  readonly look: Look;
  readonly quality: Quality;
  readonly showDrops: boolean;
  readonly castShadow: boolean;
  readonly receiveShadow: boolean;
  readonly unit: number;
}

export interface Wearer {
  readonly model: Object3D;
  /** The roles of those of its meshes that are shown. */
  readonly roles: ReadonlyMap<Mesh, Role>;
}

/** Its radius goes in steps, so that the texels of a shadow map keep their size while things move. */
function ballRound(bounds: Box3): Vector4 {
  const radius = Math.max(bounds.getSize(new Vector3()).length() / 2, 1e-6);
  const { x, y, z } = bounds.getCenter(new Vector3());
  return new Vector4(x, y, z, 2 ** (Math.ceil(4 * Math.log2(radius)) / 4));
}

export class Painter {
  private readonly gpu: Gpu;
  private readonly solids: Solids;
  private readonly shadows: Shadows;
  private readonly environment = new Environment();
  private readonly drops = new Drops();
  private readonly leastShare: number;
  private picture: Picture | undefined;
  /** The hair, and then a salon's clippings. */
  private sets: Strands[] = [];
  private share = 0;
  private thinned = false;
  private ball = new Vector4();
  /** A box in the scene round all that the hair draws on. */
  private reach: Box3 | undefined;
  private wasSeen = false;
  private stale = true;
  /** As of this frame. */
  private look!: LookUniform;
  /** What the ambient light was last found for, and how many frames ago. */
  private sky = { key: '', age: Infinity };

  constructor(
    renderer: WebGLRenderer,
    private readonly subject: Subject,
    private readonly wearer: Wearer,
    private readonly growth: Growth,
  ) {
    this.gpu = new Gpu(renderer);
    this.solids = new Solids(this.gpu);
    this.shadows = new Shadows(this.gpu);
    const { strandCount, pointCount } = subject.hair;
    this.leastShare = Math.max(FEWEST_STRANDS / strandCount, FEWEST_POINTS / pointCount);
  }

  /** The middle of the hair when it was last drawn, in metres. */
  get middle(): Vector3 {
    return new Vector3().copy(this.ball);
  }

  /** The height of the picture that three is drawing. */
  get pixels(): number {
    return this.gpu.viewport().w;
  }

  /** Has the hair read again before it is next drawn. */
  invalidate(): void {
    this.stale = true;
    this.reach = undefined;
  }

  /** Draws into the shadow map that three is drawing. */
  castShadow(camera: Camera): void {
    const { gpu, subject } = this;
    if (!this.mayShow(camera)) return;
    this.refresh();
    const view = plainView(camera, gpu.viewport(), subject.unit);
    const density = view.density(this.middle);
    const most = CAST_LAYERS * (2 * this.ball.w * density) ** 2;
    gpu.set(view.uniforms);
    for (const strands of this.sets.filter(({ count }) => count)) {
      const { step, pieces } = strands.casters(density, most, subject.quality);
      const drawn = subject.look.toon ? this.sets[0].lockStep : step;
      this.use(strands, drawn);
      gpu.strip(gpu.passes.caster, strands.ribbons(gpu, pieces, drawn));
    }
  }

  /** Draws into the picture that three is drawing. */
  paint(scene: Scene, camera: Camera): void {
    const { gpu, subject } = this;
    const { toon } = subject.look;
    if (!this.mayShow(camera)) return;
    this.refresh();
    const viewport = gpu.viewport();
    const size = new Vector2(viewport.z, viewport.w).multiplyScalar(subject.quality.resolution);
    const bounds = this.drops.bounds.clone();
    for (const strands of this.sets) bounds.union(strands.bounds);
    const occludes = subject.quality.occlusion && subject.castShadow && !toon;
    const [box, reach] = [this.sets[0].bounds, OCCLUSION_REACH * this.ball.w];
    if (occludes) bounds.union(box.clone().expandByScalar(reach));
    gpu.set({ u_occludes: occludes, u_hair_box: [box.min, box.max], u_reach: reach });
    const view = croppedView(camera, size.ceil(), bounds, this.ball, subject.unit);
    if (!view) return;

    const blended = !toon || this.drops.count > 0;
    gpu.aside(() => {
      const lighting = this.survey(scene, camera, bounds);
      if (blended) this.drawPicture(view, lighting, occludes);
    });
    if (toon) this.drawToon(plainView(camera, viewport, subject.unit), scene, camera);
    if (!blended) return;
    const { renderer } = gpu;
    const encodes =
      !renderer.getRenderTarget() && renderer.outputColorSpace !== LinearSRGBColorSpace;
    gpu.set({ ...view.uniforms, u_encodes: encodes });
    gpu.strip(gpu.passes.overlay, OVERLAY_VERTICES, camera, scene);
  }

  dispose(): void {
    const parts = [...this.sets, this.drops, this.picture, this.shadows, this.solids, this.gpu];
    for (const part of parts) part?.dispose();
  }

  /** Hair that is out of sight is neither read nor placed. Drops and clippings may be anywhere. */
  private mayShow(camera: Camera): boolean {
    const { hair, world, salon, showDrops, unit } = this.subject;
    if (salon || (showDrops && world.dropCount)) return true;
    if (!this.reach) {
      // Hair that was seen in the last frame is likely to be again, and reading it finds its box.
      if (this.wasSeen) this.refresh();
      const [low, high] = this.wasSeen
        ? [this.sets[0].bounds.min, this.sets[0].bounds.max]
        : Object.values(hair.readBounds());
      const [min, max] = [low, high].map((corner) => new Vector3(...corner).divideScalar(unit));
      this.reach = new Box3(min, max).expandByScalar(OCCLUSION_REACH * min.distanceTo(max));
      this.wasSeen = false;
    }
    const clip = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
    const isSeen = new Frustum()
      .setFromProjectionMatrix(clip, camera.coordinateSystem, camera.reversedDepth)
      .intersectsBox(this.reach);
    this.wasSeen ||= isSeen;
    return isSeen;
  }

  private refresh(): void {
    const { gpu, subject } = this;
    const { hair, salon, look, quality } = subject;
    const share = Math.min(Math.max(quality.share, this.leastShare), 1);
    // Toon locks are as many at any distance.
    if (share !== this.share || look.toon === this.thinned) {
      [this.share, this.thinned] = [share, !look.toon];
      const def = { share, width: look.width };
      const order = { even: this.growth.grown, shuffled: true, thinned: this.thinned };
      for (const strands of this.sets) strands.dispose();
      this.sets = [new Strands(hair.upload({ ...def, ...order }))];
      if (salon) this.sets.push(new Clippings(hair, salon, def));
      this.sky.age = Infinity;
    } else if (!this.stale) return;
    this.stale = false;
    this.look = lookUniform(look);
    gpu.aside(() => this.sets.forEach((strands) => strands.update(gpu)));
    this.drops.update(subject.showDrops ? subject.world : undefined, quality.share);
    const [{ bounds }, clippings] = this.sets;
    this.ball = ballRound(clippings instanceof Clippings ? clippings.withNear(bounds) : bounds);
    gpu.set({ u_hair_sphere: this.ball, u_mesh_sphere: this.ball, u_unit: subject.unit });
  }

  /** Finds the scene's lights, and the meshes that matter. */
  private survey(scene: Scene, camera: Camera, bounds: Box3): Lighting {
    const { gpu, ball } = this;
    const { unit, receiveShadow } = this.subject;
    const lighting = new Lighting(this.middle, unit);
    const meshes: Mesh[] = [];
    scene.traverseVisible((object) => {
      if (!object.layers.test(camera.layers)) return;
      if ('isLight' in object)
        lighting.add(object as Light, receiveShadow && gpu.renderer.shadowMap.enabled);
      else if ('isMesh' in object) meshes.push(object as Mesh);
    });
    this.environment.addTo(lighting, scene, gpu);
    this.solids.choose(meshes, this.wearer, { bounds, ball, lamps: lighting.lamps, unit });
    gpu.set({ ...lighting.lampUniforms(), ...lighting.sky.uniforms() });
    return lighting;
  }

  private drawPicture(view: View, lighting: Lighting, occludes: boolean): void {
    const { gpu } = this;
    if (!this.picture?.suits(view)) {
      this.picture?.dispose();
      this.picture = new Picture(view);
    }
    const { picture } = this;
    const rect: Rect = [0, 0, view.width, view.height];
    gpu.set({ ...view.uniforms, ...picture.uniforms });
    gpu.enter(picture.of('HAIR'), rect);
    gpu.clearDepth();
    this.solids.drawDepth();
    this.shade(lighting);
    if (occludes) {
      gpu.enter(picture.occlusion, rect);
      gpu.clearColors(0);
      this.solids.drawOcclusion();
    }

    // Meshes hide hair and drops through the depth buffer, and hair hides both through the samples.
    const sets = this.subject.look.toon ? [] : this.sets;
    const step = this.distanceStep(view);
    gpu.enter(picture.of('SCALP'), rect);
    gpu.clearColors(0);
    for (const rooted of sets.slice(0, 1)) {
      this.use(rooted, step);
      gpu.strip(gpu.passes.SCALP, rooted.ribbons(gpu, 1, step));
    }
    for (const pass of ['SAMPLE', 'HAIR'] as const) {
      gpu.enter(picture.of(pass), rect);
      gpu.clearColors(PASSES[pass].target.blank);
      for (const strands of sets) gpu.strip(gpu.passes[pass], this.ribbons(strands, view, step));
    }
    this.drops.draw(gpu);
  }

  /** Draws the shadow maps, and finds the ambient light if that is due. */
  private shade(lighting: Lighting): void {
    const { gpu, sets, solids, ball } = this;
    const { hair, quality } = this.subject;
    // A scene that is drawn only when it changes must not wait to show a new colour.
    const key = JSON.stringify([
      this.look,
      hair.revision,
      ball.w,
      lighting.sky.uniforms(),
      lighting.lamps.map(({ color }) => color),
      sets.map(({ count, wetness }, i) => [i && count, Math.round(50 * wetness)]),
    ]);
    const due = ++this.sky.age >= quality.skyInterval;
    const isKnown = key === this.sky.key && sets[0].count <= sets[0].probed;
    const sky = due ? 'always' : isKnown ? 'never' : 'if moved';
    const use = (strands: Strands) => this.use(strands);
    this.shadows.cast({ sets, use, solids, ball, lamps: lighting.lamps, quality, sky });
    if (sky === 'never') return;
    this.sky = { key, age: due ? 0 : this.sky.age };
    for (const strands of sets.filter(({ count }) => count)) {
      use(strands);
      strands.probe(gpu);
    }
  }

  private drawToon(view: View, scene: Scene, camera: Camera): void {
    const { gpu } = this;
    gpu.set(view.uniforms);
    for (const strands of this.sets)
      for (const ink of this.subject.look.toonOutline > 0 ? [false, true] : [false]) {
        gpu.set({ u_ink: ink });
        const vertices = this.ribbons(strands, view, this.sets[0].lockStep);
        gpu.strip(gpu.passes.toon, vertices, camera, scene);
      }
  }

  /** In powers of two, so that the strands that stay were drawn before. */
  private distanceStep(view: View): number {
    const enough = STRANDS_A_PIXEL * 2 * this.ball.w * view.density(this.middle);
    const excess = this.sets[0].count / Math.max(enough, FEWEST_STRANDS);
    return 2 ** Math.max(Math.floor(Math.log2(excess)), 0);
  }

  /** Fewer strands are drawn wider, to cover nearly as much. Toon locks are as many as ever. */
  private use(strands: Strands, step = 1): void {
    const { look } = this.subject;
    strands.use(
      this.gpu,
      this.look,
      look.toon ? 1 : step * (this.share * this.growth.fullness) ** -0.75,
    );
  }

  /** Chooses strands for the camera to see, and returns their vertices. */
  private ribbons(strands: Strands, view: View, step: number): number {
    const { quality } = this.subject;
    const pieces = strands.pieces(view.density(this.middle), PIECE_BUDGET * step, quality);
    this.use(strands, step);
    return strands.ribbons(this.gpu, pieces, step);
  }
}
