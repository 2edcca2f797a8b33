// The GPU's pictures beside the CPU's, through EGL with no display.
#include "salon.h"

#include "gl/offscreen.h"

enum { SIDE = 96, PIXELS = SIDE * SIDE };

static gl_renderer *gpu;
static mane_renderer *cpu;
static figure head;
static scene long_hair;

typedef struct pixel {
    uint8_t rgb[3], alpha;
} pixel;

typedef struct pair {
    pixel cpu[PIXELS], gpu[PIXELS];
} pair;

static mane_picture_def picture_of(vec3 camera, vec3 target) {
    mane_picture_def picture = mane_default_picture_def();
    picture.width = picture.height = SIDE;
    picture.camera = camera;
    picture.target = target;
    picture.transparent = true;
    return picture;
}

// What the CPU makes of the water in a hair, which the GPU must find from the guides.
static void read_wet_hair(scene *s, mane_drawn_hair *drawn) {
    static float wetness[2000];
    assert_ok(mane_hair_read_points(s->hair, NULL, s->points, sizeof(vec3), s->point_count, NULL));
    assert_ok(mane_hair_read_wetness(s->hair, wetness, sizeof(float), COUNT(wetness), NULL));
    drawn->wetness = wetness;
}

// `drawn` gives the look, and may give strands with values per point.
static pair draw_both(scene *s, mane_drawn_hair drawn, mane_picture_def picture, bool skinned) {
    pair made;
    mane_error error = {0};
    mane_strands posed = drawn.strands ? *drawn.strands : *s->rest;
    place_as_a_gpu_would(s, s->points);
    posed.points = s->points;
    drawn.strands = &posed;
    drawn.rest_points = s->rest->points;
    picture.hair = &drawn;
    picture.hair_count = 1;
    gl_hair *hair = gl_hair_create(s->hair, &drawn, skinned, &error);
    if (mane_hair_is_wet(s->hair))
        read_wet_hair(s, &drawn);
    assert_ok(mane_render(cpu, &picture, (uint8_t *)made.cpu, 4 * SIDE, NULL));
    gl_mesh *mesh = picture.mesh_count ? gl_mesh_create(picture.meshes, &error) : NULL;
    if (error.status ||
        !gl_offscreen_draw(gpu, &(gl_scene){&picture, &hair, &mesh}, (uint8_t *)made.gpu, &error))
        fail_msg("%s", error.message);
    gl_hair_destroy(hair);
    gl_mesh_destroy(mesh);
    return made;
}

// Over the pixels that `mask` has nearly opaque.
static void assert_same_color(const pair *both, const pair *mask, const char *name) {
    double ratios[3];
    for (int k = 0; k < 3; k++) {
        double on_cpu = 0, on_gpu = 0;
        for (int i = 0; i < PIXELS; i++)
            if (mask->cpu[i].alpha > 230) {
                on_cpu += linear_of(both->cpu[i].rgb[k]);
                on_gpu += linear_of(both->gpu[i].rgb[k]);
            }
        ratios[k] = on_gpu / on_cpu;
    }
    print_message("%s: GPU over CPU is %.3f %.3f %.3f\n", name, ratios[0], ratios[1], ratios[2]);
    for (int k = 0; k < 3; k++)
        assert_near(ratios[k], 1, 0.15);
}

// The share of the coverage that is in one picture and not in the other.
static double mismatch(const pixel *a, const pixel *b) {
    double apart = 0, total = 0;
    for (int i = 0; i < PIXELS; i++) {
        apart += abs(a[i].alpha - b[i].alpha);
        total += fmax(a[i].alpha, b[i].alpha);
    }
    assert_above(total, 255 * 100);
    return apart / total;
}

static double mismatch_of(const pair *both) { return mismatch(both->cpu, both->gpu); }

static mane_look wide_look(float melanin) {
    mane_look look = mane_default_look();
    look.melanin = melanin;
    look.width = 1e-3f; // for few strands to make a full head
    return look;
}

