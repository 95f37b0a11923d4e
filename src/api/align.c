/* Two tables aligned, and the result as rows. */
#include "align/align.h"

#include <math.h>

#include "align/affinity.h"
#include "align/load.h"
#include "api/workspace.h"
#include "engine/format/report.h"
#include "term/iri.h"

enum { OPTIONS_VERSION = 1, LEFT = 0, RIGHT = 1 };

/* Attributes that have less going for them are only noise in a ranking. */
#define LEAST_AFFINITY 0.25
/* A score that is printed as the cut-off reaches it. */
#define ROUNDING 0.0005
/* Below it, one class may well be a part of the other. */
#define EQUIVALENT_CLASSES 0.9

struct LavTableAlignment {
    LavArena *arena; /* owns this too */
    const LavMonitor *monitor;
    const char *table_names[2];
    LavLoadedSide sides[2];
    LavAlignment found;
    double cutoff;
};

static LavStatus check_options(const LavAlignOptions *opts, LavError **err) {
    if (opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_ALIGN_OPTIONS_INIT.",
                        "this library does not know version %u of the align options", opts->version);
    if (!(opts->cutoff >= 0 && opts->cutoff <= 1))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "the cut-off is not from 0 to 1");
    if ((unsigned)opts->matching > LAV_MATCH_SHINGLES)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "there is no way of matching numbered %d",
                        opts->matching);
    return LAV_OK;
}

static LavTexts as_texts(LavArena *arena, const char *const *names) {
    LavTexts texts = {0};
    while (names && *names) LAV_PUSH(arena, &texts, *names++);
    return texts;
}

static LavStatus align(LavTableAlignment *a, LavTable *const tables[2], const LavAlignOptions *opts, LavError **err) {
    a->monitor = tables[LEFT]->monitor;
    a->cutoff = opts->cutoff > ROUNDING ? opts->cutoff - ROUNDING : opts->cutoff;
    for (int hand = LEFT; hand <= RIGHT; hand++) a->table_names[hand] = lav_strdup(a->arena, tables[hand]->name);
    LavColumnChoice choice = {as_texts(a->arena, opts->keys), as_texts(a->arena, opts->ignored)};
    LAV_TRY(lav_load_sides(a->arena, tables, choice, a->sides, err));
    LavAlignSettings settings = {.matching = opts->matching,
                                 .iterations = opts->iterations,
                                 .many = opts->many,
                                 .cutoff = a->cutoff,
                                 .seed = opts->seed,
                                 .monitor = a->monitor};
    return lav_align(a->arena, a->sides[LEFT].side, a->sides[RIGHT].side, &settings, &a->found, err);
}

LavStatus lav_tables_align(LavTable *left, LavTable *right, const LavAlignOptions *opts, LavTableAlignment **out,
                           LavError **err) {
    static const LavAlignOptions defaults = LAV_ALIGN_OPTIONS_INIT;
    lav_api_begin(err);
    *out = NULL;
    if (!opts) opts = &defaults;
    LAV_TRY(check_options(opts, err));
    LavArena *arena = lav_arena_new();
    LavTableAlignment *a = arena ? lav_memdup(arena, &(LavTableAlignment){.arena = arena}, sizeof *a) : NULL;
    LavStatus st = a ? align(a, (LavTable *[]){left, right}, opts, err) : lav_fail_nomem(err);
    if (st == LAV_OK) {
        *out = a;
    } else {
        lav_arena_free(arena);
    }
    return st;
}

void lav_table_alignment_free(LavTableAlignment *alignment) {
    if (alignment) lav_arena_free(alignment->arena);
}

/* Names */

typedef struct {
    const LavTableAlignment *alignment;
    LavArena *arena;
    LavReport *report;
    bool as_graph;
    LavError **err;
} Listing;

static const LavSide *side_of(const Listing *l, int hand) {
    return l->alignment->sides[hand].side;
}

static LavTerm made_iri(const Listing *l, int hand, const char *kind, LavStr name) {
    const char *table = lav_iri_encoded(l->arena, lav_str(l->alignment->table_names[hand]));
    const char *encoded = lav_iri_encoded(l->arena, name);
    return lav_iri(
        lav_str(table && encoded ? lav_format(l->arena, "urn:lavish:table:%s/%s/%s", table, kind, encoded) : NULL));
}

