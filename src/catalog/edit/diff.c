/* Edits are few and small, so after each the nearest lines that agree again will do. */
#include "catalog/edit/diff.h"

#include "base/vec.h"
#include "term/cursor.h"

enum { CONTEXT = 3 };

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

/* Blank lines agree by chance, so those after them must too. */
static bool agree_again(const Texts *t, Place at) {
    while (agree(t, at) && !lav_str_trim(t->old.items[at.old]).length) at = (Place){at.old + 1, at.new + 1};
    return agree(t, at) || is_end(t, at);
}

static Place end_of_stretch(const Texts *t, Place from) {
    for (size_t distance = 1;; distance++) {
        for (size_t removed = 0; removed <= distance && from.old + removed <= t->old.count; removed++) {
            Place to = {from.old + removed, from.new + distance - removed};
            if (agree_again(t, to)) return to;
        }
    }
}

static Stretches stretches_of(LavArena *arena, const Texts *t) {
    Stretches found = {0};
    for (Place at = {0}; !is_end(t, at);) {
        Place next = agree(t, at) ? (Place){at.old + 1, at.new + 1} : end_of_stretch(t, at);
        if (!agree(t, at)) LAV_PUSH(arena, &found, (Stretch){at, next});
        at = next;
    }
    return found;
}

static void write_lines(LavBuf *out, char sign, Lines lines, size_t from, size_t to) {
    for (; from < to; from++) {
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
    lav_buf_printf(out, "--- %s%s\n+++ b/%s\n", old.data ? "a/" : "/dev/null", old.data ? name : "", name);
    for (size_t first = 0, last = 0; first < all.count; first = ++last) {
        while (last + 1 < all.count && all.items[last + 1].from.old - all.items[last].to.old <= (size_t)2 * CONTEXT)
            last++;
        write_hunk(out, &t, &all.items[first], &all.items[last]);
    }
}
