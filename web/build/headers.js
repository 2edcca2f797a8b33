// Reads the enums, structs and functions of Mane's public headers, which keep to a plain style.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * @typedef {{name: string, type: string, stars: number, constant: boolean, length: number}} Variable
 * @typedef {Variable & {doc: string, offset: number}} Field
 * @typedef {{doc: string, fields: Field[], size: number, align: number}} Struct
 * @typedef {{name: string, result: Variable, parameters: Variable[]}} Call
 * @typedef {{enums: Map<string, string[]>, firsts: Map<string, number>,
 *   structs: Map<string, Struct>, calls: Call[], defs: string[], limits: Map<string, number>}} Api
 */

/** @type {Record<string, number>} */
const SIZES = { bool: 1, char: 1, uint8_t: 1, uint16_t: 2, uint64_t: 8, double: 8 };
const COMMENTS = String.raw`(?:^ *//.*\n)*`;

/** @param {string} text */
const prose = (text) => text.replace(/\s*\/\/ ?/g, ' ').trim();

/**
 * `const float *a, b[3]` gives two.
 * @param {string} text
 * @param {Map<string, number>} limits
 * @returns {Variable[]}
 */
function variables(text, limits) {
  const pointsToCode = /\(\*(\w+)\)/.exec(text);
  const [, constant, type = '', rest = ''] =
    /^(const )?(?:struct )?(\w+)(.*)$/s.exec(
      pointsToCode ? `void *${pointsToCode[1]}` : text.trim(),
    ) ?? [];
  return rest.split(',').map((part) => {
    const [, stars = '', name = '', length] = /(\**)(\w*)(?:\[(\w+)\])?$/.exec(part.trim()) ?? [];
    return {
      name,
      type: type.replace(/^mane_/, ''),
      stars: stars.length,
      constant: Boolean(constant),
      length: length ? (limits.get(length) ?? Number(length)) : 0,
    };
  });
}

/**
 * Lays a struct out as wasm32 does. The C compiler checks the result.
 * @param {string} body
 * @param {string} doc
 * @param {Api} api
 * @returns {Struct}
 */
function layOut(body, doc, api) {
  /** @type {Struct} */
  const struct = { doc, fields: [], size: 0, align: 1 };
  const declarations = new RegExp(`(${COMMENTS})^ +([^/;\\n][^;]*);(.*)\\n`, 'gm');
  for (const [, above = '', declaration = '', beside = ''] of body.matchAll(declarations))
    for (const variable of variables(declaration, api.limits)) {
      const inner = variable.stars ? undefined : api.structs.get(variable.type);
      const size = inner?.size ?? (variable.stars ? 4 : (SIZES[variable.type] ?? 4));
      const align = inner?.align ?? size;
      const offset = Math.ceil(struct.size / align) * align;
      struct.fields.push({ ...variable, offset, doc: prose(above + beside) });
      struct.size = offset + size * (variable.length || 1);
      struct.align = Math.max(struct.align, align);
    }
  struct.size = Math.ceil(struct.size / struct.align) * struct.align;
  return struct;
}

/**
 * @param {string} text
 * @param {Api} api
 */
function readHeader(text, api) {
  for (const [, name = '', value] of text.matchAll(/^#define (MANE_\w+) (\d+)\b/gm))
    api.limits.set(name, Number(value));
  for (const [, name = '', body = ''] of text.matchAll(/typedef enum mane_(\w+) \{([^}]*)\}/g)) {
    const code = body.replace(/\/\/.*/g, '');
    api.enums.set(name, code.match(/MANE_\w+/g)?.filter((each) => !each.endsWith('_COUNT')) ?? []);
    const count = /MANE_\w+_COUNT/.exec(code)?.[0];
    if (count) api.limits.set(count, api.enums.get(name)?.length ?? 0);
    api.firsts.set(name, Number(/= (\d)/.exec(code)?.[1] ?? 0));
  }
  const structs = new RegExp(`(${COMMENTS})typedef struct mane_(\\w+) \\{\\n([^]*?)^\\}`, 'gm');
  for (const [, doc = '', name = '', body = ''] of text.matchAll(structs))
    api.structs.set(name, layOut(body, prose(doc), api));
  for (const [, name = ''] of text.matchAll(/^MANE_DEFAULT\(mane_(\w+),/gm)) api.defs.push(name);
  for (const [, head = '', list = ''] of text.matchAll(/^MANE_API ([^(]+)\(([^)]*)\);/gm)) {
    const [result] = variables(head, api.limits);
    const parameters =
      list === 'void' ? [] : list.split(',').flatMap((p) => variables(p, api.limits));
    if (result) api.calls.push({ name: result.name.replace(/^mane_/, ''), result, parameters });
  }
}

/**
 * Reads these headers, and those that they include.
 * @param {string} folder
 * @param {string[]} names
 * @returns {Api}
 */
export function readHeaders(folder, ...names) {
  /** @type {Api} */
  const api = {
    enums: new Map(),
    firsts: new Map(),
    structs: new Map(),
    calls: [],
    defs: [],
    limits: new Map(),
  };
  const seen = new Set();
  /** @param {string} name */
  const visit = (name) => {
    if (seen.has(name)) return;
    seen.add(name);
    const text = readFileSync(join(folder, name), 'utf8');
    for (const [, included = ''] of text.matchAll(/^#include "(.*)"/gm)) visit(included);
    readHeader(text, api);
  };
  names.forEach(visit);
  return api;
}
