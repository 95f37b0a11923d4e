#include "cli/review.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/signals.h"

typedef enum { ANSWER_SKIP, ANSWER_YES, ANSWER_NO, ANSWER_BACK, ANSWER_QUIT } Answer;

static const char *const answers[] = {"skip", "yes", "no", "back", "quit"};

typedef struct {
    char id[32];
    Answer answer; /* the last that was saved */
} Question;

typedef struct {
    Session *session;
    LavLinks *links;
    Question *questions;
    size_t count, capacity;
} Review;

bool review_is_possible(const Session *session) {
    return isatty(STDIN_FILENO) && isatty(fileno(session->out));
}

static bool add_question(Review *r, const LavRows *rows) {
    if (r->count == r->capacity) {
        r->capacity = 2 * r->capacity + 64;
        Question *more = realloc(r->questions, r->capacity * sizeof *more);
        if (!more) return false;
        r->questions = more;
    }
    size_t length;
    const char *id = lav_rows_text(rows, 0, &length);
    Question *question = &r->questions[r->count++];
    question->answer = ANSWER_SKIP;
    snprintf(question->id, sizeof question->id, "%.*s", (int)length, id);
    return true;
}

static Outcome gather_questions(Review *r, const LavLinkOptions *opts) {
    LavRows *rows = NULL;
    bool found = true, has_room = true;
    LavStatus st = lav_links_list(r->links, opts, &rows, &r->session->errors);
    while (st == LAV_OK && found && has_room) {
        st = lav_rows_next(rows, &found, &r->session->errors);
        if (st == LAV_OK && found) has_room = add_question(r, rows);
    }
    lav_rows_free(rows);
    return has_room ? session_outcome(r->session, st) : out_of_memory();
}

/* Any beginning of an answer will do. */
static bool read_answer(const char *line, Answer *out) {
    line += strspn(line, " \t");
    size_t length = strlen(line);
    while (length && isspace((unsigned char)line[length - 1])) length--;
    for (*out = 0; length && *out < COUNT(answers); ++*out)
        if (strncasecmp(line, answers[*out], length) == 0) return true;
    return false;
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

static Answer ask(const Review *r, size_t index) {
    FILE *out = r->session->out;
    char *line = NULL;
    size_t size = 0;
    Answer answer;
    do {
        fprintf(out, "\n(%zu/%zu) The same? [y]es, [n]o, [s]kip, %s[q]uit: ", index + 1, r->count,
                index ? "[b]ack, " : "");
        fflush(out);
        if (!await_input() || getline(&line, &size, stdin) < 0) {
            fputc('\n', out);
            answer = ANSWER_QUIT;
            break;
        }
    } while (!read_answer(line, &answer) || (answer == ANSWER_BACK && !index));
    free(line);
    fputc('\n', out);
    return answer;
}

/* Ctrl-C waits until the answer is safe. */
static LavStatus save(const Review *r, const char *id, Answer answer) {
    sigset_t interrupt, before;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    sigprocmask(SIG_BLOCK, &interrupt, &before);
    LavLinkState verdict = answer == ANSWER_YES ? LAV_LINK_ACCEPTED : LAV_LINK_REJECTED;
    LavStatus st = lav_links_decide(r->links, verdict, &id, 1, NULL, &r->session->errors);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return st;
}

/* A link that another command has withdrawn is passed over, and one that can't be so decided is asked about again. */
static Outcome ask_all(const Review *r) {
    Session *session = r->session;
    for (size_t index = 0; index < r->count;) {
        Question *question = &r->questions[index];
        const char *id = question->id;
        LavStatus st = lav_links_describe(r->links, &id, 1, session->out, &session->errors);
        Answer answer = st == LAV_OK ? ask(r, index) : ANSWER_SKIP;
        if (answer == ANSWER_QUIT) break;
        if ((answer == ANSWER_YES || answer == ANSWER_NO) && (st = save(r, id, answer)) == LAV_OK)
            question->answer = answer;
        Outcome outcome = session_outcome(session, st);
        if (st == LAV_ERR_MAPPING && answer != ANSWER_SKIP) continue;
        if (st != LAV_OK && st != LAV_ERR_QUERY) return outcome;
        index = answer == ANSWER_BACK ? index - 1 : index + 1;
    }
    return OUTCOME_DONE;
}

static void sum_up(const Review *r) {
    size_t counts[COUNT(answers)] = {0};
    for (size_t i = 0; i < r->count; i++) counts[r->questions[i].answer]++;
    if (r->count) {
        fprintf(r->session->out, "%zu accepted, %zu rejected, %zu left as they were.\n", counts[ANSWER_YES],
                counts[ANSWER_NO], counts[ANSWER_SKIP]);
    } else {
        fputs("There are no links to review. `lavish links propose` looks for some.\n", r->session->out);
    }
}

Outcome review_links(Session *session, LavLinks *links, const LavLinkOptions *opts) {
    Review r = {.session = session, .links = links};
    setvbuf(stdin, NULL, _IONBF, 0); /* so that what is typed ahead still shows as input */
    Outcome outcome = gather_questions(&r, opts);
    if (outcome == OUTCOME_DONE) {
        outcome = ask_all(&r);
        sum_up(&r);
    }
    free(r.questions);
    return outcome;
}
