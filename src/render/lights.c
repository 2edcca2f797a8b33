// A picture's lights and its environment, as lamps and a sky.
#include "render/scene.h"

#include "base/error.h"
#include "base/scalar.h"

static mn_lamp point_lamp(const mn_camera *camera, vec3 place, vec3 power) {
    vec3 offset = v3_sub(place, camera->target);
    float nearness = 1 / f_max(v3_length(offset), f_max(camera->near, 1e-6f));
    return (mn_lamp){v3_unit(offset), v3_scale(power, nearness * nearness), nearness, 0};
}

static mane_status add_lamp(mn_scene *scene, mn_lamp lamp, mane_error *error) {
    if (scene->lamp_count == MANE_MAX_LIGHTS)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "there are more than %d suns and point lights",
                       MANE_MAX_LIGHTS);
    scene->lamps[scene->lamp_count] = lamp;
    if (mn_luminance(lamp.irradiance) > mn_luminance(scene->lamps[scene->key].irradiance))
        scene->key = scene->lamp_count;
    scene->lamp_count++;
    return MANE_OK;
}

static mane_status add_sun(mn_scene *scene, mane_soft_sun sun, mane_error *error) {
    if (v3_length(sun.toward) < 1e-9f)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "a sun has no direction");
    return add_lamp(scene, (mn_lamp){v3_unit(sun.toward), sun.irradiance, 0, sun.spread}, error);
}

static mane_status take_light(mn_scene *scene, const mane_light *light, mane_error *error) {
    MN_TRY(mn_check_color("a light's color", light->color, MN_BRIGHTEST, error));
    MN_TRY(mn_check_range("a light's strength", light->strength, 0, MN_BRIGHTEST, error));
    vec3 power = v3_scale(light->color, light->strength);
    if (light->kind == MANE_AMBIENT) {
        scene->ambient = v3_add(scene->ambient, power);
        return MANE_OK;
    }
    if (light->kind != MANE_SUN && light->kind != MANE_POINT_LIGHT)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "%d is no kind of light", (int)light->kind);
    MN_TRY(mn_check_vector("a light's place", light->place, MANE_MAX_PICTURE_REACH, error));
    return light->kind == MANE_SUN
               ? add_sun(scene, (mane_soft_sun){light->place, power, 0}, error)
               : add_lamp(scene, point_lamp(&scene->camera, light->place, power), error);
}

static mane_status take_environment(mn_scene *scene, const mane_environment *environment,
                                    mane_error *error) {
    MN_TRY(mn_check_range("an environment's sun_count", environment->sun_count, 0,
                          MANE_ENVIRONMENT_SUNS, error));
    for (uint32_t i = 0; i < environment->sun_count; i++) {
        mane_soft_sun sun = environment->suns[i];
        MN_TRY(mn_check_vector("a sun's direction", sun.toward, MANE_MAX_PICTURE_REACH, error));
        MN_TRY(mn_check_color("a sun's irradiance", sun.irradiance, 100 * MN_BRIGHTEST, error));
        MN_TRY(mn_check_range("a sun's spread", sun.spread, 0, 1, error));
        MN_TRY(add_sun(scene, sun, error));
    }
    for (size_t i = 0; i < sizeof environment->sky / sizeof *environment->sky; i++)
        MN_TRY(mn_check_vector("an environment's sky", environment->sky[i], 100 * MN_BRIGHTEST,
                               error));
    return MANE_OK;
}

// A warm key from above the camera's left, and a cool rim from behind on the right.
static void light_studio(mn_scene *scene) {
    const mn_camera *camera = &scene->camera;
    affine view = {camera->right, camera->down, camera->forward, {0, 0, 0}};
    scene->lamps[0] =
        (mn_lamp){v3_unit(affine_vector(&view, v3(-0.5f, -0.4f, -0.8f))), v3(4.2f, 4, 3.7f), 0, 0};
    scene->lamps[1] =
        (mn_lamp){v3_unit(affine_vector(&view, v3(0.75f, -0.4f, 0.6f))), v3(1.8f, 2, 2.3f), 0, 0};
    scene->lamp_count = 2;
    scene->ambient = v3(0.25f, 0.26f, 0.29f);
}

// A Fibonacci spiral over the sphere.
static vec3 sky_direction(uint32_t i) {
    double y = 1 - (2.0 * i + 1) / MN_SKY_DIRECTIONS, turn = MN_PI * (3 - sqrt(5)) * i;
    double radius = sqrt(1 - y * y);
    return v3((float)(radius * mn_cos(turn)), (float)y, (float)(radius * mn_sin(turn)));
}

mane_status mn_take_lights(mn_scene *scene, const mane_picture_def *picture, mane_error *error) {
    const mane_environment *environment = picture->environment;
    if (!picture->lights && !environment)
        light_studio(scene);
    for (uint32_t i = 0; picture->lights && i < picture->light_count; i++)
        MN_TRY(take_light(scene, &picture->lights[i], error));
    if (environment)
        MN_TRY(take_environment(scene, environment, error));
    for (uint32_t i = 0; i < MN_SKY_DIRECTIONS; i++) {
        vec3 toward = sky_direction(i);
        scene->sky[i] = (mn_sky_light){
            toward, v3_add(scene->ambient, mane_environment_sky(environment, toward))};
    }
    if (environment)
        scene->ambient = v3_add(scene->ambient, v3_max(environment->sky[0], v3_splat(0)));
    return MANE_OK;
}
