#include "catalog/edit/editor.h"

#include <sys/stat.h>

#include "base/file.h"
#include "catalog/build.h"
#include "catalog/edit/basis.h"
#include "catalog/retired.h"

/* Terms */

const char *lav_present_name(const LavEditor *editor, const char *iri) {
    for (const char *next; (next = lav_map_get(&editor->renamed, lav_str(iri))) && *next;) iri = next;
    return iri;
}

LavGraphEntry *lav_entry_of(const LavEditor *editor, const char *iri) {
    LavGraphEntry *entry = lav_map_get(&editor->index, lav_str(lav_present_name(editor, iri)));
    return entry && !entry->is_gone && lav_same_text(entry->iri, lav_present_name(editor, iri)) ? entry : NULL;
}

LavGraphEntry *lav_add_entry(LavEditor *editor, LavGraphEntry entry) {
    LavGraphEntry *added = lav_memdup(editor->arena, &entry, sizeof entry);
    if (!added || !LAV_PUSH(editor->arena, &editor->entries, added)) return NULL;
    return lav_map_put(editor->arena, &editor->index, lav_str(entry.iri), added) ? added : NULL;
}

void lav_drop_entry(LavEditor *editor, LavGraphEntry *entry) {
    entry->is_gone = true;
    LAV_EACH (other, editor->entries)
        if (!other->is_gone && lav_same_text(other->iri, entry->iri))
            lav_map_put(editor->arena, &editor->index, lav_str(other->iri), other);
}

static void list_terms(LavEditor *editor, const LavModel *model) {
    LAV_EACH (retired, model->retired)
        if (retired->present) lav_map_put(editor->arena, &editor->renamed, lav_str(retired->id.iri), retired->present);
    LAV_EACH (concept, model->concepts)
        lav_add_entry(editor, (LavGraphEntry){LAV_EDIT_CONCEPT, .iri = concept->id.iri});
    LAV_EACH (concept, model->concepts)
        LAV_EACH (feature, concept->features)
            lav_add_entry(editor, (LavGraphEntry){LAV_EDIT_FEATURE, feature->id.iri,
                                                  .concept = lav_entry_of(editor, concept->id.iri)});
    LAV_EACH (relation, model->relations)
        lav_add_entry(editor,
                      (LavGraphEntry){LAV_EDIT_RELATION, relation->id.iri, lav_entry_of(editor, relation->from->id.iri),
                                      .target = lav_entry_of(editor, relation->to->id.iri)});
}

/* Ontologies */

static void close_ontology(void *ontology) {
    lav_arena_free(((LavOntology *)ontology)->arena);
}

static LavOntology *new_ontology(LavEditor *editor, LavOntology start) {
    LavOntology *ontology = lav_memdup(editor->arena, &start, sizeof start);
    if (!ontology || !lav_arena_own(editor->arena, ontology, close_ontology)) return NULL;
    if (lav_ontology_set(ontology, start.original.data ? start.original : LAV_STR(""), editor->scratch, NULL) != LAV_OK)
        return NULL;
    return LAV_PUSH(editor->arena, &editor->ontologies, ontology) ? ontology : NULL;
}

LavOntology *lav_add_ontology(LavEditor *editor, const char *path) {
    return path ? new_ontology(editor, (LavOntology){.path = path}) : NULL;
}

const char *lav_link_on_way(const LavEditor *editor, const char *path) {
    const char *link = NULL;
    struct stat info;
    size_t top = strlen(editor->root) + strlen("/ontologies");
    for (; path && strlen(path) > top; path = lav_path_folder(editor->scratch, path))
        if (lstat(path, &info) == 0 && S_ISLNK(info.st_mode)) link = path;
    return link;
}

static const char *obstacle_in(const LavEditor *editor, const LavRdfFile *file) {
    if (!file->is_ontology) return "it is not among the ontologies";
    const char *link = lav_link_on_way(editor, file->path);
    return !link ? NULL : link == file->path ? "it is a link to another file" : "it is in a linked folder";
}

/* A catalog that was exported has its global graph among the wrappers. */
static LavStatus open_ontologies(LavEditor *editor, const LavBuild *build) {
    LAV_EACH (file, build->files) {
        bool counts = file->is_ontology;
        LAV_EACH (statement, build->written.global.statements) counts |= statement->file == file;
        if (counts &&
            !new_ontology(editor, (LavOntology){file->path, file->text, .obstacle = obstacle_in(editor, file)}))
            return lav_fail_nomem(editor->err);
        LAV_TRY(lav_check_interrupt(editor->monitor, editor->err));
    }
    return lav_arena_status(editor->scratch, editor->err);
}

