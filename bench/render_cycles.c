// The Sintel groom and head, drawn by Mane and by Blender's Cycles at 96 samples.
#include "render.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Other people's files, which are kept beside the project.
#define GROOM "../shared/data/grooms/sintel_16points.tfx"
#define HEAD "../shared/data/meshes/sintel_for_16points.obj"
#define SCRIPT "../shared/tools/cycles_reference.py"

enum { MOST_BYTES = 1 << 23, MOST_VERTICES = 1 << 14, LINE = 1024 };

extern char **environ;

static mane_groom *read_groom(FILE *file) {
    void *data = require_memory(malloc(MOST_BYTES));
    size_t size = fread(data, 1, MOST_BYTES, file);
    mane_error error;
    mane_groom *groom;
    require_ok(mane_groom_read(mane_format_of(GROOM), data, size, NULL, &groom, &error), &error);
    free(data);
    return groom;
}

// Just enough of OBJ for this head, which is all triangles.
static mane_mesh read_head(FILE *file) {
    static mane_vec3 positions[MOST_VERTICES];
    static uint32_t indices[MOST_VERTICES][3];
    mane_mesh mesh = mane_default_mesh();
    mesh.positions = positions;
    mesh.indices = indices[0];
    for (char line[LINE]; fgets(line, sizeof line, file);) {
        char *rest = line + 1;
        if (strncmp(line, "v ", 2) == 0 && mesh.vertex_count < MOST_VERTICES) {
            float x = strtof(rest, &rest), y = strtof(rest, &rest);
            positions[mesh.vertex_count++] = (mane_vec3){x, y, strtof(rest, NULL)};
        } else if (strncmp(line, "f ", 2) == 0 && mesh.triangle_count < MOST_VERTICES) {
            for (int k = 0; k < 3; k++, rest += strcspn(rest, " "))
                indices[mesh.triangle_count][k] = (uint32_t)strtoul(rest, &rest, 10) - 1;
            mesh.triangle_count++;
        }
    }
    return mesh;
}

static bool write_to_file(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

// The seconds that the script gives for the render alone, or 0 if it gives none.
static double run_cycles(char *groom, char *picture) {
    FILE *log = tmpfile();
    if (!log)
        return 0;
    char *arguments[] = {"blender", "-b", "-P", SCRIPT, "--", groom, picture, "--head", HEAD, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(log), STDOUT_FILENO);
    pid_t child;
    if (posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ) == 0)
        waitpid(child, NULL, 0);
    posix_spawn_file_actions_destroy(&actions);
    static const char mark[] = "rendered in ";
    double seconds = 0;
    if (fseek(log, 0, SEEK_SET) == 0)
        for (char line[LINE]; fgets(line, sizeof line, log);)
            if (strncmp(line, mark, strlen(mark)) == 0)
                seconds = strtod(line + strlen(mark), NULL);
    (void)fclose(log);
    return seconds;
}

static double time_cycles(const mane_strands *strands) {
    char folder[] = "/tmp/mane-bench-XXXXXX", groom[LINE], picture[LINE];
    if (!mkdtemp(folder))
        return 0;
    (void)snprintf(groom, sizeof groom, "%s/sintel.hair", folder);
    (void)snprintf(picture, sizeof picture, "%s/sintel.png", folder);
    double seconds = 0;
    FILE *file = fopen(groom, "wb");
    if (file) {
        mane_error error;
        require_ok(mane_strands_write(strands, mane_format_of(groom),
                                      &(mane_writer){write_to_file, file}, &error),
                   &error);
        seconds = fclose(file) == 0 ? run_cycles(groom, picture) : 0;
    }
    (void)remove(groom);
    (void)remove(picture);
    (void)remove(folder);
    return seconds;
}

static void race_cycles(const mane_strands *strands, const mane_mesh *head) {
    const mane_light lights[] = {{MANE_SUN, {0.7f, 0.7f, 0.2f}, {1, 1, 1}, 4},
                                 {MANE_AMBIENT, {0, 0, 0}, {1, 1, 1}, 0.2f}};
    mane_picture_def picture = mane_default_picture_def();
    picture.width = picture.height = 560;
    picture.camera = (mane_vec3){0.5f, 1.62f, 0.42f};
    picture.target = (mane_vec3){0, 1.54f, 0};
    picture.lights = lights;
    picture.light_count = 2;
    render_cost ours = time_picture("Sintel, 560x560", picture, strands, NULL, head, 0);
    double theirs = time_cycles(strands);
    if (theirs <= 0) {
        puts("Cycles is left out: it needs the packages blender and python3-numpy.");
        return;
    }
    printf("%-24s %9u %8s %9.3f\n", "the same in Cycles", strands->count, "all", theirs);
    print_goal("times faster than Cycles", theirs / ours.seconds, AT_LEAST, 200);
}

void bench_reference_view(void) {
    FILE *groom_file = fopen(GROOM, "rb"), *head_file = fopen(HEAD, "r");
    if (groom_file && head_file) {
        mane_groom *groom = read_groom(groom_file);
        mane_mesh head = read_head(head_file);
        race_cycles(mane_groom_strands(groom), &head);
        mane_groom_destroy(groom);
    } else {
        puts("Cycles is left out: there is no " GROOM ".");
    }
    if (groom_file)
        (void)fclose(groom_file);
    if (head_file)
        (void)fclose(head_file);
}
