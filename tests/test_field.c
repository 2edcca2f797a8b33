// A mesh's distance field.
#include "support.h"

#include "base/memory.h"
#include "base/nearest.h"
#include "base/random.h"
#include "field/field_wide.h"

static vec3 anywhere_in(rng *random, box bounds) {
    float x = rng_between(random, bounds.low.x, bounds.high.x);
    float y = rng_between(random, bounds.low.y, bounds.high.y);
    return v3(x, y, rng_between(random, bounds.low.z, bounds.high.z));
}

// Contact passes over whatever this quick look calls clear, so that it must never say too much.
static void check_least_distance(const mane_mesh *mesh) {
    mane_allocator allocator;
    mn_crew crew;
    mane_simd simd;
    assert_ok(mn_take_allocator(&allocator, NULL, NULL));
    assert_ok(mn_take_simd(&simd, MANE_SIMD_BEST, NULL));
    assert_ok(mn_crew_init(&crew, 1, &(mane_tasks){0}, &allocator, NULL));
    mn_field *field = mn_field_create(mesh, 0.1f, true, &crew, simd, &allocator);
    assert_non_null(field);
    mn_tree tree;
    assert_true(mn_tree_build(&tree, mesh->triangle_count, mn_triangle_bounds, mesh, &allocator));
    float spacing = field->grids[COARSE].lattice.cell;
    rng random = rng_stream(1, 0);
    uint32_t clear = 0, count = 20000;
    for (uint32_t i = 0; i < count; i += LANES) {
        wv x;
        for (uint32_t lane = 0; lane < LANES; lane++) {
            vec3 vertex = mesh->positions[rng_bits(&random) % mesh->vertex_count];
            float range = (lane ? 4 : 30) * spacing;
            wv_set_lane(&x, lane, anywhere_in(&random, box_padded((box){vertex, vertex}, range)));
        }
        wf least = field_least_distance(field, x);
        for (uint32_t lane = 0; lane < LANES; lane++)
            if (least.lane[lane] > 0) {
                mn_spot nearest = mn_nearest_spot(mesh, &tree, wv_lane(&x, lane), FLT_MAX);
                assert_below(least.lane[lane], sqrtf(nearest.squared));
                clear++;
            }
    }
    assert_above(clear, count / 5.0);
    mn_tree_release(&tree, &allocator);
    mn_field_release(field, &allocator);
    mn_crew_release(&crew);
}

TEST(a_quick_look_never_overstates_the_distance_to_a_head) {
    mane_mannequin *mannequin;
    assert_ok(mane_mannequin_create(NULL, &mannequin, NULL));
    check_least_distance(mane_mannequin_mesh(mannequin));
    mane_mannequin_destroy(mannequin);
}

TEST(nor_that_to_loose_triangles_and_the_tips_of_slivers) {
    enum { CORNERS = 90 };
    for (uint32_t seed = 0; seed < 4; seed++) {
        rng random = rng_stream(seed, 1);
        vec3 positions[CORNERS], place = v3(0, 0, 0);
        uint32_t indices[CORNERS];
        for (uint32_t i = 0; i < CORNERS; i++) {
            float size = i % 2 ? 0.002f : 0.15f;
            place = i % 3 ? anywhere_in(&random, box_padded((box){place, place}, size))
                          : anywhere_in(&random, (box){{0, 0, 0}, {0.3f, 0.3f, 0.3f}});
            positions[i] = place;
            indices[i] = i;
        }
        for (uint32_t i = 0; i < 9; i++)
            positions[i] = anywhere_in(&random, (box){{0, 0, 0}, {0.5f, 0.5f, 0.5f}});
        check_least_distance(&(mane_mesh){.vertex_count = CORNERS,
                                          .triangle_count = CORNERS / 3,
                                          .positions = positions,
                                          .indices = indices});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quick_look_never_overstates_the_distance_to_a_head),
        cmocka_unit_test(nor_that_to_loose_triangles_and_the_tips_of_slivers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
