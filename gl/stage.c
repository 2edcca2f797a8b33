#include "gl/stage.h"

#include "gl/hair.h"
#include "gl/mesh.h"
#include "gl/uniforms.h"
#include "gl/water.h"

static void set_camera(gl_stage *stage, const mane_picture_def *picture) {
    vec3 back = v3_unit(v3_sub(picture->camera, picture->target));
    vec3 right = v3_unit_or(v3_cross(v3(0, 1, 0), back), v3(1, 0, 0));
    stage->camera = (affine){right, v3_cross(back, right), back, picture->camera};
    stage->distance = v3_distance(picture->camera, picture->target);
    stage->focal = (float)picture->height / 2 / tanf(picture->fov / 2);

    // There is no far plane, since a floor has no edge.
    affine view = affine_inverse(&stage->camera);
    vec3 columns[] = {view.x, view.y, view.z, view.origin};
    for (int i = 0; i < 4; i++) {
        float *column = stage->view_projection + 4 * i;
        column[0] = columns[i].x * 2 * stage->focal / (float)picture->width;
        column[1] = columns[i].y * 2 * stage->focal / (float)picture->height;
        column[2] = column[3] = -columns[i].z;
    }
    stage->view_projection[14] -= 2 * stage->distance / 100;
}

static void add_light(gl_stage *stage, mane_light light) {
    vec3 color = v3_scale(light.color, light.strength);
    if (light.kind == MANE_AMBIENT) {
        stage->ambient = v3_add(stage->ambient, color);
    } else if (stage->light_count < MANE_MAX_LIGHTS) {
        stage->views[SKY_VIEWS + stage->light_count] =
            light.kind == MANE_SUN ? (gl_vec4){v3_unit(light.place), 0} : (gl_vec4){light.place, 1};
        stage->light_colors[stage->light_count++] = color;
    }
}

// The set of mane_render: a warm key from above the camera's left, and a cool rim from behind.
static void light_studio(gl_stage *stage) {
    vec3 key = affine_vector(&stage->camera, v3(-0.5f, 0.4f, 0.8f));
    vec3 rim = affine_vector(&stage->camera, v3(0.75f, 0.4f, -0.6f));
    add_light(stage, (mane_light){MANE_SUN, key, {4.2f, 4, 3.7f}, 1});
    add_light(stage, (mane_light){MANE_SUN, rim, {1.8f, 2, 2.3f}, 1});
    stage->ambient = v3(0.25f, 0.26f, 0.29f);
}

// A Fibonacci spiral over the sphere.
static vec3 sky_direction(uint32_t i) {
    float y = 1 - (2 * (float)i + 1) / SKY_VIEWS, radius = sqrtf(1 - y * y);
    float turn = 2.3999632f * (float)i;
    return v3(radius * cosf(turn), y, radius * sinf(turn));
}

static void add_environment(gl_stage *stage, const mane_environment *environment) {
    for (uint32_t i = 0; i < environment->sun_count && stage->light_count < MANE_MAX_LIGHTS; i++) {
        const mane_soft_sun *sun = &environment->suns[i];
        stage->light_spreads[stage->light_count] = sun->spread;
        add_light(stage, (mane_light){MANE_SUN, sun->toward, sun->irradiance, 1});
    }
    vec3 mean = environment->sky[0];
    stage->ambient = v3_max(v3_add(stage->ambient, mean), v3_splat(1e-20f));
    for (uint32_t i = 0; i < SKY_VIEWS; i++) {
        vec3 over = v3_sub(mane_environment_sky(environment, stage->views[i].xyz), mean);
        stage->sky_excess[i] =
            v3(over.x / stage->ambient.x, over.y / stage->ambient.y, over.z / stage->ambient.z);
    }
}

// Its radius goes in steps, so that the texels of a shadow map keep their size while things move.
static gl_vec4 sphere_round(box bounds) {
    if (box_is_empty(bounds))
        return (gl_vec4){{0, 0, 0}, 1};
    float radius = f_max(v3_length(box_size(bounds)) / 2, 1e-6f);
    return (gl_vec4){box_center(bounds), exp2f(ceilf(4 * log2f(radius)) / 4)};
}