// From behind, where hair hides the body wherever there is any.
static mane_picture_def back_view(void) {
    return picture_of(v3(0.15f, 1.6f, -0.95f), v3(0, 1.46f, 0));
}

static void check_look(const char *name, mane_look look, const mane_light *lights) {
    static pair mask;
    static bool masked;
    mane_picture_def picture = back_view();
    if (!masked) {
        mane_look plain = wide_look(1);
        mask = draw_both(&long_hair, (mane_drawn_hair){.look = &plain}, picture, false);
        masked = true;
    }
    picture.meshes = &(mane_drawn_mesh){.mesh = head.mesh};
    picture.mesh_count = 1;
    picture.lights = lights;
    picture.light_count = 2;
    pair both = draw_both(&long_hair, (mane_drawn_hair){.look = &look}, picture, false);
    assert_same_color(&both, &mask, name);
}

TEST(pigments_look_as_they_do_on_the_cpu) {
    check_look("brown", wide_look(0.7f), NULL);
    check_look("blond", wide_look(0.25f), NULL);
    mane_look look = wide_look(0.9f);
    look.grey = 0.3f;
    look.tip_length = 0.7f;
    look.tip_dyed = true;
    look.tip_color = v3(0.2f, 0.3f, 0.8f);
    check_look("grey, with blue tips", look, NULL);
}

TEST(wet_and_toon_hair_look_as_they_do_on_the_cpu) {
    mane_look look = wide_look(0.4f);
    look.wetness = 1;
    check_look("wet", look, NULL);
    look = wide_look(0.4f);
    look.toon = true;
    check_look("toon", look, NULL);
}

TEST(lights_fall_as_they_do_on_the_cpu) {
    mane_light lights[] = {{MANE_SUN, {0.5f, 0.4f, 1}, {1, 1, 1}, 5},
                           {MANE_AMBIENT, .color = {1, 1, 1}, 0.05f}};
    check_look("backlit", wide_look(0.4f), lights);
    lights[0] = (mane_light){MANE_POINT_LIGHT, {0.3f, 1.8f, -0.5f}, {1, 1, 1}, 1.5f};
    check_look("point light", wide_look(0.4f), lights);
    lights[0].strength = 0;
    lights[1].strength = 1;
    check_look("ambient", wide_look(0.4f), lights);
}

TEST(an_environment_lights_as_it_does_on_the_cpu) {
    mane_environment environment = {1,
                                    {{{0.6f, 0.48f, -0.64f}, {2, 1, 0.5f}, 0.2f}},
                                    {{0.4f, 0.4f, 0.6f}, [3] = {0, -0.3f, 0.4f}}};
    mane_look look = wide_look(0.4f);
    mane_picture_def picture = back_view();
    picture.environment = &environment;
    picture.meshes = &(mane_drawn_mesh){.mesh = head.mesh};
    picture.mesh_count = 1;
    pair both = draw_both(&long_hair, (mane_drawn_hair){.look = &look}, picture, false);
    assert_same_color(&both, &both, "environment");
}

