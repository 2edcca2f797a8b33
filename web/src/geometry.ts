import type { GeometryDef } from './generated/types.js';
import type { Library } from './library.js';
import { Address } from './marshal.js';
import type { Input } from './values.js';

const FLOATS = { positions: 3, normals: 3, tangents: 3, uvs: 2, colors: 4, widths: 1 };

/** Indices come in pairs for curves, and else in threes. */
export type Geometry = Record<keyof typeof FLOATS, Float32Array> & { indices: Uint32Array };

export function buildGeometry({ c, heap }: Library, options: Input<GeometryDef>): Geometry {
  const counts = [new Uint32Array(1), new Uint32Array(1)];
  c.geometry_count(options, counts[0], counts[1]);
  const [vertices = 0, indices = 0] = counts.map((count) => count[0]);
  const streams = Object.entries(FLOATS);
  return heap.borrowing(() => {
    const indexPlace = heap.borrow(4 * indices);
    const places = streams.map(([name, floats]) => ({
      name,
      floats,
      at: heap.borrow(4 * floats * vertices),
    }));
    c.geometry_build(options, {
      vertexCapacity: vertices,
      indexCapacity: indices,
      indices: new Address(indexPlace) as never,
      ...Object.fromEntries(
        places.map(({ name, floats, at }) => [name, { data: new Address(at), stride: 4 * floats }]),
      ),
    });
    const arrays = places.map(({ name, floats, at }) => [
      name,
      heap.copyOut(Float32Array, at, floats * vertices),
    ]);
    return {
      ...Object.fromEntries(arrays),
      indices: heap.copyOut(Uint32Array, indexPlace, indices),
    } as Geometry;
  });
}
