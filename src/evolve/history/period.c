#include "evolve/history/period.h"

#include "base/suggest.h"
#include "base/words.h"
#include "evolve/history/pieces.h"

/* Which releases count */

static size_t newest_release(const LavSource *source) {
    return source->wrappers.count ? lav_newest_wrapper(source)->release : 0;
}

/* A source's name may have "=" too. */
static LavStatus find_source(LavArena *arena, const LavModel *model, const char *text, size_t *out, LavError **err) {
    const char *sign = text ? strchr(text, '=') : NULL;
    if (!sign || sign == text || !sign[1])
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Write SOURCE=VERSION, such as players=1.",
                        "--as-of cannot be \"%s\"", text ? text : "");
    LavSuggestion nearest = {.wanted = lav_str_copy(arena, (LavStr){text, (size_t)(sign - text)}).data};
    if (!nearest.wanted) return lav_fail_nomem(err);
    *out = LAV_NONE;
    LAV_EACH (source, model->sources) {
        if (lav_starts_with(text, source->name) && text[strlen(source->name)] == '=') *out = source_index;
        lav_suggest(&nearest, source->name, source->name);
        LAV_EACH (wrapper, source->wrappers) lav_suggest(&nearest, wrapper->id.name, source->name);
    }
    if (*out != LAV_NONE) return LAV_OK;
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE,
                    lav_suggestion_hint(arena, &nearest, "`lavish show` lists the sources."),
                    "the workspace has no source %s", nearest.wanted);
}

static LavStatus find_release(LavArena *arena, const LavSource *source, const char *version, size_t *out,
                              LavError **err) {
    LAV_EACH (wrapper, source->wrappers)
        if (strcmp(wrapper->version, version) == 0) return *out = wrapper->release, LAV_OK;
    LavSuggestion nearest = {.wanted = version + (*version == 'v' && version[1])};
    LavTexts versions = {0};
    LAV_EACH (wrapper, source->wrappers) lav_texts_add_new(arena, &versions, wrapper->version);
    LAV_EACH (known, versions) lav_suggest(&nearest, known, known);
    const char *guess = nearest.best ? lav_format(arena, "Did you mean %s? ", nearest.best) : "";
    const char *hint =
        lav_format(arena, "%sIt has %s.", lav_or_empty(guess), lav_or_empty(lav_joined(arena, versions)));
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, hint, "%s has no version %s", source->name, version);
}

/* Fills `newest`, which is parallel to the sources. */
static LavStatus read_as_of(LavArena *arena, const LavPeriodJob *job, size_t *newest, LavError **err) {
    LAV_EACH (source, job->model->sources) newest[source_index] = LAV_NONE;
    LAV_EACH (text, job->as_of) {
        size_t at, release;
        LAV_TRY(find_source(arena, job->model, text, &at, err));
        const LavSource *source = job->model->sources.items[at];
        LAV_TRY(find_release(arena, source, text + strlen(source->name) + 1, &release, err));
        if (newest[at] != LAV_NONE && newest[at] != release)
            return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Keep one of them.", "--as-of gives %s two versions",
                            source->name);
        newest[at] = release;
    }
    LAV_EACH (source, job->model->sources)
        if (newest[source_index] == LAV_NONE) newest[source_index] = newest_release(source);
    return LAV_OK;
}

/* Wrappers whose documents have changed under them */

static const char *steps_of(LavArena *arena, const LavWrapper *wrapper, const LavAttribute *attribute) {
    LavTexts variables = lav_wrapper_variables(arena, wrapper);
    LavBuf steps = {0};
    if (attribute->expr && !lav_arena_failed(arena))
        lav_expr_write(&steps, attribute->expr, variables.items, &(LavPrefixes){0});
    LAV_EACH (pair, attribute->recode)
        lav_buf_printf(&steps, "\n%.*s\n%.*s", LAV_STR_ARGS(pair.from), LAV_STR_ARGS(pair.to));
    LAV_EACH (format, attribute->date_formats) lav_buf_printf(&steps, "\n%s", format);
    return lav_buf_finish(&steps, arena);
}

/* As when metres have become centimetres: the older one would still fit, and be wrong. */
static bool reads_otherwise(LavArena *arena, const LavWrapper *older, const LavWrapper *later) {
    LAV_EACH (ours, older->attributes) {
        LAV_EACH (theirs, later->attributes)
            if (ours->feature && ours->feature == theirs->feature && lav_path_read_by(older, ours) &&
                lav_same_text(lav_path_read_by(older, ours), lav_path_read_by(later, theirs)) &&
                !lav_same_text(steps_of(arena, older, ours), steps_of(arena, later, theirs)))
                return true;
    }
    return false;
}

