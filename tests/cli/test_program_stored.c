// The scenes of tests/stored against the hashes and pictures that are kept beside them. Other tests
// compare runs with each other, and miss a change that alters all alike. `make renew` stores anew.
#include "pictures.h"

#include "base/digest.h"

#include <glob.h>
#include <inttypes.h>

#define STORED SOURCE_DIR "/tests/stored/"

static bool renewing;

// Of every point of every frame.
static uint64_t hash_of(const char *scene) {
    char line[1024];
    (void)snprintf(line, sizeof line, "run %s -o frames/####.hair", scene);
    run_ok(line);
    glob_t frames;
    assert_int_equal(glob("frames/*.hair", 0, NULL, &frames), 0);
    uint64_t hash = DIGEST_START;
    for (size_t i = 0; i < frames.gl_pathc; i++) {
        mane_groom *groom = read_hair(frames.gl_pathv[i]);
        const mane_strands *strands = mane_groom_strands(groom);
        hash = digest_bytes(hash, strands->points, strands->offsets[strands->count] * sizeof(vec3));
        mane_groom_destroy(groom);
        assert_int_equal(remove(frames.gl_pathv[i]), 0);
    }
    globfree(&frames);
    return hash;
}

TEST(each_scene_has_its_stored_hash) {
    glob_t scenes;
    assert_int_equal(glob(STORED "*.yaml", 0, NULL, &scenes), 0);
    assert_above(scenes.gl_pathc, 12);
    char found[4096] = "";
    for (size_t i = 0, end = 0; i < scenes.gl_pathc; i++)
        end += (size_t)snprintf(found + end, sizeof found - end, "%016" PRIx64 " %s\n",
                                hash_of(scenes.gl_pathv[i]), scenes.gl_pathv[i] + strlen(STORED));
    globfree(&scenes);
    if (renewing)
        write_text(STORED "hashes.txt", found);
    assert_true(exists(STORED "hashes.txt"));
    size_t size;
    char *stored = read_or_skip(STORED "hashes.txt", &size);
    assert_string_equal(found, stored);
    free(stored);
}

// The renderer uses the C library's maths, so its last bits may differ from one system to the next.
static void assert_alike(const char *drawn, const char *stored) {
    int width, height, stored_width, stored_height;
    uint8_t *a = read_pixels(drawn, &width, &height);
    uint8_t *b = read_pixels(stored, &stored_width, &stored_height);
    assert_true(width == stored_width && height == stored_height);
    double sum = 0, far = 0, count = 4.0 * width * height;
    for (int i = 0; i < 4 * width * height; i++) {
        sum += abs(a[i] - b[i]);
        far += abs(a[i] - b[i]) > 8;
    }
    free(a);
    free(b);
    if (sum / count > 0.1 || far / count > 0.001)
        fail_msg("%s is off by %.2f levels, and by over 8 in %.2f %% of it", stored, sum / count,
                 100 * far / count);
}

TEST(some_look_as_their_stored_pictures_do) {
    static const char *const names[] = {"wind", "fur", "shower", "styling", "lion"};
    for (size_t i = 0; i < COUNT(names); i++) {
        char line[2048], stored[512];
        (void)snprintf(stored, sizeof stored, STORED "%s.png", names[i]);
        (void)snprintf(line, sizeof line,
                       "run " STORED "%s.yaml --set camera.size=[128,128] -o drawn.png %s%s",
                       names[i], renewing ? "-o " : "", renewing ? stored : "");
        run_ok(line);
        assert_alike("drawn.png", stored);
    }
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(each_scene_has_its_stored_hash),
        IN_SCRATCH(some_look_as_their_stored_pictures_do),
    };
    renewing = count > 1 && strcmp(arguments[1], "--renew") == 0;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