static LavTerm instance_term(const Listing *l, int hand, uint32_t instance) {
    const LavLoadedSide *loaded = &l->alignment->sides[hand];
    LavStr name = lav_side_instance_name(loaded->side, instance);
    if (loaded->is_rdf) return lav_iri(name);
    if (l->as_graph) return lav_iri_is_absolute(name) ? lav_iri(name) : made_iri(l, hand, "row", name);
    return loaded->has_keys ? lav_string(name) : lav_literal_of(LAV_TYPE_INTEGER, name);
}

static LavTerm attribute_term(const Listing *l, int hand, uint32_t attribute, bool inverse) {
    LavStr name = lav_side_attribute_name(side_of(l, hand), attribute);
    if (inverse) return lav_string(lav_str(lav_format(l->arena, "^%s", name.data)));
    if (l->alignment->sides[hand].is_rdf) return lav_iri(name);
    return l->as_graph ? made_iri(l, hand, "column", name) : lav_string(name);
}

/* A blank node helps its neighbours along, but has no name that would mean anything outside its file. */
static bool is_blank(const Listing *l, int hand, uint32_t instance) {
    return l->alignment->sides[hand].is_rdf &&
           lav_starts_with(lav_side_instance_name(side_of(l, hand), instance).data, LAV_BLANK_MARK);
}

static bool has_blank(const Listing *l, LavPair pair) {
    return is_blank(l, LEFT, pair.left) || is_blank(l, RIGHT, pair.right);
}

/* Pairs */

static void add_pair(const Listing *l, LavTerm left, const char *predicate, LavTerm right, double score) {
    lav_report_term(l->report, left);
    if (l->as_graph) lav_report_term(l->report, lav_iri(lav_str(predicate)));
    lav_report_term(l->report, right);
    if (!l->as_graph) lav_report_score(l->report, score);
}

static void warn_of_omissions(const LavTableAlignment *alignment) {
    const LavAlignment *found = &alignment->found;
    if (!found->instances.count && alignment->cutoff == 0)
        lav_warn(alignment->monitor, LAV_OK, LAV_NOWHERE, "--cutoff 0 shows the best guesses.",
                 "no two instances are more alike than chance would make them");
    if (alignment->cutoff == 0 && lav_passes_over_many(found))
        lav_warn(alignment->monitor, LAV_OK, LAV_NOWHERE, "--many lets an instance be in several pairs.",
                 "%zu more likely %s an instance with another", found->passed_over,
                 found->passed_over == 1 ? "pair shares" : "pairs share");
    if (found->crowded)
        lav_warn(alignment->monitor, LAV_OK, LAV_NOWHERE,
                 "Remove one table's duplicates, or choose a key that they share.",
                 "both tables have large groups of the same instance, and not all their pairs may be listed");
}

/* Two blank nodes are, as a rule, parts of a pair that is printed. */
static void warn_of_blanks(const Listing *l) {
    size_t hidden = 0, halves = 0;
    LAV_EACH (pair, l->alignment->found.instances) {
        hidden += has_blank(l, pair);
        halves += is_blank(l, LEFT, pair.left) != is_blank(l, RIGHT, pair.right);
    }
    if (halves || (hidden && hidden == l->alignment->found.instances.count))
        lav_warn(l->alignment->monitor, LAV_OK, LAV_NOWHERE, "Give them IRIs, or align the rows of a query.",
                 "%zu %s left out, since blank nodes have no names", hidden, hidden == 1 ? "pair is" : "pairs are");
}

static void list_instances(const Listing *l) {
    warn_of_blanks(l);
    warn_of_omissions(l->alignment);
    LAV_EACH (pair, l->alignment->found.instances)
        if (!has_blank(l, pair))
            add_pair(l, instance_term(l, LEFT, pair.left), LAV_OWL "sameAs", instance_term(l, RIGHT, pair.right),
                     pair.score);
}

/* A ranking may show what is doubtful, but a statement has no score to say so. */
static double least_score(const Listing *l, double in_a_ranking, double in_a_graph) {
    return l->alignment->cutoff > 0 ? l->alignment->cutoff : l->as_graph ? in_a_graph : in_a_ranking;
}

