// What a VRM file says of its character, from where three-vrm or GLTFLoader has left it.
import type { Object3D } from 'three';

/** What GLTFLoader gives, or three-vrm's `VRM`. */
export interface Loaded {
  readonly scene: Object3D;
}

type Bones<Node> = Record<string, { node: Node } | undefined>;

interface Vrm {
  humanoid?: { humanBones: Bones<Object3D> };
  meta?: { metaVersion?: string };
}

interface Extensions {
  VRM?: { humanoid?: { humanBones?: { bone: string; node: number }[] } };
  VRMC_vrm?: { humanoid?: { humanBones?: Bones<number> } };
}

interface Gltf {
  parser?: { json: { extensions?: Extensions }; associations: Map<object, { nodes?: number }> };
}

export interface VrmFacts {
  /** A bone's name in the humanoid map. */
  humanoidName(object: Object3D): string | undefined;
  /** VRM 0.x faces -Z. */
  facesBack: boolean;
}

const byNode = <Node>(bones: Bones<Node> = {}) =>
  Object.entries(bones).map(([name, bone]) => [bone?.node, name] as const);

export function vrmFacts(loaded: object): VrmFacts {
  const { humanoid, meta, parser } = loaded as Vrm & Gltf;
  const { VRM, VRMC_vrm } = parser?.json.extensions ?? {};
  const names = new Map<unknown, string>([
    ...byNode(humanoid?.humanBones),
    ...byNode(VRMC_vrm?.humanoid?.humanBones),
    ...(VRM?.humanoid?.humanBones ?? []).map(({ node, bone }) => [node, bone] as const),
  ]);
  names.delete(undefined);
  return {
    humanoidName: (object) =>
      names.get(object) ?? names.get(parser?.associations.get(object)?.nodes),
    facesBack: meta?.metaVersion === '0' || (Boolean(VRM) && !VRMC_vrm),
  };
}
