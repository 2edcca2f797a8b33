import { Color, Triangle, Vector3, type BufferAttribute, type Group } from 'three';
import type { Brush, Input } from '../../src/index.js';
import type { Point } from '../shell/pointer.js';
import { disposeProp, hairDryer, showerHead } from './props.js';
import { areSame } from '../shell/same.js';
import { DRYING_SECONDS } from './sitter.js';
import type { Studio } from './studio.js';
import { withTieAt } from './ties.js';

export type ToolName = 'move' | 'comb' | 'scissors' | 'spray' | 'shower' | 'dryer' | 'tie';

export interface Tool {
  /** Follows the pointer, and is held where `offset` says from what it points at. */
  prop?: Group;
  offset?(target: Vector3): Vector3;
  /** Whether it acts within the brush's ring. */
  ringed?: boolean;
  down?(point: Point): void;
  drag?(point: Point, previous: Point): void;
  /** In each frame while it is pressed. */
  hold?(point: Point, seconds: number): void;
  up?(): void;
}

export interface ToolSettings {
  /** Whether combed hair stays where it is put. */
  gel: boolean;
  /** A CSS colour, or nothing to take paint off. */
  paint: string | undefined;
}

/** The radius of the hair that the sizes here suit. */
const USUAL_RADIUS = 0.22;
const DROPS = { maxDrops: 5000, dropLife: 0.7 };
/** The drying time under the dryer, whose air is warm. */
const WARM_SECONDS = 8;

/** The brush's radius in CSS pixels. */
export function brushPixels({ clientWidth, clientHeight }: HTMLElement): number {
  return Math.max(0.055 * Math.min(clientWidth, clientHeight), 22);
}

export function orbiting(studio: Studio): Tool {
  return {
    drag(point, previous) {
      const perPixel = 4 / studio.stage.canvas.clientHeight;
      studio.orbitBy((previous.x - point.x) * perPixel, (point.y - previous.y) * perPixel);
    },
  };
}

