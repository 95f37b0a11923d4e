#include "sample/datasheet.h"

#include <inttypes.h>

LavJsonPen lav_datasheet_begin(LavBuf *text, const LavDatasheetHead *head) {
    char seed[sizeof "18446744073709551615"];
    snprintf(seed, sizeof seed, "%" PRIu64, head->seed);
    LavJsonPen pen = {.out = text, .indents = true};
    lav_json_begin(&pen, NULL, '{');
    lav_json_put_text(&pen, "lavish", PACKAGE_VERSION);
    lav_json_put_text(&pen, "command", head->command);
    if (head->query) lav_json_put_text(&pen, "query", head->query);
    lav_json_put_text(&pen, "method", head->method);
    /* Many readers of JSON would round a larger number. */
    (head->seed >> 53 ? lav_json_put_text : lav_json_put_raw)(&pen, "seed", seed);
    lav_json_put_count(&pen, "rows", head->rows);
    lav_json_put_texts(&pen, "columns", head->columns);
    if (head->by.count) lav_json_put_texts(&pen, "by", head->by);
    return pen;
}

static bool has_same_source(const LavReleaseRead *a, const LavReleaseRead *b) {
    return lav_same_text(a->source, b->source);
}

/* Gives the first that is of another release. */
static const LavReleaseRead *put_release(LavJsonPen *pen, const LavReleaseRead *first, const LavReleaseRead *end) {
    const LavReleaseRead *at = first;
    lav_json_begin(pen, NULL, '{');
    lav_json_put_text(pen, "version", first->version);
    lav_json_begin(pen, "wrappers", '[');
    for (; at < end && has_same_source(at, first) && lav_same_text(at->version, first->version); at++)
        lav_json_put_text(pen, NULL, at->wrapper);
    lav_json_end(pen, ']');
    lav_json_end(pen, '}');
    return at;
}

void lav_datasheet_releases(LavJsonPen *pen, const char *name, LavReleasesRead releases) {
    lav_json_begin(pen, name, '[');
    for (size_t next = 0; next < releases.count;) {
        const LavReleaseRead *first = &releases.items[next], *at = first, *end = releases.items + releases.count;
        lav_json_begin(pen, NULL, '{');
        lav_json_put_text(pen, "source", first->source);
        lav_json_begin(pen, "releases", '[');
        while (at < end && has_same_source(at, first)) at = put_release(pen, at, end);
        lav_json_end(pen, ']');
        lav_json_end(pen, '}');
        next = (size_t)(at - releases.items);
    }
    lav_json_end(pen, ']');
}

const char *lav_datasheet_finish(LavJsonPen *pen, LavArena *arena) {
    lav_json_end(pen, '}');
    lav_buf_putc(pen->out, '\n');
    return lav_buf_finish(pen->out, arena);
}
