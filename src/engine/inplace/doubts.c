#include "engine/inplace/doubts.h"

#include "base/clock.h"
#include "base/file.h"
#include "catalog/folder.h"
#include "engine/inplace/census.h"
#include "source/fetch/coder.h"

typedef struct {
    uint64_t question, stamp;
    int64_t time;
    uint64_t value;
} Answer;
typedef LAV_VEC(Answer) Answers;

uint64_t lav_doubted_value(LavDoubts *doubts, const char *aggregate) {
    LAV_EACH (doubt, doubts->all)
        if (lav_same_text(doubt.question, aggregate)) return doubt.answer;
    LAV_PUSH(doubts->arena, &doubts->all, (LavDoubt){.question = aggregate});
    return 0;
}

bool lav_some_row(LavDoubts *doubts, const char *condition) {
    if (condition && doubts->table->needs_census)
        condition = LAV_PHRASE(doubts->arena, "count(CASE WHEN %s THEN 1 END)", condition);
    return condition && lav_doubted_value(doubts, condition);
}

LavOpenDoubts lav_open_doubts(const LavDoubts *doubts) {
    LavOpenDoubts open = {0};
    LAV_EACH (doubt, doubts->all)
        if (!doubt.is_settled) LAV_PUSH(doubts->arena, &open, &doubts->all.items[doubt_index]);
    return open;
}

/* Asking */

/* One scan serves all, or else the columns' indexes do. */
static const char *question_of(const LavDoubts *doubts, LavOpenDoubts open) {
    LavBuf sql = {0};
    LAV_EACH (doubt, open)
        lav_buf_printf(&sql, "%s CASE WHEN %s THEN 1 ELSE 0 END", doubt_index ? "," : "SELECT", doubt->question);
    lav_buf_printf(&sql, " FROM %s", doubts->table->from);
    LAV_EACH (doubt, open) lav_buf_printf(&sql, " %s (%s)", doubt_index ? "OR" : "WHERE", doubt->question);
    lav_buf_puts(&sql, " LIMIT 1");
    return lav_buf_finish(&sql, doubts->arena);
}

/* A row settles those that it meets, and the lack of one settles all. */
static LavStatus ask(const LavDoubts *doubts, LavOpenDoubts open, LavError **err) {
    const char *sql = question_of(doubts, open);
    LavDomains flags = {0};
    LAV_EACH (doubt, open) LAV_PUSH(doubts->arena, &flags, (LavDomain){.kind = LAV_DOMAIN_INTEGER});
    LAV_TRY(lav_arena_status(doubts->arena, err));
    LavCursor *rows;
    const LavValue *row;
    LAV_TRY(doubts->backend->run(doubts->backend, sql, flags, &rows, err));
    LAV_TRY(rows->next(rows, &row, err));
    LAV_EACH (doubt, open) {
        doubt->answer = row && row[doubt_index].integer;
        doubt->is_settled = !row || doubt->answer;
    }
    while (row) LAV_TRY(rows->next(rows, &row, err));
    return LAV_OK;
}

/* Remembering. Where that fails, the server is only asked again. */

static const char *path_of(const LavDoubts *doubts) {
    const char *folder;
    if ((!doubts->table->stamp && !doubts->max_age) ||
        lav_cache_folder(doubts->arena, doubts->root, &folder, NULL) != LAV_OK)
        return NULL;
    uint64_t hash = lav_hash(doubts->identity, lav_str(doubts->table->from));
    return lav_path_join(doubts->arena, folder, lav_state_name(doubts->arena, "answers", hash));
}

static void code_answers(LavCoder *coder, Answers *answers) {
    LAV_CODE_EACH (coder, answer, *answers) {
        answer->question = lav_code_word(coder, answer->question);
        answer->value = lav_code_word(coder, answer->value);
        answer->stamp = lav_code_word(coder, answer->stamp);
        answer->time = (int64_t)lav_code_word(coder, (uint64_t)answer->time);
    }
}

static uint64_t stamp_of(const LavDoubts *doubts) {
    return doubts->table->needs_census ? doubts->size_stamp : doubts->table->stamp;
}

/* That some row meets a condition only makes a plan more careful, so it can do no harm once it is out of date. */
static bool still_holds(const LavDoubts *doubts, Answer answer) {
    int64_t age = lav_wall_time() - answer.time;
    bool is_young = age >= 0 && age < doubts->max_age;
    bool is_same = answer.stamp && answer.stamp == stamp_of(doubts);
    return doubts->table->needs_census ? is_same && is_young : is_same || (is_young && answer.value);
}

