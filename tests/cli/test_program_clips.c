// Animated meshes. The roots' places are worked out here from the numbers that went into the file.
#include "program.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <unistd.h>

// A level strip in centimetres, 20 along X and 10 along Z. Its hip is at the origin, and its knee
// at X = 10. In half a second the hip walks 100 along Z and the knee bends 90° about Z.
static const struct {
    vec3 positions[6];
    float weights[6][4];
    uint8_t joints[6][4];
    uint16_t indices[12];
    float unbind[2][16], times[2];
    vec3 walk[2];
    quat bend[2];
    vec3 bulge[6];
    float bulging[2];
} strip = {
    {{0, 0, 0}, {0, 0, 10}, {10, 0, 0}, {10, 0, 10}, {20, 0, 0}, {20, 0, 10}},
    {{1}, {1}, {0.75f, 0.25f}, {0.75f, 0.25f}, {1}, {1}},
    {{0}, {0}, {0, 1}, {0, 1}, {1}, {1}},
    {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5},
    {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
     {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -10, 0, 0, 1}},
    {0, 0.5f},
    {{0, 0, 0}, {0, 0, 100}},
    {{0, 0, 0, 1}, {0, 0, -0.70710678f, 0.70710678f}},
    {{0, 4, 0}, {0, 4, 0}, {0, 4, 0}, {0, 4, 0}, {0, 4, 0}, {0, 4, 0}},
    {0, 1},
};

#define ARRAY(member, component, count, type)                                                      \
    {                                                                                              \
        (const char *)strip.member - (const char *)&strip, sizeof strip.member, component, count,  \
            type                                                                                   \
    }

static void write_arrays(FILE *file) {
    enum { BYTE = 5121, SHORT = 5123, FLOAT = 5126 };
    const struct {
        ptrdiff_t offset;
        size_t size;
        int component, count;
        const char *type;
    } arrays[] = {
        ARRAY(positions, FLOAT, 6, "VEC3"), ARRAY(weights, FLOAT, 6, "VEC4"),
        ARRAY(joints, BYTE, 6, "VEC4"),     ARRAY(indices, SHORT, 12, "SCALAR"),
        ARRAY(unbind, FLOAT, 2, "MAT4"),    ARRAY(times, FLOAT, 2, "SCALAR"),
        ARRAY(walk, FLOAT, 2, "VEC3"),      ARRAY(bend, FLOAT, 2, "VEC4"),
        ARRAY(bulge, FLOAT, 6, "VEC3"),     ARRAY(bulging, FLOAT, 2, "SCALAR"),
    };
    for (size_t i = 0; i < COUNT(arrays); i++)
        (void)fprintf(file, "%s{'buffer': 0, 'byteOffset': %td, 'byteLength': %zu}",
                      i ? "," : "'bufferViews': [", arrays[i].offset, arrays[i].size);
    for (size_t i = 0; i < COUNT(arrays); i++)
        (void)fprintf(file, "%s{'bufferView': %zu, 'componentType': %d, 'count': %d, 'type': '%s'}",
                      i ? "," : "], 'accessors': [", i, arrays[i].component, arrays[i].count,
                      arrays[i].type);
    (void)fprintf(file, "], 'buffers': [{'uri': 'strip.bin', 'byteLength': %zu}]}", sizeof strip);
}

