#include "json.h"
#include "outputs.h"

bool write_report(const char *path, const struct run *run, const struct options *options) {
    struct draft draft;
    if (!draft_open(&draft, path))
        return false;
    mane_scene_info info = info_of(run->scene);
    mane_profile profile = mane_world_profile(mane_scene_world(run->scene));
    double on_water = profile.drops + profile.flow + profile.cohesion;
    json_t *seconds = json_pack("{sf sf sf}", "simulate", info.seconds - on_water, "water",
                                on_water, "render", run->render_seconds);
    mane_water_balance kg = {0};
    (void)mane_scene_water(run->scene, &kg, NULL);
    json_t *water = json_pack("{sf sf sf sf sf}", "emitted", kg.emitted, "airborne", kg.airborne,
                              "held", kg.held, "drained", kg.drained, "evaporated", kg.evaporated);
    json_t *report = json_pack("{si si si si si so so}",                //
                               "strands", (int)info.strand_count,       //
                               "guides", (int)info.guide_count,         //
                               "points", (int)info.point_count,         //
                               "frames", (int)frame_count(run->frames), //
                               "threads", (int)options->threads,        //
                               "seconds", seconds, "water_kg", water);
    return draft_close(&draft, write_json(report, draft.file));
}
