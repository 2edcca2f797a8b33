// Prints the state hash of a scene with collision, wind, water and edits, for other builds of the
// library to match. web/test/core.test.ts plays the same one.
#include <inttypes.h>
#include <mane/mane.h>
#include <stdio.h>
#include <stdlib.h>

static mane_error error;

static void require(mane_status status) {
    if (status != MANE_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static mane_salon *make_salon(mane_world *world, mane_body **body) {
    mane_mannequin *mannequin;
    mane_groom *groom;
    mane_salon *salon;
    require(mane_mannequin_create(NULL, &mannequin, &error));
    mane_body_def body_def = mane_default_body_def();
    body_def.mesh = mane_mannequin_mesh(mannequin);
    mane_grow_def grow = mane_default_grow_def();
    mane_hair_def hair = mane_default_hair_def();
    require(mane_style_apply(MANE_STYLE_WAVY, body_def.mesh, &grow, &hair, NULL, &error));
    grow.count = 600;
    require(mane_groom_grow(body_def.mesh, &grow, &groom, &error));
    require(mane_body_create(world, &body_def, body, &error));
    hair.strands = mane_groom_strands(groom);
    hair.guides = 150;
    require(mane_salon_create(*body, &hair, NULL, &salon, &error));
    mane_groom_destroy(groom);
    mane_mannequin_destroy(mannequin);
    return salon;
}

static void edit(mane_salon *salon, int frame) {
    mane_brush brush = {{0.09, 1.45, 0}, 0.06f, {0, 0, 0}};
    if (frame == 10)
        require(mane_salon_comb(salon, &brush, (mane_dvec3){0.2, 1.5, 0}, &error));
    if (frame == 20)
        require(mane_salon_cut(salon, (mane_dvec3){0, 1.42, 0}, (mane_vec3){0, -1, 0}, &error));
    if (frame == 30)
        require(mane_salon_grow(salon, NULL, 0.04f, &error));
    if (frame == 40)
        require(mane_salon_curl(salon, &brush, 0.02f, 0.5f, &error));
}

int main(void) {
    mane_world *world;
    mane_body *body;
    require(mane_world_create(NULL, &world, &error));
    mane_salon *salon = make_salon(world, &body);
    mane_air air = mane_default_air();
    air.wind = (mane_vec3){3, 0, 1};
    air.gust = 0.5f;
    require(mane_world_set_air(world, &air, &error));
    mane_emitter shower = mane_shower((mane_dvec3){0, 1.8, 0}, (mane_vec3){0, -1, 0});
    mane_water water = mane_default_water();
    water.emitter_count = 1;
    water.emitters = &shower;
    require(mane_world_set_water(world, &water, &error));
    for (int frame = 0; frame < 60; frame++) {
        mane_pose pose = mane_default_pose();
        pose.position.x = frame * (60 - frame) / 8192.0;
        require(mane_body_set_pose(body, &pose, &error));
        edit(salon, frame);
        require(mane_world_step(world, 1 / 60.0, &error));
    }
    printf("%016" PRIx64 "\n", mane_world_hash(world));
    mane_world_destroy(world);
    return EXIT_SUCCESS;
}
