// Writes one small groom in each way into a folder, with truth.json to say what is in it.
#include <mane/mane.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { STRANDS = 14, LONG_STRAND = 300, MOST_POINTS = LONG_STRAND + 8 * STRANDS, FRAMES = 4 };

static const mane_object objects[] = {
    {.name = "Fringe \xc3\xa9\xe9\xab\xaa", .first = 0, .count = 5},
    {.name = "bald", .first = 5, .count = 2},
    {.name = "9\"}],\\\r\nv 9 9 9\n0\nEOF\n#\xff", .first = 7, .count = 4},
    {.name = "a name that is too long for a layer of a drawing", .first = 11, .count = 3}};

static uint32_t points_in(uint32_t strand, uint32_t frame) {
    if (strand == 2 || strand == 5 || strand == 6)
        return 1;
    if (frame == FRAMES - 1 && strand < 2) // a haircut
        return 1 + 2 * strand;
    return strand == 12 ? LONG_STRAND : 4 + strand % 4;
}

// In centimetres: strands that fall from a ball, which turns as they sway.
static const mane_strands *pose(void *context, uint32_t frame) {
    static uint32_t offsets[STRANDS + 1];
    static mane_vec3 points[MOST_POINTS], colors[MOST_POINTS];
    static float widths[MOST_POINTS], opacities[MOST_POINTS];
    static mane_vec2 root_uvs[STRANDS];
    static mane_strands strands;
    for (uint32_t s = 0, p = 0; s < STRANDS; s++) {
        root_uvs[s] = (mane_vec2){(float)s / 16, 0.25f};
        for (uint32_t i = 0; i < points_in(s, frame); i++, p++) {
            float t = (float)i / (float)points_in(s, 0), out = 8 + 6 * sqrtf(t);
            float angle = 0.44f * (float)s + (float)frame * (0.7f + 0.2f * t);
            points[p] = (mane_vec3){out * cosf(angle), 4 - 30 * t * t, out * sinf(angle)};
            widths[p] = 0.4f - 0.2f * t;
            opacities[p] = 1 - t / 2;
            colors[p] = (mane_vec3){0.8f - 0.1f * t, 0.05f * (float)s, 0.02f};
        }
        offsets[s + 1] = p;
    }
    strands = mane_default_strands();
    strands.count = STRANDS;
    strands.offsets = offsets;
    strands.points = points;
    if (*(bool *)context) {
        strands.widths = widths;
        strands.opacities = opacities;
        strands.colors = colors;
        strands.root_uvs = root_uvs;
    }
    return &strands;
}

// One point of one frame is a little higher, within the same bounds.
static const mane_strands *pose_with_a_nudge(void *context, uint32_t frame) {
    const mane_strands *strands = pose(context, frame);
    ((mane_vec3 *)strands->points)[1].y += frame == 2 ? 0.01f : 0;
    return strands;
}

static FILE *create(const char *folder, const char *stem, const char *extension) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s%s", folder, stem, extension);
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

static bool write_bytes(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

static void save(mane_export_def def, const char *folder, const char *stem, const char *extension) {
    FILE *file = create(folder, stem, extension);
    mane_error error;
    def.format = mane_format_of(extension);
    if (mane_export(&def, &(mane_writer){write_bytes, file}, NULL, &error) != MANE_OK) {
        (void)fprintf(stderr, "%s%s: %s\n", stem, extension, error.message);
        exit(1);
    }
    (void)fclose(file);
}

// Frames of strands of points, each with its position, width, colour and opacity.
static void write_truth(FILE *file) {
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        const mane_strands *hair = pose(&(bool){true}, frame);
        (void)fputs(frame ? "]],[[" : "[[[", file);
        for (uint32_t s = 0; s < STRANDS; s++)
            for (uint32_t p = hair->offsets[s]; p < hair->offsets[s + 1]; p++) {
                mane_vec3 at = hair->points[p], color = hair->colors[p];
                const char *before = p > hair->offsets[s] ? "," : s ? "],[" : "";
                (void)fprintf(file, "%s[%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g]", before, at.x,
                              at.y, at.z, hair->widths[p], color.x, color.y, color.z,
                              hair->opacities[p]);
            }
    }
    (void)fputs("]]]\n", file);
    (void)fclose(file);
}

int main(int count, char **arguments) {
    if (count != 2)
        return 2;
    const char *folder = arguments[1];
    write_truth(create(folder, "truth", ".json"));

    int32_t ids[STRANDS];
    for (int i = 0; i < STRANDS; i++)
        ids[i] = i - 3;
    mane_labels labels = mane_default_labels();
    labels.objects = objects;
    labels.object_count = sizeof objects / sizeof *objects;
    labels.ids = ids;
    bool has_look = true;
    mane_export_def still = mane_default_export_def();
    still.strands = pose(&has_look, 0);
    still.labels = &labels;
    still.unit = 0.01f;
    still.material_file = "my h\xc3\xa4ir #1.mtl";
    mane_export_def moving = still;
    moving.frame = pose;
    moving.context = &has_look;
    moving.frame_count = FRAMES;
    moving.start = 0.5;
    moving.fps = 24;

    static const char *const kinds[] = {"lines", "ribbons", "tubes"};
    for (int kind = MANE_CURVES; kind <= MANE_TUBES; kind++) {
        still.kind = moving.kind = (mane_geometry_kind)kind;
        save(moving, folder, kinds[kind], ".glb");
        pose(&has_look, 0);
        save(still, folder, kinds[kind], ".obj");
        save(still, folder, kinds[kind], ".dxf");
        save(still, folder, kinds[kind], ".gltf");
    }
    save(still, folder, "my h\xc3\xa4ir #1", ".mtl");
    save(moving, folder, "moving", ".usda");
    save(moving, folder, "moving", ".abc");
    save(moving, folder, "again", ".abc");
    moving.times = (const double[FRAMES]){0.5, 0.625, 1, 2};
    save(moving, folder, "uneven", ".abc");
    save(moving, folder, "uneven", ".usda");
    moving.times = NULL;
    moving.frame = pose_with_a_nudge;
    save(moving, folder, "nudged", ".abc");

    mane_export_def plain = mane_default_export_def();
    plain.strands = pose(&(bool){false}, 0);
    plain.kind = MANE_TUBES;
    plain.width = 0.25f;
    plain.color = (mane_vec3){0.25f, 0.5f, 0.75f};
    plain.z_up = true;
    save(plain, folder, "plain", ".glb");
    save(plain, folder, "plain", ".usda");
    save(plain, folder, "plain", ".abc");

    mane_strands bald = *plain.strands;
    bald.count = 1;
    bald.offsets = (const uint32_t[]){0, 1};
    plain.strands = &bald;
    save(plain, folder, "bald", ".glb");
    save(plain, folder, "bald", ".gltf");
    return 0;
}
