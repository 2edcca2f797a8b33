// Skinning only the vertices that roots stick to, and those only when they are wanted.
#include "sim/hair.h"

enum { UNROOTED, OF_FOLLOWER, OF_GUIDE };

vec3 mn_skinned(const mane_body *body, const affine *bones, uint32_t vertex) {
    return skinned_point(&body->field->limbs->influences[vertex], bones,
                         body->skin->rest.positions[vertex]);
}

static void mark(const mane_body *body, const mn_anchor *anchors, uint32_t count, uint8_t kind) {
    const mn_skin *skin = body->skin;
    for (const mn_anchor *anchor = anchors; anchors && anchor < anchors + count; anchor++)
        for (uint32_t i = 0; i < 3 * LANES; i++) {
            uint32_t vertex = (uint32_t)anchor->corners[i / LANES].lane[i % LANES] / sizeof(vec3);
            uint8_t *own = &skin->rooted.kinds[vertex];
            if (*own >= kind)
                continue;
            *own = kind;
            if (skin->state.by_bones)
                skin->now[vertex] = mn_skinned(body, skin->bones.now, vertex);
        }
}

void mn_skin_add_roots(const mane_hair *hair) {
    const mane_body *body = hair->body;
    mn_rooted *rooted = &body->skin->rooted;
    if (!rooted->kinds)
        return;
    mark(body, hair->guides.anchors, hair->guides.batch_count, OF_GUIDE);
    mark(body, hair->rods.guides.anchors, hair->rods.guides.batch_count, OF_GUIDE);
    mark(body, hair->followers.anchors, hair->followers.packet_count, OF_FOLLOWER);
    mark(body, &hair->probe.roots, 1, OF_FOLLOWER);
    body->skin->skinned = false;
    rooted->count = 0;
    for (int kind = OF_GUIDE; kind > UNROOTED; kind--) {
        rooted->guide_count = rooted->count;
        for (uint32_t i = 0; i < body->skin->rest.vertex_count; i++)
            if (rooted->kinds[i] == kind)
                rooted->vertices[rooted->count++] = i;
    }
}

const vec3 *mn_newest_vertices(const mane_body *body) {
    mn_skin *skin = body->skin;
    if (!skin || !skin->state.by_bones)
        return skin ? skin->goal : NULL;
    while (atomic_exchange(&skin->skinning, true))
        mn_yield();
    for (uint32_t i = 0; !skin->skinned && i < skin->rooted.count; i++) {
        uint32_t vertex = skin->rooted.vertices[i];
        skin->spare[vertex] = mn_skinned(body, skin->bones.goal, vertex);
        if (skin->state.displaced)
            skin->spare[vertex] = v3_add(skin->spare[vertex], skin->goal[vertex]);
    }
    skin->skinned = true;
    skin->skinning = false;
    return skin->spare;
}
