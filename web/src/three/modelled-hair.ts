import type { Object3D } from 'three';
import { compile, type WasmSource } from '../compile.js';
import { Mane, type Body, type Hair, type Modelled, type Vec3Like, type World } from '../index.js';
import { Library } from '../library.js';
import { drivenBones, drivenMeshes, type Driven } from './driven.js';
import { Rig, type Model } from './model.js';
import type { ManeHairOptions, Patterns } from './options.js';
import { afterUpdate, jointsAtRest, takeJoints, vrmOf } from './springs.js';
import { Wearer, type ModelFindings } from './wearer.js';

export interface ModelledHairOptions extends Pick<
  ManeHairOptions,
  'unit' | 'up' | 'facing' | 'headBone' | 'preset' | 'hair' | 'world'
> {
  /** A gusty wind, in metres a second. */
  wind?: Vec3Like | undefined;
  /** The bones to drive, with all below them, in place of those that Mane would find. */
  bones?: Patterns | undefined;
  /** Whether to drive a VRM's other springs too, but for those of the bust. */
  cloth?: boolean | undefined;
  /** Whether to drive the hair as a mesh, although it has bones. */
  ignoreBones?: boolean | undefined;
  /** Along a mesh: the most guides to find, and the most segments in each. They are 24 and 12. */
  guides?: number | undefined;
  segments?: number | undefined;
  /** The roles of the model's parts, and what more there is to collide with. */
  body?: Omit<NonNullable<ManeHairOptions['body']>, 'hide' | 'show' | 'hideHair'> | undefined;
}

/** That of a scene. */
const STEP_RATE = 120;

let loading: Promise<Mane> | undefined;

/** Loads what modelled hair needs, once: `mane-modelled.wasm`, unless the first call gives it. */
export function loadModelled(
  wasm: WasmSource = new URL('../mane-modelled.wasm', import.meta.url),
): Promise<Mane> {
  return (loading ??= compile(wasm)
    .then(async (module) => new Mane(await Library.create(module)))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

/**
 * Drives the hair that a model already has: a VRM's springs, other bones, or a hair mesh.
 *
 *     const hair = await driveHair(vrm, { wind: [3, 0, 0] });
 */
export async function driveHair(model: Model, options?: ModelledHairOptions) {
  return new ModelledHair(await loadModelled(), model, options);
}

/** A VRM's `update` moves it. On any other model, call its own `update` in each frame. */
export class ModelledHair {
  /** Its space is the scene's, in metres. Use it for air. */
  readonly world: World;
  readonly body: Body;
  /** The guides, whose setters change the feel. */
  readonly hair: Hair;
  readonly modelled: Modelled;
  /** What Mane made of the model. */
  readonly findings: ModelFindings;

  private readonly wearer: Wearer;
  private readonly driven: Driven;
  private readonly ownsWorld: boolean;
  /** What gives back all that it has taken, in the order taken. */
  private readonly undo: (() => void)[] = [];
  private unhook: (() => void) | undefined;
  private points: Float32Array | undefined;
  private chosenWind: Vec3Like = [0, 0, 0];
  private started = false;

  /** `mane` is from `loadModelled`, or from the `loadMane` of mane-hair/scene. */
  constructor(mane: Mane, model: Model, options: ModelledHairOptions = {}) {
    const vrm = vrmOf(model);
    const joints = jointsAtRest(vrm);
    const rig = new Rig(vrm ?? model);
    const { cloth, ignoreBones, guides, segments, preset } = options;
    const springs = joints.flatMap(({ bone, settings }) => {
      const node = rig.placeOf(bone);
      const stiffness = Math.max(settings.stiffness, 0);
      const drag = Math.min(Math.max(settings.dragForce, 0), 1);
      return node === undefined ? [] : [{ node, stiffness, drag }];
    });
    const bones = [options.bones ?? []].flat().map((name) => rig.fileName(name));
    const owned = <T extends { dispose(): void }>(made: T): T => {
      this.undo.push(() => made.dispose());
      return made;
    };
    try {
      this.wearer = owned(new Wearer(mane, rig, options, { isFigure: true, hideHair: false }));
      const { character, bodyDef, deforms } = this.wearer;
      this.findings = this.wearer.findings;
      this.modelled = owned(
        mane.createModelled({ character, springs, bones, cloth, ignoreBones, guides, segments }),
      );
      this.ownsWorld = !options.world;
      this.world = options.world ?? owned(mane.createWorld({ stepRate: STEP_RATE }));
      this.body = owned(this.world.createBody({ ...bodyDef, mesh: this.modelled, deforms }));
      const feel = { ...(preset && mane.preset(preset)), ...options.hair };
      this.hair = this.modelled.createHair(this.body, feel);
      if (options.wind) this.wind = options.wind;
      const hasBones = this.modelled.readNodes().length > 0;
      this.driven = (hasBones ? drivenBones : drivenMeshes)(this.modelled, rig);
      this.undo.push(takeJoints(vrm, hasBones ? this.driven.objects : []));
      owned(this.driven);
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.unhook = vrm && afterUpdate(vrm, (seconds) => this.move(seconds));
  }

  /** The bones that it turns, or else the meshes that it deforms. */
  get objects(): readonly Object3D[] {
    return this.driven.objects;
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
   * Follows the model, and moves the hair on by `seconds`. Once this is called, a VRM's `update` no
   * longer does so. A world that was given is not stepped: do that next, and then call `show`.
   */
  update(seconds: number): void {
    this.unhook?.();
    this.move(seconds);
  }

  /** Gives the bones or the meshes the pose that the guides now have. */
  show(): void {
    this.modelled.pose((this.points = this.hair.readPoints({}, this.points)));
    this.driven.show();
  }

  /** Call this after moving the model by a jump. The hair is carried there, and feels nothing. */
  teleport(): void {
    this.follow();
    this.body.teleport();
    this.show();
  }

  /** Puts the hair back as it was modelled, at rest. */
  reset(): void {
    this.teleport();
    this.body.reset();
    this.body.settle();
    this.show();
  }

  /** Leaves the model as it was, gives three-vrm its springs back, and frees its memory. */
  dispose(): void {
    this.unhook?.();
    for (const undo of this.undo.splice(0).reverse()) undo();
  }

  private follow(): void {
    this.driven.rest();
    this.wearer.move(this.body);
  }

  private move(seconds: number): void {
    // The way from the bind pose into a clip, or to where the model is put, is no movement.
    if (this.started) this.follow();
    else this.reset();
    this.started = true;
    if (this.ownsWorld) this.world.step(seconds);
    this.show();
  }
}
