// Pictures, with their exact bytes. A 2D canvas premultiplies, and the colours that it rounds are
// enough to change which locks are found.

let shared: WebGL2RenderingContext | null | undefined;

function readExactly(bitmap: ImageBitmap): ImageData | undefined {
  if (shared === undefined || shared?.isContextLost())
    shared = new OffscreenCanvas(1, 1).getContext('webgl2');
  const gl = shared;
  const { width, height } = bitmap;
  if (!gl || Math.max(width, height) > gl.getParameter(gl.MAX_TEXTURE_SIZE)) return undefined;
  const image = new ImageData(width, height);
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, image.data);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  return gl.getError() === gl.NO_ERROR && !gl.isContextLost() ? image : undefined;
}

function readRounded(bitmap: ImageBitmap): ImageData {
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  if (!context) throw new Error('there is not enough memory for the picture');
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, width, height);
}

/** The pixels of a PNG, or of any other picture that the browser knows. */
export async function decodeImage(file: Blob): Promise<ImageData> {
  const bitmap = await createImageBitmap(file, {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  }).catch((cause: unknown) => {
    throw new Error('it is damaged, or is not a picture', { cause });
  });
  try {
    return readExactly(bitmap) ?? readRounded(bitmap);
  } finally {
    bitmap.close();
  }
}
