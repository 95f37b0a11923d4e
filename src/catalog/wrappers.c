/* The source graph: wrappers, and the sources and releases that they make up. */
#include "base/file.h"
#include "base/suggest.h"
#include "catalog/build.h"
#include "catalog/version.h"
#include "source/parts.h"
#include "term/iri.h"

typedef struct {
    LavSource source;
    const char *iri; /* of the S:DataSource, or of the wrapper that is its own source; may be NULL */
} Source;

typedef struct {
    LavBuild *build;
    LavMap drafts;  /* by IRI, the faulty too */
    LavMap sources; /* by name */
} Reader;

static const char *read_word(LavBuild *b, LavStatements about, const char *predicate) {
    const LavStatement *statement = lav_at_most_one(b, about, predicate);
    const char *text = lav_expect_text(b, statement);
    if (!text || *text) return text;
    lav_fault(b, statement->where, "Fill it in, or leave it out.", "%s is empty", lav_shown(b, statement, predicate));
    return NULL;
}

/* One wrapper */

static char read_separator(LavBuild *b, const LavStatement *at) {
    if (!lav_expect_text(b, at)) return '\0';
    if (lav_is_separator(at->object.text)) return *lav_object(at);
    lav_fault(b, at->where, "Write one ASCII character, such as \";\" or \"\\t\".", "%s can't separate cells",
              lav_shown_object(b, at));
    return '\0';
}

static void add_namespace(LavBuild *b, LavNamespaces *namespaces, const LavStatement *prefix, const LavStatement *iri) {
    if (!lav_expect_text(b, prefix) || !lav_expect_text(b, iri)) return;
    bool is_sound = iri->object.text.length && !strpbrk(lav_object(prefix), ": ");
    LAV_EACH (other, namespaces->declared) is_sound &= strcmp(other.prefix, lav_object(prefix)) != 0;
    if (is_sound) {
        LAV_PUSH(b->arena, &namespaces->declared, (LavNamespace){lav_object(prefix), lav_object(iri)});
    } else {
        lav_fault(b, prefix->where, "Give each prefix once, without its colon, and a namespace that is not empty.",
                  "lav:namespaces can't declare %s as %s", lav_shown_object(b, prefix), lav_shown_object(b, iri));
    }
}

static LavNamespaces read_namespaces(LavBuild *b, const LavStatement *head) {
    LavNamespaces namespaces = {.exact = head != NULL};
    LavStatements members = {0};
    if (head && (!lav_graph_list(b->arena, &b->graphs.source, head, &members) || members.count % 2))
        lav_fault(b, head->where, "Write ( \"atom\" \"http://www.w3.org/2005/Atom\" ), or () for none.",
                  "lav:namespaces takes a list of prefixes and namespaces, in pairs");
    for (size_t i = 0; i + 1 < members.count; i += 2)
        add_namespace(b, &namespaces, members.items[i], members.items[i + 1]);
    return namespaces;
}

static void read_documents(LavBuild *b, LavWrapper *wrapper, LavStatements about) {
    LAV_EACH (statement, about) {
        bool is_command = lav_says(statement, LAV_TERM("command"));
        if ((is_command || lav_says(statement, LAV_TERM("location"))) && lav_expect_text(b, statement))
            LAV_PUSH(b->arena, &wrapper->locations, (LavLocation){lav_object(statement), statement->where, is_command});
    }
    const LavStatement *records = lav_at_most_one(b, about, LAV_TERM("records"));
    wrapper->selection.format = read_word(b, about, LAV_TERM("format"));
    wrapper->selection.records = lav_expect_text(b, records);
    wrapper->selection.where = records ? records->where : wrapper->id.where;
    lav_expect_texts(b, about, LAV_TERM("missing"), &wrapper->missing);
    wrapper->selection.verbatim = lav_expect_flag(b, lav_at_most_one(b, about, LAV_TERM("verbatim")));
    wrapper->selection.separator = read_separator(b, lav_at_most_one(b, about, LAV_TERM("separator")));
    wrapper->selection.namespaces = read_namespaces(b, lav_at_most_one(b, about, LAV_TERM("namespaces")));
    wrapper->selection.charset = read_word(b, about, LAV_TERM("charset"));
    wrapper->selection.member = read_word(b, about, LAV_TERM("member"));
    wrapper->selection.unpivot = read_word(b, about, LAV_TERM("unpivot"));
    const LavStatement *header_row = lav_at_most_one(b, about, LAV_TERM("headerRow"));
    wrapper->selection.header_row = lav_expect_count(b, header_row, 0);
    wrapper->selection.lacks_header = header_row && !wrapper->selection.header_row;
    const LavStatement *quotes = lav_at_most_one(b, about, LAV_TERM("quotes"));
    if (quotes) wrapper->selection.quotes = lav_expect_flag(b, quotes) ? LAV_QUOTES_ENCLOSE : LAV_QUOTES_ARE_TEXT;
    const LavStatement *footer_rows = lav_at_most_one(b, about, LAV_TERM("footerRows"));
    wrapper->selection.has_footer_rows = footer_rows != NULL;
    wrapper->selection.footer_rows = lav_expect_count(b, footer_rows, 0);
    wrapper->selection.short_rows = lav_expect_flag(b, lav_at_most_one(b, about, LAV_TERM("shortRows")));
}

