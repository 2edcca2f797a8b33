// Writes an Alembic file with what the program never makes by itself: splines of every kind.
#include <mane/mane.h>
#include <stdio.h>

static bool write_out(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

int main(void) {
    mane_vec3 points[12];
    for (int i = 0; i < 12; i++)
        points[i] = (mane_vec3){(float)i, (float)(i % 3), (float)(i % 2)};
    mane_strands strands = mane_default_strands();
    strands.count = 3;
    strands.offsets = (const uint32_t[]){0, 4, 8, 12};
    strands.points = points;
    mane_labels labels = mane_default_labels();
    labels.object_count = 3;
    labels.objects = (const mane_object[]){{"nurbs", 0, 1, MANE_BASIS_BSPLINE, false,
                                            (const uint8_t[]){3}, (const float[]){1, 2, 2, 1},
                                            (const float[]){0, 0, 0, 1, 2, 2, 2}, 7},
                                           {"bezier", 1, 1, .basis = MANE_BASIS_BEZIER},
                                           {"ring", 2, 1, MANE_BASIS_CATMULL_ROM, .closed = true}};
    labels.guides = (const int32_t[]){1, 0, 0};
    mane_export_def def = mane_default_export_def();
    def.format = MANE_FORMAT_ALEMBIC;
    def.strands = &strands;
    def.labels = &labels;
    return mane_export(&def, &(mane_writer){write_out, stdout}, NULL, NULL) != MANE_OK;
}
