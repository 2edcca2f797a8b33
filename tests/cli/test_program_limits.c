// Input that is past a limit, or that claims more than it holds, is refused in little memory.
#include "pictures.h"

#include <png.h>
#include <sys/resource.h>
#include <turbojpeg.h>
#include <unistd.h>
#include <zip.h>

#define RUN "run s.yaml -o a.png"
#define SWAY "sway r.yaml -o a.png"
#define SWAY_ORA "sway a.ora -o a.png"
#define GROW_ON "run --style fur --set duration=0 -o a.hair --head "

// Each run inherits it.
static int limit_memory(rlim_t bytes) {
    struct rlimit limit = {0};
    return getrlimit(RLIMIT_AS, &limit) ||
           setrlimit(RLIMIT_AS, &(struct rlimit){bytes < limit.rlim_max ? bytes : limit.rlim_max,
                                                 limit.rlim_max});
}

// ASan's own tables would not fit.
static int cap_memory(void **state) {
    (void)state;
    return HAS_ASAN ? 0 : limit_memory(512 << 20);
}

static void refused(const char *line, const char *cause) { run_fails(line, 1, "mane: ", cause); }

static void append(const char *path, const char *text, int times) {
    FILE *file = fopen(path, "a");
    assert_non_null(file);
    for (int i = 0; i < times; i++)
        assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static void write_repeated(const char *path, const char *start, const char *item, int times,
                           const char *end) {
    write_text(path, start);
    append(path, item, times);
    append(path, end, 1);
}

// With a hole, which takes no room on the disk.
static void lengthen(const char *path, off_t size) {
    append(path, "", 0);
    assert_int_equal(truncate(path, size), 0);
}

static void overwrite(const char *path, long offset, const void *bytes, size_t size) {
    FILE *file = fopen(path, "r+b");
    assert_non_null(file);
    assert_int_equal(fseek(file, offset, SEEK_SET), 0);
    assert_int_equal(fwrite(bytes, size, 1, file), 1);
    assert_int_equal(fclose(file), 0);
}

// ---- Scenes and rigs ----

// About 800,000 values.
#define MANY_VALUES                                                                                \
    "[&a [0,0,0,0,0,0,0,0,0,0], &b [*a,*a,*a,*a,*a,*a,*a,*a,*a,*a], &c "                           \
    "[*b,*b,*b,*b,*b,*b,*b,*b,*b,*b], &d [*c,*c,*c,*c,*c,*c,*c,*c,*c,*c], &e "                     \
    "[*d,*d,*d,*d,*d,*d,*d,*d,*d,*d], [*e,*e,*e,*e,*e,*e]]"

TEST(a_document_has_limits) {
    lengthen("s.yaml", 1 << 30);
    refused(RUN, "the limit of 16 MB");
    write_repeated("s.yaml", "hair: ", "[", 100000, "");
    refused(RUN, "the limit of 32");
    write_repeated("s.yaml", "hair: [", "&a 0,", 1001, "]");
    refused(RUN, "the limit of 1,000 anchors");
    write_text("s.yaml", "{a: " MANY_VALUES ", b: " MANY_VALUES "}");
    refused(RUN, "the limit of a million values");
    write_repeated("s.yaml", "hair: [&a {file: ", "x", 1 << 20, "}");
    append("s.yaml", ", *a", 1000);
    append("s.yaml", "]", 1);
    refused(RUN, "repeat text past the limit of 16 MB");
}

TEST(a_list_is_counted_before_its_items_are_made) {
    write_repeated("s.yaml", "hair: [", "{},", 999000, "]");
    refused(RUN, "hair must have at most 1024 items");
    write_repeated("s.yaml", "edits: [", "{},", 999000, "]");
    refused(RUN, "edits must have at most 100000 items");
    write_repeated("r.yaml", "layers: [", "0,", 999000, "]");
    refused(SWAY, "layers must have at most 1024 items");
    write_repeated("r.yaml", "layers: [&a {layers: [", "{image: a.png},", 600, "]}, *a]");
    refused(SWAY, "1202 layers and groups, and the limit is 1024");
}

TEST(an_output_has_a_largest_size) {
    refused("run lock.hair --set camera.size=[16385,16384] -o a.png", "from 1 to 16384");
    write_patch("hair.png", 8, 8, 0, (mane_rgba){.a = 255});
    refused("sway hair.png --set size=[9000,9000] --set scale=2 -o a.png", "the limit is 16384");
    refused("sway hair.png --set size=[16000,16000] -o a.json", "a sheet of 16384 a side");
    refused("sway hair.png --set size=[16384,16384] -o a.webp", "16383");
    refused("run lock.hair --set camera.size=[16384,8] -o a.webp", "16383");
}

// ---- Images ----

// Of one bit a pixel, and clear but for the first and the last pixel of its first `drawn` rows.
// The header counts `side` rows, of which `rows` are written.
static void write_square(const char *path, uint32_t side, uint32_t rows, uint32_t drawn) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, side, side, 1, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, 0, 0);
    png_set_tRNS(png, info, NULL, 0, &(png_color_16){0});
    png_write_info(png, info);
    uint8_t row[4096] = {0};
    for (uint32_t y = 0; y < rows; y++) {
        row[0] = row[side / 8 - 1] = y < drawn ? 255 : 0;
        png_write_row(png, row);
    }
    if (rows < side)
        png_write_chunk(png, (png_const_bytep) "IDAT", row, 8);
    else
        png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

