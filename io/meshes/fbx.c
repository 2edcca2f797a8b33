#include "fbx.h"

#include <stdio.h>
#include <string.h>

// A node is stored as "Model::NAME" in text and as "NAME\0\1Model" in binary. Assimp drops the word
// Model, and keeps any other as "WORD::NAME".
enum { WORD = sizeof "Model" - 1, MOST_NUMBERS = 1 << 4 * WORD };

void fbx_number_nodes(char *bytes, size_t size) {
    static const char binary[] = "\0\1ModelS", text[] = "\"Model::";
    enum { LENGTH = sizeof text - 1 };
    bool is_binary = size > LENGTH && memcmp(bytes, "Kaydara", strlen("Kaydara")) == 0;
    unsigned count = 0;
    for (size_t i = 0; i + LENGTH <= size && count < MOST_NUMBERS; i++)
        if (memcmp(bytes + i, is_binary ? binary : text, LENGTH) == 0) {
            char number[WORD + 1];
            (void)snprintf(number, sizeof number, "%05x", count++);
            memcpy(bytes + i + (is_binary ? 2 : 1), number, WORD);
        }
}

const char *fbx_own_name(const char *name) {
    if (strstr(name, "_$AssimpFbx$_"))
        return "";
    bool is_numbered = strspn(name, "0123456789abcdef") == WORD && !strncmp(name + WORD, "::", 2);
    return is_numbered ? name + WORD + 2 : name;
}

static double setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0 || !entry->mData)
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return fallback;
}

// Zero if it is none of the three.
static vec3 axis_of(const struct aiScene *scene, const char *key, const char *sign_key) {
    double axis = setting(scene, key, -1);
    return v3_scale(v3(axis == 0, axis == 1, axis == 2), setting(scene, sign_key, 1) < 0 ? -1 : 1);
}

void fbx_read_settings(const struct import *import) {
    struct mesh_file *file = import->file;
    // FBX's own root never moves. Later releases of Assimp put these settings there.
    file->nodes[0].transform = affine_identity();
    double centimetres = setting(import->scene, "UnitScaleFactor", 0);
    if (centimetres > 1e-6 && centimetres < 1e6)
        file->scale = (float)(centimetres / 100);
    vec3 up = axis_of(import->scene, "UpAxis", "UpAxisSign");
    vec3 front = axis_of(import->scene, "FrontAxis", "FrontAxisSign");
    if (v3_length(v3_cross(up, front)) > 0) {
        file->up = up;
        file->facing = front;
    }
}
