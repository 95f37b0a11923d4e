#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): not every system declares it */

enum { CHUNK = 1 << 16, COMPLAINT_KEPT = 4096 };
enum { OUTPUT, COMPLAINTS, CHANNELS };

typedef struct {
    LavArena *arena;
    const LavProcess *process;
    LavProcessEnd *end;
    pid_t id; /* and that of its group; 0 once it is reaped */
    struct pollfd channels[CHANNELS];
    char complaint[2 * COMPLAINT_KEPT]; /* the end of its standard error */
    size_t complaint_length;
    int64_t deadline;
} Run;

static int give_input(posix_spawn_file_actions_t *files, int input) {
    return input < 0 ? posix_spawn_file_actions_addopen(files, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
                     : posix_spawn_file_actions_adddup2(files, input, STDIN_FILENO);
}

/* The folder and the command are arguments, so the shell takes neither apart before its time. */
static int spawn(Run *run, const int *writing_ends) {
    const LavProcess *process = run->process;
    const char *arguments[] = {
        "sh", "-c", "cd -- \"$1\" && exec /bin/sh -c \"$2\"", "sh", process->folder, process->command, NULL};
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    if (posix_spawn_file_actions_init(&files) != 0) return ENOMEM;
    int code = posix_spawnattr_init(&attributes);
    if (code == 0) {
        posix_spawnattr_setsigmask(&attributes, &none);
        posix_spawnattr_setsigdefault(&attributes, &all);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
        code = give_input(&files, process->input);
        if (code == 0) code = posix_spawn_file_actions_adddup2(&files, writing_ends[OUTPUT], STDOUT_FILENO);
        if (code == 0) code = posix_spawn_file_actions_adddup2(&files, writing_ends[COMPLAINTS], STDERR_FILENO);
        if (code == 0) code = posix_spawn(&run->id, "/bin/sh", &files, &attributes, (char **)arguments, environ);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&files);
    return code;
}

static bool start(Run *run) {
    int code = 0, writing_ends[CHANNELS];
    for (int i = 0; i < CHANNELS; i++) {
        int ends[2] = {-1, -1};
        if (pipe2(ends, O_CLOEXEC) != 0) code = errno;
        run->channels[i] = (struct pollfd){.fd = ends[0], .events = POLLIN};
        writing_ends[i] = ends[1];
    }
    if (code == 0) code = spawn(run, writing_ends);
    for (int i = 0; i < CHANNELS; i++)
        if (writing_ends[i] >= 0) close(writing_ends[i]);
    if (code == 0) return true;
    run->id = 0;
    run->end->failure = LAV_PHRASE(run->arena, "it can't be started: %s", strerror(code));
    return false;
}

static void note_complaint(Run *run, LavStr text) {
    if (text.length > COMPLAINT_KEPT) text = (LavStr){text.data + text.length - COMPLAINT_KEPT, COMPLAINT_KEPT};
    if (run->complaint_length > COMPLAINT_KEPT) {
        memmove(run->complaint, run->complaint + run->complaint_length - COMPLAINT_KEPT, COMPLAINT_KEPT);
        run->complaint_length = COMPLAINT_KEPT;
    }
    memcpy(run->complaint + run->complaint_length, text.data, text.length);
    run->complaint_length += text.length;
}

static LavStatus drain(Run *run, int channel, LavError **err) {
    char chunk[CHUNK];
    ssize_t got = read(run->channels[channel].fd, chunk, sizeof chunk);
    if (got < 0) return errno == EINTR ? LAV_OK : lav_fail_errno(err, "read its output", run->process->shown);
    if (got == 0) {
        close(run->channels[channel].fd);
        run->channels[channel].fd = -1;
    }
    if (channel == COMPLAINTS) {
        note_complaint(run, (LavStr){chunk, (size_t)got});
        return LAV_OK;
    }
    run->deadline = lav_now() + run->process->patience;
    return got ? run->process->take(run->process->context, (LavStr){chunk, (size_t)got}, err) : LAV_OK;
}

static LavStatus listen_for(Run *run, int wait, LavError **err) {
    LAV_TRY(lav_check_interrupt(run->process->monitor, err));
    if (poll(run->channels, CHANNELS, wait) <= 0) return LAV_OK;
    for (int i = 0; i < CHANNELS; i++)
        if (run->channels[i].revents) LAV_TRY(drain(run, i, err));
    return LAV_OK;
}

static LavStatus judge_end(Run *run, int status, LavError **err) {
    if (!WIFEXITED(status) || WEXITSTATUS(status) != 0)
        run->end->failure = LAV_PHRASE(run->arena, "it ended with %s %d", WIFEXITED(status) ? "status" : "signal",
                                       WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    return listen_for(run, 0, err);
}

static LavStatus follow(Run *run, LavError **err) {
    run->deadline = lav_now() + run->process->patience;
    do {
        int status;
        bool is_writing = run->channels[OUTPUT].fd >= 0;
        pid_t ended = is_writing ? 0 : waitpid(run->id, &status, WNOHANG);
        if (ended) {
            run->id = 0;
            return ended < 0 ? lav_fail_errno(err, "learn how it ended", run->process->shown)
                             : judge_end(run, status, err);
        }
        LAV_TRY(listen_for(run, is_writing ? LAV_GLANCE : 1, err));
    } while (lav_now() <= run->deadline);
    run->end->is_overdue = true;
    run->end->failure =
        LAV_PHRASE(run->arena, "it wrote nothing for %g s", (double)run->process->patience / LAV_SECOND);
    return LAV_OK;
}

LavStatus lav_process_run(LavArena *arena, const LavProcess *process, LavProcessEnd *out, LavError **err) {
    *out = (LavProcessEnd){0};
    Run run = {.arena = arena, .process = process, .end = out};
    out->was_started = start(&run);
    LavStatus st = out->was_started ? follow(&run, err) : LAV_OK;
    if (run.id) {
        kill(-run.id, SIGKILL);
        waitpid(run.id, NULL, 0);
    }
    for (int i = 0; i < CHANNELS; i++)
        if (run.channels[i].fd >= 0) close(run.channels[i].fd);
    LAV_TRY(st);
    out->complaint = lav_str_copy(arena, (LavStr){run.complaint, run.complaint_length});
    return lav_arena_status(arena, err);
}