// One pixel, under a header that says `side`.
static void write_false_jpeg(const char *path, uint16_t side) {
    tjhandle jpeg = tjInitCompress();
    uint8_t *bytes = NULL;
    unsigned long size = 0;
    assert_int_equal(
        tjCompress2(jpeg, (uint8_t[]){0}, 1, 0, 1, TJPF_GRAY, &bytes, &size, TJSAMP_GRAY, 90, 0),
        0);
    long frame = 0;
    while (memcmp(bytes + frame, "\xff\xc0", 2) != 0)
        frame++;
    write_bytes(path, bytes, size);
    overwrite(path, frame + 5, (uint8_t[]){side >> 8, side & 255, side >> 8, side & 255}, 4);
    tjFree(bytes);
    tjDestroy(jpeg);
}

TEST(an_images_header_is_checked_against_the_limit_and_the_file) {
    write_text("r.yaml", "layers: [{image: image}]");
    write_square("image", 20000, 0, 0);
    refused(SWAY, "20000 by 20000 pixels, and the limit is 1 to 16384");
    write_square("image", 16384, 0, 0);
    refused(SWAY, "16384 by 16384 pixels, which a file of");
    write_false_jpeg("image", 20000);
    refused(SWAY, "20000 by 20000 pixels, and the limit is 1 to 16384");
    write_false_jpeg("image", 16384);
    refused(SWAY, "16384 by 16384 pixels, which a file of");
    refused("run --style long --set hair.0.grow.region.mask=image -o a.hair", "which a file of");
    lengthen("image", (1 << 30) + 1);
    refused(SWAY, "the limit of 1024 MB");
}

TEST(a_rigs_pixels_are_counted_before_any_is_decoded) {
    write_square("big.png", 8192, 8192, 1);
    write_patch("small.png", 1, 1, 0, (mane_rgba){.a = 255});
    write_text("r.yaml", "layers: [{image: big.png}, {image: big.png}, {image: small.png}]");
    refused(SWAY, "layers.2.image takes the layers over the limit of 134217728 pixels");
    write_text("r.yaml",
               "layers: [{sway: {locks: {mask: big.png}}, layers: [&a {image: small.png}, *a]}]");
    refused(SWAY, "layers.1.image takes the layers over the limit of 134217728 pixels");
}

// ---- OpenRaster ----

#define STACK "<image w='8' h='8'><stack>"
#define END "</stack></image>"

// Of stack.xml and layer.png.
static void write_ora(void) {
    zip_t *archive = zip_open("a.ora", ZIP_CREATE | ZIP_TRUNCATE, NULL);
    zip_file_add(archive, "stack.xml", zip_source_file(archive, "stack.xml", 0, 0), 0);
    zip_file_add(archive, "layer.png", zip_source_file(archive, "layer.png", 0, 0), 0);
    assert_int_equal(zip_close(archive), 0);
}

static void write_layers(int count) {
    write_repeated("stack.xml", STACK, "<layer src='layer.png'/>", count, END);
    write_ora();
}

// Changes what the directory says that its last file, layer.png, unpacks to.
static void claim_megabytes(uint32_t count) {
    size_t size;
    char *bytes = read_or_skip("a.ora", &size);
    long entry = (long)size - 4;
    while (memcmp(bytes + entry, "PK\1\2", 4) != 0)
        entry--;
    free(bytes);
    overwrite("a.ora", entry + 24, &(uint32_t){count << 20}, 4);
}

