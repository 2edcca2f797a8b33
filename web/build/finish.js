// `node finish.js mane.wasm` rewrites that module to compress better, and writes mane-threads.wasm.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { functionsOf, withBodies } from './code.js';
import { renumbered } from './locals.js';
import { orderOf } from './order.js';

const FEATURES = 'simd bulk-memory nontrapping-float-to-int sign-ext threads mutable-globals'
  .split(' ')
  .map((name) => `--enable-${name}`);

/**
 * A float is a byte shorter than its bits are, and is often near in another function.
 * @param {number} bits
 */
function splatOf(bits) {
  const [value] = new Float32Array(Uint32Array.of(bits).buffer);
  const isFloat = Number.isFinite(value) && Math.abs(value) > 1e-37;
  return isFloat ? `(f32x4.splat (f32.const ${value}))` : `(i32x4.splat (i32.const ${bits}))`;
}

/**
 * The package has each call's name already, and knows an export by its place in that table.
 * @param {string} text
 */
function numbered(text) {
  const tables = readFileSync(new URL('../src/generated/tables.ts', import.meta.url), 'utf8');
  const calls = Object.keys(JSON.parse(/SIGNATURES.*? = (.*);/.exec(tables)?.[1] ?? ''));
  return text.replace(/\(export "mane_(\w+)"/g, (whole, name) =>
    calls.includes(name) ? `(export "${calls.indexOf(name)}"` : whole,
  );
}

/** @param {string} file */
function compacted(file) {
  // Engines take no notice of a load's alignment, so all may as well state the same.
  const text = execFileSync('wasm-opt', [...FEATURES, '--dealign', '-n', '-S', file, '-o', '-'], {
    encoding: 'latin1',
    maxBuffer: Infinity,
  })
    .replace(/(atomic\.\w+(?: offset=\d+)?) align=1/g, '$1')
    // Four equal lanes are shorter as one number, and take an engine as long to make.
    .replace(/\(v128.const i32x4 (\w+) \1 \1 \1\)/g, (_, bits) => splatOf(Number(bits)));
  const [head, ...functions] = text.slice(0, text.lastIndexOf(')')).split(/^(?= \(func )/m);
  const ordered = orderOf(functionsOf(readFileSync(file)).map(renumbered)).map((i) => functions[i]);
  return `${head}${ordered.join('')})`;
}

/**
 * The same code on a shared memory, which the host fills with a copy of the other module's. Each
 * thread is an instance, and is given a stack of its own.
 * @param {string} text
 */
function threaded(text) {
  const [, stack] = /\(global (\S+) \(mut i32\)/.exec(text) ?? [];
  return text
    .replace(/^ \(data .*\n/gm, '')
    .replace(/\(memory (\S+) (\d+ \d+)\)/, '(import "mane" "memory" (memory $1 (shared $2)))')
    .replace(/\)$/, () => `(export "stack" (global ${stack})))`);
}

/**
 * @param {string} file
 * @param {string} text
 * @param {Buffer} build A digest, by which the package knows that two modules are of one build.
 */
function assemble(file, text, build) {
  const passes = ['--optimize-level=3', '--generate-stack-ir', '--optimize-stack-ir'];
  execFileSync('wasm-opt', [...FEATURES, ...passes, '-', '-o', file], {
    input: Buffer.from(text, 'latin1'),
  });
  const section = Buffer.concat([Buffer.from('\x05build'), build]);
  const module = Buffer.concat([readFileSync(file), Buffer.of(0, section.length), section]);
  const done = withBodies(module, functionsOf(module).map(renumbered));
  if (!WebAssembly.validate(done)) throw new Error('locals.js misread an instruction');
  writeFileSync(file, done);
}

const file = process.argv[2];
const text = numbered(compacted(file));
const build = createHash('sha256').update(text).digest().subarray(0, 8);
assemble(file, text, build);
assemble(file.replace(/\.wasm$/, '-threads.wasm'), threaded(text), build);
