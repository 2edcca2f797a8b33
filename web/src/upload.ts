import type { Casters, UploadArray, UploadState } from './generated/types.js';
import { Resource } from './resource.js';

/** Strands as the shaders' arrays: a `mane_upload` of mane/gpu.h. */
export class Upload extends Resource {
  update(): UploadState {
    const state = {};
    this.c.upload_update(this.handle, undefined, state);
    return state as UploadState;
  }

  read(array: UploadArray, texels: Uint8Array): void {
    this.c.upload_read(this.handle, array, texels, texels.length);
  }

  /** The factor on the widths of the strands that its level of detail leaves. */
  get widening(): number {
    return this.c.upload_widening(this.handle);
  }

  pieces(pixels: number, budget: number): number {
    return this.c.upload_pieces(this.handle, pixels, budget);
  }

  casters(texels: number, budget: number): Casters {
    return this.c.upload_casters(this.handle, texels, budget);
  }

  protected destroy(): void {
    this.c.upload_destroy(this.handle);
  }
}
