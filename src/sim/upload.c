// Choosing the strands that a GPU draws, and measuring them for each frame.
#include "sim/upload.h"

#include "base/memory.h"
#include "base/scalar.h"

enum { TOON_LOCKS = 700, FEWEST_CASTERS = 100, MOST_PIECES = 512 };
static const float piece_pixels = 6;   // about how long a piece is, while all keep to the budget
static const float least_move = 2e-6f; // m, of a vertex, that is more than rounding
static const float caster_texels = 3;  // the shortest piece in a shadow map

MN_DEFINE_DEFAULT(mane_upload_def, mane_default_upload_def, .share = 1, .width = 2e-4f)

// 24 bits that depend only on `index`, by MurmurHash3's finaliser.
static uint32_t lot_of(uint32_t index) {
    uint32_t bits = (index + 1) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return (bits ^ bits >> 16) >> 8;
}

// Every nth strand will not do, since grooms come in orders with patterns in them.
static void choose_strands(mane_upload *upload) {
    const mane_upload_def *def = &upload->def;
    uint32_t count = upload->strands.count;
    double limit = (double)def->share * (def->even ? count : 1u << 24);
    uint32_t *places = upload->places;
    if (places)
        mane_hair_read_order(upload->hair, places, count, NULL);
    for (uint32_t place = 0; place < count; place++) {
        uint32_t i = places ? places[place] : place;
        if ((def->even ? i : lot_of(i)) >= limit)
            continue;
        if (places)
            places[upload->count] = place;
        upload->chosen[upload->count++] = (mn_ranked){lot_of(i), i};
    }
    if (def->shuffled && !places)
        mn_sort_ranked(upload->chosen, upload->count);
}

static mane_status prepare(mane_upload *upload, mane_error *error) {
    const mane_allocator *allocator = &upload->def.allocator;
    mane_hair *hair = upload->hair;
    uint32_t count = upload->strands.count;
    upload->chosen = MN_NEW(allocator, mn_ranked, count);
    bool thinned = hair && upload->def.thinned;
    upload->places = thinned ? MN_NEW(allocator, uint32_t, count) : NULL;
    if (!upload->chosen || (thinned && !upload->places))
        return MN_OUT_OF_MEMORY(error);
    choose_strands(upload);
    if (!hair)
        return MANE_OK;
    upload->sway_count = hair->guides.joint_count + hair->guides.count;
    upload->sway = MN_NEW(allocator, vec3, upload->sway_count);
    upload->firsts = MN_NEW(allocator, uint32_t, hair->guides.count + 1);
    upload->leads = MN_NEW(allocator, mane_lead, count);
    upload->spans = MN_NEW(allocator, mane_span, count);
    upload->roots = MN_NEW(allocator, mane_root, count);
    uint32_t vertices = hair->body->skin ? hair->body->skin->rest.vertex_count : 1;
    upload->vertices = MN_NEW(allocator, vec3, vertices);
    upload->moved = MN_NEW(allocator, bool, vertices);
    upload->is_chosen = MN_NEW(allocator, bool, count);
    if (!upload->sway || !upload->firsts || !upload->leads || !upload->spans || !upload->roots ||
        !upload->vertices || !upload->moved || !upload->is_chosen)
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < upload->count; i++)
        upload->is_chosen[upload->chosen[i].index] = true;
    return mane_hair_read_leads(hair, upload->leads, count, error);
}

