// Writes the headers as TypeScript: a type for each struct and enum, and tables for src/marshal.ts.

/** @typedef {import('./headers.js').Api} Api */
/** @typedef {import('./headers.js').Variable} Variable */

/**
 * Structs that have types of their own in src/values.ts.
 * @type {Record<string, string>}
 */
const VALUES = {
  vec2: 'Vec2',
  vec3: 'Vec3',
  dvec3: 'Vec3',
  quat: 'Quat',
  rgba: 'Rgba',
  affine: 'Matrix',
  ramp: 'Ramp',
  texture: 'Image',
  mask: 'Image',
};
/**
 * What a pointer to each of these is given as.
 * @type {Record<string, string>}
 */
const ARRAYS = {
  float: 'Float32Array',
  vec2: 'Float32Array',
  vec3: 'Float32Array',
  uint32_t: 'Uint32Array',
  uint16_t: 'Uint16Array',
  uint8_t: 'Uint8Array',
  rgba: 'Uint8Array',
  bool: 'Uint8Array',
  influence: 'Influences',
  affine: 'Float32Array',
};
/**
 * Counts that are not named after their arrays.
 * @type {Record<string, string>}
 */
const COUNTS = {
  'mesh.positions': 'vertex_count',
  'mesh.indices': 'triangle_count',
  'strands.offsets': 'count',
  'value.items': 'count',
  'channel.times': 'key_count',
  'mesh_file.stances': 'node_count',
  'mesh_material.bytes': 'size',
  'part.morphs': '', // morph_count is of targets, and not of their vertices
};
const NATIVE_FIELDS = [
  'size',
  'threads',
  'simd',
  'tasks',
  'allocator',
  'now',
  'progress',
  'context',
];
const NATIVE_MEMBERS =
  /^labels\.(objects|ids|group_ids|guides|times)$|^export_def\.(frame|material_file|times)|^scene_def\.(files|reporter|pictures|rewinds)/;
const NATIVE_STRUCTS = [
  'allocator',
  'tasks',
  'error',
  'writer',
  'influence',
  'object',
  'debug_draw',
  'scene_files',
];

// Assets and a body's state are left out for the module's size.
// A browser draws with the shaders, and has no threads to step on. Files go by groom_import and export.
const NATIVE_CALLS =
  /^asset_|^body_(\w+_state|state_size)|^render|^environment_|^world_debug_draw|^hair_salon$|^picture_ray|^groom_read|^strands_write|^(loss|role|preset)_name|^world_(start|finish)_step|^world_profile|^(simd_supported|format_animates|style_name|sprite_add_layer)$/;
// The package gives a scene's own objects to draw and to write, and its host steps a driven one.
const NATIVE_SCENE_CALLS = /^scene_(export|atlas|picture|camera|water|set_wind|step|rewind)/;

/** @param {Api} api */
const boundCalls = (api) =>
  api.calls.filter(({ name }) => !NATIVE_CALLS.test(name) && !NATIVE_SCENE_CALLS.test(name));
/** @param {string} name */
const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
/** @param {string} name */
const pascal = (name) => camel(`_${name}`);
/** @param {string} text */
const comment = (text) => (text ? `/** ${text.replace(/`\w+`/g, camel)} */\n` : '');

/**
 * MANE_BLEND_COLOR_DODGE is 'color-dodge', and MANE_KEYS_STEP is 'step'. A style is spelt as scenes spell it.
 * @param {string} name
 * @param {string[]} constants
 */
const words = (name, constants) =>
  constants
    .map((each) => each.toLowerCase().split('_').slice(1))
    .map((parts) => parts.filter((part) => !`${name}_keys`.split('_').includes(part)))
    .map((parts) => parts.join(name === 'style' ? '_' : '-'));

/**
 * @param {string} struct
 * @param {Variable} field
 * @param {Api} api
 */
function countOf(struct, field, api) {
  const name = COUNTS[`${struct}.${field.name}`] ?? `${field.name.replace(/s$/, '')}_count`;
  const count = api.structs.get(struct)?.fields.find((other) => other.name === name);
  return field.stars || field.length ? count : undefined;
}

/**
 * @param {Variable} variable
 * @param {Api} api
 */
function typeOf({ type }, api) {
  if (api.structs.has(type) || api.enums.has(type)) return VALUES[type] ?? pascal(type);
  return { bool: 'boolean', char: 'string', void: 'void', uint64_t: 'bigint' }[type] ?? 'number';
}

/**
 * @param {string} name
 * @param {import('./headers.js').Struct} struct
 * @param {Api} api
 */
