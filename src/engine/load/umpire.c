#include "engine/load/umpire.h"

#include "base/descriptor.h"
#include "engine/load/contest.h"
#include "engine/load/reach.h"

/* Past so many bytes of shapes, as where keys are data, they are forgotten and met anew. */
enum { MOST_REMEMBERED = 16 << 20 };

struct LavUmpire {
    LavArena *arena, *memory, *scratch;
    LavWrappers wrappers;
    LavMonitor quiet;
    LavEvaluator *evaluator; /* NULL unless a lav:when reads the time */
    bool *needs_time;        /* for each wrapper */
    bool heeds_values;       /* a path has a filter, so that a value can decide whether it is found */
    LavBuf shape, text;
    LavMap rulings; /* by shape, in `memory` */
    size_t remembered;
    LavTexts standings;
    LavExtent spool; /* of the record that is probed */
};

static bool has_filter(const LavSelection *selection) {
    LAV_EACH (field, selection->fields)
        if (strchr(field.path, '?')) return true;
    return selection->records && strchr(selection->records, '?');
}

static void release(void *object) {
    LavUmpire *umpire = object;
    lav_evaluator_free(umpire->evaluator);
    lav_buf_free(&umpire->shape);
    lav_buf_free(&umpire->text);
}

LavStatus lav_umpire_new(LavArena *arena, LavWrappers wrappers, const LavMonitor *monitor, LavUmpire **out,
                         LavError **err) {
    LavUmpire *umpire = *out = LAV_NEW(arena, LavUmpire);
    if (!umpire || !lav_arena_own(arena, umpire, release)) return lav_fail_nomem(err);
    *umpire = (LavUmpire){arena,    lav_inner_arena(arena), lav_inner_arena(arena),
                          wrappers, .quiet.outer = monitor, .needs_time = LAV_NEW_ARRAY(arena, bool, wrappers.count)};
    LAV_TRY(lav_arena_status(arena, err));
    LAV_EACH (wrapper, wrappers) {
        umpire->heeds_values |= has_filter(&wrapper->selection);
        umpire->needs_time[wrapper_index] = lav_when_reads_time(wrapper);
        if (lav_when_reads_time(wrapper) && !umpire->evaluator && !(umpire->evaluator = lav_evaluator_new(true)))
            return lav_fail_nomem(err);
    }
    return lav_spool_open(arena, &umpire->spool.descriptor, err);
}

LavTexts lav_umpire_standings(const LavUmpire *umpire) {
    return umpire->standings;
}

/* A shape: all that a ruling depends on. It starts with a standing for each wrapper, which says only whether it stands
 * apart. */

static LavStatus add_reach(LavUmpire *umpire, const LavDocument *stream, LavTime time, LavError **err) {
    LavTerm moment = {0};
    if (umpire->evaluator) {
        lav_arena_reset(umpire->scratch);
        moment = lav_literal_of(LAV_TYPE_DATE_TIME, lav_str(lav_time_text(umpire->scratch, time)));
        LAV_TRY(lav_arena_status(umpire->scratch, err));
    }
    LAV_EACH (wrapper, umpire->wrappers) {
        bool reaches = true;
        if (umpire->needs_time[wrapper_index])
            LAV_TRY(lav_when_allows(umpire->evaluator, wrapper, stream, moment, &reaches, err));
        lav_buf_putc(&umpire->shape, reaches ? LAV_STANDS_UNFIT : LAV_STANDS_APART);
    }
    return LAV_OK;
}

static void add_tokens(LavUmpire *umpire, const LavRecordParser *parser) {
    enum { END_OF_TEXT = '\xFF' }; /* which UTF-8 never has */
    LAV_EACH (token, parser->tokens) {
        lav_buf_putc(&umpire->shape, (char)token.kind);
        if (token.kind != LAV_JSON_KEY && !umpire->heeds_values) continue;
        lav_buf_add(&umpire->shape, token.text);
        lav_buf_putc(&umpire->shape, END_OF_TEXT);
    }
}

/* Ruling */

static LavStatus spool_record(LavUmpire *umpire, const LavCutter *cutter, LavError **err) {
    umpire->text.length = 0;
    lav_record_write(&umpire->text, cutter->header, &cutter->parser.event);
    if (umpire->text.failed) return lav_fail_nomem(err);
    if (lav_write_at(umpire->spool.descriptor, lav_buf_str(&umpire->text), 0)) return LAV_OK;
    return lav_fail_errno(err, "write there", lav_temporary_directory());
}

