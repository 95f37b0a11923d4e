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

static LavStratumSize whole_size(const LavStrata *strata) {
    LavStratumSize whole = {.is_exact = true};
    LAV_EACH (stratum, strata->sorted) {
        LavStratumSize size = lav_stratum_size(strata, stratum);
        whole.estimate += size.estimate;
        whole.is_exact &= size.is_exact;
    }
    return whole;
}

static void put_size(LavJsonPen *pen, LavArena *arena, LavStratumSize size) {
    lav_json_put_raw(pen, size.is_exact ? "answer_rows" : "estimated_answer_rows",
                     lav_weight_text(arena, size.estimate));
}

static bool has_rows(const LavStrata *strata, const LavStratum *stratum) {
    return lav_stratum_size(strata, stratum).estimate > 0;
}

static void put_groups(LavJsonPen *pen, LavSampling *s) {
    const LavSampleOptions *opts = &s->job->opts;
    bool is_equal = !opts->at_least && opts->allocation == LAV_ALLOCATION_EQUAL;
    lav_json_put_text(pen, "allocation", is_equal ? "equal" : "proportional");
    if (opts->at_least) lav_json_put_count(pen, "at_least", opts->at_least);
    lav_json_begin(pen, "groups", '[');
    LAV_EACH (stratum, s->strata.sorted) {
        const LavTerm *terms = stratum->quota ? lav_stratum_terms(s, s->arena, stratum) : NULL;
        if (!terms) continue;
        lav_json_begin(pen, NULL, '{');
        lav_json_begin(pen, "values", '[');
        for (size_t i = 0; i < s->by.count; i++) lav_json_put_str(pen, NULL, terms[i].text);
        lav_json_end(pen, ']');
        lav_json_put_count(pen, "rows", stratum->quota);
        put_size(pen, s->arena, lav_stratum_size(&s->strata, stratum));
        lav_json_end(pen, '}');
    }
    lav_json_end(pen, ']');
}

static const char *write_datasheet(LavSampling *s, const LavRows *rows, size_t count) {
    const LavSampleJob *job = s->job;
    LavBuf text = {0};
    LavDatasheetHead head = {"sample", method_of(s), job->sparql, job->opts.seed, count, .by = s->by_names};
    for (size_t i = 0; i < rows->width; i++) LAV_PUSH(s->arena, &head.columns, rows->names[i]);
    LavJsonPen pen = lav_datasheet_begin(&text, &head);
    lav_json_put_flag(&pen, "with_replacement", !job->opts.distinct);
    put_size(&pen, s->arena, whole_size(&s->strata));
    if (s->by.count) put_groups(&pen, s);
    lav_json_put_text(&pen, "conflicts", s->request.options.conflicts == LAV_CONFLICTS_KEEP ? "keep" : "latest");
    lav_datasheet_releases(&pen, "sources", rows->releases);
    return lav_datasheet_finish(&pen, s->arena);
}

static void say_how(const LavSampling *s, size_t count) {
    const LavSampleOptions *opts = &s->job->opts;
    const LavMonitor *monitor = s->request.monitor;
    LavStratumSize size = whole_size(&s->strata);
    size_t groups = 0, left_out = 0;
    LAV_EACH (stratum, s->strata.sorted) {
        groups += has_rows(&s->strata, stratum);
        left_out += has_rows(&s->strata, stratum) && !stratum->quota;
    }
    if (!count) {
        lav_warn(monitor, LAV_OK, LAV_NOWHERE, NULL, "the answer is empty, and so is the sample");
        return;
    }
    if (count < opts->rows)
        lav_warn(monitor, LAV_ERR_QUERY, LAV_NOWHERE, NULL, "the answer has only %s, and the sample has them all",
                 lav_amount(s->arena, count, "row"));
    if (left_out && opts->allocation == LAV_ALLOCATION_EQUAL)
        lav_warn(monitor, LAV_ERR_QUERY, LAV_NOWHERE, "Raise -n.", "the sample has no row of %zu of the %zu groups",
                 left_out, groups);
    lav_warn(monitor, LAV_OK, LAV_NOWHERE, NULL, "%s of %s%s, by %s, with --seed %" PRIu64,
             lav_amount(s->arena, count, "row"), size.is_exact ? "" : "about ",
             lav_weight_text(s->arena, size.estimate), method_of(s), opts->seed);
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
    if (!cursor) return lav_fail_nomem(err);
    LAV_TRY(lav_answer_over(s->arena, &s->request, &s->prepared, cursor, &rows, err));
    rows->datasheet = write_datasheet(s, rows, numbers.count);
    say_how(s, numbers.count);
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
