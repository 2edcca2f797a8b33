#include "placing.h"

#include "guess.h"
#include "measures.h"
#include "scene/keys/keys.h"

#include <stdio.h>

#define LEEWAY 10 // how many times larger or smaller than a metre a thing with no head may be
#define CLOSE_FIT 0.003f // metres, from roots to their head on average

// What a mesh is taken to be, with the body's own keys and no hair to go by.
struct first_look {
    struct placement found;
    struct model stored; // in the file's own units and axes; for the caller to free
};

static float size_of(const struct model *model) {
    return v3_largest(box_size(box_of(model->positions, model->vertex_count)));
}

// Of an animal or a lawn we know only what its file says, and that it is near a metre.
static struct placement place_headless(const mane_mesh_file *file, float size) {
    float scale = file->scale ? file->scale : 1;
    if (size > 1e-9f && (size * scale <= 1.0f / LEEWAY || size * scale >= LEEWAY))
        scale = size > 1.0f / LEEWAY && size < LEEWAY ? 1 : 1 / size;
    return (struct placement){.scale = scale, .up = nearest_axis(file->up)};
}

static bool look_at_rig(struct first_look *look, struct rig *rig, const struct body *body,
                        bool hide_hair) {
    *look = (struct first_look){0};
    if (!rig_interpret(rig, body, body->placement, NULL, hide_hair))
        return false;
    affine back = affine_inverse(&rig->findings.to_space);
    look->stored = rig_model(rig);
    model_transform(&look->stored, &look->stored, &back);
    look->found =
        filled_in(body->placement, rig->findings.has_head
                                       ? placement_found(&rig->findings)
                                       : place_headless(&rig->file, size_of(&look->stored)));
    return true;
}

// Whether the roots lie better on the mesh as it is found than as `stored` places it. Where they do
// not tell, a character is as it is found.
static bool fits_as_found(const struct rig *rig, const struct first_look *look,
                          struct placement stored, const mane_strands *strands,
                          struct placement of_hair) {
    if (is_same_placement(look->found, stored))
        return true;
    float as_found = root_gap(&look->stored, look->found, strands, of_hair);
    float as_stored = root_gap(&look->stored, stored, strands, of_hair);
    return as_found == as_stored ? is_rigged_character(rig) : as_found < as_stored;
}

// The first hair that gives its head, or NULL.
static struct hair *head_giver(const struct scene *scene) {
    for (uint32_t i = 0; i < scene->hair.count; i++)
        if (scene->hair.items[i].growth.head.radius > 0)
            return &scene->hair.items[i];
    return NULL;
}

static struct hair *first_stored(const struct scene *scene) {
    struct hair *hair = scene->hair.items;
    while (takes_to_body(hair))
        hair++;
    return hair;
}

// In a scene a mesh stays as it is stored, unless it is a character or the hair was made on it as
// it is found. A replay may have any pose, so its roots say nothing of a character.
static bool scene_takes_found(const struct rig *rig, const struct scene *scene,
                              const struct first_look *look, const mane_strands *strands) {
    if (rig->findings.has_head && dresses_head(scene) && !head_giver(scene))
        return true;
    if (!strands)
        return is_rigged_character(rig);
    const struct hair *hair = first_stored(scene);
    return (is_rigged_character(rig) && hair->replay) ||
           fits_as_found(rig, look, scene->body.placement, strands, hair->placement);
}

// Tries the usual units and axes that the hair was not given, for those that put its roots much
// nearer to the head than the gap that they have. Nothing is tried if that is small already.
static bool fit_groom(struct hair *hair, const struct first_look *look, const mane_strands *strands,
                      float gap_now) {
    if (gap_now * look->found.scale < CLOSE_FIT)
        return false;
    static const float scales[] = {1, 0.01f, 0.001f, 0.1f, 0.0254f};
    struct placement given = hair->placement;
    float least = gap_now / 2;
    for (size_t i = 0; i < (given.has_scale ? 1 : COUNT(scales)); i++)
        for (int up = AXIS_X; up <= (given.has_up ? AXIS_X : AXIS_Z); up++) {
            struct placement tried = filled_in(given, (struct placement){scales[i], .up = up});
            float gap = root_gap(&look->stored, look->found, strands, tried);
            hair->placement = gap < least ? tried : hair->placement;
            least = f_min(least, gap);
        }
    return least < gap_now / 2;
}