mane_status mane_upload_create(mane_hair *hair, const mane_strands *strands,
                               const mane_upload_def *def, mane_upload **upload,
                               mane_error *error) {
    MN_REQUIRE(upload, error);
    *upload = NULL;
    mane_upload given = {mane_default_upload_def(), hair, mane_default_strands(),
                         .revision = mane_hair_revision(hair)};
    MN_TRY(mn_take_def(&given.def, def, "upload_def", error));
    MN_TRY(mn_check_range("share", given.def.share, 0, 1, error));
    MN_TRY(mn_check_range("width", given.def.width, 0, 1e9, error));
    MN_TRY(mn_take_allocator(&given.def.allocator, &given.def.allocator, error));
    const mane_strands *own = mane_hair_strands(hair);
    MN_TRY(mn_take_def(&given.strands, strands ? strands : own, "strands", error));
    if (own) {
        given.strands.count = own->count;
        given.strands.offsets = own->offsets;
        given.strands.points = own->points;
    } else if (given.strands.count) {
        MN_TRY(mn_take_strands(&given.strands, strands, error));
    }
    mane_upload *made = mn_duplicate(&given.def.allocator, &given, 1, sizeof given);
    mane_status status = made ? prepare(made, error) : MN_OUT_OF_MEMORY(error);
    if (status == MANE_OK)
        *upload = made;
    else
        mane_upload_destroy(made);
    return status;
}

void mane_upload_destroy(mane_upload *upload) {
    if (!upload)
        return;
    const void *owned[] = {upload->chosen,   upload->sway,  upload->firsts,
                           upload->leads,    upload->spans, upload->roots,
                           upload->vertices, upload->moved, upload->is_chosen,
                           upload->places,   upload};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++)
        mn_release(&upload->def.allocator, owned[i]);
}

static mane_status measure_strands(mane_upload *upload, mane_error *error) {
    const mane_strands *strands = &upload->strands;
    mane_upload_state *state = &upload->state;
    uint32_t count = upload->count, points = 0, most = 1, *bytes = state->bytes;
    float length = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t strand = upload->chosen[i].index, segments = mn_segment_count(strands, strand);
        upload->chosen[i].rank = points += segments + 1;
        most = u_max(most, segments);
        length += mn_strand_length(strands, strand);
    }
    if (points > MANE_MAX_UPLOAD_POINTS)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "there are too many points");
    upload->length = length;
    // All ribbons have as many pieces, which one odd strand must not multiply.
    upload->segments = count ? u_min(most, 2 * points / count) : 1;
    state->lock_step = u_max((count + TOON_LOCKS / 2) / TOON_LOCKS, 1);
    bytes[MANE_UPLOAD_STRANDS] = 16 * count;
    bytes[upload->hair ? MANE_UPLOAD_GROOMED : MANE_UPLOAD_POINTS] = 16 * points;
    bytes[MANE_UPLOAD_WIDTHS] = strands->widths ? 4 * points : 0;
    bytes[MANE_UPLOAD_OPACITIES] = strands->opacities ? 4 * points : 0;
    bytes[MANE_UPLOAD_COLORS] = strands->colors ? 12 * points : 0;
    bytes[MANE_UPLOAD_PAINT] = strands->paint ? 4 * points : 0;
    return MANE_OK;
}

static box strand_bounds(const mane_strands *strands, uint32_t strand) {
    return box_of(strands->points + strands->offsets[strand],
                  mn_segment_count(strands, strand) + 1);
}

static void measure_guides(mane_upload *upload) {
    const mane_strands *strands = &upload->strands;
    const mn_guides *guides = &upload->hair->guides;
    box guided = box_empty(), all = box_of(strands->points, mn_point_count(strands));
    mane_hair_read_spans(upload->hair, upload->spans, strands->count, NULL);
    for (uint32_t g = 0; g < guides->count; g++) {
        upload->firsts[g + 1] = upload->firsts[g] + upload->spans[guides->strands[g]].segments + 1;
        guided = box_union(guided, strand_bounds(strands, guides->strands[g]));
    }
    upload->overhang =
        v3_largest(v3_max(v3_sub(guided.low, all.low), v3_sub(all.high, guided.high)));
    uint32_t count = upload->count, *bytes = upload->state.bytes;
    bytes[MANE_UPLOAD_SPANS] = upload->hair->salon ? 16 * count : 0;
    bytes[MANE_UPLOAD_LEADS] = guides->count ? 3 * 16 * count : 0;
    bytes[MANE_UPLOAD_ROOTS] = 2 * 16 * count;
    bytes[MANE_UPLOAD_SWAY] = 12 * upload->sway_count;
}