static void add_attributes(const Listing *l, LavPair pair, bool inverse) {
    if (pair.score < least_score(l, LEAST_AFFINITY, LAV_RELATED)) return;
    add_pair(l, attribute_term(l, LEFT, pair.left, false), inverse ? LAV_OWL "inverseOf" : LAV_OWL "equivalentProperty",
             attribute_term(l, RIGHT, pair.right, inverse && !l->as_graph), pair.score);
}

static LavStatus list_attributes(const Listing *l) {
    const LavAlignment *found = &l->alignment->found;
    LavAffinities affinities;
    LAV_TRY(lav_affinities(l->arena, side_of(l, LEFT), side_of(l, RIGHT), found, l->alignment->monitor, &affinities,
                           l->err));
    size_t next = 0;
    LAV_EACH (pair, affinities.pairs) {
        while (next < found->inverses.count && found->inverses.items[next].score > pair.score)
            add_attributes(l, found->inverses.items[next++], true);
        add_attributes(l, pair, false);
    }
    while (next < found->inverses.count) add_attributes(l, found->inverses.items[next++], true);
    return LAV_OK;
}

static void list_classes(const Listing *l) {
    for (int hand = LEFT; hand <= RIGHT; hand++)
        if (!l->alignment->sides[hand].is_rdf)
            lav_warn(l->alignment->monitor, LAV_OK, LAV_IN_FILE(l->alignment->table_names[hand]), NULL,
                     "it is not RDF, so it has no classes");
    LAV_EACH (pair, l->alignment->found.classes)
        if (pair.score >= least_score(l, 0, EQUIVALENT_CLASSES))
            add_pair(l, lav_iri(lav_side_class_name(side_of(l, LEFT), pair.left)), LAV_OWL "equivalentClass",
                     lav_iri(lav_side_class_name(side_of(l, RIGHT), pair.right)), pair.score);
}

static LavStatus finish(const Listing *l, LavStatus st, LavRows **out) {
    if (st == LAV_OK) st = lav_arena_status(l->arena, l->err);
    lav_arena_free(l->arena);
    return lav_report_finish(l->report, st, out, l->err);
}

static LavStatus list(const LavTableAlignment *alignment, LavAligned what, bool as_graph, LavRows **out,
                      LavError **err) {
    static const char *const names[] = {"left", "right", "score"};
    lav_api_begin(err);
    *out = NULL;
    if ((unsigned)what > LAV_ALIGNED_CLASSES)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "nothing that is aligned is numbered %d", what);
    Listing l = {.alignment = alignment, .arena = lav_arena_new(), .as_graph = as_graph, .err = err};
    if (!l.arena) return lav_fail_nomem(err);
    l.report = as_graph ? lav_report_new_graph() : lav_report_new(names, LAV_COUNT(names));
    if (what == LAV_ALIGNED_INSTANCES) list_instances(&l);
    if (what == LAV_ALIGNED_CLASSES) list_classes(&l);
    return finish(&l, what == LAV_ALIGNED_ATTRIBUTES ? list_attributes(&l) : LAV_OK, out);
}

LavStatus lav_table_alignment_pairs(const LavTableAlignment *alignment, LavAligned what, LavRows **out,
                                    LavError **err) {
    return list(alignment, what, false, out, err);
}

LavStatus lav_table_alignment_graph(const LavTableAlignment *alignment, LavAligned what, LavRows **out,
                                    LavError **err) {
    return list(alignment, what, true, out, err);
}

/* Evidence */

static const char *const evidence_names[] = {
    "left", "right", "score", "left_attribute", "right_attribute", "left_value", "right_value", "similarity", "bits"};
enum { PAIR_COLUMNS = 3 };

static LavTerm bits_term(LavArena *arena, float bits) {
    long tenths = lroundf(fabsf(bits) * 10); /* %f would follow the locale */
    const char *text = lav_format(arena, "%s%ld.%ld", bits < 0 && tenths ? "-" : "", tenths / 10, tenths % 10);
    return lav_literal_of(LAV_TYPE_DECIMAL, lav_str(text));
}

static void begin_evidence(const Listing *l, LavPair pair) {
    add_pair(l, instance_term(l, LEFT, pair.left), NULL, instance_term(l, RIGHT, pair.right), pair.score);
}

