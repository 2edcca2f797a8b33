// three's camera as the shaders want it: in metres, in perspective, and cropped to the hair.
import { Box2, Matrix4, Vector2, Vector3, Vector4, type Box3, type Camera } from 'three';

const MARGIN = 3; // pixels round the hair, for its filter
const FAR_AWAY = 300; // radii of the hair, from which a perspective passes for orthographic

export interface View {
  /** The size of the hair's picture, in its own pixels. */
  width: number;
  height: number;
  /** The pixels that a metre spans at a point. */
  density(point: Vector3): number;
  uniforms: Record<string, unknown>;
}

/** `focal` is the pixels that a metre spans where `clip` gives a w of 1. */
function viewOf(width: number, height: number, clip: Matrix4, focal: number, eye: Vector3): View {
  const depthOf = ({ x, y, z }: Vector3) => new Vector4(x, y, z, 1).applyMatrix4(clip).w;
  return {
    width,
    height,
    density: (point) => focal / Math.max(Math.abs(depthOf(point)), 1e-6),
    uniforms: {
      u_view_projection: clip,
      u_viewport: [width, height],
      u_focal: focal,
      u_camera: eye,
    },
  };
}

/** The view with which ribbons are drawn straight into one of three's targets. */
export function plainView(camera: Camera, { z: width, w: height }: Vector4, unit: number): View {
  const clip = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  const focal = (Math.abs(camera.projectionMatrix.elements[5]) * height) / 2 / unit;
  const eye = new Vector3().setFromMatrixPosition(camera.matrixWorld).multiplyScalar(unit);
  return viewOf(width, height, clip.scale(new Vector3().setScalar(1 / unit)), focal, eye);
}

/** A pinhole that sees what the camera does, `pushed` metres behind it. */
interface Pinhole {
  view: Matrix4;
  zoom: Vector2;
  shift: Vector2;
  pushed: number;
}

function pinholeOf(camera: Camera, ball: Vector4, unit: number): Pinhole {
  const p = camera.projectionMatrix.elements;
  const view = camera.matrixWorldInverse.clone();
  const origin = new Vector3().setFromMatrixPosition(view).multiplyScalar(unit);
  view.setPosition(origin);
  const zoom = new Vector2(p[0], p[5]);
  if (p[15] === 0) return { view, zoom, shift: new Vector2(-p[8], -p[9]), pushed: 0 };

  const middle = new Vector3().copy(ball).applyMatrix4(view);
  const distance = FAR_AWAY * ball.w;
  view.setPosition(origin.sub(middle).setZ(origin.z - distance));
  zoom.divideScalar(unit);
  const shift = new Vector2(zoom.x * middle.x + p[12], zoom.y * middle.y + p[13]);
  return { view, zoom: zoom.multiplyScalar(distance), shift, pushed: distance + middle.z };
}

/** The part of the screen, from -1 to 1, and the depths that a box takes up. */
function extentOf({ min, max }: Box3, { view, zoom, shift }: Pinhole, nearest: number) {
  const screen = new Box2();
  let [near, far] = [Infinity, -Infinity];
  for (let i = 0; i < 8; i++) {
    const corner = new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z);
    const depth = -corner.applyMatrix4(view).z;
    screen.expandByPoint(new Vector2().copy(corner).multiply(zoom).divideScalar(depth).add(shift));
    [near, far] = [Math.min(near, depth), Math.max(far, depth)];
  }
  if (near < nearest) screen.set(new Vector2(-1, -1), new Vector2(1, 1));
  return { screen, near: Math.max(near, nearest), far };
}

/** The view of `bounds` at `size` pixels for the whole screen, or undefined if it is out of sight. */
export function croppedView(
  camera: Camera,
  size: Vector2,
  bounds: Box3,
  ball: Vector4,
  unit: number,
): View | undefined {
  const pinhole = pinholeOf(camera, ball, unit);
  const { view, zoom, shift, pushed } = pinhole;
  const nearest = ('near' in camera ? Number(camera.near) : 0.01) * unit + pushed;
  const { screen, near, far } = extentOf(bounds, pinhole, Math.max(nearest, 1e-4));
  const half = size.clone().divideScalar(2);
  const low = screen.min.addScalar(1).multiply(half).floor().subScalar(MARGIN).max(new Vector2());
  const high = screen.max.addScalar(1).multiply(half).ceil().addScalar(MARGIN).min(size);
  const [width, height] = [high.x - low.x, high.y - low.y];
  if (!(width > 0 && height > 0 && far > near)) return undefined;

  const crop = new Vector4(
    (low.x + high.x) / size.x - 1,
    (low.y + high.y) / size.y - 1,
    width / size.x,
    height / size.y,
  );
  // prettier-ignore
  const projection = new Matrix4(
    zoom.x / crop.z, 0, (crop.x - shift.x) / crop.z, 0,
    0, zoom.y / crop.w, (crop.y - shift.y) / crop.w, 0,
    0, 0, (far + near) / (near - far), (2 * far * near) / (near - far),
    0, 0, -1, 0,
  );
  const eye = new Vector3().setFromMatrixPosition(view.clone().invert());
  const cropped = viewOf(width, height, projection.multiply(view), Math.abs(zoom.y) * half.y, eye);
  Object.assign(cropped.uniforms, { u_crop: crop, u_depth_range: [near, far], u_pushed: pushed });
  return cropped;
}
