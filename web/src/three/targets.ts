// The targets that the passes draw to.
import {
  DepthTexture,
  HalfFloatType,
  LessEqualCompare,
  LinearFilter,
  RedFormat,
  UnsignedShortType,
  WebGLArrayRenderTarget,
  WebGLRenderTarget,
} from 'three';

const ROOM = 64; // pixels that sizes are rounded up to, so that moving hair seldom outgrows them

/** three has no target without a colour, and so this has one byte of it. */
const depthTarget = (depthTexture: DepthTexture) =>
  new WebGLRenderTarget(depthTexture.width, depthTexture.height, {
    format: RedFormat,
    depthTexture,
  });

/** The shadow maps of the sky and of every light, side by side. */
export class Atlases {
  readonly meshes;
  readonly fronts;
  readonly layers;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    const compared = new DepthTexture(width, height, UnsignedShortType);
    compared.compareFunction = LessEqualCompare;
    compared.minFilter = compared.magFilter = LinearFilter;
    this.meshes = depthTarget(compared);
    this.fronts = depthTarget(new DepthTexture(width, height, UnsignedShortType));
    this.layers = new WebGLArrayRenderTarget(width, height, 4, {
      type: HalfFloatType,
      depthBuffer: false,
    });
  }

  get uniforms() {
    return {
      u_mesh_depths: this.meshes.depthTexture,
      u_fronts: this.fronts.depthTexture,
      u_layers: this.layers.texture,
    };
  }

  dispose(): void {
    for (const target of [this.meshes, this.fronts, this.layers]) target.dispose();
  }
}

/** The hair's own picture. Its targets share the depth of the meshes. */
export class Picture {
  readonly samples;
  readonly hair;
  readonly occlusion;

  constructor(size: { width: number; height: number }) {
    const [width, height] = [size.width, size.height].map((n) => (Math.ceil(n / ROOM) + 1) * ROOM);
    const options = { type: HalfFloatType, depthTexture: new DepthTexture(width, height) };
    this.hair = new WebGLRenderTarget(width, height, { ...options, count: 2 });
    this.samples = new WebGLArrayRenderTarget(width, height, 2, options);
    this.occlusion = depthTarget(options.depthTexture);
  }

  /** Whether it has room for this size, and not far too much. */
  suits({ width, height }: { width: number; height: number }): boolean {
    const { hair } = this;
    const ample = 8 * (width + 2 * ROOM) * (height + 2 * ROOM);
    return width <= hair.width && height <= hair.height && hair.width * hair.height <= ample;
  }

  get uniforms() {
    const [light, cover] = this.hair.textures;
    return {
      u_light: light,
      u_cover: cover,
      u_samples: this.samples.texture,
      u_occlusion: this.occlusion.texture,
      u_depth: this.hair.depthTexture,
    };
  }

  dispose(): void {
    for (const target of [this.occlusion, this.samples, this.hair]) target.dispose();
  }
}
