#include "join.h"

#include "layered.h"

static bool moves(const struct sheet *sheet) { return sheet->motion.effect != MANE_STILL; }

static bool move_alike(const struct sheet *a, const struct sheet *b) {
    return a->motion.effect == b->motion.effect && a->motion.anchor == b->motion.anchor &&
           a->motion.locks == b->motion.locks;
}

static uint32_t count_shared(const struct cells *a, const struct cells *b) {
    uint32_t count = 0;
    for (int i = 0; i < GRID_WORDS; i++)
        for (uint64_t bits = a->bits[i] & b->bits[i]; bits; bits &= bits - 1)
            count++;
    return count;
}

// ---- What each layer is drawn on ----

// Layers that move as one are a team, which is known by its hindmost layer.
static void merge_teams(uint32_t *teams, uint32_t count, uint32_t a, uint32_t b) {
    uint32_t kept = teams[a] < teams[b] ? teams[a] : teams[b], gone = teams[a] + teams[b] - kept;
    for (uint32_t i = 0; i < count; i++)
        teams[i] = teams[i] == gone ? kept : teams[i];
}

static bool have_one_outline(const struct sheet *a, const struct sheet *b) {
    return (double)rect_area(rect_within(a->rect, b->rect)) >
           0.7 * (double)rect_area(rect_around(a->rect, b->rect));
}

// How much of a layer must lie on moving ones such as `host`, for it to be a part of them. A lock
// often lies wholly on other hair, so that alone is not enough. Over 1 if no share is.
static float share_needed(const struct sheet *sheet, const struct sheet *host) {
    bool are_siblings = sheet->node->parent == host->node->parent;
    if (host->is_fixed || !moves(host) || (moves(sheet) && !move_alike(sheet, host)))
        return 2;
    if (sheet->role == ROLE_LINES || sheet->role == ROLE_SHADING)
        return are_siblings && group_of(sheet->node)->parent ? 0.5f : 0.8f;
    bool is_named_lock = has_telling_name(sheet->node);
    if (sheet->is_detail && (sheet->def->blend != MANE_BLEND_NORMAL ||
                             have_one_outline(sheet, host) || (moves(sheet) && !is_named_lock)))
        return 0.8f;
    return sheet->role == ROLE_NAMELESS && are_siblings && moves(sheet) && !sheet->is_found_hair
               ? 0.97f
               : 2;
}

// Looks through the layers behind a layer, or with `step` 1 those of its group before it. Each
// takes the part of the layer that it is the first to meet. Returns the share that moving layers
// took.
static float join_hosts(const struct survey *survey, uint32_t index, int step, uint32_t *teams) {
    const struct sheet *sheet = &survey->sheets[index];
    struct cells left = sheet->drawn;
    uint32_t all = count_shared(&left, &left), taken = 0, hosts[16], host_count = 0;
    float needed = 0;
    for (uint32_t i = index + (uint32_t)step; i < survey->count && host_count < COUNT(hosts);
         i += (uint32_t)step) {
        const struct sheet *host = &survey->sheets[i];
        if (step > 0 && host->node->parent != sheet->node->parent)
            break;
        bool is_base = !host->is_detail || (moves(host) && host->role < ROLE_SHADING &&
                                            host->def->blend == MANE_BLEND_NORMAL);
        uint32_t met = is_base ? count_shared(&left, &host->near) : 0;
        if (met <= all / COUNT(hosts))
            continue;
        for (int k = 0; k < GRID_WORDS; k++)
            left.bits[k] &= ~host->near.bits[k];
        float share = share_needed(sheet, host);
        if (share > 1 || (host_count && !move_alike(host, &survey->sheets[hosts[0]])))
            continue;
        needed = share > needed ? share : needed;
        taken += met;
        hosts[host_count++] = i;
    }
    float share = all ? (float)taken / (float)all : 0;
    for (uint32_t i = 0; share >= needed && i < host_count; i++)
        merge_teams(teams, survey->count, index, hosts[i]);
    return host_count && share >= needed ? 1 : share;
}

static void find_team(const struct survey *survey, uint32_t index, uint32_t *teams) {
    const struct sheet *sheet = &survey->sheets[index];
    if (sheet->is_fixed || sheet->role == ROLE_APART || effect_key(sheet->node))
        return;
    float share = join_hosts(survey, index, -1, teams);
    bool may_lie_under = sheet->is_detail && (moves(sheet) || sheet->role == ROLE_LINES);
    if (share < 1 && may_lie_under && join_hosts(survey, index, 1, teams) == 1)
        return;
    if (share < 1 && share > 0.15f && sheet->role == ROLE_LINES && !moves(sheet))
        report_warning(survey->arena,
                       "\"%.200s\" lies on both moving and still layers, so it stays still; put "
                       "the lines of what moves on a layer of their own",
                       sheet->name);
}

// ---- Making a team move as one ----

// The layer or group in `group` that holds `layer`, or NULL.
static struct node *branch_of(const struct node *group, struct node *layer) {
    while (layer->parent && group_of(layer) != group)
        layer = group_of(layer);
    return layer->parent ? layer : NULL;
}

static uint32_t depth_in(const struct node *group) {
    const struct node *list = node_child(group, "layers");
    uint32_t depth = 0;
    for (const struct node *layer = list ? list->first : NULL; layer; layer = layer->next) {
        uint32_t own = depth_in(layer) + 1;
        depth = own > depth ? own : depth;
    }
    return depth;
}

static uint32_t count_in(const struct node *group) {
    const struct node *list = node_child(group, "layers");
    uint32_t count = 0;
    for (const struct node *layer = list ? list->first : NULL; layer; layer = layer->next)
        count += 1 + count_in(layer);
    return count;
}

