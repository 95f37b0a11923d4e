#include "engine/load/evidence.h"

#include "base/ascii.h"
#include "engine/load/converter.h"

enum { POINT = 1U << LAV_DECIMAL_POINT, COMMA = 1U << LAV_DECIMAL_COMMA, EITHER_MARK = POINT | COMMA };

LavColumnEvidence *lav_evidence_of(LavDocumentEvidence *evidence, const void *column, char separator) {
    LAV_EACH (known, evidence->columns)
        if (known->column == column && known->separator == separator) return known;
    LavColumnEvidence *added = LAV_NEW(evidence->arena, LavColumnEvidence);
    if (!added || !LAV_PUSH(evidence->arena, &evidence->columns, added)) return NULL;
    *added = (LavColumnEvidence){column, separator, .possible = separator ? (1U << LAV_CONVENTIONS) - 1 : EITHER_MARK};
    return added;
}

static bool ends_in_zero_group(LavStr text) {
    if (text.length < strlen("1.000")) return false;
    const char *end = text.data + text.length - strlen(".000");
    return lav_ascii_is_one_of(*end, ".,") && memcmp(end + 1, "000", strlen("000")) == 0;
}

void lav_evidence_note(LavDocumentEvidence *evidence, LavColumnEvidence *column, LavStr text,
                       const LavReadings *readings, unsigned line) {
    if (!readings->valid) return;
    column->has_varied_endings |= !ends_in_zero_group(text);
    LavConventions remaining = column->possible & readings->valid;
    if (remaining == column->possible) return;
    *(remaining ? &column->telling : &column->contrary) = (LavWitness){lav_sample(evidence->arena, text), line};
    column->possible = remaining;
}

static LavConventions marks_of_all_columns(const LavDocumentEvidence *evidence) {
    LavConventions marks = EITHER_MARK;
    LAV_EACH (column, evidence->columns)
        if (!column->separator) marks &= column->possible;
    return marks;
}

/* Where the column's own values allow either mark:
 *   1. Integers follow the other columns, since one of the two readings is mostly no integer at all.
 *   2. Otherwise their commas group digits, unless all might be whole numbers written to three places.
 *   3. A point is a decimal point, as in any plain file, unless another column has decimal commas, or the table
 *      suggests them and no column has points, or it is among integers that are not all written to three places. */
LavConventions lav_evidence_marks(const LavDocumentEvidence *evidence, const LavColumnEvidence *column, LavStr text) {
    if (column->possible != EITHER_MARK) return column->possible;
    LavConventions others = marks_of_all_columns(evidence);
    bool has_groups = column->is_integer && column->has_varied_endings;
    if (column->is_integer && (others == POINT || others == COMMA)) return others;
    if (memchr(text.data, ',', text.length)) return has_groups ? POINT : EITHER_MARK;
    return has_groups || others == COMMA || (evidence->suggests_commas && others != POINT) ? EITHER_MARK : POINT;
}

bool lav_evidence_allows_points(const LavDocumentEvidence *evidence, const LavColumnEvidence *column) {
    return lav_evidence_marks(evidence, column, LAV_STR("1.234")) == POINT;
}

LavStr lav_agreed_reading(const LavReadings *readings, LavConventions conventions) {
    LavStr agreed = {0};
    for (unsigned i = 0; i < LAV_CONVENTIONS; i++) {
        if (!(readings->valid & conventions & 1U << i)) continue;
        if (agreed.data && !lav_str_equal(agreed, readings->texts[i])) return (LavStr){0};
        agreed = readings->texts[i];
    }
    return agreed;
}
