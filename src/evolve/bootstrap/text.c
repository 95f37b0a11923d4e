/* The global graph as Turtle, and the wrappers as TriG. */
#include "evolve/bootstrap/schema.h"

enum { WIDTH = 118, WIDEST_ALIGNED = 40 };

#define INDENT "    "

static const char *term(const LavSchema *s, const char *name) {
    return LAV_PHRASE(s->arena, "%s:%s", s->prefix.name, name);
}

static const char *guess_text(LavArena *arena, const char *what, LavGuess guess) {
    if (guess.confidence == LAV_CERTAIN) return LAV_PHRASE(arena, "%s: %s.", what, guess.reason);
    return LAV_PHRASE(arena, "%s, %u%%: %s.", what, guess.confidence, guess.reason);
}

static void write_remark(LavBuf *out, const char *indent, const char *text) {
    lav_buf_printf(out, "%s# ", indent);
    lav_buf_put_line(out, text);
}

/* The global graph */

static void write_features(const LavSchema *s, const LavEntity *entity, LavBuf *out) {
    size_t line = out->length, count = 0;
    LAV_EACH (column, entity->columns) {
        if (!column->feature) continue;
        const char *name = term(s, column->feature);
        lav_buf_puts(out, count++ ? "," : INDENT "G:hasFeature");
        if (out->length - line + strlen(name) + strlen("  ;") > WIDTH) {
            line = out->length + 1;
            lav_buf_puts(out, "\n" INDENT "   ");
        }
        lav_buf_printf(out, " %s", name);
    }
    if (count) lav_buf_puts(out, " ;\n");
}

static void write_guess(const LavSchema *s, LavBuf *out, const char *what, LavGuess guess, const char *statement) {
    write_remark(out, INDENT, guess_text(s->arena, what, guess));
    lav_buf_printf(out, INDENT "%s%s ;\n", lav_is_likely(guess) ? "" : "# ", statement);
}

static void write_key(const LavSchema *s, const LavEntity *entity, LavBuf *out) {
    LavBuf key = {0};
    lav_buf_puts(&key, "owl:hasKey (");
    LAV_EACH (reference, entity->references)
        if (lav_is_key_member(entity, reference)) lav_buf_printf(&key, " %s", term(s, reference->relation));
    LAV_EACH (column, entity->key)
        if (column->feature) lav_buf_printf(&key, " %s", term(s, column->feature));
    lav_buf_puts(&key, " )");
    const char *statement = lav_or_empty(lav_buf_finish(&key, s->arena));
    if (entity->key.count) write_guess(s, out, "Key", entity->key_guess, statement);
    if (!entity->key.count) write_remark(out, INDENT, "No key was found, so each row is an instance of its own.");
}

static void write_relation(const LavSchema *s, LavBuf *out, const char *what, const LavReference *reference) {
    write_guess(s, out, what, reference->guess,
                LAV_PHRASE(s->arena, "%s %s", term(s, reference->relation), term(s, reference->target->concept)));
}

static const char *origin_of(LavArena *arena, const LavEntity *entity) {
    const LavLot *lot = entity->lot;
    const char *records = entity->survey.records.selection.records;
    const char *file = lav_location_name(arena, lot->files.items[0].label);
    if (lot->files.count > 1) file = LAV_PHRASE(arena, "files like %s", file);
    return records ? LAV_PHRASE(arena, "%s in %s", records, file) : file;
}

static void write_concept(const LavSchema *s, const LavEntity *entity, LavBuf *out) {
    lav_buf_printf(out, "\n%s a G:Concept ;\n", term(s, entity->concept));
    write_features(s, entity, out);
    write_key(s, entity, out);
    LAV_EACH (reference, entity->references) write_relation(s, out, "Relation", reference);
    LAV_EACH (link, s->entities)
        if (link->is_link && link->references.items[0]->target == entity)
            write_relation(s, out, LAV_PHRASE(s->arena, "Relation, from %s", origin_of(s->arena, link)),
                           link->references.items[1]);
    const char *comment = LAV_PHRASE(s->arena, "From %s.", origin_of(s->arena, entity));
    lav_buf_printf(out, INDENT "rdfs:comment %s .\n", lav_quoted(s->arena, comment));
}

static void write_types(const LavSchema *s, const LavEntity *entity, LavBuf *out) {
    size_t width = 0;
    LAV_EACH (column, entity->columns) {
        size_t length = column->feature ? strlen(term(s, column->feature)) : 0;
        if (length > width && length <= WIDEST_ALIGNED) width = length;
    }
    LAV_EACH (column, entity->columns) {
        LavType type = column->verdict.type;
        if (!column->feature) continue;
        lav_buf_printf(out, "%-*s a G:Feature", (int)width, term(s, column->feature));
        if (type && type != LAV_TYPE_STRING)
            lav_buf_printf(out, " ; rdfs:range xsd:%s", lav_local_name(lav_datatype_of(type).iri));
        const char *remark = !type ? "No row has a value." : column->is_list ? "A list." : column->verdict.remark;
        lav_buf_puts(out, remark ? " . " : " .\n");
        if (remark) write_remark(out, "", remark);
    }
}