// With no skin, the strip hangs from the knee as one rigid piece.
static void write_strip(bool skinned) {
    char text[4096] = "";
    FILE *file = fmemopen(text, sizeof text, "w");
    assert_non_null(file);
    (void)fprintf(
        file,
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0%s]}],"
        "'nodes': [{'name': 'hip', 'children': [1]},"
        " {'name': 'knee', 'translation': [10, 0, 0]%s}, {'name': 'strip', 'mesh': 0, %s}],"
        "'skins': [{'joints': [0, 1], 'inverseBindMatrices': 4}],"
        "'meshes': [{'primitives': [{'indices': 3, 'targets': [{'POSITION': 8}],"
        " 'attributes': {'POSITION': 0, 'WEIGHTS_0': 1, 'JOINTS_0': 2}}]}],"
        "'animations': [{'name': 'Legs|Kick',"
        " 'samplers': [{'input': 5, 'output': 6}, {'input': 5, 'output': 7}],"
        " 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}},"
        "  {'sampler': 1, 'target': {'node': 1, 'path': 'rotation'}}]},"
        " {'name': 'Glide', 'samplers': [{'input': 5, 'output': 6}],"
        " 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]},"
        " {'name': 'Bulge', 'samplers': [{'input': 5, 'output': 9}],"
        " 'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'weights'}}]}],",
        skinned ? ", 2" : "", skinned ? "" : ", 'children': [2]",
        skinned ? "'skin': 0" : "'translation': [-10, 0, 0]");
    write_arrays(file);
    assert_int_equal(fclose(file), 0);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    write_text("strip.gltf", text);
    write_bytes("strip.bin", &strip, sizeof strip);
    write_text("s.yaml",
               "duration: 1.2\n"
               "fps: 17.5\n" // Most frames fall between inner steps.
               "body: {mesh: strip.gltf, scale: 0.01, mesh_detail: 0.2, animation: Kick}\n"
               "hair: [{strands: 60, guides: 12, drape: false, grow: {length: 0.08}}]\n");
}

enum { STRANDS = 60, POINTS = 9, LAST_FRAME = 21 };

// Where Kick takes the strip's edge at `x`, in metres, when the knee has this weight there.
static vec3 kicked_edge(double x, double weight, double share) {
    double angle = -share * MN_PI / 2;
    double bent_x = 0.1 + (x - 0.1) * cos(angle), bent_y = (x - 0.1) * sin(angle);
    return v3((float)(x + (bent_x - x) * weight), (float)(bent_y * weight), (float)share);
}

static vec3 kicked_skin(vec3 root, double share) {
    bool shin = root.x > 0.1f;
    vec3 end = shin ? kicked_edge(0.2, 1, share) : kicked_edge(0, 0, share);
    vec3 place = v3_lerp(kicked_edge(0.1, 0.25, share), end, fabsf(root.x - 0.1f) / 0.1f);
    return v3_add(place, v3(0, 0, root.z));
}

static vec3 kicked_whole(vec3 root, double share) {
    return v3_add(kicked_edge(root.x, 1, share), v3(0, 0, root.z));
}

static vec3 bulged(vec3 root, double share) { return v3_add(root, v3(0, 0.04f * (float)share, 0)); }

static void assert_roots_follow(vec3 (*place)(vec3 root, double share)) {
    mane_groom *first = read_hair("0000.hair");
    for (int frame = 1; frame <= LAST_FRAME; frame++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%04d.hair", frame);
        mane_groom *posed = read_hair(name);
        double share = fmod(frame / 17.5, 0.5) / 0.5;
        for (uint32_t i = 0; i < STRANDS * POINTS; i += POINTS)
            assert_below(v3_distance(mane_groom_strands(posed)->points[i],
                                     place(mane_groom_strands(first)->points[i], share)),
                         1e-4);
        mane_groom_destroy(posed);
    }
    mane_groom_destroy(first);
}

TEST(roots_stay_on_a_skin_in_every_frame) {
    write_strip(true);
    run_ok("run s.yaml -o ####.hair");
    assert_above(box_size(roots_of("0000.hair")).x, 0.17);
    assert_roots_follow(kicked_skin);
}

TEST(roots_stay_on_a_skin_from_fbx) {
    write_strip(true);
    const struct aiScene *file = aiImportFile("strip.gltf", 0);
    assert_non_null(file);
    // Assimp's writer takes ticks for whole seconds, so the kick becomes one second long.
    struct aiAnimation *kick = file->mAnimations[0];
    for (unsigned i = 0; i < kick->mNumChannels; i++) {
        struct aiNodeAnim *track = kick->mChannels[i];
        track->mPositionKeys[track->mNumPositionKeys - 1].mTime /= kick->mDuration;
        track->mRotationKeys[track->mNumRotationKeys - 1].mTime /= kick->mDuration;
    }
    kick->mDuration = kick->mTicksPerSecond = 1;
    assert_int_equal(aiExportScene(file, "fbxa", "strip.fbx", 0), aiReturn_SUCCESS);
    aiReleaseImport(file);
    run_ok("run s.yaml --head strip.fbx --set duration=2.4 --set fps=8.75 -o ####.hair");
    assert_roots_follow(kicked_skin);
}

