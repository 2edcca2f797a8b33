// The page's side of three-locks.test.ts: one upright lock, 0.3 m long, in perspective.
import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { loadMane } from '../../src/index.js';
import { ManeLocks } from '../../src/three/index.js';

const SIDE = 64;
const mane = await loadMane();
const points = [0, 1, 2, 3].flatMap((i) => [0, 0.1 * i - 0.15, 0]);
const body = mane.createWorld().createBody();
const salon = body.createSalon(
  { strands: { offsets: [0, 4], points } },
  { gel: 1, lockWidth: 0.2, plane: [0, 0, 1] },
);
export const locks = new ManeLocks(mane, salon, { look: { color: [0.5, 0.5, 0.5], variation: 0 } });

export const renderer = new WebGLRenderer({ alpha: true });
renderer.setSize(SIDE, SIDE);
const scene = new Scene().add(locks);
const camera = new PerspectiveCamera(22.6); // which sees 0.4 m
camera.position.z = 1;

/** Draws it, and gives the pixel at each place, in metres. */
export function pixelsAt(...places: [number, number][]): number[][] {
  locks.update();
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  return places.map((place) => {
    const [x, y] = place.map((metres) => Math.floor(SIDE * (metres / 0.4 + 0.5)));
    const pixel = new Uint8Array(4);
    gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel];
  });
}
