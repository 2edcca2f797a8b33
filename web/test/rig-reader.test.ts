// The reader of rigs under Node, and the Sprite room's drawings that are made with it.
import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { loadMane } from '../src/index.js';
import { checkRig, Cuts, loadRig, loadRigReader, type Rig } from '../src/player/index.js';
import { adoptRig, rigOf } from '../studio/sprite/drawing.js';
import { decode, SHARED } from './browser.js';
import { digest } from './digest.js';
import { hasProgram } from './program.js';
import { hair, meanDifference, png, sway, tassels, type Picture } from './sprite-files.js';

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

test('so is the cutter', () => {
  const bytes = readFileSync(new URL('../src/mane-cutter.wasm', import.meta.url));
  expect(gzipSync(bytes).length).toBeLessThan(60_000);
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

const marked: Rig = {
  air: { wind: -3 },
  layers: [
    {
      image: 'flat.png',
      at: [5, 3],
      cut: {
        marks: [
          {
            brush: 'hair',
            points: [
              [50, 25],
              [50, 90],
            ],
          },
        ],
      },
      sway: { direction: 1 },
    },
  ],
};

/** Node has no workers of the browser's kind, so this is also what a page without them does. */
async function expectAsProgram(rig: Rig, picture: Picture, played = rig): Promise<void> {
  const { sprite, size, origin } = await loadRig(await loadMane(), played, () => picture);
  sprite.setTime(0.5);
  const drawn = sprite.draw({ width: size[0], height: size[1], origin });
  const files = { 'rig.json': JSON.stringify(rig), 'flat.png': png(picture) };
  expect(meanDifference(drawn, sway(files, 'rig.json', 12))).toBeLessThan(0.01);
  expect(meanDifference(drawn, picture), 'it moves').toBeGreaterThan(0.1);
}

test('a flat picture is still until it is cut, and then is its parts', async () => {
  const [flat, cuts] = [tassels(), new Cuts()];
  const plan = () => reader.plan(marked, () => flat, false, cuts);
  expect(plan().layers).toMatchObject([{ def: { effect: 'still' }, flat: { finding: undefined } }]);
  expect([await cuts.complete(plan()), await cuts.complete(plan())]).toEqual([true, false]);
  expect(plan().layers[0].flat?.finding).toBe('found-hair');
  expect(plan().layers.some(({ def }) => def.leader)).toBe(true);
  expect(plan().layers[1].def.image).toBe(plan().layers[1].def.image);
});

test.runIf(hasProgram)(
  'cut pictures and groups that move together play as in mane sway',
  async () => {
    const together: Rig = {
      layers: [
        {
          together: true,
          sway: { locks: 'auto', strength: 0.2 },
          layers: [
            { image: 'flat.png' },
            { image: 'flat.png', at: [30, 4], opacity: 0.5 },
            { image: 'flat.png', at: [90, 0], sway: false },
          ],
        },
      ],
    };
    const alone: Rig = { layers: [{ image: 'flat.png', cut: true }] };
    for (const [each, picture] of [
      [marked, tassels()],
      [together, image],
      [alone, image],
    ] as const) {
      await expectAsProgram(each, picture);
      await expectAsProgram(
        each,
        picture,
        rigOf(adoptRig('a', each, { reader, pictures: () => picture })),
      );
    }
  },
);

const SYLVIE = `${SHARED}drawings/sylvie_blue.png`;

test.runIf(hasProgram && existsSync(SYLVIE))('it finds the hair that mane sway finds', async () => {
  const flat = { layers: [{ image: 'flat.png', cut: true }] };
  await expectAsProgram(flat, decode(readFileSync(SYLVIE)));
});
