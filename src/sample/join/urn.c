/* A group's tickets are those of the first join, then those of the second, and so on. */
#include "sample/join/urn.h"

#include "engine/run/intake.h"

typedef struct {
    LavDividedJoin divided;
    LavHeldTables held;
    LavWeights *weights;
} Join;

struct LavUrn {
    const LavLocalJob *job;
    LAV_VEC(const Join *) joins; /* those that have tickets */
    bool has_blanks;
};

static LavStatus find_groups(LavArena *scratch, const LavLocalJob *job, LavDividedJoins joins, LavNumbering *out,
                             LavError **err) {
    LavNumbering *groups = lav_numbering_new(scratch);
    LavUrn *urn;
    if (!groups) return lav_fail_nomem(err);
    LAV_TRY(lav_urn_new(scratch, job, joins, groups, &urn, err));
    for (uint32_t group = 0, unused; group < lav_numbered(groups); group++)
        if (lav_urn_size(urn, group)) LAV_TRY(lav_number(out, lav_packed_row(&groups->keys, group), &unused, err));
    return LAV_OK;
}

static LavStatus find_excluded(LavArena *arena, const LavLocalJob *job, LavExclusion *exclusion, LavError **err) {
    LavNumbering *keys = lav_numbering_new(arena);
    LavArena *scratch = lav_arena_new();
    LavStatus st = keys && scratch ? find_groups(scratch, job, exclusion->part, keys, err) : lav_fail_nomem(err);
    lav_arena_free(scratch);
    exclusion->keys = keys;
    return st;
}

LavStatus lav_urn_new(LavArena *arena, const LavLocalJob *job, LavDividedJoins joins, LavNumbering *groups,
                      LavUrn **out, LavError **err) {
    LavUrn *urn = *out = LAV_NEW(arena, LavUrn);
    if (!urn) return lav_fail_nomem(err);
    urn->job = job;
    LAV_EACH (divided, joins) {
        Join *join = lav_memdup(arena, &(Join){.divided = divided}, sizeof *join);
        if (!join) return lav_fail_nomem(err);
        LAV_EACH (table, divided.tables)
            for (size_t i = 0; i < table.exclusions.count; i++)
                LAV_TRY(find_excluded(arena, job, &table.exclusions.items[i], err));
        LAV_TRY(lav_hold_tables(arena, job, &divided, groups, &join->held, err));
        LAV_TRY(lav_weigh_join(arena, &join->held, lav_cache_monitor(job->cache), &join->weights, err));
        if (lav_weights_are_empty(join->weights)) continue;
        urn->has_blanks |= divided.has_filter || lav_weights_have_cycle(join->weights);
        LAV_PUSH(arena, &urn->joins, join);
    }
    return lav_arena_status(arena, err);
}

LavWeight lav_urn_size(const LavUrn *urn, uint32_t group) {
    LavWeight size = 0;
    LAV_EACH (join, urn->joins) size += lav_weight_of_group(join->weights, group);
    return size;
}

LavWeight lav_urn_paths(const LavUrn *urn) {
    LavWeight paths = 0;
    LAV_EACH (join, urn->joins) paths += lav_weight_of_tree(join->weights);
    return paths;
}

bool lav_urn_has_blanks(const LavUrn *urn) {
    return urn->has_blanks;
}

/* The candidates of one join, for SQLite to read */

typedef struct {
    LavCursor cursor; /* first, so that a pointer to it is one to the whole */
    const LavUrn *urn;
    const Join *join;
    const LavTicket *tickets;
    size_t next, count;
    LavValue *row;
} Candidates;

static bool find_rows(const Candidates *c, LavTicket ticket, uint32_t *rows) {
    LAV_EACH (join, c->urn->joins) {
        LavWeight size = lav_weight_of_group(join->weights, ticket.group);
        if (join == c->join)
            return ticket.number < size && lav_candidate_numbered(join->weights, ticket.group, ticket.number, rows);
        if (ticket.number < size) break;
        ticket.number -= size;
    }
    return false;
}

static LavStatus next_candidate(LavCursor *cursor, const LavValue **row, LavError **err) {
    (void)err;
    Candidates *c = (Candidates *)cursor;
    uint32_t rows[LAV_MOST_JOIN_TABLES];
    while (c->next < c->count && !find_rows(c, c->tickets[c->next], rows)) c->next++;
    if (!(*row = c->next < c->count ? c->row : NULL)) return LAV_OK;
    LavValue *value = c->row;
    *value++ = (LavValue){LAV_VALUE_INTEGER, .integer = (int64_t)c->next++};
    LAV_EACH (table, c->join->divided.tables) {
        lav_unpack_values(lav_packed_row(&c->join->held.tables[table_index].rest, rows[table_index]), value,
                          table.rest_width);
        value += table.rest_width;
    }
    return LAV_OK;
}

static LavStatus check(LavArena *arena, Candidates *c, LavRowTaker taker, LavError **err) {
    const LavDividedJoin *join = &c->join->divided;
    LavLocalJob job = *c->urn->job;
    LavBuilder builder = *job.builder; /* whose arena would grow with each statement */
    builder.arena = arena;
    builder.start_size = 0;
    job.builder = &builder;
    LavStream *stream;
    LavCursor *passed;
    if (!(c->row = LAV_NEW_ARRAY(arena, LavValue, join->candidates->table.columns.count))) return lav_fail_nomem(err);
    LAV_TRY(lav_stream_open(arena, job.cache, join->candidates, &c->cursor, &stream, err));
    LAV_TRY(lav_run_locally(arena, &job, join->check->root, &passed, err));
    for (const LavValue *row;;) {
        LAV_TRY(passed->next(passed, &row, err));
        if (!row) return LAV_OK;
        LAV_TRY(taker.take(taker.context, &c->tickets[row->integer], row + 1, err));
    }
}

LavStatus lav_urn_redeem(const LavUrn *urn, const LavTicket *tickets, size_t count, LavRowTaker taker, LavError **err) {
    LAV_EACH (join, urn->joins) {
        Candidates candidates = {{next_candidate}, urn, join, tickets, .count = count};
        LavArena *arena = lav_arena_new();
        LavStatus st = arena ? check(arena, &candidates, taker, err) : lav_fail_nomem(err);
        lav_arena_free(arena);
        LAV_TRY(st);
    }
    return LAV_OK;
}