// Takes the children from `first` to `last` out of their parent.
static void detach(struct node *first, struct node *last) {
    struct node *parent = first->parent, *before = NULL;
    for (struct node *node = parent->first; node != first; node = node->next)
        before = node;
    *(before ? &before->next : &parent->first) = last->next;
    parent->last = parent->last == last ? before : parent->last;
    last->next = NULL;
    for (const struct node *node = first; node; node = node->next)
        parent->count--;
}

// Adds a chain of nodes at the end of `parent`.
static void attach(struct node *parent, struct node *first) {
    *(parent->last ? &parent->last->next : &parent->first) = first;
    for (struct node *node = first; node; node = node->next)
        node->parent = parent, parent->last = node, parent->count++;
}

// Puts a run of layers in a new group, which leaves the picture as it is.
static struct node *wrap(struct node *first, struct node *last) {
    struct node *list = first->parent, *after = last->next;
    if (after)
        detach(after, list->last);
    detach(first, last);
    struct node *group = node_add(list, NULL);
    attach(list, after);
    layered_offer_switch(group, "isolated", false);
    attach(layered_start_list(group), first);
    return group;
}

// The group takes the name and the keys that give `lead` its effect.
static void take_effect(struct node *group, const struct sheet *lead) {
    struct node *named = lead->node, *keyed = lead->node;
    while (named != group && !has_telling_name(named))
        named = group_of(named);
    while (keyed != group && !effect_key(keyed))
        keyed = group_of(keyed);
    layered_offer(group, "name", named == group ? lead->name : node_child(named, "name")->text);
    if (keyed != group && !lead->is_kept_out) {
        struct node *key = effect_key(keyed);
        detach(key, key);
        attach(group, key);
    }
    if (lead->is_found_hair)
        give_locks(group);
}

// By a key of its own a layer stays out of the group's motion, and keeps the effect that it has.
static void keep_out(struct sheet *sheet) {
    static const char *const keys[] = {"sway", "sway", "classic", "flutter"};
    if (effect_key(sheet->node) || sheet->def->leader)
        return;
    sheet->is_kept_out = true;
    layered_offer_switch(sheet->node, keys[sheet->motion.effect],
                         moves(sheet) && !sheet->is_found_hair);
}

static bool comes_from_within(const struct node *group, const struct sheet *lead) {
    for (const struct node *node = lead->node; node != group; node = group_of(node))
        if (has_telling_name(node) || effect_key(node))
            return true;
    return false;
}

// The team's own group, which is made if need be. NULL if the limits leave no room for one.
static struct node *group_for(const struct survey *survey, const struct sheet *hindmost,
                              const struct sheet *foremost, const struct sheet *lead) {
    struct node *group = group_of(hindmost->node);
    while (!branch_of(group, foremost->node))
        group = group_of(group);
    struct node *first = branch_of(group, hindmost->node), *last = branch_of(group, foremost->node);
    if (group->parent && first == first->parent->first && !last->next &&
        !comes_from_within(group, lead))
        return group;
    bool has_room = depth_in(survey->root) <= MANE_MAX_LAYER_DEPTH &&
                    count_in(survey->root) < MANE_MAX_LAYERS / 2;
    return has_room ? wrap(first, last) : NULL;
}

static bool join_team(struct survey *survey, const uint32_t *teams, uint32_t team,
                      uint32_t foremost) {
    struct sheet *sheets = survey->sheets, *lead = &sheets[team];
    for (uint32_t i = foremost + 1; i-- > team;)
        if (teams[i] == team && moves(&sheets[i]) && (!sheets[i].is_detail || lead->is_detail))
            lead = &sheets[i];
    struct node *group = group_for(survey, &sheets[team], &sheets[foremost], lead);
    if (!group) {
        report_warning(
            survey->arena,
            "there are too many groups to make \"%.200s\" move as one with what is drawn on it",
            lead->name);
        return false;
    }
    take_effect(group, lead);
    layered_offer_switch(group, "together", true);
    for (uint32_t i = 0; i < survey->count; i++) {
        if (teams[i] != team && !sheets[i].is_joined && branch_of(group, sheets[i].node))
            keep_out(&sheets[i]);
        if (teams[i] != team)
            continue;
        sheets[i].is_joined = true;
        if (sheets[i].def->leader && group_of(sheets[i].node) != group) // It joins a larger team.
            (void)document_set_text(group_of(sheets[i].node), "together", "false",
                                    group->source->name);
    }
    return true;
}

bool join_layers(struct survey *survey) {
    uint32_t count = survey->count, *teams = arena_allocate(survey->arena, count, sizeof *teams);
    uint32_t *foremost = arena_allocate(survey->arena, count, sizeof *foremost);
    for (uint32_t i = 0; i < count; i++) {
        const struct sheet *sheet = &survey->sheets[i];
        bool is_part = i && sheet->def->leader && !sheet->is_fixed && sheet[-1].def->leader &&
                       sheet->node->parent == sheet[-1].node->parent;
        teams[i] = is_part ? teams[i - 1] : i;
    }
    for (uint32_t i = 0; i < count; i++)
        find_team(survey, i, teams);
    for (uint32_t i = 0; i < count; i++)
        foremost[teams[i]] = moves(&survey->sheets[i]) || foremost[teams[i]] ? i + 1 : 0;
    // The narrowest first, so that a team within another's layers has its group by then.
    bool is_changed = false;
    for (uint32_t span = 2; span <= count; span++)
        for (uint32_t team = 0; team + span <= count; team++)
            if (foremost[team] == team + span)
                is_changed |= join_team(survey, teams, team, team + span - 1);
    return is_changed;
}