typedef struct {
    bool is_succeeded; /* a newer release that counts has had its one document since */
    bool is_followed;  /* one that does not count reads the same place */
    bool is_misled;    /* and takes it to mean something else */
} Succession;

static Succession succession_of(LavArena *arena, const LavWrapper *wrapper, LavPeriod period) {
    Succession succession = {0};
    LAV_EACH (each, wrapper->source->wrappers) {
        const LavWrapper *heir = lav_as_written(each);
        if (heir->release <= wrapper->release || !lav_is_heir(heir, wrapper)) continue;
        succession.is_succeeded |= heir->release <= period.newest && !lav_has_series(wrapper);
        succession.is_followed |= heir->release > period.newest;
        succession.is_misled |= heir->release > period.newest && reads_otherwise(arena, wrapper, heir);
    }
    return succession;
}

typedef struct {
    LavArena *arena;
    const LavPeriodJob *job;
    LavFetcher *fetcher;
    LavPasts pasts;
} Recall;

static void warn_of_stand_in(const Recall *r, const LavWrapper *wrapper) {
    const char *name = lav_shell_word(r->arena, wrapper->id.name);
    lav_warn(r->job->monitor, LAV_ERR_DRIFT, wrapper->id.where,
             name ? lav_format(r->arena, "Only this copy of the workspace has them, until `lavish freeze %s`.", name)
                  : NULL,
             "%s answers from its last good rows, since its source has changed", wrapper->id.name);
}

static LavStatus recall(Recall *r, const LavWrapper *wrapper, LavPeriod period, LavError **err) {
    Succession succession = succession_of(r->arena, wrapper, period);
    LavPastJob job = {r->job->model, wrapper, r->job->monitor, .takes_changes = true,
                      .releases = succession.is_misled ? 0 : period.newest + 1};
    LavPast *past;
    job.trusts_values = !succession.is_followed || (lav_has_series(wrapper) && !succession.is_misled);
    if (wrapper->thawed || succession.is_succeeded) return LAV_OK;
    /* Its copy may be from before the change. A failure is the query's to report, if it needs the wrapper. */
    if (succession.is_followed) LAV_TRY(lav_fetcher_run(r->fetcher, (LavWrappers){&wrapper, 1, 1}, err));
    LAV_TRY(lav_past_find(r->arena, &job, &past, err));
    bool is_lost = lav_past_standing(past) == LAV_PAST_LOST;
    if (is_lost || past->spoilt.count || (succession.is_misled && past->ceded)) LAV_PUSH(r->arena, &r->pasts, past);
    if (is_lost) warn_of_stand_in(r, wrapper);
    if (!past->pieces.count && (past->spoilt.count || (past->passed_over && !lav_has_series(wrapper))))
        lav_warn(r->job->monitor, LAV_ERR_DRIFT, wrapper->id.where,
                 "A wrapper that is frozen before its source changes keeps them.",
                 "%s has no rows: its source has changed, and none were kept", wrapper->id.name);
    return lav_arena_status(r->arena, err);
}

LavStatus lav_period_model(LavArena *arena, const LavPeriodJob *job, const LavModel **out, LavError **err) {
    const LavModel *model = *out = job->model;
    size_t *newest = LAV_NEW_ARRAY(arena, size_t, model->sources.count);
    Recall r = {arena, job, .fetcher = lav_fetcher_new(arena, model, job->fetching, job->monitor)};
    LavView view = {0};
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(read_as_of(arena, job, newest, err));
    LAV_EACH (source, model->sources) {
        LavPeriod period = {source->name, job->current ? newest[source_index] : 0, newest[source_index]};
        bool has_later = period.newest < newest_release(source);
        if (period.oldest || has_later) LAV_PUSH(arena, &view.periods, period);
        LAV_EACH (wrapper, source->wrappers)
            if (has_later && wrapper->release >= period.oldest && wrapper->release <= period.newest)
                LAV_TRY(recall(&r, wrapper, period, err));
    }
    LAV_TRY(lav_arena_status(arena, err));
    return view.periods.count ? lav_past_model(arena, model->root, view, r.pasts, out, err) : LAV_OK;
}