TEST(hair_shadows_a_textured_floor_as_on_the_cpu) {
    static const vec3 corners[] = {{-1, 1.1f, -1}, {-1, 1.1f, 1}, {1, 1.1f, 1}, {1, 1.1f, -1}};
    static const mane_vec2 uvs[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    mane_mesh floor = {sizeof floor, 4, 2, corners, indices, .uvs = uvs};
    mane_surface surface = mane_default_surface();
    surface.texture = (mane_texture){1, 1, (const uint8_t[]){255, 180, 120, 255}};
    mane_look look = wide_look(0.7f);
    mane_picture_def picture = picture_of(v3(0.45f, 1.7f, 0.01f), v3(0.45f, 1.1f, 0));
    picture.lights = &(mane_light){MANE_SUN, {-1, 1, 0}, {1, 1, 1}, 6};
    picture.meshes = &(mane_drawn_mesh){&floor, &surface};
    picture.light_count = picture.mesh_count = 1;
    pair both = draw_both(&long_hair, (mane_drawn_hair){.look = &look}, picture, false);
    assert_same_color(&both, &both, "floor");
    int shaded = 0, agreed = 0;
    for (int i = 0; i < PIXELS; i++) {
        shaded += both.cpu[i].rgb[0] < 90;
        agreed += (both.cpu[i].rgb[0] < 90) == (both.gpu[i].rgb[0] < 90);
    }
    assert_between(shaded, 0.2 * PIXELS, 0.8 * PIXELS);
    assert_above(agreed, 0.95 * PIXELS);
}

// Strands of 1 to 12 points, that hang from a level square.
static tuft ragged_tuft(void) {
    enum { ACROSS = 12, STRANDS = ACROSS * ACROSS };
    tuft made = tuft_create(STRANDS, 11);
    for (uint32_t i = 0; i < STRANDS; i++) {
        uint32_t points = i == 5 ? 1 : 6 + i % 7, row = i / ACROSS;
        vec3 root = v3(0.012f * (float)(i % ACROSS) - 0.07f, 0, 0.012f * (float)row - 0.07f);
        made.offsets[i + 1] = made.offsets[i] + points;
        for (uint32_t k = 0; k < points; k++)
            made.points[made.offsets[i] + k] =
                v3_step(root, v3(0, -0.2f, 0), (float)k / (float)u_max(points - 1, 1));
    }
    return made;
}

static pair draw_tuft(scene *s, mane_drawn_hair drawn, bool skinned) {
    mane_look look = wide_look(0.5f);
    look.variation = 0;
    drawn.look = &look;
    return draw_both(s, drawn, picture_of(v3(0.1f, 0, 0.8f), v3(0, -0.1f, 0)), skinned);
}

static scene tuft_scene(setup how) {
    how.hair.guides = 60;
    how.hair.hold = 1;
    how.air.wind = v3(1, 0, 0);
    return scene_create(how, ragged_tuft());
}

TEST(moving_followers_cover_the_same_pixels) {
    scene s = tuft_scene(bare_setup());
    pair still = draw_tuft(&s, (mane_drawn_hair){0}, false);
    scene_run(&s, 0.3, NULL);
    mane_pose pose = pose_at(0.02, 0, 0, q_about(v3(0, 0, 1), -0.2));
    assert_ok(mane_body_set_pose(s.body, &pose, NULL));
    pair moved = draw_tuft(&s, (mane_drawn_hair){0}, false);
    assert_below(mismatch_of(&still), 0.04);
    assert_below(mismatch_of(&moved), 0.08);
    assert_above(mismatch(still.gpu, moved.gpu), 0.3);
    scene_destroy(&s);
}

TEST(skinned_followers_cover_the_same_pixels) {
    static const uint32_t indices[] = {0, 1, 2};
    static const vec3 rest[] = {{-1, 0.1f, -1}, {0, 0.1f, 1}, {1, 0.1f, -1}};
    static const vec3 moved[] = {{-1.3f, -0.3f, -1}, {0, 0.1f, 1}, {1.3f, 0.5f, -1}};
    mane_mesh ceiling = {sizeof ceiling, 3, 1, rest, .indices = indices};
    setup how = bare_setup();
    how.body.mesh = &ceiling;
    how.body.deforms = true;
    how.body.mesh_detail = 0.05f;
    scene s = tuft_scene(how);
    pair still = draw_tuft(&s, (mane_drawn_hair){0}, true);
    assert_ok(mane_body_set_vertices(s.body, moved, sizeof(vec3), 3, NULL));
    scene_run(&s, 0.05, NULL);
    pair bent = draw_tuft(&s, (mane_drawn_hair){0}, true);
    assert_below(mismatch_of(&bent), 0.08);
    assert_above(mismatch(still.gpu, bent.gpu), 0.3);
    scene_destroy(&s);
}

TEST(points_have_their_own_widths_opacities_colors_and_wetness) {
    enum { MOST = 2000 };
    static float widths[MOST], opacities[MOST], wetness[MOST];
    static vec3 colors[MOST];
    scene s = tuft_scene(bare_setup());
    for (uint32_t i = 0; i < s.point_count; i++) {
        vec3 point = s.rest->points[i];
        widths[i] = 1e-3f - 0.03f * point.y;
        opacities[i] = point.x < 0 ? 0.1f : 1;
        wetness[i] = point.y < -0.05f;
        colors[i] = v3(0.2f, 0.3f, 0.3f - 3 * point.y);
    }
    mane_strands strands = *s.rest;
    strands.widths = widths;
    strands.opacities = opacities;
    strands.colors = colors;
    pair both = draw_tuft(&s, (mane_drawn_hair){&strands, .wetness = wetness}, false);
    assert_below(mismatch_of(&both), 0.05);
    assert_same_color(&both, &both, "per point");
    scene_destroy(&s);
}

TEST(wet_followers_close_in_and_darken_as_on_the_cpu) {
    setup how = bare_setup();
    how.hair.guides = 12;
    how.hair.hold = 1;
    scene s = scene_create(how, ragged_tuft());
    pair dry = draw_tuft(&s, (mane_drawn_hair){0}, false);
    assert_ok(mane_hair_soak(s.hair, NULL, NULL));
    scene_run(&s, 1, NULL);
    pair wet = draw_tuft(&s, (mane_drawn_hair){0}, false);
    print_message("wet: %.3f apart, and %.3f from dry\n", mismatch_of(&wet),
                  mismatch(dry.gpu, wet.gpu));
    assert_below(mismatch_of(&wet), 0.1);
    assert_above(mismatch(dry.gpu, wet.gpu), 0.3);
    assert_same_color(&wet, &wet, "soaked");
    scene_destroy(&s);
}

// The sum of the differences between two pictures, as if they were laid on black.
static double difference(const pixel *a, const pixel *b) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++)
        for (int k = 0; k < 3; k++)
            sum += abs(a[i].rgb[k] * a[i].alpha - b[i].rgb[k] * b[i].alpha);
    return sum;
}

