// Makes a row of level hairs, lets them droop for two seconds, and reads their points back.
#include <mane/mane.h>
#include <stdio.h>

enum { STRANDS = 10, POINTS = 17 };

int main(void) {
    uint32_t offsets[STRANDS + 1] = {0};
    mane_vec3 points[STRANDS][POINTS];
    for (int s = 0; s < STRANDS; s++) {
        offsets[s + 1] = offsets[s] + POINTS;
        for (int p = 0; p < POINTS; p++)
            points[s][p] = (mane_vec3){0.01f * p, 0, 0.002f * s}; // metres, root first
    }
    mane_strands strands = mane_default_strands();
    strands.count = STRANDS;
    strands.offsets = offsets;
    strands.points = points[0];
    mane_hair_def def = mane_default_hair_def();
    def.strands = &strands;
    def.hold = 0; // 1 would keep the groomed shape under gravity

    mane_world *world = NULL;
    mane_body *body;
    mane_hair *hair = NULL;
    mane_error error;
    bool failed = mane_world_create(NULL, &world, &error) ||
                  mane_body_create(world, NULL, &body, &error) ||
                  mane_hair_create(body, &def, &hair, &error);
    for (int frame = 0; frame < 120 && !failed; frame++)
        failed =
            mane_world_step(world, 1.0 / 60, &error) ||
            mane_hair_read_points(hair, NULL, points, sizeof **points, STRANDS * POINTS, &error);
    if (failed)
        printf("Mane failed: %s\n", error.message);
    else
        printf("The first tip fell %.1f cm\n", -100 * points[0][POINTS - 1].y);
    mane_world_destroy(world);
    return failed;
}