static const char *read_base(LavBuild *b, const LavStatement *at) {
    if (!at) return NULL;
    if (at->object.type != LAV_TYPE_BLANK && lav_iri_is_absolute(at->object.text)) return lav_object(at);
    lav_fault(b, at->where, "Write one such as <http://example.org/>.", "lav:base takes an absolute IRI, not %s",
              lav_shown_object(b, at));
    return NULL;
}

/* As several values or as a list, which alone can say that there are none. */
static void read_ignores(LavBuild *b, LavWrapper *wrapper, LavStatements about) {
    LAV_EACH (statement, about) {
        if (!lav_says(statement, LAV_TERM("ignores"))) continue;
        LavStatements paths = {0};
        wrapper->lists_ignores = true;
        if (!lav_graph_list(b->arena, &b->graphs.source, statement, &paths))
            paths = (LavStatements){.items = &statement, .count = 1};
        LAV_EACH (path, paths)
            if (lav_expect_text(b, path)) LAV_PUSH(b->arena, &wrapper->ignores, lav_object(path));
    }
}

static void check_selection(LavBuild *b, const LavWrapper *wrapper) {
    LavError *errors = NULL;
    LavArguments arguments = {0};
    LAV_EACH (name, wrapper->arguments) LAV_PUSH(b->arena, &arguments, (LavArgument){.name = name});
    LavSelection selection = lav_selection_within(b->arena, &wrapper->selection, arguments);
    if (!wrapper->locations.count) lav_source_validate(&selection, NULL, &errors);
    LAV_EACH (location, wrapper->locations) {
        bool is_file = !location.is_command && lav_scheme_written(location.text) == LAV_SCHEME_FILE;
        lav_source_validate(&selection, is_file ? location.text : NULL, &errors);
    }
    lav_faults_copy(b, errors);
    lav_error_free(errors);
}

static void read_wrapper(LavBuild *b, LavWrapperDraft *draft) {
    LavWrapper *wrapper = draft->wrapper;
    LavStatements about = lav_graph_about(&b->graphs.source, wrapper->id.iri);
    const char *version = read_word(b, about, LAV_TERM("version"));
    wrapper->version = version ? version : "1";
    wrapper->replaces = lav_expect_flag(b, lav_at_most_one(b, about, LAV_TERM("replaces")));
    wrapper->needs_key = lav_expect_flag(b, lav_at_most_one(b, about, LAV_TERM("needsKey")));
    wrapper->combines = lav_expect_flag(b, lav_at_most_one(b, about, LAV_TERM("combine")));
    wrapper->base = read_base(b, lav_at_most_one(b, about, LAV_TERM("base")));
    read_documents(b, wrapper, about);
    read_ignores(b, wrapper, about);
    /* Its relative locations start from where they are written. */
    LavWhere home = wrapper->locations.count ? wrapper->locations.items[0].where : wrapper->id.where;
    wrapper->folder = lav_path_folder(b->arena, home.file);
    lav_read_attributes(b, draft);
    lav_read_rdf_source(b, draft);
    lav_read_remote(b, draft);
    if (!lav_arena_failed(b->arena) && !wrapper->rdf) check_selection(b, wrapper);
}