// What water changes in the CPU's picture, it must change in the GPU's.
static void check_water(const char *name, mane_picture_def picture) {
    mane_look look = wide_look(0.7f);
    picture.meshes = &(mane_drawn_mesh){.mesh = head.mesh};
    picture.mesh_count = 1;
    pair wet = draw_both(&long_hair, (mane_drawn_hair){.look = &look}, picture, false);
    picture.drop_count = picture.pool_count = 0;
    pair dry = draw_both(&long_hair, (mane_drawn_hair){.look = &look}, picture, false);
    double added = difference(wet.cpu, wet.gpu) - difference(dry.cpu, dry.gpu);
    print_message("%s: %.3f apart\n", name, added / difference(wet.cpu, dry.cpu));
    assert_below(added, 0.1 * difference(wet.cpu, dry.cpu));
    assert_near(difference(wet.gpu, dry.gpu) / difference(wet.cpu, dry.cpu), 1, 0.1);
}

TEST(drops_and_pools_look_as_they_do_on_the_cpu) {
    mane_drop drops[300];
    rng random = rng_stream(1, 0);
    mane_picture_def picture = back_view();
    for (size_t i = 0; i < COUNT(drops); i++) {
        drops[i] = (mane_drop){v3_step(picture.target, rng_in_ball(&random), 0.25f), .radius = 0};
        drops[i].velocity = v3_scale(rng_in_ball(&random), 10);
        drops[i].radius = rng_between(&random, 0.002f, 0.012f);
    }
    picture.drops = drops;
    picture.drop_count = COUNT(drops);
    check_water("drops", picture);
    picture.drop_count = 0;
    picture.pools = &(mane_pool){{0, 1.45, 0}, .radius = 0.22f, .depth = 0.2f};
    picture.pool_count = 1;
    check_water("pool", picture);
}

