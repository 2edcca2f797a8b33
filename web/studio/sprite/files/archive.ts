// Reads a zip's entries one at a time, each only if it is small enough.
import { unzipSync } from 'fflate';
import { limits } from './intake.js';

const mostUnpacked = 2 ** 30;

export class Archive {
  readonly names: string[] = [];
  readonly #bytes: Uint8Array;
  #unpacked = 0;

  constructor(bytes: ArrayBuffer) {
    this.#bytes = new Uint8Array(bytes);
    try {
      unzipSync(this.#bytes, { filter: ({ name }) => this.names.push(name) < 0 });
    } catch (cause) {
      throw new Error('it is damaged, or is not a zip archive', { cause });
    }
  }

  read(name: string, limit = limits.fileBytes): Blob {
    const [entry] = Object.values(
      unzipSync(this.#bytes, {
        filter: (file) => {
          if (file.name !== name) return false;
          if (file.originalSize > limit)
            throw new Error(`unpacked, ${name} is over the limit of ${limit >> 20} MB`);
          if ((this.#unpacked += file.originalSize) > mostUnpacked)
            throw new Error(`unpacked, it is over the limit of ${mostUnpacked >> 20} MB`);
          return true;
        },
      }),
    );
    if (!entry) throw new Error(`${name} is missing from the archive`);
    return new Blob([entry as Uint8Array<ArrayBuffer>]);
  }
}
