// Saved loops, as the browser's own decoders read them.
import type { Page } from 'playwright-core';
import { decode } from './browser.js';

const pictureAt = (address: string) => decode(Buffer.from(address.split(',')[1], 'base64'));

export async function decodeAnimation(page: Page, file: Buffer, type: string) {
  const address = `data:${type};base64,${file.toString('base64')}`;
  const frames = await page.evaluate(
    async ([address, type]) => {
      const decoder = new ImageDecoder({ data: await (await fetch(address)).arrayBuffer(), type });
      await decoder.tracks.ready;
      const { frameCount, repetitionCount } = decoder.tracks.selectedTrack!;
      if (repetitionCount !== Infinity) throw new Error('it does not loop');
      const frames = [];
      for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        const canvas = document.createElement('canvas');
        [canvas.width, canvas.height] = [image.displayWidth, image.displayHeight];
        canvas.getContext('2d', { willReadFrequently: true })!.drawImage(image, 0, 0);
        frames.push({ address: canvas.toDataURL(), microseconds: image.duration ?? 0 });
        image.close();
      }
      return frames;
    },
    [address, type],
  );
  return {
    frames: frames.map(({ address }) => pictureAt(address)),
    seconds: frames.reduce((sum, frame) => sum + frame.microseconds, 0) / 1e6,
  };
}

/** A video's length, and its frame at a time. */
export async function decodeVideo(page: Page, file: Buffer, time: number) {
  const { address, seconds } = await page.evaluate(
    async ([src, currentTime]) => {
      const video = Object.assign(document.createElement('video'), { src, currentTime });
      await new Promise((done, failed) => {
        const watch = () =>
          video.requestVideoFrameCallback((_, { mediaTime }) => (mediaTime ? done(0) : watch()));
        video.onerror = failed;
        watch();
      });
      const canvas = document.createElement('canvas');
      [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
      canvas.getContext('2d', { willReadFrequently: true })!.drawImage(video, 0, 0);
      return { address: canvas.toDataURL(), seconds: video.duration };
    },
    [`data:video/mp4;base64,${file.toString('base64')}`, time] as const,
  );
  return { frame: pictureAt(address), seconds };
}
