// GIF and MP4, through ffmpeg. It reads frames from a pipe and writes to a file with no name, so
// that it never sees the user's file name, which it might take for an option, a URL or a pattern.
#include "movie.h"

#include "cli/system/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 64, MOST_SIDE = 16384 };

extern char **environ;

struct video {
    const char *name;
    size_t frame_bytes;
    pid_t ffmpeg;                    // 0 once it has ended
    FILE *frames, *result, *remarks; // its standard input, output and error
};

// A pipe's end that leaked into another ffmpeg would keep this one waiting for more frames.
static FILE *kept_from_children(FILE *file) {
    if (file)
        (void)fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    return file;
}

// Returns an errno. `line` is split at spaces.
static int spawn(struct video *video, char *line) {
    char *words[MOST_WORDS] = {0};
    for (size_t i = 0; i + 1 < MOST_WORDS; i++)
        words[i] = strtok(i ? NULL : line, " ");
    int ends[2];
    video->result = kept_from_children(tmpfile());
    video->remarks = kept_from_children(tmpfile());
    if (!video->result || !video->remarks || pipe(ends) != 0)
        return errno;
    video->frames = kept_from_children(fdopen(ends[1], "wb"));
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, fileno(video->result), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, fileno(video->remarks), STDERR_FILENO);
    pid_t ffmpeg;
    int cause =
        video->frames ? posix_spawnp(&ffmpeg, "ffmpeg", &streams, NULL, words, environ) : ENOMEM;
    posix_spawn_file_actions_destroy(&streams);
    (void)close(ends[0]);
    video->ffmpeg = cause ? 0 : ffmpeg;
    return cause;
}

static void close_stream(FILE **file) {
    if (*file)
        (void)fclose(*file);
    *file = NULL;
}

static void destroy(void *work) {
    struct video *video = work;
    if (video->ffmpeg) {
        (void)kill(video->ffmpeg, SIGKILL);
        (void)waitpid(video->ffmpeg, NULL, 0);
    }
    close_stream(&video->frames);
    close_stream(&video->result);
    close_stream(&video->remarks);
    free(video);
}

static void *start(const struct frame_format *format, const char *name, const char *encoding) {
    struct video *video = allocate(1, sizeof *video);
    *video = (struct video){.name = name, .frame_bytes = frame_bytes(format)};
    (void)signal(SIGPIPE, SIG_IGN); // If ffmpeg ends early, a write then fails and says so.
    char line[1024];
    (void)snprintf(line, sizeof line,
                   "ffmpeg -loglevel error -f rawvideo -pixel_format rgba -video_size %ux%u "
                   "-framerate %.9g -i pipe:0 %s -y file:/dev/stdout",
                   format->width, format->height, format->fps, encoding);
    int cause = spawn(video, line);
    if (!cause)
        return video;
    if (cause == ENOENT)
        print_error("%s: this kind of file needs ffmpeg, which is not on the PATH; .webp does not",
                    name);
    else
        print_error("%s: cannot start ffmpeg: %s", name, strerror(cause));
    destroy(video);
    return NULL;
}

// One palette for all frames, and a dither that stands still, keep a background from flickering.
// With "offsetting" ffmpeg crops each frame to what shows, and can cut the ends off its lowest row.
static void *start_gif(const struct frame_format *format, const char *name) {
    char encoding[512];
    (void)snprintf(encoding, sizeof encoding,
                   "-filter_complex split[a][b];[a]palettegen[palette];"
                   "[b][palette]paletteuse=dither=bayer:bayer_scale=4 -final_delay %.0f %s -f gif",
                   fmin(100 / format->fps, UINT16_MAX),
                   format->is_drawing ? "-gifflags -offsetting" : "");
    return start(format, name, encoding);
}

// Players want yuv420p, which has no alpha and only even sides: an odd one repeats its last pixels.
static void *start_mp4(const struct frame_format *format, const char *name) {
    uint32_t right = format->width % 2, bottom = format->height % 2;
    char encoding[512];
    (void)snprintf(encoding, sizeof encoding,
                   "-vf format=gbrap,%s,pad=iw+%u:ih+%u,"
                   "fillborders=right=%u:bottom=%u:mode=smear,"
                   "scale=out_color_matrix=bt709:flags=accurate_rnd,format=yuv420p "
                   "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
                   "-c:v libx264 -crf %.1f -movflags +faststart -f mp4",
                   format->is_drawing ? "negate,premultiply=inplace=1,negate"
                                      : "premultiply=inplace=1",
                   right, bottom, right, bottom, 51 - 0.38 * format->quality);
    return start(format, name, encoding);
}

static bool ends_well(struct video *video) {
    close_stream(&video->frames);
    int status;
    bool ok = waitpid(video->ffmpeg, &status, 0) > 0 && WIFEXITED(status) && !WEXITSTATUS(status);
    video->ffmpeg = 0;
    return ok;
}

// Its first remark names the cause, and the rest are what followed from it.
static bool fail_with_remark(const struct video *video) {
    char remark[300] = "";
    rewind(video->remarks);
    if (!fgets(remark, sizeof remark, video->remarks))
        return fail("%s: ffmpeg stopped without making it", video->name);
    return fail("%s: ffmpeg failed: %.*s", video->name, (int)strcspn(remark, "\n"), remark);
}

static bool add(void *work, const uint8_t *pixels) {
    struct video *video = work;
    if (fwrite(pixels, video->frame_bytes, 1, video->frames) == 1 && fflush(video->frames) == 0)
        return true;
    ends_well(video);
    return fail_with_remark(video);
}

// On a full disk ffmpeg may end with status 0, and only remark on it.
static bool finish(void *work) {
    struct video *video = work;
    return (ends_well(video) && lseek(fileno(video->remarks), 0, SEEK_END) == 0 &&
            lseek(fileno(video->result), 0, SEEK_END) > 0) ||
           fail_with_remark(video);
}

static void write_out(void *work, FILE *file) {
    const struct video *video = work;
    char bytes[1 << 14];
    rewind(video->result);
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, video->result));)
        (void)fwrite(bytes, 1, size, file);
}

// A GIF counts in hundredths of a second, and browsers hold a frame of one hundredth for ten.
const struct encoder gif_encoder = {50, MOST_SIDE, start_gif, add, finish, write_out, destroy};
const struct encoder mp4_encoder = {10000, MOST_SIDE, start_mp4, add, finish, write_out, destroy};