/* Saying a thing twice is harmless in RDF, but a second description brings attributes of its own. */
static bool is_described_twice(const LavBuild *b, const LavStatement *declaration) {
    const LavStatement *again = declaration->repeat;
    if (!again) return false;
    const LavStatement *attribute = lav_graph_find(&b->graphs.source, declaration->subject, LAV_S_HAS_ATTRIBUTE);
    return again->file != declaration->file || (attribute && attribute->object.type == LAV_TYPE_BLANK);
}

static void add_wrapper(Reader *r, const LavStatement *declaration) {
    LavBuild *b = r->build;
    const char *iri = declaration->subject;
    LavWrapperDraft *draft = LAV_NEW(b->arena, LavWrapperDraft);
    if (!draft || !(draft->wrapper = LAV_NEW(b->arena, LavWrapper))) return;
    draft->wrapper->id = lav_name_in(&b->graphs.source, iri, declaration->where);
    draft->declaration = declaration;
    draft->mapping = lav_named_graph(&b->graphs, iri);
    draft->is_unclear = lav_is_faulty(b, iri);
    lav_map_put(b->arena, &r->drafts, lav_str(iri), draft);
    if (lav_is_blank(iri)) {
        lav_fault(b, declaration->where, "Give it an IRI, such as ex:players_v1.", "this wrapper has no name");
    } else if (is_described_twice(b, declaration)) {
        lav_fault(b, declaration->repeat->where, "Each wrapper of each release needs an IRI of its own.",
                  "the wrapper %s is also declared at %s", lav_shown(b, declaration->repeat, iri),
                  lav_shown_place(b, declaration->where));
    } else {
        read_wrapper(b, draft);
        LAV_PUSH(b->arena, &b->drafts, draft);
    }
}

static LavWrapperDraft *expect_wrapper(Reader *r, const LavStatement *at, const char *iri, const char *role) {
    LavBuild *b = r->build;
    LavWrapperDraft *found = lav_map_get(&r->drafts, lav_str(iri));
    /* What is described but not declared is reported where it is described. */
    bool is_described = lav_graph_find(&b->graphs.source, iri, LAV_S_HAS_ATTRIBUTE) ||
                        lav_graph_find(&b->graphs.global, iri, LAV_S_HAS_ATTRIBUTE);
    if (found || is_described || b->lacks_wrappers || lav_is_faulty(b, iri)) return found;
    LavSuggestion suggestion = {.wanted = lav_local_name(iri)};
    LAV_EACH (draft, b->drafts)
        if (!draft->mapping) lav_suggest(&suggestion, draft->wrapper->id.name, draft->wrapper->id.iri);
    if (suggestion.best) {
        /* Its mapping may be this one, so none should be inferred. */
        ((LavWrapperDraft *)lav_map_get(&r->drafts, lav_str(suggestion.best)))->is_unclear = true;
        suggestion.best = lav_shown(b, at, suggestion.best);
    }
    lav_fault(b, at->where, lav_suggestion_hint(b->arena, &suggestion, "Declare it with \"a S:Wrapper\"."),
              "%s %s, which is no wrapper", role, lav_shown(b, at, iri));
    return NULL;
}

/* Sources */

static Source *source_named(Reader *r, const char *name) {
    LavBuild *b = r->build;
    Source *source = lav_map_get(&r->sources, lav_str(name));
    if (source || !(source = LAV_NEW(b->arena, Source))) return source;
    source->source.name = name;
    lav_map_put(b->arena, &r->sources, lav_str(name), source);
    LAV_PUSH(b->arena, &b->model->sources, &source->source);
    return source;
}

/* Where two sources have one local name, the second goes by its IRI. */
static Source *source_with_iri(Reader *r, const char *iri) {
    LavBuild *b = r->build;
    const char *name = read_word(b, lav_graph_about(&b->graphs.source, iri), LAV_TERM("name"));
    Source *source = source_named(r, name ? name : lav_name_in(&b->graphs.source, iri, LAV_NOWHERE).name);
    if (source && !name && source->iri && strcmp(source->iri, iri) != 0) source = source_named(r, iri);
    if (source) source->iri = iri;
    return source;
}

