// OpenRaster files, through mane sway.
#include "pictures.h"

#include <unistd.h>
#include <zip.h>

static const mane_rgba red = {200, 40, 0, 255}, blue = {0, 100, 240, 255}, clear = {0};

// Stored and not deflated, so that a test can spoil a known byte.
static void add_file(zip_t *archive, const char *name, const char *path) {
    zip_int64_t index = zip_file_add(archive, name, zip_source_file(archive, path, 0, 0), 0);
    assert_int_equal(zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_STORE, 0), 0);
}

// a.ora, with squares of 20 pixels: red, blue, and red in a clear margin of 10.
static void write_xml(const char *xml) {
    write_text("stack.xml", xml);
    write_patch("red.png", 20, 20, 0, red);
    write_patch("blue.png", 20, 20, 0, blue);
    write_patch("padded.png", 20, 20, 10, red);
    write_patch("empty.png", 20, 20, 0, clear);
    zip_t *archive = zip_open("a.ora", ZIP_CREATE | ZIP_TRUNCATE, NULL);
    add_file(archive, "stack.xml", "stack.xml");
    add_file(archive, "data/red.png", "red.png");
    add_file(archive, "data/bleu \xc3\xa9.png", "blue.png");
    add_file(archive, "data/padded.png", "padded.png");
    add_file(archive, "data/empty.png", "empty.png");
    assert_int_equal(zip_close(archive), 0);
}
#define RED "src='data/red.png'"
#define BLUE "src='data/bleu &#233;.png'"

static void write_stack(const char *layers) {
    static char xml[1 << 16];
    (void)snprintf(xml, sizeof xml,
                   "<?xml version='1.0' encoding='UTF-8'?>\n"
                   "<image version='0.0.5' w='64' h='64'><stack name='root'>%s</stack></image>",
                   layers);
    write_xml(xml);
}

// Half a second in.
static struct picture draw(const char *layers) {
    write_stack(layers);
    run_ok("sway a.ora --set fps=2 --frames 1 -o a.png");
    return read_picture("a.png");
}

static void assert_pixel(const struct picture *picture, int x, int y, mane_rgba color) {
    const uint8_t *pixel = picture->pixels[y][x], wanted[] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++)
        if (abs(pixel[i] - wanted[i]) > 1)
            fail_msg("channel %d at %d, %d is %d, not %d", i, x, y, pixel[i], wanted[i]);
}

TEST(layers_lie_top_first_with_their_offsets_opacity_and_visibility) {
    struct picture picture = draw("<layer " RED " x='40' y='40' visibility='hidden'/>"
                                  "<layer src='data/empty.png'/>"
                                  "<layer " BLUE " x='10' y='5' opacity='0.5'/>"
                                  "<layer src='data/padded.png' x='-15' y='-12'/>");
    assert_pixel(&picture, 0, 0, red);
    assert_pixel(&picture, 14, 17, (mane_rgba){100, 70, 120, 255});
    assert_pixel(&picture, 15, 17, (mane_rgba){0, 100, 240, 128});
    assert_pixel(&picture, 9, 18, clear);
    assert_pixel(&picture, 50, 50, clear);
    assert_contains(complained, "no layer moves");
}

TEST(a_group_fades_as_one_and_its_offset_is_ignored) {
    struct picture picture =
        draw("<stack visibility='hidden'><layer " RED " x='40' composite-op='krita:erase'/>"
             "<layer src='gone.png'/><filter/></stack><stack/>"
             "<stack opacity='0.5' isolation='auto' x='30' y='30'>"
             "<stack><layer " BLUE " x='10'/></stack><layer " RED "/></stack>");
    assert_pixel(&picture, 5, 5, (mane_rgba){200, 40, 0, 128});
    assert_pixel(&picture, 15, 5, (mane_rgba){0, 100, 240, 128});
    assert_pixel(&picture, 45, 5, clear);
}

TEST(a_blend_reaches_out_of_its_group_only_if_that_is_not_isolated) {
    struct picture picture =
        draw("<stack isolation='auto'><layer " BLUE " y='-10' composite-op='svg:multiply'/></stack>"
             "<stack><layer " BLUE " y='10' composite-op='svg:multiply'/></stack><layer " RED "/>");
    assert_pixel(&picture, 5, 5, (mane_rgba){0, 40 * 100 / 255, 0, 255});
    assert_pixel(&picture, 5, 15, blue);
    draw("<layer " BLUE " composite-op='svg:multiply'/>");
    run_ok("sway a.ora --set background=[1,0,0] --frames 0 -o a.png");
    picture = read_picture("a.png");
    assert_pixel(&picture, 5, 5, blue);
}

