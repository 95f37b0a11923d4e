/* What a release's text may say, and of what: only known settings, and only of its own wrappers. */
#include "base/file.h"
#include "catalog/confine/screen.h"
#include "catalog/target.h"

/* Which predicates. A setting that is added to the vocabulary is refused until it is listed here. */

static bool is_word_in(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at + 1, word));)
        if (at[-1] == ' ' && at[length] == ' ') return true;
    return false;
}

LavSettingKind lav_setting_kind(const LavStatement *statement) {
    static const char *const names[] = {
        [LAV_SETTING_INERT] =
            " source version format records missing replaces needsKey verbatim combine separator namespaces charset"
            " member headerRow footerRows quotes shortRows unpivot base ignores holds decimalMark optional"
            " method forEach parallel retries rateLimit timeout maxAge emptyOn stream time window"
            " paging page offset cursor first next hasMore isLast total pageCount items maxPages"
            " join relation parent on reads attribute name path split dateFormat lang datatype via localId ",
        [LAV_SETTING_PLACE] = " location command frozen ",
        [LAV_SETTING_REQUEST] = " header query body auth proxy ",
        [LAV_SETTING_CREDENTIAL] = " bearer apiKey user password tokenUrl clientId clientSecret scope ",
        [LAV_SETTING_RECODE] = " recode ",
        [LAV_SETTING_EXPRESSION] = " expr filter when "};
    static const char *const others[] = {LAV_S_HAS_ATTRIBUTE, LAV_S_HAS_WRAPPER, LAV_SAME_AS,       LAV_RDF "first",
                                         LAV_RDF "rest",      LAV_RDFS "label",  LAV_RDFS "comment"};
    for (size_t i = 0; i < LAV_COUNT(others); i++)
        if (lav_says(statement, others[i])) return LAV_SETTING_INERT;
    if (lav_says_type(statement, LAV_S_WRAPPER) || lav_says_type(statement, LAV_S_ATTRIBUTE) ||
        lav_says_type(statement, LAV_S_DATA_SOURCE))
        return LAV_SETTING_INERT;
    if (!lav_starts_with(statement->predicate, LAV_VOCABULARY)) return LAV_SETTING_UNKNOWN;
    for (size_t kind = LAV_SETTING_INERT; kind < LAV_COUNT(names); kind++)
        if (is_word_in(statement->predicate + strlen(LAV_VOCABULARY), names[kind])) return (LavSettingKind)kind;
    return LAV_SETTING_UNKNOWN;
}

/* Nothing reads it, and validation tells what was meant. */
static bool is_misspelt(const LavStatement *statement) {
    return lav_starts_with(statement->predicate, LAV_VOCABULARY) && !lav_is_known_term(statement->predicate);
}

/* Which subjects */

typedef struct {
    LavScreen screen;
    const char *edition;        /* the file whose place it would take */
    LavMap described, referred; /* from an IRI to a statement about it, and to one that names it, in any other file */
} Subjects;

static bool is_own_wrapper(const Subjects *s, const char *iri) {
    return lav_graph_typed(&s->screen.given, iri, LAV_S_WRAPPER) && !lav_is_vocabulary(iri);
}

static bool is_repeated(const Subjects *s, const LavStatement *statement) {
    LavStatements known = lav_graph_about(&s->screen.present, statement->subject);
    LAV_EACH (old, known)
        if (!old->graph && !old->file->is_ontology && lav_says(old, statement->predicate) &&
            old->object.type == statement->object.type && lav_str_equal(old->object.text, statement->object.text))
            return true;
    return false;
}

/* A statement of another file whose meaning this one would change; NULL if there is none. */
static const LavStatement *trespass_of(const Subjects *s, const LavStatement *statement) {
    LavStr subject = lav_str(statement->subject);
    const LavStatement *described = lav_map_get(&s->described, subject);
    if (lav_graph_typed(&s->screen.given, statement->subject, LAV_S_WRAPPER))
        return described || lav_graph_typed(&s->screen.present, statement->subject, LAV_S_WRAPPER)
                   ? described
                   : lav_map_get(&s->referred, subject);
    if (lav_says(statement, LAV_S_HAS_WRAPPER) && is_own_wrapper(s, lav_object(statement))) return NULL;
    if (lav_says(statement, LAV_S_HAS_WRAPPER) && !described)
        described = lav_map_get(&s->described, statement->object.text);
    if (!described) described = lav_map_get(&s->referred, subject);
    return described && !is_repeated(s, statement) ? described : NULL;
}

static const char *shown(const Subjects *s, const char *iri) {
    return lav_or_empty(lav_iri_short(s->screen.confines->arena, &s->screen.file->prefixes, iri));
}

static LavStatus check_statement(const Subjects *s, const LavStatement *at) {
    const LavConfines *confines = s->screen.confines;
    if (at->graph && !is_own_wrapper(s, at->graph))
        return lav_deny(confines, at->where, "A named graph has the IRI of the wrapper that it maps.",
                        "the graph %s is not that of a wrapper in this release", shown(s, at->graph));
    bool is_known =
        at->graph ? !lav_starts_with(at->predicate, LAV_VOCABULARY) : lav_setting_kind(at) || is_misspelt(at);
    if (!is_known)
        return lav_deny(confines, at->where, "Leave it out. " LAV_BY_COMMAND,
                        "a release from outside may not have %s here",
                        shown(s, lav_says(at, LAV_RDF_TYPE) ? lav_object(at) : at->predicate));
    const LavStatement *other = at->graph ? NULL : trespass_of(s, at);
    if (!other) return LAV_OK;
    return lav_deny(confines, at->where, "Give what is new an IRI of its own. The operator can edit that file.",
                    "%s belongs to %s, which a release may not add to", shown(s, at->subject),
                    lav_or_empty(lav_path_relative(confines->arena, confines->root, other->file->path)));
}

static void note_file(Subjects *s, const LavRdfFile *file) {
    LavArena *arena = s->screen.confines->arena;
    bool stays = !lav_same_text(file->path, s->edition);
    LAV_EACH (at, file->statements) {
        lav_graph_add(arena, &s->screen.present, at);
        if (!file->is_ontology && !at->graph && lav_says_type(at, LAV_S_WRAPPER))
            LAV_PUSH(arena, &s->screen.wrappers, at);
        if (stays) lav_map_put(arena, &s->described, lav_str(at->subject), at);
        if (stays && at->graph) lav_map_put(arena, &s->described, lav_str(at->graph), at);
        if (stays && at->object.type == LAV_TYPE_IRI) lav_map_put(arena, &s->referred, at->object.text, at);
    }
}

LavStatus lav_confine_release(const LavConfines *confines, const LavRdfFile *file, LavRdfFiles present) {
    LavArena *arena = confines->arena;
    Subjects s = {{confines, .file = file},
                  .edition = lav_file_target(arena, confines->root, file, present, &(LavMap){0})};
    LAV_EACH (other, present)
        if (!other->has_links) note_file(&s, other);
    LAV_EACH (at, file->statements)
        if (!at->graph) lav_graph_add(arena, &s.screen.given, at);
    LAV_TRY(lav_arena_status(arena, confines->err));
    LAV_EACH (at, file->statements) LAV_TRY(check_statement(&s, at));
    LAV_TRY(lav_screen_settings(&s.screen));
    return lav_arena_status(arena, confines->err);
}
