// Making a hair of modelled hair's guides, and cladding it.
#include "modelled/cladding.h"

#include "grow/ground.h"
#include "modelled/cells.h"
#include "modelled/modelled.h"

// In head radii: how far apart feelers are, how far they keep from obstacles, and how much nearer
// than it was modelled one may come before it feels anything.
static const float feeler_spacing = 0.12f, margin = 0.09f, slack = 0.008f;
// The play of a stitch, as a share of its length.
static const float play = 0.1f;
// The least weights that make a point of the mesh feel for a guide, and join it to another.
static const float feeling_share = 0.1f, joining_share = 0.15f;

// Six pairs of bones at each feeler, with a stitch from each end.
enum { MOST_STITCHES = 12 * MOST_CELLS };

typedef struct tailor {
    const mane_modelled *m;
    mn_mesh_cladding *c;
    mane_mesh loose; // the triangles that swing
    mn_cells cells;
    mn_feel_fn *feel;
    mn_feeler feelers[MOST_CELLS];    // whose floors are their distances, until all are found
    uint16_t strands[MANE_MAX_BONES]; // per bone
    mn_ranked pairs[MOST_STITCHES];   // of a point and another strand
} tailor;

static uint32_t point_of_bone(const tailor *t, uint32_t bone) { return bone + t->strands[bone]; }

// Each guide has cells of its own, so that a lock that lies in another still feels for itself.
// Corners are what sticks out, so a cell is left to its corner that is nearest to the body.
static bool file_feeler(void *context, const mn_place_on *place) {
    tailor *t = context;
    const mane_modelled *m = t->m;
    mn_heaviest blend = {0};
    bool is_corner = false;
    for (size_t corner = 0; corner < 3; corner++) {
        const mane_influence *own =
            &m->influences[t->loose.indices[3 * (size_t)place->triangle + corner]];
        for (int k = 0; k < 4; k++)
            mn_heaviest_add(&blend, own->bones[k], own->weights[k] * place->weights[corner]);
        is_corner |= place->weights[corner] == 1;
    }
    mane_influence influence = mn_heaviest_influence(&blend);
    if (swinging_share(&influence, head_bone_of(m)) < feeling_share)
        return true;
    uint16_t strand = t->strands[influence.bones[influence.bones[0] == head_bone_of(m)]];
    uint32_t known = t->cells.count, layer = m->driven ? strand % (MOST_CELLS / 16) : 0;
    uint32_t at = mn_cell_add(&t->cells, place->point, (uint16_t)layer);
    mn_touch touch = {.distance = is_corner ? 0 : FLT_MAX};
    if (is_corner && t->c->hull.field)
        t->feel(t->c->hull.field, &place->point, 1, &touch);
    if (at == MANE_NONE || (at != known && touch.distance >= t->feelers[at].floor))
        return at != MANE_NONE;
    mn_feeler *feeler = &t->feelers[at];
    *feeler = (mn_feeler){place->point, .floor = touch.distance};
    for (int k = 0; k < 4; k++) {
        feeler->weights[k] = influence.weights[k];
        feeler->bones[k] = influence.bones[k] == head_bone_of(m)
                               ? m->offsets[strand + 1] - 1
                               : point_of_bone(t, influence.bones[k]);
    }
    return true;
}

static uint32_t strand_of_point(const mane_modelled *m, uint32_t point) {
    uint32_t low = 0, high = m->guides.count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(m->offsets[middle] <= point ? &low : &high) = middle;
    }
    return low;
}

