#include "program.h"

#include <dirent.h>
#include <ftw.h>
#include <jansson.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

char printed[8192], complained[8192];
static char scratch[4096];

int enter_scratch(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(scratch, sizeof scratch, "%s/mane-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(scratch) || chdir(scratch) != 0)
        return -1;
    write_lock("lock.hair", affine_identity());
    return 0;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

int leave_scratch(void **state) {
    (void)state;
    return chdir("/") || nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static pid_t start(char *program, const char *line, size_t size_limit) {
    assert_int_equal(fflush(NULL), 0);
    pid_t run = fork();
    assert_true(run >= 0);
    if (run)
        return run;
    char copy[4096], *words[64] = {program};
    (void)snprintf(copy, sizeof copy, "%s", line);
    size_t count = program ? 1 : 0;
    for (char *word = strtok(copy, " "); word && count < 63; word = strtok(NULL, " "))
        words[count++] = word;
    if (count && freopen("stdout.txt", "w", stdout) && freopen("stderr.txt", "w", stderr) &&
        (!size_limit || !setrlimit(RLIMIT_FSIZE, &(struct rlimit){size_limit, size_limit})))
        execvp(words[0], words);
    _exit(127);
}

pid_t start_mane(const char *line, size_t size_limit) {
    return start(MANE_PROGRAM, line, size_limit);
}

pid_t start_tool(const char *line) { return start(NULL, line, 0); }

static char *read_bytes(const char *path, size_t *size) {
    if (!exists(path))
        fail_msg("there is no %s", path);
    return read_or_skip(path, size);
}

static void read_text(const char *path, char *text, size_t room) {
    size_t size;
    char *data = read_bytes(path, &size);
    (void)snprintf(text, room, "%s", data);
    free(data);
}

int finish_mane(pid_t run) {
    int status;
    assert_int_equal(waitpid(run, &status, 0), run);
    read_text("stdout.txt", printed, sizeof printed);
    read_text("stderr.txt", complained, sizeof complained);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

void run_ok(const char *line) {
    int status = finish_mane(start_mane(line, 0));
    if (status)
        fail_msg("mane %s ended with %d: %s", line, status, complained);
}

void run_fails(const char *line, int status, const char *place, const char *cause) {
    int ended = finish_mane(start_mane(line, 0));
    assert_contains(complained, place);
    assert_contains(complained, cause);
    assert_string_equal(complained + strcspn(complained, "\n"), "\n");
    assert_int_equal(ended, status);
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *text) { write_bytes(path, text, strlen(text)); }

// Not through the library, which would refuse to write the bad files that tests need.
void write_hair(const char *path, const vec3 *points, uint32_t strands, uint32_t points_each,
                const vec3 *colors) {
    uint32_t count = strands * points_each;
    uint32_t header[32] = {0, strands, count, colors ? 2 | 16 : 2, points_each - 1};
    memcpy(header, (char[]){'H', 'A', 'I', 'R'}, 4);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(header, sizeof header, 1, file), 1);
    assert_int_equal(fwrite(points, sizeof *points, count, file), count);
    if (colors)
        assert_int_equal(fwrite(colors, sizeof *colors, count, file), count);
    assert_int_equal(fclose(file), 0);
}

void write_lock(const char *path, affine transform) {
    vec3 points[LOCK_STRANDS * LOCK_POINTS];
    for (int strand = 0; strand < LOCK_STRANDS; strand++)
        for (int i = 0; i < LOCK_POINTS; i++) {
            float angle = (float)(2 * MN_PI * strand / LOCK_STRANDS), along = (float)i;
            float radius = 0.1f + 0.01f * sqrtf(along);
            points[strand * LOCK_POINTS + i] = affine_point(
                &transform, v3(radius * cosf(angle), -0.025f * along, radius * sinf(angle)));
        }
    write_hair(path, points, LOCK_STRANDS, LOCK_POINTS, NULL);
}

bool exists(const char *path) { return access(path, F_OK) == 0; }

int files_in(const char *folder) {
    DIR *list = opendir(folder);
    if (!list)
        return 0;
    int count = -2; // . and ..
    while (readdir(list))
        count++;
    closedir(list);
    return count;
}

bool same_bytes(const char *a, const char *b) {
    size_t size, other_size;
    char *data = read_bytes(a, &size), *other = read_bytes(b, &other_size);
    bool same = size == other_size && memcmp(data, other, size) == 0;
    free(data);
    free(other);
    return same;
}

mane_groom *read_hair(const char *path) {
    size_t size;
    char *data = read_bytes(path, &size);
    mane_groom *groom = NULL;
    assert_ok(mane_groom_read(mane_format_of(path), data, size, NULL, &groom, NULL));
    free(data);
    return groom;
}

double number_of(const char *path, const char *key) {
    json_t *object = json_load_file(path, 0, NULL);
    assert_true(json_is_number(json_object_get(object, key)));
    double number = json_number_value(json_object_get(object, key));
    json_decref(object);
    return number;
}

box roots_of(const char *path) {
    mane_groom *groom = read_hair(path);
    const mane_strands *strands = mane_groom_strands(groom);
    box roots = box_empty();
    for (uint32_t i = 0; i < strands->count; i++)
        roots = box_with(roots, strands->points[strands->offsets[i]]);
    mane_groom_destroy(groom);
    return roots;
}

double length_of(const mane_strands *strands, uint32_t strand) {
    double length = 0;
    for (uint32_t i = strands->offsets[strand] + 1; i < strands->offsets[strand + 1]; i++)
        length += v3_distance(strands->points[i - 1], strands->points[i]);
    return length;
}

double mean_length_of(const char *path) {
    mane_groom *groom = read_hair(path);
    const mane_strands *strands = mane_groom_strands(groom);
    double mean = 0;
    for (uint32_t i = 0; i < strands->count; i++)
        mean += length_of(strands, i) / strands->count;
    mane_groom_destroy(groom);
    return mean;
}

vec3 point_of(const char *path, uint32_t index) {
    mane_groom *groom = read_hair(path);
    const mane_strands *strands = mane_groom_strands(groom);
    assert_true(index < strands->offsets[strands->count]);
    vec3 point = strands->points[index];
    mane_groom_destroy(groom);
    return point;
}

float largest_gap(const char *a, const char *b, vec3 shift) {
    mane_groom *first = read_hair(a), *second = read_hair(b);
    const mane_strands *from = mane_groom_strands(first), *to = mane_groom_strands(second);
    assert_int_equal(from->offsets[from->count], to->offsets[to->count]);
    float gap = 0;
    for (uint32_t i = 0; i < from->offsets[from->count]; i++)
        gap = f_max(gap, v3_distance(v3_add(from->points[i], shift), to->points[i]));
    mane_groom_destroy(first);
    mane_groom_destroy(second);
    return gap;
}
