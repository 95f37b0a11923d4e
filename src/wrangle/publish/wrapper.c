/* One source's wrapper, as TriG. */
#include <utf8proc.h>

#include "base/identifier.h"
#include "table/table.h"
#include "wrangle/publish/steps.h"

typedef struct {
    LavPublishedTable t;
    const LavFiring *f;
    LavBuf *out;
    LavMap names; /* of its attributes */
    size_t top;   /* the node that its records describe */
    bool has_attributes;
} Writer;

/* Pieces */

static void put_setting(const Writer *w, const char *lead, const char *name, LavStr text) {
    lav_buf_printf(w->out, "%s%s ", lead, name);
    lav_write_quoted(w->out, text);
}

static const char *new_name(Writer *w, const char *ending, LavSymbol after) {
    const char *word = lav_identifier(w->f->arena, lav_text_of(w->f, after), "field");
    return lav_or_empty(lav_unique_name(w->f->arena, &w->names, LAV_PHRASE(w->f->arena, "%s%s", word, ending)));
}

static void begin_attribute(Writer *w, const char *name, LavSymbol field) {
    put_setting(w, w->has_attributes ? ",\n        [ " : "        [ ", "lav:name", lav_str(name));
    w->has_attributes = true;
    if (field) put_setting(w, " ; ", "lav:path", lav_str_of(w->f, field));
}

static void put_recode(const Writer *w, LavRecodePairs pairs) {
    LAV_EACH (pair, pairs) {
        lav_buf_puts(w->out, pair_index ? "\n            " : " ;\n          lav:recode (\n            ");
        lav_write_quoted(w->out, pair.from);
        lav_buf_putc(w->out, ' ');
        lav_write_quoted(w->out, pair.to);
    }
    if (pairs.count) lav_buf_puts(w->out, " )");
}

/* Records */

static bool is_in_values(const Writer *w, const char *mark) {
    const LavPool *pool = &w->t.p->settled;
    for (size_t cell = 0; cell < pool->count * pool->columns.count; cell++)
        if (strstr(lav_text_of(w->f, pool->cells[cell]), mark) ||
            strstr(lav_text_of(w->f, w->t.p->clean.cells[cell]), mark))
            return true;
    LAV_EACH (field, w->t.raw.fields)
        LAV_EACH (id, w->t.raw.ids)
            if (strstr(lav_text_of(w->f, field.values[id_index]), mark)) return true;
    return false;
}

static const char *find_mark(const Writer *w) {
    enum { BOX_DRAWING = 0x2502 };
    const char *mark = "|";
    for (utf8proc_int32_t code = BOX_DRAWING; *mark && is_in_values(w, mark); code++) {
        utf8proc_uint8_t bytes[4];
        int length = (int)utf8proc_encode_char(code, bytes);
        mark = LAV_PHRASE(w->f->arena, "%.*s", length, (const char *)bytes);
    }
    return mark;
}

/* An attribute for the identifier, or else for each field, to make a digest of. Expressions see them unchanged. */
static void put_id_fields(Writer *w) {
    const LavFiring *f = w->f;
    const LavSymbol *identifier = LAV_RECALL(lav_input(f, "identifier"), w->t.raw.name);
    LavBuf parts = {0};
    size_t most = 0;
    w->t.has_identifier = identifier != NULL;
    LAV_EACH (field, w->t.raw.fields) {
        if (identifier && field.name != identifier[1]) continue;
        size_t distinct = lav_spread_of(f, field.values, w->t.raw.ids.count, 1).distinct;
        const char *name = new_name(w, "_read", field.name);
        if (distinct >= most) w->t.anchor = field;
        if (distinct >= most) most = distinct;
        begin_attribute(w, name, field.name);
        lav_buf_puts(w->out, identifier ? " ]" : " ; lav:optional true ]");
        if (identifier) lav_buf_printf(&parts, "?%s", name);
        if (!identifier)
            lav_buf_printf(&parts, "%sCOALESCE(?%s, ''), '" LAV_FIELD_END "'", parts.length ? ", " : "", name);
    }
    w->t.id = lav_or_empty(lav_buf_finish(&parts, f->arena));
    if (!identifier) w->t.id = LAV_PHRASE(f->arena, "SUBSTR(MD5(CONCAT(%s)), 1, %d)", w->t.id, LAV_RECORD_DIGITS);
}

