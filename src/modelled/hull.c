#include "modelled/hull.h"

enum { MOST_BLURS = 4, MOST_LIMB_CELLS = 16 };

// In head radii: the deviation of the blur, and the cell of a limb's shares.
static const float blur = 0.07f, limb_cell = 0.4f;

// With the weights 1, 2 and 1, along the axis whose nodes are `step` apart.
static void blur_along(int16_t *nodes, size_t count, size_t step, uint32_t length) {
    for (size_t block = 0; block < count; block += step * length)
        for (int16_t *line = nodes + block; line < nodes + block + step; line++) {
            int before = *line;
            for (size_t i = 0; i + 1 < length; i++) {
                int own = line[i * step];
                line[i * step] = (int16_t)((before + 2 * own + line[(i + 1) * step]) / 4);
                before = own;
            }
        }
}

static void smooth(const mn_grid *grid, float deviation) {
    const mn_lattice *lattice = &grid->lattice;
    size_t count = lattice_nodes(lattice);
    int32_t most = (int32_t)grid->reach * FIELD_UNITS_PER_CELL;
    for (size_t i = 0; i < count; i++)
        grid->distances[i] = (int16_t)i_min(i_max(grid->distances[i], -most), most);
    float cells = deviation / lattice->cell;
    for (int pass = (int)f_clamp(2 * cells * cells + 0.5f, 1, MOST_BLURS); pass > 0; pass--) {
        blur_along(grid->distances, count, 1, lattice->nx);
        blur_along(grid->distances, count, lattice->nx, lattice->ny);
        blur_along(grid->distances, count, (size_t)lattice->nx * lattice->ny, lattice->nz);
    }
}

// Adds the nodes that lead the limbs of a vertex.
static void add_leaders(mn_heaviest *leaders, const mane_modelled *m, uint32_t index, float share) {
    const mn_rig *rig = &m->character->rig;
    for (uint32_t k = rig->vertices[index].first_link; k < rig->vertices[index + 1].first_link; k++)
        mn_heaviest_add(leaders, m->tripods[rig->bones[rig->links[k].joint].node].leader,
                        share * rig->links[k].weight);
}

// Limbs overlap where their weights are alike, so that a joint that bends leaves no gap.
static float share_at(const mane_modelled *m, const mn_target *solid, uint32_t leader, vec3 point,
                      float reach) {
    mn_spot spot = mn_nearest_spot(&solid->mesh, &solid->tree, point, reach * reach);
    const uint32_t *corners = solid->mesh.indices + 3 * (size_t)spot.triangle;
    mn_heaviest leaders = {0};
    add_leaders(&leaders, m, corners[0], 1 - spot.u - spot.v);
    add_leaders(&leaders, m, corners[1], spot.u);
    add_leaders(&leaders, m, corners[2], spot.v);
    for (int k = 0; spot.squared < reach * reach && k < 5; k++)
        if (leaders.bones[k] == leader && leaders.weights[k] > 0)
            return smooth_step(leaders.weights[k] / leaders.weights[0], 0.3f, 0.9f);
    return 0;
}

static bool make_limb(mn_hull_limb *limb, const mane_modelled *m, const mn_target *solid,
                      uint32_t leader, box bounds, const mane_allocator *allocator) {
    float cell = f_max(limb_cell * m->head.radius, v3_largest(box_size(bounds)) / MOST_LIMB_CELLS);
    const mn_lattice *lattice = &limb->lattice;
    limb->lattice = lattice_over(bounds, cell, 1.5f);
    vec3 last = v3((float)lattice->nx - 1, (float)lattice->ny - 1, (float)lattice->nz - 1);
    limb->bounds = (box){lattice->origin, v3_step(lattice->origin, last, cell)};
    memcpy(limb->corners, m->tripods[leader].corners, sizeof limb->corners);
    limb->shares = MN_NEW(allocator, float, lattice_nodes(lattice));
    for (uint32_t z = 1; limb->shares && z + 1 < lattice->nz; z++)
        for (uint32_t y = 1; y + 1 < lattice->ny; y++)
            for (uint32_t x = 1; x + 1 < lattice->nx; x++)
                limb->shares[((size_t)z * lattice->ny + y) * lattice->nx + x] = share_at(
                    m, solid, leader,
                    v3_step(lattice->origin, v3((float)x, (float)y, (float)z), cell), 2 * cell);
    return limb->shares;
}

// Returns how many of the nodes lead any of the solid.
static uint32_t find_bounds(const mane_modelled *m, const mane_mesh *solid, box *bounds) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < m->character->rig.node_count; i++)
        bounds[i] = box_empty();
    for (size_t i = 0; i < 3 * (size_t)solid->triangle_count; i++) {
        mn_heaviest leaders = {0};
        add_leaders(&leaders, m, solid->indices[i], 1);
        box *own = &bounds[leaders.bones[0]];
        count += box_is_empty(*own);
        *own = box_union(*own, mn_triangle_bounds(solid, (uint32_t)(i / 3)));
    }
    return count;
}

