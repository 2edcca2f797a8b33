#include "rig.h"

#include "requests.h"
#include "scene/keys/axes.h"

static void destroy_character(void *piece) {
    mane_character_destroy(((struct rig *)piece)->character);
}

struct rig *rig_load(struct arena *arena, const char *path) {
    struct rig *rig = arena_hold(arena, sizeof *rig, destroy_character);
    *rig = (struct rig){.arena = arena, .path = path};
    rig->request = request_mesh(arena, path, &rig->file);
    return rig->request ? rig : NULL;
}

void rig_free(struct rig *rig) {
    mane_request *request = rig ? rig->request : NULL;
    arena_release(rig);
    arena_release(request);
}

static void add_rules(const struct rig *rig, mane_character_def *def, mane_rule **rules,
                      struct names names, mane_rule_kind kind, mane_role role) {
    *rules = arena_resize(rig->arena, *rules, def->rule_count + names.count, sizeof **rules);
    for (uint32_t i = 0; i < names.count; i++)
        (*rules)[def->rule_count++] = (mane_rule){names.items[i], kind, role};
    def->rules = *rules;
}

bool rig_interpret(struct rig *rig, const struct body *body, struct placement placement,
                   const mane_head *head, bool hide_hair) {
    const mane_mesh_file *file = &rig->file;
    mane_character_def def = mane_default_character_def();
    def.nodes = file->nodes;
    def.node_count = file->node_count;
    def.parts = file->parts;
    def.part_count = file->part_count;
    def.stated_scale = file->scale;
    def.stated_up = file->up;
    def.stated_facing = file->facing;
    def.scale = placement.has_scale ? placement.scale : 0;
    def.up = placement.has_up ? axis_vector(placement.up) : v3_splat(0);
    def.facing = body->facing;
    def.head_bone = body->head_bone ? body->head_bone->text : NULL;
    def.head = head;
    def.hide_hair = hide_hair;
    mane_rule *rules = NULL;
    for (int role = 0; role < MANE_ROLE_COUNT; role++)
        add_rules(rig, &def, &rules, body->roles[role], MANE_RULE_ROLE, (mane_role)role);
    add_rules(rig, &def, &rules, body->hide, MANE_RULE_HIDE, MANE_ROLE_SKIN);
    add_rules(rig, &def, &rules, body->show, MANE_RULE_SHOW, MANE_ROLE_SKIN);

    mane_character_destroy(rig->character);
    rig->character = NULL;
    rig->findings = mane_default_findings();
    mane_error error;
    bool failed = mane_character_create(&def, &rig->character, &error) ||
                  mane_character_findings(rig->character, &rig->findings, &error);
    arena_release(rules);
    return !failed || fail_about(rig->arena, rig->path, &error);
}

bool is_vrm(const struct rig *rig) {
    for (uint32_t i = 0; i < rig->file.node_count; i++)
        if (rig->file.nodes[i].humanoid)
            return true;
    return false;
}

mane_part_findings rig_part(const struct rig *rig, uint32_t part) {
    mane_part_findings findings = mane_default_part_findings();
    (void)mane_character_part(rig->character, part, &findings, NULL);
    return findings;
}

struct model rig_model(const struct rig *rig) {
    struct model model = model_copy(rig->arena, mane_character_mesh(rig->character));
    model.patches = arena_allocate(rig->arena, rig->file.part_count, sizeof *model.patches);
    for (uint32_t i = 0; i < rig->file.part_count; i++) {
        mane_part_findings part = rig_part(rig, i);
        const mane_mesh *mesh = rig->file.parts[i].mesh;
        if (part.triangle_count)
            model.patches[model.patch_count++] = (struct patch){
                part.first_vertex,   part.vertex_count,           part.first_triangle,
                part.triangle_count, rig->file.part_materials[i], mesh->uvs,
                mesh->colors};
    }
    return model;
}
