import type { QualityName } from '../../src/three/index.js';
import { wantsFullDetail } from '../shell/loop.js';

export interface Detail {
  quality: QualityName;
  /** The most of the canvas's pixels to one of CSS's. */
  pixelRatio: number;
  /** For hair that is made from now on: the points that it may have, and those simulated. */
  points: number;
  guidePoints: number;
}

const LEAST: Detail = { quality: 'lowest', pixelRatio: 0.75, points: 60_000, guidePoints: 3000 };
const LEVELS: readonly Detail[] = [
  { quality: 'high', pixelRatio: 2, points: 480_000, guidePoints: 12_000 },
  { quality: 'high', pixelRatio: 1.5, points: 280_000, guidePoints: 8000 },
  { quality: 'medium', pixelRatio: 1, points: 140_000, guidePoints: 5000 },
  { quality: 'low', pixelRatio: 1, points: 60_000, guidePoints: 3000 },
  LEAST,
];

export const detailAt = (level: number): Detail => LEVELS[level] ?? LEAST;
export const LAST_LEVEL = LEVELS.length - 1;

/** Where to start, so that a slow device is not first made to show that it is one. */
export function firstLevel(gl: WebGLRenderingContext | WebGL2RenderingContext): number {
  if (wantsFullDetail()) return 0;
  const info = gl.getExtension('WEBGL_debug_renderer_info');
  const renderer = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  if (/swiftshader|llvmpipe|software|basic render/i.test(renderer)) return LAST_LEVEL;
  return matchMedia('(pointer: coarse)').matches ? 1 : 0;
}
