// Putting together what a survey leaves shown.
#include "character/character.h"

// Gives each vertex that a shown triangle uses its place among them, and the parts their ranges.
static void number_vertices(mane_character *c, const mn_survey *s, uint32_t *places) {
    mane_mesh *mesh = &c->scalp.shown.mesh;
    for (size_t i = 0; i < 3 * (size_t)s->model.triangle_count; i++)
        places[s->indices[i]] |= !s->facets[i / 3].hidden;
    for (uint32_t index = 0; index < c->part_count; index++) {
        const mn_surveyed_part *own = &s->parts[index];
        mane_part_findings *found = &c->parts[index].found;
        *found = mane_default_part_findings();
        found->first_vertex = mesh->vertex_count;
        found->first_triangle = mesh->triangle_count;
        c->parts[index].first_given = own->first_triangle;
        for (uint32_t i = 0; i < s->model.meshes[index].vertex_count; i++, places++)
            *places = *places ? mesh->vertex_count++ : MANE_NONE;
        for (uint32_t i = own->first_triangle;
             i < own->first_triangle + s->model.meshes[index].triangle_count; i++)
            mesh->triangle_count += c->shown[i] = !s->facets[i].hidden;
        found->vertex_count = mesh->vertex_count - found->first_vertex;
        found->triangle_count = mesh->triangle_count - found->first_triangle;
        found->hidden_triangles = s->model.meshes[index].triangle_count - found->triangle_count;
        found->hidden_as_hair = found->hidden_triangles && !own->hidden;
    }
}

// That of most of its area. Loose pieces of hair do not make a face into hair, however large.
static void choose_role(mane_part_findings *found, const mn_survey *s, uint32_t index) {
    float areas[MANE_ROLE_COUNT] = {0};
    const mn_surveyed_part *own = &s->parts[index];
    for (uint32_t k = 0; k < s->model.meshes[index].triangle_count; k++) {
        const mn_facet *facet = &s->facets[own->first_triangle + k];
        if (facet->role == MANE_ROLE_HAIR && areas[found->role] > 0)
            continue;
        areas[facet->role] += v3_length(area_vector(&s->whole.mesh, own->first_triangle + k));
        if (areas[facet->role] >= areas[found->role] || found->role == MANE_ROLE_HAIR) {
            found->role = (mane_role)facet->role;
            found->role_clue = (mane_clue)facet->clue;
        }
    }
}

static bool copy_vertices(mane_character *c, const mn_survey *s, const uint32_t *places) {
    mane_mesh *mesh = &c->scalp.shown.mesh;
    bool has_uvs = false, has_colors = false;
    for (uint32_t i = 0; i < c->part_count; i++) {
        has_uvs |= s->model.meshes[i].uvs != NULL;
        has_colors |= s->model.meshes[i].colors != NULL;
    }
    vec3 *positions = MN_NEW(&c->allocator, vec3, mesh->vertex_count);
    vec3 *normals = MN_NEW(&c->allocator, vec3, mesh->vertex_count);
    vec3 *colors = has_colors ? MN_NEW(&c->allocator, vec3, mesh->vertex_count) : NULL;
    mane_vec2 *uvs = has_uvs ? MN_NEW(&c->allocator, mane_vec2, mesh->vertex_count) : NULL;
    mesh->positions = positions, mesh->normals = normals, mesh->colors = colors, mesh->uvs = uvs;
    if (!positions || !normals || has_colors != (colors != NULL) || has_uvs != (uvs != NULL))
        return false;
    for (uint32_t index = 0; index < c->part_count; index++) {
        const mane_part *part = &s->model.parts[index];
        const mn_surveyed_part *own = &s->parts[index];
        for (uint32_t i = 0; i < part->mesh->vertex_count; i++) {
            uint32_t at = places[own->first_vertex + i];
            if (at == MANE_NONE)
                continue;
            vec3 normal = mn_morphed(part, c->rig.vertices[at].normal, part->morph_normals, i);
            positions[at] = s->points[own->first_vertex + i];
            normals[at] = v3_unit(affine_normal(&own->to_bind, normal));
            if (uvs && part->mesh->uvs)
                uvs[at] = part->mesh->uvs[i];
            if (colors && part->mesh->colors)
                colors[at] = part->mesh->colors[i];
        }
    }
    return true;
}

