// Every way to use threads gives the bits of one thread. `make thread-test` runs this under
// ThreadSanitizer.
#include "ordeal.h"

#include <pthread.h>
#include <sched.h>

enum { STRANDS = 600, GUIDES = 120, MOST_POINTS = 64 * STRANDS };
enum { THREADS = 3, FRAMES = 60, SIDE = 96, SEEDS = 2 };

// One world, from its making to a picture of it.
typedef struct run {
    uint32_t seed, threads;
    mane_tasks tasks;
    bool in_halves;
    ordeal o;
    uint64_t hash;
    uint32_t refusals; // of calls in the middle of a step
    uint32_t most_drops;
    vec3 points[MOST_POINTS];
    float wetness[MOST_POINTS];
    mane_drop drops[ORDEAL_DROPS];
    uint8_t pixels[SIDE * SIDE * 4];
} run;

static figure model;
static uint64_t lone_hashes[SEEDS];

static void step_in_halves(run *r, double seconds) {
    ordeal *o = &r->o;
    mane_pose pose = mane_default_pose();
    ATTEMPT(o, mane_world_start_step, o->world, seconds);
    r->refusals += mane_body_set_pose(o->body, &pose, NULL) == MANE_ERROR_BUSY;
    r->refusals += mane_salon_keep_pose(o->salon, NULL) == MANE_ERROR_BUSY;
    sched_yield(); // so that the other threads get ahead
    mane_world_finish_step(o->world);
    ATTEMPT(o, mane_salon_step, o->salon, seconds);
}

static void read_back(run *r) {
    ordeal *o = &r->o;
    mane_pose local = mane_default_pose();
    ATTEMPT(o, mane_hair_read_points, o->hair, &local, r->points, sizeof(vec3), MOST_POINTS);
    ATTEMPT(o, mane_hair_read_wetness, o->hair, r->wetness, sizeof(float), MOST_POINTS);
    ATTEMPT(o, mane_world_read_drops, o->world, o->place, r->drops, ORDEAL_DROPS);
    r->most_drops = u_max(r->most_drops, mane_world_drop_count(o->world));
}

static void draw(run *r) {
    mane_strands posed = mane_strands_copy(mane_hair_strands(r->o.hair));
    posed.points = r->points;
    mane_picture_def picture = mane_default_picture_def();
    picture.width = picture.height = SIDE;
    picture.camera = v3(-0.6f, 1.56f, 0.92f);
    picture.target = v3(0, 1.43f, 0);
    picture.hair = &(mane_drawn_hair){.strands = &posed, .wetness = r->wetness};
    picture.meshes = &(mane_drawn_mesh){.mesh = model.mesh};
    picture.hair_count = picture.mesh_count = 1;
    picture.drops = r->drops;
    picture.drop_count = mane_world_drop_count(r->o.world);
    mane_renderer_def def = mane_default_renderer_def();
    def.threads = r->threads;
    def.tasks = r->tasks;
    mane_renderer *renderer = NULL;
    ATTEMPT(&r->o, mane_renderer_create, &def, &renderer);
    ATTEMPT(&r->o, mane_render, renderer, &picture, r->pixels, (size_t)4 * SIDE);
    mane_renderer_destroy(renderer);
}

// A second of the ordeal may bring no water and no stroke, so this brings both.
static void hurry(ordeal *o) {
    mane_emitter shower = mane_shower(from_head(o, v3(0, 0.25f, 0)), v3(0, -1, 0));
    mane_water water = mane_default_water();
    water.max_drops = ORDEAL_DROPS;
    water.emitters = &shower;
    water.emitter_count = 1;
    ATTEMPT(o, mane_world_set_water, o->world, &water);
    if (o->frames == FRAMES / 3)
        ATTEMPT(o, mane_hair_soak, o->hair, NULL);
    start_stroke(o);
    o->tool = o->frames % TOOL_COUNT;
    o->stroke_frames = 1;
}

