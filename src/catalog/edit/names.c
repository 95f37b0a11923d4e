/* From the names in an edit to IRIs and terms. */
#include "base/identifier.h"
#include "base/suggest.h"
#include "base/words.h"
#include "catalog/edit/terms.h"
#include "term/cursor.h"
#include "term/iri.h"

const char *lav_kind_name(LavEditKind kind) {
    return kind == LAV_EDIT_CONCEPT ? "concept" : kind == LAV_EDIT_FEATURE ? "feature" : "relation";
}

const char *lav_short_name(const LavEditor *editor, const char *iri) {
    return lav_or_empty(lav_iri_short(editor->scratch, &editor->prefixes, iri));
}

/* IRIs */

static bool is_bare(const char *name) {
    return !strchr(name, ':') && *name != '<';
}

/* As it could stand after a prefix. */
static LavStatus expect_plain(const LavEditor *editor, const char *name) {
    LavPrefix any = {"", "urn:"};
    const char *spelt =
        lav_iri_short(editor->scratch, &(LavPrefixes){&any, 1, 1}, LAV_PHRASE(editor->scratch, "urn:%s", name));
    if (!spelt) return lav_fail_nomem(editor->err);
    if (*name && *spelt == ':') return LAV_OK;
    return lav_refuse_edit(editor,
                           lav_format(editor->scratch,
                                      "Use letters, digits and underscores, as in %s. A label can be any text.",
                                      lav_identifier(editor->scratch, name, "playerName")),
                           "\"%s\" can't be a term's name", name);
}

static LavStatus expand(const LavEditor *editor, const char *name, const char **iri) {
    LavStr local = lav_str(name), prefix_name = lav_take_until(&local, ":");
    const LavPrefix *prefix = lav_prefix_find(&editor->prefixes, prefix_name);
    *iri = name;
    if (*name == '<' && lav_ends_with(name, ">")) {
        *iri = LAV_PHRASE(editor->arena, "%.*s", (int)(strlen(name) - strlen("<>")), name + 1);
    } else if (prefix && prefix->iri && local.length && !lav_starts_with(local.data, "://")) {
        *iri = LAV_PHRASE(editor->arena, "%s%s", prefix->iri, local.data + 1);
    } else if (local.length && !strpbrk(local.data + 1, "/:") && !lav_entry_of(editor, name)) {
        return lav_refuse_edit(editor, "Give the whole IRI, in angle brackets.",
                               prefix ? "the workspace's files disagree about the prefix %.*s:"
                                      : "there is no prefix %.*s:",
                               LAV_STR_ARGS(prefix_name));
    }
    return lav_arena_status(editor->arena, editor->err);
}

LavStatus lav_read_name(const LavEditor *editor, const char *name, const char *namespace, const char **iri) {
    const char *whole = LAV_PHRASE(editor->scratch, "%s%s", namespace, name);
    LAV_TRY(is_bare(name) ? expect_plain(editor, name) : expand(editor, name, &whole));
    LavStr rest = lav_str(whole);
    bool is_secure = lav_take_text(&rest, LAV_STR(LAV_SECURE_SCHEMA));
    *iri = LAV_PHRASE(editor->arena, "%s%s", is_secure ? LAV_SCHEMA : "", rest.data);
    LAV_TRY(lav_arena_status(editor->arena, editor->err));
    if (lav_iri_is_absolute(lav_str(*iri)) && *lav_local_name(*iri)) return LAV_OK;
    return lav_refuse_edit(editor, "Give a name such as Player, ex:Player or <http://example.org/Player>.",
                           "\"%s\" can't be a term's name", name);
}

/* Terms that are there */

typedef LAV_VEC(LavGraphEntry *) Entries;

/* One for each IRI. */
static Entries with_local_name(const LavEditor *editor, LavEditKind kind, const char *name,
                               const LavGraphEntry *concept) {
    Entries found = {0};
    LAV_EACH (entry, editor->entries)
        if (!entry->is_gone && entry->kind == kind && (!concept || entry->concept == concept) &&
            lav_same_text(lav_local_name(entry->iri), name))
            LAV_PUSH_NEW(editor->scratch, &found, lav_entry_of(editor, entry->iri));
    return found;
}

