#include "json.h"
#include "outputs.h"

bool write_report(const char *path, const struct shot *shot, const struct options *options) {
    struct draft draft;
    if (!draft_open(&draft, path))
        return false;
    const struct simulation *simulation = &shot->simulation;
    json_t *seconds = json_pack("{sf sf sf}", "simulate", simulation->seconds, "water", 0.0,
                                "render", shot->studio.seconds);
    json_t *water = json_pack("{sf sf sf sf sf}", "emitted", 0.0, "airborne", 0.0, "held", 0.0,
                              "drained", 0.0, "evaporated", 0.0);
    json_t *report = json_pack("{si si si si si so so}",                                  //
                               "strands", (int)simulation->strand_count,                  //
                               "guides", (int)simulation->guide_count,                    //
                               "points", (int)simulation->point_count,                    //
                               "frames", (int)(shot->last_frame - shot->first_frame + 1), //
                               "threads", (int)options->threads,                          //
                               "seconds", seconds, "water_kg", water);
    return draft_close(&draft, write_json(report, draft.file));
}
