#include "cli/console.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "cli/excerpt.h"

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define YELLOW "\033[1;33m"
#define CYAN "\033[1;36m"
#define PLAIN "\033[0m"
#define ERASE_LINE "\r\033[K"
#define ERASE_BELOW "\r\033[J"
#define NO_WRAP(text) "\033[?7l" text "\033[?7h"

static const double PROGRESS_DELAY = 1.0, PROGRESS_INTERVAL = 0.1;

static bool on_terminal(void) {
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static void set_colour(const char *colour) {
    const char *no_colour = getenv("NO_COLOR");
    if (!(no_colour && *no_colour) && on_terminal()) fputs(colour, stderr);
}

/* Messages */

static bool is_control(int byte) {
    return (byte >= 0 && byte < ' ') || byte == 0x7F;
}

/* Text may quote a document, so it must not steer the terminal. Paths below the current folder become relative. */
static void write_text(const char *text) {
    char folder[PATH_MAX];
    size_t length = getcwd(folder, sizeof folder) ? strlen(folder) : 0;
    for (const char *at = text; *at; at++) {
        bool starts_word = at == text || strchr(" \n\"'`(", at[-1]);
        if (length > 1 && starts_word && strncmp(at, folder, length) == 0 && at[length] == '/' && at[length + 1]) {
            at += length;
        } else if (is_control(*at) && *at != '\n') {
            fprintf(stderr, "\\x%02X", (unsigned)*at);
        } else {
            fputc(*at, stderr);
        }
    }
}

void say_plainly(const char *text) {
    write_text(text);
    fputc('\n', stderr);
}

static void write_label(const char *colour, const char *label) {
    set_colour(colour);
    fprintf(stderr, "%s:", label);
    set_colour(PLAIN);
    fputc(' ', stderr);
}

static void write_place(const char *file, unsigned line, unsigned column) {
    set_colour(BOLD);
    write_text(file ? file : "lavish");
    if (file && line) fprintf(stderr, ":%u", line);
    if (file && line && column) fprintf(stderr, ":%u", column);
    fputs(": ", stderr);
}

__attribute__((format(printf, 1, 0))) static void write_line(const char *format, va_list args) {
    char *text = NULL;
    if (vasprintf(&text, format, args) < 0) text = NULL;
    write_text(text ? text : "out of memory");
    fputc('\n', stderr);
    free(text);
}

void say_error(const char *file, const char *format, ...) {
    va_list args;
    va_start(args, format);
    write_place(file, 0, 0);
    write_label(RED, "error");
    write_line(format, args);
    va_end(args);
}

void say_hint(const char *format, ...) {
    va_list args;
    va_start(args, format);
    write_label(CYAN, "hint");
    write_line(format, args);
    va_end(args);
}

Outcome say_errno(const char *file, const char *verb) {
    if (errno != EINTR) say_error(file, "cannot %s: %s", verb, strerror(errno));
    return OUTCOME_FAULT;
}

static void write_fault(const LavError *fault, const char *colour, const char *label) {
    write_place(lav_error_file(fault), lav_error_line(fault), lav_error_column(fault));
    write_label(colour, label);
    write_text(lav_error_message(fault));
}

static void quote_source(const Console *console, const LavError *error) {
    const char *file = lav_error_file(error);
    unsigned line = lav_error_line(error), column = lav_error_column(error);
    if (!file || !line || !column) return;
    if (console->text && strcmp(file, console->text_name) == 0) {
        excerpt_text(console->text, line, column, stderr);
    } else {
        excerpt_file(file, line, column, stderr);
    }
}

void console_report(Console *console, const LavError *errors) {
    console_clear(console);
    for (const LavError *error = errors; error; error = lav_error_next(error)) {
        write_fault(error, RED, "error");
        fputc('\n', stderr);
        quote_source(console, error);
        if (lav_error_hint(error)) say_hint("%s", lav_error_hint(error));
    }
}

static void on_warning(void *context, const LavError *warning) {
    console_clear(context);
    bool is_note = lav_error_status(warning) == LAV_OK;
    write_fault(warning, is_note ? CYAN : YELLOW, is_note ? "note" : "warning");
    if (lav_error_hint(warning)) {
        fputs("; ", stderr);
        write_label(CYAN, "hint");
        write_text(lav_error_hint(warning));
    }
    fputc('\n', stderr);
}

/* Progress */

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void console_clear(Console *console) {
    if (!console->drawn) return;
    fputs(console->has_panel ? ERASE_BELOW : ERASE_LINE, stderr);
    fflush(stderr);
    console->drawn = console->has_panel = false;
}

bool console_is_watched(const Console *console) {
    return !console->quiet && on_terminal();
}

static int screen_height(void) {
    enum { USUAL = 24 };
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row ? size.ws_row : USUAL;
}

/* The cursor goes back to the first line, so that whatever comes next can erase the panel without knowing its size. */
void console_show_panel(Console *console, const char *lines) {
    int shown = 0;
    for (int room = screen_height() - 1; *lines && shown < room; shown++) {
        int length = (int)strcspn(lines, "\n");
        fprintf(stderr, ERASE_LINE NO_WRAP("%.*s") "\n", length, lines);
        lines += length + (lines[length] == '\n');
    }
    fprintf(stderr, ERASE_BELOW "%s\r", *lines ? "..." : "");
    if (shown) fprintf(stderr, "\033[%dA", shown);
    fflush(stderr);
    console->drawn = console->has_panel = true;
}

static void on_progress(void *context, const char *task, uint64_t done, uint64_t total) {
    Console *console = context;
    if (!task) console_clear(console);
    if (!task || seconds() < console->next_drawing) return;
    char amount[32] = "";
    if (total) {
        snprintf(amount, sizeof amount, "%.0f%%", done < total ? 100 * (double)done / (double)total : 100);
    } else if (done) {
        snprintf(amount, sizeof amount, "%" PRIu64, done);
    }
    fprintf(stderr, ERASE_LINE NO_WRAP("%s... %s"), task, amount);
    fflush(stderr);
    console->drawn = true;
    console->next_drawing = seconds() + PROGRESS_INTERVAL;
}

Console console_new(bool quiet) {
    return (Console){.quiet = quiet, .next_drawing = seconds() + PROGRESS_DELAY};
}

LavWorkspaceOptions console_listen(Console *console) {
    LavWorkspaceOptions listener = LAV_WORKSPACE_OPTIONS_INIT;
    listener.context = console;
    if (!console->quiet) listener.on_warning = on_warning;
    if (console_is_watched(console)) listener.on_progress = on_progress;
    return listener;
}

Outcome out_of_memory(void) {
    say_error(NULL, "out of memory");
    return OUTCOME_FAULT;
}
