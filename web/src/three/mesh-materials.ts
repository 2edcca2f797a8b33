// Shaders for three's own meshes, however they are skinned, morphed or instanced.
import { DoubleSide, ShaderMaterial, type Side } from 'three';
import { shaderBody } from '../shaders.js';

// three has a function called luminance too.
const HEADER = `#define luminance mane_luminance
${shaderBody('base.glsl')}${shaderBody('lights.glsl')}`;

// Each instance is in one of `u_cast_views`, or with none of those in the camera's view. three's
// camera is at the origin. With HULL, the mesh is that of hull.ts.
const VERTEX = /* glsl */ `${HEADER}${shaderBody('tile.glsl')}
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
uniform int u_cast_views[SKY_VIEWS + MOST_LIGHTS], u_cast_count;
uniform float u_unit;
#ifdef HULL
uniform sampler2D u_joints;
in vec4 joints, weights;
#endif
out vec3 v_place, v_normal;
flat out float v_side; // the one that is drawn: 1 for the front, -1 for the back, or 0 for both
invariant gl_Position;

void main() {
    #ifdef HULL
    mat3x4 rows = mat3x4(0);
    for (int k = 0; k < 4; k++)
        for (int row = 0; row < 3; row++)
            rows[row] += weights[k] * item(u_joints, 4 * int(joints[k]) + row);
    vec4 flags = item(u_joints, 4 * int(joints.x) + 3);
    v_place = vec4(position, 1) * rows * u_unit * flags[HULL];
    v_normal = unit(vec4(normal, 0) * rows);
    v_side = u_cast_count > 0 ? 0.0 : flags.x;
    #else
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
    v_side = 0.0;
    #endif
    v_tile = vec3(0, 0, 0);
    gl_Position = u_view_projection * vec4(v_place, 1);
    if (u_cast_count == 0)
        return;
    int view = u_cast_views[gl_InstanceID % u_cast_count];
    View v = view_of(view, u_mesh_sphere);
    gl_Position = into_tile(v, seen_by(v, v_place, 1.0));
    // What lies between the ball and a light still casts a shadow.
    if (view >= SKY_VIEWS)
        gl_Position.z = max(gl_Position.z, -gl_Position.w);
}`;

const SOLID = /* glsl */ `${shaderBody('in_tile.glsl')}
flat in float v_side;

void main() {
    if (v_tile.z > 0.0 ? !in_tile() : (gl_FrontFacing ? v_side : -v_side) < 0.0)
        discard;
}`;

/** The place among a joint's flags of the one that says whether its triangles are drawn. */
export const [HULL_SHOWN, HULL_LIT] = [{ HULL: 1 }, { HULL: 2 }];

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

export const solidMaterial = (side: Side, defines = {}) =>
  new ShaderMaterial({
    name: 'mane solid',
    vertexShader: VERTEX,
    fragmentShader: SOLID,
    defines,
    side,
    colorWrite: false,
  });

export const occlusionMaterial = (defines = {}) =>
  new ShaderMaterial({
    name: 'mane occlusion',
    vertexShader: VERTEX,
    fragmentShader: OCCLUSION,
    defines,
    side: DoubleSide,
    depthWrite: false,
  });
