/** How finely hair is drawn. None of it changes how the hair moves. */
export interface Quality {
  /** The share of the strands and drops that is drawn: up to 1. Fewer are drawn wider. */
  share: number;
  /** The most straight pieces that a strand's curve is drawn with. */
  pieces: number;
  /** The side of each light's map of the hair's shadow on itself, in texels. */
  shadowSize: 64 | 128 | 256 | 512;
  /** Ambient light, the dearest part, is found again once in so many frames. */
  skyInterval: number;
  /** The hair's pixels to one of the picture's, along each side: up to 1. */
  resolution: number;
  /** Whether the hair keeps ambient light from the skin under it. */
  occlusion: boolean;
}

export type QualityName = 'lowest' | 'low' | 'medium' | 'high';

/** From what a browser with no GPU can draw, to the look of the native viewer. */
// prettier-ignore
export const QUALITIES: Readonly<Record<QualityName, Readonly<Quality>>> = {
  lowest: { share: 0.03, pieces: 12, shadowSize: 64, skyInterval: 30, resolution: 0.5, occlusion: false },
  low: { share: 0.15, pieces: 20, shadowSize: 128, skyInterval: 10, resolution: 0.75, occlusion: false },
  medium: { share: 0.5, pieces: 40, shadowSize: 256, skyInterval: 4, resolution: 1, occlusion: true },
  high: { share: 1, pieces: 128, shadowSize: 512, skyInterval: 2, resolution: 1, occlusion: true },
};

/** What to start from: the best, unless the browser has no GPU and would take seconds a frame. */
export function qualityFor(gl: WebGLRenderingContext | WebGL2RenderingContext): Quality {
  const masked = String(gl.getParameter(gl.RENDERER));
  const info = masked.startsWith('WebKit') && gl.getExtension('WEBGL_debug_renderer_info');
  const name = info ? String(gl.getParameter(info.UNMASKED_RENDERER_WEBGL)) : masked;
  return /swiftshader|llvmpipe|basic render/i.test(name) ? QUALITIES.lowest : QUALITIES.high;
}

/** A preset, or changes to `base`. Throws a RangeError for what cannot be drawn. */
export function resolveQuality(choice: QualityName | Partial<Quality>, base: Quality): Quality {
  if (typeof choice === 'string') {
    if (!Object.hasOwn(QUALITIES, choice)) throw new RangeError(`there is no quality "${choice}"`);
    return QUALITIES[choice];
  }
  const quality = { ...base, ...choice };
  const demand = (name: keyof Quality, met: boolean, range: string): void => {
    if (!met) throw new RangeError(`quality.${name} must be ${range}`);
  };
  demand('share', quality.share > 0 && quality.share <= 1, 'above 0, and at most 1');
  demand('pieces', quality.pieces >= 1, 'at least 1');
  demand('shadowSize', [64, 128, 256, 512].includes(quality.shadowSize), '64, 128, 256 or 512');
  demand('skyInterval', quality.skyInterval >= 1, 'at least 1');
  demand('resolution', quality.resolution > 0 && quality.resolution <= 1, 'above 0, and at most 1');
  return quality;
}