// A groom with no scene was made on the mesh as it is found, or in the mesh's own units and axes.
// False if it was neither, or if it says more of its units and axes than the mesh does.
static bool place_groom_on_found(const struct rig *rig, struct hair *hair,
                                 const struct first_look *look, const mane_strands *strands) {
    const struct unit *unit = likely_unit(strands);
    int up = hair->replay ? NO_AXIS : likely_up(strands);
    struct placement likely =
        filled_in(hair->placement, (struct placement){.scale = unit ? unit->scale : 1,
                                                      .up = up == NO_AXIS ? AXIS_Y : up});
    float as_found = root_gap(&look->stored, look->found, strands, likely);
    float as_stored = root_gap(&look->stored, AS_STORED, strands, AS_STORED);
    bool fits_found = isfinite(as_found) && as_found <= 1.01f * as_stored;
    if (rig->findings.has_head && !hair->replay &&
        fit_groom(hair, look, strands, f_min(as_found, as_stored))) {
        report_warning(rig->arena,
                       "%s fits %s when it is scaled by %g and has %s up; hair.0.scale and "
                       "hair.0.up override this",
                       hair->file, rig->path, hair->placement.scale,
                       axis_names[hair->placement.up]);
        return true;
    }
    if (fits_found || (rig->findings.is_rigged && hair->replay) ||
        (is_rigged_character(rig) && !isfinite(as_stored))) {
        hair->placement.has_scale |= !unit && (fits_found || hair->replay);
        guess_groom(hair, strands, &(struct model){0});
        return true;
    }
    struct placement shared = filled_in(hair->placement, look->found);
    // A groom of no usual size takes even a headless mesh's, so that all its parts get the same.
    if ((!rig->findings.has_head && unit) || !isfinite(as_stored) ||
        !is_same_placement(shared, look->found) ||
        (!is_rigged_character(rig) && up != NO_AXIS && up != shared.up))
        return false;
    hair->placement = shared;
    report_warning(
        rig->arena,
        "%s is taken to be in the units and axes of %s; hair.0.scale and hair.0.up override this",
        hair->file, rig->path);
    return true;
}

static void note_found(const struct rig *rig, const struct body *body, bool of_style) {
    struct placement placement = body->placement;
    const struct unit *unit = unit_of_scale(placement.scale);
    if (!placement.has_scale && !unit)
        report_warning(rig->arena,
                       "%s is scaled by %.3g, to make %s; give body.scale if you know better",
                       body->mesh, placement.scale,
                       rig->findings.has_head ? "its head life size" : "it a metre across");
    else if (!placement.has_scale && (placement.scale != 1 || of_style))
        report_warning(rig->arena, "%s is taken to be in %s; body.scale overrides this", body->mesh,
                       unit->name);
    if (!placement.has_up && placement.up != AXIS_Y)
        report_warning(rig->arena, "%s is taken to have %s up; body.up overrides this", body->mesh,
                       axis_names[placement.up]);
}

// Whether a file's strands are a head of hair: their roots cover more than a lock's, and less than
// fur's.
static bool covers_scalp(const struct rig *rig, const struct first_look *look,
                         const struct scene *scene, const mane_strands *strands) {
    float spread = v3_largest(box_size(box_of_roots(strands))) *
                   first_stored(scene)->placement.scale / scene->body.placement.scale;
    return rig->findings.has_head && spread > rig->findings.head.radius / rig->findings.scale &&
           spread < 0.75f * size_of(&look->stored);
}

// A head that is given without a facing faces as the character does.
static const mane_head *given_head(const struct rig *rig, const struct scene *scene) {
    struct hair *hair = head_giver(scene);
    if (!hair)
        return NULL;
    affine turn = to_metres(scene->body.placement);
    vec3 facing = v3_across(affine_vector(&turn, rig->findings.facing), v3(0, 1, 0));
    if (!node_child(node_child(node_child(hair->node, "grow"), "head"), "facing"))
        hair->growth.head.facing = v3_unit_or(facing, v3(0, 0, 1));
    return &hair->growth.head;
}

static bool is_hidden_hair(mane_part_findings part) { return part.hidden_as_hair; }

static bool is_worn_hat(mane_part_findings part) {
    return part.role == MANE_ROLE_HAT && part.triangle_count;
}

struct part_names {
    char text[400];
};

