// The 3D model, whose plain mane wears the colour atlas.
import {
  AmbientLight,
  BufferAttribute,
  Color,
  DataTexture,
  DirectionalLight,
  DoubleSide,
  Group,
  LinearFilter,
  Mesh,
  MeshPhongMaterial,
  RepeatWrapping,
  SRGBColorSpace,
} from 'three';
import type { Mane, Salon } from '../../src/index.js';
import { type Kit, linear, MANE, SCENE } from './kit.js';

export const TURN_SECONDS = 9;
const PLASTIC = { side: DoubleSide, specular: '#333', shininess: 24 };

export class Toy extends Group {
  readonly #atlas = Object.assign(new DataTexture(), {
    colorSpace: SRGBColorSpace,
    wrapS: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearFilter,
  });
  readonly #figure = new Group();
  #turned = -1;
  #pushed = 0;

  constructor(mane: Mane, { meshes }: Kit) {
    super();
    const [, toy, { mesh, wears }] = SCENE.props;
    const [body, plain] = [meshes[toy.mesh], meshes[mesh]];
    body.computeVertexNormals();
    plain.computeVertexNormals();
    const uvs = mane.atlasUvs(
      { positions: plain.getAttribute('position').array, indices: plain.index?.array },
      { center: wears.center, rootDistance: wears.root_distance, tipDistance: wears.tip_distance },
    );
    const dressed = plain.toNonIndexed().setAttribute('uv', new BufferAttribute(uvs, 2));
    this.#figure.add(
      new Mesh(body, new MeshPhongMaterial({ ...PLASTIC, vertexColors: true })),
      new Mesh(dressed, new MeshPhongMaterial({ ...PLASTIC, map: this.#atlas })),
    );

    const [{ sun }, { ambient }] = SCENE.lights;
    const light = new DirectionalLight('white', sun.strength);
    light.position.fromArray(sun.toward);
    light.target = this;
    this.add(this.#figure, light, new AmbientLight(new Color(...ambient.color), Math.PI));
  }

  wear(salon: Salon): void {
    const { color, center } = MANE.locks;
    this.#atlas.image = salon.atlas({ baseColor: linear(color), center });
    this.#atlas.needsUpdate = true;
  }

  /** It lingers on its face, and hurries past its back. */
  step(seconds: number): void {
    this.#turned += (2 * Math.PI * seconds) / TURN_SECONDS;
    const own = this.#turned - 0.8 * Math.sin(this.#turned);
    this.#figure.rotation.set(0.08, own + this.#pushed, 0);
  }

  push(radians: number): void {
    this.#pushed += radians;
  }

  faceFront(): void {
    this.#turned = -1;
    this.#pushed = 0;
  }
}
