#include "wrangle/publish/publish.h"

#include "align/words.h"
#include "base/identifier.h"
#include "term/iri.h"
#include "wrangle/publish/files.h"

#define NAMESPACE "urn:lavish-wrangled:"

bool lav_is_published_by(const LavName *term, const char *name) {
    const char *rest = lav_starts_with(term->iri, NAMESPACE) ? term->iri + strlen(NAMESPACE) : "";
    return lav_starts_with(rest, name) && rest[strlen(name)] == '#';
}

LavDatatype lav_published_datatype(const LavFiring *f, LavSymbol column) {
    const LavSymbol *declared = LAV_RECALL(lav_input(f, "column"), column);
    const char *word = lav_last_word(lav_words(f->arena, lav_text_of(f, column)));
    LavType type = LAV_TYPE_NONE;
    if (declared && declared[1]) return lav_datatype(lav_text_of(f, declared[1]));
    if (lav_word_is_in(word, "id key code ref no number zip zipcode postcode phone telephone fax"))
        type = LAV_TYPE_STRING;
    LAV_EACH_TUPLE (clean, lav_input(f, "clean")) {
        if (clean[2] != column) continue;
        if (type == LAV_TYPE_NONE) type = LAV_TYPE_INTEGER;
        if (type == LAV_TYPE_INTEGER && !lav_term_is_canonical(lav_literal_of(type, lav_str_of(f, clean[3]))))
            type = LAV_TYPE_DECIMAL;
        if (type == LAV_TYPE_STRING || !lav_term_is_canonical(lav_literal_of(type, lav_str_of(f, clean[3]))))
            return lav_datatype_of(LAV_TYPE_STRING);
    }
    return lav_datatype_of(type == LAV_TYPE_NONE ? LAV_TYPE_STRING : type);
}

/* The ontology */

static const char *own_iri(const LavPublisher *p, const char *local) {
    return LAV_PHRASE(p->f->arena, NAMESPACE "%s#%s", p->name, local);
}

/* A list gets a concept. So does a walk's that has no key, below it, since links need IRIs. */
static void name_terms(LavPublisher *p) {
    LavArena *arena = p->f->arena;
    const LavConcept *concept = p->goal->nodes.items[0].concept;
    LavMap taken = {0};
    LAV_EACH (column, p->goal->columns) {
        lav_reserve_name(arena, &taken, column.name);
        LAV_PUSH(arena, &p->features,
                 column.feature ? LAV_PHRASE(arena, "<%s>", column.feature->id.iri)
                                : LAV_PHRASE(arena, ":%s", column.name));
    }
    if (concept && concept->key.count) {
        p->concept = concept->id.iri;
        p->record_key = p->goal->local_key ? LAV_PHRASE(arena, "<%s>", p->goal->local_key->id.iri) : NULL;
        return;
    }
    const char *name = LAV_PHRASE(arena, "%s%s", lav_capitalised(arena, p->name, ""), concept ? "Record" : "");
    LAV_EACH (column, p->goal->columns)
        if (strcmp(column.name, name) == 0) name = LAV_PHRASE(arena, "%sRow", name);
    p->concept = own_iri(p, name);
    p->record_key =
        LAV_PHRASE(arena, ":%s", lav_or_empty(lav_unique_name(arena, &taken, LAV_PHRASE(arena, "%s_id", p->name))));
}

static void write_concept(LavBuf *out, const LavPublisher *p) {
    const LavConcept *above = p->goal->nodes.items[0].concept;
    lav_buf_printf(out, "<%s> a G:Concept ;\n", p->concept);
    if (above) lav_buf_printf(out, "    rdfs:subClassOf <%s> ;\n", above->id.iri);
    lav_buf_printf(out, "    lav:iri \"" NAMESPACE "%s/{%s}\" ;\n    G:hasFeature %s", p->name, p->record_key + 1,
                   p->record_key);
    LAV_EACH (feature, p->features)
        if (!above) lav_buf_printf(out, ", %s", feature);
    lav_buf_printf(out, " .\n%s rdfs:subClassOf sc:identifier .\n", p->record_key);
    LAV_EACH (feature, p->features) {
        LavDatatype datatype = p->datatypes.items[feature_index];
        if (!above && datatype.type != LAV_TYPE_STRING)
            lav_buf_printf(out, "%s rdfs:range xsd:%s .\n", feature, datatype.iri + strlen(LAV_XSD));
    }
    lav_buf_putc(out, '\n');
}

static void write_ontology(LavBuf *out, const LavPublisher *p) {
    const LavFiring *f = p->f;
    const LavConcept *first = p->goal->nodes.items[0].concept;
    if (!first || !first->key.count) write_concept(out, p);
    LAV_EACH (feature, p->features) {
        LavPoolColumn column = p->clean.columns.items[feature_index];
        LavTexts sources = {0};
        LAV_EACH_TUPLE (rank, lav_input(f, "prefer"))
            if (rank[0] == column.name && lav_publishes(p, lav_pool_table(&p->clean, rank[1]), feature_index))
                LAV_PUSH(f->arena, &sources, lav_published_source(p, rank[1]));
        if (sources.count < 2 || column.is_key || LAV_RECALL(lav_input(f, "unordered"), column.name)) continue;
        lav_buf_printf(out, "%s lav:prefer (", feature);
        LAV_EACH (source, sources) lav_buf_printf(out, " \"%s\"", source);
        lav_buf_puts(out, " ) .\n");
    }
}

