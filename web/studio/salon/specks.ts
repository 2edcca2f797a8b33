// Small flat shapes, listed afresh in each frame and drawn over the lion in one call.
import {
  Color,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
} from 'three';

const SHAPES = ['puff', 'sparkle', 'bubble', 'slot', 'drop', 'heart', 'dash'] as const;
export type Shape = (typeof SHAPES)[number];

export interface Speck {
  shape: Shape;
  x: number;
  y: number;
  radius: number;
  color: string;
  opacity?: number;
  /** Anticlockwise, in radians. */
  turn?: number;
}

const MOST = 600;
const FLOATS = 9;

const vertexShader = /* glsl */ `
  attribute vec4 place, tint;
  attribute float shape;
  varying vec2 p;
  varying vec4 paint;
  flat varying int kind;
  void main() {
    p = position.xy, paint = tint, kind = int(shape);
    float c = cos(place.w), s = sin(place.w);
    gl_Position = projectionMatrix * viewMatrix * vec4(place.xy + mat2(c, s, -s, c) * p * place.z, 0, 1);
  }`;

const fragmentShader = /* glsl */ `
  varying vec2 p;
  varying vec4 paint;
  flat varying int kind;
  float within(float edge) { return clamp(0.5 - edge / max(fwidth(edge), 1e-4), 0.0, 1.0); }
  void main() {
    float r = length(p), cover, white = 0.0;
    float gleam = within(length(p - vec2(-0.3, 0.3)) - 0.18);
    if (kind == 0) {
      cover = smoothstep(1.0, 0.4, r);
    } else if (kind == 1) {
      cover = within(pow(abs(p.x), 0.6) + pow(abs(p.y), 0.6) - 0.95);
      white = smoothstep(0.5, 0.1, r);
    } else if (kind == 2) {
      cover = within(r - 0.92) * max(mix(1.0, 0.45, within(r - 0.78)), gleam);
      white = within(r - 0.78);
    } else if (kind == 3) {
      cover = max(within(r - 0.66) * mix(1.0, 0.55, within(r - 0.46)), 0.6 * smoothstep(1.0, 0.6, r));
      white = within(abs(r - 0.56) - 0.1);
    } else if (kind == 4) {
      cover = within(length(vec2(p.x / mix(0.6, 0.15, smoothstep(-0.6, 1.0, p.y)), p.y)) - 0.92);
      white = 0.8 * within(length(p - vec2(-0.15, -0.4)) - 0.18);
    } else if (kind == 5) {
      cover = within(length(vec2(p.x, 1.15 * p.y + 0.25 - 0.6 * sqrt(abs(p.x)))) - 0.75);
      white = 0.6 * gleam;
    } else {
      cover = within(length(vec2(max(abs(p.x) - 0.85, 0.0), p.y)) - 0.09);
    }
    gl_FragColor = vec4(mix(paint.rgb, vec3(1), white), paint.a * cover);
    #include <colorspace_fragment>
  }`;

export class Specks extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  readonly #list = new InstancedInterleavedBuffer(new Float32Array(MOST * FLOATS), FLOATS);

  constructor() {
    super(
      new InstancedBufferGeometry(),
      new ShaderMaterial({ vertexShader, fragmentShader, transparent: true, depthTest: false }),
    );
    const square = new PlaneGeometry(2, 2);
    const list = this.#list.setUsage(DynamicDrawUsage);
    this.geometry
      .setIndex(square.index)
      .setAttribute('position', square.getAttribute('position'))
      .setAttribute('place', new InterleavedBufferAttribute(list, 4, 0))
      .setAttribute('tint', new InterleavedBufferAttribute(list, 4, 4))
      .setAttribute('shape', new InterleavedBufferAttribute(list, 1, 8));
    this.frustumCulled = false;
    this.renderOrder = 10;
  }

  show(specks: readonly Speck[]): void {
    const shown = specks.slice(0, MOST);
    const tint = new Color();
    shown.forEach(({ shape, x, y, radius, color, opacity = 1, turn = 0 }, i) => {
      const { r, g, b } = tint.set(color);
      this.#list.set([x, y, radius, turn, r, g, b, opacity, SHAPES.indexOf(shape)], i * FLOATS);
    });
    this.geometry.instanceCount = shown.length;
    this.#list.needsUpdate = true;
  }
}
