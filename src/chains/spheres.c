// Spheres that stand for a body. A model may have layers, holes and parts inside it, so only what
// is seen from outside along the three axes counts. Each sphere is as large as fits inside that.
#include "chains/chains.h"

enum { SIDE = 32, RAYS = SIDE * SIDE };

typedef struct filling {
    const mane_chains *c;
    box reach; // of the chains
    // For each axis and each ray along it, where the body starts and ends.
    struct depth {
        float low, high;
    } depths[3][RAYS];
    uint32_t point_count, ball_count;
    vec3 points[6 * RAYS];
    float worth[6 * RAYS]; // of covering each, which is 0 once it is
    struct ball {
        vec3 center;
        float radius;
        float worth; // no less than it has
    } balls[2 * RAYS];
} filling;

static float *part(vec3 *v, int axis) {
    return axis % 3 == 0 ? &v->x : axis % 3 == 1 ? &v->y : &v->z;
}

// The box that the free bones can sweep. Hair hangs, so that is little above where they start.
static box reach_of(const mane_chains *c) {
    box reach = box_empty();
    for (const mn_bone_chain *chain = c->chains; chain < c->chains + c->skeleton.count; chain++) {
        float length = chain->lengths[chain->count - 1] - chain->lengths[chain->resting];
        vec3 start = chain->points[chain->resting];
        reach = box_union(reach, box_of(chain->points, chain->count));
        reach = box_with(reach, v3_add(start, v3(0.5f * length, 0, 0.5f * length)));
        reach = box_with(reach, v3_sub(start, v3(0.5f * length, length, 0.5f * length)));
    }
    return box_padded(reach, c->radius);
}

// Skin is worth more the nearer it is to where hair hangs, and nothing where hair cannot reach it.
static float worth_of(const mane_chains *c, vec3 point) {
    float worth = 0;
    for (const mn_bone_chain *chain = c->chains; chain < c->chains + c->skeleton.count; chain++) {
        float length = chain->lengths[chain->count - 1] - chain->lengths[chain->resting];
        vec3 place, start = chain->points[chain->resting];
        mn_chain_nearest(chain, point, &place);
        if (v3_distance(point, start) < length + 0.5f * c->radius)
            worth = f_max(worth, c->radius / (v3_distance(point, place) + 0.5f * c->radius));
    }
    return worth;
}

static vec3 ray_start(filling *f, int axis, int ray) {
    vec3 start = f->reach.low, size = box_size(f->reach);
    int column = ray % SIDE, row = ray / SIDE;
    *part(&start, axis + 1) += *part(&size, axis + 1) * ((float)column + 0.5f) / SIDE;
    *part(&start, axis + 2) += *part(&size, axis + 2) * ((float)row + 0.5f) / SIDE;
    return start;
}

static void look_along(filling *f, int axis, int ray) {
    box whole = box_padded(f->c->body.tree.boxes[1], f->c->radius);
    struct depth *depth = &f->depths[axis][ray];
    *depth = (struct depth){FLT_MAX, -FLT_MAX};
    for (int back = 0; back < 2; back++) {
        vec3 point = ray_start(f, axis, ray), way = v3_splat(0);
        *part(&point, axis) = *part(back ? &whole.high : &whole.low, axis);
        *part(&way, axis) = back ? -1 : 1;
        mn_hit hits[MOST_HITS];
        if (!mn_cast(&f->c->body, point, way, FLT_MAX, hits))
            return;
        point = v3_step(point, way, hits[0].distance);
        *(back ? &depth->high : &depth->low) = *part(&point, axis);
        f->worth[f->point_count] = worth_of(f->c, point);
        f->points[f->point_count++] = point;
    }
}

