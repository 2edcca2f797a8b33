// What the three.js adapter makes of a model, and when. None of this needs a GPU.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { loadMane } from '../src/index.js';
import { ManeHair, type ManeHairOptions, type Model } from '../src/three/index.js';
import { bodyGeometry, capGeometry, figure, weigh, type Figure } from './pages/figure.js';

const mane = await loadMane();
const logged = vi.spyOn(console, 'info').mockImplementation(() => undefined);
afterEach(() => logged.mockClear());

const FEW = {
  style: 'bob',
  strands: 60,
  hair: { guides: 8, drape: false },
} as const;
/** Centimetres, with Z up. */
const ODD = new THREE.Matrix4().makeRotationX(Math.PI / 2).scale(new THREE.Vector3(100, 100, 100));

function start(model: Model, options: ManeHairOptions = {}): ManeHair {
  const hair = new ManeHair(mane, model, { ...FEW, ...options });
  onTestFinished(() => hair.dispose());
  return hair;
}

function grow(model: Model, options: ManeHairOptions = {}): ManeHair {
  const made = start(model, options);
  void made.hair;
  return made;
}

const farthest = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  Array.from(a).reduce((most, x, i) => Math.max(most, Math.abs(x - b[i])), 0);

function roots({ hair, unit }: ManeHair): THREE.Vector3[] {
  const points = hair.readPoints();
  const at = (first: number) => new THREE.Vector3().fromArray(points, 3 * first).divideScalar(unit);
  return Array.from(hair.offsets().subarray(0, -1), at);
}

/** The farthest that some of its roots are from the mesh as three draws it, in metres. */
function gap(hair: ManeHair, mesh: THREE.Mesh): number {
  hair.update(0);
  mesh.parent?.updateMatrixWorld(true);
  const vertices = Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
    mesh.getVertexPosition(i, new THREE.Vector3()).applyMatrix4(mesh.matrixWorld),
  );
  const corners = mesh.geometry.index!.array;
  const [triangle, nearest] = [new THREE.Triangle(), new THREE.Vector3()];
  const gaps = roots(hair)
    .slice(0, 6)
    .map((root) => {
      let least = Infinity;
      for (let i = 0; i < corners.length; i += 3) {
        triangle.setFromPointsAndIndices(vertices, corners[i], corners[i + 1], corners[i + 2]);
        least = Math.min(
          least,
          triangle.closestPointToPoint(root, nearest).distanceTo(root) || least,
        );
      }
      return least;
    });
  return Math.max(...gaps) * hair.unit;
}

function bend({ bones }: Figure): void {
  bones.Spine.rotation.x = 0.5;
  bones.Head.rotation.y = 0.8;
}

/** A rigid cap of modelled hair on the head bone. */
function wig({ bones, model }: Figure, name = 'Hair'): THREE.Mesh {
  const cap = Object.assign(new THREE.Mesh(capGeometry()), { name });
  model.add(cap);
  bones.Head.attach(cap);
  return cap;
}

test('hair made in mid-clip, on a figure that lies down, is the hair made at rest', () => {
  const atRest = grow(figure().model);
  const posed = figure();
  bend(posed);
  posed.model.rotation.set(Math.PI / 2, 0, 1);
  posed.model.position.set(5, 0, 2);
  const hair = grow(posed.model);
  expect(farthest(hair.hair.strands().points, atRest.hair.strands().points)).toBeLessThan(1e-4);
  expect(gap(hair, posed.skin)).toBeLessThan(1e-4);
});

const WAYS: Record<string, (made: Figure) => void> = {
  'in a scaled group': ({ model }) => model.scale.setScalar(0.01),
  mirrored: ({ model }) => model.scale.set(-1, 1, 1),
  'bound detached, away from its bones': ({ skin }) => {
    skin.bindMode = THREE.DetachedBindMode;
    skin.position.set(30, 0, 0);
  },
  quantised: ({ skin }) => {
    const { geometry, skeleton } = skin;
    const shorts = Int16Array.from(geometry.attributes.position.array, (x) => (x / 200) * 32767);
    geometry.setAttribute('position', new THREE.BufferAttribute(shorts, 3, true));
    for (const inverse of skeleton.boneInverses) inverse.scale(new THREE.Vector3(200, 200, 200));
  },
  'in two materials': ({ skin }) => {
    const half = 3 * Math.floor(skin.geometry.index!.count / 6);
    skin.geometry.addGroup(0, half, 0);
    skin.geometry.addGroup(half, Infinity, 1);
    skin.material = [new THREE.MeshBasicMaterial(), new THREE.MeshBasicMaterial()];
  },
};

