// Photoshop files. Masks and clipped layers are baked in, so that they move with what they are on.
import * as psd from 'ag-psd';
import type { Mane, Vec2 } from '../../../src/index.js';
import { blends, type Rig, type RigLayer } from '../../../src/player/rig.js';
import { checkSize, checkStack, type Intake, type Pixels } from './intake.js';
import { readLayer } from './layers.js';

interface Placed {
  image: Pixels;
  at: Vec2;
}

function blendOf({ blendMode = 'normal' }: psd.Layer): string {
  if (blendMode === 'pass through') return 'normal';
  return blendMode === 'linear dodge' ? 'plus' : blendMode.replace(' ', '-');
}

// Files hold these as bytes.
const opacityOf = ({ opacity = 1, fillOpacity = 1 }: psd.Layer) =>
  Math.round(1000 * opacity * fillOpacity) / 1000;

function countLayers(layers: psd.Layer[] = [], depth = 0): number {
  return layers.reduce((count, each) => {
    checkStack(count, depth);
    return count + 1 + countLayers(each.children, depth + 1);
  }, 0);
}

/** Each layer with those that are clipped to it. */
function withClips(layers: psd.Layer[]): { base: psd.Layer; clips: psd.Layer[] }[] {
  const all: ReturnType<typeof withClips> = [];
  for (const layer of layers) {
    const below = layer.clipping ? all.at(-1) : undefined;
    if (!below) all.push({ base: layer, clips: [] });
    else if (!layer.hidden) below.clips.push(layer);
  }
  return all;
}

class Reader {
  constructor(
    private readonly mane: Mane,
    private readonly intake: Intake,
  ) {}

  /** `groups` are those around the layers. */
  async stack(layers: psd.Layer[], groups: psd.Layer[], shows: boolean): Promise<RigLayer[]> {
    const read = [];
    for (const { base, clips } of withClips(layers)) {
      const own = {
        hidden: base.hidden ?? false,
        opacity: opacityOf(base),
        blend: blendOf(base),
        ...(base.children && { layers: [], isolated: base.blendMode !== 'pass through' }),
      };
      const fill = async (layer: RigLayer, seen: boolean): Promise<RigLayer> => {
        if (base.children && clips.length > 0)
          throw new Error('a layer is clipped to this group; merge them, or hide that layer');
        if (base.children)
          return { ...layer, layers: await this.stack(base.children, [...groups, base], seen) };
        const { image, at } = this.#clip(this.#pixels(base, groups), clips);
        return { ...layer, ...(await this.intake.trim(String(layer.name), image, layer.at ?? at)) };
      };
      read.push(...(await readLayer(base.name ?? '', own, shows, fill)));
    }
    return read;
  }

  #expect({ left = 0, top = 0, right = 0, bottom = 0 }: psd.Layer | psd.LayerMaskData): void {
    this.intake.expect(right - left, bottom - top);
  }

  #pixels(layer: psd.Layer, groups: psd.Layer[]): Placed {
    if (layer.adjustment) throw new Error('an adjustment cannot be drawn; merge it, or hide it');
    this.#expect(layer);
    const image = (psd.getLayerImageData(layer) ?? new ImageData(1, 1)) as Pixels;
    const placed: Placed = { image, at: [layer.left ?? 0, layer.top ?? 0] };
    for (const owner of [...groups, layer]) this.#mask(placed, owner);
    return placed;
  }

  #mask({ image, at }: Placed, owner: psd.Layer): void {
    if (!owner.mask || owner.mask.disabled) return;
    this.#expect(owner.mask);
    const { left = 0, top = 0, defaultColor = 0 } = owner.mask;
    const { width = 0, height = 0, data = [] } = psd.getLayerMaskImageData(owner) ?? {};
    for (let y = 0, alpha = 3; y < image.height; y++)
      for (let x = 0; x < image.width; x++, alpha += 4) {
        const [u, v] = [at[0] + x - left, at[1] + y - top];
        const inside = u >= 0 && u < width && v >= 0 && v < height;
        const share = (inside ? data[4 * (v * width + u)] : undefined) ?? defaultColor;
        image.data[alpha] = ((image.data[alpha] ?? 0) * share) / 255;
      }
  }

  /** Blends the clipped layers over the base made opaque, and then gives it its alpha back. */
  #clip({ image, at }: Placed, clips: psd.Layer[]): Placed {
    if (clips.length === 0) return { image, at };
    const { width, height } = image;
    const sprite = this.mane.createSprite();
    try {
      const data = image.data.map((byte, i) => (i % 4 === 3 ? 255 : byte));
      sprite.addLayer({ image: { width, height, data }, at });
      for (const clip of clips) {
        const blend = blends.find((each) => each === blendOf(clip));
        if (!blend || clip.children)
          throw new Error(`“${clip.name}” cannot be clipped to it; merge them, or hide that layer`);
        sprite.addLayer({ ...this.#pixels(clip, []), blend, opacity: opacityOf(clip) });
      }
      const drawn = sprite.draw({ width, height, origin: at }).data;
      const merged = image.data.map((byte, i) => (i % 4 === 3 ? byte : (drawn[i] ?? 0)));
      return { image: { width, height, data: merged }, at };
    } finally {
      sprite.dispose();
    }
  }
}

function open(bytes: ArrayBuffer): psd.Psd {
  try {
    // Raw, so that nothing is unpacked before its size is checked.
    return psd.readPsd(bytes, { useRawData: true, skipThumbnail: true, skipLinkedFilesData: true });
  } catch (cause) {
    throw new Error('it is damaged, or is not a Photoshop file', { cause });
  }
}

export async function readPsd(file: Blob, intake: Intake, mane: Mane): Promise<Rig> {
  const document = open(await file.arrayBuffer());
  const { width, height, bitsPerChannel = 8, children = [] } = document;
  checkSize(width, height);
  checkStack(countLayers(children), 0);
  if (bitsPerChannel !== 8)
    throw new Error(`it has ${bitsPerChannel} bits a channel; save it with 8`);
  const layers = await new Reader(mane, intake).stack(children, [], true);
  const flat = children.length === 0 && psd.getCompositeImageData(document);
  if (flat) layers.push(await intake.trim('background', flat as Pixels, [0, 0]));
  return { size: [width, height], layers };
}
