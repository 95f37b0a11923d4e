#include "cli/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

/* A handler has no other way to its context. */
static atomic_int caught;
static LavWorkspace *_Atomic watched;
static const char *_Atomic unfinished;

static void on_signal(int number) {
    int saved = errno;
    LavWorkspace *workspace = watched;
    const char *path = unfinished;
    caught = number;
    if (workspace) lav_workspace_interrupt(workspace);
    if (path) unlink(path);
    errno = saved;
}

/* Without SA_RESTART, so that a wait for input ends too. What the parent ignores, as nohup does, stays ignored. */
static void catch_once(int number) {
    struct sigaction before, action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
    sigemptyset(&action.sa_mask);
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN) sigaction(number, &action, NULL);
}

void signals_catch(void) {
    catch_once(SIGINT);
    catch_once(SIGTERM);
    catch_once(SIGHUP);
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends us without a word, whatever the parent chose */
}

void signals_watch(LavWorkspace *workspace) {
    watched = workspace;
    if (workspace && caught) lav_workspace_interrupt(workspace);
}

void signals_remove(const char *path) {
    unfinished = path;
}

bool signals_caught(void) {
    return caught != 0;
}

void signals_resend(void) {
    if (caught) raise(caught);
}
