// The shaders that join Mane's to three's: its picture and its shadow maps.
// The hair itself is all in shaders/.
import {
  AddEquation,
  CustomBlending,
  DoubleSide,
  GLSL3,
  MinEquation,
  NoBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  RawShaderMaterial,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
} from 'three';
import { PASSES } from '../passes.js';
import { shaderBody } from '../shaders.js';

// Pools are not drawn, and their code is slow to compile.
const NO_POOLS = '#define veiled\n';

/** The shaders and the state of a pass of shaders/passes.h, for one of three's materials. */
export function parametersOf(pass: string) {
  const { vertex, fragment, color, depth } = PASSES[pass];
  return {
    name: `mane ${vertex} ${fragment}`,
    glslVersion: GLSL3,
    vertexShader: shaderBody(vertex),
    fragmentShader: shaderBody(fragment).replace(shaderBody('veil.glsl'), NO_POOLS),
    side: DoubleSide,
    colorWrite: color !== 'NONE',
    blending: color === 'NONE' || color === 'REPLACE' ? NoBlending : CustomBlending,
    blendEquation: color === 'MIN' ? MinEquation : AddEquation,
    blendSrc: OneFactor,
    blendDst: color === 'OVER' ? OneMinusSrcAlphaFactor : OneFactor,
    depthTest: depth !== 'NONE',
    depthWrite: depth === 'WRITE',
  };
}

// three has a function of this name too.
const BASE = `#define luminance mane_luminance\n`;

/** Ends a fragment shader as three's own do. `depth` is from the camera, in the scene's units. */
const FINISH = /* glsl */ `
#define gl_FragColor o_color
#undef varying
#define varying
#include <fog_pars_fragment>
uniform mat4 projectionMatrix;
uniform float logDepthBufFC;

void finish(float depth) {
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    #ifdef USE_FOG
    vFogDepth = depth;
    #endif
    #include <fog_fragment>
    vec4 clip = projectionMatrix * vec4(0, 0, -depth, 1);
    #ifdef USE_REVERSED_DEPTH_BUFFER
    gl_FragDepth = clip.z / clip.w;
    #else
    gl_FragDepth = 0.5 * clip.z / clip.w + 0.5;
    #endif
    #ifdef USE_LOGARITHMIC_DEPTH_BUFFER
    if (!isOrthographic)
        gl_FragDepth = 0.5 * log2(1.0 + depth) * logDepthBufFC;
    #endif
}`;

const inScene = (name: string, vertexShader: string, fragmentShader: string): ShaderMaterial =>
  new ShaderMaterial({
    name: `mane ${name}`,
    glslVersion: GLSL3,
    vertexShader,
    fragmentShader: BASE + fragmentShader,
    uniforms: UniformsUtils.clone(UniformsLib.fog),
    fog: true,
    side: DoubleSide,
    forceSinglePass: true,
  });

export const OVERLAY_VERTICES = 10;

const OVERLAY_VERTEX = /* glsl */ `
uniform vec4 u_crop; // the middle of the hair's picture on the screen, and half its size
uniform vec2 u_viewport;
out vec2 v_pixel;
flat out int v_layer;

// Two squares in a strip, with two vertices between them that make no triangles.
void main() {
    v_layer = gl_VertexID / 5;
    int number = clamp(gl_VertexID - 6 * v_layer, 0, 3);
    vec2 corner = vec2(number & 1, number >> 1);
    v_pixel = corner * u_viewport;
    gl_Position = vec4(u_crop.xy + u_crop.zw * (2.0 * corner - 1.0), 0, 1);
}`;

