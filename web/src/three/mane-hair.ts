import {
  Mesh,
  Object3D,
  RawShaderMaterial,
  Sphere,
  type Camera,
  type Scene,
  type WebGLRenderer,
} from 'three';
import type { Body, Hair, Look, Mane, Salon, Vec3Like, World } from '../index.js';
import { Attachment } from './attachment.js';
import { dress, type Growth } from './dress.js';
import { emptyGeometry } from './gpu.js';
import type { ManeHairOptions } from './options.js';
import { Painter } from './painter.js';
import {
  QUALITIES,
  qualityFor,
  resolveQuality,
  type Quality,
  type QualityName,
} from './quality.js';

/**
 * Simulated hair on a mesh or a skinned mesh, drawn by a plain `renderer.render(scene, camera)`.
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
  /** Its space is the scene's, in metres. Use it for air and water. */
  readonly world: World;
  readonly body: Body;
  readonly hair: Hair;
  /** The tools, if the `salon` option was given. */
  readonly salon: Salon | undefined;
  /** Change any field at any time. */
  readonly look: Look;
  /** Metres to one of the scene's units. */
  readonly unit: number;
  /** Whether it draws its world's drops. In a shared world, leave this on for only one hair. */
  showDrops = true;
  /** Where three sorts it among transparent things. */
  readonly boundingSphere = new Sphere(undefined, 0);

  private readonly attachment: Attachment;
  private readonly ownsWorld: boolean;
  private readonly growth: Growth;
  private readonly painters = new Map<WebGLRenderer, Painter>();
  private readonly listening = new AbortController();
  private readonly blank = this.material as RawShaderMaterial;
  private chosenQuality: Quality | undefined;
  private chosenWind: Vec3Like = [0, 0, 0];
  private moved = false;
  private started = false;

  /**
   * Makes the hair, and adds itself to the mesh as a child.
   * @param model A mesh, or anything that holds some. Of several, the largest wears the hair.
   */
  constructor(mane: Mane, model: Object3D, options: ManeHairOptions = {}) {
    super(emptyGeometry(), blankMaterial());
    this.name = 'ManeHair';
    this.castShadow = this.receiveShadow = true;
    this.frustumCulled = false;
    if (options.quality) this.quality = options.quality;
    this.attachment = new Attachment(model, options);
    this.unit = this.attachment.unit;
    this.ownsWorld = !options.world;
    this.world = options.world ?? mane.createWorld();
    try {
      this.body = this.world.createBody({ ...this.attachment.bodyDef(), ...options.body });
      const dressing = dress(mane, this.body, this.attachment, options);
      this.hair = dressing.hair;
      this.salon = dressing.salon;
      this.growth = dressing.growth;
      this.look = { ...(dressing.look ?? mane.defaults('look')), ...options.look };
      this.teleport();
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.attachment.mesh.add(this);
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
    // The way from the bind pose into a clip, or to where the model is put, is no movement.
    if (this.started) this.attachment.move(this.body);
    else this.teleport();
    this.started = true;
    if (this.ownsWorld) this.world.step(seconds);
    this.salon?.step(seconds);
  }

  /** Call this after moving the model by a jump. The hair is carried there, and feels nothing. */
  teleport(): void {
    this.attachment.move(this.body);
    this.body.teleport();
  }

  /** Puts the hair back in its groomed shape, at rest. */
  reset(): void {
    this.teleport();
    this.body.reset();
  }

  /** Leaves the scene, and frees all that it has in WebAssembly and on the GPU. */
  override dispose(): void {
    this.removeFromParent();
    this.listening.abort();
    this.freeGpu();
    // There is no body if making it is what failed.
    (this.ownsWorld ? this.world : (this.body as Body | undefined))?.dispose();
  }

  /** three calls this at the start of each frame, when the bones may be yet to move. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    this.moved = true;
  }

  override onBeforeShadow(renderer: WebGLRenderer, _: Scene, __: Camera, light: Camera): void {
    this.painterFor(renderer)?.castShadow(light);
  }

  override onBeforeRender(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    // A pass for normals or depth wants no colours.
    const painter = scene.overrideMaterial ? undefined : this.painterFor(renderer);
    if (!painter) return;
    painter.paint(scene, camera);
    this.worldToLocal(this.boundingSphere.center.copy(painter.middle).divideScalar(this.unit));
  }

  /** A copy of a model is bald: give it a ManeHair of its own. */
  override clone(): this {
    return new Object3D() as this;
  }

  override raycast(): void {
    // Strands are too thin to pick.
  }

  private painterFor(renderer: WebGLRenderer): Painter | undefined {
    if (this.hair.disposed || !this.hair.strandCount) return undefined;
    if (this.moved) {
      this.attachment.move(this.body);
      for (const painter of this.painters.values()) painter.invalidate();
      this.moved = false;
    }
    if (!this.painters.has(renderer)) {
      this.chosenQuality ??= qualityFor(renderer.getContext());
      this.painters.set(renderer, new Painter(renderer, this, this.attachment, this.growth));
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
