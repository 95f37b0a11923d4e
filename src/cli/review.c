#include "cli/review.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/ask.h"

typedef enum { ANSWER_SKIP, ANSWER_YES, ANSWER_NO, ANSWER_QUIT, ANSWER_BACK } Answer;

static const char *const answers[] = {"skip", "yes", "no", "quit", "back"};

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

static Answer ask(const Review *r, size_t index) {
    char question[96];
    snprintf(question, sizeof question, "(%zu/%zu) The same? [y]es, [n]o, [s]kip, %s[q]uit: ", index + 1, r->count,
             index ? "[b]ack, " : "");
    Answer answer =
        (Answer)ask_user(r->session->out, question, answers, index ? COUNT(answers) : ANSWER_BACK, ANSWER_QUIT);
    fputc('\n', r->session->out);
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
    Outcome outcome = gather_questions(&r, opts);
    if (outcome == OUTCOME_DONE) {
        outcome = ask_all(&r);
        sum_up(&r);
    }
    free(r.questions);
    return outcome;
}
