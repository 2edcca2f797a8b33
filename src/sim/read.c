// Reading a hair's points back.
#include "sim/read.h"
#include "sim/water.h"

// With no map and no buffer. Hair whose strands are all simulated does without the sway table.
static mn_placing placing_of(const mane_hair *hair) {
    static const mn_followers none;
    const mane_body *body = hair->body;
    bool follows = hair->guides.count < mane_hair_strands(hair)->count || mn_guides_follow(hair);
    return (mn_placing){
        .guides = &hair->guides,
        .followers = follows ? &hair->followers : &none,
        .carriers = hair->rods.carriers,
        .vertices = mn_newest_vertices(body),
        .share = mn_step_share(body),
        .metre = 1 / body->root_frame->goal.scale,
        .offsets = mane_hair_strands(hair)->offsets,
        .reaches = hair->guides.trim.reaches,
        .frozen = is_frozen(&body->state.pace),
        .bare = mn_is_distant(body),
    };
}

static void place_batch(void *context, uint32_t item, uint32_t index) {
    const mn_reading *job = context;
    const mane_hair *hair = job->hair;
    if (item >= mn_active_batches(hair)) {
        mn_find_carriers_fn *find = MN_WIDE_PICK(mn_find_carriers, hair->body->world->def.simd);
        find(&hair->rods.guides, item - mn_active_batches(hair), job->placing.vertices,
             job->placing.share, hair->rods.carriers);
        return;
    }
    bool shown = job->placing.points && hair->state.presence[hair->guides.batches[item].tier] == 1;
    mn_worker *worker = &hair->body->world->workers[index];
    bool bare = hair->cladding || job->placing.bare;
    if (!bare)
        mn_surround(worker, hair->body);
    mn_place_batch_fn *place = MN_WIDE_PICK(mn_place_batch, hair->body->world->def.simd);
    place(&job->placing, item, shown, bare ? &(mn_solids){0} : &worker->solids, worker->scratch);
}

static void blend_batch(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const mn_reading *job = context;
    const mane_hair *hair = job->hair;
    uint32_t tier = job->stage - 1;
    mn_blend_sway(&hair->followers, hair->guides.tiers[tier].first_batch + item,
                  hair->state.presence[tier], hair->guides.trim.reaches);
}

void mn_guide_points(const mane_hair *hair, const mn_placing *placing, uint32_t b, wv *points) {
    const mn_guides *guides = &hair->guides;
    const mn_followers *followers = placing->followers;
    const mn_batch *batch = &guides->batches[b];
    footing skin = mn_footing_of(guides->anchors, b, placing->vertices, &batch->root);
    if (!followers->sway)
        walk_batch(placing, batch, skin.root, points + 1);
    points[0] = skin.root;
    for (uint32_t i = 0; i < placed_segments(placing, batch); i++) {
        if (followers->sway) {
            for (uint32_t lane = 0; lane < LANES; lane++)
                wv_set_lane(&points[i + 1], lane,
                            followers->sway[followers->leaders[b * LANES + lane].first + i]);
            points[i + 1] =
                wv_add(points[i + 1],
                       wmat_apply(skin.turn, followers->guide_shapes[batch->first_segment + i]));
        }
        points[i + 1] = wv_add(points[i + 1], skin.root);
    }
}

static void fill_clumps(void *context, uint32_t item, uint32_t worker) {
    const mn_reading *job = context;
    wv *points = job->hair->body->world->workers[worker].scratch;
    mn_guide_points(job->hair, &job->placing, item, points);
    mn_fill_clumps(job->hair, item, points);
}

static uint32_t packet_at(const mn_reading *job, uint32_t item) {
    item = u_min(item, job->packets - 1);
    return job->placing.drawn ? mn_group_at(&job->order, job->order.counts[0] + item).index : item;
}

static void place_packet(void *context, uint32_t item, uint32_t index) {
    const mn_reading *job = context;
    const mane_hair *hair = job->hair;
    const mn_packet *packets = hair->followers.packets;
    uint32_t own = packet_at(job, item), tier = packets[own].tier;
    if (tier != MN_FOLLOWER && hair->state.presence[tier] == 1)
        return;
    mn_worker *worker = &hair->body->world->workers[index];
    mn_surround(worker, hair->body);
    mn_place_packet_fn *place = MN_WIDE_PICK(mn_place_packet, hair->body->world->def.simd);
    wide_prefetch(&packets[packet_at(job, item + 2)], sizeof *packets, true);
    place(&job->placing, own, &packets[packet_at(job, item + 1)], &worker->solids, worker->scratch);
}

