// What the pieces of the reader that uses Assimp share.
#ifndef IO_MESHES_ASSIMP_H
#define IO_MESHES_ASSIMP_H

#include "mesh_file.h"

#include <assimp/scene.h>

struct import {
    struct mesh_file *file;
    const struct aiScene *scene;
    const struct aiNode **nodes; // one for each of the file's
    struct named_node {
        const char *name; // as Assimp has it
        uint32_t index;
    } * by_name; // the nodes, sorted by name
};

// The node that a bone or a channel names, or MANE_NONE. Assimp links them in no other way.
uint32_t import_find_node(const struct import *import, const char *name);

bool import_parts(const struct import *import);
void import_materials(const struct import *import);
void import_clips(const struct import *import);

static inline vec3 vector_of(struct aiVector3D v) { return v3(v.x, v.y, v.z); }
static inline vec3 color_of(struct aiColor4D c) { return plain_color(v3(c.r, c.g, c.b)); }

static inline affine affine_of(const struct aiMatrix4x4 *m) {
    return (affine){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

#endif
