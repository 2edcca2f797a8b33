#include "motion.h"

#include "find_hair.h"
#include "join.h"

bool layered_choose_motion(struct node *root, const mane_sprite_rig *rig, mane_texture *merged) {
    struct survey survey = survey_layers(root, rig);
    bool is_changed = !survey.has_motion && find_hair(&survey, merged);
    if (merged->pixels)
        return true;
    is_changed |= join_layers(&survey);
    for (struct sheet *sheet = survey.sheets; sheet < survey.sheets + survey.count; sheet++)
        if (sheet->is_found_hair && !sheet->is_joined && !sheet->is_detail)
            give_locks(sheet->node);
    return is_changed;
}