static void fill_skin(void *context, uint32_t item, uint32_t worker) {
    const mn_reading *job = context;
    mn_skin_fill(job->skin, item, job->skin->world->workers[worker].scratch);
}

mn_stage mn_plan_reading(void *context) {
    mn_reading *job = context;
    const mane_hair *hair = job->hair;
    bool only_guides = !job->placing.points || !job->packets;
    if (!job->stage && !(job->placing.bare && only_guides) &&
        (job->skin = mn_lay_stale_skin(hair->body, only_guides)))
        return (mn_stage){fill_skin, mn_skin_fill_items(job->skin->skin)};
    uint32_t stage = job->stage++;
    if (stage == 0)
        return (mn_stage){place_batch, mn_active_batches(hair) + hair->rods.guides.batch_count};
    if (job->placing.drawn && !job->packets)
        return (mn_stage){NULL, 0};
    if (stage < MN_TIERS) {
        const mn_tier *tier = &hair->guides.tiers[stage];
        return (mn_stage){
            blend_batch, hair->state.presence[stage] < 1 ? tier->end_batch - tier->first_batch : 0};
    }
    if (stage == MN_TIERS)
        return (mn_stage){fill_clumps, job->placing.clumps ? hair->guides.batch_count : 0};
    if (stage == MN_TIERS + 1 && job->placing.points)
        return (mn_stage){place_packet, job->packets};
    return (mn_stage){NULL, 0};
}

void mn_open_reading(mn_reading *job, mane_hair *hair, const mn_placing *placing) {
    mane_world *world = hair->body->world;
    *job = (mn_reading){hair, *placing, .packets = placing->followers->packet_count};
    if (placing->drawn) {
        job->order = mn_order_of(&hair->guides, &hair->followers);
        uint32_t groups = u_max(mn_groups_for(&job->order, placing->drawn), job->order.counts[0]);
        job->packets = u_min(groups - job->order.counts[0], job->packets);
    }
    mn_world_brief_workers(world);
}

void mn_place(mane_hair *hair, const mn_placing *placing) {
    mane_world *world = hair->body->world;
    mn_reading job;
    mn_open_reading(&job, hair, placing);
    mn_crew_start(&world->crew, mn_plan_reading, &job);
    mn_crew_finish(&world->crew);
}

void mn_measure_packet(const mane_hair *hair, uint32_t packet, uint32_t first, uint32_t worker) {
    mn_worker *own = &hair->body->world->workers[worker];
    mn_surround_at_rest(own, hair->body);
    mn_measure_clearances_fn *measure =
        MN_WIDE_PICK(mn_measure_clearances, hair->body->world->def.simd);
    measure(&hair->followers, packet, first, &own->solids);
}

void mn_hair_for(mane_hair *hair, mn_item_fn *run, void *context, uint32_t count) {
    mn_refresh_skins(hair->body);
    mn_world_brief_workers(hair->body->world);
    mn_crew_for(&hair->body->world->crew, run, context, count);
}

void mn_hair_for_rest(mane_hair *hair, mn_item_fn *run, void *context, uint32_t count) {
    mn_crew_for(&hair->body->world->crew, run, context, count);
}

void mn_update_sway(mane_hair *hair) {
    mn_placing placing = placing_of(hair);
    placing.share = 1;
    placing.bare = true;
    mn_place(hair, &placing);
}

static void map_through(mn_placing *placing, const mane_hair *hair, mane_pose pose) {
    mane_dvec3 p = pose.position;
    vec3 shift = placing->shift = v3((float)trunc(p.x), (float)trunc(p.y), (float)trunc(p.z));
    pose.position = (mane_dvec3){p.x - shift.x, p.y - shift.y, p.z - shift.z};
    placing->map = mn_pose_affine(&pose);
    if (hair->body->skin) {
        affine root_frame = mn_root_frame_map(hair->body);
        placing->map = affine_mul(&placing->map, &root_frame);
    }
}

mn_placing mn_placing_through(const mane_hair *hair, mane_pose pose) {
    mn_placing placing = placing_of(hair);
    map_through(&placing, hair, pose);
    return placing;
}

static const mn_clumps *clumps_of(const mane_hair *hair, const mn_placing *placing) {
    return hair->state.wet && placing->followers->packet_count ? &hair->clumps : NULL;
}

