// The files of shaders/, which the native viewer uses too.
import { GLSL } from './generated/shaders.js';

export type ShaderName = keyof typeof GLSL;

/** A shader with its includes filled in, and no `#version` line, which three.js adds itself. */
export function shaderBody(name: ShaderName): string {
  return GLSL[name].replace(/#include <mane\/(.+?)>/g, (_, file: ShaderName) => GLSL[file]);
}

/** A shader that is ready to compile. */
export const shaderSource = (name: ShaderName): string => `#version 300 es\n${shaderBody(name)}`;