/* The other files */

static void write_query(LavBuf *out, const LavPublisher *p) {
    if (p->goal->walk) {
        lav_buf_printf(out, "%s\n", p->goal->walk);
        return;
    }
    lav_buf_printf(out, "PREFIX : <%s>\n:%s", own_iri(p, ""), strchr(p->concept, '#') + 1);
    LAV_EACH (feature, p->features) lav_buf_printf(out, "%s%s?", feature_index ? ", " : "(", feature);
    lav_buf_puts(out, ")\n");
}

static void write_rules(LavBuf *out, const LavPublisher *p) {
    const LavFiring *f = p->f;
    LAV_EACH (table, p->clean.tables) {
        LavTexts rules = {0};
        LAV_EACH_TUPLE (it, lav_input(f, "rewriting"))
            if (it[0] == table->name && LAV_RECALL(lav_input(f, "match"), it[0], it[1], it[2]))
                LAV_PUSH(f->arena, &rules, lav_text_of(f, it[3]));
        LAV_EACH_TUPLE (it, lav_input(f, "rule"))
            if (it[0] == table->name) LAV_PUSH(f->arena, &rules, lav_text_of(f, it[1]));
        if (rules.count) lav_buf_printf(out, "\n# From %s\n", lav_text_of(f, table->name));
        LAV_EACH (rule, rules) lav_buf_printf(out, "%s\n", rule);
    }
}

static void write_record(LavBuf *out, const LavPublisher *p, const LavIriTemplate *template, const LavSymbol *member) {
    const char *mark = lav_iri_encoded(p->f->arena, lav_str(lav_published_source(p, member[0])));
    lav_buf_printf(out, "<%s", template->texts[0]);
    for (size_t gap = 1; gap <= template->count; gap++) {
        lav_buf_printf(out, "%s:", lav_or_empty(mark));
        lav_template_encode(out, template->encoding, lav_str_of(p->f, member[1]));
        lav_buf_puts(out, template->texts[gap]);
    }
    lav_buf_putc(out, '>');
}

static void write_links(LavBuf *out, const LavPublisher *p, const LavIriTemplate *template) {
    LavMap firsts = {0};
    LAV_EACH_TUPLE (member, lav_input(p->f, "member")) {
        const LavSymbol *first = lav_map_get(&firsts, lav_str_of(p->f, member[2]));
        if (!first) lav_map_put(p->f->arena, &firsts, lav_str_of(p->f, member[2]), member);
        if (!first) continue;
        write_record(out, p, template, first);
        lav_buf_puts(out, " owl:sameAs ");
        write_record(out, p, template, member);
        lav_buf_puts(out, " .\n");
    }
}

static LavStatus write_texts(LavBuf *files, const LavPublisher *p) {
    const LavIriTemplate own = {.count = 1,
                                .texts = (const char *[]){LAV_PHRASE(p->f->arena, NAMESPACE "%s/", p->name), ""}};
    for (int i = 0; i < LAV_PUBLISHED_FILES; i++) lav_buf_puts(&files[i], LAV_PUBLISHED_HEADING "\n");
    for (int i = LAV_PUBLISHED_ONTOLOGY; i <= LAV_PUBLISHED_WRAPPERS; i++)
        lav_buf_printf(&files[i], "@prefix : <%s> .\n\n", own_iri(p, ""));
    write_ontology(&files[LAV_PUBLISHED_ONTOLOGY], p);
    LAV_EACH (table, p->clean.tables)
        if (lav_is_published(p, table)) LAV_TRY(lav_publish_wrapper(&files[LAV_PUBLISHED_WRAPPERS], p, table));
    write_query(&files[LAV_PUBLISHED_QUERY], p);
    write_rules(&files[LAV_PUBLISHED_RULES], p);
    if (p->record_key)
        write_links(&files[LAV_PUBLISHED_LINKS], p, p->goal->local_key ? p->goal->nodes.items[0].concept->iri : &own);
    for (int i = 0; i < LAV_PUBLISHED_FILES; i++)
        if (files[i].failed) return lav_fail_nomem(p->f->err);
    return lav_firing_status(p->f);
}

LavStatus lav_publish(const LavFiring *f, const char *root, const char *name, const LavGoal *goal, LavHints *hints) {
    LavPublisher p = {.f = f, .root = root, .name = name, .goal = goal};
    LavBuf files[LAV_PUBLISHED_FILES] = {0};
    LAV_TRY(lav_pool_read(f, "clean", &p.clean));
    LAV_TRY(lav_pool_copy(&p.clean, &p.settled));
    lav_pool_overlay(&p.settled, "settled");
    p.parts = lav_read_roles(&p.clean, lav_tuple(lav_input(f, "selected"), 0)[0]);
    for (size_t i = 0; i < p.clean.target_width; i++)
        LAV_PUSH(f->arena, &p.datatypes, lav_published_datatype(f, p.clean.columns.items[i].name));
    name_terms(&p);
    LAV_TRY(lav_firing_status(f));
    LavStatus st = write_texts(files, &p);
    if (st == LAV_OK) st = lav_save_published(&p, files, hints);
    for (int i = 0; i < LAV_PUBLISHED_FILES; i++) lav_buf_free(&files[i]);
    return st;
}