// Draws one hair, if there is any, from its points.
static pair draw_from_points(const mane_picture_def *picture) {
    pair made;
    mane_error error = {0};
    gl_hair *hair = picture->hair_count ? gl_hair_from_points(picture->hair, &error) : NULL;
    gl_mesh *mesh = picture->mesh_count ? gl_mesh_create(picture->meshes, &error) : NULL;
    assert_ok(mane_render(cpu, picture, (uint8_t *)made.cpu, 4 * SIDE, NULL));
    if (error.status ||
        !gl_offscreen_draw(gpu, &(gl_scene){picture, &hair, &mesh}, (uint8_t *)made.gpu, &error))
        fail_msg("%s", error.message);
    gl_hair_destroy(hair);
    gl_mesh_destroy(mesh);
    return made;
}

static const vec3 WALL_CORNERS[] = {
    {-0.1f, -0.1f, 0}, {0.1f, -0.1f, 0}, {-0.1f, 0.1f, 0}, {0.1f, 0.1f, 0}};
static const mane_mesh WALL = {sizeof WALL,
                               4,
                               2,
                               WALL_CORNERS,
                               (const uint32_t[]){0, 1, 2, 2, 1, 3},
                               .uvs = (const mane_vec2[]){{0, 1}, {1, 1}, {0, 0}, {1, 0}}};

// What a change does to the CPU's picture, it must do to the GPU's.
static void assert_same_change(const pair *before, const pair *after, const char *name) {
    double change = difference(before->cpu, after->cpu);
    double added = difference(after->cpu, after->gpu) - difference(before->cpu, before->gpu);
    print_message("%s: %.3f apart\n", name, added / change);
    assert_above(change, 255 * PIXELS);
    assert_below(added, 0.1 * change);
}

TEST(alpha_normal_maps_and_holdouts_look_as_they_do_on_the_cpu) {
    static const uint8_t texels[] = {200, 90,  220, 255, 60, 128, 230, 20,
                                     128, 220, 210, 90,  90, 40,  200, 200};
    mane_surface plain = mane_default_surface(), surface;
    plain.texture = (mane_texture){2, 2, texels};
    mane_picture_def picture = picture_of(v3(0.1f, 0.05f, 0.4f), v3(0, 0, 0));
    picture.meshes = &(mane_drawn_mesh){&WALL, &surface};
    picture.mesh_count = 1;
    surface = plain;
    pair before = draw_from_points(&picture);
    const char *names[] = {"normal map", "mask", "blend", "holdout"};
    for (int i = 0; i < 4; i++) {
        surface = plain;
        surface.normal_map = i == 0 ? plain.texture : plain.normal_map;
        surface.alpha_mode = i < 3 ? (mane_alpha_mode)i : MANE_ALPHA_OPAQUE;
        surface.holdout = i == 3;
        pair after = draw_from_points(&picture);
        assert_same_change(&before, &after, names[i]);
    }
}

TEST(roots_darken_the_skin_as_on_the_cpu) {
    enum { STRANDS = 1500 };
    static vec3 points[STRANDS][2];
    static uint32_t offsets[STRANDS + 1];
    rng random = rng_stream(2, 0);
    for (uint32_t i = 0; i < STRANDS; i++) {
        vec3 root = v3_scale(rng_in_ball(&random), 0.04f);
        points[i][0] = v3(root.x, root.y, i % 4 ? 0 : 0.02f);
        points[i][1] = v3_add(points[i][0], v3(0, -0.001f, 0.003f));
        offsets[i + 1] = 2 * i + 2;
    }
    mane_look look = mane_default_look();
    mane_picture_def picture = picture_of(v3(0.06f, 0.03f, 0.17f), v3(0, 0, 0));
    picture.meshes = &(mane_drawn_mesh){.mesh = &WALL};
    picture.hair = &(mane_drawn_hair){
        .strands = &(mane_strands){sizeof(mane_strands), STRANDS, offsets, .points = points[0]},
        .look = &look};
    picture.mesh_count = picture.hair_count = 1;
    pair shaded = draw_from_points(&picture);
    look.scalp_shade = 0;
    pair bare = draw_from_points(&picture);
    assert_same_change(&bare, &shaded, "roots");
    assert_near(difference(bare.gpu, shaded.gpu) / difference(bare.cpu, shaded.cpu), 1, 0.1);
}

