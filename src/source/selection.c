#include "base/map.h"
#include "source/source.h"

/* No text differs from the empty text. */
static uint64_t hash_text(uint64_t seed, const char *text) {
    return text ? lav_hash(lav_hash_number(seed, 1), lav_str(text)) : lav_hash_number(seed, 0);
}

uint64_t lav_selection_hash(uint64_t seed, const LavSelection *selection) {
    const char *texts[] = {selection->format, selection->records, selection->charset, selection->member,
                           selection->unpivot};
    const uint64_t numbers[] = {selection->verbatim,
                                (unsigned char)selection->separator,
                                selection->header_row,
                                selection->fields.count,
                                selection->namespaces.exact,
                                selection->namespaces.declared.count,
                                selection->short_rows,
                                selection->has_footer_rows,
                                selection->footer_rows,
                                selection->lacks_header,
                                selection->quotes};
    uint64_t hash = seed;
    for (size_t i = 0; i < LAV_COUNT(texts); i++) hash = hash_text(hash, texts[i]);
    for (size_t i = 0; i < LAV_COUNT(numbers); i++) hash = lav_hash_number(hash, numbers[i]);
    LAV_EACH (declared, selection->namespaces.declared)
        hash = hash_text(hash_text(hash, declared.prefix), declared.iri);
    LAV_EACH (field, selection->fields) hash = lav_hash_number(hash_text(hash, field.path), field.optional);
    return selection->is_lenient ? ~hash : hash;
}
