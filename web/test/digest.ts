/** `digest_bytes` of src/base/digest.h. */
export function digest(hash: bigint, array: Float32Array | Uint8Array) {
  for (const word of new Uint32Array(array.slice().buffer)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(word)) * 0x100000001b3n);
    hash ^= hash >> 32n;
  }
  return hash;
}
