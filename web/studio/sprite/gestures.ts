// What a press on the stage does: drag a handle, draw a guide, paint a mark, pan, or pick a layer.
import type { Vec2 } from '../../src/index.js';
import type { RigMark } from '../../src/player/index.js';
import type { Point } from '../shell/pointer.js';
import { toast } from '../shell/toast.js';
import { cutWith, marksOf, MOST_MARKS } from './brushes.js';
import type { Camera } from './camera.js';
import type { Editor } from './editor.js';
import type { Handle } from './handles.js';
import { layerAt, type Numbers } from './selection.js';

export interface Gesture {
  drag(point: Point, previous: Point): void;
  end(point: Point): void;
  readonly handle?: Handle['name'];
  /** The stroke so far, in the drawing. */
  readonly stroke?: Vec2[];
  /** The mark so far, in the selected picture. */
  readonly mark?: RigMark;
}

/** In CSS pixels: less than this is a tap, and a stroke has a point this often. */
const SLOP = 6;
const MOST_STROKES = 64;

export function dragHandle(handle: Handle, start: Point, editor: Editor, camera: Camera): Gesture {
  return {
    handle: handle.name,
    drag({ x, y }) {
      const by: Vec2 = [(x - start.x) / camera.scale, (y - start.y) / camera.scale];
      editor.previewLayer((layer) => handle.drag(layer, by));
    },
    end: () => editor.commit(),
  };
}

export function panOrPick(start: Point, editor: Editor, camera: Camera): Gesture {
  let panning = false;
  return {
    drag({ x, y }, previous) {
      panning ||= Math.hypot(x - start.x, y - start.y) > SLOP;
      if (panning) camera.pan(x - previous.x, y - previous.y);
    },
    end({ x, y }) {
      if (!panning) editor.select(layerAt(editor.work, camera.toDrawing(x, y))?.id);
    },
  };
}

/** `reach` is the brush's radius in CSS pixels. */
export function paintMark(
  start: Point,
  brush: RigMark['brush'],
  reach: number,
  editor: Editor,
  camera: Camera,
): Gesture {
  const { id, at = [0, 0] } = editor.selected ?? {};
  const placeOf = ({ x, y }: Point): Vec2 => {
    const place = camera.toDrawing(x, y);
    return [Math.round(place[0] - at[0]), Math.round(place[1] - at[1])];
  };
  const radius = Math.max(Math.round((2 * reach) / camera.scale) / 2, 0.5);
  const mark = { brush, radius, points: [placeOf(start)] };
  let last = start;
  const extend = (point: Point, least: number) => {
    if (Math.hypot(point.x - last.x, point.y - last.y) < least) return;
    mark.points.push(placeOf(point));
    last = point;
  };
  return {
    mark,
    drag: (point) => extend(point, SLOP),
    end(point) {
      extend(point, 1);
      const marks = [...marksOf(editor.selected), mark];
      if (brush === 'lock' && mark.points.length < 2)
        return toast('Draw along a lock, from root to tip.');
      if (marks.length > MOST_MARKS)
        return toast(`A picture has at most ${MOST_MARKS} marks.`, 'error');
      editor.editLayer((layer) => cutWith(layer, marks), id);
    },
  };
}

export function drawGuide(start: Point, numbers: Numbers, editor: Editor, camera: Camera): Gesture {
  const stroke = [camera.toDrawing(start.x, start.y)];
  const { at, image } = numbers;
  let last = start;
  return {
    stroke,
    drag(point) {
      if (Math.hypot(point.x - last.x, point.y - last.y) < SLOP) return;
      stroke.push(camera.toDrawing(point.x, point.y));
      last = point;
    },
    end() {
      const points = stroke
        .map(([x, y]): Vec2 => [Math.round(x - at[0]), Math.round(y - at[1])])
        .filter(([x, y]) => x >= 0 && y >= 0 && x <= image.width && y <= image.height);
      if (points.length < 2) return toast('Draw along a lock of this layer, from root to tip.');
      if ((numbers.strokes?.length ?? 0) >= MOST_STROKES)
        return toast(`A layer has at most ${MOST_STROKES} guides.`, 'error');
      editor.editLayer((layer) => {
        const effect = layer.effect.kind === 'sway' ? layer.effect : { kind: 'sway' as const };
        const strokes = [...(effect.locks?.strokes ?? []), points];
        layer.effect = { ...effect, locks: { ...effect.locks, strokes } };
      });
    },
  };
}
