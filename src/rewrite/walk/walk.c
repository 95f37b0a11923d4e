#include "rewrite/walk/walk.h"
#include "rewrite/accents.h"
#include "rewrite/linked.h"

#include "base/file.h"
#include "rewrite/walk/coverage.h"
#include "rewrite/walk/resolve.h"
#include "rewrite/walk/scan.h"
#include "rewrite/walk/translate.h"
#include "sparql/parse.h"
#include "term/iri.h"

static LavStr without_byte_order_mark(LavStr text) {
    bool marked = text.length >= 3 && memcmp(text.data, LAV_BYTE_ORDER_MARK, 3) == 0;
    return marked ? (LavStr){text.data + 3, text.length - 3} : text;
}

/* A copy in which schema.org's IRIs have http, as in the virtual graph. A space keeps the rest in its columns. */
static LavStr with_plain_schema(LavArena *arena, LavStr text) {
    LavStr copy = lav_str_copy(arena, text.data ? text : LAV_STR(""));
    for (LavScanner in = lav_scanner(copy, LAV_NOWHERE); copy.data && in.piece.kind != LAV_PIECE_END; lav_scan(&in)) {
        if (in.piece.kind != LAV_PIECE_IRI || !lav_scanner_at(&in, "<" LAV_SECURE_SCHEMA)) continue;
        char *iri = (char *)in.piece.text.data;
        size_t scheme = strlen("<http"), length = in.piece.text.length;
        memmove(iri + scheme, iri + scheme + 1, length - scheme - 1);
        iri[length - 1] = ' ';
    }
    return copy;
}

static LavPrefixes workspace_prefixes(LavArena *arena, const LavModel *model) {
    LavPrefixes prefixes = {0};
    LAV_EACH (prefix, model->prefixes) {
        if (lav_same_text(prefix.iri, LAV_SECURE_SCHEMA)) prefix.iri = LAV_SCHEMA;
        LAV_PUSH(arena, &prefixes, prefix);
    }
    return prefixes;
}

/* `sparql`, after a PREFIX line for each of `prefixes` that it uses and does not declare. */
static const char *self_contained(LavArena *arena, LavStr sparql, const LavPrefixes *prefixes) {
    LavBuf text = {0};
    LAV_VEC(const LavPrefix *) declared = {0};
    bool declaring = false;
    for (LavScanner in = lav_scanner(sparql, LAV_NOWHERE); in.piece.kind != LAV_PIECE_END; lav_scan(&in)) {
        LavStr name = lav_piece_prefix(in.piece);
        const LavPrefix *prefix = name.data ? lav_prefix_find(prefixes, name) : NULL;
        if (prefix && prefix->iri && !LAV_CONTAINS(declared, prefix)) {
            LAV_PUSH(arena, &declared, prefix);
            if (!declaring) lav_buf_printf(&text, "PREFIX %s: <%s>\n", prefix->name, prefix->iri);
        }
        declaring = lav_scanner_at_word(&in, "prefix");
    }
    if (text.length) lav_buf_putc(&text, '\n');
    lav_buf_add(&text, sparql);
    if (sparql.length && sparql.data[sparql.length - 1] != '\n') lav_buf_putc(&text, '\n');
    return lav_buf_finish(&text, arena);
}

static LavStatus translate(LavWalk *walk, const LavMonitor *monitor, LavParsedQuery *out, LavError **err) {
    const char *sparql = NULL;
    LAV_TRY(lav_walk_finish(walk, err));
    LAV_TRY(lav_walk_check_aliases(walk, err));
    LAV_TRY(lav_walk_translate(walk, &sparql, &out->algebra, err));
    out->walk = walk;
    out->gathers = lav_walk_gathers(walk);
    out->sparql = self_contained(walk->arena, lav_str(sparql), &walk->prefixes);
    return lav_check_walk_coverage(walk->arena, walk->model, out->algebra, monitor, err);
}

static LavStatus resolve(LavWalk *walk, LavStr text, const char *file, LavError **err) {
    LavWrittenWalk written;
    LAV_TRY(lav_walk_read(walk->arena, text, file, &walk->prefixes, &written, err));
    walk->text = text;
    walk->prefixes = written.prefixes;
    return lav_walk_resolve(walk, &written, err);
}

