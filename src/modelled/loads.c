// The loads that a mesh puts on its guides in a step. Each contact and stitch is a spring on
// several points, which may lie on different guides. The solver takes each guide alone, so a spring
// is given to each point as one that is at least as stiff, which is stable however stiff it is
// (Jacobi's method, with the bound of de Pierro, 1995).
#include "modelled/cladding.h"
#include "modelled/modelled.h"

// The rates at which a segment would ring on one contact, on one stitch, and at the end of a
// joint's range, in radians a second.
static const float contact_rate = 210, stitch_rate = 35, range_rate = 80;
// A contact damps this share of the speed at which hair meets it, where it is stiff.
static const float contact_damping = 0.25f;
// What has sunk through an obstacle's soft layer is pushed out no faster than this, in m/s.
static const float emergence = 0.6f;
// A contact near a root has little leverage, and must not fling the guide about.
static const float least_leverage = 0.5f;

// How a spring's length grows as a point moves.
typedef struct lever {
    uint32_t point;
    vec3 slope;
} lever;

// It only pushes, and stiffens from nothing. One that set in at once would chatter, and the motion
// would then hang on the last bits of the body's pose.
typedef struct spring {
    float stiffness;
    float softness; // the excess at which it reaches that
    float excess;   // how much shorter than it should be it would end, if all were left alone
    float damping;
    vec3 ground; // the move that it damps toward
} spring;

static void add_spring(const mn_mesh_cladding *c, const lever *levers, uint32_t count, spring s) {
    float leverage = 0;
    for (const lever *each = levers; each < levers + count; each++)
        leverage += c->knots[each->point].root == each->point ? 0 : v3_length(each->slope);
    leverage = f_max(leverage, least_leverage);
    float share = f_min(s.excess / s.softness, 1), stretch = s.excess - share * s.softness / 2;
    for (const lever *each = levers; each < levers + count; each++) {
        mn_knot *knot = &c->knots[each->point];
        vec3 n = v3_unit(each->slope), pull = v3_scale(each->slope, share * s.stiffness * leverage);
        knot->diagonal = v3_add(knot->diagonal, v3_mul(pull, n));
        knot->skew = v3_add(knot->skew, v3(pull.x * n.y, pull.x * n.z, pull.y * n.z));
        knot->a = v3_step(knot->a, pull,
                          stretch / leverage + v3_dot(n, v3_lerp(knot->move, s.ground, s.damping)));
    }
}

// Finds where a guide's points and bones are, and where each point would swing to, as the solver
// will. It starts their loads with the guide's damping. Returns the longest of those moves.
static float lay_guide(const mane_hair *hair, const mn_batch *batch, uint32_t lane,
                       vec3 root_move) {
    const mn_mesh_cladding *c = (const mn_mesh_cladding *)hair->cladding;
    const mn_conditions *now = &hair->state.conditions;
    const mane_strands *strands = mane_groom_strands(hair->groom);
    uint32_t strand = batch->strand[lane], first = strands->offsets[strand];
    uint32_t segments = mn_segment_count(strands, strand);
    vec3 x = c->points[first] = wv_lane(&batch->root, lane), move = root_move;
    c->knots[first] = (mn_knot){first, .move = move};
    float most = v3_length(move);
    for (uint32_t i = 0; i < segments; i++) {
        const mn_segment *segment = &hair->guides.segments[batch->first_segment + i];
        const mn_link *link = &hair->guides.links[batch->first_segment + i];
        vec3 t = q_rotate(wq_lane(&segment->orientation, lane), v3(0, 0, 1));
        x = c->points[first + i + 1] = v3_step(x, t, link->length.lane[lane]);
        vec3 coast = v3_sub(affine_vector(&now->turn, wv_lane(&segment->velocity, lane)),
                            affine_point(&now->carry, x));
        move = v3_add(move, v3_across(v3_sub(coast, move), t));
        most = f_max(most, v3_length(move));
        float drag = c->dampings[strand] * now->seconds * link->mass.lane[lane];
        c->knots[first + i + 1] =
            (mn_knot){first, .is_tip = i + 1 == segments, .move = move,
                      .a = v3_scale(root_move, drag), .diagonal = v3_splat(drag)};
    }
    affine root = affine_from(v3_splat(1), wq_lane(&batch->root_turn, lane), v3_splat(0));
    root.origin = v3_sub(c->points[first], affine_vector(&root, strands->points[first]));
    c->bones[first + segments] = root;
    mn_swing_bones(strands->points + first, c->points + first, segments, root, c->bones + first);
    return most;
}

