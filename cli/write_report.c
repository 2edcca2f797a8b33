#include "json.h"
#include "outputs.h"

bool write_report(const char *path, const struct shot *shot, const struct options *options) {
    struct draft draft;
    if (!draft_open(&draft, path))
        return false;
    const struct simulation *simulation = &shot->simulation;
    mane_profile profile = mane_world_profile(simulation->world);
    double on_water = profile.drops + profile.flow + profile.cohesion;
    json_t *seconds = json_pack("{sf sf sf}", "simulate", simulation->seconds - on_water, "water",
                                on_water, "render", shot->studio.seconds);
    mane_water_balance kg = simulation_water(simulation);
    json_t *water = json_pack("{sf sf sf sf sf}", "emitted", kg.emitted, "airborne", kg.airborne,
                              "held", kg.held, "drained", kg.drained, "evaporated", kg.evaporated);
    json_t *report = json_pack("{si si si si si so so}",                          //
                               "strands", (int)simulation->strand_count,          //
                               "guides", (int)simulation->guide_count,            //
                               "points", (int)simulation_point_count(simulation), //
                               "frames", (int)frame_count(shot->frames),          //
                               "threads", (int)options->threads,                  //
                               "seconds", seconds, "water_kg", water);
    return draft_close(&draft, write_json(report, draft.file));
}