static Answers recall(const LavDoubts *doubts, const char *path) {
    LavCoder coder = {.arena = doubts->arena};
    Answers kept = {0}, valid = {0};
    if (path && !doubts->asks_again && lav_file_read(doubts->arena, path, &coder.rest, NULL) == LAV_OK)
        code_answers(&coder, &kept);
    LAV_EACH (answer, kept)
        if (still_holds(doubts, answer)) LAV_PUSH(doubts->arena, &valid, answer);
    return valid;
}

static uint64_t hash_of(const LavDoubt *doubt) {
    return lav_hash(0, lav_str(doubt->question));
}

/* Gives those that are still open. */
static LavOpenDoubts settle_from_memory(const LavDoubts *doubts) {
    LavOpenDoubts open = lav_open_doubts(doubts);
    Answers answers = open.count ? recall(doubts, path_of(doubts)) : (Answers){0};
    LAV_EACH (doubt, open) {
        LAV_EACH (answer, answers)
            if (answer.question == hash_of(doubt)) *doubt = (LavDoubt){doubt->question, true, answer.value};
    }
    return lav_open_doubts(doubts);
}

static void remember(const LavDoubts *doubts, LavOpenDoubts asked, int64_t time) {
    const char *path = asked.count ? path_of(doubts) : NULL;
    if (!path) return;
    Answers answers = recall(doubts, path);
    LAV_EACH (doubt, asked)
        LAV_PUSH(doubts->arena, &answers, (Answer){hash_of(doubt), stamp_of(doubts), time, doubt->answer});
    LavBuf bytes = {0};
    code_answers(&(LavCoder){.out = &bytes}, &answers);
    if (!bytes.failed) lav_file_replace(path, lav_buf_str(&bytes), NULL);
    lav_buf_free(&bytes);
}

/* Settling */

/* Counting reads no column, and shows whether rows have come or gone since a census was taken. */
static LavStatus stamp_by_size(LavArena *arena, LavDoubtsList list, LavError **err) {
    LavDoubtsList stamped = {0}, counts = {0};
    LAV_EACH (doubts, list) {
        if (!doubts->max_age || doubts->size_stamp) continue;
        LavDoubts *count = LAV_NEW(arena, LavDoubts);
        if (!count || !LAV_PUSH(arena, &counts, count) || !LAV_PUSH(arena, &stamped, doubts))
            return lav_fail_nomem(err);
        *count = (LavDoubts){.arena = arena, .backend = doubts->backend, .table = doubts->table};
        lav_census_rows(count);
    }
    LAV_TRY(lav_take_census(counts, err));
    LAV_EACH (doubts, stamped) doubts->size_stamp = 1 + lav_census_rows(counts.items[doubts_index]);
    return LAV_OK;
}

LavStatus lav_doubts_settle_together(LavDoubtsList list, LavError **err) {
    if (!list.count) return LAV_OK;
    LavArena *arena = list.items[0]->arena;
    LavOpenDoubts *asked = LAV_NEW_ARRAY(arena, LavOpenDoubts, list.count);
    int64_t now = lav_wall_time();
    if (!asked) return lav_fail_nomem(err);
    LAV_TRY(stamp_by_size(arena, list, err));
    LAV_EACH (doubts, list) asked[doubts_index] = settle_from_memory(doubts);
    LAV_TRY(lav_take_census(list, err));
    LAV_EACH (doubts, list) remember(doubts, asked[doubts_index], now);
    return lav_arena_status(arena, err);
}

static LavStatus settle(LavDoubts *doubts, LavError **err) {
    if (doubts->table->needs_census) return lav_doubts_settle_together((LavDoubtsList){&doubts, 1, 1}, err);
    LavOpenDoubts asked = settle_from_memory(doubts);
    int64_t now = lav_wall_time();
    for (LavOpenDoubts left = asked; left.count; left = lav_open_doubts(doubts)) LAV_TRY(ask(doubts, left, err));
    remember(doubts, asked, now);
    return lav_arena_status(doubts->arena, err);
}

LavStatus lav_doubts_settle(LavDoubts *doubts, bool *were_right, LavError **err) {
    LavOpenDoubts open = lav_open_doubts(doubts);
    LAV_TRY(lav_arena_status(doubts->arena, err));
    if (open.count) LAV_TRY(settle(doubts, err));
    *were_right = true;
    LAV_EACH (doubt, open) *were_right &= !doubt->answer;
    return LAV_OK;
}
