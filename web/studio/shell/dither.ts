// Ordered dithering. A colour's pattern depends on nothing else, so what is still does not flicker.
export type Palette = number[][];

/** Which of a colour's four picks each pixel of a square of two by two takes. */
const PATTERN = [0, 1, 3, 2];

function nearest(colors: Int32Array, red: number, green: number, blue: number): number {
  let best = 0;
  for (let i = 0, least = Infinity; i < colors.length; i += 3) {
    const distance =
      3 * (colors[i] - red) ** 2 +
      4 * (colors[i + 1] - green) ** 2 +
      2 * (colors[i + 2] - blue) ** 2;
    if (distance >= least) continue;
    least = distance;
    best = i;
  }
  return best;
}

/** Four entries whose mean is near a colour, a byte each. Each makes up for those before it. */
function mixOf(colors: Int32Array, red: number, green: number, blue: number): number {
  let [mix, r, g, b] = [0, red, green, blue];
  for (let pick = 0; pick < 4; pick++) {
    const at = nearest(colors, r, g, b);
    mix |= (at / 3) << (8 * pick);
    r += red - colors[at];
    g += green - colors[at + 1];
    b += blue - colors[at + 2];
  }
  return mix;
}

/** Gives a function from pixels to entries of a palette of at most 255, or to `clear`. */
export function ditherer(palette: Palette, clear: number): (image: ImageData) => Uint8Array {
  const colors = Int32Array.from(palette.flat());
  const known = new Int32Array(2 ** 24); // inverted, so that 0 is a colour not yet seen
  return ({ width, height, data }) => {
    const indices = new Uint8Array(width * height).fill(clear);
    for (let y = 0, at = 0; y < height; y++)
      for (let x = 0; x < width; x++, at += 4) {
        if (data[at + 3] < 128) continue;
        const color = (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
        known[color] ||= ~mixOf(colors, data[at], data[at + 1], data[at + 2]);
        indices[at / 4] = ~known[color] >> (8 * PATTERN[2 * (y & 1) + (x & 1)]);
      }
    return indices;
  };
}
