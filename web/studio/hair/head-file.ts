import { LoadingManager, Mesh } from 'three';
import { meshFileOf, type Model } from '../../src/three/index.js';
import { extensionOf } from '../shell/files.js';
import type { NewHead } from './scenes.js';

export const HEAD_EXTENSIONS = ['.glb', '.vrm', '.obj', '.ply'];

/** A model in its bind pose, and the clips that move its nodes. */
export async function readHead(name: string, file: ArrayBuffer): Promise<NewHead> {
  const model = await parse(extensionOf(name), file).catch((cause: unknown) => {
    throw new Error('It cannot be read as a mesh.', { cause });
  });
  const { nodes, parts = [], scale, facing, stances, clips = [] } = meshOf(model);
  // Only the shape is wanted, and it is saved with the work.
  const shapes = parts.map(({ mesh, ...part }) => ({
    ...part,
    mesh: { positions: mesh?.positions, indices: mesh?.indices, normals: mesh?.normals },
    morphCount: 0,
    morphs: undefined,
  }));
  const moves = clips.map(({ channels = [], ...clip }) => ({
    ...clip,
    channels: channels.filter(({ property }) => property !== 'morph-weights'),
  }));
  const stated = { statedScale: scale, statedFacing: facing };
  return { name, model: { nodes, parts: shapes, ...stated, stances, clips: moves } };
}

function meshOf(model: Model) {
  try {
    return meshFileOf(model);
  } catch (cause) {
    throw new Error('It has no triangles.', { cause });
  }
}

async function parse(extension: string, file: ArrayBuffer): Promise<Model> {
  if (extension === '.obj') {
    const { OBJLoader } = await import('three/addons/loaders/OBJLoader.js');
    return new OBJLoader().parse(new TextDecoder().decode(file));
  }
  if (extension === '.ply') {
    const { PLYLoader } = await import('three/addons/loaders/PLYLoader.js');
    const geometry = new PLYLoader().parse(file);
    return geometry.index ? new Mesh(geometry) : new Mesh(); // with no faces it is only points
  }
  return parseGltf(file);
}

async function parseGltf(file: ArrayBuffer): Promise<Model> {
  const [{ GLTFLoader }, { DRACOLoader }, { MeshoptDecoder }] = await Promise.all([
    import('three/addons/loaders/GLTFLoader.js'),
    import('three/addons/loaders/DRACOLoader.js'),
    import('three/addons/libs/meshopt_decoder.module.js'),
  ]);
  // A file may not make the page fetch anything.
  const manager = new LoadingManager().setURLModifier((url) =>
    /^data:/.test(url) ? url : 'data:,',
  );
  const draco = new DRACOLoader();
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  loader.register(({ json }) => {
    const gltf = json as { materials?: { name?: string }[] };
    gltf.materials &&= gltf.materials.map(({ name }) => ({ name }));
    return { name: 'only the names of materials' };
  });
  try {
    return await loader.parseAsync(file, '');
  } finally {
    draco.dispose();
  }
}
