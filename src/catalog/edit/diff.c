#include "catalog/edit/diff.h"

#include "base/vec.h"
#include "term/cursor.h"

/* With more changed lines than the most, all are shown as changed. */
enum { CONTEXT = 3, MOST_CHANGES = 2000 };

typedef LAV_VEC(LavStr) Lines;

/* Before a line of each text. */
typedef struct {
    size_t old, new;
} Place;

/* The lines between two places differ. */
typedef struct {
    Place from, to;
} Stretch;
typedef LAV_VEC(Stretch) Stretches;

typedef struct {
    Lines old, new;
} Texts;

/* With their line ends. */
static Lines lines_of(LavArena *arena, LavStr text) {
    Lines lines = {0};
    while (text.length) {
        const char *end = memchr(text.data, '\n', text.length);
        LavStr line = lav_take(&text, end ? (size_t)(end + 1 - text.data) : text.length);
        LAV_PUSH(arena, &lines, line);
    }
    return lines;
}

static bool is_end(const Texts *t, Place at) {
    return at.old == t->old.count && at.new == t->new.count;
}

static bool agree(const Texts *t, Place at) {
    return at.old < t->old.count && at.new < t->new.count &&lav_str_equal(t->old.items[at.old], t->new.items[at.new]);
}

/* The shortest script, by Myers' "An O(ND) Difference Algorithm". Round d has a trail for each number of removals among
 * d changed lines: the one that gets furthest. */

typedef struct Trail {
    const struct Trail *before; /* NULL for the start */
    Place changed, end;         /* after its last change, and after the equal lines that follow that */
} Trail;

static Trail extend(const Texts *t, const Trail *before, Place changed) {
    Place end = changed;
    while (agree(t, end)) end = (Place){end.old + 1, end.new + 1};
    return (Trail){before, changed, end};
}

/* The whole trail; NULL if it would be very long, or there is no memory. */
static const Trail *shortest_trail(LavArena *arena, const Texts *t) {
    const Trail *last = NULL;
    for (size_t changes = 0; changes <= MOST_CHANGES; changes++) {
        Trail *round = LAV_NEW_ARRAY(arena, Trail, changes + 1);
        if (!round) break;
        for (size_t i = 0; i <= changes; i++) {
            bool removes = i && (i == changes || last[i - 1].end.old >= last[i].end.old);
            const Trail *before = changes ? &last[i - removes] : NULL;
            round[i] =
                extend(t, before, before ? (Place){before->end.old + removes, before->end.new + !removes} : (Place){0});
            if (is_end(t, round[i].end)) return &round[i];
        }
        last = round;
    }
    return NULL;
}

static Stretches stretches_of(LavArena *arena, const Texts *t) {
    const Trail *trail = shortest_trail(arena, t);
    Stretches found = {0};
    if (!trail) LAV_PUSH(arena, &found, (Stretch){.to = {t->old.count, t->new.count}});
    for (; trail && trail->before; trail = trail->before) {
        if (found.count && trail->changed.old == trail->end.old) {
            found.items[found.count - 1].from = trail->before->end;
        } else {
            LAV_PUSH(arena, &found, (Stretch){trail->before->end, trail->changed});
        }
    }
    return found;
}

static int compare_stretches(const void *a, const void *b) {
    return LAV_COMPARE(((const Stretch *)a)->from.old, ((const Stretch *)b)->from.old);
}

static void write_lines(LavBuf *out, char sign, Lines lines, size_t from, size_t to) {
    for (; from < to && from < lines.count; from++) {
        LavStr line = lines.items[from];
        lav_buf_putc(out, sign);
        lav_buf_add(out, line);
        if (line.data[line.length - 1] != '\n') lav_buf_puts(out, "\n\\ No newline at end of file\n");
    }
}

static void write_range(LavBuf *out, char sign, size_t from, size_t to) {
    lav_buf_printf(out, " %c%zu,%zu", sign, from + (to > from), to - from);
}

static size_t context_of(size_t lines) {
    return lines < CONTEXT ? lines : CONTEXT;
}

static void write_hunk(LavBuf *out, const Texts *t, const Stretch *first, const Stretch *last) {
    size_t before = context_of(first->from.old), after = context_of(t->old.count - last->to.old);
    lav_buf_puts(out, "@@");
    write_range(out, '-', first->from.old - before, last->to.old + after);
    write_range(out, '+', first->from.new - before, last->to.new + after);
    lav_buf_puts(out, " @@\n");
    for (const Stretch *stretch = first; stretch <= last; stretch++) {
        write_lines(out, ' ', t->old, stretch == first ? first->from.old - before : stretch[-1].to.old,
                    stretch->from.old);
        write_lines(out, '-', t->old, stretch->from.old, stretch->to.old);
        write_lines(out, '+', t->new, stretch->from.new, stretch->to.new);
    }
    write_lines(out, ' ', t->old, last->to.old, last->to.old + after);
}

void lav_write_text_diff(LavBuf *out, LavArena *arena, const char *name, LavStr old, LavStr new) {
    Texts t = {lines_of(arena, old), lines_of(arena, new)};
    Stretches all = stretches_of(arena, &t);
    LAV_SORT(all, compare_stretches);
    lav_buf_printf(out, "--- %s%s\n+++ b/%s\n", old.data ? "a/" : "/dev/null", old.data ? name : "", name);
    for (size_t first = 0, last = 0; first < all.count; first = ++last) {
        while (last + 1 < all.count && all.items[last + 1].from.old - all.items[last].to.old <= (size_t)2 * CONTEXT)
            last++;
        write_hunk(out, &t, &all.items[first], &all.items[last]);
    }
}
