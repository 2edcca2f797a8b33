// Shaders for three's own meshes, however they are skinned, morphed or instanced.
import { DoubleSide, ShaderMaterial, type Side } from 'three';
import { shaderBody } from '../shaders.js';

// three has a function called luminance too.
const HEADER = `#define luminance mane_luminance
${shaderBody('base.glsl')}${shaderBody('lights.glsl')}`;

// In a `u_view` of lights.glsl, or the camera's if that is -1. three's camera is at the origin.
const VERTEX = /* glsl */ `${HEADER}
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
uniform int u_view;
uniform float u_unit;
out vec3 v_place, v_normal;
invariant gl_Position;

void main() {
    #include <morphinstance_vertex>
    #include <beginnormal_vertex>
    #include <skinbase_vertex>
    #include <skinnormal_vertex>
    #include <defaultnormal_vertex>
    #include <begin_vertex>
    #include <morphtarget_vertex>
    #include <skinning_vertex>
    #include <project_vertex>
    v_place = mvPosition.xyz * u_unit;
    v_normal = unit(transformedNormal);
    gl_Position = u_view < 0 ? u_view_projection * vec4(v_place, 1)
                             : seen_by(view_of(u_view, u_mesh_sphere), v_place, 1.0);
    // What lies between the ball and a light still casts a shadow.
    if (u_view >= SKY_VIEWS)
        gl_Position.z = max(gl_Position.z, -gl_Position.w);
}`;

// three's materials have had all the ambient light. This is the share of their whole light that
// they would have lost, had the hair kept its part of that from them.
const OCCLUSION = /* glsl */ `${HEADER}${shaderBody('shadow.glsl')}
uniform vec3 u_hair_box[2];
uniform float u_reach; // past the box
in vec3 v_place, v_normal;

const float EXTINCTION = 0.6, BOUNCED = 0.12;

float past_hair(int view) {
    View hair = view_of(view, u_hair_sphere);
    return exp(-EXTINCTION * fibres_before(hair, on_grid(hair, v_place)));
}

void main() {
    vec3 face = unit(cross(unit(dFdx(v_place)), unit(dFdy(v_place)))), irradiance;
    vec3 normal = dot(v_normal, v_normal) > 0.01 ? unit(v_normal) : face;
    float nearness = 1.0 - distance(v_place, clamp(v_place, u_hair_box[0], u_hair_box[1])) / u_reach;
    if (nearness <= 0.0)
        discard;
    normal *= dot(normal, face) < 0.0 ? -1.0 : 1.0;
    vec2 sky = vec2(1e-6);
    for (int i = 0; i < SKY_VIEWS; i++) {
        float cosine = dot(normal, u_views[i].xyz);
        if (cosine > 0.0)
            sky += cosine * vec2(past_hair(i), 1);
    }
    float ambient = luminance(u_ambient), direct = 1e-6;
    for (int i = 0; i < u_light_count; i++) {
        float cosine = clamped(dot(normal, light_at(i, v_place, irradiance)));
        direct += luminance(irradiance) * cosine * past_hair(SKY_VIEWS + i) / PI;
    }
    float lost = (1.0 - BOUNCED) * (1.0 - sky.x / sky.y) * ambient / (ambient + direct);
    gl_FragColor = vec4(lost * smoothstep(0.0, 1.0, nearness));
}`;

export const solidMaterial = (side: Side) =>
  new ShaderMaterial({
    name: 'mane solid',
    vertexShader: VERTEX,
    fragmentShader: 'void main() {}',
    side,
    colorWrite: false,
  });

export const occlusionMaterial = () =>
  new ShaderMaterial({
    name: 'mane occlusion',
    vertexShader: VERTEX,
    fragmentShader: OCCLUSION,
    side: DoubleSide,
    depthWrite: false,
  });
