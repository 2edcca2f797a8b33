// Giving a body the shape of a character: as bones wherever those will do, since that is far
// quicker.
#include "character/character.h"
#include "sim/body.h"

// Hair does not collide with what morph targets do to the head, nor to the rest within this many
// metres. Roots follow them all the same.
static const float slight_morph = 0.01f;

mane_status mane_character_move(mane_character *character, mane_body *body, mane_error *error) {
    MN_REQUIRE(character, error);
    MN_TRY(mn_body_check(body, error));
    const mn_armature *armature = &character->armature;
    const mn_rig *rig = &character->rig;
    const mn_limbs *limbs = body->skin ? body->field->limbs : NULL;
    bool has_bones = limbs && armature->influences && limbs->digest == armature->digest;
    float morphing = has_bones ? mn_armature_morphing(armature, rig) : 0;
    if (!has_bones || morphing > slight_morph) {
        mn_rig_skin(rig, character->posed, NULL);
        return mane_body_set_vertices(body, character->posed, sizeof(vec3), rig->vertex_count,
                                      error);
    }
    bool is_exact = morphing < 0 && !armature->drops_bones;
    const mn_rooted *rooted = &body->skin->rooted;
    for (uint32_t i = 0; !is_exact && i < rooted->count; i++)
        character->posed[rooted->vertices[i]] = mn_rig_skin_vertex(rig, rooted->vertices[i], NULL);
    mn_armature_read(armature, rig, armature->posed);
    return mn_skin_give_bones(body, armature->posed, is_exact ? NULL : character->posed, error);
}