TEST(each_composite_op_is_the_blend_of_its_name) {
    static const struct {
        const char *name;
        mane_rgba color; // of blue over red, by W3C's formulas
    } ops[] = {
        {"src-over", {70, 79, 157, 235}},    {"multiply", {70, 35, 31, 235}},
        {"screen", {174, 92, 157, 235}},     {"overlay", {145, 43, 31, 235}},
        {"darken", {70, 48, 31, 235}},       {"lighten", {174, 79, 157, 235}},
        {"color-dodge", {174, 61, 31, 235}}, {"color-burn", {70, 27, 31, 235}},
        {"hard-light", {70, 43, 149, 235}},  {"soft-light", {151, 44, 31, 235}},
        {"difference", {174, 58, 157, 235}}, {"hue", {76, 77, 142, 235}},
        {"saturation", {174, 48, 31, 235}},  {"color", {70, 78, 154, 235}},
        {"luminosity", {175, 49, 32, 235}},  {"plus", {160, 92, 144, 255}},
        {"dst-in", {200, 40, 0, 122}},       {"dst-out", {200, 40, 0, 82}},
        {"src-atop", {80, 76, 144, 204}},    {"dst-atop", {160, 52, 48, 153}},
    };
    for (size_t i = 0; i < COUNT(ops); i++) {
        char layers[256];
        (void)snprintf(layers, sizeof layers,
                       "<layer " BLUE " opacity='0.6' composite-op='svg:%s'/><layer " RED
                       " opacity='0.8'/>",
                       ops[i].name);
        struct picture picture = draw(layers);
        assert_pixel(&picture, 9, 9, ops[i].color);
    }
}

TEST(names_pick_effects_and_a_group_hands_its_own_down) {
    draw("<layer name='Hair clip {sway: false}' " RED "/>"
         "<layer name='Scarf &amp; \xe9\xab\xaa {sway: {anchor: left}}' " RED "/>"
         "<stack name='Skirt'><layer name='grass' " RED "/><layer name='Pleats' " RED
         " x='3'/></stack>"
         "<layer name='Back hair' src='data/padded.png'/><layer name='Body {copy}' " RED "/>");
    assert_contains(complained, "\"Back hair\" (20 by 20 at 10, 10) gets sway from the top, in ");
    assert_contains(complained, "\"Pleats\" (20 by 20 at 3, 0) gets flutter from the top\n");
    assert_contains(complained, "\"grass\" (20 by 20 at 0, 0) gets sway from the bottom");
    assert_contains(complained,
                    "\"Scarf & \xe9\xab\xaa\" (20 by 20 at 0, 0) gets sway from the left\n");
    assert_null(strstr(complained, "clip"));
    assert_null(strstr(complained, "Body"));
}

TEST(a_trimmed_layer_moves_as_a_rigs_does_and_takes_settings) {
    write_stack("<layer name='Hair {sway: {cutoff: 0.1}}' src='data/padded.png' x='5'/>");
    write_text("r.yaml", "{size: [64, 64], layers: [{image: red.png, at: [15, 10],"
                         " sway: {locks: auto, cutoff: 0.1, strength: 0.4}}]}");
    run_ok("sway r.yaml --frames 9 -o rig.png");
    run_ok("sway a.ora --frames 9 -o weak.png");
    run_ok("sway a.ora --frames 9 --set layers.0.sway.strength=0.4 -o strong.png");
    assert_true(same_bytes("rig.png", "strong.png"));
    assert_false(same_bytes("rig.png", "weak.png"));
}