TEST(painted_hair_is_drawn_from_its_points) {
    mane_strands strands = *long_hair.rest;
    mane_rgba *paint = calloc(long_hair.point_count, sizeof *paint);
    assert_non_null(paint);
    for (uint32_t i = 0; i < long_hair.point_count; i++)
        paint[i] = (mane_rgba){255, 60, 200, strands.points[i].y < 1.5f ? 255 : 0};
    strands.paint = paint;
    mane_look look = wide_look(0.9f);
    mane_picture_def picture = back_view();
    picture.hair = &(mane_drawn_hair){.strands = &strands, .look = &look};
    picture.hair_count = 1;
    pair both = draw_from_points(&picture);
    free(paint);
    assert_same_color(&both, &both, "painted");
    assert_near(mismatch_of(&both), 0, 0.1);
}

// The CPU draws the points that are read back, and the GPU places its own from the guides.
static pair draw_edited(chair *c, gl_hair *hair, const mane_look *look) {
    pair made;
    mane_error error = {0};
    chair_read(c);
    mane_strands posed = mane_strands_copy(c->s.rest);
    posed.points = c->s.points;
    mane_picture_def picture = back_view();
    picture.hair =
        &(mane_drawn_hair){.strands = &posed, .look = look, .rest_points = c->s.rest->points};
    picture.hair_count = 1;
    assert_ok(mane_render(cpu, &picture, (uint8_t *)made.cpu, 4 * SIDE, NULL));
    if (!gl_hair_update(hair, NULL, &error) ||
        !gl_offscreen_draw(gpu, &(gl_scene){&picture, &hair, NULL}, (uint8_t *)made.gpu, &error))
        fail_msg("%s", error.message);
    return made;
}

// Each bone starts at its joint, and points to the next.
static void check_bones(const chair *c) {
    static affine bones[5000];
    uint32_t count, total = 0;
    const uint32_t *guides = mane_hair_guides(c->s.hair, &count), *offsets = c->s.rest->offsets;
    for (uint32_t g = 0; g < count; g++)
        total += offsets[guides[g] + 1] - offsets[guides[g]] - 1;
    assert_true(total <= COUNT(bones));
    assert_int_not_equal(mane_hair_read_bones(c->s.hair, NULL, bones, total - 1, NULL), MANE_OK);
    assert_ok(mane_hair_read_bones(c->s.hair, NULL, bones, total, NULL));
    const affine *bone = bones;
    for (uint32_t g = 0; g < count; g++)
        for (uint32_t p = offsets[guides[g]]; p + 1 < offsets[guides[g] + 1]; p++, bone++) {
            const vec3 *points = c->s.points + p;
            vec3 end = v3_step(bone->origin, bone->z, v3_distance(points[0], points[1]));
            assert_below(v3_distance(bone->origin, points[0]), 2e-6);
            assert_below(v3_distance(end, points[1]), 2e-6);
        }
}

// How far the formula of gpu.h puts the mean point from where it is read.
static double mean_gpu_error(const chair *c) {
    vec3 *points = calloc(c->s.point_count, sizeof *points);
    place_as_a_gpu_would(&c->s, points);
    double sum = 0;
    for (uint32_t p = 0; p < c->s.point_count; p++)
        sum += v3_distance(points[p], c->s.points[p]);
    free(points);
    return sum / c->s.point_count;
}

