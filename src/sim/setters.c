// Changing what a running hair was made with, and rolling that back.
#include "sim/hair.h"
#include "sim/visit.h"

void mn_apply_hold(mane_hair *hair) {
    hair->state.conditions.held = hair->def.hold > 0;
    // A tenth more, for what the grid makes of the same hair in another place.
    hair->state.conditions.crowding = 1.1f * hair->def.hold;
}

mane_status mane_hair_set_material(mane_hair *hair, const mane_material *material,
                                   mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    MN_REQUIRE(material, error);
    mane_hair_def def = hair->def;
    def.material = *material;
    MN_TRY(mn_check_hair_def(&def, error));
    if (digest_bytes(DIGEST_START, material, sizeof *material) !=
        digest_bytes(DIGEST_START, &hair->def.material, sizeof *material))
        wake_body(hair->body);
    hair->def = def;
    return MANE_OK;
}

mane_status mane_hair_set_hold(mane_hair *hair, float hold, mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    mane_hair_def def = hair->def;
    def.hold = hold;
    MN_TRY(mn_check_hair_def(&def, error));
    if (hold == hair->def.hold)
        return MANE_OK;
    MN_TRY(mn_hair_unshare(hair, MN_LINKS, error));
    hair->def = def;
    mn_apply_hold(hair);
    mn_hair_relink(hair);
    wake_body(hair->body);
    return MANE_OK;
}

mane_status mane_hair_set_volume(mane_hair *hair, float volume, mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    mane_hair_def def = hair->def;
    def.volume = volume;
    MN_TRY(mn_check_hair_def(&def, error));
    if (volume != hair->def.volume)
        wake_body(hair->body);
    hair->def = def;
    return MANE_OK;
}

void mn_visit_settings(visit *v, mane_hair *hair) {
    float hold = hair->def.hold;
    VISIT(v, hair->def.material);
    if (v->ahead && memcmp(v->ahead + v->size, (const char *)&hold, sizeof hold) != 0)
        v->out_of_memory |= mn_hair_unshare(hair, MN_LINKS, NULL) != MANE_OK;
    VISIT(v, hair->def.hold);
    VISIT(v, hair->def.volume);
    VISIT(v, hair->def.stiffness);
    VISIT(v, hair->def.damping);
    VISIT(v, hair->def.shape);
    if (hair->salon)
        hair->editor->visit(hair->salon, v);
    if (hair->def.hold != hold)
        mn_hair_relink(hair);
}
