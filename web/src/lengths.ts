// C trusts a pointer to hold as much as its struct says, so arrays are measured here.
import { ManeError } from './error.js';

type List = ArrayLike<number> | undefined;
type Fields = Record<string, unknown>;

function wantedLengths(type: string, given: Fields): Record<string, number> {
  const number = (key: string) => Number(given[key]);
  const lengthOf = (key: string) => (given[key] as List)?.length ?? 0;
  const vertices = (mesh: unknown) =>
    ((mesh as { positions: List } | undefined)?.positions?.length ?? 0) / 3;
  const offsets = (given.offsets as List) ?? [0];
  const strands = offsets.length - 1;
  const points = offsets[strands] ?? 0;
  switch (type) {
    case 'texture':
    case 'mask':
      return { pixels: number('width') * number('height') * (type === 'mask' ? 1 : 4) };
    case 'mesh': {
      const count = vertices(given);
      const indices = 3 * Math.floor(lengthOf('indices') / 3);
      return { normals: 3 * count, colors: 3 * count, uvs: 2 * count, indices };
    }
    case 'body_def':
      return {
        'influences.bones': 4 * vertices(given.mesh),
        'influences.weights': 4 * vertices(given.mesh),
      };
    case 'part': {
      const count = vertices(given.mesh);
      const influences = 4 * count * Number(given.influenceSets ?? 1);
      const morphs = Number(given.morphCount ?? 0);
      return {
        inverseBinds: 16 * lengthOf('joints'),
        'influences.bones': influences,
        'influences.weights': influences,
        morphs: 3 * count * morphs,
        morphNormals: 3 * count * morphs,
        morphWeights: morphs,
      };
    }
    case 'mesh_file':
      return { stances: lengthOf('nodes'), partMaterials: lengthOf('parts') };
    case 'channel':
      return {
        values: lengthOf('times') * number('width') * (given.interpolation === 'cubic' ? 3 : 1),
      };
    case 'strands':
      return {
        points: 3 * points,
        colors: 3 * points,
        widths: points,
        opacities: points,
        paint: 4 * points,
        ties: points,
        wetness: points,
        rootUvs: 2 * strands,
      };
    default:
      return {};
  }
}

export function checkLengths(type: string, given: Fields, name: string): void {
  for (const [path, wanted] of Object.entries(wantedLengths(type, given))) {
    const list = path
      .split('.')
      .reduce<unknown>((from, key) => (from as Fields | undefined)?.[key], given) as List;
    if (list && list.length !== wanted)
      throw new ManeError(`${name}.${path} must have ${wanted} numbers, not ${list.length}`);
  }
}
