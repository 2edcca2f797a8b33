// The lion and his room are flat drawings: one mesh of many shapes, each at a depth of its own.
// These take such a mesh apart, so that its pieces can move.
import { Box3, BufferGeometry, DoubleSide, Group, Mesh, MeshBasicMaterial, Vector3 } from 'three';

export function flatMesh(drawing: BufferGeometry): Mesh {
  return new Mesh(drawing, new MeshBasicMaterial({ vertexColors: true, side: DoubleSide }));
}

interface Shape {
  box: Box3;
  corners: number[];
}

export class Cutouts {
  readonly #drawing: BufferGeometry;
  readonly #shapes = new Map<number, Shape>();

  constructor(drawing: BufferGeometry) {
    this.#drawing = drawing;
    const point = new Vector3();
    for (const corner of drawing.index?.array ?? []) {
      point.fromBufferAttribute(drawing.getAttribute('position'), corner);
      const shape = this.#shapes.get(point.z) ?? { box: new Box3(), corners: [] };
      shape.box.expandByPoint(point);
      shape.corners.push(corner);
      this.#shapes.set(point.z, shape);
    }
  }

  /** Takes those that are left whose bounds pass the test, as a piece that turns about a pin. */
  take(
    test: (box: Box3) => boolean = () => true,
    [x, y]: readonly [number, number] = [0, 0],
  ): Group {
    const taken = [...this.#shapes].filter(([, { box }]) => test(box));
    for (const [depth] of taken) this.#shapes.delete(depth);
    const geometry = new BufferGeometry().setIndex(taken.flatMap(([, { corners }]) => corners));
    geometry.attributes = this.#drawing.attributes;
    const mesh = flatMesh(geometry);
    mesh.position.set(-x, -y, 0);
    const piece = new Group().add(mesh);
    piece.position.set(x, y, 0);
    return piece;
  }
}
