// The scene's meshes, as far as they hide the hair or shade it.
import {
  BackSide,
  DoubleSide,
  FrontSide,
  Scene,
  Sphere,
  Vector3,
  type Box3,
  type Material,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
  type Vector4,
} from 'three';
import type { Role } from '../index.js';
import { constant } from '../passes.js';
import type { Gpu } from './gpu.js';
import { hasInstances, Hull, type Showing } from './hull.js';
import type { Lamp } from './lights.js';
import { SKY_VIEWS } from './sky.js';

const MOST_LIGHTS = constant('MOST_LIGHTS');

interface Solid {
  standIn: Mesh;
  /** In metres. */
  ball: Sphere;
  /** It is part of the model that wears the hair, and so shades it whatever its flags say. */
  wearer: boolean;
  lit: boolean;
}

const materialsOf = (mesh: Mesh): Material[] => [mesh.material].flat();

/** Whether a plain depth shader has the same shape. Others hide hair by the depth test alone. */
function isPlain(material: Material): boolean {
  const { wireframe, transmission, displacementMap } = material as Material &
    Partial<{ wireframe: boolean; transmission: number; displacementMap: unknown }>;
  const open = material.transparent || material.alphaTest > 0 || material.alphaHash || wireframe;
  return !(open || transmission || displacementMap || 'isShaderMaterial' in material);
}

/**
 * Many characters are `transparent` all over for the sake of their lashes, and so write no depth.
 * They must still hide the hair that is behind them.
 */
function isSolid(materials: Material[], role: Role | undefined): boolean {
  const shown = materials.filter(({ visible }) => visible);
  const blends = (material: Material) => material.transparent && material.opacity > 0.5;
  if (role && role !== 'hair' && shown.some(blends)) return true;
  return shown.some(({ depthWrite }) => depthWrite) && (role === 'skin' || shown.every(isPlain));
}

function ballOf(mesh: Mesh, unit: number): Sphere {
  // Skinned and instanced meshes have bounds of their own.
  const bounded = 'computeBoundingSphere' in mesh ? (mesh as SkinnedMesh) : mesh.geometry;
  if (!bounded.boundingSphere) bounded.computeBoundingSphere();
  const ball = (bounded.boundingSphere?.clone() ?? new Sphere()).applyMatrix4(mesh.matrixWorld);
  return ball.set(ball.center.multiplyScalar(unit), ball.radius * unit);
}

/** Whether a ball may come between a lamp and the hair. */
function liesToward({ place }: Lamp, ball: Sphere, hair: Vector4): boolean {
  const from = new Vector3().copy(hair);
  const toward = new Vector3().copy(place).addScaledVector(from, -place.w);
  const along = toward.dot(ball.center.clone().sub(from)) / toward.lengthSq();
  from.addScaledVector(toward, Math.min(Math.max(along, 0), place.w ? 1 : Infinity));
  return from.distanceTo(ball.center) < ball.radius + hair.w;
}

export class Solids {
  private readonly standIns = new WeakMap<Mesh, Mesh>();
  private readonly scene = new Scene();
  /** Those of the wearer's that it takes. The rest are `solids`. */
  private readonly hull = new Hull();
  private hasHull = false;
  private solids: Solid[] = [];

  constructor(private readonly gpu: Gpu) {
    this.scene.matrixWorldAutoUpdate = false;
    this.hull.mesh.material = gpu.passes.hull;
  }

