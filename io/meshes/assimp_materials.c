// The colours and textures of Assimp's materials.
#include "assimp.h"

#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

#define ASSIMP_GREY 0.6f // of a material that an OBJ names, and that no MTL defines

static const char *base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr("/\\", name[-1]))
        name--;
    return name;
}

// Assimp names an embedded texture *0, *1 and so on, or by the file that it came from.
static uint32_t find_embedded(const struct aiScene *scene, const char *name) {
    for (unsigned i = 0; i < scene->mNumTextures; i++)
        if (*name == '*' ? strtoul(name + 1, NULL, 10) == i
                         : !strcmp(base_name(scene->mTextures[i]->mFilename.data), base_name(name)))
            return i;
    return MANE_NONE;
}

// Returns the source of a mane_mesh_material, and finds any bytes. `copies` has those of each
// embedded texture that is in use.
static const char *find_texture(const struct import *import, const char *name,
                                const uint8_t **copies, const uint8_t **bytes, size_t *size) {
    struct arena *arena = import->file->arena;
    if (!*name)
        return NULL;
    uint32_t index = find_embedded(import->scene, name);
    if (index == MANE_NONE)
        return mesh_file_neighbour(import->file, name);
    // One with no height is a whole file, whose size is given as its width.
    const struct aiTexture *embedded = import->scene->mTextures[index];
    *size = embedded->mHeight ? 0 : embedded->mWidth;
    if (!copies[index])
        copies[index] = memcpy(arena_allocate(arena, *size, 1), embedded->pcData, *size);
    *bytes = copies[index];
    return arena_print(arena, "%s", name);
}

// Even a map that Mane does not draw must not be written over.
static void add_maps_to_inputs(struct mesh_file *file, const struct aiMaterial *stored) {
    for (unsigned i = 0; i < stored->mNumProperties; i++) {
        const struct aiMaterialProperty *map = stored->mProperties[i];
        struct aiString name;
        if (aiGetMaterialString(stored, AI_MATKEY_TEXTURE(map->mSemantic, map->mIndex), &name) ==
            aiReturn_SUCCESS)
            mesh_file_neighbour(file, name.data);
    }
}

static mane_mesh_material read_material(const struct import *import,
                                        const struct aiMaterial *stored, const uint8_t **copies,
                                        mane_mesh_finish *finish) {
    struct aiColor4D diffuse = {ASSIMP_GREY, ASSIMP_GREY, ASSIMP_GREY, 1};
    struct aiString name = {0}, texture = {0}, opacity = {0}, normals = {0};
    aiGetMaterialColor(stored, AI_MATKEY_COLOR_DIFFUSE, &diffuse);
    aiGetMaterialString(stored, AI_MATKEY_NAME, &name);
    aiGetMaterialString(stored, AI_MATKEY_TEXTURE_DIFFUSE(0), &texture);
    aiGetMaterialString(stored, AI_MATKEY_TEXTURE_OPACITY(0), &opacity);
    aiGetMaterialString(stored, AI_MATKEY_TEXTURE_NORMALS(0), &normals);
    mane_mesh_material material = {.color = color_of(diffuse), .alpha = 1};
    if (name.length && strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0)
        material.name = arena_print(import->file->arena, "%s", name.data);
    material.is_own = material.name && v3_distance(material.color, v3_splat(ASSIMP_GREY)) > 0;
    add_maps_to_inputs(import->file, stored);
    material.source = find_texture(import, texture.data, copies, &material.bytes, &material.size);
    finish->source = find_texture(import, normals.data, copies, &finish->bytes, &finish->size);
    finish->normal_scale = 1;
    finish->is_blended = texture.length && strcmp(texture.data, opacity.data) == 0;
    return material;
}

void import_materials(const struct import *import) {
    struct mesh_file *file = import->file;
    const uint8_t **copies =
        arena_allocate(import->file->arena, import->scene->mNumTextures, sizeof *copies);
    file->material_count = import->scene->mNumMaterials;
    file->materials = arena_allocate(file->arena, file->material_count, sizeof *file->materials);
    file->finishes = arena_allocate(file->arena, file->material_count, sizeof *file->finishes);
    for (uint32_t i = 0; i < file->material_count; i++)
        file->materials[i] =
            read_material(import, import->scene->mMaterials[i], copies, &file->finishes[i]);
    arena_release(copies);
}
