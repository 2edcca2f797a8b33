// The TypeScript layer and the WebAssembly module, under Node.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { DROP_FLOATS, LOCK_VERTEX_FLOATS, ManeError, loadMane } from '../src/index.js';
import type { GrowOptions, Hair, HairOptions } from '../src/index.js';
import { loadMane as loadSprites } from '../src/player/load.js';
import { CONVERSION } from '../src/print.js';
import { loadMane as loadWhole } from '../src/scene.js';
import { digest } from './digest.js';

const root = new URL('../../', import.meta.url).pathname;
const mane = await loadMane();
const sprites = await loadSprites();

/** Strands of 0.2 m that start at a height of 1 m, side by side, and point along X. */
function level(count = 1) {
  const offsets = Array.from({ length: count + 1 }, (_, i) => 5 * i);
  const points = Array.from({ length: 5 * count }, (_, i) => [
    0.05 * (i % 5),
    1,
    0.1 * Math.floor(i / 5),
  ]).flat();
  return { offsets, points };
}

test('the scene of tests/print_hash.c has the hash that native code gives it', () => {
  const world = mane.createWorld();
  const mesh = mane.mannequin();
  const body = world.createBody({ mesh });
  const salon = body.createSalon({
    groom: mane.grow(mesh, { style: 'wavy', count: 300 }),
    guides: 60,
  });
  world.createBody({
    colliders: [
      { shape: 'sphere', a: [0.15, 1.5, 0], b: [0.15, 1.5, 0], radius: 0.05 },
      { shape: 'capsule', a: [-0.2, 1.5, -0.12], b: [0.2, 1.5, -0.12], radius: 0.03 },
      { shape: 'plane', a: [-0.1, 0, 0], b: [1, 0, 0] },
    ],
  });
  world.setAir({ wind: [3, 0, 1], gust: 0.5 });
  world.setWater({ maxDrops: 1000, emitters: [mane.shower([0, 1.8, 0], [0, -1, 0])] });
  const { hair } = salon;
  const brush = { center: [0.09, 1.45, 0], radius: 0.06 };
  const crown = { center: [0.05, 1.65, 0], radius: 0.1 };
  for (let frame = 0; frame < 60; frame++) {
    body.setPose({ position: [(frame * (60 - frame)) / 8192, 0, 0] });
    if (frame === 5) hair.soak({ normal: [0, 0, -1] });
    if (frame === 10) salon.comb(brush, [0.2, 1.5, 0]);
    if (frame === 20) salon.cut([0, 1.42, 0], [0, -1, 0]);
    if (frame === 30) salon.grow(undefined, 0.04);
    if (frame === 35) salon.curl(crown, 0.02, 0.5);
    if (frame === 40) salon.gel(crown, 0.5);
    if (frame === 45) salon.spray(crown, { colors: [[1, 0.25, 0]] });
    if (frame === 50) salon.cut([0, 1.55, 0], [0, -1, 0]);
    if (frame === 55) salon.undo();
    salon.endStroke();
    world.step(1 / 60);
  }
  const read = [hair.readPoints(), hair.readWetness(), hair.paint() ?? new Uint8Array()];
  const hash = read.reduce(digest, BigInt(`0x${world.hash()}`));
  const native = execFileSync(`${root}build/release/tests/print_hash`, { encoding: 'utf8' });
  expect(hash.toString(16).padStart(16, '0')).toBe(native.trim());
  world.dispose();
});