  /** Keeps the meshes that reach into `bounds`, or shade the hair from a lamp. */
  choose(
    meshes: Mesh[],
    wearer: { model: Object3D; roles: ReadonlyMap<Mesh, Role> },
    reach: { bounds: Box3; ball: Vector4; lamps: Lamp[]; unit: number },
  ): void {
    const worn = new Set<Object3D>();
    wearer.model.traverse((part) => worn.add(part));
    const shown = new Map<Mesh, Showing>();
    this.solids = [];
    for (const mesh of meshes) {
      const materials = materialsOf(mesh);
      if ('isBatchedMesh' in mesh || !isSolid(materials, wearer.roles.get(mesh))) continue;
      const lit = materials.every((m) => 'emissive' in m && m.colorWrite);
      if (worn.has(mesh) && this.hull.takes(mesh)) {
        shown.set(mesh, { side: materials[0].side, lit });
        continue;
      }
      const ball = ballOf(mesh, reach.unit);
      const shades = (lamp: Lamp) => lamp.shadowed && liesToward(lamp, ball, reach.ball);
      const needed =
        worn.has(mesh) ||
        reach.bounds.intersectsSphere(ball) ||
        (mesh.castShadow && reach.lamps.some(shades));
      if (needed)
        this.solids.push({ standIn: this.standIn(mesh), ball, wearer: worn.has(mesh), lit });
    }
    this.hasHull = shown.size > 0;
    if (this.hasHull) this.hull.show(shown);
    this.gpu.set({ u_joints: this.hull.joints.texture, u_atlas_size: [1, 1] });
    this.aim([]);
  }

  /** Draws the camera's depth. It comes first, since this is what has three upload the meshes. */
  drawDepth(): void {
    this.scene.children = this.solids.map((solid) => solid.standIn);
    if (this.hasHull) this.scene.children.push(this.hull.mesh);
    this.gpu.renderer.render(this.scene, this.gpu.camera);
  }

  /** Draws the depth of those that shade the hair, in the views of the lamps and perhaps the sky. */
  cast(hair: Vector4, lamps: Lamp[], sky: boolean): void {
    const { gpu } = this;
    const near = new Sphere(new Vector3().copy(hair), hair.w);
    const all = Array.from({ length: SKY_VIEWS + lamps.length }, (_, view) => view);
    const views = all.slice(sky ? 0 : SKY_VIEWS);
    if (this.hasHull) gpu.instances(gpu.passes.hull, this.hull.mesh, this.aim(views));
    for (const { standIn, ball, wearer } of this.solids) {
      const shades = (lamp?: Lamp) =>
        lamp ? lamp.shadowed && liesToward(lamp, ball, hair) : ball.intersectsSphere(near);
      const own = views.filter(
        (view) => wearer || (standIn.castShadow && shades(lamps[view - SKY_VIEWS])),
      );
      if (hasInstances(standIn))
        for (const view of own) {
          this.aim([view]);
          gpu.mesh(gpu.passes.solid, standIn);
        }
      else if (own.length) gpu.instances(gpu.passes.solid, standIn, this.aim(own));
    }
    this.aim([]);
  }

  /** Draws how much the hair darkens those that take light and shadow. */
  drawOcclusion(): void {
    const { gpu } = this;
    if (this.hasHull) gpu.mesh(gpu.passes.hullOcclusion, this.hull.mesh);
    for (const { standIn, wearer, lit } of this.solids)
      if (lit && (wearer || standIn.receiveShadow)) gpu.mesh(gpu.passes.occlusion, standIn);
  }

  dispose(): void {
    this.hull.dispose();
  }

  /** Has the next draw fill these views, or with none the camera's, and returns their count. */
  private aim(views: number[]): number {
    const list = new Int32Array(SKY_VIEWS + MOST_LIGHTS);
    list.set(views);
    this.gpu.set({ u_cast_views: list, u_cast_count: views.length });
    return views.length;
  }

  /** The same mesh in another material, with no children and no hooks. */
  private standIn(mesh: Mesh): Mesh {
    let standIn = this.standIns.get(mesh);
    if (!standIn) {
      standIn = Object.assign(Object.create(mesh) as Mesh, {
        children: [],
        frustumCulled: false,
        layers: this.gpu.camera.layers,
        onBeforeRender: () => undefined,
        onAfterRender: () => undefined,
      });
      this.standIns.set(mesh, standIn);
    }
    const { solid, solidFront, solidBack } = this.gpu.passes;
    const bySide = { [FrontSide]: solidFront, [BackSide]: solidBack, [DoubleSide]: solid };
    standIn.material = bySide[materialsOf(mesh)[0].side];
    return standIn;
  }
}
