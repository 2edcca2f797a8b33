// Grown hair on the mannequin, for the tests of a whole head.
#ifndef TESTS_FIGURE_H
#define TESTS_FIGURE_H

#include "scenes.h"

#include "base/nearest.h"

typedef struct figure {
    mane_mannequin *mannequin;
    const mane_mesh *mesh;
    mane_groom *groom;
    setup how; // the defaults, but for one thread
} figure;

static inline figure figure_create(mane_style style, uint32_t strands, uint32_t guides) {
    figure made = {.how = {mane_default_world_def(), mane_default_body_def(),
                           mane_default_hair_def(), mane_default_air()}};
    assert_ok(mane_mannequin_create(NULL, &made.mannequin, NULL));
    made.how.body.mesh = made.mesh = mane_mannequin_mesh(made.mannequin);
    made.how.world.threads = 1;
    mane_grow_def def = mane_default_grow_def();
    assert_ok(mane_style_apply(style, made.mesh, &def, &made.how.hair, NULL, NULL));
    made.how.hair.guides = guides;
    def.count = strands;
    assert_ok(mane_groom_grow(made.mesh, &def, &made.groom, NULL));
    return made;
}

static inline scene figure_scene(const figure *made) {
    return scene_of(made->how, mane_groom_strands(made->groom));
}

static inline void figure_destroy(figure *made) {
    mane_groom_destroy(made->groom);
    mane_mannequin_destroy(made->mannequin);
}

static inline mane_pose about_neck(mane_pose pose) {
    vec3 neck = {0, 1.45f, 0}, shift = v3_sub(neck, q_rotate(pose.rotation, neck));
    return pose_at(pose.position.x + shift.x, pose.position.y + shift.y, pose.position.z + shift.z,
                   pose.rotation);
}

static inline mane_pose head_shaking(double time) { return about_neck(shaking(time)); }

// Measures depth in a closed mesh with normals from its triangles, and not from a distance field.
typedef struct gauge {
    const mane_mesh *mesh;
    mn_tree triangles;
    ledger book;
} gauge;

static inline void gauge_create(gauge *made, const mane_mesh *mesh) {
    *made = (gauge){.mesh = mesh};
    mane_allocator allocator = ledger_allocator(&made->book);
    assert_true(mn_tree_build(&made->triangles, mesh->triangle_count, mn_triangle_bounds, mesh,
                              &allocator));
}

static inline void gauge_destroy(gauge *made) {
    mane_allocator allocator = ledger_allocator(&made->book);
    mn_tree_release(&made->triangles, &allocator);
}

static inline float gauge_depth(const gauge *made, vec3 point) {
    mn_spot spot = mn_nearest_spot(made->mesh, &made->triangles, point, FLT_MAX);
    const uint32_t *corners = made->mesh->indices + 3 * (size_t)spot.triangle;
    const vec3 *n = made->mesh->normals;
    vec3 normal =
        v3_step(v3_step(v3_scale(n[corners[0]], 1 - spot.u - spot.v), n[corners[1]], spot.u),
                n[corners[2]], spot.v);
    return v3_dot(spot.away, normal) < 0 ? sqrtf(spot.squared) : -sqrtf(spot.squared);
}

// The share of every so many points that lie more than a millimetre deep.
static inline double share_inside(const gauge *made, const vec3 *points, uint32_t count,
                                  uint32_t every) {
    uint32_t inside = 0, looked = 0;
    for (uint32_t i = 0; i < count; i += every, looked++)
        inside += !(gauge_depth(made, points[i]) <= 1e-3f);
    return (double)inside / looked;
}

