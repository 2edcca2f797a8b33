// The shadows that fall on the hair, its own and the meshes', as in gl/shadows.c.
import type { Vector4 } from 'three';
import { constant, PASSES } from '../passes.js';
import type { Gpu, Rect } from './gpu.js';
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
    const views = Array.from({ length: SKY_VIEWS + lamps.length }, (_, view) => view);
    gpu.set({ ...atlases.uniforms, u_light_halvings: Math.log2(MOST_LIGHT_TEXELS / side) });

    const fill = (pass: string, draw: (view: number, texels: number) => void) => {
      const target = atlases.of(pass);
      const bottom = sky ? 0 : SKY_TEXELS;
      gpu.enter(target, [0, bottom, target.width, target.height - bottom]);
      if (target.depthBuffer) gpu.clearDepth();
      else gpu.clearColors(PASSES[pass].target.blank);
      for (const view of views.slice(sky ? 0 : SKY_VIEWS)) {
        const rect = rectOf(view, side);
        // The outermost texels stay empty, for look-ups from outside.
        gpu.enter(target, rect, 1);
        gpu.set({ u_view: view });
        draw(view, rect[2]);
      }
    };
    fill('MESH_SHADOWS', (view) => solids.cast(ball, lamps[view - SKY_VIEWS]));
    // Other strands cast in each view, so that the sky's noise averages out.
    for (const pass of ['FRONTS', 'LAYERS'] as const)
      fill(pass, (view, texels) => {
        const budget = texels ** 2 * (view < SKY_VIEWS ? CAST_LENGTH.sky : CAST_LENGTH.light);
        for (const strands of sets.filter(({ count }) => count)) {
          const { step, pieces } = strands.casters(texels / (2 * ball.w), budget, quality);
          use(strands);
          gpu.strip(gpu.passes[pass], strands.ribbons(gpu, pieces, view % step, step));
        }
      });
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

/** The sky's maps are the bottom row, and the lights' are above it. */
function rectOf(view: number, side: number): Rect {
  const light = view - SKY_VIEWS;
  if (light < 0) return [view * SKY_TEXELS, 0, SKY_TEXELS, SKY_TEXELS];
  const [column, row] = [light % LIGHTS_ACROSS, Math.floor(light / LIGHTS_ACROSS)];
  return [column * side, SKY_TEXELS + row * side, side, side];
}
