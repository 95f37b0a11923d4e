#include "cli/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>
#include <unistd.h>

#include "cli/console.h"

/* The alarm repeats, because each ends one wait on a pipe. Some work inside libraries hears nothing; the last alarm
 * ends that as a crash would, which the cache survives. */
enum { MICROSECONDS = 1000000, BETWEEN_ALARMS = MICROSECONDS / 10, MOST_ALARMS = 10 };

#define TIME_IS_UP "the query took longer than its timeout"

/* A handler has no other way to its context. */
static atomic_int caught, alarms;
static LavWorkspace *_Atomic watched;
static const char *_Atomic unfinished[2]; /* the output, and a datasheet */

static void stop_work(void) {
    int saved = errno;
    LavWorkspace *workspace = watched;
    if (workspace) lav_workspace_interrupt(workspace);
    for (size_t i = 0; i < COUNT(unfinished); i++) {
        const char *path = unfinished[i];
        if (path) unlink(path);
    }
    errno = saved;
}

static void on_signal(int number) {
    caught = number;
    stop_work();
}

static void on_alarm(int number) {
    static const char message[] = "lavish: error: " TIME_IS_UP "\n";
    (void)number;
    int count = ++alarms;
    stop_work();
    if (count < MOST_ALARMS) return;
    /* If standard error is blocked too, the next alarm breaks in here. */
    if (count == MOST_ALARMS) (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(OUTCOME_FAULT);
}

/* Without SA_RESTART, so that a wait for input ends too. */
static void handle(int number, void (*handler)(int), unsigned flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = (int)flags};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* What the parent ignores, as nohup does, stays ignored. */
static void catch_once(int number) {
    struct sigaction before;
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN) handle(number, on_signal, SA_RESETHAND);
}

void signals_catch(void) {
    catch_once(SIGINT);
    catch_once(SIGTERM);
    catch_once(SIGHUP);
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends us without a word, whatever the parent chose */
}

/* Each further write brings another. */
void signals_catch_closed_pipe(void) {
    handle(SIGPIPE, on_signal, 0);
}

void signals_set_timeout(double seconds) {
    int64_t wait = (int64_t)(seconds * MICROSECONDS) + 1;
    struct itimerval timer = {.it_value = {wait / MICROSECONDS, wait % MICROSECONDS},
                              .it_interval = {0, BETWEEN_ALARMS}};
    sigset_t alarm_only;
    sigemptyset(&alarm_only);
    sigaddset(&alarm_only, SIGALRM);
    handle(SIGALRM, on_alarm, SA_NODEFER);
    sigprocmask(SIG_UNBLOCK, &alarm_only, NULL);
    setitimer(ITIMER_REAL, &timer, NULL);
}

void signals_watch(LavWorkspace *workspace) {
    watched = workspace;
    if (workspace && signals_caught()) lav_workspace_interrupt(workspace);
}

void signals_note_unfinished(const char *path) {
    unfinished[unfinished[0] != NULL] = path;
}

void signals_note_finished(const char *path) {
    for (size_t i = 0; i < COUNT(unfinished); i++)
        if (unfinished[i] == path) unfinished[i] = NULL;
}

bool signals_caught(void) {
    return caught || alarms;
}

void signals_finish(bool failed) {
    if (caught == SIGPIPE) signal(SIGPIPE, SIG_DFL);
    if (caught) raise(caught);
    if (failed && alarms) {
        say_error(NULL, TIME_IS_UP);
        say_hint("Give --timeout more seconds, or ask for less. Wrappers that were read whole stay in the cache.");
    }
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
}