export function makeTools(
  studio: Studio,
  settings: ToolSettings,
  signal: AbortSignal,
): Record<ToolName, Tool> {
  const { stage, mane, sway } = studio;
  const size = (): number => stage.subject.radius / USUAL_RADIUS;
  const brushAt = (point: Point): Input<Brush> => ({
    center: stage.place(point),
    radius: brushPixels(stage.canvas) * stage.pixelSize,
    through: stage.ray(point).direction,
  });
  const endStroke = (): void => {
    studio.endStroke(didMore);
    didMore = false;
  };

  const shower = showerHead();
  const dryer = hairDryer();
  for (const prop of [shower, dryer]) {
    prop.visible = false;
    stage.scene.add(prop);
    signal.addEventListener('abort', () => {
      disposeProp(prop);
    });
  }

  let isOrbiting = false;
  let grabbed: Vector3 | undefined;
  /** Whether the stroke has changed gel or water. */
  let didMore = false;
  let sprayed: Point | undefined;
  const spray = (point: Point, opacity: number): void => {
    const { paint } = settings;
    const colors = [new Color(paint).toArray()];
    for (const salon of studio.sitter.salons)
      salon.spray(brushAt(point), { colors, opacity, softness: 0.8, erase: !paint });
  };

  return {
    move: {
      down(point) {
        const { mesh, bounds } = studio.sitter;
        const caster = stage.caster(point);
        const inHair = caster.ray.distanceToPoint(stage.subject.center) < 0.75 * bounds.radius;
        const hit = inHair || caster.intersectObject(mesh, false).length > 0;
        grabbed = hit ? stage.place(point) : undefined;
      },
      drag(point, previous) {
        if (grabbed) sway.pull = stage.place(point).sub(grabbed);
        else orbiting(studio).drag?.(point, previous);
      },
      up() {
        sway.pull = undefined;
      },
    },

    comb: {
      ringed: true,
      drag(point, previous) {
        for (const salon of studio.sitter.salons) {
          // Loose hair falls back, so only gel and the hair that it holds are changes.
          const held = () => [salon.readGel(), ...(settings.gel ? [salon.hair.readPoints()] : [])];
          const before = didMore ? [] : held();
          salon.comb(brushAt(previous), stage.place(point));
          salon.gel(brushAt(point), settings.gel ? 1 : -1);
          didMore ||= held().some((numbers, i) => !areSame(numbers, before[i]));
        }
      },
      up: endStroke,
    },

    scissors: {
      drag(point, previous) {
        for (const salon of studio.sitter.cuttable)
          salon.snip(stage.ray(previous), stage.ray(point));
      },
      up: endStroke,
    },

    spray: {
      ringed: true,
      down(point) {
        spray((sprayed = point), 0.5);
      },
      // In dabs a third of the brush apart, so that a quick stroke has no gaps.
      drag(point) {
        const from = sprayed ?? point;
        const dabs = Math.floor(
          (3 * Math.hypot(point.x - from.x, point.y - from.y)) / brushPixels(stage.canvas),
        );
        for (let dab = 1; dab <= dabs; dab++) {
          const between = (key: 'u' | 'v'): number =>
            from[key] + ((point[key] - from[key]) * dab) / dabs;
          spray({ ...point, u: between('u'), v: between('v') }, 0.35);
        }
        if (dabs > 0) sprayed = point;
      },
      hold(point, seconds) {
        spray(point, 1 - Math.exp(-4 * seconds));
      },
      up: endStroke,
    },

    shower: {
      prop: shower,
      offset: () => stage.fromView(0.03, 0.085, 0.2).multiplyScalar(size()),
      hold(point) {
        const aim = stage.place(point).sub(shower.position);
        const emitter = mane.shower(shower.position, aim);
        const rate = 0.09 * size() ** 2;
        const wider = { radius: 0.03 * size(), angle: 0.3, speed: 2.4, rate, dropRadius: 0.0006 };
        studio.sitter.hair.world.setWater({
          emitters: [{ ...emitter, ...wider }],
          ...DROPS,
        });
      },
      up() {
        const { hair, world } = studio.sitter.hair;
        world.setWater(DROPS);
        didMore = hair.isWet || world.dropCount > 0;
        endStroke();
      },
    },

    dryer: {
      prop: dryer,
      // From the side that the pointer is on, as a hand would hold it.
      offset(target) {
        const across = target
          .clone()
          .sub(studio.sitter.skull.center)
          .sub(studio.sitter.drift)
          .dot(stage.fromView(1, 0, 0));
        const side = Math.tanh((across + 0.03 * size()) / (0.03 * size()));
        return stage.fromView(0.055 * side, -0.035, 0.19).multiplyScalar(size());
      },
      down() {
        studio.sitter.setDrying(WARM_SECONDS);
      },
      hold(point) {
        didMore ||= studio.sitter.hair.hair.isWet;
        const direction = stage.place(point).sub(dryer.position);
        studio.blowers = [
          { position: dryer.position, direction, angle: 0.55, speed: 9, range: 0.4 * size() },
        ];
      },
      up() {
        studio.blowers = [];
        studio.sitter.setDrying(DRYING_SECONDS);
        endStroke();
      },
    },

    tie: {
      down(point) {
        const { ties } = studio;
        if (!ties) throw new Error('Ties are for a style that grows on the scalp.');
        const way = wayOnHead(studio, point);
        isOrbiting = !way;
        if (way) void studio.setTies(withTieAt(ties, way));
      },
      drag(point, previous) {
        if (isOrbiting) orbiting(studio).drag?.(point, previous);
      },
    },
  };
}

/** From the middle of the skull to where a point of the picture is on the head, in the head's axes. */
function wayOnHead({ sitter, stage }: Studio, point: Point): Vector3 | undefined {
  const { mesh, still, skull, facing, drift } = sitter;
  const caster = stage.caster(point);
  const middle = skull.center.clone().add(drift);
  const passing = caster.ray.closestPointToPoint(middle, new Vector3());
  // Hair stands off the skull, so a tap that is a little wide of that is drawn in.
  const hits = [0, 0.2, 0.4].flatMap((share) => {
    caster.ray.lookAt(passing.clone().lerp(middle, share));
    return caster.intersectObject(mesh, false);
  });
  const { face, barycoord } = hits.at(0) ?? {};
  if (!face || !barycoord) return undefined;
  const { a, b, c } = face;
  const way = new Vector3();
  Triangle.getInterpolatedAttribute(
    still.attributes.position as BufferAttribute,
    a,
    b,
    c,
    barycoord,
    way,
  );
  way.sub(skull.center).applyAxisAngle(new Vector3(0, 1, 0), -facing);
  return way.length() < 1.5 * skull.radius ? way.normalize() : undefined;
}

/** Puts a tool's prop where it points at `point`. */
export function holdProp(studio: Studio, tool: Tool, point: Point | undefined): void {
  const { prop } = tool;
  if (!prop || !tool.offset) return;
  prop.visible = point !== undefined;
  studio.wake();
  if (!point) return;
  const target = studio.stage.place(point);
  prop.position.copy(target).add(tool.offset(target));
  prop.scale.setScalar(studio.stage.subject.radius / USUAL_RADIUS);
  prop.lookAt(target);
}
