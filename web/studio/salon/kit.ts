// scenes/lion.yaml and its files, which the game is made from.
import { type BufferGeometry, Color, Mesh } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { parse } from 'yaml';
import text from '../../../scenes/lion.yaml?raw';
import type { Vec3 } from '../../src/index.js';

interface Prop {
  mesh: string;
  position?: Vec3;
  wears?: { center: Vec3; root_distance: number; tip_distance: number };
}

/** The keys that the game reads. */
interface LionScene {
  body: { mesh: string };
  hair: [
    {
      file: string;
      locks: { color: string; center: Vec3; facing: Vec3 };
      salon: { floor: number };
    },
  ];
  accessories: { name: string; mesh: string; scale?: number }[];
  props: [backdrop: Prop, toy: Prop, toyMane: Required<Prop>];
  lights: [{ sun: { toward: Vec3; strength: number } }, { ambient: { color: Vec3 } }];
}

export const SCENE = parse(text) as LionScene;
export const [MANE] = SCENE.hair;

/** A CSS colour as linear RGB. */
export const linear = (color: string): Vec3 => new Color(color).toArray() as Vec3;

/** An accessory's kind is its place in the scene's list, in a .mane file too. */
export const kindOf = (name: string): number =>
  SCENE.accessories.findIndex((each) => each.name === name);

const ADDRESSES = import.meta.glob<string>('./lion/*', {
  base: '../../../scenes',
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});

/** Both are by their paths in the scene. */
export interface Kit {
  files: Record<string, Uint8Array>;
  meshes: Record<string, BufferGeometry>;
}

export async function loadKit(): Promise<Kit> {
  const kit: Kit = { files: {}, meshes: {} };
  const load = async (path: string, address: string): Promise<void> => {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${path} could not be fetched.`);
    const bytes = await response.arrayBuffer();
    kit.files[path] = new Uint8Array(bytes);
    if (!path.endsWith('.glb')) return;
    const [mesh] = (await new GLTFLoader().parseAsync(bytes, '')).scene.children;
    if (mesh instanceof Mesh) kit.meshes[path] = mesh.geometry as BufferGeometry;
  };
  await Promise.all(
    Object.entries(ADDRESSES).map(([path, at]) => load(path.slice('./'.length), at)),
  );
  return kit;
}
