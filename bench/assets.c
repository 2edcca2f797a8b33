// Making a character from nothing, and a second from an asset that has been saved and loaded.
#include "cast.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { STRANDS = 20000, GUIDES = 500, TRIES = 5 };
enum { BODY, HAIR, LOAD, SECOND_BODY, SECOND_HAIR, ROW_COUNT };

typedef struct cost {
    double ms, megabytes;
} cost;

typedef struct file {
    char *data;
    size_t size;
} file;

static bool append(void *context, const void *bytes, size_t size) {
    file *to = context;
    to->data = require_memory(realloc(to->data, to->size + size));
    memcpy(to->data + to->size, bytes, size);
    to->size += size;
    return true;
}

static cost spent(const tally *counts) {
    return (cost){1e3 * (double)clock() / CLOCKS_PER_SEC, 1e-6 * (double)counts->bytes};
}

static void try_once(const cast_character *who, file saved, cost best[ROW_COUNT]) {
    mane_error error;
    tally counts = {0};
    mane_world_def def = mane_default_world_def();
    def.threads = 1;
    def.allocator = tally_allocator(&counts);
    mane_world *world;
    mane_body *body;
    mane_hair *hair;
    mane_asset *asset;
    require_ok(mane_world_create(&def, &world, &error), &error);
    cost marks[ROW_COUNT + 1] = {spent(&counts)};
    require_ok(mane_body_create(world, &who->body, &body, &error), &error);
    marks[BODY + 1] = spent(&counts);
    require_ok(mane_hair_create(body, &who->hair, &hair, &error), &error);
    marks[HAIR + 1] = spent(&counts);
    require_ok(mane_asset_load(&def, saved.data, saved.size, &asset, &error), &error);
    marks[LOAD + 1] = spent(&counts);
    require_ok(mane_asset_create_body(asset, world, NULL, &body, &error), &error);
    marks[SECOND_BODY + 1] = spent(&counts);
    require_ok(mane_asset_create_hair(asset, body, &hair, &error), &error);
    marks[SECOND_HAIR + 1] = spent(&counts);
    for (int i = 0; i < ROW_COUNT; i++) {
        cost took = {marks[i + 1].ms - marks[i].ms, marks[i + 1].megabytes - marks[i].megabytes};
        best[i] = best[i].ms == 0 || took.ms < best[i].ms ? took : best[i];
    }
    mane_asset_destroy(asset);
    mane_world_destroy(world);
}

static void compare(const mane_mesh *mesh, bool skinned, bool drape) {
    static const char *const names[ROW_COUNT] = {"Build the body", "Build the hair",
                                                 "Load the asset", "A body from the asset",
                                                 "A hair from the asset"};
    mane_error error;
    cast_character who =
        cast_character_create(mesh, (cast_def){1, STRANDS, GUIDES, 1, .skinned = skinned});
    who.hair.drape = drape;
    mane_asset *asset;
    file saved = {0};
    require_ok(mane_asset_create(NULL, &who.body, &who.hair, &asset, &error), &error);
    require_ok(mane_asset_save(asset, &(mane_writer){append, &saved}, &error), &error);
    mane_asset_destroy(asset);
    cost best[ROW_COUNT] = {0};
    for (int i = 0; i < TRIES; i++)
        try_once(&who, saved, best);
    printf("\n%s, %s, in a file of %.1f MB\n%-28s %9s %9s\n", skinned ? "Skinned" : "Rigid",
           drape ? "draped" : "not draped", 1e-6 * (double)saved.size, "", "ms", "MB");
    for (int i = 0; i < ROW_COUNT; i++)
        printf("%-28s %9.3f %9.3f\n", names[i], best[i].ms, best[i].megabytes);
    print_goal("A second hair's time, % of the first's", 100 * best[SECOND_HAIR].ms / best[HAIR].ms,
               AT_MOST, 2);
    print_goal("A second hair's memory, % of the first's",
               100 * best[SECOND_HAIR].megabytes / best[HAIR].megabytes, AT_MOST, 25);
    free(saved.data);
    cast_character_destroy(&who);
}

void bench_assets(void) {
    printf("Long hair of %d strands and %d guides on the mannequin. Each row is the least\n"
           "processor time of %d tries on one thread, and the memory that stays allocated.\n",
           STRANDS, GUIDES, TRIES);
    mane_error error;
    mane_mannequin *mannequin;
    require_ok(mane_mannequin_create(NULL, &mannequin, &error), &error);
    for (int kind = 0; kind < 4; kind++)
        compare(mane_mannequin_mesh(mannequin), kind & 2, kind & 1);
    mane_mannequin_destroy(mannequin);
}
