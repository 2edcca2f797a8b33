// The scene library under Node.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { loadMane as loadPlainMane, ManeError } from '../src/index.js';
import { loadMane, loadScene, Scene } from '../src/scene.js';
import { meshFileOf } from '../src/three/index.js';
import { digest } from './digest.js';
import { hasProgram, PROGRAM } from './program.js';

const base = new URL('../../tests/stored/', import.meta.url);
const read = (name: string) => readFileSync(new URL(name, base), 'utf8');
// three.js works out a skin's weights and a node's matrix in its own way, which moves the last bits.
const SKINNED = ['character.yaml', 'fur.yaml'];
const hashes = read('hashes.txt')
  .trim()
  .split('\n')
  .map((line) => line.split(' ').reverse() as [string, string])
  .filter(([name]) => !SKINNED.includes(name));

const mane = await loadMane();
const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
const decodeMesh = async (bytes: ArrayBuffer) => meshFileOf(await loader.parseAsync(bytes, ''));
const bob = mane.grow(mane.mannequin(), { style: 'bob', count: 200 });

test.each(hashes)('%s has the hash that the program gives it', async (name, wanted) => {
  const scene = await loadScene(parse(read(name)), { base, decodeMesh });
  let hash = 0xcbf29ce484222325n;
  for (let frame = 0; frame <= scene.lastFrame; frame++)
    for (const { points } of scene.advance(frame / scene.fps)) hash = digest(hash, points);
  expect(hash.toString(16).padStart(16, '0')).toBe(wanted);
});

test('errors are thrown, and warnings are kept', async () => {
  await expect(loadScene({ hair: [{ style: 'bob', hold: 2 }] })).rejects.toThrow(
    new ManeError('the scene: hair.0.hold must be from 0 to 1, not 2'),
  );
  await expect(loadScene({ hair: [{ file: 'a.hair' }] })).rejects.toThrow(
    'a.hair: the host cannot read it',
  );
  const scene = await loadScene({ hair: [{ style: 'bob', strands: 10 }] });
  expect(scene.warnings).toEqual(['the body has no mesh, so the hair grows on the mannequin']);
  expect(scene.advance(0.1)[0]?.offsets).toHaveLength(11);
  expect(() => scene.advance(0)).toThrow('no earlier than the last');
});

test('a damaged file, a missing decoder and the wrong module are named', async () => {
  const files = { 'a.hair': bob.write('hair').subarray(0, 300), 'a.glb': new Uint8Array(4) };
  const hair = [{ file: 'a.hair' }];
  await expect(loadScene({ hair }, { mane, files })).rejects.toThrow(/^a\.hair: .*(short|ends)/);
  await expect(loadScene({ body: { mesh: 'a.glb' }, hair }, { mane, files })).rejects.toThrow(
    'a.glb: reading it needs the option decodeMesh',
  );
  await expect(loadScene({ hair }, { mane: await loadPlainMane() })).rejects.toThrow('loadMane');
});

test('a clip moves the hair of a model that three.js has read', async () => {
  const scene = await loadScene(parse(read('character.yaml')), { mane, base, decodeMesh });
  expect(scene.info.deforms).toBe(true);
  const [[first], [later]] = [scene.advance(0), scene.advance(0.4)];
  const moves = [0, 1, 2].map((axis) => later.points[axis] - first.points[axis]);
  expect(Math.hypot(...moves), 'a root').toBeGreaterThan(0.005);
  scene.dispose();
});

test('a loop comes round to its first frame', async () => {
  const hair = [{ style: 'long', strands: 40 }];
  const air = { wind: [0, 0, 3], gust: 1 };
  const scene = await loadScene({ loop: true, duration: 0.5, hair, air }, { mane });
  const [first, middle, last] = [0, 0.25, 0.5 - 1e-6].map((time) => scene.advance(time)[0].points);
  const gapTo = (points: typeof first) => Math.max(...points.map((x, i) => Math.abs(x - first[i])));
  expect(scene.info.loop).toBe(true);
  expect(gapTo(middle)).toBeGreaterThan(0.01);
  expect(gapTo(last)).toBeLessThan(1e-4);
  scene.dispose();
});

test('a host that steps the world plays the clip, and is given the vertices', async () => {
  const values = parse(read('character.yaml')) as object;
  const scene = await loadScene(values, { mane, base, decodeMesh });
  const bound = scene.describeBody().mesh!.positions;
  const [first, later] = [bound.slice(), bound.slice()];
  scene.playClip(0, first);
  const before = scene.worn().hair.readPoints().slice(0, 3);
  scene.playClip(0.4, later);
  expect(later).not.toEqual(first);
  expect(scene.worn().hair.readPoints().slice(0, 3)).not.toEqual(before);
  expect(() => scene.playClip(0.3, later)).toThrow('no earlier');
  expect(() => scene.playClip(0.5, later.subarray(3))).toThrow('room for all');
  scene.dispose();

  const driven = await loadScene(values, { mane, base, decodeMesh, driven: true });
  expect(() => driven.playClip(0, first)).toThrow('not driven');
  driven.dispose();
});

