#include "engine/load/reach.h"

#include "source/pack/members.h"
#include "source/stream/messages.h"

/* A zip archive, and the wrappers whose lav:member has, or has not, picked something in it. */
typedef struct {
    const LavZip *zip;
    LavStatus status; /* of listing it, so that a fault is reported once */
    LavWrappers served, unserved;
} Archive;

typedef struct {
    LavArena *arena;
    LavReach *reach;
    const LavFetched *fetched;
    LavMap known;   /* what is reached, by key_of() */
    LavMap located; /* releases often share a glob, which is then expanded once, and looks the same to all */
    LavMap listed;  /* the archives, by location */
    LAV_VEC(Archive *) archives;
    const char *identity; /* of the fetched document that is being looked at; else NULL */
    LavEvaluator *evaluator;
} Search;

static LavStatus locate(Search *search, const LavWrapper *wrapper, LavLocation location, LavDocuments **out,
                        LavError **err) {
    LavStr key = lav_str(lav_format(search->arena, "%s\n%s", wrapper->folder, location.text));
    if (!key.data) return lav_fail_nomem(err);
    if ((*out = lav_map_get(&search->located, key))) return LAV_OK;
    if (!(*out = LAV_NEW(search->arena, LavDocuments))) return lav_fail_nomem(err);
    LAV_TRY(lav_source_locate(search->arena, location.text, wrapper->folder, location.where, *out, err));
    return lav_map_put(search->arena, &search->located, key, *out) ? LAV_OK : lav_fail_nomem(err);
}

bool lav_is_stream(const LavRemote *remote, const LavDocument *document) {
    return lav_has_messages(document) || (remote && remote->stream.is_declared);
}

LavStatus lav_when_allows(LavEvaluator *evaluator, const LavWrapper *wrapper, const LavDocument *document, LavTerm time,
                          bool *out, LavError **err) {
    LavArena *scratch = lav_evaluator_arena(evaluator);
    lav_arena_reset(scratch);
    LavTerm *variables = LAV_NEW_ARRAY(scratch, LavTerm, LAV_VAR_ATTRIBUTES + wrapper->attributes.count);
    if (!variables) return lav_fail_nomem(err);
    variables[LAV_VAR_TIME] = time;
    variables[LAV_VAR_FILE] = lav_string(lav_str(document->file));
    variables[LAV_VAR_LOCATION] = lav_string(lav_str(document->location));
    LavTruth truth = lav_term_truth(lav_eval(evaluator, wrapper->when, variables));
    *out = truth == LAV_TRUE;
    LAV_TRY(lav_evaluator_status(evaluator, err));
    if (truth != LAV_UNKNOWN) return LAV_OK;
    return lav_fail(
        err, LAV_ERR_MAPPING, wrapper->id.where,
        lav_when_reads_time(wrapper)
            ? "Compare a stream's ?_time with a time, as in ?_time >= '2026-03-01T10:00:00Z'^^xsd:dateTime."
            : "A file's name is text, as in ?_file >= '2021'. To pass over the documents on which it fails, "
              "write COALESCE(…, false).",
        "the lav:when of %s is neither true nor false for %s", wrapper->id.name, document->file);
}

/* What depends on the time is left to each record. */
static LavStatus allows(Search *search, const LavWrapper *wrapper, const LavDocument *document, bool *out,
                        LavError **err) {
    *out = true;
    if (!wrapper->when || (lav_when_reads_time(wrapper) && lav_is_stream(wrapper->remote, document))) return LAV_OK;
    if (!search->evaluator && !(search->evaluator = lav_evaluator_new(true))) return lav_fail_nomem(err);
    return lav_when_allows(search->evaluator, wrapper, document, (LavTerm){0}, out, err);
}

LavStatus lav_allowed_documents(LavArena *arena, const LavWrapper *wrapper, LavDocuments documents, LavDocuments *out,
                                LavError **err) {
    Search search = {.arena = arena};
    LavStatus st = LAV_OK;
    *out = (LavDocuments){0};
    LAV_EACH (document, documents) {
        bool is_allowed = false;
        if ((st = allows(&search, wrapper, &document, &is_allowed, err)) != LAV_OK) break;
        if (is_allowed) LAV_PUSH(arena, out, document);
    }
    lav_evaluator_free(search.evaluator);
    return st == LAV_OK ? lav_arena_status(arena, err) : st;
}

/* Requests that look alike may differ in a header, and so give different documents. */
static LavStr key_of(Search *search, const LavDocument *document) {
    return lav_str(search->identity ? lav_format(search->arena, "%s\n%s", search->identity, document->location)
                                    : document->location);
}

static LavStatus add(Search *search, const LavWrapper *wrapper, const LavDocument *document, LavError **err) {
    LavArena *arena = search->arena;
    LavStr key = key_of(search, document);
    LavReached *reached = lav_map_get(&search->known, key);
    if (!reached) {
        if (!(reached = LAV_NEW(arena, LavReached))) return lav_fail_nomem(err);
        lav_map_put(arena, &search->known, key, reached);
        lav_map_put(arena, &search->reach->by_location, lav_str(document->location), reached);
        LAV_PUSH(arena, &search->reach->documents, reached);
    }
    bool is_new = !reached->wrappers.count || reached->wrappers.items[reached->wrappers.count - 1] != wrapper;
    if (is_new && LAV_PUSH(arena, &reached->documents, *document)) LAV_PUSH(arena, &reached->wrappers, wrapper);
    return lav_arena_status(arena, err);
}

/* Archives */

