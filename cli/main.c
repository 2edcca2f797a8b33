#include "input/options.h"
#include "io/grooms.h"
#include "scene/base/text.h"
#include "system/drafts.h"
#include "view/keys.h"

#include <errno.h>
#include <string.h>

// In parts, since C promises no longer strings.
static const char *const help[] = {
    "Mane simulates hair and draws it.\n"
    "\n"
    "Usage:\n"
    "  mane run SCENE.yaml -o OUT [-o OUT ...] [options]\n"
    "  mane run GROOM [--head MESH] [--wind SPEED] -o OUT [options]\n"
    "  mane run --style STYLE [--head MESH] [--wind SPEED] -o OUT [options]\n"
    "  mane run CHARACTER | HAIR [--head MESH] [--wind SPEED] -o OUT [options]\n"
    "  mane view SCENE.yaml | GROOM | CHARACTER | HAIR | --style STYLE [options]\n"
    "  mane cards SCENE.yaml | GROOM | --style STYLE [--head MESH] -o OUT [options]\n"
    "  mane sway PICTURE.png | ART.psd | ART.ora | RIG.yaml -o OUT [-o OUT ...] [options]\n"
    "  mane convert GROOM OUT [--scale S] [--up y|z] [options]\n"
    "  mane info GROOM [--json] [--head MESH] [--points N]\n"
    "  mane info --head CHARACTER [--json] [options]\n"
    "  mane info --style STYLE [--head MESH]\n"
    "  mane --help | --version\n"
    "\n"
    "A GROOM is " GROOMS_READ ". An animated .abc is replayed.\n"
    "A MESH is OBJ, glTF, VRM, FBX, PLY or the like, or the built-in mannequin.\n"
    "A CHARACTER is a MESH whose own hair is driven, and HAIR is a MESH of cards or modelled "
    "hair.\n"
    "A STYLE is long, bob, bangs, wavy, curly, afro, fade, ponytail, twin_tails, braid, bun,\n"
    "dreadlocks, beard, brows, lashes, fur, mane or grass.\n"
    "\n",
    "Options of run:\n"
    "  -o, --output OUT   .webp, .gif or .mp4 for a movie; .png or .exr for pictures; .abc,\n"
    "                     .usda, .gltf or .glb for animated strands; .hair, .obj, .dxf, .ply,\n"
    "                     .tfx, .data or .mane for one frame of them. #### in the name is the\n"
    "                     frame number, and a kind that holds one frame gets the last without it\n"
    "                     NAME.bones.glb is a skeleton and its clip, with at most --bones N\n"
    "  --holdout          leave a hole where the body is, to lay the hair over another picture\n"
    "  --lines, --ribbons, --tubes SIDES\n"
    "                     the shape in OBJ, DXF and glTF; ribbons in glTF if left out, else lines\n"
    "  --out-units UNIT   m, cm or mm, of the strands written; m if left out\n"
    "  --out-up y|z       the axis that is up in them; y if left out\n"
    "  --quality Q        of WebP and MP4, 1 to 100; 90 if left out, and WebP is lossless at 100\n"
    "  --loop             make the motion loop, or just that of --frames, with no seam\n"
    "  --report FILE      write counts and timings as JSON\n"
    "  --frames A-B       write only these frames, the same bytes as in a whole run\n"
    "  --set KEY=VALUE    change a scene key, such as air.gust=1 or hair.0.hold=0.5\n"
    "  --head MESH        the body that the hair is rooted in and collides with\n"
    "  --fit              carry GROOM onto the scalp of MESH, from whatever head it was made for\n"
    "  --fit-from OLD     the same, given that head\n"
    "  --animation CLIP   play this clip of MESH, by its name or its number from 0\n"
    "  --wind SPEED       m/s along +X, or X,Y,Z\n"
    "  --scale S          metres in one unit of GROOM, or of a style's MESH; guessed if left out\n"
    "  --up x|y|z         the axis that is up in it; a minus before it turns it over\n"
    "  --reverse          turn round the strands that seem to run from tip to root\n"
    "  --reverse-all      turn round every strand\n"
    "  --threads N        all processors if left out\n"
    "  --simd KIND        scalar, sse2, avx2, avx512 or neon; the fastest if left out\n"
    "\n",
    "view plays in a window, and reads the scene again when it is saved. It takes the options\n"
    "of run from --set on, and --style. In the window:\n" VIEW_KEYS "\n"
    "cards turns the hair into textured cards on chains of bones. OUT is .glb, .gltf or .vrm,\n"
    "with the body wearing them, springs for a VRM, and any motion as a clip; or NAME.bones.glb;\n"
    "NAME.lod1.glb to NAME.lod3.glb for one coarser level; or NAME.color.png, NAME.normal.png,\n"
    "NAME.flow.png or NAME.strands.png for a map. It takes the options of view, --frames, and:\n"
    "  --triangles N      the most in the cards; 10000 if left out\n"
    "  --atlas-size N     the side of the maps, in pixels; 2048 if left out\n"
    "  --bones N          the most to add; 64 if left out\n"
    "  --levels N         levels of detail in the one file, up to 4; 1 if left out\n"
    "  --hair-only        leave out the body's meshes and clips, and keep its bones\n"
    "\n",
    "convert writes any kind of strands that run does, and says what that kind cannot hold.\n"
    "info says what a file holds and what is wrong with it. convert guesses nothing, and takes\n"
    "the options from --lines to --out-up, --frames, --scale, --up, both --reverse, and:\n"
    "  --segments N       give every strand N equal segments, along its spline if it is one\n"
    "  --repair           move repeated points apart\n"
    "  --drop-bare        leave out strands of one point\n"
    "  --head MESH        the head, by which roots are told from tips\n"
    "  --snap             move each strand so that its root is on the head\n"
    "  --width W          of every strand, in GROOM's units\n"
    "  --color '#RRGGBB'  for strands that have none\n"
    "  --points N         in each strand of a PLY file that is a bare cloud of points\n"
    "\n"
    "info --style prints a style as the keys of a scene, to copy and change.\n"
    "info --head, with no groom, says what Mane makes of a character: its units, up, facing, "
    "head,\n"
    "parts, clips and own hair. It takes --scale, --up and --set. With --set, there and in run and "
    "view:\n"
    "  body.facing=AXIS   the way that it faces\n"
    "  body.head_bone=B   the bone of its head\n"
    "  body.hide=[A,B*]   parts to leave out\n"
    "  body.show=[A]      parts to keep, even if they are modelled hair\n"
    "  body.roles.hat=[A] parts that have a role: skin, clothes, hat, hair or held\n"
    "\n"
    "sway puts wind into a 2D drawing. It takes -o, --quality, --report, --frames, --set,\n"
    "--threads and --simd. OUT is .png, .webp, .gif or .mp4; or NAME.json for a sprite sheet;\n"
    "NAME.mask.png or NAME.locks.png to see the hair or the locks that were found; or NAME.ora\n"
    "for the layers that a flat picture was cut into.\n"
    "\n"
    "Examples:\n"
    "  mane run --style long --wind 3 -o long.webp\n"
    "  mane run --style long --head avatar.vrm --animation Run -o run.mp4\n"
    "  mane run avatar.vrm --wind 3 -o own.webp\n"
    "  mane run --style fur --head fox.glb --animation Run -o out/####.png\n"
    "  mane run groom.tfx --head head.obj --wind 3 -o out/####.png -o out/####.hair\n"
    "  mane run groom.hair --set duration=0 --set hair.0.look.melanin=0.2 -o blond.png\n"
    "  mane run scene.yaml --frames 30-59 -o out/####.png --report out/report.json\n"
    "  mane cards --style long --head avatar.vrm -o dressed.vrm\n"
    "  mane sway sprite.png -o sprite.webp -o found.mask.png -o parts.ora\n"
    "  mane sway girl.ora --set clouds=true -o girl.webp\n"
    "  mane sway hair.png --set layers.0.sway.strength=0.2 -o hair.json -o hair.locks.png\n"
    "  mane run scene.yaml -o baked.abc\n"
    "  mane convert groom.tfx groom.abc --scale 0.01 --up z\n"
    "  mane info groom.tfx --json\n"
    "\n"
    "Exit status: 0 done, 1 bad input or a failed run, 2 wrong usage.\n"};