test.each(Object.keys(WAYS))('roots stay on a Z-up figure in centimetres that is %s', (way) => {
  const made = figure(ODD);
  WAYS[way](made);
  const hair = grow(made.model);
  expect(hair.unit).toBe(way === 'in a scaled group' ? 1 : 0.01);
  expect(hair.findings.head.center[1]).toBeCloseTo(1.55, 1);
  expect(hair.findings.headBone).toBe(made.bones.Head);
  hair.update(0);
  bend(made);
  expect(gap(hair, made.skin)).toBeLessThan(1e-4);
});

test('hair follows the skeleton that holds the head, of several', () => {
  const [made, other] = [figure(), figure()];
  const boots = weigh(new THREE.BoxGeometry(0.3, 1.2, 0.2).translate(0, 0.6, 0));
  other.skin.geometry = boots;
  made.model.add(other.model);
  const hair = grow(made.model);
  bend(made);
  other.bones.Hips.position.x = 1;
  expect(gap(hair, made.skin)).toBeLessThan(1e-4);
});

test.each([true, false])('roots follow morph targets, relative or not: %s', (relative) => {
  const geometry = bodyGeometry();
  const taller = geometry.attributes.position.array.map(
    (x, i) => (relative ? 0 : x) + (i % 3 === 1 ? 0.3 * (x - 1.3) : 0),
  );
  geometry.morphAttributes.position = [new THREE.BufferAttribute(taller, 3)];
  geometry.morphTargetsRelative = relative;
  const head = new THREE.Mesh(geometry);
  const hair = grow(head);
  const [before] = roots(hair);
  head.morphTargetInfluences![0] = 0.7;
  expect(gap(hair, head)).toBeLessThan(1e-4);
  expect(roots(hair)[0].y - before.y).toBeGreaterThan(0.03);
});

test('modelled hair is hidden while a style is grown, and said to be', () => {
  const made = figure();
  const cap = wig(made);
  const shownWith = (options: ManeHairOptions) => {
    const hair = grow(made.model, options);
    const { visible } = cap;
    hair.dispose();
    return visible;
  };
  expect(shownWith({ style: 'fur' })).toBe(true);
  expect(shownWith({ body: { show: ['hai*'] } })).toBe(true);
  expect(shownWith({ body: { roles: { hat: 'Hair' } } })).toBe(true);
  expect(shownWith({ style: 'fur', body: { hide: ['Hair'] } })).toBe(false);
  expect(logged).not.toHaveBeenCalled();

  const [first, second] = [grow(made.model), grow(made.model)];
  expect(logged.mock.calls[0][0]).toMatch(/hid .*"Hair"/);
  expect(second.findings.parts.find(({ mesh }) => mesh === cap)?.role).toBe('hair');
  first.dispose();
  expect(cap.visible).toBe(false);
  second.dispose();
  expect(cap.visible).toBe(true);

  cap.visible = false;
  expect(grow(made.model).findings.parts).toHaveLength(1);
});

test('hair in the mesh of the body is hidden, and a clone keeps it', () => {
  const { model, skin } = figure();
  const both = mergeGeometries([skin.geometry, weigh(capGeometry())], true);
  const materials = ['Skin', 'Hair'].map((name) => new THREE.MeshBasicMaterial({ name }));
  Object.assign(skin, { geometry: both, material: materials });
  const twin = clone(model).getObjectByName('Body') as THREE.Mesh;
  const drawn = ({ geometry: { index } }: THREE.Mesh) =>
    index!.array.filter((corner, i, all) => i % 3 === 0 && corner !== all[i + 1]).length;
  const all = drawn(skin);

  const hair = grow(model);
  expect([drawn(skin), drawn(twin), skin.visible]).toEqual([both.groups[0].count / 3, all, true]);
  hair.dispose();
  expect(skin.geometry).toBe(both);
});