// From the guides alone, so that it costs nothing per follower.
static box swaying_bounds(const mane_upload *upload, box *roots) {
    const mane_strands *strands = &upload->strands;
    const mn_guides *guides = &upload->hair->guides;
    const affine *map = &upload->state.map;
    const vec3 *sway = upload->sway;
    box bounds = box_empty();
    for (uint32_t g = 0; g < guides->count; g++) {
        uint32_t strand = guides->strands[g];
        const vec3 *points = strands->points + strands->offsets[strand];
        mane_root root = upload->roots[strand];
        *roots = box_with(*roots, affine_point(map, root.position));
        // A cut guide still sways for the followers that reach past its tip.
        for (uint32_t k = 0; k <= upload->spans[strand].segments; k++) {
            vec3 point = points[u_min(k, mn_segment_count(strands, strand))];
            vec3 at_rest = v3_add(root.position, q_rotate(root.turn, v3_sub(point, *points)));
            bounds = box_with(bounds, affine_point(map, v3_add(at_rest, *sway++)));
        }
    }
    return guides->count ? box_padded(bounds, upload->overhang * upload->state.scale) : bounds;
}

static void find_bounds(mane_upload *upload, const mn_placing *placing) {
    const mane_strands *strands = &upload->strands;
    mane_upload_state *state = &upload->state;
    box roots = box_empty(), bounds = roots;
    if (upload->hair && upload->places) {
        bounds = mn_mapped_bounds(upload->bounds, placing);
        roots = box_with(roots, affine_point(&state->map, upload->hair->guides.grip.center));
    } else if (upload->hair) {
        bounds = swaying_bounds(upload, &roots);
    } else if (strands->count) {
        bounds = box_of(strands->points, mn_point_count(strands));
        roots = mn_root_bounds(strands);
    }
    state->crown = box_center(roots);
    state->low = bounds.low;
    state->high = bounds.high;
}

// Most roots ride on one bone, and so keep their places in the root frame. False if all have.
static bool follow_roots(mane_upload *upload, const mn_placing *placing, uint32_t drawn,
                         bool reshaped) {
    const mn_skin *skin = upload->hair->body->skin;
    bool all = reshaped || !upload->has_all_roots || placing->drawn;
    bool any = all || drawn > upload->state.strand_count;
    uint32_t count = !skin                  ? 0
                     : skin->state.by_bones ? skin->rooted.count
                                            : skin->rest.vertex_count;
    for (uint32_t i = 0; i < count && !placing->drawn; i++) {
        uint32_t vertex = skin->state.by_bones ? skin->rooted.vertices[i] : i;
        vec3 way = v3_sub(placing->vertices[vertex], upload->vertices[vertex]);
        any |= upload->moved[vertex] = all || v3_length(way) > least_move * placing->metre;
        if (upload->moved[vertex])
            upload->vertices[vertex] = placing->vertices[vertex];
    }
    if (all)
        mn_read_roots(upload->hair, placing, upload->roots);
    else if (any && skin)
        mn_read_moved_roots(upload->hair, placing->vertices, upload->moved, upload->is_chosen,
                            upload->roots);
    upload->has_all_roots = !placing->drawn;
    return any;
}