static LavStatus fail_unknown(const LavEditor *editor, LavEditKind kind, const char *name) {
    LavSuggestion nearest = {.wanted = lav_local_name(name)};
    LAV_EACH (entry, editor->entries)
        if (!entry->is_gone && entry->kind == kind)
            lav_suggest(&nearest, lav_local_name(entry->iri), lav_short_name(editor, entry->iri));
    return lav_refuse_edit(editor, lav_suggestion_hint(editor->scratch, &nearest, NULL),
                           "the global graph has no %s %s", lav_kind_name(kind), name);
}

static LavStatus fail_ambiguous(const LavEditor *editor, Entries found, const char *name) {
    LavTexts names = {0};
    LAV_EACH (entry, found) LAV_PUSH(editor->scratch, &names, lav_short_name(editor, entry->iri));
    return lav_refuse_edit(editor, lav_format(editor->scratch, "Name one of: %s.", lav_joined(editor->scratch, names)),
                           "several %ss are called %s", lav_kind_name(found.items[0]->kind), name);
}

LavStatus lav_find_entry(const LavEditor *editor, LavEditKind kind, const char *name, const LavGraphEntry *concept,
                         LavGraphEntry **out) {
    Entries found = with_local_name(editor, kind, name, concept);
    if (!found.count) found = with_local_name(editor, kind, name, NULL);
    if (found.count > 1) return fail_ambiguous(editor, found, name);
    *out = found.count ? found.items[0] : NULL;
    if (!is_bare(name)) {
        const char *iri;
        LAV_TRY(lav_read_name(editor, name, "", &iri));
        *out = lav_entry_of(editor, iri);
    }
    LAV_TRY(lav_arena_status(editor->scratch, editor->err));
    return *out && (*out)->kind == kind ? LAV_OK : fail_unknown(editor, kind, name);
}

/* New terms */

LavStatus lav_expect_unused(const LavEditor *editor, const char *iri) {
    const LavGraphEntry *entry = lav_entry_of(editor, iri);
    const char *name = lav_short_name(editor, iri), *hint = "Choose another name.";
    if (lav_is_vocabulary(iri) || lav_same_text(iri, LAV_IDENTIFIER))
        return lav_refuse_edit(editor, hint, "%s is a term of the vocabulary that describes the graph", name);
    if (!entry) return LAV_OK;
    if (!lav_same_text(entry->iri, iri))
        return lav_refuse_edit(editor, hint, "%s is a former name of %s", name, lav_short_name(editor, entry->iri));
    if (entry->kind != LAV_EDIT_FEATURE)
        return lav_refuse_edit(editor, hint, "%s is already a %s", name, lav_kind_name(entry->kind));
    return lav_refuse_edit(editor,
                           "A feature has one concept. Choose another name, or move it to a concept above both.",
                           "%s is already a feature of %s", name, lav_short_name(editor, entry->concept->iri));
}

LavStatus lav_name_new_entry(const LavEditor *editor, const char *name, LavGraphEntry *entry) {
    bool is_relation = entry->kind == LAV_EDIT_RELATION;
    Entries namesakes = with_local_name(editor, entry->kind, name, is_relation ? NULL : entry->concept);
    if (namesakes.count > 1) return fail_ambiguous(editor, namesakes, name);
    if (namesakes.count) {
        entry->iri = namesakes.items[0]->iri;
    } else {
        LAV_TRY(lav_read_name(editor, name, editor->namespace, &entry->iri));
    }
    const LavGraphEntry *same = lav_entry_of(editor, entry->iri);
    if (!is_relation || !same || same->kind != LAV_EDIT_RELATION) return lav_expect_unused(editor, entry->iri);
    entry->iri = same->iri;
    return LAV_OK;
}