static float lay_guides(const mane_hair *hair) {
    const mn_skin *skin = hair->body->skin;
    float most = 0;
    for (uint32_t b = 0; b < hair->guides.batch_count; b++) {
        const mn_batch *batch = &hair->guides.batches[b];
        wv root =
            mn_footing_of(hair->guides.anchors, b, skin ? skin->now : NULL, &batch->root).root;
        for (uint32_t lane = 0; lane < batch->lane_count; lane++)
            most =
                f_max(most, lay_guide(hair, batch, lane,
                                      v3_sub(wv_lane(&root, lane), wv_lane(&batch->root, lane))));
    }
    return most;
}

static void place_feelers(const mn_mesh_cladding *c) {
    for (uint32_t i = 0; i < c->feeler_count; i++) {
        const mn_feeler *feeler = &c->feelers[i];
        vec3 point = v3_splat(0);
        for (int k = 0; k < 4 && feeler->weights[k] > 0; k++)
            point = v3_step(point, affine_point(&c->bones[feeler->bones[k]], feeler->rest),
                            feeler->weights[k]);
        wv_set_lane(&c->places[i / LANES], i % LANES, point);
        box *bounds = &c->group_bounds[i / LANES];
        *bounds = box_with(i % LANES ? *bounds : box_empty(), point);
    }
}

// A bone turns about its near end as its far end moves, and so swings what lies beside it too.
static uint32_t levers_of(const mn_mesh_cladding *c, const mn_feeler *feeler, vec3 normal,
                          lever levers[8]) {
    uint32_t count = 0;
    for (int k = 0; k < 4 && feeler->weights[k] > 0; k++) {
        uint32_t near = feeler->bones[k];
        vec3 push = v3_scale(normal, feeler->weights[k]);
        if (c->knots[near].is_tip) {
            levers[count++] = (lever){c->knots[near].root, push};
            continue;
        }
        vec3 edge = v3_sub(c->points[near + 1], c->points[near]);
        vec3 arm = v3_sub(affine_point(&c->bones[near], feeler->rest), c->points[near]);
        vec3 far = v3_scale(v3_cross(v3_cross(arm, push), edge), 1 / v3_dot(edge, edge));
        levers[count++] = (lever){near + 1, far};
        levers[count++] = (lever){near, v3_sub(push, far)};
    }
    return count;
}

// An obstacle in the step in hand.
typedef struct meeting {
    const mn_conditions *now;
    const mn_obstacle *obstacle;
    const mn_hull_limb *limb; // that it is, or NULL
    float fastest;            // move of any point
} meeting;

static void touch(const mn_mesh_cladding *c, const meeting *with, uint32_t index,
                  const mn_feeling *felt) {
    const mn_feeler *feeler = &c->feelers[index];
    uint32_t lane = index % LANES;
    float gap = felt->distance.lane[lane] - (with->obstacle->own ? feeler->floor : c->margin);
    vec3 normal = wv_lane(&felt->normal, lane), motion = wv_lane(&felt->motion, lane);
    float closing = v3_dot(normal, motion), seconds = with->now->seconds;
    if (gap - closing > 2 * with->fastest || is_zero(normal))
        return;
    lever levers[8];
    uint32_t count = levers_of(c, feeler, normal, levers);
    float excess = closing - f_max(gap, -emergence * seconds * with->now->metre - c->margin);
    for (uint32_t k = 0; k < count; k++)
        excess -= v3_dot(levers[k].slope, c->knots[levers[k].point].move);
    if (excess <= 0)
        return;
    float stiffness = contact_rate * seconds * contact_rate * seconds * c->heft;
    if (with->limb) {
        vec3 place = v3_add(wv_lane(&c->places[index / LANES], lane), motion);
        stiffness *= mn_limb_share(with->limb, affine_point(&with->obstacle->into, place));
    }
    add_spring(c, levers, count, (spring){stiffness, c->margin, excess, contact_damping, motion});
}

static void meet(const mane_hair *hair, const mn_obstacle *obstacle, const mn_hull_limb *limb,
                 float fastest) {
    const mn_mesh_cladding *c = (const mn_mesh_cladding *)hair->cladding;
    mn_feel_obstacle_fn *feel = MN_WIDE_PICK(mn_feel_obstacle, hair->body->world->def.simd);
    meeting with = {&hair->state.conditions, obstacle, limb, fastest};
    box bounds = limb ? box_mapped(limb->bounds, &obstacle->out) : box_empty();
    for (uint32_t group = 0; group < group_count(c); group++) {
        if (limb && box_is_empty(box_overlap(bounds, c->group_bounds[group])))
            continue;
        mn_feeling felt;
        feel(obstacle, &c->places[group], &felt);
        for (uint32_t i = group * LANES; i < u_min((group + 1) * LANES, c->feeler_count); i++)
            touch(c, &with, i, &felt);
    }
}