// Dry hair that has stayed frozen to a head needs only its map, unless more of it is drawn.
static void follow_hair(mane_upload *upload, uint32_t drawn, bool reshaped) {
    mane_hair *hair = upload->hair;
    const mane_body *body = hair->body;
    mane_upload_state *state = &upload->state;
    bool idle = upload->frozen && upload->epoch == body->epoch && drawn <= state->strand_count &&
                is_frozen(&body->state.pace);
    upload->frozen = is_frozen(&body->state.pace) && !hair->salon &&
                     !(body->skin && hair->guides.anchors->turns);
    upload->epoch = body->epoch;
    uint32_t wet_bytes =
        hair->state.wet ? (uint32_t)sizeof(mane_wet_point) * upload->sway_count : 0;
    state->bytes[MANE_UPLOAD_WET] = wet_bytes;
    if (idle && !wet_bytes)
        return;
    affine map;
    mane_hair_read_sway(hair, NULL, &map, upload->sway, upload->sway_count, NULL);
    mn_placing placing = mn_placing_in_frame(hair, NULL);
    if (upload->places) {
        mn_take_turn(body->world);
        upload->bounds = mn_hair_bounds(hair, &placing);
        mn_end_turn(body->world);
        uint32_t needed = body->skin && drawn ? upload->places[drawn - 1] + 1 : 0;
        placing.drawn = needed < upload->strands.count / 4 ? needed : 0;
    }
    state->changed[MANE_UPLOAD_ROOTS] = follow_roots(upload, &placing, drawn, reshaped);
    state->changed[MANE_UPLOAD_SWAY] = state->changed[MANE_UPLOAD_WET] = true;
}

mane_status mane_upload_update(mane_upload *upload, const mane_pose *pose, mane_upload_state *state,
                               mane_error *error) {
    MN_REQUIRE(upload, error);
    MN_REQUIRE(state, error);
    mane_hair *hair = upload->hair;
    mane_upload_state *own = &upload->state;
    mn_placing mapping = {.map = affine_identity()};
    if (hair)
        MN_TRY(mn_begin_mapping(hair, pose, &mapping, error));
    if (hair && upload->revision != hair->revision) {
        upload->revision = hair->revision;
        upload->strands = *mane_hair_strands(hair);
        upload->measured = false;
    }
    bool reshaped = !upload->measured;
    if (reshaped)
        MN_TRY(measure_strands(upload, error));
    upload->measured = true;
    memset(own->changed, reshaped, sizeof own->changed);
    uint32_t drawn = upload->count;
    if (upload->places) {
        mane_detail detail;
        mane_hair_read_detail(hair, &detail, NULL);
        drawn = u_min(drawn, detail.strand_count);
    }
    if (hair) {
        if (reshaped)
            measure_guides(upload);
        follow_hair(upload, drawn, reshaped);
    }
    own->strand_count = drawn;
    own->point_count = drawn ? (uint32_t)upload->chosen[drawn - 1].rank : 0;
    own->map = mapping.map;
    own->map.origin = v3_add(own->map.origin, mapping.shift);
    own->scale = (float)mn_cube_root(fabsf(affine_determinant(&own->map)));
    find_bounds(upload, &mapping);
    *state = *own;
    return MANE_OK;
}

float mane_upload_widening(const mane_upload *upload) {
    return upload && upload->state.strand_count
               ? (float)upload->count / (float)upload->state.strand_count
               : 1;
}

// Of the strands that are drawn, after the map.
static float drawn_length(const mane_upload *upload) {
    return upload->length * upload->state.scale / mane_upload_widening(upload);
}

uint32_t mane_upload_pieces(const mane_upload *upload, float pixels, float budget) {
    if (!upload || !upload->measured)
        return 1;
    float all = f_min(drawn_length(upload) * pixels / piece_pixels, budget);
    float wanted = f_min(all / (float)u_max(upload->state.strand_count, 1), MOST_PIECES);
    // Whole cuts to a segment, so that ribbons do not slide along their curves as the camera moves.
    return upload->segments * (uint32_t)f_max(wanted / (float)upload->segments + 0.5f, 1);
}

mane_casters mane_upload_casters(const mane_upload *upload, float texels, float budget) {
    if (!upload || !upload->measured)
        return (mane_casters){1, 1};
    float length = drawn_length(upload) * texels;
    float count = (float)u_max(upload->state.strand_count, 1);
    float step = f_min(ceilf(length / budget), count / FEWEST_CASTERS);
    float pieces = f_min(ceilf(length / count / caster_texels), (float)upload->segments);
    return (mane_casters){(uint32_t)f_max(step, 1), (uint32_t)f_max(pieces, 1)};
}
