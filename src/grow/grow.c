// Growing a groom: spread the roots, place the ties, trace a course for each clump, and then grow
// every strand.
#include "grow/grower.h"

#include "base/error.h"
#include "base/memory.h"
#include "character/character.h"
#include "field/sites.h"
#include "grow/roots.h"

// Dreadlocks take their numbers as bundles from the top of the range, and ties from the bottom.
enum { MOST_CLUMPS = 100000, MOST_DREADLOCKS = 10000 };
_Static_assert(MANE_FIRST_BUNDLE + (2 * MANE_MAX_TIES + 1) * (MANE_MAX_TIE_BANDS + 1) <
                   UINT16_MAX - MOST_DREADLOCKS,
               "the two do not meet");

static box root_bounds(const void *roots, uint32_t i) {
    return box_with(box_empty(), ((const mn_root *)roots)[i].position);
}

static uint32_t batches(uint32_t count) { return (count + COURSES_AT_ONCE - 1) / COURSES_AT_ONCE; }

// False if memory is out.
static bool survey(mn_grower *g, const mane_mesh *mesh, mn_crew *crew) {
    const mane_grow_def *def = &g->taken.def;
    const mane_character *character = def->character;
    const mane_mesh *ground = !character          ? mesh
                              : g->taken.on_scalp ? &character->ground
                                                  : &character->solid;
    if (!mn_ground_build(&g->ground, ground, crew, &def->allocator) ||
        !mn_mass_build(&g->mass, def->over, &def->allocator))
        return false;
    g->ground.mass = &g->mass;
    box bounds = box_of(mesh->positions, mesh->vertex_count);
    float outward = mn_is_inside_out(mesh, bounds) ? -1 : 1;
    g->terrain = (mn_terrain){mesh, character, g->taken.has_head ? &g->taken.head : NULL, bounds,
                              .skin.target = {*ground, g->ground.triangles, outward}};
    if (character && character->found.has_head) {
        g->terrain.skin.target.mesh = character->scalp.shown.mesh;
        g->terrain.skin.target.tree = character->scalp.shown.tree;
        g->terrain.skin.facets = character->scalp.facets;
    }
    if (g->taken.on_face)
        g->terrain.face = mn_read_face(&g->terrain.skin, g->terrain.head, def);
    return true;
}

// False if memory is out.
static bool trace_clumps(mn_grower *g, float area, mn_crew *crew) {
    const mane_grow_def *def = &g->taken.def;
    bool is_matted = def->dreadlock_radius > 0;
    float most = (float)u_min(def->count, is_matted ? MOST_DREADLOCKS : MOST_CLUMPS);
    for (; g->level_count < def->clump_levels; g->level_count++) {
        mn_clump_level *level = &g->levels[g->level_count];
        level->size = g->level_count ? level[-1].size / 3 : def->clump_size;
        level->count = (uint32_t)f_clamp(area / (level->size * level->size), 1, most);
        level->clumps = MN_NEW(&def->allocator, mn_clump, level->count);
        if (!level->clumps ||
            !mn_tree_build(&level->tree, level->count, root_bounds, g->roots, &def->allocator))
            return false;
        mn_crew_for(crew, mn_trace_clumps, g, batches(level->count));
    }
    return !is_matted ||
           mn_space_dreadlocks(def, &g->ground, g->levels[0].clumps, g->levels[0].count);
}

// Whatever comes of it, the caller releases what the grower holds.
static mane_status grow(mn_grower *g, const mane_mesh *mesh, mn_crew *crew, mane_error *error) {
    const mane_grow_def *def = &g->taken.def;
    const mane_allocator *allocator = &def->allocator;
    g->tie_count = mn_count_ties(def);
    mn_attributes attributes = {.widths = def->width > 0,
                                .opacities = def->width == 0 && def->feathering > 0,
                                .root_uvs = mesh->uvs,
                                .ties = g->tie_count || def->dreadlock_radius > 0};
    MN_TRY(mn_groom_allocate(def->count, (uint64_t)def->count * (def->segments + 1), attributes,
                             allocator, &g->groom, error));
    g->roots = MN_NEW(allocator, mn_root, def->count);
    g->ties = MN_NEW(allocator, mn_tie, g->tie_count);
    if (mn_surface_area(mesh) == 0)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the mesh has no area");
    if (!g->roots || !g->ties || !survey(g, mesh, crew))
        return MN_OUT_OF_MEMORY(error);
    float area;
    MN_TRY(mn_spread_roots(&g->terrain, def, g->roots, &area, error));
    g->root_bounds = box_empty();
    for (uint32_t i = 0; i < def->count; i++)
        g->root_bounds = box_with(g->root_bounds, g->roots[i].position);
    MN_TRY(mn_place_ties(def, &g->terrain, &g->ground, g->root_bounds, g->ties, error));
    if (!trace_clumps(g, area, crew))
        return MN_OUT_OF_MEMORY(error);
    mn_crew_for(crew, mn_grow_strands, g, batches(def->count));
    return MANE_OK;
}

mane_status mane_groom_grow(const mane_mesh *mesh, const mane_grow_def *def, mane_groom **groom,
                            mane_error *error) {
    MN_REQUIRE(groom, error);
    mane_mesh checked;
    MN_TRY(mn_take_growing_mesh(&checked, mesh, error));
    mn_grower g = {0};
    MN_TRY(mn_take_grow_def(&g.taken, def, &checked, error));
    const mane_allocator *allocator = &g.taken.def.allocator;
    mn_crew crew;
    MN_TRY(mn_crew_init(&crew, g.taken.def.threads, &g.taken.def.tasks, allocator, error));
    mane_status status = grow(&g, &checked, &crew, error);
    mn_crew_release(&crew);
    mn_ground_release(&g.ground, allocator);
    for (mn_clump_level *level = g.levels; level < g.levels + MOST_CLUMP_LEVELS; level++) {
        mn_tree_release(&level->tree, allocator);
        mn_release(allocator, level->clumps);
    }
    mn_release(allocator, g.mass.distances);
    mn_release(allocator, g.ties);
    mn_release(allocator, g.roots);
    if (status == MANE_OK)
        *groom = g.groom;
    else
        mane_groom_destroy(g.groom);
    return status;
}
