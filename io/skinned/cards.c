// Hair cards as a skinned glTF mesh.
#include "glb.h"

#include <string.h>

static json_t *map_use(struct glb *glb, mane_card_map map) {
    static const char *const names[] = {"hair_color", "hair_normal", "hair_flow", "hair_strands"};
    if (!glb->maps[map])
        glb->maps[map] = 1 + glb_add_pixels(glb, names[map], mane_cards_map(glb->hair->cards, map));
    return json_pack("{sI}", "index", (json_int_t)glb->maps[map] - 1);
}

// The highlight is that of the metallic share, which has the hair's colour in every engine, and is
// drawn out across the strands. The white one of a plastic would outshine dark hair, and is turned
// off by both its factors, since Blender 3 reads only the second.
static void add_highlight(struct glb *glb, json_t *material) {
    glb_set(glb, material, "extensions",
            json_pack("{s{si s[iii]} s{sf}}", "KHR_materials_specular", "specularFactor", 0,
                      "specularColorFactor", 0, 0, 0, "KHR_materials_anisotropy",
                      "anisotropyStrength", 0.6));
    glb_use_extension(glb, "KHR_materials_specular");
    glb_use_extension(glb, "KHR_materials_anisotropy");
}

static json_t *material_of(struct glb *glb, mane_card_layer layer) {
    static const char *const names[] = {"hair_inner", "hair_outer"};
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    const mane_surface *surface = mane_cards_surface(glb->hair->cards, layer);
    const float color[] = {surface->color.x, surface->color.y, surface->color.z, surface->alpha};
    json_t *material = json_pack("{ss ss sb}", "name", names[layer], "alphaMode",
                                 modes[surface->alpha_mode], "doubleSided", true);
    if (surface->alpha_mode == MANE_ALPHA_MASK)
        glb_set(glb, material, "alphaCutoff", json_real(surface->cutoff));
    glb_set(glb, material, "pbrMetallicRoughness",
            json_pack("{so so sf sf}", "baseColorFactor", glb_numbers(color, 4), "baseColorTexture",
                      map_use(glb, MANE_MAP_COLOR), "metallicFactor", surface->sheen,
                      "roughnessFactor", 0.35));
    glb_set(glb, material, "normalTexture", map_use(glb, MANE_MAP_NORMAL));
    glb_set(glb, json_object_get(material, "normalTexture"), "scale",
            json_real(surface->normal_scale));
    glb_set(glb, material, "occlusionTexture", map_use(glb, MANE_MAP_STRANDS));
    glb_set(glb, json_object_get(material, "occlusionTexture"), "strength", json_real(0.1));
    add_highlight(glb, material);
    return material;
}

// The triangles of one layer, with the run of vertices that they use. NULL if there are none.
static json_t *primitive_of(struct glb *glb, uint32_t index, int layer, const affine *to_cards) {
    const mane_card_level *level = mane_cards_level(glb->hair->cards, index);
    uint32_t first = layer ? level->layer_ends[layer - 1] : 0, low = UINT32_MAX, high = 0;
    mane_mesh mesh = mane_mesh_copy(level->mesh);
    mesh.triangle_count = level->layer_ends[layer] - first;
    if (!mesh.triangle_count)
        return NULL;
    const uint32_t *corners = mesh.indices + 3 * (size_t)first;
    for (size_t i = 0; i < 3 * (size_t)mesh.triangle_count; i++) {
        low = u_min(low, corners[i]);
        high = u_max(high, corners[i]);
    }
    uint32_t *indices = arena_allocate(glb->arena, mesh.triangle_count, 3 * sizeof *indices);
    for (size_t i = 0; i < 3 * (size_t)mesh.triangle_count; i++)
        indices[i] = corners[i] - low;

    mesh.vertex_count = high - low + 1;
    mesh.indices = indices;
    mesh.positions += low;
    mesh.normals += low;
    mesh.uvs += low;
    mesh.colors = mesh.colors ? mesh.colors + low : NULL;
    return glb_hair_primitive(glb, mesh, level->tangents + low, glb->hair->influences[index] + low,
                              to_cards);
}

// `materials` has the index of each layer's plus one, or 0 until it is used.
static uint32_t add_level(struct glb *glb, uint32_t level, const char *name, const affine *to_cards,
                          uint32_t materials[MANE_CARD_LAYER_COUNT]) {
    json_t *mesh = json_pack("{ss s[]}", "name", name, "primitives");
    for (int layer = 0; layer < MANE_CARD_LAYER_COUNT; layer++) {
        json_t *primitive = primitive_of(glb, level, layer, to_cards);
        if (!primitive)
            continue;
        if (!materials[layer])
            materials[layer] =
                1 + glb_add(glb, "materials", material_of(glb, (mane_card_layer)layer));
        glb_set(glb, primitive, "material", json_integer(materials[layer] - 1));
        glb_append(glb, json_object_get(mesh, "primitives"), primitive);
    }
    return glb_add(glb, "meshes", mesh);
}

void glb_add_cards(struct glb *glb) {
    affine to_cards = glb_skin_space(glb, glb->hair->skeleton);
    uint32_t skin = glb_add_hair_skin(glb, glb->hair->skeleton, &to_cards);
    uint32_t materials[MANE_CARD_LAYER_COUNT] = {0};
    json_t *finest = NULL;
    for (uint32_t i = 0; i < glb->def.level_count; i++) {
        // Unity and Unreal group meshes whose names end so.
        const char *name =
            glb->def.level_count > 1 ? arena_print(glb->arena, "hair_LOD%u", i) : "hair";
        uint32_t mesh = add_level(glb, glb->def.first_level + i, name, &to_cards, materials);
        uint32_t index =
            glb_add_node(glb, glb_new_name(glb, name), plain_stance(), i ? IN_NO_SCENE : MANE_NONE);
        json_t *node = glb_item(glb, "nodes", index);
        glb_set(glb, node, "mesh", json_integer(mesh));
        glb_set(glb, node, "skin", json_integer(skin));
        finest = i ? finest : node;
        if (!i)
            continue;
        json_t *levels = glb_object(glb, glb_object(glb, finest, "extensions"), "MSFT_lod");
        glb_append(glb, glb_list(glb, levels, "ids"), json_integer(index));
        glb_use_extension(glb, "MSFT_lod");
    }
}
