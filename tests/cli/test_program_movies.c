// Movies are decoded again, and compared with the PNG frames of the same run.
#include "pictures.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// The lock crosses the picture, so that no two frames are alike.
static void write_scene(void) {
    write_text("s.yaml",
               "duration: 0.24\n"
               "body: {motion: [{time: 0}, {time: 0.24, position: [0.2, 0, 0]}]}\n"
               "hair: [{file: lock.hair, travel: 0, look: {width: 0.02, color: [0.8, 0.1, 0.1]}}]\n"
               "camera: {position: [0.1, -0.1, 0.9], target: [0.1, -0.1, 0], size: [64, 64]}\n"
               "lights: [{ambient: {}}]\n"
               "background: [0.1, 0.2, 0.6]\n");
}

static struct picture png_frame(int frame) {
    char name[32];
    (void)snprintf(name, sizeof name, "%02d.png", frame);
    return read_picture(name);
}

static double gap_to_png(const struct movie *movie, int frame, int png) {
    struct picture picture = png_frame(png);
    return mean_gap(&movie->frames[frame], &picture);
}

static void assert_probed(const char *path, const char *expected) {
    char line[256];
    (void)snprintf(line, sizeof line,
                   "ffprobe -v error -of csv=p=0 -show_entries "
                   "stream=width,height,pix_fmt,duration,nb_frames file:%s",
                   path);
    run_tool(line);
    assert_contains(printed, expected);
}

TEST(a_lossless_webp_has_each_frame_with_its_alpha_and_keeps_time) {
    write_scene();
    run_ok("run s.yaml --set background=transparent --quality 100 -o a.webp -o ##.png -o ##.webp");
    struct movie movie = read_webp("a.webp"), still = read_webp("05.webp");
    assert_int_equal(movie.count, FRAMES);
    for (int i = 0; i < FRAMES; i++) {
        assert_near(gap_to_png(&movie, i, i), 0, 0);
        assert_near(movie.ends[i], (i + 1) * 1000 / 30.0, 0.5);
    }
    assert_int_equal(movie.frames[3].pixels[0][0][3], 0);
    assert_int_equal(still.count, 1);
    assert_near(gap_to_png(&still, 0, 5), 0, 0);
}

TEST(a_lossy_frame_owes_nothing_to_the_one_before) {
    write_scene();
    run_ok("run s.yaml --quality 50 -o a.webp -o ##.webp");
    struct movie movie = read_webp("a.webp"), still = read_webp("06.webp");
    assert_near(mean_gap(&movie.frames[6], &still.frames[0]), 0, 0);
}

TEST(three_movies_at_once_hold_a_range_of_frames_under_any_name) {
    write_scene();
    run_ok("run s.yaml --frames 2-6 -o a.webp -o -i:%d.gif -o pipe:1%03d.mp4 -o ##.png");
    struct movie movies[] = {read_webp("a.webp"), read_video("-i:%d.gif"),
                             read_video("pipe:1%03d.mp4")};
    for (size_t kind = 0; kind < COUNT(movies); kind++) {
        assert_int_equal(movies[kind].count, 5);
        for (int i = 0; i < 5; i++) {
            assert_below(gap_to_png(&movies[kind], i, 2 + i), 3.5);
            assert_above(gap_to_png(&movies[kind], i, i ? 1 + i : 3), 3.5);
        }
    }
    assert_probed("-i:%d.gif", "0.160000,5");
}

TEST(video_takes_odd_sizes_and_rates) {
    write_scene();
    run_ok("run s.yaml --set camera.size=[33,17] --set fps=12.5 -o a.mp4 -o a.gif");
    assert_probed("a.mp4", "34,18,yuv420p,0.320000,4");
    assert_probed("a.gif", "33,17,bgra,0.320000,4");
}

TEST(a_clear_background_is_clear_in_a_gif_and_black_in_an_mp4) {
    write_scene();
    run_ok("run s.yaml --set background=transparent -o a.gif -o a.mp4 -o ##.png");
    struct movie gif = read_video("a.gif"), mp4 = read_video("a.mp4");
    assert_below(gap_to_png(&gif, 7, 7), 6); // Earlier frames leave no trail.
    assert_int_equal(gif.frames[7].pixels[0][0][3], 0);
    assert_below(mp4.frames[7].pixels[0][0][2], 4);
}

TEST(a_rate_that_players_would_slow_down_drops_frames) {
    write_scene();
    run_ok("run s.yaml --set fps=120 --frames 0-11 --quality 100 -o a.webp -o a.gif -o ##.png");
    assert_contains(complained, "one frame in 3");
    struct movie movie = read_webp("a.webp");
    assert_int_equal(movie.count, 6);
    assert_int_equal(movie.ends[5], 100);
    assert_near(gap_to_png(&movie, 5, 10), 0, 0);
    assert_probed("a.gif", "0.100000,4");
}

