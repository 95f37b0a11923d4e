/* References and templates (R2RML, section 7.3), with each reference as a wrapper's path. */
#include "base/ascii.h"
#include "import/read/reader.h"

/* Up to the next dot that is outside quotes. */
static const char *take_sql_part(const char *at, LavBuf *out) {
    if (!lav_ascii_is_one_of(*at, "\"`[")) {
        size_t length = strcspn(at, ".");
        lav_buf_add(out, (LavStr){at, length});
        return at + length;
    }
    char closing = (char)(*at == '[' ? ']' : *at);
    for (at++; *at && (*at != closing || *++at == closing); at++) lav_buf_putc(out, *at);
    return at;
}

const char *lav_sql_name(LavArena *arena, const char *written, size_t *qualifier) {
    LavBuf name = {0};
    const char *start = written + strspn(written, " \t\r\n"), *end;
    *qualifier = 0;
    while (*(end = take_sql_part(start, &name)) == '.') {
        *qualifier = (size_t)(end - written);
        start = end + 1;
        name.length = 0;
    }
    return lav_or_empty(lav_buf_finish(&name, arena));
}

/* The last character of the quoted text that starts at `at`, or else `at`. */
static const char *past_quotes(const char *at) {
    char quote = *at;
    if (!lav_ascii_is_one_of(quote, "'\"")) return at;
    while (at[1] && *++at != quote) at += *at == '\\' && at[1];
    return at;
}

const char *lav_json_without_stray_dots(LavArena *arena, const char *path) {
    LavBuf out = {0};
    for (const char *at = path, *last; *at; at = last + 1) {
        last = past_quotes(at);
        bool is_stray = lav_starts_with(at, ".[") && at > path && at[-1] != '.';
        if (!is_stray) lav_buf_add(&out, (LavStr){at, (size_t)(last - at) + 1});
    }
    return lav_or_empty(lav_buf_finish(&out, arena));
}

/* In RML $ is the record; in a wrapper that is @, or nothing. Without the @, several steps could be taken for one key.
 */
static const char *json_path(LavArena *arena, const char *written) {
    if (strcmp(written, "~") == 0) return "['~']";
    if (*written == '[') return written;
    bool is_signed = lav_ascii_is_one_of(written[0], "$@") && (!written[1] || lav_ascii_is_one_of(written[1], ".["));
    if (!is_signed)
        return strchr(written, '.') && *written != '^' ? lav_or_empty(lav_format(arena, "@.%s", written)) : written;
    const char *name = written + strlen("$.");
    if (written[1] == '.' && lav_ascii_is_letter(*name) && !strchr(name, '.')) return name;
    return lav_or_empty(lav_format(arena, "@%s", written + 1));
}

/* Inside a filter a wrapper has no name for the record, and takes $ for the document. */
static bool filter_uses_root(const char *path) {
    for (const char *at = strchr(path, '?'); at && *at; at = past_quotes(at) + 1)
        if (*at == '$') return true;
    return false;
}

static const char *path_of(LavArena *arena, const LavLogicalSource *source, const char *written) {
    size_t qualifier;
    if (source->formulation == LAV_SPEAKS_JSON)
        return json_path(arena, source->has_types ? written : lav_json_without_stray_dots(arena, written));
    bool is_quoted = lav_ascii_is_one_of(*written, "\"`[");
    return source->formulation == LAV_SPEAKS_SQL && is_quoted ? lav_sql_name(arena, written, &qualifier) : written;
}

static bool add_reference(LavRmlReader *r, LavTriplesMap *map, const char *written, LavWhere where, LavStencil *out) {
    if (!*written) {
        lav_rml_fault(r, where, NULL, "a reference is empty");
        return false;
    }
    if (map->source.formulation == LAV_SPEAKS_JSON && !lav_same_text(map->source.records, "$") &&
        filter_uses_root(written)) {
        lav_rml_omit(r, where, NULL,
                     "$ for the record, inside a filter, has no equivalent, so what uses it is left out");
        return false;
    }
    const char *path = path_of(r->arena, &map->source, written);
    LAV_EACH (known, map->references)
        if (strcmp(known->path, path) == 0) return LAV_PUSH(r->arena, &out->references, known);
    LavReference *reference = lav_memdup(r->arena, &(LavReference){.path = path, .where = where}, sizeof *reference);
    return reference && LAV_PUSH(r->arena, &map->references, reference) &&
           LAV_PUSH(r->arena, &out->references, reference);
}

bool lav_rml_read_reference(LavRmlReader *r, LavTriplesMap *map, const LavStatement *statement, LavStencil *out) {
    const char *written = lav_rml_literal(r, statement);
    *out = (LavStencil){.is_reference = true};
    return written && add_reference(r, map, written, statement->where, out) && LAV_PUSH(r->arena, &out->texts, "") &&
           LAV_PUSH(r->arena, &out->texts, "");
}

/* The text up to the next brace, or up to a backslash that escapes nothing. */
static const char *take_piece(LavArena *arena, const char **at) {
    LavBuf piece = {0};
    for (; **at && !lav_ascii_is_one_of(**at, "{}"); ++*at) {
        if (**at == '\\' && !lav_ascii_is_one_of((*at)[1], "{}\\")) break;
        *at += **at == '\\';
        lav_buf_putc(&piece, **at);
    }
    return lav_buf_finish(&piece, arena);
}

static const char *complaint_about(char found) {
    switch (found) {
    case '\\': return "a backslash that escapes nothing";
    case '{': return "a { inside a reference";
    case '}': return "a } that closes nothing";
    default: return "a { that is not closed";
    }
}

bool lav_rml_read_template(LavRmlReader *r, LavTriplesMap *map, const LavStatement *statement, LavStencil *out) {
    const char *at = lav_rml_literal(r, statement);
    *out = (LavStencil){0};
    if (!at) return false;
    for (;; at++) {
        const char *text = take_piece(r->arena, &at);
        if (!text || !LAV_PUSH(r->arena, &out->texts, text)) return false;
        if (!*at) return true;
        if (*at != '{') break;
        at++;
        const char *written = take_piece(r->arena, &at);
        if (*at != '}') break;
        if (!written || !add_reference(r, map, written, statement->where, out)) return false;
    }
    lav_rml_fault(r, statement->where, "For the character itself, put a backslash before it; in Turtle that is \\\\.",
                  "the template has %s", complaint_about(*at));
    return false;
}
