// Prints the hash of a scene with collision, volume, wind, water and edits, for other builds of the
// library to match. web/test/core.test.ts plays the same one.
//
// Usage: print_hash [SIMD [THREADS]]
#include "base/digest.h"

#include <inttypes.h>
#include <mane/mane.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { FRAMES = 60, MOST_POINTS = 40000 };

static mane_error error;

static void expect(bool holds, const char *otherwise) {
    if (!holds) {
        (void)fprintf(stderr, "%s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

static void require(mane_status status) { expect(status == MANE_OK, error.message); }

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
    grow.count = 300;
    require(mane_groom_grow(body_def.mesh, &grow, &groom, &error));
    require(mane_body_create(world, &body_def, body, &error));
    hair.strands = mane_groom_strands(groom);
    hair.guides = 60;
    require(mane_salon_create(*body, &hair, NULL, &salon, &error));
    mane_groom_destroy(groom);
    mane_mannequin_destroy(mannequin);
    return salon;
}

// One of each shape, for the hair to swing into.
static void add_obstacles(mane_world *world) {
    const mane_collider colliders[] = {
        mane_sphere((mane_vec3){0.15f, 1.5f, 0}, 0.05f),
        mane_capsule((mane_vec3){-0.2f, 1.5f, -0.12f}, (mane_vec3){0.2f, 1.5f, -0.12f}, 0.03f),
        mane_plane((mane_vec3){-0.1f, 0, 0}, (mane_vec3){1, 0, 0})};
    mane_body_def def = mane_default_body_def();
    def.collider_count = COUNT(colliders);
    def.colliders = colliders;
    mane_body *body;
    require(mane_body_create(world, &def, &body, &error));
}

static void set_weather(mane_world *world) {
    mane_air air = mane_default_air();
    air.wind = (mane_vec3){3, 0, 1};
    air.gust = 0.5f;
    require(mane_world_set_air(world, &air, &error));
    mane_emitter shower = mane_shower((mane_dvec3){0, 1.8, 0}, (mane_vec3){0, -1, 0});
    mane_water water = mane_default_water();
    water.max_drops = 1000;
    water.emitter_count = 1;
    water.emitters = &shower;
    require(mane_world_set_water(world, &water, &error));
}

static void edit(mane_salon *salon, int frame) {
    const mane_brush brush = {{0.09, 1.45, 0}, 0.06f, {0, 0, 0}};
    const mane_brush crown = {{0.05, 1.65, 0}, 0.1f, {0, 0, 0}};
    const mane_vec3 down = {0, -1, 0};
    mane_soak soak = mane_default_soak();
    soak.normal = (mane_vec3){0, 0, -1};
    mane_spray spray = mane_default_spray();
    spray.colors[0] = (mane_vec3){1, 0.25f, 0};
    if (frame == 5)
        require(mane_hair_soak(mane_salon_hair(salon), &soak, &error));
    if (frame == 10)
        require(mane_salon_comb(salon, &brush, (mane_dvec3){0.2, 1.5, 0}, &error));
    if (frame == 20)
        require(mane_salon_cut(salon, (mane_dvec3){0, 1.42, 0}, down, &error));
    if (frame == 30)
        require(mane_salon_grow(salon, NULL, 0.04f, &error));
    if (frame == 35)
        require(mane_salon_curl(salon, &crown, 0.02f, 0.5f, &error));
    if (frame == 40)
        require(mane_salon_gel(salon, &crown, 0.5f, &error));
    if (frame == 45)
        require(mane_salon_spray(salon, &crown, &spray, &error));
    if (frame == 50)
        require(mane_salon_cut(salon, (mane_dvec3){0, 1.55, 0}, down, &error));
    if (frame == 55)
        expect(mane_salon_undo(salon), "there was no stroke to undo");
    mane_salon_end_stroke(salon);
}

// Adds what a host reads to the world's own hash, which covers only guides and drops.
static uint64_t hash_of(mane_world *world, mane_hair *hair) {
    static mane_vec3 points[MOST_POINTS];
    static float wetness[MOST_POINTS];
    const mane_strands *strands = mane_hair_strands(hair);
    size_t count = strands->offsets[strands->count];
    expect(count <= MOST_POINTS, "the hair has too many points");
    expect(mane_hair_is_wet(hair) && mane_world_drop_count(world), "the scene has no water");
    require(mane_hair_read_points(hair, NULL, points, sizeof *points, count, &error));
    require(mane_hair_read_wetness(hair, wetness, sizeof *wetness, count, &error));
    uint64_t hash = digest_bytes(mane_world_hash(world), points, count * sizeof *points);
    hash = digest_bytes(hash, wetness, count * sizeof *wetness);
    return digest_bytes(hash, strands->paint, count * sizeof *strands->paint);
}

static uint64_t play(mane_simd simd, uint32_t threads) {
    mane_world_def def = mane_default_world_def();
    def.simd = simd;
    def.threads = threads;
    mane_world *world;
    mane_body *body;
    require(mane_world_create(&def, &world, &error));
    mane_salon *salon = make_salon(world, &body);
    add_obstacles(world);
    set_weather(world);
    for (int frame = 0; frame < FRAMES; frame++) {
        mane_pose pose = mane_default_pose();
        pose.position.x = frame * (FRAMES - frame) / 8192.0;
        require(mane_body_set_pose(body, &pose, &error));
        edit(salon, frame);
        require(mane_world_step(world, 1 / 60.0, &error));
    }
    uint64_t hash = hash_of(world, mane_salon_hair(salon));
    mane_world_destroy(world);
    return hash;
}

static mane_simd simd_named(const char *name) {
    static const char *const names[] = {"best", "scalar", "sse2", "avx2", "wasm", "neon", "avx512"};
    size_t simd = 0;
    while (strcmp(name, names[simd]) != 0)
        expect(++simd < COUNT(names), "there is no such back end");
    return (mane_simd)simd;
}

int main(int count, char **words) {
    mane_simd simd = count > 1 ? simd_named(words[1]) : MANE_SIMD_BEST;
    uint32_t threads = count > 2 ? (uint32_t)strtoul(words[2], NULL, 10) : 1;
    printf("%016" PRIx64 "\n", play(simd, threads));
    return EXIT_SUCCESS;
}