#define SCENE_OPTIONS                                                                              \
    "--set", "--head", "--wind", "--scale", "--up", "--threads", "--simd", "--style",              \
        "--animation", "--fit", "--fit-from", "--reverse", "--reverse-all", "--loop"
#define SHAPE_OPTIONS "--lines", "--ribbons", "--tubes", "--out-units", "--out-up"

static const char *const run_options[] = {"-o",          "--output",  "--report", "--frames",
                                          "--quality",   "--holdout", "--bones",  SCENE_OPTIONS,
                                          SHAPE_OPTIONS, NULL};
static const char *const view_options[] = {SCENE_OPTIONS, NULL};
static const char *const cards_options[] = {"-o",           "--output", "--frames", "--triangles",
                                            "--atlas-size", "--bones",  "--levels", "--hair-only",
                                            SCENE_OPTIONS,  NULL};
static const char *const sway_options[] = {
    "-o", "--output", "--report", "--frames", "--set", "--threads", "--simd", "--quality", NULL};
static const char *const info_options[] = {"--json",  "--head", "--points", "--set",
                                           "--scale", "--up",   "--style",  NULL};
static const char *const convert_options[] = {
    "--scale",   "--up",          "--frames",    "--segments",  "--repair",
    "--reverse", "--reverse-all", "--drop-bare", "--head",      "--snap",
    "--width",   "--color",       "--points",    SHAPE_OPTIONS, NULL};

