/* What the user is told of a new global graph. */
#include "base/words.h"
#include "evolve/bootstrap/schema.h"

enum { SHOWN_FEATURES = 2, MOST_LISTED = 8 };

#define NOTE(s, ...) lav_warn((s)->job->monitor, LAV_OK, LAV_NOWHERE, NULL, __VA_ARGS__)

const char *lav_titled_list(LavArena *arena, const char *title, LavTexts items) {
    LavBuf text = {0};
    for (size_t i = 0; i < items.count && i < MOST_LISTED; i++)
        lav_buf_printf(&text, "%s%s", i ? ", " : title, items.items[i]);
    if (items.count > MOST_LISTED) lav_buf_printf(&text, " and %zu more", items.count - MOST_LISTED);
    return lav_or_empty(lav_buf_finish(&text, arena));
}

static const char *with_features(LavArena *arena, const LavEntity *entity, LavTexts features) {
    return features.count ? LAV_PHRASE(arena, "%s(%s)", entity->concept, lav_titled_list(arena, "", features))
                          : entity->concept;
}

static const char *arrow(LavArena *arena, const LavReference *reference) {
    return LAV_PHRASE(arena, "-%s-> %s", reference->relation, reference->target->concept);
}

static void tell_of_concept(const LavSchema *s, const LavEntity *entity) {
    LavArena *arena = s->arena;
    LavTexts features = {0}, key = {0}, relations = {0}, doubts = {0};
    LAV_EACH (reference, entity->references) {
        LAV_PUSH(arena, lav_is_likely(reference->guess) ? &relations : &doubts, arrow(arena, reference));
        if (lav_is_key_member(entity, reference)) LAV_PUSH(arena, &key, reference->relation);
    }
    LAV_EACH (column, entity->columns)
        if (column->feature) LAV_PUSH(arena, &features, column->feature);
    LAV_EACH (column, entity->key)
        if (column->feature) LAV_PUSH(arena, &key, column->feature);
    bool has_key = lav_is_likely(entity->key_guess);
    if (!has_key && key.count) LAV_PUSH(arena, &doubts, lav_titled_list(arena, "the key ", key));
    size_t files = entity->survey.documents.count;
    NOTE(s, "%s: %s%s%s%s%s", with_features(arena, entity, features), lav_amount(arena, entity->rows, "row"),
         files > 1 ? LAV_PHRASE(arena, " in %zu files", files) : "",
         has_key ? lav_titled_list(arena, "; key ", key) : "; no key", lav_titled_list(arena, "; ", relations),
         lav_titled_list(arena, "; in doubt: ", doubts));
}

static void tell_of_entity(const LavSchema *s, const LavEntity *entity) {
    const char *name = entity->is_link ? entity->references.items[1]->relation : entity->concept;
    if (entity->is_link) {
        NOTE(s, "%s %s: %s", entity->references.items[0]->target->concept, arrow(s->arena, entity->references.items[1]),
             lav_amount(s->arena, entity->rows, "row"));
    } else {
        tell_of_concept(s, entity);
    }
    LAV_EACH (alarm, entity->alarms)
        lav_warn(s->job->monitor, LAV_ERR_SOURCE, LAV_NOWHERE, NULL, "%s: %s", name, alarm);
    LAV_EACH (column, entity->columns)
        if (column->feature && column->verdict.remark) NOTE(s, "%s: t%s", column->feature, column->verdict.remark + 1);
}

/* A first query */

/* With features that every row has, and rather not its key. */
static const char *node_of(LavArena *arena, const LavEntity *entity) {
    LavTexts features = {0};
    for (int pass = 0; pass < 2 && !features.count; pass++)
        LAV_EACH (column, entity->columns)
            if (column->feature && features.count < SHOWN_FEATURES && !column->is_list &&
                (pass ||
                 (column->filled == entity->rows && column->fields.count && !LAV_CONTAINS(entity->key, column))))
                LAV_PUSH(arena, &features,
                         LAV_PHRASE(arena, "%s%s", column->feature, column->filled < entity->rows ? "?" : ""));
    return with_features(arena, entity, features);
}

/* Along a relation of the largest concept that has one. */
static const char *first_walk(const LavSchema *s) {
    const LavEntity *start = NULL;
    const LavReference *step = NULL;
    LAV_EACH (entity, s->entities) {
        const LavReference *own = NULL;
        if (entity->is_link) continue;
        LAV_EACH (reference, entity->references)
            if (!own && lav_is_likely(reference->guess) && reference->target != entity &&
                reference->columns.items[0]->filled)
                own = reference;
        if (!start || (!own == !step ? entity->rows > start->rows : own != NULL)) start = entity, step = own;
    }
    if (!start) return "";
    const char *rest = step ? LAV_PHRASE(s->arena, " -%s-> %s", step->relation, node_of(s->arena, step->target)) : "";
    return LAV_PHRASE(s->arena, "%s%s; limit 10", node_of(s->arena, start), rest);
}

void lav_report_schema(const LavSchema *s, const char *ontology, const char *wrappers) {
    const LavWrapJob *job = s->job;
    bool needs_leave = false;
    LAV_EACH (entity, s->entities) {
        tell_of_entity(s, entity);
        needs_leave |= lav_site_has(job, &entity->survey.site, LAV_SCHEME_POSTGRES) ||
                       lav_site_has(job, &entity->survey.site, LAV_SCHEME_TRINO) ||
                       lav_site_has(job, &entity->survey.site, LAV_SCHEME_NATS);
    }
    NOTE(s, "the global graph is in %s", ontology);
    if (wrappers) NOTE(s, "the wrappers are in %s", wrappers);
    if (!wrappers)
        NOTE(s, "review the wrappers, and then: lavish release %s%s",
             lav_or_empty(lav_shell_word(s->arena, job->opts->file)), needs_leave ? " --allow" : "");
    if (needs_leave)
        NOTE(s, "to let queries connect: lavish allow %s", lav_or_empty(lav_shell_word(s->arena, job->source)));
    NOTE(s, "try: lavish query -e %s", lav_or_empty(lav_shell_word(s->arena, first_walk(s))));
}