static bool copy_triangles(mane_character *c, const mn_survey *s, const uint32_t *places) {
    mn_scalp_map *scalp = &c->scalp;
    uint32_t count = scalp->shown.mesh.triangle_count;
    uint32_t *indices = MN_NEW(&c->allocator, uint32_t, 3 * (size_t)count);
    mn_facet *facet = scalp->facets = MN_NEW(&c->allocator, mn_facet, count);
    scalp->shown.mesh.indices = indices;
    if (!indices || !facet)
        return false;
    for (size_t i = 0; i < s->model.triangle_count; i++) {
        if (s->facets[i].hidden)
            continue;
        *facet++ = s->facets[i];
        for (size_t k = 0; k < 3; k++)
            *indices++ = places[s->indices[3 * i + k]];
    }
    return true;
}

static void find_scalp(mane_character *c, bool has_legs) {
    mn_scalp_map *scalp = &c->scalp;
    const mane_mesh *mesh = &scalp->shown.mesh;
    mn_measure_scalp(scalp, has_legs);
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        vec3 middle = middle_of(mesh, i), p = head_point(&scalp->head, middle);
        if (v3_length(p) > 1.5f || mn_above_hairline(p) < 0 ||
            scalp->shown.outward *
                    v3_dot(area_vector(mesh, i), v3_sub(middle, scalp->head.center)) <=
                0)
            continue;
        float area = v3_length(area_vector(mesh, i)) * mn_scalp_exposure(scalp, i, middle);
        c->found.scalp_area += area;
        c->parts[scalp->facets[i].part].found.has_scalp |= area > 0;
    }
}

// The shown mesh, less some triangles.
static bool leave_out(const mane_character *c, bool (*is_out)(const mn_scalp_map *, uint32_t),
                      mane_mesh *rest) {
    const mane_mesh *mesh = &c->scalp.shown.mesh;
    uint32_t *indices = MN_NEW(&c->allocator, uint32_t, 3 * (size_t)mesh->triangle_count);
    *rest = *mesh;
    rest->indices = indices;
    rest->triangle_count = 0;
    for (uint32_t i = 0; indices && i < mesh->triangle_count; i++) {
        if (is_out(&c->scalp, i))
            continue;
        for (size_t k = 0; k < 3; k++)
            *indices++ = mesh->indices[3 * (size_t)i + k];
        rest->triangle_count++;
    }
    return indices;
}

static bool is_posed(const mane_character *c) {
    const mane_mesh *mesh = &c->scalp.shown.mesh;
    mn_rig_skin(&c->rig, c->posed, NULL);
    float size = v3_largest(box_size(box_of(mesh->positions, mesh->vertex_count)));
    for (uint32_t i = 0; c->found.is_rigged && i < mesh->vertex_count; i++)
        if (!(v3_distance(c->posed[i], mesh->positions[i]) < 1e-4f * size))
            return true;
    return false;
}

bool mn_assemble(mane_character *c, const mn_survey *s) {
    mn_target *shown = &c->scalp.shown;
    c->found = s->found;
    c->part_count = s->model.def.part_count;
    c->scalp.head = s->found.head;
    *shown = (mn_target){.mesh = mane_default_mesh(), .outward = s->whole.outward};
    c->parts = MN_NEW(&c->allocator, mn_shown_part, c->part_count);
    c->shown = MN_NEW(&c->allocator, bool, s->model.triangle_count);
    uint32_t *places = MN_NEW(&c->allocator, uint32_t, s->model.vertex_count);
    bool made = c->parts && c->shown && places;
    if (made) {
        number_vertices(c, s, places);
        c->posed = MN_NEW(&c->allocator, vec3, shown->mesh.vertex_count);
        made = c->posed && mn_rig_create(&c->rig, s, places, shown->mesh.vertex_count) &&
               mn_armature_create(&c->armature, &c->rig, s, places) &&
               copy_vertices(c, s, places) && copy_triangles(c, s, places) &&
               (!c->found.has_head || mn_target_index(shown, &c->allocator));
    }
    mn_release(&c->allocator, places);
    if (!made)
        return false;
    for (uint32_t i = 0; i < c->part_count; i++)
        choose_role(&c->parts[i].found, s, i);
    if (c->found.has_head)
        find_scalp(c, s->has_legs);
    c->found.is_posed = is_posed(c);
    return leave_out(c, mn_is_unlined, &c->solid) && leave_out(c, mn_is_passed_by, &c->ground);
}
