// A body's own colours, as drawn and as fur takes them.
#include "pictures.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <png.h>
#include <sys/stat.h>
#include <turbojpeg.h>
#include <unistd.h>

enum { RED, GREEN, BLUE, TEXELS = 32 };

// A square that faces the camera and fills the picture.
#define CORNERS                                                                                    \
    "v -0.1 -0.1 0\nv 0.1 -0.1 0\nv 0.1 0.1 0\nv -0.1 0.1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
#define SQUARE CORNERS "f 1/1 2/2 3/3 4/4\n"
#define DRAW "run s.yaml -o a.png" SMALL

static void write_scene(void) {
    write_text("s.yaml", "body: {mesh: m/a.obj, mesh_detail: 0.1}\n"
                         "hair: [{strands: 60, drape: false, look: {opacity: 0}, grow: {}}]\n"
                         "camera: {position: [0, 0, 0.35], target: [0, 0, 0]}\n"
                         "lights: [{ambient: {}}]\n");
    assert_int_equal(mkdir("m", 0777), 0);
    write_text("m/a.obj", "mtllib a.mtl\nusemtl skin\n" SQUARE);
}

// Red at the top left, blue at the top right, and black below.
static void write_textures(void) {
    uint8_t pixels[TEXELS][TEXELS][3] = {0};
    for (int y = 0; y < TEXELS / 2; y++)
        for (int x = 0; x < TEXELS; x++)
            pixels[y][x][x < TEXELS / 2 ? RED : BLUE] = 255;
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = TEXELS, .height = TEXELS, .format = PNG_FORMAT_RGB};
    assert_true(png_image_write_to_file(&image, "m/t 1.png", 0, pixels, 0, NULL));
    tjhandle jpeg = tjInitCompress();
    uint8_t *bytes = NULL;
    unsigned long size = 0;
    assert_int_equal(
        tjCompress2(jpeg, **pixels, TEXELS, 0, TEXELS, TJPF_RGB, &bytes, &size, TJSAMP_444, 100, 0),
        0);
    write_bytes("m/t.jpg", bytes, size);
    write_bytes("m/cut.jpg", bytes, size - 20);
    tjFree(bytes);
    tjDestroy(jpeg);
}

static void assert_shows(int x, int y, int channel) {
    struct picture picture = read_picture("a.png");
    for (int i = RED; i <= BLUE; i++)
        assert_between(picture.pixels[y][x][i], i == channel ? 150 : 0, i == channel ? 255 : 60);
}

static void assert_textured(void) {
    assert_shows(16, 16, RED);
    assert_shows(48, 16, BLUE);
    assert_shows(16, 48, -1);
}

static void convert(const char *format, const char *path) {
    const struct aiScene *file = aiImportFile("m/a.obj", 0);
    assert_non_null(file);
    assert_int_equal(aiExportScene(file, format, path, 0), aiReturn_SUCCESS);
    aiReleaseImport(file);
}

TEST(a_texture_is_found_beside_its_mesh_and_lies_the_right_way_up) {
    write_scene();
    write_textures();
    write_text("m/a.mtl", "newmtl skin\nmap_Kd ..\\m\\t.jpg\n");
    run_ok(DRAW);
    assert_textured();
    convert("fbxa", "m/a.fbx");
    run_ok(DRAW "--head m/a.fbx");
    assert_textured();
    write_text("m/a.mtl", "newmtl skin\nKd 1 1 1\nmap_Kd t%201.png\n");
    convert("gltf2", "m/a.gltf");
    run_ok(DRAW "--head m/a.gltf");
    assert_textured();
    assert_string_equal(complained, "");
    assert_int_equal(symlink("m/t 1.png", "link.png"), 0);
    run_fails(DRAW "--head m/a.gltf -o link.png", 1, "link.png", "reads that file");
}

TEST(a_bad_texture_is_only_a_warning) {
    write_scene();
    write_textures();
    const char *materials[] = {"newmtl skin\nmap_Kd lost.png\n", "newmtl skin\nmap_Kd cut.jpg\n",
                               "newmtl skin\nmap_Kd a.obj\n", "newmtl skin\nmap_Kd ../m\n"};
    for (size_t i = 0; i < COUNT(materials); i++) {
        write_text("m/a.mtl", materials[i]);
        run_ok(DRAW "--set body.color=[0,1,0]");
        assert_contains(complained, "is left out");
        assert_shows(16, 16, GREEN);
    }
}

