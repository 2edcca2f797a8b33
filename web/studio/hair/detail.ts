import type { Look } from '../../src/index.js';
import { QUALITIES, type Quality } from '../../src/three/index.js';
import { h } from '../shell/dom.js';
import { wantsFullDetail } from '../shell/loop.js';

export interface Detail {
  /** But for its share, which follows from `drawn`. */
  quality: Quality;
  /** The most points that are drawn. */
  drawn: number;
  /** The most of the canvas's pixels to one of CSS's. */
  pixelRatio: number;
  /** For hair that is made from now on: the points that it may have, and those simulated. */
  points: number;
  guidePoints: number;
}

const { high, medium, low, lowest } = QUALITIES;
const bare = { ...lowest, pieces: 20, resolution: 0.75 };
const LEVELS = [
  { quality: high, drawn: Infinity, pixelRatio: 2, points: 480_000, guidePoints: 12_000 },
  { quality: high, drawn: 280_000, pixelRatio: 1.5, points: 280_000, guidePoints: 8000 },
  { quality: medium, drawn: 140_000, pixelRatio: 1, points: 140_000, guidePoints: 5000 },
  { quality: low, drawn: 60_000, pixelRatio: 1, points: 60_000, guidePoints: 3000 },
  { quality: bare, drawn: 20_000, pixelRatio: 1, points: 60_000, guidePoints: 3000 },
] as const satisfies Detail[];

export const LAST_LEVEL = LEVELS.length - 1;
export const detailAt = (level: number): Detail => LEVELS[level] ?? LEVELS[0];

export function qualityFor({ quality, drawn }: Detail, pointCount: number): Quality {
  return { ...quality, share: Math.min(drawn / pointCount, 1) };
}

/** The strands that a look's own width is meant for. */
const FULL_HEAD = 100_000;
/** Fewer strands are drawn wider by this power of how many fewer they are. */
export const WIDENING = 0.6;

/** How much wider so few strands are drawn, to cover as a full head does. */
export function widening(strandCount: number): number {
  return (FULL_HEAD / Math.max(strandCount, 2000)) ** WIDENING;
}

export function widened(look: Look, strandCount: number): Look {
  return { ...look, width: look.width * widening(strandCount) };
}

/** Where to start, so that a slow device is not first made to show that it is one. */
export function firstLevel(): number {
  const gl = h('canvas').getContext('webgl2');
  if (!gl) throw new Error('It needs WebGL 2, which this browser lacks or has turned off.');
  const info = gl.getExtension('WEBGL_debug_renderer_info');
  const renderer = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  if (wantsFullDetail()) return 0;
  if (/swiftshader|llvmpipe|software|basic render/i.test(renderer)) return LAST_LEVEL;
  return matchMedia('(pointer: coarse)').matches ? 1 : 0;
}
