// The shaders' arrays: textures of one width, filled row after row.
import {
  DataTexture,
  FloatType,
  HalfFloatType,
  RedFormat,
  RGBAFormat,
  RGBAIntegerFormat,
  RGBFormat,
  SRGBColorSpace,
  UnsignedByteType,
  UnsignedIntType,
} from 'three';
import { constant, type TextureKind } from '../passes.js';

export const ROW = constant('ROW');

export const rowsFor = (texels: number): number => Math.max(Math.ceil(texels / ROW), 1);

/** GL's colour formats as three has them, with the bytes of a texel and the array to hold it. */
const FORMATS = {
  R32F: [{ format: RedFormat, type: FloatType }, 4, Float32Array],
  RGB32F: [{ format: RGBFormat, type: FloatType, internalFormat: 'RGB32F' }, 12, Float32Array],
  RGBA32F: [{ format: RGBAFormat, type: FloatType }, 16, Float32Array],
  RGBA32UI: [{ format: RGBAIntegerFormat, type: UnsignedIntType }, 16, Uint32Array],
  RGBA16F: [{ format: RGBAFormat, type: HalfFloatType }, 8, Uint16Array],
  SRGB8_ALPHA8: [{ type: UnsignedByteType, colorSpace: SRGBColorSpace }, 4, Uint8Array],
} as const;

export const formatOf = ({ format }: TextureKind) => FORMATS[format as keyof typeof FORMATS];

/** An array that grows as it is filled. */
export class ShaderArray {
  /** Null until it is first filled. */
  texture: DataTexture | null = null;
  /** Its texels, and room to spare. */
  buffer = new ArrayBuffer(0);

  constructor(readonly kind: TextureKind) {}

  /** Returns room for so many bytes. What is written there goes up with the next draw. */
  edit(bytes: number): Uint8Array {
    const [options, size, Items] = formatOf(this.kind);
    if (!this.texture || this.buffer.byteLength < bytes) {
      const rows = rowsFor(((this.texture ? 1.25 : 1) * bytes) / size);
      this.dispose();
      this.buffer = new ArrayBuffer(rows * ROW * size);
      this.texture = Object.assign(new DataTexture(new Items(this.buffer), ROW, rows), options);
    }
    this.texture.needsUpdate = true;
    return new Uint8Array(this.buffer, 0, bytes);
  }

  dispose(): void {
    this.texture?.dispose();
    this.texture = null;
  }
}