static void *perform(void *argument) {
    run *r = argument;
    figure own = model;
    own.how.world.threads = r->threads;
    own.how.world.tasks = r->tasks;
    own.how.body.mesh_detail = 0.1f;
    own.how.hair.drape = false;
    r->o = ordeal_create(&own, r->seed);
    for (uint32_t frame = 0; frame < FRAMES && !r->o.status; frame++) {
        hurry(&r->o);
        double seconds = ordeal_meddle(&r->o);
        if (r->in_halves)
            step_in_halves(r, seconds);
        else
            ordeal_step(&r->o, seconds);
        read_back(r);
    }
    if (!r->o.status) {
        draw(r);
        r->hash = digest_bytes(mane_world_hash(r->o.world), r->points, sizeof r->points);
        r->hash = digest_bytes(r->hash, r->wetness, sizeof r->wetness);
        r->hash = digest_bytes(r->hash, r->pixels, sizeof r->pixels);
        ATTEMPT(&r->o, mane_world_start_step, r->o.world, 0.1); // for destroying to finish
    }
    mane_world_destroy(r->o.world);
    return r;
}

static run *run_create(uint32_t seed, uint32_t threads, bool in_halves) {
    run *r = calloc(1, sizeof *r);
    r->seed = seed;
    r->threads = threads;
    r->in_halves = in_halves;
    return r;
}

// Frees the run.
static uint64_t hash_of(run *r) {
    assert_ordeal_ok(&r->o);
    assert_int_equal(r->refusals, r->in_halves ? 2 * FRAMES : 0);
    assert_above(r->most_drops, 500);
    uint64_t hash = r->hash;
    free(r);
    return hash;
}

TEST(the_pool_gives_the_bits_of_one_thread) {
    assert_int_equal(hash_of(perform(run_create(0, THREADS, false))), lone_hashes[0]);
}

TEST(so_does_a_step_in_two_halves) {
    assert_int_equal(hash_of(perform(run_create(1, THREADS, true))), lone_hashes[1]);
}

// Such a body's field is filled in stages of its own.
static uint64_t hash_on_a_bending_mesh(uint32_t threads) {
    figure own = model;
    own.how.world.threads = threads;
    own.how.body.mesh_detail = 0.1f;
    own.how.body.deforms = true;
    own.how.hair.drape = false;
    scene s = figure_scene(&own);
    uint32_t count = own.mesh->vertex_count;
    vec3 *vertices = calloc(count, sizeof *vertices);
    for (int frame = 0; frame < 4; frame++) {
        for (uint32_t i = 0; i < count; i++) {
            vec3 p = own.mesh->positions[i];
            vertices[i] = v3_step(p, x_axis, 0.05f * (float)frame * (p.y - 1.3f));
        }
        assert_ok(mane_body_set_vertices(s.body, vertices, sizeof *vertices, count, NULL));
        scene_step(&s, 0.02, NULL);
    }
    uint64_t hash = points_hash(&s);
    free(vertices);
    scene_destroy(&s);
    return hash;
}

TEST(so_does_a_mesh_that_deforms) {
    assert_int_equal(hash_on_a_bending_mesh(THREADS), hash_on_a_bending_mesh(1));
}

// A host's task system, with a new thread for each call.
typedef struct errand {
    void (*run)(void *job);
    void *job;
    uint32_t count;
    pthread_t threads[THREADS];
} errand;

static void *run_errand(void *argument) {
    errand *e = argument;
    e->run(e->job);
    return NULL;
}

static void *start_errand(void *context, void (*call)(void *job), void *job, uint32_t count) {
    ++*(uint32_t *)context;
    errand *e = malloc(sizeof *e);
    *e = (errand){.run = call, .job = job, .count = count};
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(pthread_create(&e->threads[i], NULL, run_errand, e), 0);
    return e;
}

static void finish_errand(void *context, void *started) {
    (void)context;
    errand *e = started;
    for (uint32_t i = 0; i < e->count; i++)
        assert_int_equal(pthread_join(e->threads[i], NULL), 0);
    free(e);
}

