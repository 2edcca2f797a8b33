// The Sintel groom and head, drawn by Mane and by Blender's Cycles at 96 samples: under a sun, and
// under each of some environments.
#include "render.h"

#include <glob.h>
#include <mane/scene_io.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Other people's files, which are kept beside the project.
#define GROOM "../shared/data/grooms/sintel_16points.tfx"
#define HEAD "../shared/data/meshes/sintel_for_16points.obj"
#define ENVIRONMENTS "../shared/data/lights/*"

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

// What the script gives for the render alone: zeros, if it gives nothing.
static render_cost run_cycles(char *scene, char *picture) {
    render_cost cost = {0};
    FILE *log = tmpfile();
    if (!log)
        return cost;
    char *arguments[] = {"blender", "-b", "-P", "bench/cycles/trace.py", "--", scene,
                         picture,   "96", NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(log), STDOUT_FILENO);
    pid_t child;
    if (posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ) == 0)
        waitpid(child, NULL, 0);
    posix_spawn_file_actions_destroy(&actions);
    static const char mark[] = "rendered in ";
    if (fseek(log, 0, SEEK_SET) == 0)
        for (char line[LINE], *rest; fgets(line, sizeof line, log);)
            if (strncmp(line, mark, strlen(mark)) == 0) {
                cost.seconds = strtod(line + strlen(mark), &rest);
                cost.processor_seconds = strtod(rest, NULL);
            }
    (void)fclose(log);
    return cost;
}

static bool write_groom(const char *path, const mane_strands *strands) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    mane_error error;
    require_ok(mane_strands_write(strands, mane_format_of(path),
                                  &(mane_writer){write_to_file, file}, &error),
               &error);
    return fclose(file) == 0;
}

// The picture of race_cycles, with `lights` in JSON.
static bool write_scene(const char *path, const char *groom, const char *lights) {
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    (void)fprintf(file,
                  "{\"body\": {\"mesh\": \"" HEAD
                  "\"}, \"lights\": [%s], \"hair\": [{\"file\": \"%s\","
                  " \"look\": {\"melanin\": 0.7, \"redness\": 0.3, \"width\": 2e-4}}],"
                  " \"camera\": {\"position\": [0.5, 1.62, 0.42], \"target\": [0, 1.54, 0],"
                  " \"fov\": 30, \"size\": [560, 560]}}",
                  lights, groom);
    return fclose(file) == 0;
}

static render_cost time_cycles(const mane_strands *strands, const char *lights) {
    char folder[] = "/tmp/mane-bench-XXXXXX", groom[LINE], scene[LINE], picture[LINE];
    render_cost cost = {0};
    if (!mkdtemp(folder))
        return cost;
    (void)snprintf(groom, sizeof groom, "%s/sintel.hair", folder);
    (void)snprintf(scene, sizeof scene, "%s/sintel.json", folder);
    (void)snprintf(picture, sizeof picture, "%s/sintel.exr", folder);
    if (write_groom(groom, strands) && write_scene(scene, groom, lights))
        cost = run_cycles(scene, picture);
    (void)remove(groom);
    (void)remove(scene);
    (void)remove(picture);
    (void)remove(folder);
    return cost;
}

// `picture` has only its lights, and `lights` says the same in JSON.
static void race_cycles(const char *name, mane_picture_def picture, const char *lights,
                        const mane_strands *strands, const mane_mesh *head) {
    picture.width = picture.height = 560;
    picture.camera = (mane_vec3){0.5f, 1.62f, 0.42f};
    picture.target = (mane_vec3){0, 1.54f, 0};
    render_cost ours = time_picture(name, picture, strands, NULL, head, 0);
    render_cost theirs = time_cycles(strands, lights);
    if (theirs.seconds <= 0) {
        puts("Cycles is left out: it needs the packages blender and python3-numpy.");
        return;
    }
    printf("%-24s %9u %8s %9.3f %12.3f\n", "the same in Cycles", strands->count, "all",
           theirs.seconds, theirs.processor_seconds);
    char goal[LINE];
    (void)snprintf(goal, sizeof goal, "times faster than Cycles: %s", name);
    print_goal(goal, theirs.seconds / ours.seconds, AT_LEAST, 200);
}

static void race_under_sun(const mane_strands *strands, const mane_mesh *head) {
    const mane_light lights[] = {{MANE_SUN, {0.7f, 0.7f, 0.2f}, {1, 1, 1}, 4},
                                 {MANE_AMBIENT, {0, 0, 0}, {1, 1, 1}, 0.2f}};
    mane_picture_def picture = mane_default_picture_def();
    picture.lights = lights;
    picture.light_count = 2;
    race_cycles("Sintel, 560x560", picture,
                "{\"sun\": {\"toward\": [0.7, 0.7, 0.2], \"strength\": 4}},"
                " {\"ambient\": {\"color\": [0.2, 0.2, 0.2]}}",
                strands, head);
}

#ifdef BENCH_PROGRAM
static void print_message(void *context, mane_message_kind kind, const char *text) {
    (void)context;
    if (kind == MANE_MESSAGE_ERROR)
        puts(text);
}

static void race_under(const char *path, const mane_strands *strands, const mane_mesh *head) {
    mane_request request = {sizeof request, .path = path, .reporter.report = print_message};
    mane_environment_def def = mane_default_environment_def();
    if (mane_io_files()->read_hdr_image(&request, &def.image)) {
        mane_environment environment;
        mane_error error;
        require_ok(mane_environment_reduce(&def, &environment, &error), &error);
        mane_picture_def picture = mane_default_picture_def();
        picture.environment = &environment;
        char lights[LINE];
        (void)snprintf(lights, sizeof lights, "{\"environment\": {\"image\": \"%s\"}}", path);
        race_cycles(strrchr(path, '/') + 1, picture, lights, strands, head);
    }
    if (request.release)
        request.release(request.memory);
}

static void race_under_environments(const mane_strands *strands, const mane_mesh *head) {
    glob_t found;
    if (glob(ENVIRONMENTS, 0, NULL, &found))
        return;
    for (size_t i = 0; i < found.gl_pathc; i++)
        race_under(found.gl_pathv[i], strands, head);
    globfree(&found);
}
#endif

void bench_reference_view(void) {
    FILE *groom_file = fopen(GROOM, "rb"), *head_file = fopen(HEAD, "r");
    if (groom_file && head_file) {
        mane_groom *groom = read_groom(groom_file);
        mane_mesh head = read_head(head_file);
        race_under_sun(mane_groom_strands(groom), &head);
#ifdef BENCH_PROGRAM
        race_under_environments(mane_groom_strands(groom), &head);
#endif
        mane_groom_destroy(groom);
    } else {
        puts("Cycles is left out: there is no " GROOM ".");
    }
    if (groom_file)
        (void)fclose(groom_file);
    if (head_file)
        (void)fclose(head_file);
}
