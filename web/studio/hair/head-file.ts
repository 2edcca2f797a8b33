import { LoadingManager, Mesh } from 'three';
import type { Mane } from '../../src/index.js';
import { Rig, type Model } from '../../src/three/model.js';
import { extensionOf } from '../shell/files.js';
import { understand } from './character.js';
import type { HeadFile } from './work.js';

export const HEAD_EXTENSIONS = ['.glb', '.vrm', '.obj', '.ply'];

/** A model in its bind pose. */
export async function readHead(mane: Mane, name: string, file: ArrayBuffer): Promise<HeadFile> {
  const model = await parse(extensionOf(name), file).catch((cause: unknown) => {
    throw new Error('It cannot be read as a mesh.', { cause });
  });
  const rig = rigOf(model);
  return understand(mane, name, {
    nodes: rig.nodesInWorld(),
    // Only the shape is wanted, and it is saved with the work.
    parts: rig.parts.map(({ mesh, ...part }) => ({
      ...part,
      mesh: { positions: mesh?.positions, indices: mesh?.indices, normals: mesh?.normals },
      morphCount: 0,
      morphs: undefined,
    })),
    statedScale: 'isObject3D' in model ? 0 : 1,
    statedFacing: [0, 0, rig.vrm.facesBack ? -1 : 1],
  });
}

function rigOf(model: Model): Rig {
  try {
    return new Rig(model);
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
