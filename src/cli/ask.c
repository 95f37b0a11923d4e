#include "cli/ask.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/signals.h"

/* `count` if it is none of them. */
static size_t find_answer(const char *line, const char *const *answers, size_t count) {
    line += strspn(line, " \t");
    size_t length = strlen(line), index = 0;
    while (length && isspace((unsigned char)line[length - 1])) length--;
    while (index < count && (!length || strncasecmp(line, answers[index], length) != 0)) index++;
    return index;
}

/* False if a signal comes first. */
static bool await_input(void) {
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (!signals_caught() && ppoll(&input, 1, NULL, &before) < 0 && errno == EINTR) continue;
    sigprocmask(SIG_SETMASK, &before, NULL);
    return !signals_caught();
}

size_t ask_user(FILE *out, const char *question, const char *const *answers, size_t count, size_t otherwise) {
    char *line = NULL;
    size_t size = 0, answer = count;
    setvbuf(stdin, NULL, _IONBF, 0); /* so that what is typed ahead still shows as input */
    while (answer == count) {
        fprintf(out, "\n%s", question);
        fflush(out);
        if (!await_input() || getline(&line, &size, stdin) < 0) break;
        answer = find_answer(line, answers, count);
    }
    free(line);
    if (answer < count) return answer;
    fputc('\n', out);
    return otherwise;
}
