#include "paint.h"

#include "files.h"
#include "mesh_file.h"
#include "srgb.h"

#include <assimp/material.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define ASSIMP_GREY 0.6f // of a material that an OBJ names, and that no MTL defines

enum { MOST_TEXTURE_PIXELS = 1 << 29 };

struct loader {
    struct paint *paint;
    const struct aiScene *file;
    const char *path;
    bool is_gltf;
    const struct aiTexture **embedded; // for each material, or NULL
};

static const char *base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr("/\\", name[-1]))
        name--;
    return name;
}

// glTF names an embedded texture *0, *1 and so on, and FBX by the file that it came from.
static const struct aiTexture *find_embedded(const struct aiScene *file, const char *name) {
    for (unsigned i = 0; i < file->mNumTextures; i++)
        if (*name == '*' ? strtoul(name + 1, NULL, 10) == i
                         : !strcmp(base_name(file->mTextures[i]->mFilename.data), base_name(name)))
            return file->mTextures[i];
    return NULL;
}

// In place: a glTF has URLs, and other files may have the backslashes of Windows.
static void make_path(char *name, bool is_url) {
    char *to = name;
    for (const char *c = name; *c; c++) {
        if (is_url && *c == '%' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2])) {
            *to++ = (char)strtoul((char[]){c[1], c[2], '\0'}, NULL, 16);
            c += 2;
        } else {
            *to++ = (char)(*c == '\\' ? '/' : *c);
        }
    }
    *to = '\0';
}

static mane_texture keep_texture(const struct loader *loader, struct image image,
                                 const char *name) {
    if (!image.pixels) {
        note("%s: the texture %s is left out: %s", loader->path, name, image.fault);
        return (mane_texture){0};
    }
    size_t size = (size_t)4 * image.width * image.height;
    uint8_t *pixels = memcpy(arena_allocate(&loader->paint->arena, size, 1), image.pixels, size);
    free(image.pixels);
    return (mane_texture){image.width, image.height, pixels};
}

static void name_texture(const struct loader *loader, unsigned index, char *name) {
    const struct aiTexture *embedded = loader->embedded[index] = find_embedded(loader->file, name);
    make_path(name, loader->is_gltf);
    int folder = embedded || *name == '/' ? 0 : (int)(base_name(loader->path) - loader->path);
    loader->paint->materials[index].source =
        arena_print(&loader->paint->arena, "%.*s%s", folder, loader->path, name);
}

// Of the materials with the same texture as this one, which must have one.
static const struct material *first_user(const struct paint *paint,
                                         const struct material *material) {
    const struct material *first = paint->materials;
    while (!first->source || strcmp(first->source, material->source) != 0)
        first++;
    return first;
}

// One with no height is a whole file, whose size is given as its width.
static size_t file_size(const struct aiTexture *embedded) {
    return embedded->mHeight ? 0 : embedded->mWidth;
}

static bool textures_fit(const struct loader *loader) {
    uint64_t count = 0;
    for (unsigned i = 0; i < loader->file->mNumMaterials && count <= MOST_TEXTURE_PIXELS; i++) {
        const struct material *material = &loader->paint->materials[i];
        const struct aiTexture *embedded = loader->embedded[i];
        if (material->source && first_user(loader->paint, material) == material)
            count += embedded ? image_count((const uint8_t *)embedded->pcData, file_size(embedded))
                              : image_count_file(material->source);
    }
    if (count > MOST_TEXTURE_PIXELS)
        note("%s: the textures are left out, being over the limit of %d pixels in all",
             loader->path, MOST_TEXTURE_PIXELS);
    return count <= MOST_TEXTURE_PIXELS;
}

static mane_texture load_texture(const struct loader *loader, unsigned index) {
    const struct material *material = &loader->paint->materials[index];
    const struct material *first = first_user(loader->paint, material);
    if (first != material)
        return first->texture;
    const struct aiTexture *embedded = loader->embedded[index];
    struct image image = embedded
                             ? image_decode((const uint8_t *)embedded->pcData, file_size(embedded))
                             : image_read(material->source);
    return keep_texture(loader, image, material->source);
}

static bool is_made_up(const struct loader *loader, unsigned index, vec3 color) {
    if (loader->is_gltf)
        return index + 1 == loader->file->mNumMaterials;
    struct aiString name = {0};
    aiGetMaterialString(loader->file->mMaterials[index], AI_MATKEY_NAME, &name);
    return !name.length || strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0 ||
           v3_distance(color, v3_splat(ASSIMP_GREY)) == 0;
}

static void load_material(const struct loader *loader, unsigned index) {
    const struct aiMaterial *stored = loader->file->mMaterials[index];
    struct material *material = &loader->paint->materials[index];
    struct aiColor4D diffuse = {ASSIMP_GREY, ASSIMP_GREY, ASSIMP_GREY, 1};
    aiGetMaterialColor(stored, AI_MATKEY_COLOR_DIFFUSE, &diffuse);
    material->color = color_of(diffuse);
    material->is_own = !is_made_up(loader, index, material->color);
    struct aiString name;
    if (aiGetMaterialString(stored, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) == aiReturn_SUCCESS &&
        name.length)
        name_texture(loader, index, name.data);
}

static void load_textures(const struct loader *loader) {
    bool fit = textures_fit(loader);
    for (unsigned i = 0; i < loader->file->mNumMaterials; i++) {
        struct material *material = &loader->paint->materials[i];
        if (!material->source)
            continue;
        if (fit)
            material->texture = load_texture(loader, i);
        // Only in glTF is the colour a factor on the texture. Elsewhere the texture takes its
        // place.
        if (material->texture.pixels && !loader->is_gltf)
            material->color = v3_splat(1);
        // Without its texture, a material is most often a glaring white.
        material->is_own = material->texture.pixels;
    }
}

void paint_load(struct paint *paint, const struct aiScene *file, const struct model *model,
                const char *path) {
    struct loader loader = {paint, file, path,
                            has_extension(path, ".glb") || has_extension(path, ".gltf") ||
                                has_extension(path, ".vrm"),
                            arena_allocate(&paint->arena, file->mNumMaterials, sizeof(void *))};
    paint->material_count = file->mNumMaterials;
    paint->materials = arena_allocate(&paint->arena, file->mNumMaterials, sizeof(struct material));
    for (unsigned i = 0; i < file->mNumMaterials; i++)
        load_material(&loader, i);
    load_textures(&loader);
    if (!model->colors)
        return;
    paint->colors = arena_allocate(&paint->arena, model->vertex_count, sizeof(vec3));
    for (uint32_t i = 0; i < model->vertex_count; i++) // Only glTF stores them linear.
        paint->colors[i] = loader.is_gltf ? model->colors[i] : linear_from_srgb(model->colors[i]);
}

void paint_free(struct paint *paint) {
    arena_free(&paint->arena);
    *paint = (struct paint){0};
}

bool paint_covers(const struct paint *paint, const struct patch *patch) {
    return paint->materials && (paint->materials[patch->material].is_own || patch->has_colors);
}

mane_surface paint_surface(const struct paint *paint, const struct patch *patch,
                           const mane_surface *plain) {
    mane_surface surface = *plain;
    if (!paint_covers(paint, patch))
        return surface;
    const struct material *material = &paint->materials[patch->material];
    surface.color = material->is_own ? material->color : v3_splat(1);
    if (patch->has_uvs)
        surface.texture = material->texture;
    return surface;
}

const vec3 *paint_colors(const struct paint *paint, const struct patch *patch) {
    return paint->colors && patch->has_colors ? paint->colors + patch->first_vertex : NULL;
}
