#include "stream/profile/summary.h"

LavFieldSketch *lav_summary_field(LavStreamSummary *summary, size_t attribute) {
    while (summary->fields.count <= attribute)
        if (!LAV_PUSH(summary->arena, &summary->fields, NULL)) return NULL;
    LavFieldSketch **field = &summary->fields.items[attribute];
    if (!*field) *field = lav_field_sketch_new(summary->arena);
    return *field;
}

void lav_summary_merge(LavStreamSummary *summary, const LavStreamSummary *later) {
    summary->records += later->records;
    summary->unprofiled += later->unprofiled;
    LAV_EACH (theirs, later->fields) {
        LavFieldSketch *ours = theirs ? lav_summary_field(summary, theirs_index) : NULL;
        if (ours) lav_field_sketch_merge(ours, theirs);
    }
}

void lav_summary_code(LavCoder *coder, LavStreamSummary *summary) {
    summary->records = lav_code_word(coder, summary->records);
    summary->unprofiled = lav_code_word(coder, summary->unprofiled);
    LAV_CODE_EACH (coder, field, summary->fields) lav_field_sketch_code(coder, field);
}
