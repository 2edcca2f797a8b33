// Ambient light, as its radiance from each of the directions in lights.glsl.
import { Color, Vector3 } from 'three';
import { constant } from '../passes.js';

export const SKY_VIEWS = constant('SKY_VIEWS');

/** A Fibonacci spiral over the sphere, as in gl/stage.c. */
export const SKY_DIRECTIONS: readonly Vector3[] = Array.from({ length: SKY_VIEWS }, (_, i) => {
  const y = 1 - (2 * i + 1) / SKY_VIEWS;
  const [radius, turn] = [Math.sqrt(1 - y * y), 2.3999632 * i];
  return new Vector3(radius * Math.cos(turn), y, radius * Math.sin(turn));
});

export class Sky {
  private readonly views = SKY_DIRECTIONS.map((toward) => ({ toward, light: new Color(0) }));

  add(radiance: (toward: Vector3) => Color): void {
    for (const { toward, light } of this.views) light.add(radiance(toward));
  }

  uniforms(): { u_ambient: number[]; u_sky_excess: number[] } {
    const lights = this.views.map(({ light }) => light.toArray().map((x) => Math.max(x, 0)));
    const mean = [0, 1, 2].map(
      (channel) => lights.reduce((sum, light) => sum + light[channel], 0) / SKY_VIEWS,
    );
    const excess = (light: number[]) => light.map((x, channel) => x / (mean[channel] || 1) - 1);
    return { u_ambient: mean, u_sky_excess: lights.flatMap(excess) };
  }
}