test('a ramp is a number or a list, in a def, a setter and a preset', () => {
  const strands = { offsets: [0, 3], points: [0, 0, 0, 0.1, 0, 0, 0.2, 0, 0] };
  const dropOf = (options: HairOptions, direct?: (hair: Hair) => void) => {
    const world = mane.createWorld();
    const hair = world.createBody().createHair({ strands, hold: 0, ...options });
    direct?.(hair);
    for (let frame = 0; frame < 12; frame++) world.step(1 / 60);
    const drop = -(hair.readPoints()[7] ?? NaN);
    world.dispose();
    return drop;
  };
  expect(mane.preset('natural')).toEqual({ stiffness: 1, damping: 0, shape: 0 });
  expect(dropOf({ stiffness: [1000, 100] })).toBeLessThan(dropOf({}) / 10);
  expect(dropOf({}, (hair) => hair.setStiffness([9, 1]))).toBe(dropOf({ stiffness: [9, 1] }));
  expect(dropOf({}, (hair) => hair.setDamping(1))).toBe(dropOf({ damping: 1 }));
  expect(dropOf({}, (hair) => hair.setShape(Float32Array.of(1)))).toBe(dropOf({ shape: 1 }));
  expect(dropOf({}, (hair) => hair.setPreset('anime'))).toBe(dropOf(mane.preset('anime')));
  expect(() => dropOf({ damping: [0, 2] })).toThrow('damping');
});

test('ties go in and out with strands, and hold', () => {
  const ties = Uint16Array.of(1, 1, 0);
  const strands = { offsets: [0, 3], points: [0, 0, 0, 0.2, 0, 0, 0.4, 0, 0], ties };
  const world = mane.createWorld();
  const hair = world.createBody().createHair({ strands, hold: 0 });
  for (let frame = 0; frame < 20; frame++) world.step(1 / 60);
  expect(hair.strands().ties).toEqual(ties);
  expect(hair.readPoints()[4]).toBeCloseTo(0, 6);
  expect(hair.readPoints()[7]).toBeLessThan(-0.05);
  world.dispose();
});

test('the module is under 300 KB gzipped', () => {
  const bytes = readFileSync(`${root}web/src/mane.wasm`);
  expect(gzipSync(bytes).length).toBeLessThan(300_000);
});

test.each([
  [1e-7, '1e-07'],
  [0.000123456789, '0.000123457'],
  [-2.5, '-2.5'],
  [-100000, '-100000'],
  [1234567, '1.23457e+06'],
  [NaN, 'nan'],
  [-Infinity, '-inf'],
])('a message writes %d as C does', (stepRate, text) => {
  expect(() => mane.createWorld({ stepRate })).toThrow(`step_rate is ${text}, and`);
});