static uint32_t list_pairs(tailor *t) {
    const mane_modelled *m = t->m;
    uint32_t count = 0;
    for (const mn_feeler *own = t->feelers; own < t->feelers + t->cells.count; own++)
        for (int k = 0; k < 16; k++) {
            uint32_t a = own->bones[k / 4], b = own->bones[k % 4];
            uint32_t of_a = strand_of_point(m, a), of_b = strand_of_point(m, b);
            if (f_min(own->weights[k / 4], own->weights[k % 4]) > joining_share && of_a != of_b &&
                a + 1 < m->offsets[of_a + 1] && b + 1 < m->offsets[of_b + 1])
                t->pairs[count++] = (mn_ranked){(uint64_t)(a + 1) << 32 | of_b, 0};
        }
    mn_sort_ranked(t->pairs, count);
    return count;
}

static mn_stitch stitch_to(const mane_modelled *m, uint32_t point, uint32_t strand) {
    mn_stitch stitch = {point, 0, FLT_MAX};
    for (uint32_t p = m->offsets[strand] + 1; p < m->offsets[strand + 1]; p++) {
        float own = play * v3_distance(m->points[point], m->points[p]);
        if (own < stitch.play)
            stitch = (mn_stitch){point, p, own};
    }
    return stitch;
}

static bool sew(tailor *t, const mane_allocator *allocator) {
    const mane_modelled *m = t->m;
    mn_mesh_cladding *c = t->c;
    uint32_t listed = list_pairs(t), count = 0, points = mn_point_count(&m->guides);
    for (uint32_t i = 0; i < listed; i++)
        if (!count || t->pairs[i].rank != t->pairs[count - 1].rank)
            t->pairs[count++] = t->pairs[i];
    c->stitches = MN_NEW(allocator, mn_stitch, count + points);
    for (uint32_t i = 0; c->stitches && i < count; i++)
        c->stitches[c->stitch_count++] =
            stitch_to(m, (uint32_t)(t->pairs[i].rank >> 32), (uint32_t)t->pairs[i].rank);
    for (uint32_t p = 0; c->stitches && p < points; p++)
        if (m->joints[p].twin != p && m->offsets[strand_of_point(m, p)] != p)
            c->stitches[c->stitch_count++] = (mn_stitch){p, m->joints[p].twin, 0};
    return c->stitches;
}

// The farthest that the mesh lies from its guides.
static float reach_of(const tailor *t) {
    float reach = 0;
    for (const mn_feeler *own = t->feelers; own < t->feelers + t->cells.count; own++) {
        float least = FLT_MAX;
        for (int k = 0; k < 4 && own->weights[k] > 0; k++) {
            uint32_t near = own->bones[k], last = mn_point_count(&t->m->guides) - 1;
            least =
                f_min(least, f_min(v3_distance(own->rest, t->m->points[near]),
                                   v3_distance(own->rest, t->m->points[u_min(near + 1, last)])));
        }
        reach = f_max(reach, least);
    }
    return reach;
}

// A joint is as stiff as makes the moment of all beyond it bend it as its firmness says. The
// factors are on the default material, so that a def's own still has its effect.
static void stiffen(const tailor *t, uint32_t strand, float scale) {
    const mane_modelled *m = t->m;
    mane_material fibre = mane_default_hair_def().material;
    float bending = fibre.youngs_modulus * fibre.diameter * fibre.diameter / (16 * fibre.density);
    float beyond = 0, moment = 0, give = 0;
    for (uint32_t first = m->offsets[strand], p = m->offsets[strand + 1] - 1; p-- > first;) {
        float length = scale * v3_distance(m->points[p], m->points[p + 1]);
        float before = p > first ? scale * v3_distance(m->points[p - 1], m->points[p]) : 0;
        moment += length * (beyond + length / 2);
        beyond += length;
        t->c->ranges[p] = m->joints[p].range;
        give += 1 / m->joints[p].firmness;
        t->c->base.stiffening[p] = moment * m->joints[p].firmness * (before + length) / 2 / bending;
    }
    float swing = sqrtf(1.3f * (9.81f + 1 / give) / beyond); // the slowest, in radians a second
    t->c->dampings[strand] = 2 * m->chains[strand].damping * swing;
    t->c->heft += beyond / scale / (float)head_bone_of(m);
}

