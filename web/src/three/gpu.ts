// Runs Mane's shaders in the middle of one of three's frames. Programs, textures and targets are
// three's own, so that its cache of the GL state stays true. Only what it lacks is done by hand:
// triangle strips, and drawing to several slices at once.
import {
  BufferGeometry,
  Mesh,
  OrthographicCamera,
  Vector4,
  WebGLArrayRenderTarget,
  type Camera,
  type InstancedBufferGeometry,
  type IUniform,
  type Scene,
  type ShaderMaterial,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { makePasses } from './passes.js';

/** A rectangle of pixels: left, bottom, width and height. */
export type Rect = readonly [number, number, number, number];

export class Gpu {
  /** One set for every pass. A name must be set before the first draw of a pass that reads it. */
  private readonly uniforms: Record<string, IUniform> = {};
  readonly passes = makePasses(this.uniforms);
  /** For draws whose shaders place things by themselves. It stays at the origin. */
  readonly camera = new OrthographicCamera();
  private readonly gl: WebGL2RenderingContext;
  private readonly nothing = new Mesh(emptyGeometry());

  constructor(readonly renderer: WebGLRenderer) {
    this.gl = renderer.getContext() as WebGL2RenderingContext;
    const formats = ['EXT_color_buffer_float', 'EXT_color_buffer_half_float'];
    if (!this.gl.isContextLost() && !formats.some((name) => renderer.extensions.has(name)))
      throw new Error('this GPU lacks EXT_color_buffer_half_float');
  }

  set(values: Record<string, unknown>): void {
    for (const name in values) (this.uniforms[name] ??= { value: null }).value = values[name];
  }

  /** Of what three is drawing now, which may be an eye or a tile that it does not tell of. */
  viewport(): Vector4 {
    return new Vector4().fromArray(this.gl.getParameter(this.gl.VIEWPORT) as Int32Array);
  }

  /** Runs passes that draw to other targets, and then goes back to three's. */
  aside(passes: () => void): void {
    const { renderer } = this;
    const { depth } = renderer.state.buffers;
    const [target, viewport] = [renderer.getRenderTarget(), this.viewport()];
    const [face, level] = [renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()];
    const { autoClear } = renderer;
    const [autoReset, xr, reversed] = [
      renderer.info.autoReset,
      renderer.xr.enabled,
      depth.getReversed(),
    ];
    renderer.autoClear = renderer.info.autoReset = renderer.xr.enabled = false;
    depth.setReversed(false);
    try {
      passes();
    } finally {
      depth.setReversed(reversed);
      renderer.autoClear = autoClear;
      renderer.info.autoReset = autoReset;
      renderer.xr.enabled = xr;
      renderer.setRenderTarget(target, face, level);
      renderer.state.viewport(viewport);
    }
  }

  /** Starts to draw to a part of a target, and to all its slices if it has several. */
  enter(target: WebGLRenderTarget, rect: Rect, scissor = rect): void {
    const { gl } = this;
    target.viewport.set(...rect);
    target.scissor.set(...scissor);
    target.scissorTest = true;
    const entered = this.renderer.getRenderTarget() === target;
    this.renderer.setRenderTarget(target);
    if (entered || !(target instanceof WebGLArrayRenderTarget)) return;
    const texture = gl.getFramebufferAttachmentParameter(
      gl.FRAMEBUFFER,
      gl.COLOR_ATTACHMENT0,
      gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME,
    ) as WebGLTexture | null;
    const slices = Array.from({ length: target.depth }, (_, i) => gl.COLOR_ATTACHMENT0 + i);
    slices.forEach((slice, i) => {
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, slice, texture, 0, i);
    });
    gl.drawBuffers(slices);
  }

  /** Of the target that was entered. */
  clearColors(value: number): void {
    const { textures, depth } = this.renderer.getRenderTarget() as WebGLRenderTarget;
    this.renderer.state.buffers.color.setMask(true);
    for (let i = 0; i < textures.length * depth; i++)
      this.gl.clearBufferfv(this.gl.COLOR, i, [value, value, value, value]);
  }

  clearDepth(): void {
    this.renderer.state.buffers.depth.setMask(true);
    this.gl.clearBufferfv(this.gl.DEPTH, 0, [1]);
  }

  /** Draws a strip with no attributes. three draws no strips, and only sets this one up. */
  strip(pass: ShaderMaterial, vertices: number, camera: Camera = this.camera, scene?: Scene): void {
    if (vertices < 3) return;
    this.mesh(pass, this.nothing, camera, scene);
    const { gl } = this;
    const last = gl.getParameter(gl.VERTEX_ARRAY_BINDING) as WebGLVertexArrayObject | null;
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, vertices);
    gl.bindVertexArray(last);
    this.renderer.info.update(3 * (vertices - 2), gl.TRIANGLES, 1);
  }

  /** Draws a mesh whose geometry three has uploaded. */
  mesh(pass: ShaderMaterial, mesh: Mesh, camera: Camera = this.camera, scene?: Scene): void {
    pass.uniformsNeedUpdate = true;
    // three takes null for no scene and no group, though its types do not say so.
    const none = null as never;
    this.renderer.renderBufferDirect(camera, scene ?? none, mesh.geometry, pass, mesh, none);
  }

  /** Draws so many instances of a mesh that has none of its own. */
  instances(pass: ShaderMaterial, mesh: Mesh, count: number): void {
    const geometry = mesh.geometry as Partial<InstancedBufferGeometry>;
    Object.assign(geometry, { isInstancedBufferGeometry: true, instanceCount: count });
    try {
      this.mesh(pass, mesh);
    } finally {
      delete (geometry as { isInstancedBufferGeometry?: true }).isInstancedBufferGeometry;
      delete geometry.instanceCount;
    }
  }

  dispose(): void {
    for (const pass of Object.values(this.passes)) pass.dispose();
    this.nothing.geometry.dispose();
  }
}

/** With a count of 0, three would still make a draw call. */
export function emptyGeometry(): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setDrawRange(0, -1);
  return geometry;
}