TEST(a_loop_shows_its_seam_once_and_fades_nothing) {
    write_scene();
    run_ok("run s.yaml --loop --set body.motion.1.time=0.1 --quality 100 -o a.webp -o a.mp4 "
           "-o ##.png");
    struct movie movie = read_webp("a.webp");
    assert_int_equal(movie.count, FRAMES - 1);
    for (int i = 0; i < FRAMES - 1; i++)
        assert_near(gap_to_png(&movie, i, i), 0, 0);
    assert_true(same_bytes("00.png", "07.png") && !same_bytes("00.png", "06.png"));
    assert_probed("a.mp4", ",7\n");
    run_ok("run s.yaml --set loop=true --set body.motion.1.time=0.1 --frames 4-7 -o a.mp4");
    assert_probed("a.mp4", ",4\n");
    run_ok("run s.yaml --loop 2 --frames 1-7 -o a.mp4");
    assert_probed("a.mp4", ",5\n");
}

TEST(what_no_movie_can_be_is_refused) {
    write_scene();
    run_fails("run s.yaml -o ##.gif", 2, "##.gif", "all the frames");
    run_fails("run s.yaml --quality 0 -o a.webp", 2, "--quality", "1 to 100");
    run_fails("run s.yaml --loop 6 --frames 1-7 -o a.webp", 2, "--loop 6", "1-7");
    run_fails("run s.yaml --set camera.size=[16384,1] -o a.webp", 1, "a.webp", "16383");
}

TEST(a_missing_or_failing_ffmpeg_is_named_and_spoils_nothing) {
    write_scene();
    assert_int_equal(mkdir("out", 0777), 0);
    write_text("old", "old");
    write_text("out/a.mp4", "old");
    assert_int_equal(symlink(MANE_PROGRAM, "mane"), 0);
    const char *line = "env PATH=. ./mane run s.yaml -o out/##.hair -o out/a.mp4";
    assert_int_equal(finish_mane(start_tool(line)), 1);
    assert_string_equal(complained, "mane: out/a.mp4: this kind of file needs ffmpeg, which is not "
                                    "on the PATH; .webp does not\n");
    assert_int_equal(files_in("out"), 1);

    // The first ends before it has read the frames, and the second after.
    const char *fakes[] = {"#!/bin/sh\necho no such encoder >&2; echo so I stop >&2; exit 1\n",
                           "#!/bin/sh\n/bin/cat; echo no such encoder >&2; exit 1\n"};
    for (size_t i = 0; i < COUNT(fakes); i++) {
        write_text("ffmpeg", fakes[i]);
        assert_int_equal(chmod("ffmpeg", 0777), 0);
        assert_int_equal(finish_mane(start_tool(line)), 1);
        assert_string_equal(complained, "mane: out/a.mp4: ffmpeg failed: no such encoder\n");
        assert_true(same_bytes("old", "out/a.mp4"));
    }
}

TEST(a_movie_cut_short_leaves_no_file) {
    write_scene();
    assert_int_equal(finish_mane(start_mane("run s.yaml -o out/a.webp", 1000)), 1);
    assert_contains(complained, "out/a.webp: cannot write it");
    assert_int_equal(finish_mane(start_mane("run s.yaml -o out/a.gif", 1000)), 1);
    assert_contains(complained, "out/a.gif: ffmpeg");

    pid_t run =
        start_mane("run s.yaml --set duration=9999 -o out/a.webp -o out/a.mp4 -o ##.hair", 0);
    siginfo_t ended = {0};
    while (!exists("02.hair") && !ended.si_pid)
        assert_int_equal(waitid(P_PID, (id_t)run, &ended, WEXITED | WNOHANG | WNOWAIT), 0);
    assert_int_equal(kill(run, SIGTERM), 0);
    assert_int_equal(finish_mane(run), -SIGTERM);
    assert_int_equal(files_in("out"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_lossless_webp_has_each_frame_with_its_alpha_and_keeps_time),
        IN_SCRATCH(a_lossy_frame_owes_nothing_to_the_one_before),
        IN_SCRATCH(three_movies_at_once_hold_a_range_of_frames_under_any_name),
        IN_SCRATCH(video_takes_odd_sizes_and_rates),
        IN_SCRATCH(a_clear_background_is_clear_in_a_gif_and_black_in_an_mp4),
        IN_SCRATCH(a_rate_that_players_would_slow_down_drops_frames),
        IN_SCRATCH(a_loop_shows_its_seam_once_and_fades_nothing),
        IN_SCRATCH(what_no_movie_can_be_is_refused),
        IN_SCRATCH(a_missing_or_failing_ffmpeg_is_named_and_spoils_nothing),
        IN_SCRATCH(a_movie_cut_short_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
