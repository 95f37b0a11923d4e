#include "catalog/links/plain.h"

#include <math.h>

#include "catalog/model.h"
#include "catalog/rdf/nquads.h"
#include "term/cursor.h"
#include "term/iri.h"
#include "term/real.h"

#define TAKE(rest, literal) lav_take_text(rest, LAV_STR(literal))

/* Not one that has an escape, or that the reader would respell. Without an arena it is only passed over. */
static bool take_iri(LavArena *arena, LavStr *rest, const char **out) {
    const char *close = lav_take_char(rest, '<') ? memchr(rest->data, '>', rest->length) : NULL;
    if (!close) return false;
    LavStr iri = lav_take(rest, (size_t)(close - rest->data)), start = iri;
    lav_take(rest, 1);
    if (!lav_iri_is_absolute(iri) || TAKE(&start, LAV_SECURE_SCHEMA)) return false;
    if (arena) *out = lav_str_copy(arena, iri).data;
    return true;
}

static bool take_link(LavArena *arena, LavStr *rest, LavLinkStatement *out) {
    if (!take_iri(arena, rest, &out->left)) return false;
    out->says = TAKE(rest, " owl:sameAs ") || TAKE(rest, " <" LAV_OWL "sameAs> ") ? LAV_SAYS_SAME : LAV_SAYS_DIFFERENT;
    if (out->says == LAV_SAYS_DIFFERENT && !TAKE(rest, " owl:differentFrom ")) return false;
    return take_iri(arena, rest, &out->right) && TAKE(rest, " .");
}

static bool take_score(LavStr *rest, double *out) {
    LavStr number = *rest;
    if (!lav_take_while(rest, lav_ascii_is_digit).length) return false;
    if (lav_take_char(rest, '.') && !lav_take_while(rest, lav_ascii_is_digit).length) return false;
    number.length -= rest->length;
    return lav_real_read(number, LAV_TYPE_DOUBLE, out);
}

/* Unless it `keeps` it, the arena is only for scratch. */
static bool take_description(LavArena *arena, bool keeps, LavStr *rest, LavLinkStatement *out) {
    LavStr evidence = {0};
    if (!TAKE(rest, "[] a lav:Link ; lav:left ") || !take_iri(keeps ? arena : NULL, rest, &out->left)) return false;
    if (!TAKE(rest, " ; lav:right ") || !take_iri(keeps ? arena : NULL, rest, &out->right)) return false;
    if (TAKE(rest, " ; lav:score ") && !take_score(rest, &out->score)) return false;
    if (TAKE(rest, " ; lav:evidence ") && !lav_nquads_string(arena, rest, &evidence)) return false;
    out->evidence = evidence.data;
    return TAKE(rest, " .");
}

static bool is_space(char c) {
    return c == ' ';
}

static bool has_ended(LavStr rest) {
    lav_take_while(&rest, is_space);
    return !rest.length || *rest.data == '#';
}

/* These two are built in. */
static bool is_prefix(LavStr line) {
    return lav_str_is(line, "@prefix owl: <" LAV_OWL "> .") || lav_str_is(line, "@prefix lav: <" LAV_VOCABULARY "> .");
}

typedef struct {
    LavArena *arena, *scratch;
    LavLinkStatements *links, *descriptions;
} Taking;

static bool take_line(const Taking *t, LavStr line, LavWhere where) {
    LavLinkStatement link = {.score = NAN, .where = where};
    LavLinkStatement description = {LAV_SAYS_DESCRIBED, .score = NAN, .where = where};
    if (memchr(line.data, '\r', line.length)) return false;
    if (has_ended(line) || is_prefix(line)) return true;
    bool has_link = *line.data == '<';
    if (has_link && !take_link(t->arena, &line, &link)) return false;
    bool is_described = !has_ended(line), keeps = t->descriptions != NULL;
    lav_take_while(&line, is_space);
    lav_arena_reset(t->scratch);
    if (is_described && !take_description(keeps ? t->arena : t->scratch, keeps, &line, &description)) return false;
    if (!has_ended(line)) return false;
    if (has_link) LAV_PUSH(t->arena, t->links, link);
    if (is_described && keeps) LAV_PUSH(t->arena, t->descriptions, description);
    return true;
}

unsigned lav_take_plain_links(LavArena *arena, LavLinkFile file, LavStr *text, LavLinkStatements *links,
                              LavLinkStatements *descriptions) {
    enum { LINES_BETWEEN_CHECKS = 1 << 14 };
    Taking t = {arena, lav_arena_new(), links, descriptions};
    size_t whole = text->length;
    unsigned count = 0;
    for (const char *end; t.scratch && (end = memchr(text->data, '\n', text->length)); count++) {
        LavStr line = {text->data, (size_t)(end - text->data)};
        if (line.length && end[-1] == '\r') line.length--;
        if (!take_line(&t, line, (LavWhere){file.path, count + 1, 0})) break;
        lav_take(text, (size_t)(end - text->data) + 1);
        if (count % LINES_BETWEEN_CHECKS < LINES_BETWEEN_CHECKS - 1) continue;
        lav_progress(file.monitor, "reading links", whole - text->length, whole);
        if (lav_interrupted(file.monitor)) break;
    }
    lav_arena_free(t.scratch);
    return count;
}