// Bone 1 is the head, and bone 0 the rest; with `whole`, the head takes all with it.
static inline mane_influence *rig(figure *bust, bool whole) {
    mane_influence *influences = calloc(bust->mesh->vertex_count, sizeof *influences);
    for (uint32_t i = 0; i < bust->mesh->vertex_count; i++) {
        float head = whole ? 1 : f_clamp((bust->mesh->positions[i].y - 1.38f) / 0.07f, 0, 1);
        influences[i] = (mane_influence){{0, 1}, {1 - head, head}};
    }
    bust->how.body.influences = influences;
    bust->how.body.bone_count = 2;
    return influences;
}

static inline affine pose_head(scene *s, mane_pose pose) {
    mane_dvec3 p = pose.position;
    affine bones[] = {affine_identity(), affine_from(pose.scale, pose.rotation,
                                                     v3((float)p.x, (float)p.y, (float)p.z))};
    assert_ok(mane_body_set_bones(s->body, bones, 2, NULL));
    return bones[1];
}

// The share of every fifth point that lies inside a rigged figure whose head has been moved.
static inline double share_inside_bent(const figure *bust, const affine *head, const vec3 *points,
                                       uint32_t count) {
    mane_mesh bent = *bust->mesh;
    vec3 *positions = calloc(2 * (size_t)bent.vertex_count, sizeof(vec3)),
         *normals = positions + bent.vertex_count;
    for (uint32_t i = 0; i < bent.vertex_count; i++)
        positions[i] = v3_lerp(bent.positions[i], affine_point(head, bent.positions[i]),
                               bust->how.body.influences[i].weights[1]);
    for (uint32_t i = 0; i < 3 * bent.triangle_count; i++) {
        const uint32_t *c = bent.indices + i - i % 3;
        vec3 *normal = &normals[bent.indices[i]];
        *normal = v3_add(*normal, v3_cross(v3_sub(positions[c[1]], positions[c[0]]),
                                           v3_sub(positions[c[2]], positions[c[0]])));
    }
    bent.positions = positions;
    bent.normals = normals;
    gauge depth;
    gauge_create(&depth, &bent);
    double inside = share_inside(&depth, points, count, 5);
    gauge_destroy(&depth);
    free(positions);
    return inside;
}

// The formula of gpu.h.
static inline void place_as_a_gpu_would(const scene *s, vec3 *points) {
    enum { MOST = 30000 };
    static mane_lead leads[MOST];
    static mane_root roots[MOST];
    static mane_span spans[MOST];
    static vec3 sway[MOST];
    affine map;
    assert_ok(mane_hair_read_leads(s->hair, leads, MOST, NULL));
    assert_ok(mane_hair_read_spans(s->hair, spans, MOST, NULL));
    assert_ok(mane_hair_read_roots(s->hair, roots, MOST, NULL));
    assert_ok(mane_hair_read_sway(s->hair, NULL, &map, sway, MOST, NULL));
    static uint32_t firsts[MOST];
    uint32_t count;
    const uint32_t *guides = mane_hair_guides(s->hair, &count), *offsets = s->rest->offsets;
    for (uint32_t g = 0; g < count; g++)
        firsts[g + 1] = firsts[g] + spans[guides[g]].segments + 1;
    for (uint32_t i = 0; i < s->rest->count; i++)
        for (uint32_t p = offsets[i]; p < offsets[i + 1]; p++) {
            vec3 groomed = v3_sub(s->rest->points[p], s->rest->points[offsets[i]]);
            vec3 x = v3_add(roots[i].position, q_rotate(roots[i].turn, groomed));
            for (int k = 0; k < 3 && p > offsets[i]; k++) {
                uint32_t first = firsts[leads[i].guides[k]],
                         last = firsts[leads[i].guides[k] + 1] - 1;
                float place = f_min((float)(p - offsets[i]), spans[i].reach) *
                              (float)(last - first) / (float)spans[i].segments;
                uint32_t before = first + (uint32_t)place;
                x = v3_step(
                    x, v3_lerp(sway[before], sway[u_min(before + 1, last)], place - floorf(place)),
                    leads[i].weights[k]);
            }
            points[p] = affine_point(&map, x);
        }
}

#endif
