// Draws the accessories where the salon says that they are.
import { Group, type Mesh } from 'three';
import type { Accessory } from '../../src/index.js';
import { flatMesh } from './cutouts.js';
import { type Kit, SCENE } from './kit.js';

const POP_SECONDS = 0.35;

export class Ornaments extends Group {
  /** One of each kind. */
  readonly models: Mesh[];
  /** How long each that is worn has been on, by its id. */
  #ages = new Map<number, number>();

  constructor(kit: Kit) {
    super();
    this.models = SCENE.accessories.map(({ mesh, scale = 1 }) => {
      const model = flatMesh(kit.meshes[mesh]);
      model.scale.setScalar(scale);
      return model;
    });
  }

  show(accessories: readonly Accessory[], seconds: number): void {
    const known = accessories.filter(({ kind }) => kind < this.models.length);
    this.#ages = new Map(
      known.map(({ id }) => [id, id ? (this.#ages.get(id) ?? 0) + seconds : POP_SECONDS]),
    );
    this.clear();
    known.forEach(({ id, kind, position: [x, y, z], rotation }, i) => {
      const mesh = this.models[kind].clone();
      const young = 1 - Math.min((this.#ages.get(id) ?? 0) / POP_SECONDS, 1);
      const pop = 1 + 0.45 * young * Math.sin(2 * Math.PI * young - 1);
      // Pressed thin and stacked, so that the layers of two that overlap do not mix.
      const lift = 0.02 * mesh.scale.z;
      mesh.scale.multiplyScalar(pop).setZ(0.02);
      mesh.position.set(x, y, z + lift - 1e-3 + 5e-5 * i);
      mesh.quaternion.fromArray(rotation);
      this.add(mesh);
    });
  }
}