static void put_filter(const Writer *w) {
    const LavPoolTable *table = w->t.table;
    LavBuf list = {0};
    for (uint32_t record = table->first; record < table->end; record++) {
        if (!w->t.p->clean.is_dropped[record]) continue;
        if (list.length) lav_buf_puts(&list, ", ");
        LavSymbol id = w->t.has_identifier ? w->t.p->clean.ids[record]
                                           : lav_raw_digest(w->f, &w->t.raw, record - table->first, false);
        lav_write_quoted(&list, lav_str_of(w->f, id));
    }
    const char *ids = lav_or_empty(lav_buf_finish(&list, w->f->arena));
    if (*ids)
        put_setting(w, " ;\n    ", "lav:filter",
                    lav_str(LAV_PHRASE(w->f->arena, "COALESCE(%s, '') NOT IN (%s)", w->t.id, ids)));
}

/* Columns */

static void put_path_to(const Writer *w, size_t node) {
    LavGoalNode it = w->t.p->goal->nodes.items[node];
    if (it.parent != w->top) put_path_to(w, it.parent);
    lav_buf_printf(w->out, " <%s>", it.relation->id.iri);
}

static void put_column(Writer *w, size_t column) {
    const LavPublisher *p = w->t.p;
    LavPoolColumn it = p->clean.columns.items[column];
    const char *name = new_name(w, "", it.name), *patch_name = new_name(w, "_patch", it.name);
    LavAttributeSteps steps = lav_attribute_steps(&w->t, column, patch_name);
    begin_attribute(w, name, steps.field);
    lav_buf_printf(w->out, " ; owl:sameAs %s", p->features.items[column]);
    LavType type = lav_published_datatype(w->f, it.name).type;
    if (lav_type_is_numeric(type) && type != LAV_TYPE_INTEGER) lav_buf_puts(w->out, " ; lav:decimalMark \".\"");
    if (it.node != w->top) {
        lav_buf_puts(w->out, " ; lav:via (");
        put_path_to(w, it.node);
        lav_buf_puts(w->out, " )");
    }
    if (steps.expression) put_setting(w, " ;\n          ", "lav:expr", lav_str(steps.expression));
    put_recode(w, steps.recode);
    lav_buf_puts(w->out, " ]");
    if (!steps.patches.count) return;
    begin_attribute(w, patch_name, w->t.anchor.name);
    put_recode(w, steps.patches);
    lav_buf_puts(w->out, " ]");
}

/* The whole */

static void put_location(const Writer *w) {
    const LavFiring *f = w->f;
    const LavTable *table = lav_map_get(&f->around->tables, lav_str_of(f, w->t.raw.name));
    const char *path = lav_text_of(f, LAV_RECALL(lav_input(f, "source"), w->t.raw.name)[1]);
    const char *scheme = lav_starts_with(path, LAV_SQLITE_SCHEME) ? LAV_SQLITE_SCHEME : "";
    path += strlen(scheme);
    put_setting(w, " ;\n    ", "lav:location",
                lav_str(LAV_PHRASE(f->arena, "%s%s%s", scheme, *path == '/' ? "" : "../../", path)));
    if (table->records) put_setting(w, " ; ", "lav:records", lav_str(table->records));
}

LavStatus lav_publish_wrapper(LavBuf *out, const LavPublisher *p, const LavPoolTable *table) {
    LavTablePart part = p->parts[table->index];
    Writer w = {{.p = p, .table = table},
                p->f,
                out,
                .top = part.kind == LAV_PART_NODE ? p->clean.columns.items[part.column].node : 0};
    const char *source = lav_published_source(p, table->name);
    LAV_TRY(lav_raw_table(p->f, table->name, &w.t.raw));
    w.t.mark = find_mark(&w);
    lav_reserve_name(p->f->arena, &w.names, "value");
    lav_buf_printf(out, ":%s a S:Wrapper ; lav:source \"%s\"", source, source);
    put_location(&w);
    lav_buf_puts(out, " ;\n    lav:needsKey true ;\n    S:hasAttribute\n");
    put_id_fields(&w);
    if (p->record_key && !w.top) {
        begin_attribute(&w, new_name(&w, "", lav_word(p->f, "record")), LAV_EMPTY_SYMBOL);
        lav_buf_printf(out, " ; owl:sameAs %s ; lav:localId true", p->record_key);
        put_setting(&w, " ; ", "lav:expr", lav_str(w.t.id));
        lav_buf_puts(out, " ]");
    }
    for (size_t column = 0; column < p->clean.target_width; column++)
        if (lav_publishes(p, table, column)) put_column(&w, column);
    put_filter(&w);
    lav_buf_printf(out, " .\n:%s { <%s> a G:Concept . }\n\n", source,
                   w.top ? p->goal->nodes.items[w.top].concept->id.iri : p->concept);
    return lav_firing_status(p->f);
}
