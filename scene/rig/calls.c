// The calls of mane/scene_rig.h.
#include "scene/api/instance.h"
#include "stage.h"

enum progress { RIG_CHECKED, RIG_LOADED, RIG_STARTED, RIG_BROKEN };

struct mane_sprite_rig {
    struct caller caller;
    struct arena arena;
    mane_sprite_rig_def def;
    enum progress progress;
    struct sprite_rig rig;
    struct drawing drawing;
};

void mane_default_sprite_rig_def_into(void *def, size_t size) {
    mane_sprite_rig_def whole = {.threads = mane_default_sprite_def().threads};
    give_def(memset(def, 0, size), size, &whole, sizeof whole);
}

// The status of a call whose work is over. Work that failed has reported why, and breaks the rig.
static mane_status status_of(mane_sprite_rig *rig, bool ok, mane_error *error) {
    if (ok && rig->progress != RIG_BROKEN)
        return MANE_OK;
    rig->progress = RIG_BROKEN;
    return caller_status(&rig->caller, error);
}

static bool read_values(mane_sprite_rig *rig) {
    if (setjmp(rig->caller.unwind))
        return false;
    mane_sprite_rig_def *def = &rig->def;
    def->archive = arena_copy(&rig->arena, def->archive ? def->archive : "");
    struct node *root = document_create(&rig->arena, "the rig");
    node_fill(root, def->values);
    if (!sprite_rig_read(&rig->rig, root) || !drawing_list(&rig->drawing, &rig->rig, def))
        return false;
    rig->rig.info.layer_count = rig->drawing.count;
    rig->rig.def.threads = def->threads;
    rig->rig.def.simd = def->simd;
    rig->rig.def.allocator = def->allocator;
    return true;
}

mane_status mane_sprite_rig_create(const mane_sprite_rig_def *def, mane_sprite_rig **rig,
                                   mane_error *error) {
    if (!def || !rig || def->size < offsetof(mane_sprite_rig_def, files) || !def->values)
        return refuse_call(NULL, "a rig needs a def that has values, and a place to go", error);
    mane_sprite_rig_def own = mane_sprite_rig_def_copy(def);
    struct caller caller = {.allocator = own.allocator, .reporter = own.reporter};
    mane_sprite_rig *made = caller_create(&caller, own.files, sizeof *made);
    if (!made)
        return caller_status(&caller, error);
    made->arena.caller = &made->caller;
    made->def = own;
    mane_status status = status_of(made, read_values(made), error);
    if (status)
        mane_sprite_rig_destroy(made);
    else
        *rig = made;
    return status;
}

void mane_sprite_rig_destroy(mane_sprite_rig *rig) {
    if (!rig)
        return;
    mane_sprite_destroy(rig->rig.info.sprite);
    arena_free(&rig->drawing.untrimmed);
    arena_free(&rig->arena);
    caller_destroy(&rig->caller, sizeof *rig);
}

mane_status mane_sprite_rig_load(mane_sprite_rig *rig, mane_error *error) {
    if (!rig)
        return refuse_call(NULL, "the rig is NULL", error);
    if (rig->progress != RIG_CHECKED)
        return status_of(rig, true, error);
    if (setjmp(rig->caller.unwind))
        return status_of(rig, false, error);
    rig->progress = RIG_LOADED;
    bool ok = drawing_load(&rig->drawing);
    rig->rig.info.layer_count = rig->drawing.count;
    rig->rig.info.keeps_canvas = rig->drawing.has_flat_picture && !rig->rig.has_size;
    return status_of(rig, ok, error);
}

mane_status mane_sprite_rig_start(mane_sprite_rig *rig, mane_error *error) {
    mane_status status = mane_sprite_rig_load(rig, error);
    if (status || rig->progress == RIG_STARTED)
        return status;
    if (setjmp(rig->caller.unwind))
        return status_of(rig, false, error);
    rig->progress = RIG_STARTED;
    return status_of(rig, sprite_rig_start(&rig->rig, &rig->drawing), error);
}

mane_status mane_sprite_rig_set_time(mane_sprite_rig *rig, double seconds, mane_error *error) {
    if (!(fabs(seconds) <= 1e6))
        return refuse_call(NULL, "the time must be within a million seconds of 0", error);
    mane_status status = mane_sprite_rig_start(rig, error);
    return status ? status : status_of(rig, sprite_rig_pose(&rig->rig, seconds), error);
}

const mane_sprite_rig_info *mane_sprite_rig_describe(const mane_sprite_rig *rig) {
    return rig ? &rig->rig.info : NULL;
}

const mane_sprite_rig_layer *mane_sprite_rig_layer_at(const mane_sprite_rig *rig, uint32_t index) {
    return rig && index < rig->drawing.count ? &rig->drawing.layers[index].shown : NULL;
}
