// The program's pictures, against path-traced ones and against their own in another order.
#include "pictures.h"

#include <png.h>

enum { REFERENCE_SIDE = 560, REFERENCE_BYTES = 3 * REFERENCE_SIDE * REFERENCE_SIDE };
#define REFERENCE SHARED_DATA "../reference/sintel_"

static uint8_t *read_reference(const char *path) {
    size_t size;
    char *file = read_or_skip(path, &size);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, file, size));
    image.format = PNG_FORMAT_RGB;
    assert_int_equal(PNG_IMAGE_SIZE(image), REFERENCE_BYTES);
    uint8_t *pixels = calloc(REFERENCE_BYTES, 1);
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    free(file);
    return pixels;
}

static void assert_like(const char *line, const char *path) {
    uint8_t *brown = read_reference(REFERENCE "brown.png"), *traced = read_reference(path);
    run_ok(line);
    uint8_t *ours = read_reference("ours.png");
    for (size_t channel = 0; channel < 3; channel++) {
        double our_sum = 0, traced_sum = 0;
        for (size_t i = 0; i < REFERENCE_BYTES; i += 3)
            if (linear_of(brown[i]) >
                1.6 * linear_of(brown[i + 2])) { // hair, since all else is greyer
                our_sum += linear_of(ours[i + channel]);
                traced_sum += linear_of(traced[i + channel]);
            }
        assert_near(our_sum / traced_sum, 1, 0.1);
    }
    // Through the empty eye socket, hair that dips into the skull is as dark as the skull.
    for (size_t y = 330; y < 340; y++)
        for (size_t x = 208; x < 223; x++)
            assert_below(ours[3 * (y * REFERENCE_SIDE + x)], 20);
    free(brown);
    free(traced);
    free(ours);
}

TEST(brown_and_blond_have_the_colours_that_cycles_gives_them) {
    write_text("sintel.yaml",
               "duration: 0\n"
               "body: {mesh: '" SHARED_DATA "meshes/sintel_for_16points.obj'}\n"
               "hair:\n"
               "  - file: '" SHARED_DATA "grooms/sintel_16points.tfx'\n"
               "    guides: 100\n"
               "    look: {melanin: 0.7, width: 2.0e-4, scalp_shade: 0} # as Cycles has none\n"
               "camera: {position: [0.5, 1.62, 0.42], target: [0, 1.54, 0], size: [560, 560]}\n"
               "lights:\n"
               "  - sun: {toward: [0.7, 0.7, 0.2], strength: 4}\n"
               "  - ambient: {color: [0.2, 0.2, 0.2]}\n"
               "background: [0.2, 0.2, 0.2]\n");
    assert_like("run sintel.yaml -o ours.png", REFERENCE "brown.png");
    assert_like("run sintel.yaml -o ours.png --set hair.0.look.melanin=0.25",
                REFERENCE "blond.png");
}

TEST(the_order_of_a_files_strands_does_not_show) {
    enum { STRANDS = 600, POINTS = 5 };
    static vec3 points[STRANDS][POINTS];
    write_text("scene.yaml", "hair: [{file: order.hair, look: {width: 1.0e-3, melanin: 0.4}}]\n");
    struct picture pictures[2];
    for (int order = 0; order < 2; order++) {
        for (int i = 0; i < STRANDS; i++)
            for (int k = 0; k < POINTS; k++) {
                float turn = (float)(order ? i * 77 % STRANDS : i), drop = 0.05f * (float)k;
                points[i][k] =
                    v3(0.05f * sinf(turn) + drop * sinf(3 * turn) / 3, -drop, 1e-4f * turn);
            }
        write_hair("order.hair", points[0], STRANDS, POINTS, NULL);
        run_ok("run scene.yaml" SMALL "-o order.png");
        pictures[order] = read_picture("order.png");
    }
    assert_above(mean_of("order.png", 0, 0), 20);
    const uint8_t *a = (const uint8_t *)&pictures[0], *b = (const uint8_t *)&pictures[1];
    for (size_t i = 0; i < sizeof *pictures; i++)
        assert_near(a[i], b[i], 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(brown_and_blond_have_the_colours_that_cycles_gives_them),
        IN_SCRATCH(the_order_of_a_files_strands_does_not_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
