/* An attribute's lav:recode: pairs of old and new values, from a list or from a file. */
#include "base/compose.h"
#include "base/file.h"
#include "catalog/build.h"
#include "source/local.h"

#define LIST_HINT                                                                                                      \
    "List each old value and then its new one, as in ( \"L\" \"left\"  \"R\" \"right\" ), or name a file of such "     \
    "pairs."

typedef struct {
    LavRecoding recoding; /* first, so that a pointer to it is one to the whole */
    unsigned line;
} Pair;

typedef struct {
    LavRecordSink sink; /* first, as above */
    LavBuild *build;
    LavAttribute *attribute;
    bool verbatim;
} Recoder;

static void add_pair(const Recoder *r, LavRecoding recoding, LavWhere where) {
    LavBuild *b = r->build;
    if (!r->verbatim) recoding.from = lav_compose(b->arena, recoding.from);
    const Pair *earlier = lav_map_get(&r->attribute->recodings, recoding.from);
    if (!earlier) {
        const Pair *pair = lav_memdup(b->arena, &(Pair){recoding, where.line}, sizeof *pair);
        if (pair) lav_map_put(b->arena, &r->attribute->recodings, recoding.from, pair);
        LAV_PUSH(b->arena, &r->attribute->recode, recoding);
    } else if (!lav_str_equal(earlier->recoding.to, recoding.to)) {
        const char *place = earlier->line == where.line ? "" : lav_format(b->arena, ", on line %u,", earlier->line);
        lav_fault(b, where, "Keep one of the pairs.", "lav:recode turns \"%.*s\" into both \"%.*s\"%s and \"%.*s\"",
                  LAV_STR_ARGS(recoding.from), LAV_STR_ARGS(earlier->recoding.to), place ? place : "",
                  LAV_STR_ARGS(recoding.to));
    }
}

static void read_list(const Recoder *r, const LavStatement *head) {
    LavBuild *b = r->build;
    LavStatements members = {0};
    if (!lav_graph_list(b->arena, &b->graphs.source, head, &members)) {
        lav_fault(b, head->where, LIST_HINT, "lav:recode takes a list");
    } else if (members.count % 2) {
        lav_fault(b, head->where, LIST_HINT, "lav:recode has an odd number of values: %zu", members.count);
    } else {
        for (size_t i = 0; i < members.count; i += 2) {
            const LavStatement *from = members.items[i], *to = members.items[i + 1];
            if (lav_expect_text(b, from) && lav_expect_text(b, to))
                add_pair(r, (LavRecoding){from->object.text, to->object.text}, from->where);
        }
    }
}

/* Files */

static LavStr copy_cell(LavArena *arena, const LavField *field) {
    return field->count && field->values[0].data ? lav_str_copy(arena, field->values[0]) : LAV_STR("");
}

static bool is_single(const LavField *field) {
    return field->count <= 1 && !field->not_plain && !field->is_faulty;
}

static LavStatus take_row(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    const Recoder *r = (const Recoder *)sink;
    LavBuild *b = r->build;
    LavWhere where = {.file = r->attribute->recode_file, .line = record->line};
    LavRecoding recoding = {copy_cell(b->arena, &record->fields[0]), copy_cell(b->arena, &record->fields[1])};
    LAV_TRY(lav_arena_status(b->arena, err));
    if (!is_single(&record->fields[0]) || !is_single(&record->fields[1]) ||
        (!recoding.from.length && recoding.to.length))
        return lav_fail(err, LAV_ERR_MAPPING, where, "Each row has an old value, and then its new one or nothing.",
                        "this is no pair for lav:recode");
    if (recoding.from.length) add_pair(r, recoding, where);
    return LAV_OK;
}

/* Nothing tells a header from a pair, so a table's first row counts as a pair. A header then recodes only its own first
 * word. Other formats have names that are no rows. */
static LavStatus read_rows(Recoder *r, const LavDocument *document, LavError **err) {
    LavArena *arena = r->build->arena;
    LavWhere top = {.file = document->location, .line = 1};
    LavSelection selection = {.where = top, .lacks_header = true, .has_footer_rows = true};
    LavTexts names;
    LavProbe probe;
    if (lav_source_probe(arena, document, &selection, false, r->sink.monitor, &probe, NULL) == LAV_ERR_SYNTAX)
        selection = (LavSelection){.where = top};
    LavStatus st = lav_source_all_fields(arena, document, &selection, r->sink.monitor, &names, err);
    if (st == LAV_OK && names.count != 2)
        st = lav_fail(err, LAV_ERR_MAPPING, top, NULL, "a file for lav:recode has two columns, but this one has %zu",
                      names.count);
    if (st != LAV_OK) {
        lav_hint(err, "It takes no settings. Give it two columns, under a header such as old,new.");
        return st;
    }
    LAV_EACH (name, names) LAV_PUSH(arena, &selection.fields, (LavFieldPath){.path = name, .where = top});
    LAV_TRY(lav_arena_status(arena, err));
    return lav_source_read(document, &selection, &r->sink, err);
}

static LavStatus read_file(Recoder *r, const LavStatement *at, LavError **err) {
    LavArena *arena = r->build->arena;
    const char *path = lav_path_join(arena, lav_path_folder(arena, at->where.file), lav_object(at));
    if (!path) return lav_fail_nomem(err);
    lav_note_look(r->build, LAV_LOOK_AT_FILE, NULL, path);
    if (!lav_is_file(path))
        return lav_fail(err, LAV_ERR_MAPPING, at->where,
                        "A relative path starts at the wrapper's file. Pairs can also be listed: ( \"L\" \"left\" ).",
                        "lav:recode names %s, but there is no such file", lav_shown_object(r->build, at));
    LavDocument document = {.file = lav_path_base(path)};
    LAV_TRY(lav_path_resolve(arena, path, &document.location, err));
    LAV_TRY(lav_local_stamp(&document, err));
    r->attribute->recode_file = document.location;
    return read_rows(r, &document, err);
}

void lav_read_recode(LavBuild *b, const LavWrapper *wrapper, const LavAttributeDraft *draft) {
    const LavStatement *at = lav_at_most_one(b, draft->about, LAV_TERM("recode"));
    Recoder recoder = {{take_row, b->monitor}, b, draft->attribute, wrapper->selection.verbatim};
    if (!at) return;
    if (!lav_type_is_literal(at->object.type)) {
        read_list(&recoder, at);
    } else if (lav_expect_text(b, at)) {
        LavError *errors = NULL;
        read_file(&recoder, at, &errors);
        lav_faults_copy(b, errors);
        lav_error_free(errors);
    }
}
