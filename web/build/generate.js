// Makes all that comes from the C side: the bindings, the shaders as text, and the modules.
import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bindings, exportOptions, layoutChecks } from './bindings.js';
import { readHeaders } from './headers.js';

const PACKAGES = [
  'binaryen',
  'cmake',
  'ninja-build',
  'clang',
  'lld',
  'llvm',
  'wasi-libc',
  'libclang-rt-dev-wasm32',
];
const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Leaves a file that is already right alone, so that nothing is rebuilt for it.
 * @param {string} path
 * @param {string} text
 */
function write(path, text) {
  const file = join(root, path);
  mkdirSync(dirname(file), { recursive: true });
  if (!existsSync(file) || readFileSync(file, 'utf8') !== text) writeFileSync(file, text);
}

/**
 * Standard output is left to npm, whose `pack` prints the tarball's name there.
 * @param {string} program
 * @param {string[]} words
 */
const run = (program, ...words) => execFileSync(program, words, { cwd: root, stdio: [0, 2, 2] });

const headers = join(root, 'include/mane');
const api = readHeaders(headers, 'scene.h', 'cutter.h');
const { types, tables } = bindings(api);
const shaders = readdirSync(join(root, 'shaders')).map((name) => [
  name,
  readFileSync(join(root, 'shaders', name), 'utf8'),
]);
write('web/src/generated/types.ts', types);
write('web/src/generated/tables.ts', tables);
write(
  'web/src/generated/shaders.ts',
  `export const GLSL = ${JSON.stringify(Object.fromEntries(shaders))};\n`,
);
write('build/wasm/layouts.c', layoutChecks(api));
const isCutter = (/** @type {string} */ name) => name.includes('cutter');
const isOther = (/** @type {string} */ name) => !isCutter(name);
const isSprite = (/** @type {string} */ name) => /sprite_|layer_|clouds|canvas/.test(name);
// Fitting hair, making cards and closing loops are an editor's work, and left to the module with scenes.
const isLean = (/** @type {string} */ name) =>
  isOther(name) &&
  !isSprite(name) &&
  !/groom_fit|salon_imitate|step_toward|cards|chains|modelled|head_under|snapshot/.test(name) &&
  name !== 'character_read_bones';
const isModelled = (/** @type {string} */ name) =>
  /^(default_)?(modelled|character|body|hair|world|air|node|part|mesh|findings|pose|preset|sphere|capsule|plane)/.test(
    name,
  ) &&
  !/_fit|water|drop|wet|soak|upload|_state|toward|snapshot|hair_(create|read_(?!points))/.test(
    name,
  );
const library = readHeaders(headers, 'mane.h');
write('build/wasm/exports.txt', exportOptions(library, isLean));
write('build/wasm/sprite-exports.txt', exportOptions(library, isSprite));
write('build/wasm/modelled-exports.txt', exportOptions(library, isModelled));
write('build/wasm/scene-exports.txt', exportOptions(api, isOther));
write('build/wasm/cutter-exports.txt', exportOptions(api, isCutter));

run('sh', 'scripts/install-packages', ...PACKAGES);
run(
  'cmake',
  '-S',
  'web/wasm',
  '-B',
  'build/wasm',
  '-G',
  'Ninja',
  '--log-level=WARNING',
  '-DCMAKE_BUILD_TYPE=MinSizeRel',
  `-DCMAKE_TOOLCHAIN_FILE=${join(root, 'web/wasm/toolchain.cmake')}`,
);
run('cmake', '--build', 'build/wasm', '--', '--quiet');
const modules = readdirSync(join(root, 'build/wasm')).filter((name) => name.endsWith('.wasm'));
for (const folder of ['web/src', 'web/dist']) {
  mkdirSync(join(root, folder), { recursive: true });
  for (const module of modules)
    copyFileSync(join(root, 'build/wasm', module), join(root, folder, module));
}
