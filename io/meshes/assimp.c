// Every format but glTF: importing it, and its tree of nodes.
#include "assimp.h"

#include "allowance.h"
#include "assimp_files.h"
#include "fbx.h"
#include "header.h"
#include "io/files.h"
#include "nesting.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

static bool is_finite(const struct aiScene *scene) {
    for (unsigned part = 0; part < scene->mNumMeshes; part++)
        for (unsigned i = 0; i < scene->mMeshes[part]->mNumVertices; i++)
            if (!v3_finite(vector_of(scene->mMeshes[part]->mVertices[i])))
                return false;
    return true;
}

static bool deforms(const struct aiScene *scene) {
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mNumBones || scene->mMeshes[i]->mNumAnimMeshes)
            return true;
    return false;
}

static bool has_run_out(void) { return strstr(aiGetErrorString(), "bad_alloc"); }

static bool fail_for_assimp(const struct mesh_file *file) {
    if (has_run_out())
        fail_for_memory(file);
    else
        report_error(file->arena, MANE_ERROR_ARGUMENT, "%s: cannot read it as a mesh: %s",
                     file->path, aiGetErrorString());
    return false;
}

static bool is_fbx(const struct mesh_file *file) { return has_extension(file->path, ".fbx"); }

struct source {
    struct import *import;
    const char *bytes; // of an FBX file; any other is read from its path
    size_t size;
};

static bool decode(void *context) {
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate;
    const struct source *source = context;
    struct import *import = source->import;
    struct aiFileIO files = assimp_files(import->file->arena);
    import->scene =
        source->size ? aiImportFileFromMemory(source->bytes, (unsigned)source->size, steps, "fbx")
                     : aiImportFileEx(import->file->path, steps, &files);
    return import->scene || !has_run_out();
}

// Many of Assimp's readers allocate whatever a count asks for, so they get an allowance.
static bool open_scene(struct import *import) {
    const struct mesh_file *file = import->file;
    size_t size = 0;
    char *bytes = is_fbx(file) ? read_file(file->arena, file->path, MOST_MESH_BYTES, &size) : NULL;
    if (is_fbx(file) && !(bytes && check_fbx_nesting(file, bytes, size))) {
        arena_release(bytes);
        return false;
    }
    if (bytes)
        fbx_number_nodes(bytes, size);
    bool fits = decode_within(file->arena, mesh_file_allowance(file), decode,
                              &(struct source){import, bytes, size});
    arena_release(bytes);
    if (!fits)
        fail_for_memory(file);
    return fits && (import->scene || fail_for_assimp(file));
}

static bool finish_scene(struct import *import) {
    if (!is_finite(import->scene)) // Joining vertices would hide a NaN.
        return fail_in(import->file->arena, "%s: a vertex is NaN or infinite", import->file->path);
    // Assimp would join vertices that differ only in their weights.
    unsigned joining = deforms(import->scene) ? 0 : aiProcess_JoinIdenticalVertices;
    import->scene = aiApplyPostProcessing(import->scene, aiProcess_GenSmoothNormals | joining);
    return import->scene || fail_for_assimp(import->file);
}

static size_t count_nodes(const struct aiNode *node) {
    size_t count = 1;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        count += count_nodes(node->mChildren[i]);
    return count;
}

static void add_node(struct import *import, const struct aiNode *stored, uint32_t parent) {
    struct mesh_file *file = import->file;
    uint32_t index = file->node_count++;
    const char *name = is_fbx(file) ? fbx_own_name(stored->mName.data) : stored->mName.data;
    import->nodes[index] = stored;
    import->by_name[index] = (struct named_node){stored->mName.data, index};
    file->stances[index] = plain_stance();
    mane_node *node = &file->nodes[index];
    *node = mane_default_node();
    node->name = arena_print(file->arena, "%s", name);
    node->parent = parent;
    node->transform = affine_of(&stored->mTransformation);
    for (unsigned i = 0; i < stored->mNumChildren; i++)
        add_node(import, stored->mChildren[i], index);
}

static int by_name(const void *a, const void *b) {
    const struct named_node *first = a, *second = b;
    int order = strcmp(first->name, second->name);
    return order ? order : (first->index > second->index) - (first->index < second->index);
}

static bool import_nodes(struct import *import) {
    struct mesh_file *file = import->file;
    size_t count = count_nodes(import->scene->mRootNode);
    if (count > MANE_MAX_NODES)
        return fail_in(file->arena, "%s: the mesh is over the limit of %d nodes", file->path,
                       MANE_MAX_NODES);
    import->nodes = arena_allocate(file->arena, count, sizeof(const struct aiNode *));
    import->by_name = arena_allocate(file->arena, count, sizeof *import->by_name);
    file->nodes = arena_allocate(file->arena, count, sizeof *file->nodes);
    file->stances = arena_allocate(file->arena, count, sizeof *file->stances);
    add_node(import, import->scene->mRootNode, MANE_NONE);
    qsort(import->by_name, count, sizeof *import->by_name, by_name);
    return true;
}

// Where a format lets a bone share its name with a mesh, the bone is the one that shows none.
uint32_t import_find_node(const struct import *import, const char *name) {
    uint32_t low = 0, high = import->file->node_count, found = MANE_NONE;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (strcmp(import->by_name[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < import->file->node_count && !strcmp(import->by_name[low].name, name); low++) {
        uint32_t index = import->by_name[low].index;
        if (!import->nodes[index]->mNumMeshes)
            return index;
        found = u_min(found, index);
    }
    return found;
}

static bool import_contents(struct import *import) {
    if (is_fbx(import->file))
        fbx_read_settings(import);
    else if (has_extension(import->file->path, ".dae")) // Assimp turns Collada to metres and Y up.
        import->file->scale = 1;
    import_materials(import);
    import_clips(import);
    return import_parts(import);
}

bool read_with_assimp(struct mesh_file *file) {
    struct import import = {.file = file};
    bool ok = check_header(file) && open_scene(&import) && finish_scene(&import) &&
              import_nodes(&import) && import_contents(&import);
    aiReleaseImport(import.scene);
    arena_release(import.nodes);
    arena_release(import.by_name);
    return ok;
}
