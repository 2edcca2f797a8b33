// The shadows that fall on the hair, its own and the meshes', as in gl/shadows.c.
import type { ShaderMaterial, Vector4, WebGLRenderTarget } from 'three';
import type { Gpu, Rect } from './gpu.js';
import type { Lamp } from './lights.js';
import type { Quality } from './quality.js';
import { SKY_VIEWS } from './sky.js';
import type { Solids } from './solids.js';
import type { Strands } from './strands.js';
import { Atlases } from './targets.js';

// As in lights.glsl.
const SKY_TEXELS = 64;
const MOST_LIGHT_TEXELS = 512;
const LIGHTS_ACROSS = 4;

const CAST_LENGTH = { sky: 4, light: 7 }; // the most hair drawn into a map: texels for each of its own
const SHORTEST_PIECE = 3; // texels
const FEWEST_CASTERS = 100;

/**
 * Where there are many strands, a share stand in for all. Returns the step between those, and
 * their pieces, for a map in which the hair is `length` texels long and at best may be `most`.
 */
export function castersFor(strands: Strands, length: number, most: number, quality: Quality) {
  const { count, segments } = strands;
  const excess = length / (most * Math.sqrt(quality.share));
  const step = Math.floor(Math.min(Math.ceil(excess), count / FEWEST_CASTERS));
  const pieces = Math.min(Math.ceil(length / count / SHORTEST_PIECE), segments, quality.pieces);
  return { step: Math.max(step, 1), pieces: Math.max(Math.floor(pieces), 1) };
}

export interface Casting {
  sets: Strands[];
  /** Sets the uniforms of one of them. */
  use: (strands: Strands) => void;
  solids: Solids;
  ball: Vector4;
  lamps: Lamp[];
  quality: Quality;
  /** Whether the sky's maps are drawn too. */
  sky: 'if moved' | 'always' | 'never';
}

export class Shadows {
  private atlases: Atlases | undefined;
  /** The hair's ball when the sky's maps were drawn. */
  private skyBall: Vector4 | undefined;

  constructor(private readonly gpu: Gpu) {
    gpu.set({ u_light_halvings: 0 });
  }

  cast({ sets, use, solids, ball, lamps, quality, sky: wanted }: Casting): void {
    const { gpu } = this;
    const side = quality.shadowSize;
    const atlases = this.makeRoom(lamps.length, side);
    const moved = !this.skyBall || this.skyBall.clone().sub(ball).length() > ball.w / SKY_TEXELS;
    const sky = wanted === 'always' || (wanted === 'if moved' && moved);
    if (sky) this.skyBall = ball;
    const views = Array.from({ length: SKY_VIEWS + lamps.length }, (_, view) => view);
    gpu.set({ ...atlases.uniforms, u_light_halvings: Math.log2(MOST_LIGHT_TEXELS / side) });

    const fill = (target: WebGLRenderTarget, draw: (view: number, texels: number) => void) => {
      const bottom = sky ? 0 : SKY_TEXELS;
      gpu.enter(target, [0, bottom, target.width, target.height - bottom]);
      if (target.depthBuffer) gpu.clearDepth();
      else gpu.clearColors(target.depth, 0);
      for (const view of views.slice(sky ? 0 : SKY_VIEWS)) {
        const rect = rectOf(view, side);
        // The outermost texels stay empty, for look-ups from outside.
        gpu.enter(target, rect, 1);
        gpu.set({ u_view: view });
        draw(view, rect[2]);
      }
    };
    // Others stand in for all in each view, so that the sky's noise averages out.
    const hair = (pass: ShaderMaterial) => (view: number, texels: number) => {
      const most = texels ** 2 * (view < SKY_VIEWS ? CAST_LENGTH.sky : CAST_LENGTH.light);
      for (const strands of sets.filter(({ count }) => count)) {
        const length = (strands.length * texels) / (2 * ball.w);
        const { step, pieces } = castersFor(strands, length, most, quality);
        use(strands);
        gpu.strip(pass, strands.ribbons(gpu, pieces, view % step, step));
      }
    };
    fill(atlases.meshes, (view) => solids.cast(ball, lamps[view - SKY_VIEWS]));
    fill(atlases.fronts, hair(gpu.passes.fronts));
    fill(atlases.layers, hair(gpu.passes.layers));
  }

  dispose(): void {
    this.atlases?.dispose();
  }

  private makeRoom(lamps: number, side: number): Atlases {
    const width = Math.max(SKY_VIEWS * SKY_TEXELS, Math.min(lamps, LIGHTS_ACROSS) * side);
    const height = SKY_TEXELS + Math.ceil(lamps / LIGHTS_ACROSS) * side;
    if (this.atlases?.width !== width || this.atlases.height !== height) {
      this.atlases?.dispose();
      this.atlases = new Atlases(width, height);
      this.skyBall = undefined;
    }
    return this.atlases;
  }
}

/** The sky's maps are the bottom row, and the lights' are above it. */
function rectOf(view: number, side: number): Rect {
  const light = view - SKY_VIEWS;
  if (light < 0) return [view * SKY_TEXELS, 0, SKY_TEXELS, SKY_TEXELS];
  const [column, row] = [light % LIGHTS_ACROSS, Math.floor(light / LIGHTS_ACROSS)];
  return [column * side, SKY_TEXELS + row * side, side, side];
}