static void find_spheres(gl_stage *stage, const gl_scene *scene) {
    const mane_picture_def *picture = scene->picture;
    box hair = box_empty(), meshes = box_empty();
    for (uint32_t i = 0; i < picture->hair_count; i++)
        hair = box_union(hair, gl_bounds_of(scene->hair[i]));
    for (uint32_t i = 0; i < picture->mesh_count; i++)
        meshes = box_union(meshes, box_mapped(scene->meshes[i]->bounds, &scene->meshes[i]->map));
    // A large mesh must not take the texels from what is being looked at.
    float slope = hypotf((float)picture->width, (float)picture->height) / 2 / stage->focal;
    box focus =
        box_padded((box){picture->target, picture->target}, stage->distance * f_max(0.5f, slope));
    stage->hair_sphere = sphere_round(hair);
    stage->mesh_sphere = sphere_round(box_overlap(meshes, box_union(focus, hair)));
}

// The brightest light at the target.
static uint32_t find_key(const gl_stage *stage, vec3 target) {
    uint32_t key = 0;
    float brightest = 0;
    for (uint32_t i = 0; i < stage->light_count; i++) {
        gl_vec4 place = stage->views[SKY_VIEWS + i];
        vec3 toward = v3_step(place.xyz, target, -place.w);
        float brightness = v3_dot(stage->light_colors[i], v3(0.2126f, 0.7152f, 0.0722f)) /
                           f_max(v3_dot(toward, toward), 1e-8f);
        key = brightness > brightest ? i : key;
        brightest = f_max(brightest, brightness);
    }
    return key;
}

gl_stage gl_set_stage(const gl_scene *scene, const GLuint *programs) {
    const mane_picture_def *picture = scene->picture;
    gl_stage stage = {scene, programs, .extinction = gl_shadow_tint(scene)};
    set_camera(&stage, picture);
    for (uint32_t i = 0; i < SKY_VIEWS; i++)
        stage.views[i].xyz = sky_direction(i);
    const mane_environment *environment = mane_picture_def_copy(picture).environment;
    if (!picture->lights && !environment)
        light_studio(&stage);
    for (uint32_t i = 0; picture->lights && i < picture->light_count; i++)
        add_light(&stage, picture->lights[i]);
    if (environment)
        add_environment(&stage, environment);
    stage.key = find_key(&stage, picture->target);
    find_spheres(&stage, scene);
    return stage;
}

GLuint gl_use(gl_pass pass, const gl_stage *stage) {
    const mane_picture_def *picture = stage->scene->picture;
    GLuint program = gl_begin(stage->programs, pass);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_view_projection"), 1, GL_FALSE,
                       stage->view_projection);
    glUniform2f(glGetUniformLocation(program, "u_viewport"), (float)picture->width,
                (float)picture->height);
    glUniform4fv(glGetUniformLocation(program, "u_views"), SKY_VIEWS + MANE_MAX_LIGHTS,
                 (const float *)stage->views);
    glUniform3fv(glGetUniformLocation(program, "u_light_colors"), MANE_MAX_LIGHTS,
                 (const float *)stage->light_colors);
    glUniform1fv(glGetUniformLocation(program, "u_light_spreads"), MANE_MAX_LIGHTS,
                 stage->light_spreads);
    glUniform3fv(glGetUniformLocation(program, "u_sky_excess"), SKY_VIEWS,
                 (const float *)stage->sky_excess);
    gl_set_int(program, "u_light_count", (GLint)stage->light_count);
    gl_set_int(program, "u_key", (GLint)stage->key);
    gl_set_vec3(program, "u_target", picture->target);
    gl_set_float(program, "u_focal", stage->focal);
    gl_set_vec3(program, "u_camera", picture->camera);
    gl_set_vec3(program, "u_ambient", stage->ambient);
    gl_set_vec3(program, "u_extinction", stage->extinction);
    gl_set_vec4(program, "u_hair_sphere", stage->hair_sphere.xyz, stage->hair_sphere.w);
    gl_set_vec4(program, "u_mesh_sphere", stage->mesh_sphere.xyz, stage->mesh_sphere.w);
    float alpha = picture->transparent ? 0 : 1;
    gl_set_vec4(program, "u_background", v3_scale(picture->background, alpha), alpha);
    gl_set_pools(program, picture);
    return program;
}
