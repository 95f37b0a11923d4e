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

/* An attribute for each field, to make a digest of. Expressions see them unchanged. */
static const char *put_digest_fields(Writer *w) {
    LavBuf parts = {0};
    size_t most = 0;
    LAV_EACH (field, w->t.raw.fields) {
        size_t distinct = lav_spread_of(w->f, field.values, w->t.raw.ids.count, 1).distinct;
        const char *name = new_name(w, "_read", field.name);
        if (distinct >= most) w->t.anchor = field;
        if (distinct >= most) most = distinct;
        begin_attribute(w, name, field.name);
        lav_buf_puts(w->out, " ; lav:optional true ]");
        lav_buf_printf(&parts, "%sCOALESCE(?%s, ''), '" LAV_FIELD_END "'", parts.length ? ", " : "", name);
    }
    return LAV_PHRASE(w->f->arena, "SUBSTR(MD5(CONCAT(%s)), 1, %d)", lav_or_empty(lav_buf_finish(&parts, w->f->arena)),
                      LAV_RECORD_DIGITS);
}

/* An attribute for the identifier, without the values that repeat. */
static const char *put_identifier(Writer *w, LavSymbol field) {
    const char *name = new_name(w, "_read", field);
    LavRecodePairs repeats = {0};
    LavMap listed = {0};
    LAV_EACH (it, w->t.raw.fields)
        if (it.name == field) w->t.anchor = it;
    if (!(w->t.identifiers = w->t.anchor.values)) return "";
    LAV_EACH (id, w->t.raw.ids) {
        LavStr value = lav_str_of(w->f, w->t.identifiers[id_index]);
        if (id == w->t.identifiers[id_index]) continue;
        w->t.has_digests = true;
        if (value.length && !lav_map_get(&listed, value))
            LAV_PUSH(w->f->arena, &repeats, (LavRecodePair){value, LAV_STR("")});
        lav_map_put(w->f->arena, &listed, value, w);
    }
    begin_attribute(w, name, field);
    put_recode(w, repeats);
    lav_buf_puts(w->out, " ]");
    return LAV_PHRASE(w->f->arena, "?%s", name);
}

static void put_id_fields(Writer *w) {
    const LavSymbol *identifier = LAV_RECALL(lav_input(w->f, "identifier"), w->t.raw.name);
    w->t.has_digests = !identifier;
    if (identifier) w->t.id = put_identifier(w, identifier[1]);
    if (!w->t.has_digests) return;
    const char *digest = put_digest_fields(w);
    w->t.id = identifier ? LAV_PHRASE(w->f->arena, "COALESCE(%s, %s)", w->t.id, digest) : digest;
}

static void put_patches(Writer *w, const char *name, LavRecodePairs patches) {
    if (!patches.count) return;
    begin_attribute(w, name, w->t.anchor.name);
    put_recode(w, patches);
    lav_buf_puts(w->out, " ]");
}

static void put_filter(Writer *w) {
    const char *name = new_name(w, "", lav_word(w->f, "dropped"));
    LavAttributeSteps steps = lav_filter_steps(&w->t, name);
    put_patches(w, name, steps.patches);
    if (steps.expression) put_setting(w, " ;\n    ", "lav:filter", lav_str(steps.expression));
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
    LavType type = p->datatypes.items[column].type;
    if (lav_type_is_numeric(type) && type != LAV_TYPE_INTEGER) lav_buf_puts(w->out, " ; lav:decimalMark \".\"");
    if (it.node != w->top) {
        lav_buf_puts(w->out, " ; lav:via (");
        put_path_to(w, it.node);
        lav_buf_puts(w->out, " )");
    }
    if (steps.expression) put_setting(w, " ;\n          ", "lav:expr", lav_str(steps.expression));
    put_recode(w, steps.recode);
    lav_buf_puts(w->out, " ]");
    put_patches(w, patch_name, steps.patches);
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