static void release_cladding(mn_cladding *cladding, const mane_allocator *allocator) {
    mn_mesh_cladding *c = (mn_mesh_cladding *)cladding;
    mn_hull_release(&c->hull, allocator);
    const void *arrays[] = {c->base.loads, c->base.stiffening, c->feelers,      c->stitches,
                            c->dampings,   c->ranges,          c->knots,        c->points,
                            c->bones,      c->places,          c->group_bounds, c};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(allocator, arrays[i]);
}

static bool fit_cladding(tailor *t, float scale, const mane_allocator *allocator) {
    const mane_modelled *m = t->m;
    mn_mesh_cladding *c = t->c;
    for (uint32_t g = 0; g < m->guides.count; g++)
        for (uint32_t p = m->offsets[g]; p + 1 < m->offsets[g + 1]; p++)
            t->strands[p - g] = (uint16_t)g;
    mn_fill_cells(&t->cells, &t->loose, feeler_spacing * m->head.radius, file_feeler, t);
    uint32_t points = mn_point_count(&m->guides);
    c->feeler_count = t->cells.count;
    c->margin = margin * m->head.radius;
    c->base.reach = reach_of(t);
    c->base.stiffening = MN_NEW(allocator, float, points);
    c->feelers = mn_duplicate(allocator, t->feelers, c->feeler_count, sizeof *c->feelers);
    c->ranges = MN_NEW(allocator, float, points);
    c->dampings = MN_NEW(allocator, float, m->guides.count);
    c->knots = MN_NEW(allocator, mn_knot, points);
    c->points = MN_NEW(allocator, vec3, points);
    c->bones = MN_NEW(allocator, affine, points);
    c->places = MN_NEW(allocator, wv, group_count(c));
    c->group_bounds = MN_NEW(allocator, box, group_count(c));
    if (!c->base.stiffening || !c->feelers || !c->dampings || !c->ranges || !c->knots ||
        !c->points || !c->bones || !c->places || !c->group_bounds)
        return false;
    for (uint32_t g = 0; g < m->guides.count; g++)
        stiffen(t, g, scale);
    return sew(t, allocator);
}

static bool clad(mane_hair *hair, const mane_modelled *m) {
    const mane_allocator *allocator = &hair->body->world->def.allocator;
    mn_mesh_cladding *c = MN_NEW(allocator, mn_mesh_cladding, 1);
    if (!c)
        return false;
    c->base = (mn_cladding){.load = mn_load_cladding, .release = release_cladding};
    hair->cladding = &c->base;
    tailor *t = MN_NEW(allocator, tailor, 1);
    if (!t)
        return false;
    t->m = m, t->c = c;
    t->feel = MN_WIDE_PICK(mn_feel, hair->body->world->def.simd);
    bool fitted = mn_hull_create(&c->hull, m, hair->body) &&
                  mn_pick_triangles(m, mn_swings, &t->loose, allocator) &&
                  fit_cladding(t, hair->body->root_frame->goal.scale, allocator);
    mn_release(allocator, t->loose.indices);
    mn_release(allocator, t);
    return fitted;
}

static void find_floors(const mane_hair *hair, float least_gap) {
    const mn_mesh_cladding *c = (const mn_mesh_cladding *)hair->cladding;
    mn_solids *solids = &hair->body->world->workers->solids;
    mn_feel_obstacle_fn *feel = MN_WIDE_PICK(mn_feel_obstacle, hair->body->world->def.simd);
    mn_surround_at_rest(hair->body->world->workers, hair->body);
    if (c->hull.field)
        solids->all[solids->count - 1].field = c->hull.field;
    for (uint32_t i = 0; i < c->feeler_count; i++) {
        wv_set_lane(&c->places[i / LANES], i % LANES, c->feelers[i].rest);
        c->feelers[i].floor = c->margin;
    }
    for (uint32_t k = 0; k < solids->count; k++) {
        mn_feeling felt;
        for (uint32_t i = 0; i < c->feeler_count; i++) {
            if (i % LANES == 0)
                feel(&solids->all[k], &c->places[i / LANES], &felt);
            c->feelers[i].floor =
                f_min(c->feelers[i].floor, felt.distance.lane[i % LANES] - least_gap);
        }
    }
}