static const struct command commands[] = {
    {"run", "a scene, a groom, a character or --style", run_options, .run = run_command,
     .takes_head_alone = true},
    {"view", "a scene, a groom, a character or --style", view_options, .run = view_command,
     .takes_head_alone = true},
    {"cards", "a scene, a groom or --style", cards_options, .run = cards_command},
    {"sway", "a picture, a layered drawing or a rig", sway_options, .run = sway_command},
    {"convert", "a groom, and a file to write", convert_options, convert_command,
     .takes_two_files = true},
    {"info", "a groom, a --style, or a character as its --head", info_options, info_command,
     .takes_head_alone = true},
};

static enum exit_status print_help(FILE *file) {
    for (size_t i = 0; i < COUNT(help); i++)
        (void)fputs(help[i], file);
    return EXIT_DONE;
}

static enum exit_status perform(const struct command *command, char **arguments) {
    struct arena arena = new_arena();
    struct options options;
    enum exit_status status = EXIT_USAGE;
    if (options_read(&options, command, arguments, &arena))
        status = options.help ? print_help(stdout) : command->run(&options);
    arena_free(&arena);
    return status;
}

static enum exit_status dispatch(const char *name, char **arguments) {
    if (find_word((const char *const[]){"--help", "-h", "help", NULL}, name) >= 0)
        return print_help(stdout);
    if (strcmp(name, "--version") == 0)
        return puts("mane " MANE_VERSION) < 0 ? EXIT_FAILED : EXIT_DONE;
    const char *nearest = NULL;
    for (size_t i = 0; i < COUNT(commands); i++) {
        if (strcmp(commands[i].name, name) == 0)
            return perform(&commands[i], arguments);
        nearest = nearer_name(name, nearest, commands[i].name);
    }
    print_error("there is no command \"%s\"; the nearest is %s, and mane --help lists them all",
                name, nearest);
    return EXIT_USAGE;
}

int main(int count, char **words) {
    if (count < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    guard_drafts();
    enum exit_status status = dispatch(words[1], words + 2);
    if (fflush(stdout) != 0 && status == EXIT_DONE) {
        print_error("cannot write to standard output: %s", strerror(errno));
        status = EXIT_FAILED;
    }
    return (int)status;
}
