#include "evolve/wrap/stream.h"

#include "engine/load/reach.h"
#include "engine/load/sorted.h"
#include "evolve/wrap/earlier.h"
#include "evolve/wrap/settings.h"

/* Which records */

typedef struct {
    LavDocuments drifted, others;
} Excerpts;

/* The releases that would contest its records, the oldest first. */
static LavStatus find_rivals(const LavWrapJob *job, LavDocument stream, LavWrappers *out, LavError **err) {
    LavWrappers earlier = lav_earlier_wrappers(job);
    for (size_t i = earlier.count; i-- > 0;) {
        const LavWrapper *wrapper = lav_as_written(earlier.items[i]);
        LavDocuments allowed = {0};
        if (lav_is_stream(wrapper->remote, &stream))
            LAV_TRY(lav_allowed_documents(job->arena, wrapper, (LavDocuments){&stream, 1, 1}, &allowed, err));
        if (allowed.count) LAV_PUSH(job->arena, out, wrapper);
    }
    return lav_arena_status(job->arena, err);
}

static LavStatus add_excerpt(const LavWrapJob *job, const LavWrapper *earlier, const LavDocument *stream, Excerpts *out,
                             LavError **err) {
    LavMonitor quiet = {.outer = job->monitor};
    LavSortJob sorting = {stream, .selection = earlier ? lav_written_selection(earlier) : &job->given,
                          .monitor = &quiet};
    LavSorted sorted;
    LavDocument excerpt = {0};
    if (job->given.format) sorting.selection = &job->given;
    if (earlier) LAV_TRY(find_rivals(job, *stream, &sorting.wrappers, err));
    if (sorting.wrappers.count) {
        LAV_TRY(lav_stream_sort(job->arena, &sorting, false, &sorted, err));
        size_t own = LAV_EXCERPT_OF_WRAPPERS + LAV_INDEX_OF(sorting.wrappers, lav_as_written(earlier));
        excerpt = lav_sorted_excerpt(&sorted, stream, sorted.drifted.count ? LAV_EXCERPT_DRIFTED : own);
    }
    LavDocuments *list = sorting.wrappers.count && sorted.drifted.count ? &out->drifted : &out->others;
    sorting.wrappers.count = 0;
    if (!excerpt.location) LAV_TRY(lav_stream_whole(job->arena, &sorting, false, &excerpt, err));
    if (excerpt.location) LAV_PUSH(job->arena, list, excerpt);
    return lav_arena_status(job->arena, err);
}

LavStatus lav_narrow_to_records(const LavWrapJob *job, const LavWrapper *earlier, LavDocuments *documents,
                                LavError **err) {
    const LavRemote *remote = earlier ? lav_as_written(earlier)->remote : NULL;
    Excerpts excerpts = {0};
    LAV_EACH (document, *documents) {
        LavError *fault = NULL;
        const LavDocument *stream = &documents->items[document_index];
        LavStatus st =
            lav_is_stream(remote, stream) ? add_excerpt(job, earlier, stream, &excerpts, &fault) : LAV_ERR_UNSUPPORTED;
        /* The next release of a stream may be an ordinary document. */
        bool is_plain = st == LAV_ERR_UNSUPPORTED && !lav_has_messages(stream);
        if (st != LAV_OK && !is_plain) return lav_error_hand_over(err, &fault);
        lav_error_free(fault);
        if (is_plain) LAV_PUSH(job->arena, &excerpts.others, document);
    }
    LAV_TRY(lav_arena_status(job->arena, err));
    if (documents->count && !excerpts.drifted.count && !excerpts.others.count)
        return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(documents->items[0].location),
                        "A wrapper is drafted from records. Try again when it has some.", "the stream has no records");
    *documents = excerpts.drifted.count ? excerpts.drifted : excerpts.others;
    return LAV_OK;
}

/* Settings */

static LavStr without_root(const char *path) {
    return lav_str(lav_starts_with(path, "$.") ? path + strlen("$.") : path);
}

static bool is_time(const LavWrapper *earlier, const char *path) {
    return lav_ascii_equal_in_any_case(without_root(path), without_root(earlier->remote->stream.time));
}

static bool keeps_time(const LavWrapper *earlier, const LavDraftedWrapper *draft) {
    LAV_EACH (field, draft->survey->sample.fields)
        if (is_time(earlier, field->path)) return true;
    return false;
}

/* The field that now gives the attribute which had the time, even if that is in doubt. NULL if there is none. */
static const char *renamed_time(const LavWrapper *earlier, const LavDraftedWrapper *draft) {
    LAV_EACH (attribute, earlier->attributes) {
        if (attribute->field == LAV_NONE || !is_time(earlier, earlier->selection.fields.items[attribute->field].path))
            continue;
        LAV_EACH (heir, draft->attributes)
            if (lav_same_text(heir.name, attribute->name) && heir.recipe.field) return heir.recipe.field->path;
    }
    return NULL;
}

void lav_carry_streaming(const LavWrapJob *job, const LavWrapper *earlier, LavDraftedWrapper *draft) {
    static const char *const unchanged[] = {"stream", "window", NULL};
    if (!draft->survey->documents.items[0].excerpt) return;
    earlier = lav_as_written(earlier);
    lav_copy_settings(job, lav_graph_about(&job->catalog->graphs.source, earlier->id.iri), unchanged, &draft->settings);
    const char *former = earlier->remote->stream.time;
    if (!former) return;
    const char *time = keeps_time(earlier, draft) ? former : renamed_time(earlier, draft);
    LAV_PUSH(job->arena, &draft->settings,
             LAV_PHRASE(job->arena, "lav:time %s", lav_quoted(job->arena, time ? time : former)));
    if (!time)
        LAV_PUSH(job->arena, &draft->alarms,
                 LAV_PHRASE(job->arena, "the records lack %s; give lav:time the field that has their time", former));
}
