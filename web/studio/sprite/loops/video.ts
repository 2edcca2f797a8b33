// An MP4 over white, from the browser's own encoder.
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_VERY_HIGH,
} from 'mediabunny';
import { canvasOf, type Film } from './film.js';

export async function encodeVideo(film: Film): Promise<Blob> {
  // H.264 needs even sides.
  const [width, height] = [film.width, film.height].map((side) => side + (side % 2));
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'av1'], { width, height });
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!codec || !context)
    throw new Error(`This browser cannot make a video of ${width} by ${height} pixels.`);

  const target = new BufferTarget();
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: 'in-memory' }), target });
  const source = new CanvasSource(canvas, { codec, bitrate: QUALITY_VERY_HIGH });
  output.addVideoTrack(source, { frameRate: film.fps });
  try {
    await output.start();
    context.fillStyle = '#fff';
    let index = 0;
    for await (const image of film.frames()) {
      context.fillRect(0, 0, width, height);
      context.drawImage(canvasOf(image), 0, 0);
      await source.add(index++ / film.fps, 1 / film.fps);
    }
  } catch (error) {
    await output.cancel();
    throw error;
  }
  await output.finalize();
  return new Blob([target.buffer ?? ''], { type: 'video/mp4' });
}
