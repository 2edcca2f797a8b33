// The shadows that fall on the hair, its own and the meshes', as in gl/shadows.c.
import type { Vector4 } from 'three';
import { constant, PASSES } from '../passes.js';
import type { Gpu } from './gpu.js';
import type { Lamp } from './lights.js';
import type { Quality } from './quality.js';
import { SKY_VIEWS } from './sky.js';
import type { Solids } from './solids.js';
import type { Strands } from './strands.js';
import { Targets } from './targets.js';

const SKY_TEXELS = constant('SKY_TEXELS');
const MOST_LIGHT_TEXELS = constant('MOST_LIGHT_TEXELS');
const LIGHTS_ACROSS = constant('LIGHTS_ACROSS');
const CAST_LENGTH = { sky: constant('SKY_CAST_LENGTH'), light: constant('LIGHT_CAST_LENGTH') };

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
  private atlases: Targets | undefined;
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
    const { width, height } = atlases;
    gpu.set({
      ...atlases.uniforms,
      u_atlas_size: [width, height],
      u_light_halvings: Math.log2(MOST_LIGHT_TEXELS / side),
    });
    if (!sky && !lamps.length) return;

    // The sky's maps are the bottom row, and the lights' are above it.
    const bottom = sky ? 0 : SKY_TEXELS;
    const enter = (pass: string) => {
      const target = atlases.of(pass);
      gpu.enter(target, [0, 0, width, height], [0, bottom, width, height - bottom]);
      if (target.depthBuffer) gpu.clearDepth();
      else gpu.clearColors(PASSES[pass].target.blank);
    };
    enter('MESH_SHADOWS');
    solids.cast(ball, lamps, sky);
    const casting = sets
      .filter(({ count }) => count)
      .map((strands) => {
        let vertices = 0;
        const choose = (texels: number, length: number, views: number) => {
          const budget = texels ** 2 * length;
          const { step, pieces } = strands.casters(texels / (2 * ball.w), budget, quality);
          const count = views && Math.ceil(strands.count / step);
          vertices += views * count * (2 * pieces + 4);
          return [count, step, pieces];
        };
        const uniforms = {
          u_sky_casters: choose(SKY_TEXELS, CAST_LENGTH.sky, sky ? SKY_VIEWS : 0),
          u_light_casters: choose(side, CAST_LENGTH.light, lamps.length),
        };
        return { strands, uniforms, vertices };
      });
    for (const pass of ['FRONTS', 'LAYERS'] as const) {
      enter(pass);
      for (const { strands, uniforms, vertices } of casting) {
        use(strands);
        gpu.set(uniforms);
        gpu.strip(gpu.passes[pass], vertices);
      }
    }
  }

  dispose(): void {
    this.atlases?.dispose();
  }

  private makeRoom(lamps: number, side: number): Targets {
    const width = Math.max(SKY_VIEWS * SKY_TEXELS, Math.min(lamps, LIGHTS_ACROSS) * side);
    const height = SKY_TEXELS + Math.ceil(lamps / LIGHTS_ACROSS) * side;
    if (this.atlases?.width !== width || this.atlases.height !== height) {
      this.atlases?.dispose();
      this.atlases = new Targets(width, height, ['MESH_SHADOWS', 'FRONTS', 'LAYERS']);
      this.skyBall = undefined;
    }
    return this.atlases;
  }
}