test.skipIf(!hasProgram)('a bake is replayed in the units that it says it has', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'mane-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const words = '--style bob --set hair.0.strands=20 --set duration=0.2 --wind 5 --out-up z';
  execFileSync(PROGRAM, ['run', ...words.split(' '), '-o', 'a.abc'], {
    cwd: folder,
    stdio: 'pipe',
  });
  const scene = await loadScene({ hair: [{ file: 'a.abc' }] }, { mane, base: `file://${folder}/` });
  expect(scene.describeHair(0).up).toBe('z');
  const [[first], [last]] = [scene.advance(0), scene.advance(0.2)];
  expect(first.points[1]).toBeCloseTo(1.6, 0);
  expect(last.points).not.toEqual(first.points);
  expect(() => scene.worn()).toThrow('simulates no hair 0');
  scene.dispose();
});

test('a scene tells where its keys have the body', async () => {
  const motion = [{ time: 0 }, { time: 1, position: [2, 0, 0] }];
  const scene = await loadScene({ body: { motion }, hair: [{ points: [[[0, 0, 0]]] }] }, { mane });
  scene.advance(0.25);
  expect(scene.bodyPose().position).toEqual([0.5, 0, 0]);
  scene.dispose();
});

test('a mask says where hair grows', async () => {
  const positions = [0, 0, 0, 1, 0, 0, 1, 0, -1, 0, 0, -1];
  const mesh = { positions, uvs: [0, 0, 1, 0, 1, 1, 0, 1], indices: [0, 1, 2, 0, 2, 3] };
  const data = new Uint8Array(4 * 8).fill(255, 0, 4 * 4);
  const scene = await loadScene(
    {
      body: { mesh: 'lawn.obj' },
      hair: [{ style: 'grass', strands: 50, grow: { region: { mask: 'a.png' } } }],
    },
    {
      mane,
      files: { 'lawn.obj': { nodes: [{}], parts: [{ mesh }] }, 'a.png': new Uint8Array(1) },
      decodeImage: () => ({ width: 8, height: 1, data }),
    },
  );
  const [{ offsets, points }] = scene.advance(0);
  for (const root of offsets.subarray(0, -1)) expect(points[3 * root]).toBeLessThan(0.6);
  scene.dispose();
});

test('what was guessed is data, and its warning names the key', () => {
  const groom = mane.createGroom(bob.strands());
  groom.transform([100, 0, 0, 0, 0, 0, 100, 0, 0, -100, 0, 0, 0, 0, 0, 1]);
  const values = { body: { mesh: 'mannequin' }, hair: [{ file: 'a.hair' }] };
  const files = { 'a.hair': groom.write('hair') };
  const guessed = new Scene(mane, values, { files, guess: true });
  expect(guessed.describeHair(0)).toMatchObject({ up: 'z', isAdrift: false, isSavedSalon: false });
  expect(guessed.describeHair(0).scale).toBeCloseTo(0.01, 6);
  const { scale, up, mesh } = guessed.describeBody();
  expect([scale, up, mesh?.indices.length]).toEqual([1, 'y', mane.mannequin().indices.length]);
  expect(guessed.warnings[0]).toContain('hair.0.scale overrides this');
  expect(new Scene(mane, values, { files }).describeHair(0).isAdrift).toBe(true);
  expect(() => guessed.describeHair(1)).toThrow('no hair 1');
});

test("a scene lends its objects, and a salon that it saves is another's file", () => {
  const files = { 'a.mane': bob.write('mane') };
  const scene = new Scene(mane, { hair: [{ file: 'a.mane', salon: {} }] }, { files, driven: true });
  const { world, hair, salon } = scene.worn();
  const uncut = hair.pointCount;
  salon!.cut([0, 1.55, 0], [0, -1, 0]);
  for (const lent of [world, scene.body, hair, salon!]) lent.dispose();
  world.step(1 / 60);
  expect(hair.pointCount).toBeLessThan(uncut);

  const next = new Scene(
    mane,
    { hair: [{ file: 'b.mane' }] },
    { files: { 'b.mane': salon!.save() } },
  );
  expect(next.describeHair(0).isSavedSalon).toBe(true);
  expect(next.worn().hair.pointCount).toBe(hair.pointCount);
  scene.dispose();
  expect(() => hair.pointCount).toThrow('disposed');
});

test('a scene that is disposed of leaves nothing in the heap', () => {
  const files = { 'a.hair': mane.grow(mane.mannequin(), { count: 5000 }).write('hair') };
  const values = { hair: [{ file: 'a.hair', strands: 20 }] };
  const play = () => new Scene(mane, values, { files }).start().dispose();
  play();
  const before = mane.memoryBytes;
  for (let i = 0; i < before / files['a.hair'].length; i++) play();
  expect(mane.memoryBytes).toBe(before);
});