test('messages keep to the conversions that print.ts has', () => {
  const sources = ['src', 'scene'].flatMap((folder) =>
    readdirSync(root + folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.[ch]$/.test(name))
      .map((name) => readFileSync(`${root}${folder}/${name}`, 'utf8')),
  );
  const texts = sources.flatMap((source) => source.match(/"(?:[^"\\\n]|\\.)*"/g) ?? []);
  expect(texts.filter((text) => /%[-\w.#+]/.test(text.replace(CONVERSION, '')))).toEqual([]);
});

test('a groom suggests all that its style sets of a hair', () => {
  const mesh = mane.mannequin();
  const hair = mane.defaults('hair');
  mane.library.c.style_apply('ponytail', mesh, {}, hair, undefined);
  expect({ ...mane.defaults('hair'), ...mane.styleDefaults('ponytail', mesh).hair }).toEqual(hair);
});

test('errors are exceptions, with the sentence of the C library', () => {
  expect(() => mane.createWorld({ stepRate: 1 })).toThrow(/^step_rate .*10/);
  expect(() => mane.readGroom('a.hair', new Uint8Array(200))).toThrow(
    expect.objectContaining({ status: 'error-format' }),
  );
  const world = mane.createWorld();
  expect(() => world.step(NaN)).toThrow(ManeError);
  expect(() => world.setAir({ wnd: [1, 0, 0] } as never)).toThrow('air has no "wnd"');
  expect(() => world.setAir({ wind: [1, 0] })).toThrow('air.wind must have 3 numbers');
  expect(() => world.setAir({ gust: '1' } as never)).toThrow('air.gust must be a number');
  expect(() => mane.grow(mane.mannequin(), { style: 'mullet' as never })).toThrow('long, bob');
  expect(() => mane.createGroom({ ...level(), widths: [1] })).toThrow('widths must have 5');
  const hair = world.createBody().createHair({ strands: level() });
  world.dispose();
  world.dispose();
  expect(() => hair.readPoints()).toThrow('disposed');
});

test('hair falls, keeps its length, follows its bones, and can be rolled back', () => {
  const world = mane.createWorld();
  const mesh = { positions: [0, 1, -1, 0, 2, 0, 0, 1, 1], indices: [0, 1, 2] };
  const influences = { bones: new Array(12).fill(1), weights: new Array(12).fill(1) };
  const body = world.createBody({ mesh, boneCount: 2, influences });
  const hair = body.createHair({ strands: level(), hold: 0, guides: Infinity });
  const bone = (x: number) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
  body.setBones([...bone(0), ...bone(0.25)]);
  const state = world.saveState();
  world.step(0.2);
  const points = hair.readPoints();
  expect(points[0]).toBeCloseTo(0.25, 5);
  expect(points[13]).toBeLessThan(0.95);
  expect(
    Math.hypot(points[12] - points[9], points[13] - points[10], points[14] - points[11]),
  ).toBeCloseTo(0.05, 5);
  expect(hair.readBones()[1][13]).toBeCloseTo(points[4], 5);
  expect(hair.readSway().sway[13]).toBeCloseTo(points[13] - 1, 5);
  expect(hair.readRoots()[4] + hair.readSway().map[12]).toBeCloseTo(0.25, 5);
  expect([...hair.readLeads().weights]).toEqual([1, 0, 0]);
  world.restoreState(state);
  world.step(0.2);
  expect(hair.readPoints(undefined, points.slice().fill(0))).toEqual(points);
  world.dispose();
});

test('every kind of groom file is read and written', () => {
  const groom = mane.createGroom(level(3));
  for (const name of ['a.abc', 'a.OBJ', 'a.ply', 'a.data', 'a.hair', 'a.mane']) {
    const back = mane.readGroom(name, groom.write(mane.formatOf(name)), { time: 1 });
    expect(back.strands().points).toEqual(groom.strands().points);
    expect(back.frames.frameCount).toBe(1);
    back.dispose();
  }
  const tubes = new TextDecoder().decode(groom.write('obj', { kind: 'tubes', sides: 4 }));
  expect(tubes.match(/^v /gm)).toHaveLength((4 * groom.strands().points.length) / 3);
  expect(() => mane.readGroom('a.usda', groom.write('usd'))).toThrow(/is not a groom/);
  const tip = groom.strands().points.slice(12, 15);
  groom.mend({ reverseAll: true });
  expect(groom.strands().points.slice(0, 3)).toEqual(tip);
  expect(groom.inspect()).toMatchObject({ bare: 0, repeating: 0 });
  groom.dispose();
});

test('a groom is fitted to another head', async () => {
  const mane = await loadWhole();
  const mesh = mane.mannequin();
  const large = { ...mesh, positions: mesh.positions.map((number) => 2 * number) };
  const head = mane.findHead(large);
  for (const options of [{}, { from: mesh }]) {
    const groom = mane.grow(mesh, { style: 'bob', count: 200 });
    mane.fit(groom, large, options);
    expect(groom.inspect(large).rootGap).toBeLessThan(1e-5);
    expect(groom.strands().points[1]).toBeGreaterThan(head.center[1] - head.radius);
    expect(() => mane.fit(groom, large, { fromFacing: [0, 1, 0] })).toThrow(/straight up/);
    groom.dispose();
  }
});

test('water goes in and out', () => {
  const world = mane.createWorld();
  const hair = world.createBody().createHair({ strands: level() });
  world.addDrops([{ position: { x: 5, y: 6, z: 7 }, radius: 0.001, mass: 0.5 }]);
  world.addDrops(world.readDrops());
  expect([...world.readDrops([5, 0, 0]).subarray(DROP_FLOATS, DROP_FLOATS + 3)]).toEqual([0, 6, 7]);
  expect(world.waterBalance().airborne).toBeCloseTo(1, 5);
  hair.soak({ wetness: 0.5 });
  expect(hair.readWetness()[2]).toBeCloseTo(0.5, 2);
  world.dispose();
});

test('a salon cuts, paints, wears, undoes and saves', () => {
  const world = mane.createWorld();
  const body = world.createBody();
  const salon = body.createSalon(
    { strands: level(2) },
    { gel: 1, lockWidth: 0.05, fixedSlots: [[0, 2, 0]] },
  );
  salon.cut([0.12, 0, 0], [1, 0, 0]);
  expect(salon.hair.readPoints().at(-3)).toBeCloseTo(0.12, 4);
  expect(salon.clippings().offsets).toHaveLength(3);
  expect(salon.undo()).toBe(true);
  expect(salon.hair.pointCount).toBe(10);
  salon.spray(undefined, { colors: [[1, 0, 0]] });
  expect([...salon.atlas({ width: 4, height: 2 }).data.subarray(0, 4)]).toEqual([255, 0, 0, 255]);
  const id = salon.attach({ center: [0, 2, 0], radius: 0.1 }, 7);
  expect(salon.slots()[0]).toMatchObject({ mount: 'body', accessory: id, position: [0, 2, 0] });

  const loaded = body.loadSalon(salon.save());
  expect(loaded.accessories()).toMatchObject([{ id, kind: 7, mount: 'body' }]);
  expect(loaded.lockPaint()).toEqual(salon.lockPaint());
  expect(loaded.settings().lockWidth).toBeCloseTo(0.05);
  loaded.hair.dispose();
  expect(loaded.disposed).toBe(true);
  world.dispose();
});

test('grooms are read, changed, written and made into geometry', () => {
  const groom = mane.createGroom(level(3));
  groom.transform(new Float32Array([2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, -2, 0, 1]));
  groom.resample(2);
  const strands = mane.readGroom('A.HAIR', groom.write('hair').buffer).strands();
  expect([...strands.offsets]).toEqual([0, 3, 6, 9]);
  expect(strands.points[6]).toBeCloseTo(0.4);
  expect(mane.geometry({ kind: 'curves', strands, subdivisions: 1 }).positions).toEqual(
    strands.points,
  );
  expect(mane.lockRibbons({ strands, subdivisions: 1 })).toHaveLength(18 * LOCK_VERTEX_FLOATS);
});

test('a sprite sways, and gives a GPU what it draws', () => {
  const image = { width: 40, height: 60, data: new Uint8Array(4 * 40 * 60).fill(255) };
  const sprite = sprites.createSprite({ loop: 2 });
  expect(sprites.layerNamed(image, 'chair')).toBeUndefined();
  const layer = sprite.addLayer({ ...sprites.layerNamed(image, '前髪'), at: [5, 0] });
  const drawAt = (time: number) => (sprite.setTime(time), sprite.draw({ width: 64, height: 64 }));
  expect(drawAt(0.5)).not.toEqual(drawAt(0));
  expect(drawAt(2)).toEqual(drawAt(0));
  expect(sprite.locks(layer)[0].points).toHaveLength(17);
  sprite.tuneLayer(layer, { strength: 0 });
  expect(sprite.bounds()).toEqual({ low: [4.5, -0.5], high: [45.5, 60.5] });
  const [pass] = sprite.passes();
  expect(pass.kind === 'mesh' && pass.uvs.length).toBe(sprite.readPositions()[0].length);
  sprite.setClouds({ zenith: [1, 2, 3, 255], cover: 0 });
  expect(sprite.skyFields()?.clouds.zenith).toEqual([1, 2, 3, 255]);
  sprite.dispose();
});

test('a module that lacks a call says which has it', () => {
  expect(() => mane.createSprite()).toThrow(/the loadMane of mane-hair\/player$/);
  expect(() => sprites.createWorld()).toThrow(/the loadMane of mane-hair$/);
});

test('a style keeps its ties and drives on the way through JavaScript', () => {
  const mesh = mane.mannequin();
  const { grow } = mane.styleDefaults('twin_tails', mesh);
  expect(grow.ties).toMatchObject([{ kind: 'tail', mirrored: true, onHead: true }]);
  const ties = grow.ties?.map((tie) => ({ ...tie, kind: 'bun' as const }));
  const lowest = (options: GrowOptions) => {
    const groom = mane.grow(mesh, { count: 100, ...options });
    const heights = groom.strands().points.filter((_, i) => i % 3 === 1);
    groom.dispose();
    return Math.min(...heights);
  };
  expect(lowest({ style: 'twin_tails' })).toBeLessThan(1.4);
  expect(lowest({ style: 'twin_tails', ties })).toBeGreaterThan(1.45);
  expect(lowest({ style: 'beard' })).toBeGreaterThan(1.38);
});

test('a collider holds back locks with physics', () => {
  const image = { width: 40, height: 60, data: new Uint8Array(4 * 40 * 60).fill(255) };
  const [free, held] = [[], [{ center: [74, 40], radius: 30 }] as const].map((colliders) => {
    const sprite = sprites.createSprite({ loop: 1 });
    sprite.addLayer({ ...sprites.layerDefaults(image, 'sway'), physics: true, colliders });
    sprite.setWind([6, 0]);
    sprite.setTime(0.5);
    const { data } = sprite.draw({ width: 64, height: 64 });
    sprite.dispose();
    return data[4 * (40 * 64 + 45) + 3];
  });
  expect([free, held]).toEqual([255, 0]);
});

test('memory is flat over 200 rounds of create and dispose', async () => {
  const [fresh, freshSprites] = [await loadMane(), await loadSprites()];
  const image = { width: 64, height: 64, data: new Uint8Array(4 * 64 * 64).fill(255) };
  const sizes = [];
  for (let round = 0; round < 200; round++) {
    const world = fresh.createWorld();
    const groom = fresh.createGroom(level(300));
    const salon = world.createBody().createSalon({ groom, guides: 30 });
    salon.hair.soak();
    world.step(1 / 60);
    salon.save();
    expect(() =>
      world.createBody({ mesh: { positions: new Float32Array(30_000), indices: [0, 1, 1e6] } }),
    ).toThrow();
    const sprite = freshSprites.createSprite();
    sprite.addLayer(freshSprites.layerDefaults(image, 'sway'));
    sprite.draw();
    [world, groom, sprite].forEach((each) => each.dispose());
    sizes.push(fresh.memoryBytes + freshSprites.memoryBytes);
  }
  expect(sizes.at(-1)).toBe(sizes[2]);
});

test('setters give the hair that would have been made with those values', () => {
  const material = {
    diameter: 1e-4,
    density: 1000,
    youngsModulus: 1e9,
    shearModulus: 4e8,
    friction: 0.5,
  };
  const colliders = [{ shape: 'plane', a: [0, 0.97, 0], b: [0, 1, 0] }] as const;
  const [made, set, left] = ['made', 'set', 'left'].map((way) => {
    const world = mane.createWorld();
    const body = world.createBody(way === 'made' ? { colliders } : {});
    const options = way === 'made' ? { material, hold: 0.25, volume: 2 } : {};
    const hair = body.createHair({ strands: level(3), ...options });
    if (way === 'set') {
      hair.setMaterial(material);
      hair.setHold(0.25);
      hair.setVolume(2);
      body.replaceColliders(colliders);
      expect(() => {
        hair.setHold(2);
      }).toThrow(ManeError);
    }
    for (let frame = 0; frame < 30; frame++) world.step(1 / 60);
    const points = hair.readPoints();
    world.dispose();
    return points;
  });
  expect(set).toEqual(made);
  expect(left).not.toEqual(made);
});

test('a cut hair is read as bones and for the GPU, and is rolled back', () => {
  const world = mane.createWorld();
  const salon = world.createBody().createSalon({ strands: level(2) }, { maxLength: 0 });
  const { hair } = salon;
  const [state, revision] = [world.saveState(), hair.revision];
  expect(hair.readBones()).toHaveLength(8);
  salon.cut([0.075, 0, 0], [1, 0, 0]);
  expect(hair.revision).not.toBe(revision);
  expect(hair.readBones()).toHaveLength(4);
  expect(hair.readSpans().reaches[0]).toBeCloseTo(1.5, 4);
  expect([...hair.readSpans().segments]).toEqual([4, 4]);
  expect(hair.readSway().sway).toHaveLength(30);
  world.restoreState(state);
  expect(hair.pointCount).toBe(10);
  world.dispose();
});
