// The parts of a .mane file, as docs/formats.md lays them out.

const HEADER_BYTES = 12;
const PART_HEADER_BYTES = 12;
const CRC_BYTES = 4;

export type Parts = Record<string, Uint8Array>;

export const viewOf = ({ buffer, byteOffset, length }: Uint8Array): DataView =>
  new DataView(buffer, byteOffset, length);

/** By their tags. They share the file's bytes. */
export function partsOf(file: Uint8Array): Parts {
  const parts: Parts = {};
  for (let at = HEADER_BYTES; at + PART_HEADER_BYTES <= file.length;) {
    const start = at + PART_HEADER_BYTES;
    const end = start + Number(viewOf(file).getBigUint64(at + 4, true));
    parts[String.fromCharCode(...file.subarray(at, at + 4))] = file.subarray(start, end);
    at = end;
  }
  return parts;
}

/** A copy of a file, with these parts added or replaced. */
export function withParts(file: Uint8Array, changed: Parts): Uint8Array {
  const parts = Object.entries({ ...partsOf(file), ...changed });
  const size = parts.reduce((sum, [, part]) => sum + PART_HEADER_BYTES + part.length, HEADER_BYTES);
  const copy = new Uint8Array(size + CRC_BYTES);
  copy.set(file.subarray(0, HEADER_BYTES));
  let at = HEADER_BYTES;
  for (const [tag, part] of parts) {
    copy.set(new TextEncoder().encode(tag), at);
    viewOf(copy).setBigUint64(at + 4, BigInt(part.length), true);
    copy.set(part, at + PART_HEADER_BYTES);
    at += PART_HEADER_BYTES + part.length;
  }
  viewOf(copy).setUint32(size, crc32(copy.subarray(0, size)), true);
  return copy;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}
