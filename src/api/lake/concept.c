/* A concept as a table to search for: a column for each feature, with the values that the workspace has of it. */
#include "api/lake/search.h"
#include "api/show/subject.h"
#include "api/workspace.h"
#include "base/words.h"
#include "lake/read/collector.h"
#include "term/cursor.h"

enum { MOST_VALUES = 10000 }; /* of a feature */

typedef struct {
    LavSubject subject;
    const LavConcept *concept;
    LavFeatures features;
    LavCollector *collector;
} Reading;

/* "town" may also be a feature of Town, but only concepts are asked for. */
static const char *in_its_case(const LavModel *model, const char *name) {
    const char *best = name;
    LAV_EACH (concept, model->concepts) {
        if (lav_same_text(concept->id.name, name)) return name;
        if (lav_ascii_equal_in_any_case(lav_str(concept->id.name), lav_str(name))) best = concept->id.name;
    }
    return best;
}

static LavStatus find_concept(const LavSearching *s, Reading *r, LavError **err) {
    LavArena *arena = s->finder.arena;
    LavWorkspace *workspace = s->finder.lake->workspace;
    const char *name = s->search.subject;
    if (!workspace || !*lav_workspace_root(workspace))
        return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, "Run it in one, or name one with -C.",
                        "a concept needs a workspace, and there is none");
    const LavModel *model;
    LAV_TRY(lav_workspace_model(workspace, &model, err));
    LAV_TRY(lav_subject_find(arena, workspace, in_its_case(model, name), &r->subject, err));
    LavTexts names = {0};
    LAV_EACH (concept, r->subject.concepts) LAV_PUSH(arena, &names, lav_subject_name(&r->subject, concept->id.iri));
    if (!names.count)
        return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, "`lavish show` lists them.", "\"%s\" is no concept", name);
    if (names.count > 1)
        return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE,
                        LAV_PHRASE(arena, "Name one of: %s.", lav_joined(arena, names)),
                        "several concepts are called \"%s\"", name);
    r->concept = r->subject.concepts.items[0];
    LAV_EACH (above, r->concept->ancestors)
        LAV_EACH (feature, above->features) LAV_PUSH(arena, &r->features, feature);
    LAV_TRY(lav_arena_status(arena, err));
    if (r->features.count) return LAV_OK;
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, "Give it some, or search by its words.", "%s has no features",
                    name);
}

static bool is_filled(const Reading *r, const LavFeature *feature) {
    LAV_EACH (supply, r->subject.supplies)
        if (supply.attribute && supply.attribute->feature == feature && supply.wrapper->locations.count &&
            lav_instance_is_a(supply.attribute->instance, r->concept))
            return true;
    return false;
}

static LavStatus collect_values(const Reading *r, LavWorkspace *workspace, size_t column, LavError **err) {
    const char *text =
        lav_format(r->subject.arena, "SELECT ?value WHERE { ?instance a <%s> ; <%s> ?value } LIMIT %d",
                   lav_queried_as(&r->concept->id), lav_queried_as(&r->features.items[column]->id), MOST_VALUES);
    LavQuery *query = NULL;
    LavRows *rows = NULL;
    LavStatus st = text ? lav_query_new(workspace, text, NULL, NULL, &query, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = lav_query_run(query, &rows, err);
    for (bool found; st == LAV_OK && (st = lav_rows_next(rows, &found, err)) == LAV_OK && found;) {
        LavStr value = {0};
        value.data = lav_rows_text(rows, 0, &value.length);
        if ((st = lav_collect_row(r->collector, err)) == LAV_OK) lav_collect(r->collector, column, value, true);
    }
    lav_rows_free(rows);
    lav_query_free(query);
    return st;
}

/* A source that fails may be the very reason for the search. */
static LavStatus collect_features(const Reading *r, const LavLake *lake, LavError **err) {
    LAV_EACH (feature, r->features) {
        LavError *faults = NULL;
        LavStatus st = is_filled(r, feature) ? collect_values(r, lake->workspace, feature_index, &faults) : LAV_OK;
        if (st == LAV_OK) continue;
        if (st == LAV_ERR_NOMEM || lav_interrupted(lake->monitor)) return lav_error_hand_over(err, &faults);
        lav_warn(lake->monitor, st, lav_only_line(lav_error_where(faults)), NULL,
                 "%s; so %s is sought by its name alone", lav_error_message(faults), feature->id.name);
        lav_error_free(faults);
    }
    return LAV_OK;
}

/* Player's playerName is just "name" in a table of players. */
static const char *alias_of(const LavConcept *concept, const LavFeature *feature) {
    LavStr rest = lav_str(feature->id.name);
    if (feature->id.label) return feature->id.label;
    return lav_take_word(&rest, lav_str(concept->id.name)) && rest.length ? rest.data : NULL;
}

LavStatus lav_read_concept(LavSearching *s, LavUnionQuery *query, LavError **err) {
    LavArena *arena = s->finder.arena;
    Reading r = {0};
    LavTexts names = {0}, aliases = {0};
    LavContents *contents;
    LAV_TRY(find_concept(s, &r, err));
    LAV_EACH (feature, r.features) {
        LAV_PUSH(arena, &names, feature->id.name);
        LAV_PUSH(arena, &aliases, alias_of(feature->concept, feature));
    }
    LAV_TRY(lav_arena_status(arena, err));
    LavCollecting how = {arena, arena, LAV_USUAL_MOST_VALUES, .monitor = s->finder.lake->monitor};
    LAV_TRY(lav_collector_new(how, names, LAV_NOWHERE, &r.collector, err));
    LAV_TRY(collect_features(&r, s->finder.lake, err));
    LAV_TRY(lav_collector_finish(r.collector, false, &contents, err));
    LAV_EACH (feature, r.features)
        if (!contents->columns.items[feature_index].count && lav_type_is_numeric(feature->datatype.type))
            contents->columns.items[feature_index].holding = LAV_HOLDS_FRACTIONS;
    s->contents = contents;
    query->title = LAV_PHRASE(arena, "%s %s", r.concept->id.name, lav_or_empty(r.concept->id.label));
    query->aliases = aliases.items;
    return lav_arena_status(arena, err);
}
