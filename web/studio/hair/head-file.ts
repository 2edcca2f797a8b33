import { LoadingManager, Mesh, Vector3, type BufferGeometry, type Object3D } from 'three';
import { extensionOf } from '../shell/files.js';
import type { HeadFile } from './work.js';

export const HEAD_EXTENSIONS = ['.glb', '.obj', '.ply'];

/** All the triangles of a model as it stands at rest, as one mesh. */
export async function readHead(name: string, file: ArrayBuffer): Promise<HeadFile> {
  const model = await parse(extensionOf(name), file).catch((cause: unknown) => {
    throw new Error('It cannot be read as a mesh. A compressed .glb must be unpacked first.', {
      cause,
    });
  });
  const positions: number[] = [];
  const indices: number[] = [];
  const vertex = new Vector3();
  model.updateMatrixWorld(true);
  model.traverse((part) => {
    if (!(part instanceof Mesh)) return;
    const geometry = part.geometry as BufferGeometry;
    const first = positions.length / 3;
    const count = geometry.hasAttribute('position') ? geometry.getAttribute('position').count : 0;
    for (let i = 0; i < count; i++) {
      positions.push(...part.getVertexPosition(i, vertex).applyMatrix4(part.matrixWorld));
    }
    const corners = geometry.index?.array ?? Array.from({ length: count }, (_, i) => i);
    const mirrored = part.matrixWorld.determinant() < 0;
    for (let i = 0; i + 3 <= corners.length; i += 3) {
      const triangle = Array.from(corners.slice(i, i + 3), (corner) => first + corner);
      indices.push(...(mirrored ? triangle.reverse() : triangle));
    }
  });
  if (indices.length === 0) throw new Error('It has no triangles.');
  if (!positions.every(Number.isFinite)) throw new Error('A vertex is NaN or infinite.');
  if (indices.some((index) => 3 * index >= positions.length)) throw new Error('It is damaged.');
  return { name, ...weld(positions, indices), scale: 1, up: 'y' };
}

async function parse(extension: string, file: ArrayBuffer): Promise<Object3D> {
  if (extension === '.obj') {
    const { OBJLoader } = await import('three/addons/loaders/OBJLoader.js');
    return new OBJLoader().parse(new TextDecoder().decode(file));
  }
  if (extension === '.ply') {
    const { PLYLoader } = await import('three/addons/loaders/PLYLoader.js');
    const geometry = new PLYLoader().parse(file);
    return geometry.index ? new Mesh(geometry) : new Mesh(); // with no faces it is only points
  }
  const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
  // Only the shape is wanted, and a file may not make the page fetch anything.
  const manager = new LoadingManager().setURLModifier((url) =>
    /^data:/.test(url) ? url : 'data:,',
  );
  const loader = new GLTFLoader(manager).register((parser) => {
    for (const mesh of (parser.json as Gltf).meshes ?? []) {
      for (const primitive of mesh.primitives) delete primitive.material;
    }
    return { name: 'without materials' };
  });
  return (await loader.parseAsync(file, '')).scene;
}

interface Gltf {
  meshes?: { primitives: { material?: number }[] }[];
}

/** Joins vertices at exactly the same place, so that the mesh is shaded smoothly across seams. */
function weld(positions: number[], indices: number[]): Pick<HeadFile, 'positions' | 'indices'> {
  const places = new Map<string, number>();
  const kept: number[] = [];
  const joined = Uint32Array.from(indices, (index) => {
    const vertex = positions.slice(3 * index, 3 * index + 3);
    const key = vertex.join();
    const place = places.get(key) ?? kept.push(...vertex) / 3 - 1;
    places.set(key, place);
    return place;
  });
  return { positions: Float32Array.from(kept), indices: joined };
}