LavStr lav_global_graph_text(const LavSchema *s) {
    static const LavPrefix usual[] = {{"G", LAV_GLOBAL}, {"owl", LAV_OWL}, {"rdfs", LAV_RDFS}, {"xsd", LAV_XSD}};
    LavPrefixes prefixes = {0};
    LavBuf body = {0};
    LAV_PUSH(s->arena, &prefixes, s->prefix);
    for (size_t i = 0; i < LAV_COUNT(usual); i++) LAV_PUSH(s->arena, &prefixes, usual[i]);
    LAV_EACH (entity, s->entities) {
        if (entity->is_link) continue;
        write_concept(s, entity, &body);
        lav_buf_putc(&body, '\n');
        write_types(s, entity, &body);
    }
    return lav_draft_page(
        s->arena,
        "Drafted by `lavish wrap --bootstrap`. What is commented out is in doubt; to accept it, remove "
        "the # here, and for a relation in its wrapper too.",
        &prefixes, &body);
}

/* The wrappers */

typedef struct {
    const LavSchema *s;
    const LavEntity *entity;
    LavDraftedWrapper draft;
    LavMap names;
} Drafter;

static const char *file_expression(LavArena *arena, size_t steps) {
    return steps == 1 ? "?_file"
                      : LAV_PHRASE(arena, "REPLACE(?_location, '^.*/(([^/]*/){%zu}[^/]*)$', '$1')", steps - 1);
}

/* One for each of the column's spellings. */
static void add_attributes(Drafter *d, const LavSchemaColumn *column, const char *feature,
                           LavDraftedAttribute attribute) {
    LavArena *arena = d->s->arena;
    attribute.feature = LAV_PHRASE(arena, "%s%s", d->s->prefix.iri, feature);
    if (!column->fields.count) {
        attribute.name = lav_or_empty(lav_unique_name(arena, &d->names, "file"));
        attribute.recipe = (LavRecipe){.expr = file_expression(arena, d->entity->file_steps)};
        LAV_PUSH(arena, &d->draft.attributes, attribute);
    }
    LAV_EACH (field, column->fields) {
        attribute.name = lav_draft_attribute_name(arena, &d->names, d->entity->survey.records.language, field->path);
        attribute.recipe.field = field;
        attribute.is_optional = field->present < d->entity->rows;
        LAV_PUSH(arena, &d->draft.attributes, attribute);
    }
}

static LavRecipe recipe_of(const LavSchemaColumn *column) {
    return (LavRecipe){.date_formats = column->verdict.date_formats, .decimal_mark = column->verdict.decimal_mark};
}

static void add_reference(Drafter *d, const LavReference *reference) {
    LavArena *arena = d->s->arena;
    LAV_EACH (column, reference->columns) {
        const LavSchemaColumn *key = reference->target->key.items[column_index];
        LavDraftedAttribute attribute = {.is_doubtful = !lav_is_likely(reference->guess)};
        if (key->verdict.type != LAV_TYPE_STRING) attribute.recipe = recipe_of(column);
        if (reference->relation)
            LAV_PUSH(arena, &attribute.settings, LAV_PHRASE(arena, "lav:via %s", term(d->s, reference->relation)));
        if (!column_index && reference->guess.confidence < LAV_CERTAIN)
            attribute.comment = guess_text(arena, "Relation", reference->guess);
        add_attributes(d, column, key->feature, attribute);
    }
}

/* Without a feature of its own, only the named graph can say from which concept its relations start. */
static void state_concept(Drafter *d) {
    const LavSchema *s = d->s;
    LAV_EACH (column, d->entity->columns)
        if (column->feature) return;
    LAV_EACH (reference, d->entity->references)
        if (!d->entity->is_link && lav_is_likely(reference->guess))
            LAV_PUSH(s->arena, &d->draft.graph,
                     LAV_PHRASE(s->arena, "%s %s %s", term(s, d->entity->concept), term(s, reference->relation),
                                term(s, reference->target->concept)));
}

static LavDraftedWrapper draft_wrapper(const LavSchema *s, const LavEntity *entity) {
    LavArena *arena = s->arena;
    LavTexts name = entity->parent ? lav_words_after(arena, entity->parent->subject, entity->name) : entity->name;
    const char *stem = LAV_PHRASE(arena, "%s_%s", lav_words_camel(arena, name, false),
                                  lav_ascii_is_digit(*s->job->version) ? "v" : "");
    Drafter d = {s, entity, .draft = lav_draft_wrapper_start(s->job, s->prefix.iri, stem, &entity->survey)};
    d.draft.alarms = entity->alarms, d.draft.ignores = entity->ignores;
    if (entity->when)
        LAV_PUSH(arena, &d.draft.settings, LAV_PHRASE(arena, "lav:when %s", lav_quoted(arena, entity->when)));
    LAV_EACH (text, entity->missing)
        LAV_PUSH(arena, &d.draft.settings, LAV_PHRASE(arena, "lav:missing %s", lav_quoted(arena, text)));
    LAV_EACH (column, entity->columns) {
        if (column->feature)
            add_attributes(&d, column, column->feature, (LavDraftedAttribute){.recipe = recipe_of(column)});
        LAV_EACH (reference, entity->references)
            if (reference->columns.items[0] == column) add_reference(&d, reference);
    }
    state_concept(&d);
    return d.draft;
}

LavStr lav_wrappers_text(const LavSchema *s) {
    LavDraftedRelease release = {0};
    LAV_PUSH(s->arena, &release.prefixes, s->prefix);
    LAV_EACH (entity, s->entities) LAV_PUSH(s->arena, &release.wrappers, draft_wrapper(s, entity));
    return lav_arena_failed(s->arena) ? (LavStr){0} : lav_draft_text(s->job, &release);
}
