// Khronos's validator must have no error or warning for any glTF sample.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import validator from 'gltf-validator';

const folder = process.env.SAMPLES;
const names = readdirSync(folder).filter((name) => /\.(glb|gltf)$/.test(name));
assert.equal(names.length, 9);
for (const name of names) {
  const { issues, info } = await validator.validateBytes(readFileSync(join(folder, name)));
  const faults = issues.messages.filter((message) => message.severity < 2);
  assert.deepEqual(faults, [], `${name}: ${JSON.stringify(faults.slice(0, 5), null, 1)}`);
  assert.equal(info.animationCount, /^(lines|ribbons|tubes)\.glb$/.test(name) ? 1 : 0, name);
  assert.equal(info.totalVertexCount > 0, !name.startsWith('bald'), name);
}
console.log(`gltf-validator ${validator.version()} read ${names.length} files`);
