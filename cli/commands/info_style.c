// mane info --style: a style as the keys of a scene, to copy and change.
#include "cli/input/scene_source.h"
#include "scene/assets/assets.h"
#include "scene/keys/keys.h"

#include <stdio.h>

#include <string.h>

static void print_in(float value, double unit) { printf("%.4g", value / unit); }

static void print_list(const float *values, uint32_t count, double unit) {
    for (uint32_t i = 0; i < count; i++) {
        (void)fputs(i ? ", " : "[", stdout);
        print_in(values[i], unit);
    }
    putchar(']');
}

static void print_vector(const char *before, vec3 v) {
    (void)fputs(before, stdout);
    print_list((float[]){v.x, v.y, v.z}, 3, 1);
}

static void print_number(const char *before, float value) {
    (void)fputs(before, stdout);
    print_in(value, 1);
}

// The keys of a record that hold a plain value, where that is not the usual one.
static void print_changes(const struct record *record, const void *value, const void *usual,
                          const char *indent) {
    for (const struct field *field = record->fields; field->key; field++) {
        const char *own = (const char *)value + field->offset;
        bool is_vector = field->read == read_direction || field->read == read_color;
        bool is_number = field->read == read_float || field->read == read_degrees;
        size_t size = is_vector ? sizeof(vec3) : sizeof(float);
        if (!(is_vector || is_number || field->read == read_count) ||
            memcmp(own, (const char *)usual + field->offset, size) == 0)
            continue;
        printf("%s%s: ", indent, field->key);
        if (is_vector)
            print_vector("", *(const vec3 *)own);
        else if (is_number)
            print_in(*(const float *)own, field->read == read_degrees ? MN_PI / 180 : 1);
        else
            printf("%u", *(const uint32_t *)own);
        putchar('\n');
    }
}

// Styles have no zones but named ones, ramps and groups of those.
// NOLINTNEXTLINE(misc-no-recursion)
static void print_zone(const mane_zone *zone) {
    bool is_ramp = zone->region == MANE_REGION_RAMP;
    bool is_map = is_ramp || zone->combine || zone->on_head || zone->mirrored;
    if (is_map)
        printf("{%s: ", is_ramp ? "ramp" : combine_names[zone->combine]);
    if (is_ramp) {
        print_vector("{from: ", zone->center);
        print_vector(", to: ", v3_add(zone->center, zone->normal));
    }
    for (uint32_t i = 0; i < zone->zone_count; i++) {
        (void)fputs(i ? ", " : "[", stdout);
        print_zone(&zone->zones[i]);
    }
    (void)fputs(is_ramp ? "}" : zone->zone_count ? "]" : region_names[zone->region], stdout);
    if (zone->softness > 0)
        print_number(", softness: ", zone->softness);
    if (zone->margin != 0)
        print_number(", margin: ", zone->margin);
    printf("%s%s%s", zone->on_head ? ", on_head: true" : "",
           zone->mirrored ? ", mirrored: true" : "", is_map ? "}" : "");
}

static bool is_same_ramp(const mane_zone *a, const mane_zone *b) {
    return a->region == MANE_REGION_RAMP && b->region == a->region &&
           v3_distance(a->center, b->center) == 0 && v3_distance(a->normal, b->normal) == 0;
}

// `last` is the drive before it, or NULL.
static void print_drive(const mane_drive *drive, const mane_drive *last) {
    if (!last || !is_same_ramp(&drive->by, &last->by)) {
        printf("        - by: %s", drive->along ? "root_to_tip" : "");
        if (!drive->along)
            print_zone(&drive->by);
        putchar('\n');
    }
    bool leans = drive->trait == MANE_TRAIT_DIRECTION;
    if (leans)
        print_vector("          direction: ", drive->direction);
    printf("%s          %s: ", leans ? "\n" : "", leans ? "lean" : trait_names[drive->trait]);
    print_list(drive->factors, drive->factor_count,
               drive->trait == MANE_TRAIT_TURN ? MN_PI / 180 : 1);
    putchar('\n');
}

static void print_tie(const mane_tie *tie) {
    printf("        - {kind: %s, on_head: %s%s", tie_kind_names[tie->kind],
           tie->on_head ? "true" : "false", tie->mirrored ? ", mirrored: true" : "");
    print_vector(", point: ", tie->point);
    print_number(", radius: ", tie->radius);
    if (tie->width > 0)
        print_number(", width: ", tie->width);
    puts("}");
}

static void print_growth(const mane_grow_def *def) {
    printf("    grow:\n      region: ");
    print_zone(def->region ? &(mane_zone){.region = def->region} : &def->zone);
    if (def->hem)
        print_number("\n      hem: ", def->hem_height);
    if (def->parted)
        print_number("\n      parting: ", def->parting);
    putchar('\n');
    print_changes(&growth_record, &(struct growth){.def = *def},
                  &(struct growth){.def = mane_default_grow_def()}, "      ");
    if (def->tied || def->tie_count)
        puts("      ties:");
    if (def->tied)
        print_tie(&(mane_tie){.point = def->tie_point, .radius = def->tie_radius});
    for (uint32_t i = 0; i < def->tie_count; i++)
        print_tie(&def->ties[i]);
    if (def->drive_count)
        puts("      drives:");
    for (uint32_t i = 0; i < def->drive_count; i++)
        print_drive(&def->drives[i], i ? &def->drives[i - 1] : NULL);
}

static void print_hair(const struct hair *hair) {
    const mane_grow_def *def = &hair->growth.def;
    struct hair usual;
    hair_record.start(&usual);
    printf("# The style %s. Lengths are in metres, and suit the body that it was fitted to.\n",
           mane_style_name((mane_style)hair->style));
    printf("hair:\n  - strands: %u\n    segments: %u\n    drape: %s\n", hair->growth.style_count,
           def->segments, hair->def.drape ? "true" : "false");
    print_changes(&hair_record, hair, &usual, "    ");
    puts("    material:");
    print_changes(find_field(&hair_record, "material")->record, &hair->def.material,
                  &usual.def.material, "      ");
    puts("    look:");
    if (hair->look.dyed) {
        print_vector("      color: ", hair->look.color);
        putchar('\n');
    }
    print_changes(find_field(&hair_record, "look")->record, &hair->look, &usual.look, "      ");
    print_growth(def);
}

enum exit_status info_style_command(const struct options *options) {
    if (options->input || options->json || options->settings.count) {
        print_error("info --style takes no groom, no --json and no --set");
        return EXIT_USAGE;
    }
    struct arena arena = new_arena();
    struct scene scene;
    struct assets assets = {0};
    mane_scene_def def = mane_default_scene_def();
    def.guess = true;
    struct node *root = scene_document(options, &arena);
    bool ok =
        root && (options->head || document_set_text(root, "body.mesh", "mannequin", "--style")) &&
        document_set_text(root, "hair.0.strands", "1", "--style") && // only its numbers are wanted
        scene_read(&scene, root) && assets_load(&assets, &scene, &def);
    if (ok)
        print_hair(scene.hair.items);
    assets_free(&assets);
    arena_free(&arena);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