static LavStatus explain_pair(const Listing *l, LavPair pair) {
    LavEvidences all;
    lav_arena_reset(l->arena);
    LAV_TRY(lav_check_interrupt(l->alignment->monitor, l->err));
    LAV_TRY(lav_alignment_explain(&l->alignment->found, pair.left, pair.right, l->arena, &all, l->err));
    LAV_EACH (evidence, all) {
        begin_evidence(l, pair);
        lav_report_term(l->report, attribute_term(l, LEFT, evidence.left_attribute, evidence.left_inverse));
        lav_report_term(l->report, attribute_term(l, RIGHT, evidence.right_attribute, evidence.right_inverse));
        lav_report_term(l->report, lav_string(evidence.left_value));
        lav_report_term(l->report, lav_string(evidence.right_value));
        lav_report_score(l->report, evidence.similarity);
        lav_report_term(l->report, bits_term(l->arena, evidence.weight));
    }
    if (all.count) return LAV_OK;
    begin_evidence(l, pair);
    for (size_t i = PAIR_COLUMNS; i < LAV_COUNT(evidence_names); i++) lav_report_text(l->report, NULL);
    return LAV_OK;
}

static bool find_instance(const Listing *l, int hand, LavStr name, uint32_t *out) {
    const LavSide *side = side_of(l, hand);
    bool bracketed = name.length > 2 && name.data[0] == '<' && name.data[name.length - 1] == '>';
    if (bracketed && l->alignment->sides[hand].is_rdf) name = (LavStr){name.data + 1, name.length - 2};
    for (*out = 0; *out < lav_side_instance_count(side); ++*out)
        if (lav_str_equal(lav_side_instance_name(side, *out), name)) return true;
    return false;
}

static LavStatus need_instance(const Listing *l, int hand, const char *name, uint32_t *out) {
    if (find_instance(l, hand, lav_str(name), out)) return LAV_OK;
    const LavLoadedSide *loaded = &l->alignment->sides[hand];
    const char *hint = loaded->is_rdf     ? "Give its whole IRI."
                       : loaded->has_keys ? "Give its value of the key."
                                          : "Without a key, rows are numbered from 1.";
    return lav_fail(l->err, LAV_ERR_QUERY, LAV_IN_FILE(l->alignment->table_names[hand]), hint, "there is no %s \"%s\"",
                    loaded->is_rdf ? "instance" : "row", name);
}

/* "LEFT,RIGHT", as a line of the pairs begins. */
static bool find_both(const Listing *l, const char *text, LavPair *out) {
    if (find_instance(l, LEFT, lav_str(text), &out->left)) return false;
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ','))
        if (find_instance(l, LEFT, (LavStr){text, (size_t)(comma - text)}, &out->left) &&
            find_instance(l, RIGHT, lav_str(comma + 1), &out->right))
            return true;
    return false;
}

static LavStatus explain_rivals(const Listing *l, uint32_t left) {
    LavPair best[3];
    size_t count = lav_alignment_rivals(&l->alignment->found, left, best, LAV_COUNT(best));
    for (size_t i = 0; i < count; i++) LAV_TRY(explain_pair(l, best[i]));
    if (!count)
        lav_warn(l->alignment->monitor, LAV_OK, LAV_NOWHERE, NULL, "nothing in %s resembles it",
                 l->alignment->table_names[RIGHT]);
    return LAV_OK;
}

static LavStatus explain(const Listing *l, const char *left, const char *right) {
    const LavAlignment *found = &l->alignment->found;
    if (!left) {
        LAV_EACH (pair, found->instances)
            if (!has_blank(l, pair)) LAV_TRY(explain_pair(l, pair));
        return LAV_OK;
    }
    LavPair pair;
    if (right || !find_both(l, left, &pair)) {
        LAV_TRY(need_instance(l, LEFT, left, &pair.left));
        if (!right) return explain_rivals(l, pair.left);
        LAV_TRY(need_instance(l, RIGHT, right, &pair.right));
    }
    pair.score = lav_alignment_score(found, pair.left, pair.right);
    return explain_pair(l, pair);
}

LavStatus lav_table_alignment_explain(const LavTableAlignment *alignment, const char *left, const char *right,
                                      LavRows **out, LavError **err) {
    lav_api_begin(err);
    *out = NULL;
    Listing l = {.alignment = alignment, .arena = lav_arena_new(), .err = err};
    if (!l.arena) return lav_fail_nomem(err);
    l.report = lav_report_new(evidence_names, LAV_COUNT(evidence_names));
    return finish(&l, explain(&l, left, right), out);
}
