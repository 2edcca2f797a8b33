// The manual's JavaScript, against the types of the built package and of three.js.
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { WEB } from './browser.js';

const PAGES = ['README.md', ...readdirSync(`${WEB}../docs`).map((name) => `docs/${name}`)];
// These call only other people's libraries, which are not installed here.
const EXCUSED = /^\/\/ (Phaser|PixiJS) /;

// What the fragments take for granted.
const GIVEN = `
  declare const mane: import('mane-hair').Mane, body: import('mane-hair').Body;
  declare const groom: import('mane-hair').Groom, scene: import('three').Scene;
  declare const hair: import('mane-hair/three').ManeHair, seconds: number;
  declare const vrm: import('@pixiv/three-vrm').VRM;
  declare const ManeHair: typeof import('mane-hair/three').ManeHair;
  declare const ManeLocks: typeof import('mane-hair/three').ManeLocks;`;

/** Each snippet, under a name that gives its page and line. */
function readSnippets(): Map<string, string> {
  const files = new Map([[`${WEB}given.d.ts`, GIVEN]]);
  for (const page of PAGES.filter((name) => name.endsWith('.md'))) {
    const text = readFileSync(`${WEB}../${page}`, 'utf8');
    for (const { 1: code, index } of text.matchAll(/```(?:js|html)\n(.*?)```/gs)) {
      const line = text.slice(0, index).split('\n').length;
      const name = code.includes('export const gltf') ? 'app' : `${page.replace('/', '-')}-${line}`;
      const script = code.replace(/<\/?script.*>/g, '').replace('./mane-hair/', './dist/');
      for (const extension of EXCUSED.test(code) ? [] : ['js', 'ts'])
        files.set(`${WEB}${name}.${extension}`, `${script}export {};`);
    }
  }
  return files;
}

test('every snippet passes strict checks, as JavaScript and as TypeScript', () => {
  const files = readSnippets();
  const options: ts.CompilerOptions = {
    allowJs: true,
    checkJs: true,
    strict: true,
    skipLibCheck: true,
    types: [],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
  const host = ts.createCompilerHost(options);
  host.fileExists = (path) => files.has(path) || ts.sys.fileExists(path);
  host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...files.keys()], options, host);
  const faults = [...files.keys()]
    .map((path) => program.getSourceFile(path))
    .flatMap((file) => [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
    ]);
  expect(files.size).toBeGreaterThan(5);
  expect(ts.formatDiagnostics(faults, host)).toBe('');
});
