// WebGL objects that are freed together.
import { PASSES, SPRITE_TEXTURES } from '../passes.js';
import { shaderSource } from '../shaders.js';

type Gl = WebGL2RenderingContext;
type Kind = 'Program' | 'Texture' | 'Framebuffer' | 'Buffer' | 'VertexArray';

export interface Target {
  framebuffer: WebGLFramebuffer;
  texture: WebGLTexture;
}

/** Each of a sprite's textures has a unit to itself, in this order. */
const UNITS = Object.keys(SPRITE_TEXTURES);

/** Begins a pass, and gives the places of its uniforms. */
export type Program = () => (name: string) => WebGLUniformLocation | null;

export class GlObjects {
  readonly #gl: Gl;
  #frees: (() => void)[] = [];

  constructor(gl: Gl) {
    this.#gl = gl;
  }

  #own<Made extends object>(made: Made, kind: Kind): Made {
    this.#frees.push(() => {
      this.#gl[`delete${kind}`](made);
    });
    return made;
  }

  free(): void {
    for (const free of this.#frees.splice(0)) free();
  }

  /** For a pass of shaders/passes.h. */
  program(pass: string): Program {
    const gl = this.#gl;
    const { vertex, fragment, color } = PASSES[pass];
    const program = this.#own(gl.createProgram(), 'Program');
    let log = '';
    for (const [stage, name] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ] as const) {
      const shader = gl.createShader(stage);
      if (!shader) continue; // the context is lost
      gl.shaderSource(shader, shaderSource(name));
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      log += gl.getShaderInfoLog(shader) ?? '';
      gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost())
      throw new Error(`${fragment} does not compile: ${log}${gl.getProgramInfoLog(program)}`);

    const places = new Map<string, WebGLUniformLocation | null>();
    const place = (name: string) => {
      if (!places.has(name)) places.set(name, gl.getUniformLocation(program, name));
      return places.get(name) ?? null;
    };
    gl.useProgram(program);
    UNITS.forEach((name, unit) => {
      gl.uniform1i(place(SPRITE_TEXTURES[name].sampler), unit);
    });
    return () => {
      gl.useProgram(program);
      gl[color === 'OVER' ? 'enable' : 'disable'](gl.BLEND);
      return place;
    };
  }

  bind(name: string, texture: WebGLTexture): void {
    this.#gl.activeTexture(this.#gl.TEXTURE0 + UNITS.indexOf(name));
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, texture);
  }

  /** One of a sprite's textures in shaders/passes.h, left bound. */
  texture(name: string, width: number, height: number, levels = 1): WebGLTexture {
    const gl = this.#gl;
    const texture = this.#own(gl.createTexture(), 'Texture');
    const { format, filter } = SPRITE_TEXTURES[name] as { format: 'RGBA8'; filter: 'LINEAR' };
    this.bind(name, texture);
    gl.texStorage2D(gl.TEXTURE_2D, levels, gl[format], width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl[filter]);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }

  target(width: number, height: number): Target {
    const gl = this.#gl;
    const texture = this.texture('CANVAS', width, height);
    const framebuffer = this.#own(gl.createFramebuffer(), 'Framebuffer');
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return { framebuffer, texture };
  }

  /** Left bound. */
  buffer(kind: GLenum, data: ArrayBufferView, usage: GLenum): WebGLBuffer {
    const gl = this.#gl;
    const buffer = this.#own(gl.createBuffer(), 'Buffer');
    gl.bindBuffer(kind, buffer);
    gl.bufferData(kind, data, usage);
    return buffer;
  }

  /** Left bound. */
  vertexArray(): WebGLVertexArrayObject {
    const gl = this.#gl;
    const array = this.#own(gl.createVertexArray(), 'VertexArray');
    gl.bindVertexArray(array);
    return array;
  }
}
