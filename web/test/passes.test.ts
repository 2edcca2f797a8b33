// shaders/passes.h, against the shaders that it describes and the tables of docs/gpu.md.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GLSL } from '../src/generated/shaders.js';
import { ENUMS } from '../src/generated/tables.js';
import { PASSES, TEXTURES } from '../src/passes.js';

const PAGE = readFileSync(new URL('../../docs/gpu.md', import.meta.url), 'utf8');

/** The rows of the page's tables whose first heading is this, as cells with no backticks. */
function rowsUnder(heading: string): string[][] {
  return PAGE.split('\n\n')
    .filter((block) => block.startsWith(`| ${heading} |`))
    .flatMap((table) => table.trim().split('\n').slice(2))
    .map((row) => row.replaceAll('`', '').slice(2).split(' | '));
}

test('the textures are the samplers of the shaders, and start with the arrays of an upload', () => {
  const declared = Object.values(GLSL)
    .join('')
    .matchAll(/uniform .*?sampler2D\w* (.*?);/g);
  const samplers = Array.from(declared, ([, names]) => names.split(', ')).flat();
  const described = Object.values(TEXTURES).map(({ sampler }) => sampler);
  expect(new Set(described)).toEqual(new Set(samplers));
  const arrays = ENUMS.upload_array.map((name) => `u_${name}`);
  expect(described.slice(0, arrays.length)).toEqual(arrays);
});

test('the manual has each pass as it is described', () => {
  const described = Object.entries(PASSES).map(([name, pass]) => {
    const { colors, depth } = pass.target;
    const target = [...colors, ...(depth ? [depth] : [])].map(({ sampler }) => sampler).join(', ');
    const shaders = `${pass.vertex}, ${pass.fragment}`;
    return [name, shaders, target || 'The picture', pass.color, pass.depth];
  });
  expect(rowsUnder('Pass').map((cells) => cells.slice(0, 5))).toEqual(described);
});

test('the manual has the format of each sampler that it lists', () => {
  const described = Object.values(TEXTURES).map(({ sampler, format }) => `${sampler} ${format}`);
  const rows = rowsUnder('Sampler');
  expect(rows.length).toBeGreaterThan(ENUMS.upload_array.length);
  for (const [samplers, format] of rows)
    for (const sampler of samplers.split(', ')) expect(described).toContain(`${sampler} ${format}`);
});
