import {
  CapsuleGeometry,
  Group,
  LatheGeometry,
  Mesh,
  MeshStandardMaterial,
  Vector2,
  type BufferGeometry,
} from 'three';

// The shower and the dryer, in metres. Each has its mouth at the origin, and points along +Z.

function part(geometry: BufferGeometry, color: string): Mesh {
  return new Mesh(geometry, new MeshStandardMaterial({ color, roughness: 0.35 }));
}

/** An outline of [radius, z] pairs in millimetres, from back to front, turned about Z. */
function turned(...outline: [number, number][]): BufferGeometry {
  const points = outline.map(([radius, z]) => new Vector2(radius / 1000, z / 1000));
  return new LatheGeometry(points, 32).rotateX(Math.PI / 2);
}

function handle(radius: number, length: number, z: number): BufferGeometry {
  return new CapsuleGeometry(radius, length, 6, 16).translate(0, -length / 2, z);
}

export function showerHead(): Group {
  return new Group().add(
    part(turned([0, -22], [14, -21], [28, -14], [35, -6], [36, -2], [33, 0]), '#7fb0c4'),
    part(turned([33, 0], [0, 1]), '#2a1a2e'),
    part(handle(0.008, 0.11, -0.016).rotateZ(Math.PI / 2), '#7fb0c4'),
  );
}

export function hairDryer(): Group {
  return new Group().add(
    part(
      turned([0, -100], [13, -98], [22, -90], [26, -76], [25, -58], [18, -22], [17, -20]),
      '#c9405f',
    ),
    part(turned([18, -22], [18.5, -18], [15, 0], [13, 0], [0, -4]), '#d19a38'),
    part(handle(0.0115, 0.075, -0.07), '#c9405f'),
  );
}

export function disposeProp(prop: Group): void {
  for (const { geometry, material } of prop.children as Mesh<
    BufferGeometry,
    MeshStandardMaterial
  >[]) {
    geometry.dispose();
    material.dispose();
  }
}