static void list_prefixes(LavEditor *editor, const LavModel *model) {
    static const LavPrefix usual[] = {{"dcterms", LAV_DCTERMS}, {"ex", LAV_EXAMPLE_NAMESPACE}};
    LAV_EACH (prefix, model->prefixes) LAV_PUSH(editor->arena, &editor->prefixes, prefix);
    for (size_t i = 0; i < LAV_COUNT(usual); i++)
        if (!lav_prefix_find(&model->prefixes, lav_str(usual[i].name)))
            LAV_PUSH(editor->arena, &editor->prefixes, usual[i]);
}

LavStatus lav_editor_new(LavArena *arena, const LavCatalog *catalog, const LavMonitor *monitor, LavEditor **out,
                         LavError **err) {
    const LavModel *model = lav_catalog_model(catalog);
    LavEditor *editor = *out = LAV_NEW(arena, LavEditor);
    LavArena *scratch = editor ? lav_inner_arena(arena) : NULL;
    if (!scratch) return lav_fail_nomem(err);
    *editor =
        (LavEditor){arena, scratch, model->root, lav_home_namespace(arena, model), .monitor = monitor, .err = err};
    list_terms(editor, model);
    list_prefixes(editor, model);
    LAV_TRY(lav_arena_status(arena, err));
    return open_ontologies(editor, &catalog->build);
}

/* Statements */

static bool is_or_was(const LavEditor *editor, const char *written, const char *wanted) {
    return !wanted || strcmp(lav_present_name(editor, written), wanted) == 0;
}

static bool matches(const LavEditor *editor, const LavStatement *statement, const char *subject, const char *predicate,
                    const char *object) {
    return (!statement->graph || strcmp(statement->graph, LAV_GLOBAL_GRAPH) == 0) &&
           is_or_was(editor, statement->subject, subject) && is_or_was(editor, statement->predicate, predicate) &&
           (!object || (statement->object.type == LAV_TYPE_IRI && is_or_was(editor, lav_object(statement), object)));
}

LavStatements lav_find_all(const LavEditor *editor, const char *subject, const char *predicate, const char *object) {
    LavStatements found = {0};
    LAV_EACH (ontology, editor->ontologies)
        LAV_EACH (statement, ontology->file->statements)
            if (matches(editor, statement, subject, predicate, object)) LAV_PUSH(editor->scratch, &found, statement);
    return found;
}

const LavStatement *lav_find_one(const LavEditor *editor, const char *subject, const char *predicate,
                                 const char *object) {
    LAV_EACH (ontology, editor->ontologies)
        LAV_EACH (statement, ontology->file->statements)
            if (matches(editor, statement, subject, predicate, object)) return statement;
    return NULL;
}

LavOntology *lav_ontology_of(const LavEditor *editor, const LavStatement *statement) {
    size_t index = 0;
    while (editor->ontologies.items[index]->path != statement->file->path) index++;
    return editor->ontologies.items[index];
}

LavTextChange lav_change_of(const LavEditor *editor, LavOntology *ontology) {
    return (LavTextChange){editor->scratch, ontology, .known = &editor->prefixes};
}

LavStatus lav_change_at(const LavEditor *editor, const LavStatement *statement, LavTextChange *out) {
    *out = lav_change_of(editor, lav_ontology_of(editor, statement));
    if (!out->ontology->obstacle) return lav_check_interrupt(editor->monitor, editor->err);
    const char *hint = statement->file->is_xml ? "Change it by hand, or convert it to Turtle. Terms can still be added."
                                               : "Change it by hand. Terms can still be added.";
    return lav_fail(editor->err, LAV_ERR_UNSUPPORTED, statement->where, hint,
                    "the edit would have to rewrite this file, but %s", out->ontology->obstacle);
}

LavStatus lav_restate(LavEditor *editor, const LavStatement *statement, LavTerm object) {
    LavTextChange change;
    if (lav_term_same(statement->object, object)) return LAV_OK;
    LAV_TRY(lav_change_at(editor, statement, &change));
    lav_replace_object(&change, statement, object);
    return lav_change_apply(&change, editor->err);
}

LavStatus lav_redirect(LavEditor *editor, const char *subject, const char *predicate, const char *old,
                       const char *new) {
    for (const LavStatement *found; strcmp(old, new) != 0 && (found = lav_find_one(editor, subject, predicate, old));)
        LAV_TRY(lav_restate(editor, found, lav_node_term(new)));
    return LAV_OK;
}

LavStatus lav_retract(LavEditor *editor, LavStatements statements) {
    LAV_EACH (statement, statements) {
        LavTextChange change;
        bool is_done = lav_ontology_of(editor, statement)->file != statement->file;
        if (is_done) continue;
        LAV_TRY(lav_change_at(editor, statement, &change));
        lav_erase_statements(&change, statements);
        LAV_TRY(lav_change_apply(&change, editor->err));
    }
    return lav_arena_status(editor->scratch, editor->err);
}