TEST(what_cannot_be_drawn_is_named_and_the_rest_is_drawn) {
    static const char *const cases[][2] = {
        {"<layer name='Glow' src='data/gone.png'/>",
         "data/gone.png is not drawn, since it is missing"},
        {"<layer name='Glow' src='stack.xml'/>", "neither PNG, JPEG nor WebP"},
        {"<layer name='Glow'/>", "it has no src"},
        {"<layer name='Glow' " RED " x='30' composite-op='krita:vivid_light'/>",
         "vivid-light, is drawn as linear-light"},
        {"<stack name='Glow' composite-op='svg:clear'/>", "clear, is drawn as normal"},
        {"<filter name='Glow' type='applications:krita:blur'/>", "a filter is not drawn"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char layers[256];
        (void)snprintf(layers, sizeof layers, "%s<layer " BLUE "/>", cases[i][0]);
        struct picture picture = draw(layers);
        assert_pixel(&picture, 9, 9, blue);
        assert_contains(complained, "a.ora, layer \"Glow\": ");
        assert_contains(complained, cases[i][1]);
    }
}

TEST(kritas_own_blends_and_clipping_are_drawn) {
    struct picture picture =
        draw("<layer " BLUE " composite-op='krita:linear_burn'/>"
             "<layer " BLUE " x='20' composite-op='krita:linear light'/>"
             "<layer " BLUE " x='40' y='10' alpha-preserve='true'/>"
             "<layer " BLUE "/><layer " RED " x='20'/><layer " RED " x='40'/>");
    assert_pixel(&picture, 9, 9, (mane_rgba){0, 0, 225, 255});
    assert_pixel(&picture, 29, 9, (mane_rgba){0, 0, 225, 255});
    assert_pixel(&picture, 49, 15, blue);
    assert_pixel(&picture, 49, 25, clear);
    assert_null(strstr(complained, "a.ora"));
}

TEST(wrong_keys_are_refused_by_their_layers_name) {
    static const char *const cases[][2] = {
        {"<layer name='Glow' " RED " opacity='half'/>", "opacity must be a finite number"},
        {"<layer name='Glow {sway: {strenght: 1}}' " RED "/>",
         "the nearest valid one is \"strength\""},
        {"<layer name='Glow {sway: [}' " RED "/>", "not valid YAML"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_stack(cases[i][0]);
        run_fails("sway a.ora -o a.png", 1, "a.ora, layer \"Glow", cases[i][1]);
    }
}

TEST(damaged_files_are_refused) {
    write_stack("<layer " RED ">");
    run_fails("sway a.ora -o a.png", 1, "a.ora: stack.xml:2: ", "mismatched tag");
    write_xml("<svg><stack/></svg>");
    run_fails("sway a.ora -o a.png", 1, "a.ora", "an image with w, h and a stack");
    write_xml("<image w='99999' h='9'><stack><layer " RED "/></stack></image>");
    run_fails("sway a.ora -o a.png", 1, "a.ora", "must be from 1 to 16384, not 99999");
    write_stack("<layer " RED "/>");
    size_t size;
    char *bytes = read_or_skip("a.ora", &size);
    bytes[100] ^= 1; // in stack.xml
    write_bytes("a.ora", bytes, size);
    free(bytes);
    run_fails("sway a.ora -o a.png", 1, "a.ora: cannot read stack.xml", "damaged");
    assert_int_equal(truncate("a.ora", (off_t)size / 2), 0);
    run_fails("sway a.ora -o a.png", 1, "a.ora", "cannot read it as OpenRaster");
}

// `count` of `before`, a layer, and `count` of `after`.
static void write_many(int count, const char *before, const char *after) {
    static char layers[1 << 15];
    char *end = layers;
    for (int i = 0; i <= 2 * count; i++) {
        const char *part = i < count ? before : after;
        end = stpcpy(end, i == count ? "<layer " RED "/>" : part);
    }
    write_stack(layers);
}

TEST(layers_and_depth_have_limits) {
    write_many(MANE_MAX_LAYER_DEPTH, "<stack>", "</stack>");
    run_ok("sway a.ora --frames 0 -o a.png");
    write_many(MANE_MAX_LAYER_DEPTH + 1, "<stack>", "</stack>");
    run_fails("sway a.ora -o a.png", 1, "a.ora", "more than 16 deep");
    write_many(MANE_MAX_LAYERS - 1, "<stack/>", "");
    run_ok("sway a.ora --frames 0 -o a.png");
    write_many(MANE_MAX_LAYERS, "<stack/>", "");
    run_fails("sway a.ora -o a.png", 1, "a.ora", "over 1024 layers");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(layers_lie_top_first_with_their_offsets_opacity_and_visibility),
        IN_SCRATCH(a_group_fades_as_one_and_its_offset_is_ignored),
        IN_SCRATCH(a_blend_reaches_out_of_its_group_only_if_that_is_not_isolated),
        IN_SCRATCH(each_composite_op_is_the_blend_of_its_name),
        IN_SCRATCH(names_pick_effects_and_a_group_hands_its_own_down),
        IN_SCRATCH(a_trimmed_layer_moves_as_a_rigs_does_and_takes_settings),
        IN_SCRATCH(what_cannot_be_drawn_is_named_and_the_rest_is_drawn),
        IN_SCRATCH(kritas_own_blends_and_clipping_are_drawn),
        IN_SCRATCH(wrong_keys_are_refused_by_their_layers_name),
        IN_SCRATCH(damaged_files_are_refused),
        IN_SCRATCH(layers_and_depth_have_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
