/* A release's report, for people. */
#include <inttypes.h>

#include "engine/format/grid.h"
#include "evolve/release/release.h"
#include "evolve/release/words.h"
#include "term/cursor.h"

#define INDENT "  "

enum { EXAMPLES = 3, MOST_RECODINGS = 30 };

typedef struct {
    LavArena *arena;
    const LavRelease *release;
    const LavImpact *impact;
    LavBuf *out;
} Writer;

/* Names come from users' files and values from their sources, so none may steer the terminal. */
static LAV_PRINTF(2, 3) void line(Writer *w, const char *format, ...) {
    LavBuf text = {0};
    va_list args;
    va_start(args, format);
    lav_buf_vprintf(&text, format, args);
    va_end(args);
    lav_display(w->out, lav_str(lav_buf_finish(&text, w->arena)));
    lav_buf_putc(w->out, '\n');
}

static void section(Writer *w, const char *title) {
    lav_buf_putc(w->out, '\n');
    line(w, "%s", title ? title : "");
}

/* `cells` has one for each of the grid's columns. */
static void add_row(LavGrid *grid, const char *const *cells) {
    for (size_t i = 0; i < grid->count; i++) lav_grid_add(grid, lav_str(cells[i]));
}

#define ROW(...) ((const char *const[]){__VA_ARGS__})

static LavGrid table(const Writer *w, size_t columns, const char *const *names) {
    LavGrid grid = lav_grid(w->arena, columns);
    add_row(&grid, names);
    return grid;
}

#define TABLE(w, ...) table(w, LAV_COUNT(ROW(__VA_ARGS__)), ROW(__VA_ARGS__))

static const char *number(const Writer *w, uint64_t count) {
    return lav_format(w->arena, "%" PRIu64, count);
}

static void write_table(Writer *w, LavGrid *grid, size_t first_number, size_t numbers) {
    if (lav_arena_failed(w->arena)) return;
    for (size_t i = 0; i < numbers; i++) grid->columns[first_number + i].right = true;
    lav_grid_write(grid, INDENT, true, w->out);
}

/* The release */

static void write_head(Writer *w) {
    const LavRelease *release = w->release;
    const char *file = lav_place_shown(w->arena, w->impact->model, release->file.to);
    LAV_EACH (change, w->impact->releases) {
        const char *source = change.source->name;
        if (release->file.unchanged) {
            line(w, "Release %s of %s is in %s already: unchanged.", change.version, source, file);
        } else if (lav_release_is_refused(release)) {
            line(w, "Release %s of %s is refused.", change.version, source);
        } else {
            line(w, "Release %s of %s %s written to %s.", change.version, source,
                 release->is_written ? "is" : "would be", file);
        }
    }
    LAV_EACH (tried, w->impact->wrappers) {
        const char *name = tried.wrapper->id.name;
        const char *lost =
            lav_format(w->arena, ", without %s", lav_amount(w->arena, tried.unreadable, "unreadable value"));
        if (tried.is_read) {
            line(w, INDENT "%s reads %s from %s%s", name, lav_amount(w->arena, tried.rows, "row"),
                 lav_amount(w->arena, tried.documents, "document"), tried.unreadable && lost ? lost : "");
        } else {
            line(w, INDENT "%s has no location", name);
        }
    }
}

/* Without its middle if it is long, so that one path does not push the whole table off the screen. */
static const char *clipped(const Writer *w, const char *text) {
    enum { START = 18, END = 22 };
    size_t length = lav_str(text).length, start = START, end = length - END;
    if (length <= START + END + 1) return text;
    while (start && lav_is_continuation(text[start])) start--;
    while (lav_is_continuation(text[end])) end++;
    return lav_format(w->arena, "%.*s…%s", (int)start, text, text + end);
}

static void write_deltas(Writer *w, const LavReleaseChange *change) {
    const char *earlier = change->earlier.items[0]->version;
    bool names_wrappers = change->now.count > 1 || change->earlier.count > 1;
    size_t breaking = 0;
    LavGrid grid = TABLE(w, "wrapper", "change", "of", "old", "new", "breaking", "mapping");
    if (!names_wrappers) grid = TABLE(w, "change", "of", "old", "new", "breaking", "mapping");
    LAV_EACH (delta, change->deltas) {
        const char *const *cells =
            ROW(delta.wrapper, delta.kind, delta.subject, clipped(w, delta.old), clipped(w, delta.new),
                delta.is_breaking ? "yes" : "no", lav_effect_name(delta.effect));
        add_row(&grid, cells + !names_wrappers);
        breaking += delta.is_breaking;
    }
    section(w, lav_format(w->arena, "Since %srelease %s: %s, %zu breaking",
                          strcmp(earlier, change->version) == 0 ? "the registered " : "", earlier,
                          lav_amount(w->arena, change->deltas.count, "change"), breaking));
    if (change->deltas.count) write_table(w, &grid, 0, 0);
}

static void write_handovers(Writer *w) {
    if (w->impact->handovers.count) section(w, "Documents that change hands");
    LAV_EACH (handover, w->impact->handovers)
        line(w, INDENT "%s → %s: %s", handover.from ? handover.from : "drifted",
             handover.to ? handover.to : "no wrapper", lav_some_of(w->arena, handover.documents));
}

/* Instances */

static void write_instances(Writer *w, const LavReleaseChange *change) {
    LavGrid grid = TABLE(w, "concept", "in it", "new", "overridden", "only in older", "gone", "overridden in");
    LAV_EACH (counts, change->instances)
        if (counts.count || counts.previous || counts.living_on)
            add_row(&grid, ROW(counts.concept, number(w, counts.count), number(w, counts.added),
                               number(w, counts.overridden), number(w, counts.living_on), number(w, counts.gone),
                               lav_some_of(w->arena, counts.overridden_features)));
    if (grid.cells.count <= grid.count) return;
    section(w, "Instances");
    write_table(w, &grid, 1, 5);
}

