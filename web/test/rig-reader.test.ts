// The reader of rigs under Node, and the Sprite room's drawings that are made with it.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { loadMane } from '../src/index.js';
import { checkRig, loadRig, loadRigReader, type Rig } from '../src/player/index.js';
import { adoptRig, rigOf } from '../studio/sprite/drawing.js';
import { digest } from './digest.js';
import { hair } from './sprite-files.js';

const reader = await loadRigReader();
const image = hair();
const pictures = () => image;

const strokes: [number, number][][] = [[[24.1, 4], [24, 70]]]; // prettier-ignore
const rig: Rig = {
  clouds: { shade: '#806090' },
  motion: [{ time: 0 }, { time: 1, position: [9, 4], rotation: 180, ease: true }],
  layers: [
    { image: 'hidden.png', hidden: true, classic: { phase: 2 } },
    {
      image: 'skirt.png',
      at: [0, 90],
      flutter: { left: 0.5, left_strength: 1, left_rate: 2, phase: 0 },
    },
    {
      sway: { strength: 0.075, variance: 3, direction: 'left', locks: 3, spread: 0.3 },
      layers: [
        { image: 'hair.png', sway: { locks: { mask: 'mask.png', strokes }, phase: 1 } },
        { image: 'hair.png', at: [70, 0], sway: { anchor: 'bottom', locks: false } },
        { image: 'hair.png', at: [140, 0], sway: { locks: false, physics: { length: 0.2 } } },
        { image: 'glow.png', sway: false, blend: 'multiply' },
      ],
    },
  ],
};

test('the module is small', () => {
  const bytes = readFileSync(new URL('../src/mane-rig.wasm', import.meta.url));
  expect(gzipSync(bytes).length).toBeLessThan(25_000);
});

test('a plan is plain data, and says where each layer came from', () => {
  expect(reader.check(rig)).toEqual(['skirt.png', 'hair.png', 'mask.png', 'glow.png']);
  const plan = reader.plan(rig, pictures);
  expect(structuredClone(plan)).toEqual(plan);
  expect(plan).toMatchObject({
    size: 'fit',
    lastFrame: 96,
    clouds: { shade: [128, 96, 144, 255] },
  });
  expect(plan.sprite.motion.keys?.[1].rotation).toBe(Math.fround(Math.PI));
  expect(plan.layers[2]).toMatchObject({
    place: 'layers.2.layers.0',
    mask: 'mask.png',
    def: { effect: 'sway', lockCount: 3, strokes: [{ points: new Float32Array(strokes.flat(2)) }] },
  });
  expect(reader.plan({ layers: [], size: [8, 9] }, pictures).layers).toEqual([]);
});

test('a wrong rig or a missing picture is an error, and the reader goes on', async () => {
  const endless: Rig = { layers: [] };
  endless.layers.push(endless);
  await expect(checkRig(endless)).rejects.toThrow('nested at most');
  await expect(checkRig(null)).rejects.toThrow('needs the key "layers"');
  await expect(checkRig({ layers: [{ image: 'a.png', at: [1] }] })).rejects.toThrow(
    'layers.0.at must be [x, y], not a list of 1',
  );
  const missing = (name: string) => {
    throw new Error(`${name} is missing`);
  };
  expect(() => reader.plan(rig, missing)).toThrow('skirt.png is missing');
  expect(await checkRig(rig)).toBe(rig);
});

test('the room gives each layer a whole effect that plays as the rig did', async () => {
  const drawing = adoptRig('girl', rig, { reader, pictures });
  const mane = await loadMane();
  const frameOf = async (each: Rig) => {
    const { sprite, size, origin } = await loadRig(mane, each, pictures);
    sprite.setTime(0.7);
    return digest(
      0n,
      new Uint8Array(sprite.draw({ width: size[0], height: size[1], origin }).data),
    );
  };
  expect(await frameOf(rigOf(drawing))).toBe(await frameOf(rig));
  expect(drawing.layers[0].effect).toEqual({ kind: 'classic', phase: 2 });
  expect(drawing.layers[2].layers?.[0].effect).toMatchObject({
    strength: 0.075,
    locks: { count: 3, mask: 'mask.png', strokes },
  });
});
