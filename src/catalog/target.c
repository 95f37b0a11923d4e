#include "catalog/target.h"

#include "base/ascii.h"
#include "base/file.h"
#include "catalog/rdf/graph.h"
#include "catalog/vocabulary.h"
#include "term/cursor.h"

/* A wrapper as one file declares it, before anything is validated. */
typedef struct {
    const char *iri, *source, *version;
} Declared;

bool lav_file_has_wrappers(const LavRdfFile *file) {
    LAV_EACH (statement, file->statements)
        if (statement->graph || lav_says_type(statement, LAV_S_WRAPPER) || lav_says(statement, LAV_S_HAS_ATTRIBUTE))
            return true;
    return file->fault && lav_has_extension(file->path, ".trig");
}

static const char *value_of(const LavRdfFile *file, const char *subject, const char *predicate, const char *otherwise) {
    LAV_EACH (statement, file->statements)
        if (lav_says(statement, predicate) && strcmp(statement->subject, subject) == 0) return lav_object(statement);
    return otherwise;
}

static Declared declared(const LavRdfFile *file, const char *iri) {
    const char *source = lav_local_name(iri);
    LAV_EACH (statement, file->statements)
        if (lav_says(statement, LAV_S_HAS_WRAPPER) && lav_object_is(statement, iri))
            source = value_of(file, statement->subject, LAV_TERM("name"), lav_local_name(statement->subject));
    return (Declared){iri, value_of(file, iri, LAV_TERM("source"), source),
                      value_of(file, iri, LAV_TERM("version"), "1")};
}

static const char *first_wrapper(const LavRdfFile *file) {
    LAV_EACH (statement, file->statements)
        if (lav_says_type(statement, LAV_S_WRAPPER)) return statement->subject;
    return NULL;
}

bool lav_file_declares_wrapper(const LavRdfFile *file) {
    return first_wrapper(file) != NULL;
}

const char *lav_declared_source(const LavRdfFile *file, const char *wrapper) {
    return declared(file, wrapper).source;
}

/* The same IRI in another release is more likely a slip than a new edition, and validation reports it. */
static bool declares(const LavRdfFile *file, Declared wrapper) {
    LAV_EACH (statement, file->statements) {
        if (strcmp(statement->subject, wrapper.iri) != 0 || !lav_says_type(statement, LAV_S_WRAPPER)) continue;
        Declared theirs = declared(file, wrapper.iri);
        return strcmp(theirs.source, wrapper.source) == 0 && strcmp(theirs.version, wrapper.version) == 0;
    }
    return false;
}

static const LavRdfFile *earlier_edition(const LavRdfFile *file, LavRdfFiles present) {
    LAV_EACH (statement, file->statements) {
        if (!lav_says_type(statement, LAV_S_WRAPPER)) continue;
        Declared wrapper = declared(file, statement->subject);
        LAV_EACH (other, present)
            if (declares(other, wrapper)) return other;
    }
    return NULL;
}

/* One visible name, short enough for any file system. */
static const char *safe_name(LavArena *arena, LavStr name) {
    enum { LONGEST = 100 };
    if (name.length > LONGEST)
        for (name.length = LONGEST; lav_is_continuation(name.data[name.length]);) name.length--;
    LavBuf safe = {0};
    for (size_t i = 0; i < name.length; i++) {
        char c = name.data[i];
        bool is_safe = lav_ascii_is_alphanumeric(c) || c & 0x80 || (i && lav_ascii_is_one_of(c, ".-+"));
        lav_buf_putc(&safe, (char)(is_safe ? c : '_'));
    }
    const char *text = lav_buf_finish(&safe, arena);
    return text && *text ? text : "_";
}

static const char *safe_stem(LavArena *arena, const char *path) {
    const char *base = lav_path_base(path);
    return safe_name(arena, (LavStr){base, strlen(base) - strlen(lav_path_extension(base))});
}

static const char *ontology_target(LavArena *arena, const char *root, const LavRdfFile *file, LavRdfFiles present) {
    LAV_EACH (other, present)
        if (other->is_ontology && lav_str_equal(other->text, file->text)) return other->path;
    const char *extension = lav_path_extension(file->path);
    if (!lav_is_ontology_name(file->path)) extension = file->is_xml ? ".rdf" : ".ttl";
    return lav_path_join(arena, root, lav_format(arena, "ontologies/%s%s", safe_stem(arena, file->path), extension));
}

static bool holds_other_wrappers(const char *path, LavRdfFiles present, const LavMap *taken) {
    LAV_EACH (other, present)
        if (strcmp(other->path, path) == 0 && first_wrapper(other)) return true;
    return lav_map_get(taken, lav_str(path)) != NULL;
}

static const char *release_target(LavArena *arena, const char *root, Declared wrapper, LavRdfFiles present,
                                  const LavMap *taken) {
    const char *source = safe_name(arena, lav_str(wrapper.source)),
               *version = safe_name(arena, lav_str(wrapper.version));
    const char *name = safe_name(arena, lav_str(lav_local_name(wrapper.iri)));
    const char *stem = lav_path_join(arena, root, lav_format(arena, "wrappers/%s/%s", source, version));
    const char *path = stem ? lav_format(arena, "%s.trig", stem) : NULL;
    for (unsigned tries = 1; path && holds_other_wrappers(path, present, taken); tries++)
        path = tries == 1 ? lav_format(arena, "%s-%s.trig", stem, name)
                          : lav_format(arena, "%s-%s-%u.trig", stem, name, tries);
    return path;
}

const char *lav_file_target(LavArena *arena, const char *root, const LavRdfFile *file, LavRdfFiles present,
                            const LavMap *taken) {
    if (file->is_ontology) return ontology_target(arena, root, file, present);
    const LavRdfFile *edition = earlier_edition(file, present);
    if (edition) return edition->path;
    const char *wrapper = first_wrapper(file);
    if (wrapper) return release_target(arena, root, declared(file, wrapper), present, taken);
    return lav_path_join(arena, root, lav_format(arena, "wrappers/%s.trig", safe_stem(arena, file->path)));
}
