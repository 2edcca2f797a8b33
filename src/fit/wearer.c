#include "fit/wearer.h"

#include "base/memory.h"
#include "fit/implied_head.h"
#include "grow/def.h"

#include <string.h>

// In head radii. Eyes and mouths that are modelled inside a head lie nearer to its centre.
static const float nearest_skull = 0.5f, farthest_skull = 1.7f;

static mane_status take_wearer(mn_wearer *wearer, const mane_mesh *mesh, const mane_head *head,
                               const char *which, mane_error *error) {
    const mane_character *character = wearer->character;
    if (!head && character && !character->found.has_head)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "found no head on the model that it is %s",
                       which);
    return mn_take_head(&wearer->head, head || !character ? head : &character->found.head, mesh,
                        error);
}

static mane_status take_origin(mn_wearer *from, const mane_fit_def *def,
                               const mane_strands *strands, mane_mesh *mesh, mane_error *error) {
    MN_TRY(mn_check_vector("from_facing", def->from_facing, 1e6, error));
    vec3 facing = v3_unit_or(v3(def->from_facing.x, 0, def->from_facing.z), v3_splat(0));
    if (is_zero(facing) && !is_zero(def->from_facing))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the groom cannot face straight up or down");
    if (def->from_mesh)
        MN_TRY(mn_take_growing_mesh(mesh, def->from_mesh, error));
    if (!def->from_mesh && !def->from_character && !def->from_head)
        return mn_imply_head(&from->head, strands, facing, error);
    MN_TRY(take_wearer(from, mesh, def->from_head, "fitted from", error));
    from->head.facing = v3_unit_or(facing, from->head.facing);
    return MANE_OK;
}

mane_status mn_take_wearers(mn_wearer *from, mn_wearer *to, const mane_fit_def *def,
                            const mane_mesh *mesh, const mane_strands *strands, mane_mesh *old_mesh,
                            mane_error *error) {
    if (def->character &&
        mesh->triangle_count != mane_character_mesh(def->character)->triangle_count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the mesh is not that of the character");
    from->character = def->from_character;
    to->character = def->character;
    MN_TRY(take_wearer(to, mesh, def->head, "fitted to", error));
    return take_origin(from, def, strands, old_mesh, error);
}

static bool takes_roots(const mane_character *character, uint32_t triangle) {
    const mn_facet *facet = character ? &character->scalp.facets[triangle] : NULL;
    return !facet || facet->is_scalp || facet->role == MANE_ROLE_CLOTHES;
}

// Whichever way a mesh winds, the last that a ray upward meets of it is on the way out.
static float outward_of(const mn_wearer *wearer) {
    mn_hit hits[MOST_HITS];
    uint32_t count = mn_cast(&wearer->skin, wearer->head.center, v3(0, 1, 0), FLT_MAX, hits);
    return count && !hits[count - 1].leaves ? -1 : 1;
}

bool mn_wearer_build(mn_wearer *wearer, const mane_mesh *mesh, const mane_allocator *allocator) {
    const mane_character *character = wearer->character;
    mesh = character ? mane_character_mesh(character) : mesh;
    uint32_t *indices = MN_NEW(allocator, uint32_t, 3 * (size_t)mesh->triangle_count), count = 0;
    for (uint32_t i = 0; indices && i < mesh->triangle_count; i++)
        if (takes_roots(character, i))
            memcpy(indices + 3 * (size_t)count++, mesh->indices + 3 * (size_t)i,
                   3 * sizeof *indices);
    wearer->skin = (mn_target){.mesh = *mesh, .outward = 1};
    wearer->skin.mesh.indices = indices;
    wearer->skin.mesh.triangle_count = count;
    if (!indices || (count && !mn_target_index(&wearer->skin, allocator)))
        return false;
    if (count)
        wearer->skin.outward = character ? character->scalp.shown.outward : outward_of(wearer);
    return true;
}

void mn_wearer_release(mn_wearer *wearer, const mane_allocator *allocator) {
    mn_tree_release(&wearer->skin.tree, allocator);
    mn_release(allocator, wearer->skin.mesh.indices);
}

// A ray that leaves twice running was still under a layer. One that enters again has met an ear,
// unless it is bound for the face, and so has crossed the hollow of a mouth or an eye.
bool mn_skull_toward(const mn_wearer *wearer, vec3 point, vec3 *place) {
    if (!wearer->skin.mesh.triangle_count)
        return false;
    const mane_head *head = &wearer->head;
    vec3 way = v3_unit(v3_sub(point, head->center)), own = head_vector(head, way);
    bool is_face = own.z > 0.3f && own.z > fabsf(own.x);
    float reach = (is_face ? FARTHEST_CHIN : farthest_skull) * head->radius;
    mn_hit hits[MOST_HITS];
    uint32_t count = mn_cast(&wearer->skin, head->center, way, reach, hits);
    bool found = false;
    for (uint32_t i = 0; i < count && (is_face || !found); i++)
        if (hits[i].leaves && hits[i].distance > nearest_skull * head->radius &&
            (i + 1 == count || !hits[i + 1].leaves)) {
            *place = v3_step(head->center, way, hits[i].distance);
            found = true;
        }
    return found;
}

// The nearest place may be on a buried layer, and the ray may end on the rim of an ear.
vec3 mn_root_near(const mn_wearer *wearer, vec3 point) {
    vec3 away = mn_nearest_spot(&wearer->skin.mesh, &wearer->skin.tree, point, FLT_MAX).away;
    vec3 along_ray;
    if (mn_skull_toward(wearer, point, &along_ray) &&
        v3_distance(along_ray, point) < v3_length(away) + 0.08f * wearer->head.radius)
        return along_ray;
    return v3_sub(point, away);
}
