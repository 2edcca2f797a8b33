// What `mane cards` writes must suit Khronos's validator and three-vrm, which know nothing of Mane.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { VRMLoaderPlugin, type VRM } from '@pixiv/three-vrm';
import validator from 'gltf-validator';
import { Box3, Texture, Vector3, type SkinnedMesh } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SHARED, WEB } from './browser.js';
import { hasProgram, PROGRAM } from './program.js';

const QUICK = '--set body.mesh_detail=0.1 --set duration=0.2 --set preroll=0 --threads 1';
const SMALL =
  `${QUICK} --set hair.0.strands=120 --set hair.0.guides=30 --set hair.0.drape=false ` +
  '--triangles 300 --atlas-size 128 --bones 24';

const folder = mkdtempSync(join(tmpdir(), 'mane-'));
const bytesOf = (name: string) => new Uint8Array(readFileSync(join(folder, name)));
const mane = (line: string) =>
  execFileSync(PROGRAM, line.split(' '), { cwd: folder, stdio: 'pipe' });
beforeAll(() => {
  execFileSync('python3', ['-B', `${WEB}../tests/characters/wearers.py`, folder]);
  const motion = [{ time: 0 }, { time: 1, position: [1, 0, 0], rotation: [0, 90, 0] }];
  writeFileSync(
    join(folder, 'moving.json'),
    JSON.stringify({ hair: [{ style: 'fur' }], body: { motion } }),
  );
});
afterAll(() => rmSync(folder, { recursive: true }));

/** The kinds of error and warning that the validator has for a file. */
async function faultsOf(bytes: Uint8Array): Promise<string[]> {
  const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
  const messages: { code: string; severity: number }[] = issues.messages;
  return [...new Set(messages.filter(({ severity }) => severity < 2).map(({ code }) => code))];
}

describe.skipIf(!hasProgram)('the validator finds nothing new in', () => {
  test.each([
    ['hair alone, in levels', `cards --style long --levels 3 --wind 2 ${SMALL}`, ''],
    ['the mannequin', `cards --style ponytail --head mannequin ${SMALL}`, ''],
    ['a character', `cards --style bob --animation Move ${SMALL} --head`, 'figure.gltf'],
    ['its hair alone', `cards --style bob --hair-only ${SMALL} --head`, 'figure.gltf'],
    ['a moving body', `cards moving.json --animation Move ${SMALL} --head`, 'plain.glb'],
    ['meshopt', `cards --style fur ${SMALL} --head`, 'packed.glb'],
    ['Draco', `cards --style fur ${SMALL} --head`, 'draco.glb'],
    ['FBX', `cards --style fur --animation Move ${SMALL} --head cube.fbx`, ''],
    ['skinned hair', `run --wind 3 --set hair.0.guides=4 ${QUICK}`, 'skinned.glb'],
    [
      'a hair mesh',
      `run curtain.obj --wind 3 --set hair.0.guides=4 ${QUICK} --head`,
      'figure.gltf',
    ],
  ])('%s', async (_, line, input) => {
    mane(`${line} ${input} -o out.glb -o out.gltf -o out.bones.glb`.replace('  ', ' '));
    const known = input ? await faultsOf(bytesOf(input)) : [];
    for (const name of ['out.glb', 'out.gltf', 'out.bones.glb'])
      expect((await faultsOf(bytesOf(name))).filter((code) => !known.includes(code))).toEqual([]);
  });
});

/** With blank textures, which Node cannot decode. */
async function loadVrm(name: string): Promise<VRM> {
  const loader = new GLTFLoader()
    .register((parser) => new VRMLoaderPlugin(parser))
    .register(() => ({ name: 'blank', loadTexture: () => Promise.resolve(new Texture()) }));
  return (await loader.parseAsync(bytesOf(name).buffer, '')).userData.vrm;
}

function hairVertices(vrm: VRM): Vector3[] {
  vrm.scene.updateMatrixWorld(true);
  const head = vrm.humanoid.getRawBoneNode('head')!;
  const meshes = vrm.scene.getObjectByName('hair')!.getObjectsByProperty('isSkinnedMesh', true);
  return (meshes as SkinnedMesh[]).flatMap((mesh) =>
    Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
      head.worldToLocal(mesh.localToWorld(mesh.getVertexPosition(i, new Vector3()))),
    ),
  );
}

const GODETTE = `${SHARED}characters/Godette.vrm`;

test.skipIf(!hasProgram).each(['old.vrm', 'new.vrm', ...(existsSync(GODETTE) ? [GODETTE] : [])])(
  'hair on %s swings in three-vrm, and comes back to rest',
  async (input) => {
    mane(`cards --style long --head ${input} ${SMALL} -o out.vrm`);
    const known = await faultsOf(input === GODETTE ? readFileSync(input) : bytesOf(input));
    expect(await faultsOf(bytesOf('out.vrm'))).toEqual(known);
    const vrm = await loadVrm('out.vrm');
    const groomed = hairVertices(vrm);
    const size = new Box3().setFromPoints(groomed).getSize(new Vector3()).y;
    /** Returns how far any vertex then is from its place on the head, as a share of the hair. */
    const play = (frames: number, speed: number) => {
      for (let frame = 0; frame < frames; frame++) {
        vrm.scene.position.x += speed / 60;
        vrm.scene.updateMatrixWorld(true);
        vrm.update(1 / 60);
      }
      return Math.max(...hairVertices(vrm).map((each, i) => each.distanceTo(groomed[i]))) / size;
    };
    expect(play(60, 0)).toBeLessThan(0.04);
    expect(play(15, 2)).toBeGreaterThan(0.1);
    expect(play(300, 0)).toBeLessThan(0.04);

    const head = vrm.humanoid.getRawBoneNode('head')!;
    const [joint] = [...vrm.springBoneManager!.joints].filter(({ bone }) =>
      bone.name.startsWith('hair_1_'),
    );
    const colliders = joint.colliderGroups.flatMap((group) => group.colliders);
    expect(colliders.some(({ parent }) => parent === head)).toBe(true);
    expect(colliders.some(({ parent }) => parent !== head)).toBe(true);
  },
);