static void set_source(LavBuild *b, LavWrapper *wrapper, const Source *source, const LavStatement *at) {
    if (!source) return;
    if (wrapper->source && wrapper->source != &source->source)
        lav_fault(b, at->where, "Keep one of them.", "%s is in two sources, %s and %s",
                  lav_shown(b, at, wrapper->id.iri), wrapper->source->name, source->source.name);
    wrapper->source = &source->source;
}

static void read_long_form(Reader *r, const LavStatement *statement) {
    LavBuild *b = r->build;
    if (!lav_expect_iri(b, statement)) return;
    LavWrapperDraft *draft = expect_wrapper(r, statement, lav_object(statement), "S:hasWrapper names");
    if (!draft) return;
    if (!lav_is_blank(statement->subject)) {
        draft->source_iri = statement->subject;
    } else if (!lav_graph_find(&b->graphs.source, statement->subject, LAV_TERM("name"))) {
        lav_fault(b, statement->where, "Give it an IRI or a lav:name.", "this source has no name");
    }
    set_source(b, draft->wrapper, source_with_iri(r, statement->subject), statement);
}

static void read_sources(Reader *r) {
    LavBuild *b = r->build;
    LAV_EACH (statement, b->graphs.source.statements)
        if (lav_says(statement, LAV_S_HAS_WRAPPER)) read_long_form(r, statement);
    LAV_EACH (draft, b->drafts) {
        LavStatements about = lav_graph_about(&b->graphs.source, draft->wrapper->id.iri);
        const char *name = read_word(b, about, LAV_TERM("source"));
        if (name) set_source(b, draft->wrapper, source_named(r, name), draft->declaration);
    }
    LAV_EACH (draft, b->drafts) {
        if (draft->wrapper->source) continue;
        const LavName *id = &draft->wrapper->id;
        const char *name = lav_map_get(&r->sources, lav_str(id->name)) ? id->iri : id->name;
        set_source(b, draft->wrapper, source_named(r, name), draft->declaration);
    }
}

/* Releases */

static int compare_sources(const void *a, const void *b) {
    return strcmp((*(const LavSource *const *)a)->name, (*(const LavSource *const *)b)->name);
}

static int compare_drafts(const void *left, const void *right) {
    const LavWrapper *a = (*(const LavWrapperDraft *const *)left)->wrapper;
    const LavWrapper *b = (*(const LavWrapperDraft *const *)right)->wrapper;
    int order = strcmp(a->source->name, b->source->name);
    if (!order) order = lav_version_compare(a->version, b->version);
    if (!order) order = strcmp(a->id.name, b->id.name);
    return order ? order : strcmp(a->id.iri, b->id.iri);
}

static void order_releases(Reader *r) {
    LavBuild *b = r->build;
    const LavWrapper *previous = NULL;
    LAV_SORT(b->model->sources, compare_sources);
    LAV_SORT(b->drafts, compare_drafts);
    LAV_EACH (draft, b->drafts) {
        LavWrapper *wrapper = draft->wrapper;
        wrapper->index = draft_index;
        if (previous && previous->source == wrapper->source)
            wrapper->release = previous->release + (strcmp(previous->version, wrapper->version) != 0);
        LAV_PUSH(b->arena, &source_named(r, wrapper->source->name)->source.wrappers, wrapper);
        LAV_PUSH(b->arena, &b->model->wrappers, wrapper);
        previous = wrapper;
    }
}

void lav_read_wrappers(LavBuild *b) {
    Reader r = {.build = b};
    LAV_EACH (statement, b->graphs.source.statements)
        if (lav_says_type(statement, LAV_S_WRAPPER)) add_wrapper(&r, statement);
    if (lav_arena_failed(b->arena)) return;
    LAV_EACH (graph, b->graphs.named)
        expect_wrapper(&r, graph->statements.items[0], graph->name, "this graph is named");
    read_sources(&r);
    if (!lav_arena_failed(b->arena)) order_releases(&r);
    if (!lav_arena_failed(b->arena)) lav_list_rdf_sources(b);
}
