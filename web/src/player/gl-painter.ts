// Draws a sprite's passes with WebGL2, as gl/sprite.c does.
import type { Canvas, CloudField, Image, Pass, Rgba, Sprite } from '../index.js';
import { GlObjects, type Target } from './gl-objects.js';
import type { Painter } from './painter.js';
import { blends } from './rig.js';

type Mesh = Extract<Pass, { kind: 'mesh' }>;
type Step = Exclude<Pass, Mesh> | Piece;

interface Piece extends Pick<Mesh, 'kind' | 'opacity'> {
  texture: WebGLTexture;
  vertexArray: WebGLVertexArrayObject;
  positions: WebGLBuffer;
  count: number;
}

/** Of mipmaps. Textures are padded to whole blocks, since halving an odd size skips texels. */
const LEVELS = 5;
const BLOCK = 2 ** (LEVELS - 1);

const premultiplied = ([r, g, b, a]: Rgba) => [r, g, b, 255].map((c) => (c * a) / (255 * 255));

export class GlPainter implements Painter {
  readonly mode = 'webgl2';
  // By how long they last: as long as the context, the sprite's version, and the canvas's size.
  private readonly lasting: GlObjects;
  private readonly uploads: GlObjects;
  private readonly sized: GlObjects;
  private readonly programs;
  private readonly largest: number;
  private uploaded?: { sprite: Sprite; version: number };
  /** None if a picture is too large for a texture. */
  private steps?: Step[];
  private fields: WebGLTexture[] = [];
  private positions: Float32Array[] = [];
  private targets: Target[] = [];
  private size = [0, 0];

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.lasting = new GlObjects(gl);
    this.uploads = new GlObjects(gl);
    this.sized = new GlObjects(gl);
    this.programs = {
      mesh: this.lasting.program('SPRITE'),
      clouds: this.lasting.program('CLOUDS'),
      blend: this.lasting.program('BLEND'),
    };
    this.largest = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  dispose(): void {
    this.gl.useProgram(null); // or it would outlive its deletion
    for (const objects of [this.lasting, this.uploads, this.sized]) objects.free();
  }

  paint(sprite: Sprite, view: Canvas): void {
    const { gl } = this;
    if (gl.isContextLost()) return;
    if (this.uploaded?.sprite !== sprite || this.uploaded.version !== sprite.version)
      this.upload(sprite);
    if (this.size[0] !== view.width || this.size[1] !== view.height) {
      this.sized.free();
      this.targets = [];
      this.size = [view.width, view.height];
    }
    gl.viewport(0, 0, view.width, view.height);
    // Only the CPU tints locks.
    if (this.steps && !view.showLocks) return this.drawSteps(sprite, this.steps, view);
    this.sized.bind('CANVAS', this.target(0).texture);
    this.fill(sprite.draw(view));
    this.present(view.height, 0);
  }

  // ---- Once ----

  private upload(sprite: Sprite): void {
    this.uploads.free();
    const passes = sprite.passes();
    const fits = (pass: Pass) =>
      pass.kind !== 'mesh' || Math.max(pass.image.width, pass.image.height) <= this.largest;
    this.steps = passes.every(fits)
      ? passes.map((pass) => (pass.kind === 'mesh' ? this.uploadMesh(pass) : pass))
      : undefined;
    const sky = sprite.skyFields();
    this.fields = sky
      ? [this.uploadField('BODIES', sky.bodies), this.uploadField('BILLOWS', sky.billows)]
      : [];
    this.uploaded = { sprite, version: sprite.version };
  }

  private fill({ width, height, data }: Image): void {
    const { gl } = this;
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }

  private uploadMesh({ kind, opacity, image, uvs, indices }: Mesh): Piece {
    const { gl, uploads } = this;
    const size = [image.width, image.height];
    const padded = size.map((side) => Math.ceil(side / BLOCK) * BLOCK);
    const places = uvs.map((share, i) => (share * size[i % 2]) / padded[i % 2]);
    const texture = uploads.texture('PICTURE', padded[0], padded[1], LEVELS);
    this.fill(image);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);

    const vertexArray = uploads.vertexArray();
    const [positions] = [gl.STREAM_DRAW, gl.STATIC_DRAW].map((usage, attribute) => {
      const buffer = uploads.buffer(gl.ARRAY_BUFFER, places, usage);
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribPointer(attribute, 2, gl.FLOAT, false, 0, 0);
      return buffer;
    });
    uploads.buffer(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    gl.bindVertexArray(null);
    return { kind, opacity, texture, vertexArray, positions, count: indices.length };
  }