// With commas between, and as many as fit. The parts of one mesh share its name.
static struct part_names name_parts(const struct rig *rig, bool (*is_wanted)(mane_part_findings)) {
    struct part_names names = {""};
    const char *last = "";
    for (uint32_t i = 0; i < rig->file.part_count; i++) {
        const char *name = rig->file.parts[i].name;
        size_t used = strlen(names.text), capacity = sizeof names.text - used;
        if (!is_wanted(rig_part(rig, i)) || !strcmp(name, last) || strlen(name) + 2 >= capacity)
            continue;
        (void)snprintf(names.text + used, capacity, "%s%s", used ? ", " : "", name);
        last = name;
    }
    return names;
}

static void note_what_covers_the_scalp(const struct rig *rig) {
    struct part_names hair = name_parts(rig, is_hidden_hair), hats = name_parts(rig, is_worn_hat);
    if (*hair.text)
        report_warning(rig->arena,
                       "%s: the modelled hair of %s is hidden; 'body.show=[%s]' keeps it",
                       rig->path, hair.text, hair.text);
    if (*hats.text)
        report_warning(rig->arena,
                       "%s: the hair lies under the hat %s; 'body.hide=[%s]' takes that off",
                       rig->path, hats.text, hats.text);
}

// In the placement that has been chosen, which rests on what it did before.
static bool interpret_again(struct rig *rig, const struct body *body, const mane_head *head,
                            bool hide_hair) {
    mane_findings first = rig->findings;
    struct placement chosen = body->placement;
    chosen.has_scale = chosen.has_up = true;
    if (!rig_interpret(rig, body, chosen, head, hide_hair))
        return false;
    rig->findings.scale_clue = chosen.scale == first.scale ? first.scale_clue : MANE_CLUE_SHAPE;
    rig->findings.up_clue = first.up_clue;
    return true;
}

bool place_rig(struct rig *rig, struct scene *scene, const mane_strands *strands, bool guesses) {
    struct body *body = &scene->body;
    bool grows = dresses_head(scene) && own_hair_of(scene) == scene->hair.count;
    struct first_look look;
    if (!look_at_rig(&look, rig, body, grows))
        return false;
    bool takes_found =
        guesses ? !strands || place_groom_on_found(rig, scene->hair.items, &look, strands)
                : scene_takes_found(rig, scene, &look, strands);
    if (takes_found) {
        body->placement = look.found;
        note_found(rig, body, guesses && !strands);
    } else if (guesses) {
        guess_placement(scene, strands, &look.stored);
    }
    bool hides = own_hair_of(scene) == scene->hair.count &&
                 (dresses_scalp(scene) || (strands && covers_scalp(rig, &look, scene, strands)));
    model_free(&look.stored);

    const mane_head *head = given_head(rig, scene);
    bool is_done = !head && hides == grows &&
                   is_same_placement(body->placement, placement_found(&rig->findings));
    if (!is_done && !interpret_again(rig, body, head, hides))
        return false;
    if (hides)
        note_what_covers_the_scalp(rig);
    return true;
}

// A bake is in the pose that the file has, which may not be the bind pose that a groom fits.
static void take_nearer_pose(struct model *bound, const struct rig *rig,
                             const mane_strands *strands) {
    struct model posed = rig_model(rig);
    (void)mane_character_read_vertices(rig->character, posed.positions, posed.normals, NULL);
    bool is_nearer = root_gap(&posed, AS_STORED, strands, AS_STORED) <
                     root_gap(bound, AS_STORED, strands, AS_STORED);
    model_free(is_nearer ? bound : &posed);
    if (is_nearer)
        *bound = posed;
}

static bool load_head(struct arena *arena, struct model *model, const char *path,
                      const mane_strands *strands) {
    if (is_mannequin(path))
        return model_make_mannequin(arena, model);
    struct rig *rig = rig_load(arena, path);
    struct body body = plain_body();
    struct first_look look;
    bool ok = rig && look_at_rig(&look, rig, &body, false);
    if (ok) {
        *model = look.stored;
        affine to_found = to_metres(look.found);
        if (fits_as_found(rig, &look, AS_STORED, strands, AS_STORED))
            model_transform(model, model, &to_found);
        if (rig->findings.is_posed)
            take_nearer_pose(model, rig, strands);
    }
    rig_free(rig);
    return ok;
}

bool place_head_under(struct arena *arena, struct fitted_head *head, const char *path,
                      const mane_groom *groom) {
    *head = (struct fitted_head){.path = path};
    const mane_strands *strands = mane_groom_strands(groom);
    struct model loaded = {0};
    bool ok =
        !path || (load_head(arena, &loaded, path, strands) && fit_head(head, &loaded, strands));
    model_free(&loaded);
    return ok;
}