test('each guess can be overridden', () => {
  const { model, bones } = figure();
  const head = { center: [0, 3.1, 0], radius: 0.17, facing: [0, 0, 1] };
  const given = { unit: 2, up: [0, 1, 0], facing: [0, 0, -1], headBone: 'Neck', grow: { head } };
  const { findings } = start(model, given);
  expect(findings).toMatchObject({ scale: 2, facingClue: 'given', upClue: 'given' });
  expect(findings.facing[2]).toBe(-1);
  expect(findings.headBone).toBe(bones.Neck);
  expect(findings.head.radius).toBeCloseTo(0.17, 6);
  expect(() => start(model, { headBone: 'Haed' })).toThrow(/"Haed"/);
  expect(() => start(model, { body: { hide: ['Cape'] } })).toThrow(/Cape/);
  expect(() => start(model, { body: { hid: [] } as object })).toThrow(/body has no "hid"/);
  expect(() => start(model, { grow: { lenght: 1 } as object })).toThrow(/grow has no "lenght"/);
});

test('the humanoid map of a VRM is read from GLTFLoader and from three-vrm', () => {
  const { model: scene, bones } = figure();
  const associations = new Map([[bones.Neck, { nodes: 7 }]]);
  const loaded = [
    { VRM: { humanoid: { humanBones: [{ bone: 'head', node: 7 }] } } },
    { VRMC_vrm: { humanoid: { humanBones: { head: { node: 7 } } } } },
  ].map((extensions) => ({ scene, parser: { json: { extensions }, associations } }));
  const vrm = { scene, humanoid: { humanBones: { head: { node: bones.Neck } } } };
  for (const model of [...loaded, vrm]) expect(start(model).findings.headBone).toBe(bones.Neck);

  const ball = new THREE.Group().add(new THREE.Mesh(new THREE.SphereGeometry(0.1)));
  const old = { scene: ball, meta: { metaVersion: '0' } };
  expect(start(old, { style: 'fur' }).findings.facing[2]).toBe(-1);
});

test('a collider follows its bone', () => {
  const made = figure();
  const hand = Object.assign(new THREE.Bone(), { name: 'hand_L', userData: { name: 'hand.L' } });
  made.bones.Hips.add(hand);
  const colliders = [{ ...mane.sphere([0, 0, 0], 0.07), bone: 'hand_L' }];
  const hair = grow(made.model, {
    style: 'long',
    strands: 100,
    hair: { guides: 100, drape: false },
    body: { colliders },
  });
  const center = new THREE.Vector3(0, 1.47, -0.15);
  const within = () =>
    hair.hair.readPoints().filter((_, i, all) => {
      return i % 3 === 0 && new THREE.Vector3().fromArray(all, i).distanceTo(center) < 0.06;
    }).length;
  const before = within();
  for (let i = 10; i >= 0; i--) {
    hand.position.set(0, 0.47, -0.15 - 0.02 * i);
    hair.update(1 / 30);
  }
  expect(before).toBeGreaterThan(5);
  expect(within()).toBe(0);
});

test('a groom can ride on a speck, as it does in the Studio', () => {
  const speck = new THREE.Mesh(new THREE.PlaneGeometry(1e-4, 1e-4));
  const groom = { offsets: [0, 3], points: [0, 2, 0, 0.1, 2, 0, 0.2, 2, 0] };
  expect(
    farthest(grow(speck, { style: undefined, groom }).hair.readPoints(), groom.points),
  ).toBeLessThan(1e-6);
});

test('a model with no head is told what to give', () => {
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(50, 50).rotateX(-Math.PI / 2));
  expect(() => start(floor)).toThrow(/no head .*`headBone`.*`grow.head`.*'fur'/);
  expect(floor.children).toEqual([]);
  expect(start(floor, { style: 'grass' }).unit).toBe(1);
});

