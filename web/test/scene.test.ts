// The scene library under Node.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { ManeError } from '../src/index.js';
import { loadScene } from '../src/scene.js';
import { digest } from './digest.js';

const stored = new URL('../../tests/stored/', import.meta.url);
const read = (name: string) => readFileSync(new URL(name, stored), 'utf8');
const NAME_FILES = ['character.yaml', 'fur.yaml', 'lion.yaml'];
const hashes = read('hashes.txt')
  .trim()
  .split('\n')
  .map((line) => line.split(' ').reverse() as [string, string])
  .filter(([name]) => !NAME_FILES.includes(name));

test.each(hashes)('%s has the hash that the program gives it', async (name, wanted) => {
  const scene = await loadScene(parse(read(name)));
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
