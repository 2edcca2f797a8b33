// The keys `preset`, `stiffness`, `damping` and `shape`, of a hair and of an edit.
#include "keys.h"

const char *const preset_names[] = {"natural", "silky",     "thick", "bouncy",
                                    "calm",    "lacquered", "anime", NULL};
_Static_assert(COUNT(preset_names) == MANE_PRESET_COUNT + 1, "as mane_preset_name has them");

bool read_ramp(const struct field *field, const struct node *node, void *value) {
    mane_ramp *ramp = value;
    bool is_list = node->kind == MANE_VALUE_LIST;
    if (is_list && (!node->count || node->count > MANE_MAX_RAMP_VALUES))
        return fail_at(node, "must have from 1 to %d numbers", MANE_MAX_RAMP_VALUES);
    *ramp = (mane_ramp){.value_count = is_list ? node->count : 1};
    const struct node *item = is_list ? node->first : node;
    for (uint32_t i = 0; i < ramp->value_count; i++, item = item->next)
        if (!read_float(field, item, &ramp->values[i]))
            return false;
    return true;
}

void finish_direction(const struct node *node, struct direction *direction) {
    mane_hair_def def = mane_default_hair_def();
    if (!node_child(node, "preset") ||
        mane_preset_apply((mane_preset)direction->preset, &def, NULL))
        return;
    if (!node_child(node, "stiffness"))
        direction->stiffness = def.stiffness;
    if (!node_child(node, "damping"))
        direction->damping = def.damping;
    if (!node_child(node, "shape"))
        direction->shape = def.shape;
}