TEST(roots_stay_on_a_rigid_node) {
    write_strip(false);
    run_ok("run s.yaml --animation 0 -o ####.hair");
    assert_roots_follow(kicked_whole);
}

TEST(roots_stay_on_a_morph_target) {
    write_strip(true);
    run_ok("run s.yaml --animation bulge -o ####.hair");
    assert_roots_follow(bulged);
}

TEST(a_clip_gives_the_same_bits_at_any_frame_rate) {
    write_strip(true);
    run_ok("run s.yaml --set fps=2.5 -o a.hair");
    static const char *const lines[] = {"run s.yaml -o b/##.hair -o b.hair",
                                        "run s.yaml --set fps=170 -o b/##.hair -o b.hair"};
    for (size_t i = 0; i < COUNT(lines); i++) {
        run_ok(lines[i]);
        assert_true(same_bytes("a.hair", "b.hair"));
    }
}

// To the hair, a glide that snaps back is one that goes on. At 0.4 m it is too short for the
// library to notice unaided.
TEST(hair_does_not_feel_a_clip_snap_back) {
    write_strip(true);
    run_ok("run s.yaml --animation Glide --set body.scale=0.004 --set duration=0.56 --set fps=25 "
           "--set step_rate=125 -o "
           "looped.hair");
    write_text("s.yaml", "{duration: 0.56, fps: 25, step_rate: 125,\n"
                         " body: {mesh: strip.gltf, scale: 0.004, mesh_detail: 0.2,\n"
                         "  motion: [{time: 0}, {time: 1, position: [0, 0, 0.8]}]},\n"
                         " hair: [{strands: 60, guides: 12, drape: false, grow: {length: 0.08}}]}");
    run_ok("run s.yaml -o straight.hair");
    assert_below(largest_gap("looped.hair", "straight.hair", v3(0, 0, 0.4f)), 2e-3);
}

TEST(the_drawn_mesh_moves_too) {
    write_strip(true);
    run_ok("run s.yaml --set camera.size=[32,32] --set hair.0.look.opacity=0 --frames 0-3 "
           "--set camera.position=[0.1,2,0] --set camera.target=[0.1,0,0.2] -o ##.png");
    assert_false(same_bytes("00.png", "03.png"));
}

TEST(a_wrong_clip_lists_the_right_ones) {
    write_strip(true);
    run_fails("run s.yaml --animation 3 -o a.hair", 1, "body.animation",
              "0 \"Legs|Kick\", 1 \"Glide\" or 2 \"Bulge\"");
    write_text("flat.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    run_fails("run s.yaml --head flat.obj -o a.hair", 1, "s.yaml:3: body.animation", "none");
}

TEST(fur_runs_with_a_fox_and_hair_walks_with_a_man) {
    if (!exists(SHARED_DATA "meshes/Fox.glb"))
        skip();
    assert_int_equal(symlink(SHARED_DATA, "data"), 0);
    static const char *const figures[] = {"fur --head data/meshes/Fox.glb --animation Run",
                                          "bob --head data/meshes/CesiumMan.glb --animation 0"};
    for (size_t i = 0; i < COUNT(figures); i++) {
        char line[256];
        (void)snprintf(line, sizeof line,
                       "run --style %s --set hair.0.strands=200 --set hair.0.guides=32 "
                       "--set body.mesh_detail=0.3 --set duration=0.25 --set fps=4 -o ##.hair",
                       figures[i]);
        run_ok(line);
        assert_between(v3_distance(point_of("00.hair", 0), point_of("01.hair", 0)), 0.005, 0.5);
        assert_near(mean_length_of("01.hair") / mean_length_of("00.hair"), 1, 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(roots_stay_on_a_skin_in_every_frame),
        IN_SCRATCH(roots_stay_on_a_skin_from_fbx),
        IN_SCRATCH(roots_stay_on_a_rigid_node),
        IN_SCRATCH(roots_stay_on_a_morph_target),
        IN_SCRATCH(a_clip_gives_the_same_bits_at_any_frame_rate),
        IN_SCRATCH(hair_does_not_feel_a_clip_snap_back),
        IN_SCRATCH(the_drawn_mesh_moves_too),
        IN_SCRATCH(a_wrong_clip_lists_the_right_ones),
        IN_SCRATCH(fur_runs_with_a_fox_and_hair_walks_with_a_man),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