static void write_twins(Writer *w, const LavInstanceCounts *counts) {
    size_t count = counts->twins.count, examples = count < EXAMPLES ? count : EXAMPLES;
    section(w, lav_format(w->arena, "The same under another key, by the aligner: %s of %s",
                          lav_amount(w->arena, count, "instance"), counts->concept));
    for (size_t i = 0; i < examples; i++) {
        const LavTwins *twins = &counts->twins.items[i];
        bool has_keys = counts->recodable;
        line(w, INDENT "%s was %s", has_keys ? twins->new_key : twins->new, has_keys ? twins->old_key : twins->old);
    }
    if (counts->recodable) {
        line(w, "To mend the keys, add this to the attribute %s%s:", counts->recodable->name,
             w->release->is_written ? ", and release it again with --force" : "");
        lav_buf_puts(w->out, INDENT); /* as it is, since its escapes are Turtle's */
        lav_buf_put_line(w->out, lav_recode_advice(w->arena, counts, MOST_RECODINGS));
    }
    if (counts->living_on) line(w, "%s them once it is registered:", counts->recodable ? "Or link" : "Link");
    for (size_t i = 0; counts->living_on && i < examples; i++) {
        lav_buf_puts(w->out, INDENT);
        lav_buf_put_line(w->out, lav_accept_command(w->arena, &counts->twins.items[i]));
    }
    if (count > (counts->recodable ? MOST_RECODINGS : EXAMPLES))
        line(w, "With --format json, all of these are listed.");
}

/* Saved queries */

static const char *from_to(const Writer *w, const char *before, const char *after) {
    return before && after ? lav_format(w->arena, "%s → %s", before, after) : NULL;
}

static const char *union_size(const Writer *w, const LavQueryState *state) {
    return state->is_counted ? number(w, state->conjunctive_queries) : "-";
}

static const char *answer_size(const Writer *w, const LavQueryState *state) {
    return state->is_run ? number(w, state->rows) : "fails";
}

static void add_query(Writer *w, LavGrid *grid, const LavQueryImpact *query) {
    bool compares = !query->is_affected || (query->before.is_run && query->after.is_run);
    LavTexts features = {0};
    LAV_EACH (feature, query->lost) LAV_PUSH(w->arena, &features, lav_format(w->arena, "-%s", feature));
    LAV_EACH (feature, query->gained) LAV_PUSH(w->arena, &features, lav_format(w->arena, "+%s", feature));
    add_row(grid,
            ROW(query->name, from_to(w, union_size(w, &query->before), union_size(w, &query->after)),
                query->is_affected ? from_to(w, answer_size(w, &query->before), answer_size(w, &query->after)) : "same",
                compares ? number(w, query->rows.added) : NULL, compares ? number(w, query->rows.removed) : NULL,
                compares ? number(w, query->rows.changed) : NULL, lav_joined(w->arena, features)));
}

static void write_queries(Writer *w) {
    LavGrid grid = TABLE(w, "query", "conjunctive", "rows", "added", "removed", "changed", "features");
    LavTexts others = {0};
    if (!w->impact->queries.count) return;
    LAV_EACH (query, w->impact->queries) {
        if (query.is_affected || query.gained.count || query.lost.count) {
            add_query(w, &grid, &query);
        } else {
            LAV_PUSH(w->arena, &others, query.name);
        }
    }
    section(w, "Saved queries");
    if (others.count < w->impact->queries.count) write_table(w, &grid, 1, 5);
    if (others.count) line(w, INDENT "not affected: %s", lav_some_of(w->arena, others));
    LAV_EACH (query, w->impact->queries) {
        if (query.breaks) line(w, INDENT "%s breaks: %s", query.name, query.breaks);
        if (!query.breaks && query.after.fault) line(w, INDENT "%s still fails: %s", query.name, query.after.fault);
    }
}

/* History */

static void write_stake(Writer *w, const LavStake *stake) {
    const char *name = stake->wrapper->id.name, *rows = lav_amount(w->arena, stake->rows, "last good row");
    if (stake->is_frozen) {
        line(w, INDENT "%s %s frozen, with its %s.", name, w->release->is_written ? "is" : "would be", rows);
        return;
    }
    if (stake->is_stuck) {
        line(w, INDENT "%s can no longer be read, so queries fail until it is frozen. The report counts its %s.", name,
             rows);
    } else if (stake->lost < stake->rows) {
        line(w, INDENT "The answers lose %s of the %s of %s, unless it is frozen.", number(w, stake->lost), rows, name);
    } else {
        line(w, INDENT "The answers lose the %s of %s, unless it is frozen.", rows, name);
    }
    line(w, INDENT "To keep them, %s:", w->release->is_written ? "run" : "add --freeze, or run");
    lav_buf_puts(w->out, INDENT INDENT);
    lav_buf_put_line(w->out, lav_freeze_command(w->arena, w->impact->model, stake->wrapper));
}

void lav_release_write_text(LavArena *arena, const LavRelease *release, LavBuf *out) {
    Writer w = {arena, release, release->impact, out};
    write_head(&w);
    LAV_EACH (change, w.impact->releases)
        if (change.earlier.count) write_deltas(&w, &change);
    write_handovers(&w);
    LAV_EACH (change, w.impact->releases) write_instances(&w, &change);
    write_queries(&w);
    LAV_EACH (change, w.impact->releases)
        LAV_EACH (counts, change.instances)
            if (counts.twins.count) write_twins(&w, &counts);
    if (w.impact->stakes.count) section(&w, "History");
    LAV_EACH (stake, w.impact->stakes) write_stake(&w, &stake);
}