TEST(an_archive_has_limits_unpacked) {
    write_square("layer.png", 8, 8, 8);
    write_layers(5);
    claim_megabytes(257);
    refused(SWAY_ORA, "the limit of 256 MB");
    claim_megabytes(256);
    refused(SWAY_ORA, "unpacked layers over the limit of 1024 MB");
    claim_megabytes(200);
    refused(SWAY_ORA, "damaged");
    write_layers(200000);
    refused(SWAY_ORA, "the limit of 4 MB");
}

TEST(an_archives_pixels_are_counted_whole_and_trimmed) {
    write_square("layer.png", 11592, 11592, 11592);
    write_layers(8);
    refused(SWAY_ORA, "untrimmed layers over the limit of 1073741824 pixels");
    write_layers(1);
    refused(SWAY_ORA, "the layers over the limit of 134217728 pixels");
    write_square("layer.png", 4096, 4096, 1);
    write_layers(9);
    run_ok(SWAY_ORA " --threads 1");
}

TEST(a_small_stack_cannot_stand_for_a_huge_one) {
    write_square("layer.png", 8, 8, 8);
    write_repeated("stack.xml", STACK, "<a>", 1000000, END);
    write_ora();
    refused(SWAY_ORA, "deeper than the limit of 32");
    write_text("stack.xml",
               "<!DOCTYPE image [<!ENTITY a 'layer.png'>]>" STACK "<layer src='&a;'/>" END);
    write_ora();
    refused(SWAY_ORA, "DOCTYPE");
    write_text("stack.xml", STACK);
    for (int layer = 0; layer < 10; layer++) {
        append("stack.xml", "<layer src='layer.png' name='{a: ", 1);
        for (const char *c = MANY_VALUES; *c; c++)
            append("stack.xml", *c == '&' ? "&amp;" : (char[]){*c, '\0'}, 1);
        append("stack.xml", "}'/>", 1);
    }
    append("stack.xml", END, 1);
    write_ora();
    refused(SWAY_ORA, "the limit of a million values");
}

// ---- Meshes ----

#define PLY(vertices, faces)                                                                       \
    "ply\nformat binary_little_endian 1.0\nelement vertex " #vertices                              \
    "\nproperty float x\nelement face " #faces                                                     \
    "\nproperty list uchar int vertex_indices\nend_header\n"

TEST(a_meshs_header_is_checked_against_the_limits_and_the_file) {
    write_text("a.ply", PLY(4000000000, 1));
    refused(GROW_ON "a.ply", "counts 4000000000 items, which a file of");
    write_text("a.ply", PLY(3, 20000001));
    lengthen("a.ply", 1 << 29);
    refused(GROW_ON "a.ply", "the limit is 20000000 triangles");
    lengthen("a.stl", 84 + 50 * 20000001L);
    overwrite("a.stl", 80, &(uint32_t){20000001}, 4);
    refused(GROW_ON "a.stl", "the limit is 20000000 triangles");
    write_bytes("a.glb", (uint32_t[]){0x46546c67, 2, 20, 2000000000, 0x4e4f534a}, 20);
    refused(GROW_ON "a.glb", "which a file of 20 bytes cannot hold");
    lengthen("a.obj", 3L << 30);
    refused(GROW_ON "a.obj", "the limit of 2048 MB");
    write_text("a.gltf", "{\"buffers\": [{\"uri\": \"a.obj\", \"byteLength\": 3e9}]}");
    refused(GROW_ON "a.gltf", "the limit of 2048 MB");
}

// Also with the cap lifted, since that would do the allowance's work.
TEST(any_other_count_is_held_to_the_files_size) {
    if (HAS_ASAN || !exists("/proc/self/statm")) // ASan ends a program whose `new` fails.
        skip();
    write_text("a.off", "OFF\n30000000 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n");
    refused(GROW_ON "a.off", "the limit of 256 MB for a mesh of its size");
    assert_int_equal(limit_memory(RLIM_INFINITY), 0);
    refused(GROW_ON "a.off", "the limit of 256 MB for a mesh of its size");
    assert_int_equal(cap_memory(NULL), 0);
}