test.each(['rigged', 'plain'])(
  'strands, or a groom in the space of the geometry, land on a %s head',
  (kind) => {
    const plain = new THREE.Mesh(bodyGeometry().scale(100, 100, 100));
    const model = kind === 'rigged' ? figure(ODD).model : plain;
    const first = grow(model, { salon: true });
    const strands = first.hair.strands();
    const inGeometry = mane.createGroom(strands);
    inGeometry.transform(new THREE.Matrix4().fromArray(first.findings.toSpace).invert().elements);
    for (const given of [
      { groom: strands },
      { groom: inGeometry },
      { salon: first.salon?.save() },
    ]) {
      const again = grow(model, { style: undefined, ...given });
      const [got, wanted] = [again, first].map((hair) =>
        roots(hair).flatMap((root) => root.toArray()),
      );
      expect(farthest(got, wanted), 'in centimetres').toBeLessThan(0.01);
    }
  },
);

test('hair is settled into the first pose, whether that comes before it is ready or after', async () => {
  const options = { style: 'long', hair: { guides: 16, drape: false } } as const;
  for (const early of [true, false]) {
    const made = figure();
    const hair = start(made.model, options);
    if (!early) await hair.ready;
    made.bones.Hips.rotation.x = 1.2;
    hair.update(0);
    await hair.ready;
    const first = hair.hair.readPoints();
    for (let i = 0; i < 15; i++) hair.update(1 / 30);
    const moves = hair.hair.readPoints().map((x, i) => Math.abs(x - first[i]));
    expect(moves.reduce((sum, x) => sum + x) / moves.length).toBeLessThan(0.02);
  }
});

test('with no worker it is made in steps, with the bits that it has when made at once', async () => {
  const options = { hair: { guides: 8 } };
  const made = figure();
  const cap = wig(made);
  bend(made);
  const [waited, dropped] = [start(made.model, options), start(made.model, options)];
  waited.look.melanin = 0.1;
  dropped.dispose();
  await dropped.ready;
  expect(() => dropped.hair).toThrow(/disposed/);
  expect(cap.visible, 'nothing is made yet').toBe(true);
  await waited.ready;
  expect(cap.visible).toBe(false);
  const hurried = grow(made.model, options);
  expect(waited.world.hash()).toBe(hurried.world.hash());
  expect(waited.hair.readPoints()).toEqual(hurried.hair.readPoints());
});

test('gravity that is set before the hair is ready does not change how it is groomed', async () => {
  const [upright, zUp] = [figure(), figure()];
  zUp.model.rotation.x = Math.PI / 2;
  const hairs = [upright, zUp].map(({ model }) => start(model, { hair: { guides: 8 } }));
  hairs[1].world.setGravity([0, 0, -9.81]);
  await Promise.all(hairs.map(({ ready }) => ready));
  for (const hair of hairs) for (let i = 0; i < 10; i++) hair.update(1 / 30);
  const [wanted, got] = hairs.map(({ hair }) => hair.readPoints({}));
  expect(farthest(got, wanted)).toBeLessThan(1e-3);
});

test('a number out of range rejects `ready`, and leaves the model as it was', async () => {
  const { model, skin } = figure();
  const hair = start(model, { grow: { clump: 7 } });
  await expect(hair.ready).rejects.toThrow(/clump is 7/);
  expect(() => hair.body).toThrow(/clump is 7/);
  expect([skin.children, hair.world.disposed]).toEqual([[], true]);
});

test('colours take a Color, which dyes the hair and stays live', () => {
  const red = new THREE.Color(1, 0, 0);
  const { look } = start(figure().model, {
    look: { color: red, tipColor: red, tipDyed: false },
  });
  expect(look).toMatchObject({ color: [1, 0, 0], dyed: true, tipDyed: false });
  red.g = 0.5;
  look.tipColor = new THREE.Color(0, 0, 1);
  expect(structuredClone(look)).toMatchObject({
    color: [1, 0.5, 0],
    tipColor: [0, 0, 1],
    tipDyed: true,
  });
  expect(mane.sphere(red, 1).a).toEqual([1, 0.5, 0]);
});