TEST(one_hair_is_cut_and_painted_then_read_as_bones_lowered_in_detail_drawn_and_rolled_back) {
    setup how = head.how;
    how.hair.detail_levels = 2;
    how.air.wind = v3(1.5f, 0, 0);
    chair c = chair_of(how, NULL, mane_groom_strands(head.groom));
    assert_ptr_equal(mane_hair_salon(c.s.hair), c.salon);
    assert_null(mane_hair_salon(long_hair.hair));
    mane_error error;
    mane_look look = wide_look(0.9f);
    gl_hair *hair = gl_hair_create(c.s.hair, &(mane_drawn_hair){.strands = c.s.rest, .look = &look},
                                   false, &error);
    assert_non_null(hair);
    chair_run(&c, 0.3, NULL);
    size_t size = mane_world_state_size(c.s.world);
    void *uncut = malloc(size);
    assert_ok(mane_world_save_state(c.s.world, uncut, size, NULL));
    pair before = draw_edited(&c, hair, &look);
    uint64_t hash = points_hash(&c.s);

    mane_spray spray = mane_default_spray();
    spray.colors[0] = v3(0.1f, 0.2f, 1);
    assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0, 1.47, 0}, v3(0.4f, -1, 0), NULL));
    assert_ok(mane_salon_spray(c.salon, NULL, &spray, NULL));
    chair_run(&c, 0.2, NULL);
    check_bones(&c);
    assert_ok(mane_salon_grow(c.salon, NULL, 0.04f, NULL));
    chair_read(&c);
    check_bones(&c);

    assert_ok(mane_hair_set_detail(c.s.hair, 1, NULL));
    chair_run(&c, 0.6, NULL);
    static affine bones[5000];
    assert_ok(mane_hair_read_bones(c.s.hair, NULL, bones, COUNT(bones), NULL));
    assert_below(mean_gpu_error(&c), 1e-4);
    pair edited = draw_edited(&c, hair, &look);
    assert_same_color(&edited, &edited, "cut and painted");
    assert_below(mismatch_of(&edited), 0.03);
    assert_above(mismatch(edited.gpu, before.gpu), 0.2);
    assert_above(mane_salon_clippings(c.salon, far(origin))->count, 100);
    assert_ok(mane_hair_soak(c.s.hair, NULL, NULL));
    chair_run(&c, 0.5, NULL);
    pair wet = draw_edited(&c, hair, &look);
    print_message("cut and wet: %.3f apart, and %.3f from dry\n", mismatch_of(&wet),
                  mismatch(wet.gpu, edited.gpu));
    assert_below(mismatch_of(&wet), 0.06);

    assert_ok(mane_world_restore_state(c.s.world, uncut, size, NULL));
    pair after = draw_edited(&c, hair, &look);
    assert_int_equal(points_hash(&c.s), hash);
    assert_memory_equal(&after, &before, sizeof after);
    assert_int_equal(mane_salon_clippings(c.salon, far(origin))->count, 0);
    free(uncut);
    gl_hair_destroy(hair);
    scene_destroy(&c.s);
}

static void assert_same_pixels(const pair *both) {
    int apart = 0;
    for (int i = 0; i < PIXELS; i++)
        for (int k = 0; k < 3; k++)
            apart += abs(both->cpu[i].rgb[k] - both->gpu[i].rgb[k]) > 24;
    assert_near(apart, 0, 0.01 * 3 * PIXELS);
}