// The hull takes the place of the body's own field.
static void meet_all(const mane_hair *hair, mn_worker *worker, float fastest) {
    const mn_hull *hull = &((const mn_mesh_cladding *)hair->cladding)->hull;
    mn_surround(worker, hair->body);
    for (uint32_t k = 0; k < worker->solids.count; k++) {
        const mn_obstacle *obstacle = &worker->solids.all[k];
        if (!hull->field || !obstacle->own || obstacle->kind != MN_MESH)
            meet(hair, obstacle, NULL, fastest);
    }
    if (hull->field && !hull->limb_count)
        meet(hair, &(mn_obstacle){MN_MESH, .own = true, .field = hull->field}, NULL, fastest);
    for (const mn_hull_limb *limb = hull->limbs; limb && limb < hull->limbs + hull->limb_count;
         limb++) {
        mn_obstacle obstacle = mn_limb_obstacle(hull, limb, hair->body);
        meet(hair, &obstacle, limb, fastest);
    }
}

// The guides may slide along each other, as hair does.
static void pull_stitches(const mane_hair *hair) {
    const mn_mesh_cladding *c = (const mn_mesh_cladding *)hair->cladding;
    const vec3 *rest = mane_groom_strands(hair->groom)->points;
    float rate = stitch_rate * hair->state.conditions.seconds;
    for (const mn_stitch *own = c->stitches; own < c->stitches + c->stitch_count; own++) {
        uint32_t from = own->point, to = own->beside;
        vec3 home = v3_add(affine_point(&c->bones[to - 1], rest[from]), c->knots[to].move);
        vec3 back = v3_across(v3_sub(home, v3_add(c->points[from], c->knots[from].move)),
                              v3_unit(v3_sub(c->points[to], c->points[to - 1])));
        float excess = v3_length(back) - own->play;
        back = v3_unit(back);
        if (excess > 0)
            add_spring(c, (lever[]){{from, back}, {to, v3_scale(back, -1)}}, 2,
                       (spring){rate * rate * c->heft, 2 * c->margin, .excess = excess});
    }
}

// Past its range a joint would tear the mesh off the head, or fold it through itself.
static void keep_in_range(const mane_hair *hair, uint32_t strand) {
    const mn_mesh_cladding *c = (const mn_mesh_cladding *)hair->cladding;
    const mane_strands *strands = mane_groom_strands(hair->groom);
    uint32_t first = strands->offsets[strand], tip = strands->offsets[strand + 1] - 1;
    float rate = range_rate * hair->state.conditions.seconds;
    for (uint32_t p = first; p < tip; p++) {
        vec3 unbent = affine_vector(&c->bones[p == first ? tip : p - 1],
                                    v3_sub(strands->points[p + 1], strands->points[p]));
        vec3 edge = v3_sub(v3_add(c->points[p + 1], c->knots[p + 1].move),
                           v3_add(c->points[p], c->knots[p].move));
        vec3 way = v3_unit(edge), back = v3_sub(v3_unit(unbent), way);
        float length = v3_length(unbent), excess = (v3_length(back) - c->ranges[p]) * length;
        back = v3_unit(v3_across(back, way));
        if (excess > 0)
            add_spring(c, (lever[]){{p + 1, back}, {p, v3_scale(back, -1)}}, 2,
                       (spring){rate * rate * length, 0.2f * length, .excess = excess});
    }
}

static void hand_over(const mane_hair *hair, const mn_batch *batch, uint32_t lane) {
    const mn_mesh_cladding *c = (const mn_mesh_cladding *)hair->cladding;
    const mane_strands *strands = mane_groom_strands(hair->groom);
    const mn_knot *knot = c->knots + strands->offsets[batch->strand[lane]] + 1;
    for (uint32_t i = 0; i < mn_segment_count(strands, batch->strand[lane]); i++, knot++) {
        mn_load *load = &c->base.loads[batch->first_segment + i];
        wv_set_lane(&load->a, lane, knot->a);
        load->M.xx.lane[lane] = knot->diagonal.x;
        load->M.yy.lane[lane] = knot->diagonal.y;
        load->M.zz.lane[lane] = knot->diagonal.z;
        load->M.xy.lane[lane] = knot->skew.x;
        load->M.xz.lane[lane] = knot->skew.y;
        load->M.yz.lane[lane] = knot->skew.z;
    }
}

void mn_load_cladding(const mane_hair *hair, mn_worker *worker) {
    const mn_mesh_cladding *c = (const mn_mesh_cladding *)hair->cladding;
    float fastest = lay_guides(hair);
    place_feelers(c);
    meet_all(hair, worker, fastest);
    pull_stitches(hair);
    for (uint32_t strand = 0; strand < hair->guides.count; strand++)
        keep_in_range(hair, strand);
    for (uint32_t b = 0; b < hair->guides.batch_count; b++)
        for (uint32_t lane = 0; lane < LANES; lane++)
            hand_over(hair, &hair->guides.batches[b], lane);
}
