#include "bake.h"

#include "groom_export.h"
#include "io/mapping.h"
#include "scene/assets/measures.h"

#include "base/digest.h"

#include <stdlib.h>

enum { OFFSETS, POINTS, WIDTHS, OPACITIES, COLORS, ROOT_UVS, WETNESS, ARRAY_COUNT };

// Where an array lies in the spool. One that has not changed is not written again.
struct stretch {
    uint64_t start;
    size_t size; // 0 if the strands lack it
};

struct bake {
    const char *path;
    FILE *spool;
    uint64_t size, digests[ARRAY_COUNT];
    struct frame {
        uint32_t strand_count;
        struct stretch arrays[ARRAY_COUNT];
    } * frames;
    uint32_t frame_count;
    struct mapping mapped[ARRAY_COUNT];
    mane_strands view;
};

struct bake *bake_create(const char *path) {
    FILE *spool = open_scratch_beside(path);
    if (!spool)
        return NULL;
    struct bake *bake = allocate(1, sizeof *bake);
    *bake = (struct bake){.path = path, .spool = spool, .view = mane_default_strands()};
    return bake;
}

void bake_destroy(struct bake *bake) {
    if (!bake)
        return;
    for (size_t i = 0; i < ARRAY_COUNT; i++)
        unmap(&bake->mapped[i]);
    (void)fclose(bake->spool);
    free(bake->frames);
    free(bake);
}

bool bake_add(struct bake *bake, const mane_strands *s) {
    size_t strands = s->count, points = point_count(s);
    const void *const arrays[] = {s->offsets, s->points,   s->widths, s->opacities,
                                  s->colors,  s->root_uvs, s->wetness};
    const size_t words[] = {strands + 1, 3 * points,  points, points,
                            3 * points,  2 * strands, points};
    bake->frames = reallocate(bake->frames, (size_t)bake->frame_count + 1, sizeof *bake->frames);
    struct frame *frame = &bake->frames[bake->frame_count];
    *frame = bake->frame_count++ ? frame[-1] : (struct frame){0};
    frame->strand_count = s->count;
    for (size_t i = 0; i < ARRAY_COUNT; i++) {
        size_t size = arrays[i] ? 4 * words[i] : 0;
        uint64_t digest = digest_bytes(DIGEST_START, arrays[i], size);
        if (size == frame->arrays[i].size && digest == bake->digests[i])
            continue;
        frame->arrays[i] = (struct stretch){bake->size, size};
        bake->digests[i] = digest;
        bake->size += size;
        if (size && (!write_to_file(bake->spool, arrays[i], size) || fflush(bake->spool) != 0))
            return fail_to_write(bake->path);
    }
    return true;
}

static const mane_strands *frame_of(void *context, uint32_t index) {
    struct bake *bake = context;
    const struct frame *frame = &bake->frames[index];
    struct mapping *mapped = bake->mapped;
    stop_if_signalled();
    for (size_t i = 0; i < ARRAY_COUNT; i++) {
        struct stretch wanted = frame->arrays[i];
        if (mapped[i].start == wanted.start && mapped[i].size == wanted.size)
            continue;
        unmap(&mapped[i]);
        if (!map_part(program_arena(), &mapped[i], fileno(bake->spool), wanted.start, wanted.size,
                      bake->path))
            return NULL;
    }
    bake->view.count = frame->strand_count;
    bake->view.offsets = mapped[OFFSETS].data;
    bake->view.points = mapped[POINTS].data;
    bake->view.widths = mapped[WIDTHS].data;
    bake->view.opacities = mapped[OPACITIES].data;
    bake->view.colors = mapped[COLORS].data;
    bake->view.root_uvs = mapped[ROOT_UVS].data;
    bake->view.wetness = mapped[WETNESS].data;
    return &bake->view;
}

bool bake_save(struct bake *bake, mane_export_def def, uint32_t *worth_telling) {
    def.frame = frame_of;
    def.context = bake;
    def.frame_count = bake->frame_count;
    return export_groom(bake->path, def, worth_telling);
}
