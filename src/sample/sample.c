#include "sample/sample.h"

#include <inttypes.h>

#include "base/words.h"
#include "engine/run/answer.h"
#include "sample/choose.h"
#include "sample/datasheet.h"

/* What is said of it */

static const char *method_of(const LavSampling *s) {
    if (s->obstacle) return "a reservoir over the full answer";
    return lav_urn_has_blanks(s->strata.urn) ? "join weights with rejection" : "exact join weights";
}

static void put_size(LavJsonPen *pen, LavArena *arena, LavStratumSize size) {
    if (size.is_exact) {
        lav_json_put_raw(pen, "answer_rows", lav_weight_text(arena, size.estimate));
        return;
    }
    lav_json_begin(pen, "estimated_answer_rows", '{');
    lav_json_put_raw(pen, "estimate", lav_weight_text(arena, size.estimate));
    lav_json_put_raw(pen, "low", lav_weight_text(arena, size.low));
    lav_json_put_raw(pen, "high", lav_weight_text(arena, size.high));
    lav_json_end(pen, '}');
}

/* An estimate is given only if it is good to a fifth or so. */
static const char *size_in_words(LavArena *arena, LavStratumSize size) {
    if (size.is_exact) return lav_weight_text(arena, size.estimate);
    bool is_close = 2 * size.high < 3 * size.low;
    return LAV_PHRASE(arena, "%s %s", is_close ? "about" : "at most about",
                      lav_weight_text(arena, is_close ? size.estimate : size.high));
}

static void put_groups(LavJsonPen *pen, LavSampling *s) {
    const LavSampleOptions *opts = &s->job.opts;
    bool is_equal = !opts->at_least && opts->allocation == LAV_ALLOCATION_EQUAL;
    lav_json_put_text(pen, "allocation", is_equal ? "equal" : "proportional");
    if (opts->at_least) lav_json_put_count(pen, "at_least", opts->at_least);
    lav_json_begin(pen, "groups", '[');
    LAV_EACH (stratum, s->strata.sorted) {
        const LavTerm *terms = stratum->quota ? lav_stratum_terms(s, stratum) : NULL;
        if (!terms) continue;
        lav_json_begin(pen, NULL, '{');
        lav_json_begin(pen, "values", '[');
        for (size_t i = 0; i < s->by.count; i++) lav_json_put_str(pen, NULL, terms[i].text);
        lav_json_end(pen, ']');
        lav_json_put_count(pen, "rows", stratum->quota);
        LavStratumSize size = lav_stratum_size(&s->strata, stratum);
        if (size.is_exact) put_size(pen, s->arena, size);
        lav_json_end(pen, '}');
    }
    lav_json_end(pen, ']');
}

static const char *write_datasheet(LavSampling *s, const LavRows *rows, size_t count, LavStratumSize size) {
    const LavSampleJob *job = &s->job;
    LavBuf text = {0};
    LavDatasheetHead head = {"sample", method_of(s), job->sparql, job->opts.seed, count, .by = s->by_names};
    for (size_t i = 0; i < rows->width; i++) LAV_PUSH(s->arena, &head.columns, rows->names[i]);
    LavJsonPen pen = lav_datasheet_begin(&text, &head);
    lav_json_put_flag(&pen, "with_replacement", !job->opts.distinct);
    put_size(&pen, s->arena, size);
    if (s->by.count) put_groups(&pen, s);
    lav_json_put_text(&pen, "conflicts", s->request.options.conflicts == LAV_CONFLICTS_KEEP ? "keep" : "latest");
    lav_datasheet_releases(&pen, "sources", rows->releases);
    return lav_datasheet_finish(&pen, s->arena);
}

static void say_how(const LavSampling *s, size_t count, LavStratumSize size) {
    const LavSampleOptions *opts = &s->job.opts;
    const LavMonitor *monitor = s->request.monitor;
    bool lacks_groups = false;
    LAV_EACH (stratum, s->strata.sorted) lacks_groups |= !stratum->quota && lav_stratum_size(&s->strata, stratum).high;
    if (!count) {
        lav_warn(monitor, LAV_OK, LAV_NOWHERE, NULL, "the answer is empty, and so is the sample");
        return;
    }
    if (count < opts->rows)
        lav_warn(monitor, LAV_ERR_QUERY, LAV_NOWHERE, NULL, "the answer has only %s, and the sample has them all",
                 lav_amount(s->arena, count, "row"));
    if (lacks_groups && opts->allocation == LAV_ALLOCATION_EQUAL)
        lav_warn(monitor, LAV_ERR_QUERY, LAV_NOWHERE, "Raise -n to have them all.",
                 "there are more groups than rows, so some were chosen at random");
    lav_warn(monitor, LAV_OK, LAV_NOWHERE, NULL, "%s of %s, by %s, with --seed %" PRIu64,
             lav_amount(s->arena, count, "row"), size_in_words(s->arena, size), method_of(s), opts->seed);
}

/* Its rows */

typedef struct {
    LavCursor cursor; /* first, so that a pointer to it is one to the whole */
    const LavStrata *strata;
    LavRowNumbers numbers;
    size_t next;
    LavValue *row;
} Chosen;

static LavStatus next_row(LavCursor *cursor, const LavValue **row, LavError **err) {
    Chosen *chosen = (Chosen *)cursor;
    const LavStrata *strata = chosen->strata;
    if ((*row = chosen->next < chosen->numbers.count ? chosen->row : NULL))
        lav_unpack_values(lav_packed_row(&strata->rows, chosen->numbers.items[chosen->next++]), chosen->row,
                          strata->width);
    return lav_check_interrupt(strata->monitor, err);
}

/* On success, the rows own the sampling. */
static LavStatus hand_over(LavSampling *s, LavRowNumbers numbers, LavRows **out, LavError **err) {
    Chosen chosen = {{next_row}, &s->strata, numbers, .row = LAV_NEW_ARRAY(s->arena, LavValue, s->strata.width + 1)};
    LavCursor *cursor = chosen.row ? lav_memdup(s->arena, &chosen, sizeof chosen) : NULL;
    LavRows *rows;
    LavStratumSize size;
    if (!cursor) return lav_fail_nomem(err);
    LAV_TRY(lav_answer_over(s->arena, &s->request, &s->prepared, cursor, &rows, err));
    LAV_TRY(lav_strata_total(&s->strata, &size, err));
    rows->datasheet = write_datasheet(s, rows, numbers.count, size);
    say_how(s, numbers.count, size);
    LAV_TRY(lav_arena_status(s->arena, err));
    *out = rows;
    return LAV_OK;
}

/* `*out` stays NULL if drawing was hopeless. */
static LavStatus attempt(const LavSampleJob *job, const char *obstacle, LavRows **out, LavError **err) {
    LavSampling *s;
    LavRowNumbers numbers;
    LAV_TRY(lav_sampling_start(job, job->opts.rows ? job->opts.rows : job->opts.at_least, obstacle, &s, err));
    LavStatus st = lav_choose_rows(&s->strata, &job->opts, &numbers, err);
    if (st == LAV_OK && !s->strata.is_hopeless) st = hand_over(s, numbers, out, err);
    if (!*out) lav_arena_free(s->arena);
    return st;
}

LavStatus lav_sample_answer(const LavSampleJob *job, LavRows **out, LavError **err) {
    *out = NULL;
    LAV_TRY(attempt(job, NULL, out, err));
    return *out ? LAV_OK : attempt(job, "rejects nearly all the rows that are drawn", out, err);
}
