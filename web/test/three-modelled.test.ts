// The hair that a model already has, driven in three.js and beside three-vrm.
import { existsSync } from 'node:fs';
import type { VRM } from '@pixiv/three-vrm';
import * as THREE from 'three';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { RATES, disagreement, loadVrm, record, tipsOf } from '../bench/avatar.js';
import { driveHair, type Model, type ModelledHairOptions } from '../src/three/index.js';
import { SHARED, changedShare, useBrowser } from './browser.js';
import { figure } from './pages/figure.js';

vi.spyOn(console, 'info').mockImplementation(() => undefined);
vi.spyOn(console, 'warn').mockImplementation(() => undefined);

const GODETTE = `${SHARED}characters/Godette.vrm`;
const WIND = [3, 0, 0] as const;

async function drive(model: Model, options?: ModelledHairOptions) {
  const hair = await driveHair(model, options);
  onTestFinished(() => hair.dispose());
  return hair;
}

function run(moved: { update(seconds: number): void }, frames = 30): void {
  for (let i = 0; i < frames; i++) moved.update(1 / 30);
}

const place = (object: THREE.Object3D) => object.getWorldPosition(new THREE.Vector3());
const farthest = (a: THREE.Vector3[], b: THREE.Vector3[]) =>
  Math.max(...a.map((point, i) => point.distanceTo(b[i])));

function vertices(mesh: THREE.Mesh): THREE.Vector3[] {
  mesh.updateWorldMatrix(true, false);
  return Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
    mesh.localToWorld(mesh.getVertexPosition(i, new THREE.Vector3())),
  );
}

/** A sheet over the figure's skull, which hangs down behind it. Its first row is at the crown. */
function curtain(): THREE.Mesh {
  const outline = Array.from({ length: 12 }, (_, row) => {
    const tilt = ((Math.PI / 2) * Math.min(row + 0.3, 5)) / 5;
    const drop = 0.025 * Math.max(row - 5, 0);
    return new THREE.Vector2(0.1 * Math.sin(tilt), 1.55 + 0.1 * Math.cos(tilt) - drop);
  });
  const geometry = new THREE.LatheGeometry(outline, 10, Math.PI - 0.9, 1.8);
  return Object.assign(new THREE.Mesh(geometry), { name: 'Hair' });
}

test('a hair mesh rests as modelled, blows, and gets its geometry back', async () => {
  const { model, bones } = figure();
  const mesh = curtain();
  bones.Head.attach(mesh);
  const [{ geometry }, modelled] = [mesh, vertices(mesh)];
  const hair = await drive(model);
  expect(hair.objects).toEqual([mesh]);
  run(hair);
  expect(farthest(vertices(mesh), modelled)).toBeLessThan(5e-4);
  hair.wind = WIND;
  run(hair);
  expect(farthest(vertices(mesh), modelled)).toBeGreaterThan(0.02);
  expect(vertices(mesh)[0].distanceTo(modelled[0])).toBeLessThan(1e-5);
  hair.dispose();
  expect(mesh.geometry).toBe(geometry);
  expect(farthest(vertices(mesh), modelled)).toBe(0);
});

test('named bones trail behind a clip, in a model that is scaled', async () => {
  const { model, bones } = figure();
  const cord = [0, 1, 2].map((i) => Object.assign(new THREE.Bone(), { name: `Cord.${i}` }));
  cord.reduce((parent, bone) => (parent.add(bone), bone.translateY(-0.1)), bones.Head);
  cord[0].position.set(0, 0.05, -0.15);
  cord[2].add(new THREE.Mesh(new THREE.SphereGeometry(0.01, 6, 4)));
  model.scale.setScalar(1.2);
  const hair = await drive(model, { bones: 'cord*' });
  const mixer = new THREE.AnimationMixer(model);
  const track = new THREE.NumberKeyframeTrack('Hips.position[x]', [0, 0.2, 1], [0, 0, 1]);
  mixer.clipAction(new THREE.AnimationClip('Slide', 1, [track])).play();
  run({ update: (seconds) => (mixer.update(seconds), hair.update(seconds)) }, 9);
  const [root, , tip] = cord.map(place);
  expect(root.x).toBeCloseTo(1.2 * 0.125);
  expect(root.x - tip.x).toBeGreaterThan(0.02);
  expect(tip.distanceTo(place(cord[1]))).toBeCloseTo(0.12);
});

test('a bald model is refused with the cause', async () => {
  await expect(driveHair(figure().model)).rejects.toThrow(/no hair/);
});

describe.skipIf(!existsSync(GODETTE))('a VRM', () => {
  const open = useBrowser();
  const sprung = (vrm: VRM) => [...vrm.springBoneManager!.joints].map(({ bone }) => bone.name);

  test('lends only the springs of its hair, which rest as modelled and blow', async () => {
    const vrm = await loadVrm(GODETTE);
    const all = sprung(vrm).sort();
    const hair = await drive(vrm);
    expect(sprung(vrm).sort()).toEqual(['Ribbon', 'Ribbon_end']);
    const tips = () =>
      tipsOf(hair.objects).map(({ name }) => place(vrm.scene.getObjectByName(name)!));
    const modelled = tips();
    run(vrm);
    expect(farthest(tips(), modelled)).toBeLessThan(5e-4);
    hair.wind = WIND;
    run(vrm);
    expect(farthest(tips(), modelled)).toBeGreaterThan(0.02);
    hair.dispose();
    expect(farthest(tips(), modelled)).toBeLessThan(1e-6);
    expect(sprung(vrm).sort()).toEqual(all);
    run(vrm);
  });

  test('moves alike at 30, 60 and 144 frames a second', async () => {
    const tips = tipsOf((await drive(await loadVrm(GODETTE))).objects);
    const runs = [];
    for (const rate of RATES) {
      const vrm = await loadVrm(GODETTE);
      await drive(vrm, { wind: WIND });
      runs.push(record(vrm, rate, tips));
    }
    expect(disagreement(runs, tips)).toBeLessThan(0.02);
  });

  test('is drawn with its hair blown', async () => {
    const page = await open(undefined, undefined, (page) =>
      page.route('**/avatar.vrm', (route) => route.fulfill({ path: GODETTE })),
    );
    const [calm, blown] = await page.evaluate<number[][]>(
      `import('/test/pages/avatar.ts').then(({ shots }) => shots('/avatar.vrm', 128))`,
    );
    expect(changedShare({ data: calm }, { data: blown })).toBeGreaterThan(0.01);
  });
});