mn_placing mn_placing_in_frame(const mane_hair *hair, vec3 *points) {
    mn_placing placing = placing_of(hair);
    placing.clumps = clumps_of(hair, &placing);
    placing.map = affine_identity();
    placing.points = (char *)points;
    placing.stride = sizeof *points;
    return placing;
}

mn_placing mn_placing_about(const mane_hair *hair, mane_dvec3 origin) {
    mane_pose pose = hair->body->state.pose;
    mane_dvec3 p = pose.position;
    pose.position = (mane_dvec3){p.x - origin.x, p.y - origin.y, p.z - origin.z};
    return mn_placing_through(hair, pose);
}

mane_status mn_begin_mapping(const mane_hair *hair, const mane_pose *pose, mn_placing *placing,
                             mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    mane_pose through = hair->body->state.pose;
    if (pose)
        MN_TRY(mn_take_pose(&through, pose, error));
    map_through(placing, hair, through);
    return MANE_OK;
}

mane_status mn_begin_reading(const mane_hair *hair, const mane_pose *pose, mn_placing *placing,
                             mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    *placing = placing_of(hair);
    return mn_begin_mapping(hair, pose, placing, error);
}

// `middle` is NULL for floats.
static mane_status read_strands(mane_hair *hair, const mane_pose *pose, uint32_t strand_count,
                                mane_dvec3 *middle, void *points, size_t stride, size_t capacity,
                                mane_error *error) {
    mn_placing placing;
    MN_TRY(mn_begin_reading(hair, pose, &placing, error));
    MN_REQUIRE(points, error);
    uint32_t all = mane_hair_strands(hair)->count;
    MN_TRY(mn_check_capacity("points", placing.offsets[all], capacity, error));
    placing.halves = middle;
    MN_TRY(mn_check_range("stride", (double)stride, (double)point_size(&placing), 1e6, error));
    MN_TRY(mn_check_range("strand_count", strand_count, 1, middle ? UINT32_MAX : all, error));
    placing.drawn = strand_count < all ? strand_count : 0;
    placing.clumps = clumps_of(hair, &placing);
    placing.points = points;
    placing.stride = stride;
    mn_take_turn(hair->body->world);
    box bounds = hair->fenced || middle ? mn_hair_bounds(hair, &placing) : box_empty();
    placing.fence = hair->fenced ? &bounds : NULL;
    if (middle) {
        vec3 center = affine_point(&placing.map, box_center(bounds)), shift = placing.shift;
        *middle = mn_moved((mane_dvec3){shift.x, shift.y, shift.z}, center);
        placing.shift = v3_scale(center, -1);
    }
    mn_place(hair, &placing);
    mn_end_turn(hair->body->world);
    return MANE_OK;
}

mane_status mane_hair_read_drawn_points(mane_hair *hair, const mane_pose *pose,
                                        uint32_t strand_count, void *points, size_t stride,
                                        size_t capacity, mane_error *error) {
    return read_strands(hair, pose, strand_count, NULL, points, stride, capacity, error);
}

mane_status mane_hair_read_half_points(mane_hair *hair, const mane_pose *pose,
                                       uint32_t strand_count, mane_dvec3 *middle, void *points,
                                       size_t stride, size_t capacity, mane_error *error) {
    MN_REQUIRE(middle, error);
    return read_strands(hair, pose, strand_count, middle, points, stride, capacity, error);
}

mane_status mane_hair_read_points(mane_hair *hair, const mane_pose *pose, void *points,
                                  size_t stride, size_t capacity, mane_error *error) {
    MN_REQUIRE(hair, error);
    return mane_hair_read_drawn_points(hair, pose, mane_hair_strands(hair)->count, points, stride,
                                       capacity, error);
}

mane_status mane_hair_read_order(mane_hair *hair, uint32_t *strands, size_t capacity,
                                 mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    MN_REQUIRE(strands, error);
    uint32_t count = mane_hair_strands(hair)->count;
    MN_TRY(mn_check_capacity("strands", count, capacity, error));
    mn_order order = mn_order_of(&hair->guides, &hair->followers);
    for (uint32_t place = 0, written = 0; written < count; place++) {
        mn_group group = mn_group_at(&order, place);
        memcpy(strands + written, group.strands, group.count * sizeof *strands);
        written += group.count;
    }
    return MANE_OK;
}
