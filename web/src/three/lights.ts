// three's lights, as those of lights.glsl.
import {
  Color,
  Vector3,
  Vector4,
  type DirectionalLight,
  type HemisphereLight,
  type Light,
  type LightProbe,
  type Object3D,
  type PointLight,
  type RectAreaLight,
  type SpotLight,
} from 'three';
import { constant } from '../passes.js';
import { Sky, SKY_DIRECTIONS, SKY_VIEWS } from './sky.js';

const MOST_LAMPS = constant('MOST_LIGHTS');

/** A light that comes from one direction or one place. */
export interface Lamp {
  /** The direction toward it with w = 0, or its place in metres with w = 1. */
  place: Vector4;
  /** Its irradiance: a metre away, if it has a place. */
  color: Color;
  cone?: Vector4;
  /** Whether meshes other than the wearer keep it from the hair. */
  shadowed: boolean;
}

const positionOf = (object: Object3D) => new Vector3().setFromMatrixPosition(object.matrixWorld);

/** Tells by flag and not by class, which works across copies of three. */
const is = <L extends Light>(light: Light, flag: keyof L & string): light is L => flag in light;

function coneOf(light: SpotLight): Vector4 {
  const axis = positionOf(light).sub(positionOf(light.target)).normalize();
  const inner = Math.cos(light.angle * (1 - light.penumbra));
  const soft = Math.max(inner - Math.cos(light.angle), 1e-4);
  return new Vector4(-axis.x, -axis.y, -axis.z, inner).divideScalar(soft);
}

/** The share of a light's intensity that arrives from `offset` away, as three has it. */
function falloff(light: Light, offset: Vector3): number {
  const distance = Math.max(offset.length(), 1e-4);
  if (is<RectAreaLight>(light, 'isRectAreaLight')) {
    const facing = new Vector3(0, 0, 1).transformDirection(light.matrixWorld).dot(offset);
    const area = light.width * light.height;
    return (area * Math.max(facing / distance, 0)) / (distance ** 2 + area / Math.PI);
  }
  const { decay, distance: range } = light as PointLight;
  const window = range > 0 ? Math.max(1 - (distance / range) ** 4, 0) ** 2 : 1;
  return window / Math.max(distance ** decay, 0.01);
}

/** All the light on a hair. */
export class Lighting {
  readonly sky = new Sky();
  private readonly all: Lamp[] = [];

  /** `middle` is that of the hair, in metres. Falloff is matched there. */
  constructor(
    private readonly middle: Vector3,
    private readonly unit: number,
  ) {}

  /** The brightest, in order, as many as the shaders take. */
  get lamps(): Lamp[] {
    const brightness = ({ place, color }: Lamp) =>
      (color.r + color.g + color.b) / (place.w ? this.middle.distanceToSquared(place) : 1);
    return this.all
      .filter((lamp) => brightness(lamp) > 0)
      .sort((a, b) => brightness(b) - brightness(a))
      .slice(0, MOST_LAMPS);
  }

  addSun(toward: Vector3, color: Color, shadowed: boolean): void {
    const { x, y, z } = toward.clone().normalize();
    this.all.push({ place: new Vector4(x, y, z, 0), color, shadowed });
  }

  add(light: Light, shadows: boolean): void {
    const color = light.color.clone().multiplyScalar(light.intensity);
    const shadowed = shadows && light.castShadow;
    const position = positionOf(light);
    if ('isAmbientLight' in light) {
      color.multiplyScalar(1 / Math.PI);
      this.sky.add(() => color);
    } else if (is<HemisphereLight>(light, 'isHemisphereLight')) {
      this.addHemisphere(light, position.normalize());
    } else if (is<LightProbe>(light, 'isLightProbe')) {
      const radiance = (toward: Vector3) => light.sh.getAt(toward, new Vector3());
      this.sky.add((to) =>
        new Color().setFromVector3(radiance(to)).multiplyScalar(light.intensity),
      );
    } else if (is<DirectionalLight>(light, 'isDirectionalLight')) {
      this.addSun(position.sub(positionOf(light.target)), color, shadowed);
    } else if ('isSunLight' in light) {
      this.addSun(position, color, shadowed);
    } else {
      const offset = position.multiplyScalar(this.unit).clone().sub(this.middle);
      color.multiplyScalar(offset.lengthSq() * falloff(light, offset.divideScalar(this.unit)));
      const place = new Vector4(position.x, position.y, position.z, 1);
      const cone = is<SpotLight>(light, 'isSpotLight') ? { cone: coneOf(light) } : {};
      this.all.push({ place, color, shadowed, ...cone });
    }
  }

  lampUniforms(): Record<string, unknown> {
    const views = new Float32Array(4 * (SKY_VIEWS + MOST_LAMPS));
    const colors = new Float32Array(3 * MOST_LAMPS);
    const cones = new Float32Array(4 * MOST_LAMPS);
    const { lamps } = this;
    SKY_DIRECTIONS.forEach((toward, i) => toward.toArray(views, 4 * i));
    lamps.forEach((lamp, i) => {
      lamp.place.toArray(views, 4 * (SKY_VIEWS + i));
      lamp.color.toArray(colors, 3 * i);
      lamp.cone?.toArray(cones, 4 * i);
    });
    return {
      u_views: views,
      u_light_colors: colors,
      u_light_cones: cones,
      u_light_count: lamps.length,
    };
  }

  /** three gives its irradiance, which is that of one radiance above the horizon and one below. */
  private addHemisphere(light: HemisphereLight, up: Vector3): void {
    this.sky.add((toward) => {
      const above = Math.min(Math.max(0.5 + 2 * toward.dot(up), 0), 1);
      const color = light.groundColor.clone().lerp(light.color, above);
      return color.multiplyScalar(light.intensity / Math.PI);
    });
  }
}