/* `*out` is NULL if the document is none. */
static LavStatus find_archive(Search *search, const LavDocument *document, const char *member, Archive **out,
                              LavError **err) {
    LavStr location = key_of(search, document);
    const LavZip *zip = NULL;
    if ((*out = lav_map_get(&search->listed, location))) return (*out)->status;
    LavStatus st = lav_archive_at(search->arena, document, member, &zip, err);
    if (st == LAV_OK ? !zip : !err) return st;
    if (!(*out = LAV_NEW(search->arena, Archive))) return lav_fail_nomem(err);
    **out = (Archive){zip, .status = st};
    lav_map_put(search->arena, &search->listed, location, *out);
    LAV_PUSH(search->arena, &search->archives, *out);
    return st == LAV_OK ? lav_arena_status(search->arena, err) : st;
}

/* Each file that the wrapper picks in an archive is a document. Any other document stands for itself. */
static LavStatus open_up(Search *search, const LavWrapper *wrapper, LavDocument *document, LavDocuments *out,
                         LavError **err) {
    const char *member = wrapper->selection.member;
    Archive *archive = NULL;
    *out = (LavDocuments){document, 1, 1};
    LAV_TRY(find_archive(search, document, member, &archive, err));
    if (!archive) return LAV_OK;
    LAV_TRY(lav_members_pick(search->arena, archive->zip, member, out, err));
    LavWrappers *standing = out->count ? &archive->served : &archive->unserved;
    LAV_PUSH_NEW(search->arena, standing, wrapper);
    return lav_arena_status(search->arena, err);
}

static bool serves_a_release(const Archive *archive) {
    LAV_EACH (served, archive->served) {
        bool is_whole = true;
        LAV_EACH (unserved, archive->unserved) is_whole &= unserved->release != served->release;
        if (is_whole) return true;
    }
    return false;
}

/* Files may be renamed between releases, so it is enough that one release finds all of its own. */
static LavStatus check_archive(const Search *search, const Archive *archive, const bool *asked, LavError **err) {
    if (serves_a_release(archive)) return LAV_OK;
    for (size_t i = archive->unserved.count; i-- > 0;) {
        const LavWrapper *wrapper = archive->unserved.items[i];
        if (asked[wrapper->index])
            return lav_fail_no_member(search->arena, archive->zip, wrapper->selection.member, err);
    }
    return LAV_OK;
}

/* Wrappers */

/* A fault in what a wrapper that was not asked for lists only means that it reaches nothing there. */
static LavStatus excuse(LavStatus status, bool asked, LavError **err) {
    if (asked) return status;
    return status == LAV_ERR_NOMEM ? lav_fail_nomem(err) : LAV_OK;
}

static LavStatus reach_document(Search *search, const LavWrapper *wrapper, LavDocument *located, bool asked,
                                LavError **err) {
    LavDocuments documents;
    LavStatus st = open_up(search, wrapper, located, &documents, asked ? err : NULL);
    if (st != LAV_OK) return excuse(st, asked, err);
    LAV_EACH (document, documents) {
        bool allowed;
        LAV_TRY(allows(search, wrapper, &document, &allowed, err));
        if (allowed) LAV_TRY(add(search, wrapper, &document, err));
    }
    return LAV_OK;
}

static LavStatus reach_location(Search *search, const LavWrapper *wrapper, LavLocation location, bool asked,
                                LavError **err) {
    LavDocuments *documents;
    LavStatus st = locate(search, wrapper, location, &documents, asked ? err : NULL);
    if (st != LAV_OK) return excuse(st, asked, err);
    LAV_EACH (document, *documents) LAV_TRY(reach_document(search, wrapper, &document, asked, err));
    return LAV_OK;
}

static LavStatus reach_fetched(Search *search, const LavWrapper *wrapper, size_t location, bool asked, LavError **err) {
    LavFetchedDocument fetched = lav_fetched_at(search->fetched, wrapper, location);
    if (!fetched.document && asked)
        return lav_fail(err, LAV_ERR_SOURCE, wrapper->id.where, NULL, "%s has not been fetched", wrapper->id.name);
    if (!fetched.document)
        return LAV_PUSH(search->arena, &search->reach->unfetched, wrapper) ? LAV_OK : lav_fail_nomem(err);
    LavDocument document = *fetched.document;
    search->identity = fetched.identity;
    LavStatus st = reach_document(search, wrapper, &document, asked, err);
    search->identity = NULL;
    return st;
}

static LavStatus reach_wrapper(Search *search, const LavWrapper *wrapper, bool asked, LavError **err) {
    if (wrapper->given) return add(search, wrapper, &(LavDocument){.location = wrapper->id.where.file}, err);
    if (asked && !wrapper->locations.count)
        return lav_fail(err, LAV_ERR_SOURCE, wrapper->id.where, "Add a lav:location that says where its data is.",
                        "wrapper %s has no location, so it can be rewritten to but not run", wrapper->id.name);
    LavStatus st = LAV_OK;
    LAV_EACH (location, wrapper->locations) {
        LavStatus reached = lav_location_scheme(search->arena, location) == LAV_SCHEME_FILE
                                ? reach_location(search, wrapper, location, asked, err)
                                : reach_fetched(search, wrapper, location_index, asked, err);
        if (!lav_note_status(&st, reached)) break;
    }
    return st;
}

LavStatus lav_reach(LavArena *arena, const LavSource *source, const bool *asked, const LavFetched *fetched,
                    LavReach *out, LavError **err) {
    *out = (LavReach){0};
    Search search = {.arena = arena, .reach = out, .fetched = fetched};
    LavStatus st = LAV_OK;
    LAV_EACH (wrapper, source->wrappers)
        if (!lav_note_status(&st, reach_wrapper(&search, wrapper, asked[wrapper->index], err))) break;
    LAV_EACH (archive, search.archives)
        if (st == LAV_OK) st = check_archive(&search, archive, asked, err);
    lav_evaluator_free(search.evaluator);
    return st;
}