// A back lock before the wall, a bare root, and a front lock behind it that ends in a sliver.
TEST(locks_look_as_they_do_on_the_cpu) {
    static const vec3 points[] = {{-0.06f, -0.1f, 0.01f},  {-0.06f, 0, 0.01f},
                                  {0, 0.11f, 0.01f},       {0, 0, 0},
                                  {0.06f, -0.1f, -0.01f},  {0.05f, 0, -0.01f},
                                  {-0.04f, 0.08f, -0.01f}, {-0.04f, 0.08001f, -0.01f}};
    static const mane_rgba texels[12] = {[1] = {0, 90, 255, 255}, [11] = {40, 255, 40, 200}};
    static const mane_rgba paint[8] = {[5] = {255, 0, 255, 255}};
    static const uint8_t image[] = {255, 255, 255, 0,   90,  90,  90,  255,
                                    200, 200, 200, 255, 255, 255, 255, 255};
    static const vec3 corners[] = {{-1, 0, 0}, {0, -1, 0}, {1, 0, 0}};
    mane_mesh wall = {sizeof wall, 3, 1, corners, .indices = (const uint32_t[]){0, 1, 2}};
    mane_strands strands = {sizeof strands, 3, (const uint32_t[]){0, 3, 4, 8}, points,
                            .paint = paint};
    mane_surface surface = mane_default_surface();
    mane_lock_look look = mane_default_lock_look();
    mane_picture_def picture = picture_of(v3(0, 0, 0.5f), v3(0, 0, 0));
    picture.transparent = false;
    picture.meshes = &(mane_drawn_mesh){&wall, &surface};
    picture.locks =
        &(mane_drawn_locks){&strands, &look, &(mane_lock_paint){2, 2, 0.2f, texels},
                            (const float[8]){1, 1}, .front = (const bool[]){false, false, true}};
    picture.mesh_count = picture.lock_set_count = 1;
    surface.unlit = true;
    for (int i = 0; i < 3; i++) {
        surface.head = i > 0;
        if (i == 2)
            look.tip_mask = look.pattern = (mane_texture){2, 2, image};
        pair both = draw_from_points(&picture);
        assert_same_pixels(&both);
    }
}

static int set_up(void **state) {
    (void)state;
    mane_error error;
    gpu = gl_offscreen_open(&error) ? gl_renderer_create(&error) : NULL;
    if (!gpu)
        fail_msg("%s", error.message);
    assert_ok(mane_renderer_create(NULL, &cpu, NULL));
    head = figure_create(MANE_STYLE_LONG, 1500, 100);
    head.how.hair.drape = false;
    head.how.hair.volume = 0;
    head.how.body.mesh = NULL;
    long_hair = figure_scene(&head);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    scene_destroy(&long_hair);
    figure_destroy(&head);
    mane_renderer_destroy(cpu);
    gl_renderer_destroy(gpu);
    gl_offscreen_close();
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pigments_look_as_they_do_on_the_cpu),
        cmocka_unit_test(wet_and_toon_hair_look_as_they_do_on_the_cpu),
        cmocka_unit_test(lights_fall_as_they_do_on_the_cpu),
        cmocka_unit_test(an_environment_lights_as_it_does_on_the_cpu),
        cmocka_unit_test(alpha_normal_maps_and_holdouts_look_as_they_do_on_the_cpu),
        cmocka_unit_test(roots_darken_the_skin_as_on_the_cpu),
        cmocka_unit_test(hair_shadows_a_textured_floor_as_on_the_cpu),
        cmocka_unit_test(moving_followers_cover_the_same_pixels),
        cmocka_unit_test(skinned_followers_cover_the_same_pixels),
        cmocka_unit_test(points_have_their_own_widths_opacities_colors_and_wetness),
        cmocka_unit_test(wet_followers_close_in_and_darken_as_on_the_cpu),
        cmocka_unit_test(drops_and_pools_look_as_they_do_on_the_cpu),
        cmocka_unit_test(painted_hair_is_drawn_from_its_points),
        cmocka_unit_test(
            one_hair_is_cut_and_painted_then_read_as_bones_lowered_in_detail_drawn_and_rolled_back),
        cmocka_unit_test(locks_look_as_they_do_on_the_cpu),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
