// The loads that a mesh puts on its guides in a step. Each contact and stitch is a spring on
// several points, which may lie on different guides. The solver takes each guide alone, so a spring
// is given to each point as one that is at least as stiff, which is stable however stiff it is
// (Jacobi's method, with the bound of de Pierro, 1995).
#include "modelled/cladding.h"
#include "modelled/modelled.h"

// The rates at which a segment would ring on one contact, on one stitch, and at the end of a
// joint's range, in radians a second.
static const float contact_rate = 300, stitch_rate = 45, range_rate = 150;
// What has sunk into an obstacle is pushed out no faster than this, in m/s.
static const float emergence = 0.6f;
// A contact near a root has little leverage, and must not fling the guide about.
static const float least_leverage = 0.5f;

// How a spring's length grows as a point moves.
typedef struct lever {
    uint32_t point;
    vec3 slope;
} lever;

// `excess` is how much shorter than it should be the spring would end, if all were left alone.
static void add_spring(const mn_mesh_cladding *c, const lever *levers, uint32_t count,
                       float stiffness, float excess) {
    float leverage = 0;
    for (const lever *each = levers; each < levers + count; each++)
        leverage += c->knots[each->point].root == each->point ? 0 : v3_length(each->slope);
    leverage = f_max(leverage, least_leverage);
    for (const lever *each = levers; each < levers + count; each++) {
        mn_knot *knot = &c->knots[each->point];
        vec3 n = v3_unit(each->slope), pull = v3_scale(each->slope, stiffness * leverage);
        knot->diagonal = v3_add(knot->diagonal, v3_mul(pull, n));
        knot->skew = v3_add(knot->skew, v3(pull.x * n.y, pull.x * n.z, pull.y * n.z));
        knot->a = v3_step(knot->a, pull, excess / leverage + v3_dot(n, knot->move));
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
        wv_set_lane(&c->feelings[i / LANES].point, i % LANES, point);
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

// A feeler that has sunk in holds on until it is out, or the push would make it bounce.
static void meet(const mn_mesh_cladding *c, const mn_obstacle *obstacle, const mn_conditions *now,
                 float fastest) {
    float rate = contact_rate * now->seconds, deepest = emergence * now->seconds * now->metre;
    for (uint32_t i = 0; i < c->feeler_count; i++) {
        const mn_feeling *felt = &c->feelings[i / LANES];
        float gap =
            felt->distance.lane[i % LANES] - (obstacle->own ? c->feelers[i].floor : c->margin);
        vec3 normal = wv_lane(&felt->normal, i % LANES);
        float closing = v3_dot(normal, wv_lane(&felt->motion, i % LANES));
        if (gap - closing > 2 * fastest || is_zero(normal))
            continue;
        lever levers[8];
        uint32_t count = levers_of(c, &c->feelers[i], normal, levers);
        float excess = closing - f_max(gap, -deepest);
        for (uint32_t k = 0; k < count; k++)
            excess -= v3_dot(levers[k].slope, c->knots[levers[k].point].move);
        if (excess <= 0 && gap >= 0)
            continue;
        add_spring(c, levers, count, rate * rate * c->heft, excess);
        for (uint32_t k = 0; k < count; k++)
            c->knots[levers[k].point].touches = true;
    }
}

static void pull_stitches(const mn_mesh_cladding *c, const mn_conditions *now) {
    float rate = stitch_rate * now->seconds;
    for (const mn_stitch *own = c->stitches; own < c->stitches + c->stitch_count; own++) {
        uint32_t a = own->points[0], b = own->points[1];
        vec3 apart =
            v3_sub(v3_add(c->points[a], c->knots[a].move), v3_add(c->points[b], c->knots[b].move));
        float length = v3_length(apart), excess = f_clamp(length, own->least, own->most) - length;
        vec3 way = v3_unit(apart);
        if (excess != 0)
            add_spring(c, (lever[]){{a, way}, {b, v3_scale(way, -1)}}, 2, rate * rate * c->heft,
                       excess);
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
                       rate * rate * length, excess);
    }
}

// A pressure tells the integrator not to expect an impact again.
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
        hair->guides.segments[batch->first_segment + i].pressure.lane[lane] =
            knot->touches ? 1e-15f : 0;
    }
}

void mn_load_cladding(const mane_hair *hair, mn_worker *worker) {
    const mn_mesh_cladding *c = (const mn_mesh_cladding *)hair->cladding;
    mn_feel_obstacle_fn *feel = MN_WIDE_PICK(mn_feel_obstacle, hair->body->world->def.simd);
    float fastest = lay_guides(hair);
    place_feelers(c);
    mn_surround(worker, hair->body);
    for (uint32_t k = 0; k < worker->solids.count; k++) {
        feel(&worker->solids.all[k], c->feelings, feeling_count(c));
        meet(c, &worker->solids.all[k], &hair->state.conditions, fastest);
    }
    pull_stitches(c, &hair->state.conditions);
    for (uint32_t strand = 0; strand < hair->guides.count; strand++)
        keep_in_range(hair, strand);
    for (uint32_t b = 0; b < hair->guides.batch_count; b++)
        for (uint32_t lane = 0; lane < LANES; lane++)
            hand_over(hair, &hair->guides.batches[b], lane);
}
