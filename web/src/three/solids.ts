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
import type { Gpu } from './gpu.js';
import type { Lamp } from './lights.js';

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
  private solids: Solid[] = [];

  constructor(private readonly gpu: Gpu) {
    this.scene.matrixWorldAutoUpdate = false;
  }

  /** Keeps the meshes that reach into `bounds`, or shade the hair from a lamp. */
  choose(
    meshes: Mesh[],
    wearer: { model: Object3D; roles: ReadonlyMap<Mesh, Role> },
    reach: { bounds: Box3; ball: Vector4; lamps: Lamp[]; unit: number },
  ): void {
    const worn = new Set<Object3D>();
    wearer.model.traverse((part) => worn.add(part));
    this.solids = [];
    for (const mesh of meshes) {
      const materials = materialsOf(mesh);
      if ('isBatchedMesh' in mesh || !isSolid(materials, wearer.roles.get(mesh))) continue;
      const ball = ballOf(mesh, reach.unit);
      const shades = (lamp: Lamp) => lamp.shadowed && liesToward(lamp, ball, reach.ball);
      const needed =
        worn.has(mesh) ||
        reach.bounds.intersectsSphere(ball) ||
        (mesh.castShadow && reach.lamps.some(shades));
      const lit = materials.every((m) => 'emissive' in m && m.colorWrite);
      if (needed)
        this.solids.push({ standIn: this.standIn(mesh), ball, wearer: worn.has(mesh), lit });
    }
  }

  /** Draws the camera's depth. It comes first, since this is what has three upload the meshes. */
  drawDepth(): void {
    this.gpu.set({ u_view: -1 });
    this.scene.children = this.solids.map((solid) => solid.standIn);
    this.gpu.renderer.render(this.scene, this.gpu.camera);
  }

  /** Draws the depth of those that shade the hair from a lamp, or from the sky. */
  cast(hair: Vector4, lamp?: Lamp): void {
    const near = new Sphere(new Vector3().copy(hair), hair.w);
    for (const { standIn, ball, wearer } of this.solids) {
      const between = lamp ? liesToward(lamp, ball, hair) : ball.intersectsSphere(near);
      if (wearer || (between && standIn.castShadow && lamp?.shadowed !== false))
        this.gpu.mesh(this.gpu.passes.solid, standIn);
    }
  }

  /** Draws how much the hair darkens those that take light and shadow. */
  drawOcclusion(): void {
    this.gpu.set({ u_view: -1 });
    for (const { standIn, wearer, lit } of this.solids)
      if (lit && (wearer || standIn.receiveShadow))
        this.gpu.mesh(this.gpu.passes.occlusion, standIn);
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