static bool cut_limbs(mn_hull *hull, const mane_modelled *m, const mane_allocator *allocator) {
    mn_target solid = {.mesh = *mane_modelled_solid(m)};
    uint32_t node_count = m->character->rig.node_count;
    box *bounds = MN_NEW(allocator, box, node_count);
    bool made =
        bounds && mn_target_index(&solid, allocator) &&
        (hull->limbs = MN_NEW(allocator, mn_hull_limb, find_bounds(m, &solid.mesh, bounds)));
    for (uint32_t i = 0; made && i < node_count; i++)
        if (!box_is_empty(bounds[i]))
            made = make_limb(&hull->limbs[hull->limb_count++], m, &solid, i, bounds[i], allocator);
    mn_tree_release(&solid.tree, allocator);
    mn_release(allocator, bounds);
    return made;
}

bool mn_hull_create(mn_hull *hull, const mane_modelled *m, const mane_body *body) {
    mane_world *world = body->world;
    const mane_mesh *solid = mane_modelled_solid(m);
    if (!solid || !body->field)
        return true;
    hull->field =
        mn_field_create(solid, 1, true, &world->crew, world->def.simd, &world->def.allocator);
    if (!hull->field)
        return false;
    smooth(&hull->field->grids[FINE], blur * m->head.radius);
    return !body->skin || cut_limbs(hull, m, &world->def.allocator);
}

void mn_hull_release(mn_hull *hull, const mane_allocator *allocator) {
    mn_field_release(hull->field, allocator);
    for (uint32_t i = 0; i < hull->limb_count; i++)
        mn_release(allocator, hull->limbs[i].shares);
    mn_release(allocator, hull->limbs);
}

static affine frame_of(const vec3 corners[3]) {
    vec3 x = v3_unit(v3_sub(corners[1], corners[0]));
    vec3 y = v3_unit_or(v3_across(v3_sub(corners[2], corners[0]), x), v3_perpendicular(x));
    return (affine){x, y, v3_cross(x, y),
                    v3_scale(v3_add(v3_add(corners[0], corners[1]), corners[2]), 1.0f / 3)};
}

// The skin is given either as bones or as a shape.
static vec3 vertex_at(const mane_body *body, const affine *bones, const vec3 *shape, uint32_t i) {
    return body->skin->state.by_bones ? mn_skinned(body, bones, i) : shape[i];
}

// Its speed is that of the host's frame, so that nothing need be kept from the last step.
mn_obstacle mn_limb_obstacle(const mn_hull *hull, const mn_hull_limb *limb, const mane_body *body) {
    const mn_skin *skin = body->skin;
    float per_step = body->world->step.settling ? 0 : (float)(1 / body->world->clock.frame);
    vec3 rest[3], now[3], before[3];
    for (int k = 0; k < 3; k++) {
        uint32_t i = limb->corners[k];
        rest[k] = skin->rest.positions[i];
        vec3 back = v3_sub(vertex_at(body, skin->bones.start, skin->start, i),
                           vertex_at(body, skin->bones.goal, skin->goal, i));
        now[k] = vertex_at(body, skin->bones.now, skin->now, i);
        before[k] = v3_step(now[k], back, per_step);
    }
    affine was = frame_of(before), is = frame_of(now), bound = frame_of(rest);
    affine into = affine_inverse(&is), back = affine_mul(&was, &into);
    into = affine_mul(&bound, &into);
    return (mn_obstacle){MN_MESH,
                         .own = true,
                         .elsewhere = true,
                         .motion = affine_less(affine_identity(), back),
                         .into = into,
                         .out = affine_inverse(&into),
                         .field = hull->field};
}

float mn_limb_share(const mn_hull_limb *limb, vec3 point) {
    const mn_lattice *lattice = &limb->lattice;
    if (!box_holds(box_padded(limb->bounds, -0.01f * lattice->cell), point))
        return 0;
    vec3 place = lattice_place(lattice, point);
    uint32_t x = u_min((uint32_t)place.x, lattice->nx - 2),
             y = u_min((uint32_t)place.y, lattice->ny - 2),
             z = u_min((uint32_t)place.z, lattice->nz - 2);
    float rows[4];
    for (uint32_t k = 0; k < 4; k++) {
        const float *row =
            limb->shares + ((size_t)(z + k / 2) * lattice->ny + y + k % 2) * lattice->nx;
        rows[k] = f_lerp(row[x], row[x + 1], place.x - (float)x);
    }
    return f_lerp(f_lerp(rows[0], rows[1], place.y - (float)y),
                  f_lerp(rows[2], rows[3], place.y - (float)y), place.z - (float)z);
}