function bindStruct(name, struct, api) {
  const counts = struct.fields.map((field) => countOf(name, field, api));
  /** @type {Record<string, object>} */
  const fields = {};
  let text = `${comment(struct.doc)}export interface ${pascal(name)} {\n`;
  for (const [i, field] of struct.fields.entries()) {
    if (counts.includes(field) || NATIVE_FIELDS.includes(field.name)) continue;
    if (NATIVE_MEMBERS.test(`${name}.${field.name}`)) continue;
    const { offset, type, length } = field;
    const pointer = field.stars > 0;
    fields[camel(field.name)] = { offset, type, pointer, length, countAt: counts[i]?.offset };
    const many = length || counts[i] ? '[]' : '';
    const written =
      type === 'void' ? 'number' : (pointer && ARRAYS[type]) || typeOf(field, api) + many;
    const optional = pointer || written === 'Image' ? '?' : '';
    // An object of the library's is given by the package's own classes.
    const doc = type === 'character' ? '@internal' : field.doc;
    text += `${comment(doc)}${camel(field.name)}${optional}: ${written};\n`;
  }
  const isDef = api.defs.includes(name);
  return { text: `${text}}\n`, layout: { size: struct.size, isDef, fields } };
}

/**
 * A call takes all but its error and its one result by pointer, which it returns.
 * @param {import('./headers.js').Call} call
 * @param {Api} api
 */
function bindCall({ name, result, parameters }, api) {
  let returned = result.stars ? 'number' : typeOf(result, api).replace('Status', 'void');
  /** @type {string[]} */
  const taken = [];
  const roles = parameters.map((parameter) => {
    const { type, stars, constant } = parameter;
    if (type === 'error') return 'error';
    const isList = parameters[parameters.indexOf(parameter) + 1]?.name === 'capacity';
    if (stars === 2 || (stars && !constant && type === 'uint32_t' && !result.stars && !isList)) {
      returned = 'number';
      return 'result';
    }
    const struct = api.structs.has(type) && !NATIVE_STRUCTS.includes(type);
    const value = struct ? `Input<${typeOf(parameter, api)}>` : typeOf(parameter, api);
    const pointer = `${struct ? `${value} | ` : ''}ArrayBufferView | number | undefined`;
    taken.push(`${camel(parameter.name)}: ${type === 'char' ? 'string' : stars ? pointer : value}`);
    return !stars ? 'value' : constant ? 'in' : 'out';
  });
  return {
    text: `${name}(${taken.join(', ')}): ${returned};\n`,
    signature: {
      result: result.stars ? 'uint32_t' : result.type,
      parameters: parameters.map(({ name, type }, i) => ({
        name: name === 'def' ? 'options' : camel(name),
        type,
        role: roles[i],
      })),
    },
  };
}

/**
 * @param {Api} api
 * @returns {{types: string, tables: string}}
 */
export function bindings(api) {
  let types = `import type { Image, Influences, Matrix, Quat, Ramp, Rgba, Vec2, Vec3 } from '../values.js';\n`;
  /** @type {Record<string, Record<string, object>>} */
  const { enums = {}, structs = {}, signatures = {} } = {};
  for (const [name, constants] of api.enums) {
    const names = words(name, constants);
    enums[name] = [...Array(api.firsts.get(name)).fill(''), ...names];
    types += `export type ${pascal(name)} = ${names.map((word) => `'${word}'`).join(' | ')};\n`;
  }
  for (const [name, struct] of api.structs) {
    if (NATIVE_STRUCTS.includes(name)) continue;
    const { text, layout } = bindStruct(name, struct, api);
    structs[name] = layout;
    if (!VALUES[name]) types += text;
  }
  const used = [...api.enums.keys(), ...Object.keys(structs).filter((name) => !VALUES[name])];
  let calls = '';
  for (const call of boundCalls(api)) {
    const { text, signature } = bindCall(call, api);
    signatures[call.name] = signature;
    calls += text;
  }
  const tables = `import type { Layout, Signature } from '../marshal.js';
import type { Input, Matrix, Quat, Ramp, Rgba, Vec2, Vec3 } from '../values.js';
import type { ${used.map(pascal).join(', ')} } from './types.js';
export const ENUMS: Record<string, string[]> = ${JSON.stringify(enums)};
export const LAYOUTS: Record<string, Layout> = ${JSON.stringify(structs)};
export const SIGNATURES: Record<string, Signature> = ${JSON.stringify(signatures)};
export interface Calls {\n${calls}}\n`;
  return { types, tables };
}

/**
 * C that compiles only if the layouts are right.
 * @param {Api} api
 */
export function layoutChecks(api) {
  const checks = [...api.structs].flatMap(([name, { size, fields }]) => [
    `sizeof(mane_${name}) == ${size}`,
    ...fields.map((field) => `offsetof(mane_${name}, ${field.name}) == ${field.offset}`),
  ]);
  return `#include <mane/cutter.h>\n#include <mane/scene.h>\n${checks.map((check) => `_Static_assert(${check}, "");\n`).join('')}`;
}

/**
 * The linker's options for all that src/ calls.
 * @param {Api} api
 * @param {(name: string) => boolean} isWanted
 */
export function exportOptions(api, isWanted) {
  const defs = api.defs.filter((name) => name !== 'debug_draw');
  const names = [
    ...boundCalls(api).map(({ name }) => name),
    ...defs.map((name) => `default_${name}_into`),
    'host_writer',
  ];
  return ['malloc', 'free', 'memcmp', ...names.filter(isWanted).map((name) => `mane_${name}`)]
    .map((name) => `-Wl,--export=${name}\n`)
    .join('');
}