// A pixel on a mesh's outline holds two surfaces, but the hair was tested against only one. So, as
// in resolve.frag, its neighbours tell what hair lies before each. The hair behind the outline is
// laid first, and three's depth buffer cuts it as finely as it does the mesh.
const OVERLAY_FRAGMENT = /* glsl */ `
uniform sampler2D u_light, u_cover, u_depth, u_occlusion;
uniform bool u_occludes, u_encodes;
uniform sampler2DArray u_samples;
uniform vec2 u_depth_range;
uniform float u_pushed, u_unit;
in vec2 v_pixel;
flat in int v_layer;
out vec4 o_color;
${shaderBody('scalp.glsl')}${FINISH}

const float OUTLINE = 0.12, CLEARANCE = 0.03; // in the hair's radii

vec4 hair_at(vec2 pixel) {
    vec2 uv = pixel / vec2(textureSize(u_light, 0));
    vec4 light = textureLod(u_light, uv, 0.0);
    return vec4(light.rgb / max(light.a, 1e-6), 1) * (1.0 - exp(-textureLod(u_cover, uv, 0.0).x));
}

// A pixel's middle, and the depth of the meshes there.
vec3 solid_at(vec2 pixel) {
    pixel = floor(clamp(pixel, vec2(0), u_viewport - 1.0));
    float z = texelFetch(u_depth, ivec2(pixel), 0).x;
    return vec3(pixel + 0.5, 1.0 / mix(1.0 / u_depth_range.x, 1.0 / u_depth_range.y, z));
}

// The depth of the nearest hair, or of the middle of all if no fibre took a sample.
float front_at(vec2 pixel) {
    vec4 s = min(texelFetch(u_samples, ivec3(pixel, 0), 0), texelFetch(u_samples, ivec3(pixel, 1), 0));
    float radii = min(min(s.x, s.y), min(s.z, s.w));
    return (u_view_projection * vec4(u_hair_sphere.xyz, 1)).w +
           (radii < FAR_SAMPLE - 1.0 ? radii * u_hair_sphere.w : 0.0);
}

void main() {
    bool is_behind = v_layer == 0;
    vec3 own = solid_at(v_pixel), near = own, far = own;
    for (int i = 0; i < 4; i++) {
        vec3 other = solid_at(v_pixel + vec2(2 * (i & 1) - 1, (i & 2) - 1));
        near = other.z < near.z ? other : near;
        far = other.z > far.z ? other : far;
    }
    float gap = OUTLINE * u_hair_sphere.w, clearance = CLEARANCE * u_hair_sphere.w;
    // An outline that the hair covers is no outline.
    bool outline = far.z - near.z > gap && hair_at(far.xy).a > hair_at(near.xy).a + 0.1;
    bool is_near = own.z - near.z < 0.5 * gap;
    if (is_behind && !outline)
        discard;
    vec2 before = !outline ? clamp(v_pixel, vec2(0.5), u_viewport - 0.5) : is_near ? own.xy : near.xy;
    vec4 hair = hair_at(before);
    float depth = min(front_at(before), near.z) - clearance;
    if (is_behind) {
        vec2 behind = is_near ? far.xy : own.xy;
        // Less what the second layer will add.
        vec4 whole = hair_at(behind);
        float rest = clamped((whole.a - hair.a) / max(1.0 - hair.a, 1e-3));
        hair = whole * (rest / max(whole.a, 1e-6));
        depth = clamp(front_at(behind), near.z + 0.5 * gap, far.z - clearance);
    }
    // Black under the hair takes light from the meshes. On a canvas, blending works on sRGB.
    float lost = u_occludes ? texelFetch(u_occlusion, ivec2(own.xy), 0).x : 0.0;
    float left = is_behind ? 1.0 : (1.0 - lost) * past_roots(ivec2(own.xy));
    float alpha = 1.0 - (1.0 - hair.a) * pow(left, u_encodes ? 0.45 : 1.0);
    if (alpha < 0.002)
        discard;
    o_color = vec4(hair.rgb / max(hair.a, 1e-6), alpha);
    finish((max(depth, u_depth_range.x) - u_pushed) / u_unit);
    o_color.rgb *= hair.a / alpha;
}`;

/** Lays the hair's picture over three's. Its strip has `OVERLAY_VERTICES`. */
export function overlayMaterial(): ShaderMaterial {
  const material = inScene('overlay', OVERLAY_VERTEX, shaderBody('base.glsl') + OVERLAY_FRAGMENT);
  material.transparent = true;
  material.depthWrite = false;
  return material;
}

/** Toon hair is opaque, and so goes straight into three's picture. */
export function toonMaterial(): ShaderMaterial {
  const fragment = `#define main paint
${shaderBody(PASSES.TOON.fragment)}
#undef main
${FINISH}
void main() {
    paint();
    finish(1.0 / gl_FragCoord.w);
    #ifndef USE_LOGARITHMIC_DEPTH_BUFFER
    gl_FragDepth = gl_FragCoord.z;
    #endif
}`;
  return inScene('toon', shaderBody(PASSES.TOON.vertex), fragment);
}

/** Hair in one of three's shadow maps. A fibre takes a texel as often as it covers it. */
export function casterMaterial(): ShaderMaterial {
  return new RawShaderMaterial({
    name: 'mane caster',
    glslVersion: GLSL3,
    vertexShader: shaderBody(PASSES.SAMPLE.vertex),
    fragmentShader: `${shaderBody('base.glsl')}${shaderBody('coverage.glsl')}
in vec2 v_sample;
void main() {
    if (v_sample.y >= coverage())
        discard;
}`,
    side: DoubleSide,
    colorWrite: false,
  });
}