  private uploadField(name: string, { width, height, planes }: Required<CloudField>): WebGLTexture {
    const { gl } = this;
    const texels = planes.map((_, i) => planes[(i % 3) * width * height + Math.floor(i / 3)]);
    const texture = this.uploads.texture(name, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.REPEAT);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGB, gl.FLOAT, texels);
    return texture;
  }

  // ---- Each frame ----

  private target(level: number): Target {
    return (this.targets[level] ??= this.sized.target(this.size[0], this.size[1]));
  }

  private drawInto(level: number): void {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.target(level).framebuffer);
  }

  /** Copies the first target to the canvas, between these rows of it. */
  private present(from: number, to: number): void {
    const { gl } = this;
    const [width, height] = this.size;
    this.drawInto(0);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, width, height, 0, from, width, to, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  private drawSteps(sprite: Sprite, steps: Step[], view: Canvas): void {
    const { gl } = this;
    const { width, height, origin, scale } = view;
    const direct = steps.every((step) => step.kind === 'mesh');
    if (direct) gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    else this.drawInto(0);
    const uniform = this.programs.mesh();
    gl.uniform4f(uniform('u_canvas'), ...origin, (2 * scale) / width, (-2 * scale) / height);
    this.drawBackground(sprite, view);

    // Bilinear filtering misses no texel down to a half, and a mipmap would only blur.
    const coarsest = scale < 0.5 ? LEVELS : 0;
    this.positions = sprite.readPositions(this.positions);
    let level = 0;
    steps.forEach((step, i) => {
      if (step.kind === 'mesh') {
        this.drawMesh(step, this.positions[i], coarsest);
      } else if (step.kind === 'begin') {
        this.drawInto(++level);
        gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
      } else {
        this.blendDown(level, step);
        this.drawInto(--level);
      }
    });
    if (!direct) this.present(0, height);
  }

  private drawBackground(sprite: Sprite, view: Canvas): void {
    const { gl } = this;
    const sky = sprite.sky();
    if (!sky) return gl.clearBufferfv(gl.COLOR, 0, premultiplied(view.background));
    const uniform = this.programs.clouds();
    this.uploads.bind('BODIES', this.fields[0]);
    this.uploads.bind('BILLOWS', this.fields[1]);
    gl.uniform2f(uniform('u_shifts'), sky.bodies.shift, sky.billows.shift);
    gl.uniform1f(uniform('u_height'), view.height);
    gl.uniform1f(uniform('u_level'), sky.clouds.level);
    gl.uniform4fv(uniform('u_zenith'), premultiplied(sky.clouds.zenith));
    gl.uniform4fv(uniform('u_horizon'), premultiplied(sky.clouds.horizon));
    gl.uniform4fv(uniform('u_lit'), premultiplied(sky.clouds.light));
    gl.uniform4fv(uniform('u_shade'), premultiplied(sky.clouds.shade));
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  private drawMesh(mesh: Piece, at: Float32Array, level: number): void {
    const { gl } = this;
    gl.uniform1f(this.programs.mesh()('u_opacity'), mesh.opacity);
    this.uploads.bind('PICTURE', mesh.texture);
    gl.texParameterf(gl.TEXTURE_2D, gl.TEXTURE_MAX_LOD, level);
    gl.bindVertexArray(mesh.vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, mesh.positions);
    gl.bufferData(gl.ARRAY_BUFFER, at, gl.STREAM_DRAW);
    gl.drawElements(gl.TRIANGLES, mesh.count, gl.UNSIGNED_INT, 0);
    gl.bindVertexArray(null);
  }

  /** A shader cannot read its own target, so the blend goes to a third, which becomes the backdrop. */
  private blendDown(level: number, { blend, opacity }: Extract<Pass, { kind: 'end' }>): void {
    const { gl, targets } = this;
    this.drawInto(level + 1);
    const uniform = this.programs.blend();
    gl.uniform1i(uniform('u_blend'), blends.indexOf(blend));
    gl.uniform1f(uniform('u_opacity'), opacity);
    this.sized.bind('PICTURE', targets[level].texture);
    this.sized.bind('CANVAS', targets[level - 1].texture);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    [targets[level - 1], targets[level + 1]] = [targets[level + 1], targets[level - 1]];
  }
}