// Roots each guide in its own three corners, in place of the nearest triangle.
static bool mount(mane_hair *hair, const mane_modelled *m) {
    const mane_allocator *allocator = &hair->body->world->def.allocator;
    uint32_t count = m->guides.count, *indices = MN_NEW(allocator, uint32_t, 4 * (size_t)count);
    if (!indices)
        return false;
    mn_binder binder = {hair->body->skin->rest, indices + 3 * (size_t)count, .known = true};
    binder.mesh.indices = indices;
    for (uint32_t g = 0; g < count; g++) {
        memcpy(indices + 3 * (size_t)g, m->tripods[m->chains[g].mount].corners,
               sizeof m->tripods->corners);
        binder.nearest[g] = g;
    }
    for (uint32_t b = 0; b < hair->guides.batch_count; b++)
        mn_bind(&binder, hair->guides.batches[b].strand, &hair->guides.batches[b].groomed_root,
                true, &hair->guides.anchors[b]);
    mn_bind_probe(&hair->probe, &binder, &m->guides, v3(0, 1, 0));
    mn_release(allocator, indices);
    return true;
}

static mane_status make_hair(mane_hair *hair, const mane_modelled *m, mane_body *body,
                             const mane_hair_def *def, mane_error *error) {
    MN_TRY(mn_hair_shape(hair, body, def, error));
    if (!clad(hair, m))
        return MN_OUT_OF_MEMORY(error);
    find_floors(hair, slack * m->head.radius);
    if (!mn_hair_prepare(hair, NULL, NULL) || (body->skin && !mount(hair, m)))
        return MN_OUT_OF_MEMORY(error);
    hair->cladding->loads =
        MN_NEW(&body->world->def.allocator, mn_load, hair->guides.segment_count);
    return hair->cladding->loads ? MANE_OK : MN_OUT_OF_MEMORY(error);
}

// Stitches do what `volume` does for strands.
mane_status mane_modelled_suit(mane_hair_def *def, mane_error *error) {
    MN_REQUIRE(def, error);
    mane_hair_def whole = mane_default_hair_def();
    MN_TRY(mn_take_def(&whole, def, "hair_def", error));
    whole.volume = 0;
    whole.toss = 1;
    mn_give_def(def, def->size, &whole, sizeof whole);
    return MANE_OK;
}

mane_status mane_modelled_create_hair(const mane_modelled *m, mane_body *body,
                                      const mane_hair_def *given, mane_hair **hair,
                                      mane_error *error) {
    MN_REQUIRE(m, error);
    MN_REQUIRE(hair, error);
    mane_hair_def wanted = mane_default_hair_def(), def;
    MN_TRY(mane_modelled_suit(&wanted, error));
    MN_TRY(mn_take_def(&wanted, given, "hair_def", error));
    wanted.strands = &m->guides;
    wanted.guides = MANE_ALL_GUIDES;
    wanted.pinned = 0;
    wanted.drape = false;
    wanted.scatter = 0;
    MN_TRY(mn_take_hair_def(&def, body, &wanted, error));
    if (body->skin &&
        (!m->character || body->skin->rest.vertex_count != m->character->rig.vertex_count))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "a body that deforms must have the mesh of the modelled hair's character");
    mane_hair *made = MN_NEW(&body->world->def.allocator, mane_hair, 1);
    if (!made)
        return MN_OUT_OF_MEMORY(error);
    return mn_hair_finish(made, make_hair(made, m, body, &def, error), hair, error);
}