TEST(so_does_a_hosts_task_system) {
    uint32_t errands = 0;
    run *r = run_create(0, THREADS, true);
    r->tasks = (mane_tasks){start_errand, finish_errand, &errands};
    assert_int_equal(hash_of(perform(r)), lone_hashes[0]);
    assert_above(errands, FRAMES);
}

// They share the mesh and the groom that they are made from.
TEST(so_do_two_worlds_on_two_threads) {
    pthread_t threads[SEEDS];
    void *runs[SEEDS];
    for (uint32_t i = 0; i < SEEDS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, perform, run_create(i, 1 + i, i)), 0);
    for (uint32_t i = 0; i < SEEDS; i++)
        assert_int_equal(pthread_join(threads[i], &runs[i]), 0);
    for (uint32_t i = 0; i < SEEDS; i++)
        assert_int_equal(hash_of(runs[i]), lone_hashes[i]);
}

// A thread that reads one hair again and again, in each way that uses the world's threads.
typedef struct reader {
    mane_hair *hair;
    uint64_t alone;
    uint32_t wrong;
    vec3 points[MOST_POINTS], sway[MOST_POINTS];
    float wetness[MOST_POINTS];
    mane_wet_point wet[MOST_POINTS];
} reader;

static uint64_t read_all(reader *r) {
    affine map;
    r->wrong += mane_hair_read_points(r->hair, NULL, r->points, sizeof(vec3), MOST_POINTS, NULL) ||
                mane_hair_read_sway(r->hair, NULL, &map, r->sway, MOST_POINTS, NULL) ||
                mane_hair_read_wetness(r->hair, r->wetness, sizeof(float), MOST_POINTS, NULL) ||
                mane_hair_read_wet_guides(r->hair, r->wet, MOST_POINTS, NULL);
    return digest_bytes(DIGEST_START, r->points, sizeof *r - offsetof(reader, points));
}

static void *keep_reading(void *argument) {
    reader *r = argument;
    for (int i = 0; i < 40; i++)
        r->wrong += read_all(r) != r->alone;
    return NULL;
}

TEST(threads_may_read_one_worlds_hairs_at_once) {
    enum { READERS = 3 }; // two of them share a hair
    figure own = model;
    own.how.world.threads = 2;
    own.how.body.mesh_detail = 0.1f;
    own.how.hair.drape = false;
    scene s = figure_scene(&own);
    reader *readers = calloc(READERS, sizeof *readers);
    readers[0].hair = readers[1].hair = s.hair;
    own.how.hair.strands = s.rest;
    own.how.hair.guides = GUIDES / 2;
    assert_ok(mane_hair_create(s.body, &own.how.hair, &readers[2].hair, NULL));
    assert_ok(mane_hair_soak(s.hair, NULL, NULL));
    scene_run(&s, 0.2, head_shaking);
    pthread_t threads[READERS];
    for (int i = 0; i < READERS; i++)
        readers[i].alone = read_all(&readers[i]);
    for (int i = 0; i < READERS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, keep_reading, &readers[i]), 0);
    for (int i = 0; i < READERS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < READERS; i++)
        assert_int_equal(readers[i].wrong, 0);
    free(readers);
    scene_destroy(&s);
}

static int run_alone(void **state) {
    (void)state;
    model = figure_create(MANE_STYLE_LONG, STRANDS, GUIDES);
    for (uint32_t i = 0; i < SEEDS; i++)
        lone_hashes[i] = hash_of(perform(run_create(i, 1, false)));
    return lone_hashes[0] == lone_hashes[1];
}

static int clear_up(void **state) {
    (void)state;
    figure_destroy(&model);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pool_gives_the_bits_of_one_thread),
        cmocka_unit_test(so_does_a_step_in_two_halves),
        cmocka_unit_test(so_does_a_mesh_that_deforms),
        cmocka_unit_test(so_does_a_hosts_task_system),
        cmocka_unit_test(so_do_two_worlds_on_two_threads),
        cmocka_unit_test(threads_may_read_one_worlds_hairs_at_once),
    };
    return cmocka_run_group_tests(tests, run_alone, clear_up);
}
