// The targets that the passes draw to, as shaders/passes.h describes them.
import {
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  NearestFilter,
  RedFormat,
  UnsignedIntType,
  UnsignedShortType,
  WebGLArrayRenderTarget,
  WebGLRenderTarget,
  type Texture,
} from 'three';
import { PASSES, TEXTURES, type TargetKind, type TextureKind } from '../passes.js';
import { formatOf } from './arrays.js';

const ROOM = 64; // pixels that sizes are rounded up to, so that moving hair seldom outgrows them

function filtersOf({ filter }: TextureKind) {
  const both = filter === 'NEAREST' ? NearestFilter : LinearFilter;
  return { minFilter: both, magFilter: both };
}

/** Some targets of one size. Those that name the same depth texture share it. */
export class Targets {
  /** Their textures, by sampler. */
  readonly uniforms: Record<string, Texture> = {};
  private readonly targets = new Map<TargetKind, WebGLRenderTarget>();

  constructor(
    readonly width: number,
    readonly height: number,
    passes: string[],
  ) {
    for (const pass of passes) this.add(PASSES[pass].target);
  }

  /** The target of a pass. */
  of(pass: string): WebGLRenderTarget {
    return this.targets.get(PASSES[pass].target) as WebGLRenderTarget;
  }

  dispose(): void {
    for (const target of this.targets.values()) target.dispose();
  }

  protected add(kind: TargetKind): WebGLRenderTarget {
    const { width, height } = this;
    const color = kind.colors.at(0);
    const options = {
      // three has no target without a colour, and so such a one has a byte of it.
      ...(color ? { ...formatOf(color)[0], ...filtersOf(color) } : { format: RedFormat }),
      ...(kind.depth ? { depthTexture: this.depthOf(kind.depth) } : { depthBuffer: false }),
      count: Math.max(kind.colors.length, 1),
    };
    const target = color?.slices
      ? new WebGLArrayRenderTarget(width, height, color.slices, options)
      : new WebGLRenderTarget(width, height, options);
    kind.colors.forEach(({ sampler }, i) => (this.uniforms[sampler] = target.textures[i]));
    this.targets.set(kind, target);
    return target;
  }

  /** No pass here needs a stencil. */
  private depthOf(kind: TextureKind): DepthTexture {
    const type = kind.format === 'DEPTH_COMPONENT16' ? UnsignedShortType : UnsignedIntType;
    this.uniforms[kind.sampler] ??= Object.assign(new DepthTexture(this.width, this.height, type), {
      ...filtersOf(kind),
      compareFunction: kind.filter === 'COMPARED' ? LessEqualCompare : null,
    });
    return this.uniforms[kind.sampler] as DepthTexture;
  }
}

const roomFor = (pixels: number) => (Math.ceil(pixels / ROOM) + 1) * ROOM;

/** The hair's own picture. Its targets share the depth of the meshes. */
export class Picture extends Targets {
  readonly occlusion = this.add({ colors: [], depth: TEXTURES.DEPTH, blank: 0 });

  constructor({ width, height }: { width: number; height: number }) {
    super(roomFor(width), roomFor(height), ['HAIR', 'SAMPLE', 'SCALP']);
    this.uniforms.u_occlusion = this.occlusion.texture;
  }

  /** Whether it has room for this size, and not far too much. */
  suits({ width, height }: { width: number; height: number }): boolean {
    const ample = 8 * (width + 2 * ROOM) * (height + 2 * ROOM);
    return width <= this.width && height <= this.height && this.width * this.height <= ample;
  }
}
