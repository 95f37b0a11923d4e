#include "links/wording.h"

#include "links/findings.h"
#include "term/cursor.h"

LavStr lav_clipped(LavArena *arena, LavStr text, size_t most) {
    if (lav_count_characters(text) <= most) return text;
    LavStr rest = text;
    for (size_t i = 1; i < most; i++) {
        lav_take(&rest, 1);
        lav_take_while(&rest, lav_is_continuation);
    }
    return lav_str(lav_format(arena, "%.*s…", (int)(rest.data - text.data), text.data));
}

/* Labels */

static bool is_naming(const LavPredicate *predicate) {
    static const char *const endings[] = {"name", "label", "title"};
    LavStr iri = lav_str(predicate->iri);
    for (size_t i = 0; i < LAV_COUNT(endings); i++) {
        size_t length = strlen(endings[i]);
        LavStr end = {iri.data + iri.length - length, length};
        if (iri.length >= length && lav_ascii_equal_in_any_case(end, lav_str(endings[i]))) return true;
    }
    return false;
}

static int by_predicate(const void *a, const void *b) {
    const LavNodeFact *one = *(const LavNodeFact *const *)a, *other = *(const LavNodeFact *const *)b;
    int order = strcmp(one->predicate->iri, other->predicate->iri);
    return order ? order : lav_str_compare(one->value, other->value);
}

const char *lav_node_label(LavArena *arena, const LavNode *node) {
    enum { MOST_VALUES = 3, LONGEST_VALUE = 80 };
    LAV_VEC(const LavNodeFact *) facts = {0};
    bool has_name = false;
    for (const LavNodeFact *fact = node->facts; fact; fact = fact->next) {
        if (fact->object || fact->predicate->is_local_key) continue;
        bool is_name = is_naming(fact->predicate);
        if (is_name && !has_name) facts.count = 0;
        has_name |= is_name;
        if (is_name || !has_name) LAV_PUSH(arena, &facts, fact);
    }
    LAV_SORT(facts, by_predicate);
    LavBuf label = {0};
    for (size_t i = 0; i < facts.count && i < MOST_VALUES; i++) {
        if (i) lav_buf_puts(&label, ", ");
        lav_buf_add(&label, lav_clipped(arena, facts.items[i]->value, LONGEST_VALUE));
    }
    return facts.count ? lav_buf_finish(&label, arena) : NULL;
}

/* Evidence */

static int by_likeness(const void *a, const void *b) {
    const LavLinkFinding *one = a, *other = b;
    int order = LAV_COMPARE(one->likeness, other->likeness);
    if (!order) order = strcmp(one->left.name, other->left.name);
    if (!order) order = strcmp(one->right.name, other->right.name);
    return order ? order : lav_str_compare(one->left.value, other->left.value);
}

static LavLinkFinding abridged(LavArena *arena, LavLinkFinding finding) {
    enum { LONGEST_VALUE = 48 };
    bool are_equal = lav_str_equal(finding.left.value, finding.right.value);
    finding.left.value = lav_clipped(arena, finding.left.value, LONGEST_VALUE);
    finding.right.value = are_equal ? (LavStr){0} : lav_clipped(arena, finding.right.value, LONGEST_VALUE);
    return finding;
}

/* A related instance goes by its label. */
static LavFoundFact fact_of(LavArena *arena, const LavSourceSide *source, uint32_t attribute, bool is_inverse,
                            LavStr value) {
    LavStr iri = lav_side_attribute_name(source->side, attribute);
    const LavPredicate *predicate = lav_map_get(&source->part->predicates, iri);
    const LavNode *related = predicate && predicate->feature ? NULL : lav_map_get(&source->part->by_name, value);
    const char *label = related ? lav_node_label(arena, related) : NULL;
    if (!label && related && related->is_blank) label = "[]";
    return (LavFoundFact){lav_local_name(iri.data), is_inverse, label ? lav_str(label) : value};
}

/* The weightiest findings, in an order that small changes of their weights leave alone. */
const char *lav_evidence_text(LavArena *arena, const LavSourceSide *left, const LavSourceSide *right,
                              LavEvidences evidence, bool right_first) {
    enum { MOST_FINDINGS = 4 };
    LavLinkFinding findings[MOST_FINDINGS];
    size_t count = evidence.count < MOST_FINDINGS ? evidence.count : MOST_FINDINGS;
    for (size_t i = 0; i < count; i++) {
        LavEvidence item = evidence.items[i];
        LavFoundFact one = fact_of(arena, left, item.left_attribute, item.left_inverse, item.left_value);
        LavFoundFact other = fact_of(arena, right, item.right_attribute, item.right_inverse, item.right_value);
        LavFoundAs likeness = item.similarity >= 1 ? LAV_FOUND_SAME
                              : item.weight > 0    ? LAV_FOUND_SIMILAR
                                                   : LAV_FOUND_OTHER;
        findings[i] = right_first ? (LavLinkFinding){likeness, other, one} : (LavLinkFinding){likeness, one, other};
    }
    qsort(findings, count, sizeof *findings, by_likeness);
    LavBuf text = {0};
    for (size_t i = 0; i < count; i++) lav_finding_write(&text, abridged(arena, findings[i]));
    return count ? lav_buf_finish(&text, arena) : NULL;
}

static void skip_values(LavStr *rest) {
    for (bool in_quotes = true; rest->length;) {
        char c = *lav_take(rest, 1).data;
        if (c == '\\' && rest->length) lav_take(rest, 1);
        if (c == '"') in_quotes = !in_quotes;
        if (c == ')' && !in_quotes) return;
    }
}

const char *lav_evidence_gist(LavArena *arena, const char *text) {
    LavBuf gist = {0};
    for (LavStr rest = lav_str(text); rest.length;) {
        if (lav_take_text(&rest, LAV_STR(" (\""))) {
            skip_values(&rest);
        } else {
            lav_buf_add(&gist, lav_take(&rest, 1));
        }
    }
    return text ? lav_buf_finish(&gist, arena) : NULL;
}
