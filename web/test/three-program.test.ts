// three.js and the `mane` program must make the same of a character, however it is stored.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { Matrix4, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadMane, type Head } from '../src/index.js';
import { ManeHair } from '../src/three/index.js';
import { SHARED } from './browser.js';
import { copyCharacter, hasProgram, PROGRAM } from './program.js';

const FOLDER = `${SHARED}characters/`;
const CHARACTERS = existsSync(FOLDER)
  ? readdirSync(FOLDER)
      .filter((name) => /\.(gltf|glb|vrm)$/.test(name))
      .map((name) => FOLDER + name)
      .concat(`${SHARED}meshes/CesiumMan.glb`)
  : [];

const mane = await loadMane();
vi.stubGlobal('ProgressEvent', Event);

/** With no textures or clips, which Node cannot decode and this does not need. */
function load(path: string): Promise<GLTF> {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register((parser) => {
    const { json } = parser;
    json.materials &&= json.materials.map(({ name }: { name?: string }) => ({ name }));
    json.animations = [];
    return {
      name: 'files',
      beforeRoot() {
        const read = (uri: string) => readFileSync(join(dirname(path), uri), 'base64');
        for (const buffer of json.buffers) buffer.uri &&= `data:;base64,${read(buffer.uri)}`;
        return null;
      },
    };
  });
  return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
}

interface Info {
  scale: number;
  up: string;
  head: Head;
}

/** The head in the file's own axes, in metres. */
function programHead(path: string) {
  const printed = execFileSync(PROGRAM, ['info', '--head', path, '--json'], { encoding: 'utf8' });
  const { scale, up, head } = JSON.parse(printed) as Info;
  expect(['y', 'z']).toContain(up);
  const back = new Matrix4().makeRotationX(up === 'z' ? Math.PI / 2 : 0);
  const [center, facing] = [head.center, head.facing].map((v) =>
    new Vector3(...v).applyMatrix4(back),
  );
  return { scale, center, facing, radius: head.radius };
}

async function expectSameHead(path: string, name: string): Promise<void> {
  const gltf = await load(path);
  const hair = new ManeHair(mane, gltf.scene);
  hair.dispose();
  const { head } = hair.findings;
  const toScene = hair['wearer'].toWorld();
  const wanted = programHead(path);
  expect.soft(hair.unit, name).toBeCloseTo(wanted.scale, 6);
  expect
    .soft(new Vector3(...head.center).applyMatrix4(toScene).distanceTo(wanted.center), name)
    .toBeLessThan(1e-3);
  expect.soft(Math.abs(head.radius - wanted.radius), name).toBeLessThan(1e-3);
  expect
    .soft(new Vector3(...head.facing).transformDirection(toScene).angleTo(wanted.facing), name)
    .toBeLessThan(0.01);
}

describe.skipIf(!hasProgram || !CHARACTERS.length)('the program chooses the same head', () => {
  for (const path of CHARACTERS)
    test(`on ${basename(path)} and its copies`, async () => {
      const folder = mkdtempSync(join(tmpdir(), 'mane-'));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      copyCharacter(path, folder);
      const copies = readdirSync(folder);
      expect(copies.length).toBeGreaterThan(5);
      await expectSameHead(path, 'itself');
      for (const copy of copies) await expectSameHead(join(folder, copy), copy);
    });
});