/* A release that was written for another format merely doesn't fit. */
static LavStatus probe_bid(LavUmpire *umpire, LavBid *bid, uint64_t *lacks, LavError **err) {
    const LavSelection *selection = &bid->wrapper->selection;
    LavProbe probe;
    LavError *fault = NULL;
    LavStatus st = lav_source_probe(umpire->scratch, bid->document, selection, true, &umpire->quiet, &probe, &fault);
    if (st == LAV_ERR_SOURCE || st == LAV_ERR_SYNTAX) return lav_error_free(fault), LAV_OK;
    if (st != LAV_OK) return lav_error_hand_over(err, &fault);
    probe.has_records |= bid->document->excerpt->dialect.is_table; /* the header speaks for all of its rows */
    bid->fit = lav_fit_of(selection, &probe);
    LAV_EACH (field, selection->fields) *lacks = lav_hash_number(*lacks, field.optional || probe.found[field_index]);
    return LAV_OK;
}

static const char *intern(LavUmpire *umpire, LavStr standings) {
    LAV_EACH (known, umpire->standings)
        if (lav_str_is(standings, known)) return known;
    const char *kept = lav_str_copy(umpire->arena, standings).data;
    return kept && LAV_PUSH(umpire->arena, &umpire->standings, kept) ? kept : NULL;
}

static LavStatus hold_contest(LavUmpire *umpire, const LavCutter *cutter, LavRuling *out, LavError **err) {
    LavWrappers wrappers = umpire->wrappers;
    lav_arena_reset(umpire->scratch);
    LavBids bids = {LAV_NEW_ARRAY(umpire->scratch, LavBid, wrappers.count), 0};
    char *standings = lav_format(umpire->scratch, "%.*s", (int)wrappers.count, umpire->shape.data);
    if (!bids.items || !standings) return lav_fail_nomem(err);
    LAV_TRY(spool_record(umpire, cutter, err));
    const LavDocument record = {cutter->document->location, cutter->document->file, .size = umpire->text.length,
                                .extent = &umpire->spool, .excerpt = &(LavExcerpt){.dialect = cutter->dialect}};
    LAV_EACH (wrapper, wrappers) {
        if (standings[wrapper_index] == LAV_STANDS_APART) continue;
        bids.items[bids.count] = (LavBid){.wrapper = wrapper, .document = &record};
        LAV_TRY(probe_bid(umpire, &bids.items[bids.count++], &out->lacks, err));
    }
    out->has_drifted = !lav_choose_readers(bids) && (bids.count || !wrappers.count);
    LAV_EACH (bid, bids) {
        if (bid.fit.fits)
            standings[LAV_INDEX_OF(wrappers, bid.wrapper)] = bid.reads ? LAV_STANDS_READING : LAV_STANDS_BEATEN;
    }
    return (out->standings = intern(umpire, lav_str(standings))) ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus remember(LavUmpire *umpire, LavRuling ruling, const LavRuling **out, LavError **err) {
    if (umpire->remembered > MOST_REMEMBERED) {
        lav_arena_reset(umpire->memory);
        umpire->rulings = (LavMap){0};
        umpire->remembered = 0;
    }
    LavStr shape = lav_str_copy(umpire->memory, lav_buf_str(&umpire->shape));
    umpire->remembered += sizeof ruling + shape.length;
    *out = lav_memdup(umpire->memory, &ruling, sizeof ruling);
    return shape.data && *out && lav_map_put(umpire->memory, &umpire->rulings, shape, *out) ? LAV_OK
                                                                                            : lav_fail_nomem(err);
}

LavStatus lav_umpire_rule(LavUmpire *umpire, const LavCutter *cutter, LavTime time, const LavRuling **out,
                          LavError **err) {
    umpire->shape.length = 0;
    LAV_TRY(add_reach(umpire, cutter->document, time, err));
    lav_buf_add(&umpire->shape, lav_hash_as_key(&cutter->section));
    if (umpire->wrappers.count) add_tokens(umpire, &cutter->parser);
    if (umpire->shape.failed) return lav_fail_nomem(err);
    if ((*out = lav_map_get(&umpire->rulings, lav_buf_str(&umpire->shape)))) return LAV_OK;
    LavRuling ruling = {0};
    LAV_TRY(hold_contest(umpire, cutter, &ruling, err));
    return remember(umpire, ruling, out, err);
}
