#include "desktop.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static pid_t server;

// Reads the program's output into `text`, up to its end or its first newline.
static pid_t start(const char *program, const char *line, char *text, int room) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    if (!child) {
        char copy[512], *words[64] = {0};
        (void)snprintf(copy, sizeof copy, "%s %s", program, line);
        size_t count = 0;
        for (char *word = strtok(copy, " "); word && count < 63; word = strtok(NULL, " "))
            words[count++] = word;
        if (dup2(ends[1], STDOUT_FILENO) >= 0)
            execvp(program, words);
        _exit(127);
    }
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    if (!fgets(text, room, output))
        text[0] = '\0';
    text[strcspn(text, "\n")] = '\0';
    assert_int_equal(fclose(output), 0);
    return child;
}

// The server picks a free display, and prints its number when it is ready.
void desktop_open(void) {
    char line[128], display[16] = ":";
    (void)snprintf(line, sizeof line,
                   "-displayfd 1 -screen 0 %dx%dx24 -fbdir . -nolisten tcp -nocursor -noreset",
                   SCREEN, SCREEN);
    server = start("Xvfb", line, display + 1, sizeof display - 1);
    if (!display[1])
        fail_msg("Xvfb did not start: make test installs it");
    assert_int_equal(setenv("DISPLAY", display, 1), 0);
}

void desktop_close(void) {
    if (server > 0 && kill(server, SIGTERM) == 0)
        waitpid(server, NULL, 0);
    server = 0;
}

const char *xdotool(const char *line) {
    static char text[512];
    int status;
    assert_true(waitpid(start("xdotool", line, text, sizeof text), &status, 0) > 0);
    if (WIFEXITED(status) && WEXITSTATUS(status) == 127)
        fail_msg("xdotool did not start: make test installs it");
    return text;
}

// The server keeps its screen at the end of this file.
screenshot take_screenshot(void) {
    screenshot shot;
    FILE *file = fopen("Xvfb_screen0", "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, -(long)sizeof shot, SEEK_END), 0);
    assert_int_equal(fread(&shot, sizeof shot, 1, file), 1);
    assert_int_equal(fclose(file), 0);
    return shot;
}

bool keep_waiting(int *naps) {
    nanosleep(&(struct timespec){.tv_nsec = 30000000}, NULL);
    return ++*naps < 3000;
}
