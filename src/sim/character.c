// Giving a body the shape of a character.
#include "character/character.h"

mane_status mane_character_move(mane_character *character, mane_body *body, mane_error *error) {
    MN_TRY(
        mane_character_read_vertices(character, character ? character->posed : NULL, NULL, error));
    return mane_body_set_vertices(body, character->posed, sizeof(vec3), character->rig.vertex_count,
                                  error);
}