static bool is_enclosed(filling *f, vec3 point) {
    vec3 from = v3_sub(point, f->reach.low), size = box_size(f->reach);
    int cells[3];
    for (int axis = 0; axis < 3; axis++)
        cells[axis] = (int)f_clamp(SIDE * *part(&from, axis) / *part(&size, axis), 0, SIDE - 1);
    for (int axis = 0; axis < 3; axis++) {
        struct depth depth = f->depths[axis][cells[(axis + 1) % 3] + SIDE * cells[(axis + 2) % 3]];
        if (!(*part(&point, axis) > depth.low && *part(&point, axis) < depth.high))
            return false;
    }
    return true;
}

// Halfway along a ray. It bulges a little, to fill the dips between it and the next, but it leaves
// every joint outside, or the hair would jump when it starts.
static void add_ball(filling *f, int axis, int ray) {
    struct depth depth = f->depths[axis][ray];
    vec3 center = ray_start(f, axis, ray);
    *part(&center, axis) = depth.low / 2 + depth.high / 2;
    if (!is_enclosed(f, center))
        return;
    float radius = FLT_MAX;
    for (uint32_t i = 0; i < f->point_count; i++)
        radius = f_min(radius, 1.1f * v3_distance(center, f->points[i]));
    for (uint32_t i = 0; i < mn_point_count(&f->c->skeleton); i++)
        radius = f_min(radius, 0.999f * v3_distance(center, f->c->skeleton.points[i]));
    f->balls[f->ball_count++] = (struct ball){center, radius, FLT_MAX};
}

// 1 for a point on the ball, and 0 for one well off it.
static float cover_of(const filling *f, const struct ball *ball, uint32_t point) {
    float gap = v3_distance(ball->center, f->points[point]) - ball->radius;
    return f_clamp(1 - gap / (0.3f * f->c->radius), 0, 1);
}

// A ball's worth only falls, so most need not be measured again.
static struct ball *best_ball(filling *f) {
    struct ball *best = NULL;
    for (struct ball *ball = f->balls; ball < f->balls + f->ball_count; ball++) {
        if (best && ball->worth <= best->worth)
            continue;
        ball->worth = 0;
        for (uint32_t i = 0; i < f->point_count; i++)
            ball->worth += f->worth[i] > 0 ? f->worth[i] * cover_of(f, ball, i) : 0;
        best = !best || ball->worth > best->worth ? ball : best;
    }
    return best;
}

// It goes with the node that moves most of the skin round it.
static mn_body_sphere take_ball(filling *f, const struct ball *ball) {
    mn_weights nodes = {0};
    for (uint32_t i = 0; i < f->point_count; i++) {
        float cover = cover_of(f, ball, i);
        mn_weights skin = cover > 0 ? mn_skin_under(f->c, f->points[i]) : (mn_weights){0};
        for (uint32_t k = 0; k < skin.count; k++)
            weights_add(&nodes, skin.links[k].joint, cover * skin.links[k].weight);
        f->worth[i] *= 1 - cover;
    }
    return (mn_body_sphere){ball->center, ball->radius, heaviest_of(&nodes)};
}

bool mn_fit_spheres(const mane_chains *c, mn_body_sphere spheres[MOST_SPHERES], uint32_t *count) {
    *count = 0;
    if (!c->body.mesh.triangle_count || !c->skeleton.count)
        return true;
    filling *f = MN_NEW(&c->def.allocator, filling, 1);
    if (!f)
        return false;
    f->c = c;
    f->reach = reach_of(c);
    for (int i = 0; i < 3 * RAYS; i++)
        look_along(f, i / RAYS, i % RAYS);
    for (int i = 0; i < 2 * RAYS; i++) // along X and Z, since a figure is long in Y
        add_ball(f, i < RAYS ? 0 : 2, i % RAYS);
    for (float least = 0; *count < MOST_SPHERES;) {
        const struct ball *ball = best_ball(f);
        if (!ball || !(ball->worth > least))
            break;
        least = f_max(least, 0.01f * ball->worth);
        spheres[(*count)++] = take_ball(f, ball);
    }
    mn_release(&c->def.allocator, f);
    return true;
}