TEST(the_scene_colours_only_what_has_no_material) {
    write_scene();
    write_text("m/a.mtl", "newmtl skin\nKd 1 0 0\n");
    run_ok(DRAW "--set body.color=[0,1,0]");
    assert_contains(complained, "body.materials: false");
    assert_shows(32, 32, RED);
    run_ok(DRAW "--set body.color=[0,1,0] --set body.materials=false");
    assert_shows(32, 32, GREEN);
    const char *plain[] = {SQUARE, "mtllib lost.mtl\nusemtl other\n" SQUARE};
    for (size_t i = 0; i < COUNT(plain); i++) {
        assert_int_equal(remove("m/a.mtl"), i ? -1 : 0);
        write_text("m/a.obj", plain[i]);
        run_ok(DRAW "--set body.color=[0,1,0]");
        assert_shows(32, 32, GREEN);
    }
}

TEST(each_part_has_its_own_material_in_a_mirror_too) {
    write_scene();
    write_text("m/a.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 0 1\n");
    write_text("m/a.obj", "mtllib a.mtl\n" CORNERS "usemtl a\nf 1 2 3\nusemtl b\nf 1 3 4\n");
    run_ok(DRAW);
    assert_shows(56, 32, RED);
    assert_shows(8, 32, BLUE);
    run_ok(DRAW "--set body.motion.0.time=0 --set body.motion.0.scale=[-1,1,1]");
    assert_shows(56, 32, BLUE);
}

TEST(vertex_colours_are_drawn) {
    write_scene();
    write_text("m/a.obj", "v -1 -1 0 0 0 1\nv 1 -1 0 0 0 1\nv 0 1 0 0 0 1\nf 1 2 3\n");
    run_ok(DRAW "--set body.color=[0,1,0]");
    assert_shows(32, 32, BLUE);
}

TEST(fur_takes_the_colour_under_each_root) {
    write_scene();
    write_textures();
    write_text("m/a.mtl", "newmtl skin\nmap_Kd t 1.png\n");
    const char *lines[] = {"run s.yaml --set duration=0 --set hair.0.style=fur -o a.hair",
                           "run s.yaml --set duration=0 --set hair.0.look.color=body -o a.hair"};
    for (size_t line = 0; line < COUNT(lines); line++) {
        run_ok(lines[line]);
        mane_groom *groom = read_hair("a.hair");
        const mane_strands *strands = mane_groom_strands(groom);
        assert_non_null(strands->colors);
        for (uint32_t i = 0; i < strands->count; i++) {
            vec3 root = strands->points[strands->offsets[i]];
            vec3 under = v3(root.y > 0 && root.x<0, 0, root.y> 0 && root.x > 0);
            assert_below(v3_distance(strands->colors[strands->offsets[i + 1] - 1], under), 1e-4);
        }
        mane_groom_destroy(groom);
    }
    run_fails("run lock.hair --set hair.0.look.color=body -o a.hair", 1, "look.color", "grown");
}

TEST(a_mask_may_be_a_jpeg) {
    write_scene();
    write_textures();
    run_ok("run s.yaml --set duration=0 --set hair.0.grow.region.mask=m/t.jpg -o a.hair");
    assert_between(roots_of("a.hair").low.y, -0.01, 0.03);
}

TEST(the_fox_is_orange_from_its_embedded_texture) {
    if (!exists(SHARED_DATA "meshes/Fox.glb"))
        skip();
    assert_int_equal(symlink(SHARED_DATA "meshes/Fox.glb", "fox.glb"), 0);
    run_ok("run --style fur --head fox.glb --set hair.0.strands=10 --set body.mesh_detail=0.1 "
           "-o a.png" SMALL);
    assert_above(mean_of("a.png", RED, 0), 1.5 * mean_of("a.png", BLUE, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_texture_is_found_beside_its_mesh_and_lies_the_right_way_up),
        IN_SCRATCH(a_bad_texture_is_only_a_warning),
        IN_SCRATCH(the_scene_colours_only_what_has_no_material),
        IN_SCRATCH(each_part_has_its_own_material_in_a_mirror_too),
        IN_SCRATCH(vertex_colours_are_drawn),
        IN_SCRATCH(fur_takes_the_colour_under_each_root),
        IN_SCRATCH(a_mask_may_be_a_jpeg),
        IN_SCRATCH(the_fox_is_orange_from_its_embedded_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
