// mane info --head: what Mane makes of a character.
#include "cli/input/scene_source.h"
#include "cli/output/json.h"
#include "scene/assets/guess.h"
#include "scene/assets/modelled.h"
#include "scene/assets/placing.h"

enum { WIDEST_NAME = 48 };

// In the order of mane_clue.
static const char *const clue_names[] = {"given", "stated",  "humanoid",
                                         "names", "weights", "shape"};
static const char *const clue_words[] = {"as given", "as the file says", "by VRM's humanoid map",
                                         "by names", "by skin weights",  "by its shape"};

static const char *head_bone_of(const struct rig *rig) {
    uint32_t node = rig->findings.head_node;
    return node == MANE_NONE ? NULL : rig->file.nodes[node].name;
}

static json_t *text_or_null(const char *text) { return text ? plain_text(text) : json_null(); }

static json_t *triple(vec3 v) { return json_pack("[fff]", v.x, v.y, v.z); }

static json_t *parts_as_json(const struct rig *rig) {
    json_t *parts = json_array();
    for (uint32_t i = 0; i < rig->file.part_count; i++) {
        const mane_part *part = &rig->file.parts[i];
        mane_part_findings found = rig_part(rig, i);
        json_array_append_new(parts, json_pack("{so so si ss ss sb sb si}",                  //
                                               "name", plain_text(part->name),               //
                                               "material", text_or_null(part->material),     //
                                               "triangles", (int)part->mesh->triangle_count, //
                                               "role", mane_role_name(found.role),           //
                                               "role_clue", clue_names[found.role_clue],     //
                                               "scalp", found.has_scalp,                     //
                                               "hidden", !found.triangle_count,              //
                                               "hidden_triangles", (int)found.hidden_triangles));
    }
    return parts;
}

static json_t *as_json(const struct rig *rig) {
    const mane_findings *found = &rig->findings;
    const struct unit *unit = unit_of_scale(found->scale);
    json_t *clips = json_array();
    for (const mane_clip *clip = rig->file.clips; clip < rig->file.clips + rig->file.clip_count;
         clip++)
        json_array_append_new(clips, json_pack("{so sf}", "name", plain_text(clip->name),
                                               "duration", clip->duration));
    json_t *head = !found->has_head
                       ? json_null()
                       : json_pack("{so sf so}", "center", triple(found->head.center), "radius",
                                   found->head.radius, "facing", triple(found->head.facing));
    return json_pack("{ss? sf ss ss sf so so sf sb sb s{ss ss ss ss?} so so}",      //
                     "units", unit ? unit->symbol : NULL, "scale", found->scale,    //
                     "up", axis_names[nearest_axis(found->up)],                     //
                     "facing", axis_names[nearest_axis(found->facing)],             //
                     "height", found->height, "head", head,                         //
                     "head_bone", text_or_null(head_bone_of(rig)),                  //
                     "scalp_area", found->scalp_area,                               //
                     "rigged", found->is_rigged, "posed", found->is_posed,          //
                     "clues", "scale", clue_names[found->scale_clue],               //
                     "up", clue_names[found->up_clue],                              //
                     "facing", clue_names[found->facing_clue],                      //
                     "head", found->has_head ? clue_names[found->head_clue] : NULL, //
                     "parts", parts_as_json(rig), "clips", clips);
}

// A file's text, filled out to `width`.
static void print_text(const char *text, int width) {
    json_t *plain = plain_text(text);
    printf("%-*s", width, json_string_value(plain));
    json_decref(plain);
}

static void print_findings(const struct rig *rig) {
    const mane_findings *found = &rig->findings;
    const struct unit *unit = unit_of_scale(found->scale);
    printf("units       %s (body.scale %g), %s\n", unit ? unit->name : "none that is usual",
           found->scale, clue_words[found->scale_clue]);
    printf("up          %s, %s\n", axis_names[nearest_axis(found->up)], clue_words[found->up_clue]);
    printf("facing      %s, %s\n", axis_names[nearest_axis(found->facing)],
           clue_words[found->facing_clue]);
    printf("height      %.3f m\n", found->height);
    if (!found->has_head) {
        puts("head        none found; " HOW_TO_GIVE_A_HEAD);
        return;
    }
    vec3 center = found->head.center;
    printf("head        center [%.4f, %.4f, %.4f], radius %.4f m, %s\nhead bone   ", center.x,
           center.y, center.z, found->head.radius, clue_words[found->head_clue]);
    print_text(head_bone_of(rig) ? head_bone_of(rig) : "none", 0);
    printf("\nscalp       %.0f square cm\n", 1e4 * found->scalp_area);
}

static int widen(int width, const char *text) {
    int length = text ? (int)strnlen(text, WIDEST_NAME) : 0;
    return length > width ? length : width;
}