// a.gltf, whose `count` nodes each show one mesh of zeros. Each is the child of the one before it,
// or else of the scene.
static void write_nodes(int count, bool chained, int triangles) {
    lengthen("a.bin", 36L * triangles);
    FILE *file = fopen("a.gltf", "w");
    assert_non_null(file);
    (void)fprintf(
        file,
        "{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{\"uri\": \"a.bin\", \"byteLength\": "
        "%d}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": %d}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", "
        "\"count\": %d}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"NORMAL\": 0}}]}],"
        "\"scene\": 0, \"scenes\": [{\"nodes\": [0",
        36 * triangles, 36 * triangles, 3 * triangles);
    for (int i = 1; !chained && i < count; i++)
        (void)fprintf(file, ", %d", i);
    (void)fprintf(file, "]}], \"nodes\": [");
    for (int i = 1; i < count; i++)
        (void)fprintf(file, chained ? "{\"children\": [%d]}," : "{\"mesh\": 0, \"name\": \"%d\"},",
                      i);
    (void)fprintf(file, "{\"mesh\": 0}]}");
    assert_int_equal(fclose(file), 0);
}

TEST(a_meshs_nesting_and_its_copies_have_limits) {
    write_nodes(2001, false, 10000);
    refused(GROW_ON "a.gltf", "over the limit of 20000000 triangles");
    write_nodes(100000, true, 1);
    refused(GROW_ON "a.gltf", "the limit of 1024 levels");
    write_repeated("a.gltf", "{\"a\": ", "[", 1000000, "");
    refused(GROW_ON "a.gltf", "the limit of 1024 levels");
    write_repeated("a.fbx", "; FBX 7.4.0 project file\n", "A: {\n", 300000, "");
    refused(GROW_ON "a.fbx", "the limit of 1024 levels");
}

TEST(too_many_texels_are_left_out) {
    write_square("a.png", 16384, 16384, 1);
    assert_int_equal(symlink("a.png", "b.png"), 0);
    write_patch("c.png", 1, 1, 0, (mane_rgba){.a = 255});
    write_text("a.mtl", "newmtl a\nmap_Kd a.png\nnewmtl b\nmap_Kd b.png\nnewmtl c\nmap_Kd c.png\n");
    write_text("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n");
    run_ok("run lock.hair --head a.obj --threads 1" SMALL "-o out.png");
    assert_contains(complained, "left out, being over the limit of 536870912 pixels");
}

TEST(a_groom_has_limits) {
    overwrite("lock.hair", 4, (uint32_t[]){MANE_MAX_STRANDS + 1, 2 * MANE_MAX_STRANDS + 2}, 8);
    lengthen("lock.hair", (off_t)1 << 30);
    refused("info lock.hair", "20000001 strands, and the limit");
    write_bytes("a.data", &(uint32_t){MANE_MAX_STRANDS + 1}, 4);
    refused("info a.data", "no room");
    lengthen("a.data", (off_t)100 << 20);
    refused("convert a.data a.abc", "20000001 strands, and the limit");
    lengthen("a.obj", (off_t)33 << 30);
    refused("info a.obj", "limit of 32 GB");
}

TEST(a_picture_too_large_for_its_kind_is_refused_before_it_is_made) {
    refused("run lock.hair --threads 1 --set camera.size=[16384,16384] -o a.webp", "16383");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_groom_has_limits),
        IN_SCRATCH(a_picture_too_large_for_its_kind_is_refused_before_it_is_made),
        IN_SCRATCH(a_document_has_limits),
        IN_SCRATCH(a_list_is_counted_before_its_items_are_made),
        IN_SCRATCH(an_output_has_a_largest_size),
        IN_SCRATCH(an_images_header_is_checked_against_the_limit_and_the_file),
        IN_SCRATCH(a_rigs_pixels_are_counted_before_any_is_decoded),
        IN_SCRATCH(an_archive_has_limits_unpacked),
        IN_SCRATCH(an_archives_pixels_are_counted_whole_and_trimmed),
        IN_SCRATCH(a_small_stack_cannot_stand_for_a_huge_one),
        IN_SCRATCH(a_meshs_header_is_checked_against_the_limits_and_the_file),
        IN_SCRATCH(any_other_count_is_held_to_the_files_size),
        IN_SCRATCH(a_meshs_nesting_and_its_copies_have_limits),
        IN_SCRATCH(too_many_texels_are_left_out),
    };
    return cmocka_run_group_tests(tests, cap_memory, NULL);
}