static LavStatus parse_sparql(LavWalk *walk, LavStr text, const char *file, const char *base, const LavMonitor *monitor,
                              LavParsedQuery *out, LavError **err) {
    LavArena *arena = walk->arena;
    LavAlgebra *algebra = NULL;
    /* A saved query must mean the same wherever its workspace lies. */
    if (!base && !walk->model->root) base = lav_file_url(arena, file);
    LAV_TRY(lav_sparql_parse_at(arena, text, LAV_IN_FILE(file), base, &walk->prefixes, &algebra, err));
    if (walk->model->root && lav_is_mdm_form(arena, walk->model, algebra)) {
        walk->prefixes = algebra->prefixes;
        LAV_TRY(lav_walk_from_mdm(walk, algebra, err));
        return translate(walk, monitor, out, err);
    }
    lav_rename_former(walk->reminder, algebra);
    lav_compose_constants(arena, walk->model, algebra);
    lav_rename_linked(arena, walk->model, algebra);
    out->algebra = algebra;
    out->sparql = self_contained(arena, text, &walk->prefixes);
    lav_check_terms(arena, walk->model, NULL, algebra, algebra->op, monitor);
    return lav_arena_status(arena, err);
}

/* An empty walk, and a copy of the text to read it from. */
static LavStatus begin(LavArena *arena, const LavModel *model, LavStr *text, const char **file,
                       const LavMonitor *monitor, LavWalk **out, LavError **err) {
    if (text->length > LAV_LONGEST_QUERY)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(*file), "Keep long lists of values in a source.",
                        "the query is longer than %d MiB", LAV_LONGEST_QUERY >> 20);
    *text = without_byte_order_mark(*text);
    *text = model->takes_https_for_http ? with_plain_schema(arena, *text) : lav_str_copy(arena, *text);
    *file = lav_strdup(arena, *file);
    LavWalk empty = {.arena = arena, .model = model, .prefixes = workspace_prefixes(arena, model)};
    empty.reminder = lav_memdup(arena, &(LavReminder){arena, model, .monitor = monitor}, sizeof(LavReminder));
    *out = lav_memdup(arena, &empty, sizeof empty);
    return lav_arena_status(arena, err);
}

static LavStatus parse(LavArena *arena, const LavModel *model, LavStr text, const char *file, bool is_sparql,
                       const char *base, const LavMonitor *monitor, LavParsedQuery *out, LavError **err) {
    LavWalk *walk;
    *out = (LavParsedQuery){0};
    LAV_TRY(begin(arena, model, &text, &file, monitor, &walk, err));
    if (is_sparql || lav_sparql_looks_like(text))
        return parse_sparql(walk, text, file, lav_strdup(arena, base), monitor, out, err);
    LAV_TRY(resolve(walk, text, file, err));
    return translate(walk, monitor, out, err);
}

LavStatus lav_walk_parse_uncovered(LavArena *arena, const LavModel *model, LavStr text, const char *file,
                                   const LavMonitor *monitor, LavWalk **out, LavError **err) {
    LAV_TRY(begin(arena, model, &text, &file, monitor, out, err));
    LAV_TRY(resolve(*out, text, file, err));
    LAV_TRY(lav_walk_finish(*out, err));
    (*out)->prefixes = workspace_prefixes(arena, model);
    return lav_arena_status(arena, err);
}

LavStatus lav_query_parse(LavArena *arena, const LavModel *model, LavStr text, const char *file,
                          const LavMonitor *monitor, LavParsedQuery *out, LavError **err) {
    return parse(arena, model, text, file, !model->root, NULL, monitor, out, err);
}

LavStatus lav_query_parse_sparql(LavArena *arena, const LavModel *model, LavStr text, const char *file,
                                 const char *base, const LavMonitor *monitor, LavParsedQuery *out, LavError **err) {
    return parse(arena, model, text, file, true, base, monitor, out, err);
}

LavStatus lav_query_read(LavArena *arena, const LavModel *model, const char *file, const LavMonitor *monitor,
                         LavParsedQuery *out, LavError **err) {
    LavStr text;
    LAV_TRY(lav_file_read_start(arena, file, LAV_LONGEST_QUERY + 1, &text, err));
    return lav_query_parse(arena, model, text, file, monitor, out, err);
}