static void print_parts(const struct rig *rig) {
    int names = 0, materials = 0;
    for (uint32_t i = 0; i < rig->file.part_count; i++) {
        names = widen(names, rig->file.parts[i].name);
        materials = widen(materials, rig->file.parts[i].material);
    }
    for (uint32_t i = 0; i < rig->file.part_count; i++) {
        const mane_part *part = &rig->file.parts[i];
        mane_part_findings found = rig_part(rig, i);
        printf("%-12s", i ? "" : "parts");
        print_text(part->name, names);
        printf("  ");
        print_text(part->material, materials);
        printf("  %s, %s%s", mane_role_name(found.role), clue_words[found.role_clue],
               found.has_scalp ? "; scalp" : "");
        if (found.hidden_triangles && found.triangle_count)
            printf("; %u of %u triangles hidden", found.hidden_triangles,
                   part->mesh->triangle_count);
        else if (found.hidden_triangles)
            printf("; hidden");
        puts(found.hidden_as_hair ? " under a style" : "");
    }
}

static void print_clips(const mane_mesh_file *file) {
    if (!file->clip_count)
        puts("clips       none");
    for (uint32_t i = 0; i < file->clip_count; i++) {
        printf("%-12s%u ", i ? "" : "clips", i);
        print_text(file->clips[i].name, 0);
        printf("%s(%.3g s)\n", *file->clips[i].name ? " " : "", file->clips[i].duration);
    }
}

// What would be driven with no style, or null. It makes the character anew, with its hair shown.
static json_t *own_hair_as_json(struct rig *rig, const struct body *body) {
    struct placement placement = body->placement;
    placement.has_scale = placement.has_up = true;
    mane_modelled *modelled = NULL;
    if (rig_interpret(rig, body, placement, NULL, false)) {
        mane_modelled_def def = own_hair_def(rig, &(struct hair){.arena = rig->arena});
        (void)mane_modelled_create(&def, &modelled, NULL);
    }
    if (!modelled)
        return json_null();
    uint32_t count = mane_modelled_node_count(modelled);
    mane_driven_node *nodes = arena_allocate(rig->arena, count, sizeof *nodes);
    (void)mane_modelled_read_nodes(modelled, nodes, count, NULL);
    json_t *bones = json_array(), *parts = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(bones, text_or_null(rig->file.nodes[nodes[i].node].name));
    for (uint32_t i = 0; i < rig->file.part_count; i++)
        if (mane_modelled_swinging(modelled, i))
            json_array_append_new(parts, json_integer(i));
    json_t *own = json_pack("{si so so}", "guides", (int)mane_modelled_guides(modelled)->count,
                            "bones", bones, "parts", parts);
    mane_modelled_destroy(modelled);
    return own;
}

static void print_own_hair(const struct rig *rig, json_t *own) {
    enum { MOST_NAMED = 8 };
    const json_t *bones = json_object_get(own, "bones"), *parts = json_object_get(own, "parts");
    size_t count = json_array_size(bones), named = count ? count : json_array_size(parts);
    int guides = (int)json_integer_value(json_object_get(own, "guides"));
    if (count)
        printf("own hair    %zu bones to drive, in %d chains: ", count, guides);
    else if (guides)
        printf("own hair    a mesh to drive, along %d guides: ", guides);
    else
        printf("own hair    none to drive");
    for (size_t i = 0; i < named && i < MOST_NAMED; i++) {
        printf("%s", i ? ", " : "");
        print_text(count ? json_string_value(json_array_get(bones, i))
                         : rig->file.parts[json_integer_value(json_array_get(parts, i))].name,
                   0);
    }
    puts(named > MOST_NAMED ? " and more" : "");
    json_decref(own);
}

// It reports what `run --style long` would go by, and then what `run` would drive with no style.
enum exit_status info_head_command(const struct options *options) {
    struct options of_run = *options;
    of_run.style = mane_style_name(MANE_STYLE_LONG);
    struct arena arena = new_arena();
    struct scene scene;
    struct rig *rig = NULL;
    const struct node *root = scene_document(&of_run, &arena);
    bool ok = root && scene_read(&scene, root) &&
              (!scene.body.is_mannequin ||
               fail("the mannequin is built in; info --head is for a character's file")) &&
              (rig = rig_load(&arena, scene.body.mesh)) && place_rig(rig, &scene, NULL, true);
    if (ok && options->json) {
        json_t *all = as_json(rig);
        json_object_set_new(all, "own_hair", own_hair_as_json(rig, &scene.body));
        ok = write_json(all, stdout);
    } else if (ok) {
        print_findings(rig);
        print_parts(rig);
        print_clips(&rig->file);
        print_own_hair(rig, own_hair_as_json(rig, &scene.body));
    }

    arena_free(&arena);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
