// The shaders' arrays: textures of one width, filled row after row.
import {
  DataTexture,
  FloatType,
  RedFormat,
  RGBAFormat,
  RGBAIntegerFormat,
  RGBFormat,
  SRGBColorSpace,
  UnsignedIntType,
} from 'three';

export const ROW = 2048;

export const rowsFor = (texels: number): number => Math.max(Math.ceil(texels / ROW), 1);

const FORMATS = { 1: RedFormat, 3: RGBFormat, 4: RGBAFormat } as const;

/** An array that grows as it is filled. */
abstract class ShaderArray<Items extends Float32Array | Uint8Array> {
  /** Null until it is first filled. */
  texture: DataTexture | null = null;
  private items: Items | undefined;

  protected abstract allocate(rows: number): [Items, DataTexture];

  /** Returns room for so many texels. What is written there goes up with the next draw. */
  edit(texels: number): Items {
    const rows = rowsFor(texels);
    if (!this.items || !this.texture || this.texture.image.height < rows) {
      const spare = this.texture ? Math.ceil(rows / 4) : 0;
      this.dispose();
      [this.items, this.texture] = this.allocate(rows + spare);
    }
    this.texture.needsUpdate = true;
    return this.items;
  }

  dispose(): void {
    this.texture?.dispose();
    this.texture = null;
    this.items = undefined;
  }
}

export class FloatArray extends ShaderArray<Float32Array> {
  constructor(readonly channels: keyof typeof FORMATS) {
    super();
  }

  protected allocate(rows: number): [Float32Array, DataTexture] {
    const items = new Float32Array(rows * ROW * this.channels);
    const texture = new DataTexture(items, ROW, rows, FORMATS[this.channels], FloatType);
    if (this.channels === 3) texture.internalFormat = 'RGB32F';
    return [items, texture];
  }
}

/** Four floats to a texel, kept as their bits, as place.frag writes them. */
export class PointArray extends ShaderArray<Float32Array> {
  protected allocate(rows: number): [Float32Array, DataTexture] {
    const bits = new Uint32Array(rows * ROW * 4);
    const texture = new DataTexture(bits, ROW, rows, RGBAIntegerFormat, UnsignedIntType);
    return [new Float32Array(bits.buffer), texture];
  }
}

export class PaintArray extends ShaderArray<Uint8Array> {
  readonly channels = 4;

  protected allocate(rows: number): [Uint8Array, DataTexture] {
    const items = new Uint8Array(rows * ROW * 4);
    const texture = new DataTexture(items, ROW, rows);
    texture.colorSpace = SRGBColorSpace;
    return [items, texture];
  }
}
