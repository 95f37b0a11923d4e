#include "catalog/edit/change.h"

void lav_splice(LavTextChange *change, const char *from, const char *to, const char *text) {
    LAV_PUSH(change->arena, &change->splices, (LavSplice){from, to, text, change->splices.count + 1});
}

/* Digests */

static uint64_t digest(const char *subject, const char *predicate, LavTerm object) {
    uint64_t hash = lav_hash(lav_hash(0, lav_str(lav_is_blank(subject) ? "" : subject)), lav_str(predicate));
    if (object.type == LAV_TYPE_BLANK || strcmp(predicate, LAV_RDF "rest") == 0) return hash;
    hash = lav_hash(lav_hash_number(hash, object.type), object.text);
    return lav_hash(lav_hash(hash, lav_str(object.datatype)), lav_str(object.language));
}

uint64_t lav_statement_digest(const LavStatement *statement) {
    return digest(statement->subject, statement->predicate, statement->object);
}

uint64_t lav_member_digest(const char *member) {
    return digest("_:", LAV_RDF "first", lav_node_term(member)) + digest("_:", LAV_RDF "rest", (LavTerm){0});
}

uint64_t lav_assertion_digest(LavAssertion assertion) {
    uint64_t sum = digest(assertion.subject, assertion.predicate,
                          assertion.members.count ? lav_node_term("_:") : assertion.object);
    LAV_EACH (member, assertion.members) sum += lav_member_digest(member);
    return sum;
}

static uint64_t digest_of_all(const LavRdfFile *file) {
    uint64_t sum = 0;
    LAV_EACH (statement, file->statements) sum += lav_statement_digest(statement);
    return sum;
}

/* Applying */

static int compare_splices(const void *left, const void *right) {
    const LavSplice *a = left, *b = right;
    return a->from != b->from ? LAV_COMPARE(a->from, b->from) : LAV_COMPARE(a->order, b->order);
}

/* Where two overlap, all that either takes is gone. */
static void write_spliced(LavBuf *out, LavTextChange *change) {
    LavStr text = change->ontology->file->text;
    const char *at = text.data;
    LAV_SORT(change->splices, compare_splices);
    LAV_EACH (splice, change->splices) {
        if (splice.from > at) lav_buf_add(out, (LavStr){at, (size_t)(splice.from - at)});
        lav_buf_puts(out, splice.text);
        if (splice.to > at) at = splice.to;
    }
    lav_buf_add(out, (LavStr){at, text.length - (size_t)(at - text.data)});
}

LavStatus lav_change_apply(LavTextChange *change, LavError **err) {
    LavOntology *ontology = change->ontology;
    uint64_t intended = digest_of_all(ontology->file) + change->intent;
    lav_declare_prefixes(change);
    LAV_TRY(lav_arena_status(change->arena, err));
    if (!change->splices.count && !change->intent) return LAV_OK;
    LavBuf text = {0};
    write_spliced(&text, change);
    LavStr spliced = lav_buf_str(&text);
    LavStatus st = text.failed ? lav_fail_nomem(err) : lav_ontology_set(ontology, spliced, change->arena, err);
    lav_buf_free(&text);
    LAV_TRY(st);
    if (!ontology->file->fault && !ontology->obstacle && digest_of_all(ontology->file) == intended) return LAV_OK;
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(ontology->path), "Make this change by hand.",
                    "the edit can't be written into this file without changing what else it says");
}
