// The roles that parts have by their names, and by the user's rules.
#include "character/survey.h"

#include <stdio.h>
#include <string.h>

const char *mane_role_name(mane_role role) {
    static const char *const names[] = {"skin", "clothes", "hat", "hair", "held"};
    return (unsigned)role < MANE_ROLE_COUNT ? names[role] : NULL;
}

// The later roles say more: VRoid has a material of hair on a mesh called Body.
static mane_role role_by_names(const mn_model *model, const mane_part *part) {
    mane_role own = mn_read_part_name(part->name), material = mn_read_part_name(part->material);
    if (own == NO_ROLE)
        own = mn_read_part_name(model->nodes[part->node].name);
    return own == NO_ROLE || (own == MANE_ROLE_SKIN && material != NO_ROLE) ? material : own;
}

static mane_status fail_to_match(const mn_model *model, const char *pattern, mane_error *error) {
    char names[150] = "";
    size_t length = 0;
    const char *last = "";
    for (uint32_t i = 0; i < model->def.part_count && length < sizeof names; i++) {
        const char *name = model->parts[i].name;
        if (name && strcmp(name, last) != 0)
            length += (size_t)snprintf(names + length, sizeof names - length, "%s%s",
                                       length ? ", " : "; the parts are ", last = name);
    }
    return MN_FAIL(error, MANE_ERROR_ARGUMENT, "no part or material is called \"%.50s\"%s%s",
                   pattern, names, length < sizeof names ? "" : "...");
}

// `matched` is room for a flag for each node.
static mane_status apply_rule(mn_survey *s, const mane_rule *rule, bool *matched,
                              mane_error *error) {
    const mn_model *model = &s->model;
    for (uint32_t i = 0; i < model->def.node_count; i++) {
        const mane_node *node = &model->nodes[i];
        // A bone called Head is not meant to hide the hat that it carries, or the whole skeleton.
        matched[i] =
            !s->nodes[i].is_joint && (mn_name_matches(rule->pattern, node->name) ||
                                      (node->parent != MANE_NONE && matched[node->parent]));
    }
    bool any = false;
    for (uint32_t i = 0; i < model->def.part_count; i++) {
        const mane_part *part = &model->parts[i];
        mn_surveyed_part *own = &s->parts[i];
        if (!matched[part->node] && !mn_name_matches(rule->pattern, part->name) &&
            !mn_name_matches(rule->pattern, part->material))
            continue;
        any = true;
        if (rule->kind == MANE_RULE_ROLE) {
            own->named = rule->role;
            own->role_given = true;
        } else {
            own->hidden = rule->kind == MANE_RULE_HIDE;
            own->shown = !own->hidden;
        }
    }
    return any ? MANE_OK : fail_to_match(model, rule->pattern, error);
}

mane_status mn_read_part_names(mn_survey *s, mane_error *error) {
    const mn_model *model = &s->model;
    // A name that every part has is the character's own, and tells none from another.
    bool alike = true;
    for (uint32_t i = 0; i < model->def.part_count; i++) {
        s->parts[i].named = role_by_names(model, &model->parts[i]);
        alike &= s->parts[i].named == s->parts[0].named;
    }
    for (uint32_t i = 0; alike && i < model->def.part_count; i++)
        s->parts[i].named = NO_ROLE;
    bool *matched = MN_NEW(&model->def.allocator, bool, model->def.node_count);
    mane_status status = matched ? MANE_OK : MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; status == MANE_OK && i < model->def.rule_count; i++)
        status = apply_rule(s, &model->def.rules[i], matched, error);
    mn_release(&model->def.allocator, matched);
    for (uint32_t i = 0; i < model->triangle_count; i++) {
        mn_facet *facet = &s->facets[i];
        const mn_surveyed_part *part = &s->parts[facet->part];
        facet->role = part->named == NO_ROLE ? MANE_ROLE_SKIN : (uint8_t)part->named;
        facet->clue = part->named == NO_ROLE ? MANE_CLUE_SHAPE : MANE_CLUE_NAMES;
        facet->clue = part->role_given ? MANE_CLUE_GIVEN : facet->clue;
        facet->hidden = part->hidden;
    }
    return status;
}
