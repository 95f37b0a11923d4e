/* What the files behind values.h share. */
#ifndef LAV_ENGINE_LOAD_CONVERTER_H
#define LAV_ENGINE_LOAD_CONVERTER_H

#include "engine/load/evidence.h"
#include "engine/load/values.h"

enum { LAV_EXAMPLE_BYTES = 512 };

/* An attribute's work on the current record. Most have one value, which needs no memory but the slot's own. */
typedef struct {
    const LavAttribute *attribute;
    LavVars inputs;       /* of its expression */
    bool cleans;          /* lav:missing or lav:recode applies */
    bool is_plain;        /* it has no steps but the last, and its type is a string or an unrestricted number */
    LavDatatype datatype; /* of its column */
    size_t qualifier;     /* the attribute that holds its language or datatype, or LAV_NONE */

    bool is_read;           /* plainly, so that its value is made already */
    bool refused;           /* its path leads to an object */
    LavField texts;         /* as they are before lav:expr; at least one */
    const LavTerm *results; /* of lav:expr, parallel to the values */
    LavStr only_text;
    LavTerm only_result;
    LavValue only_value;

    uint64_t unreadable, unreadable_before; /* in the document so far, and before this record */
    LavWhere where;                         /* of the first */
    char example[LAV_EXAMPLE_BYTES];
} LavAttributeSlot;

struct LavConverter {
    const LavWrapper *wrapper;
    LavEvaluator *evaluator;
    LavArena *scratch;
    LavAttributeSlot *slots;
    LavAttributeSlot records; /* has no attribute, and counts those that the filter fails on */
    LAV_VEC(size_t) tagged;   /* attributes */
    LavValues *values;
    LavTerm *variables;
    LavVars filter_inputs;
    bool gives_all;
    bool shares_texts;                 /* an expression, the filter or a tag may read any attribute's */
    LavArena *memory;                  /* lasts until the next document */
    const LavDocument *page;           /* that the current record names */
    LavWhere where;                    /* of the current record */
    const LavAttributeSlot *computing; /* whose expression is being evaluated; NULL for the filter */

    const LavMonitor *monitor;
    const LavDocument *document;
    LavDocumentEvidence *evidence; /* a scout's is that of the converter which sent it */
    bool is_scout;
    bool doubts_all;   /* even numbers that look plain are respelt */
    const char *doubt; /* why the last respelling gave no text: a line of fact and one of advice */
    LavStatus status;  /* of a survey during the current record */
    LavError **err;    /* for that */
};

/* values.c */

/* Counts unreadable values. True if they are the document's first, which the caller then describes. */
bool lav_tally(const LavConverter *converter, LavAttributeSlot *slot, size_t count);
#define LAV_DESCRIBE(slot, ...) snprintf((slot)->example, sizeof(slot)->example, __VA_ARGS__)
void lav_describe_lengths(LavAttributeSlot *slot, const LavAttributeSlot *one, size_t count,
                          const LavAttributeSlot *other, size_t other_count);
/* False, and counted as an unreadable value, if lav_combinations() gave too many. */
bool lav_can_combine(const LavConverter *converter, LavAttributeSlot *slot, size_t count);
/* The start of `text`, on one line. */
const char *lav_sample(LavArena *arena, LavStr text);

/* plain.c */

bool lav_slot_is_plain(const LavAttributeSlot *slot);
/* Gives each slot its value if it can, and its texts if they are needed. True if that was all there is to do. */
bool lav_take_fields(LavConverter *converter, const LavRecord *record);

/* texts.c */

void lav_take_texts(LavConverter *converter, LavAttributeSlot *slot, const LavRecord *record);

/* dressed.c */

/* A doubt about a number with brackets, a percent sign or the like. NULL for any other text. */
const char *lav_explain_dress(LavArena *arena, LavStr text);

/* respell.c */

/* Where a text that is read as a number comes from. */
typedef struct {
    const void *column; /* see LavColumnEvidence */
    char mark;          /* the lav:decimalMark that applies, or zero */
    bool is_typed, is_integer;
} LavTextOrigin;

/* These give XSD's syntax, `text` itself if it is no number or no date, and no text if it is in doubt. */
LavStr lav_respell_number(LavConverter *converter, LavTextOrigin origin, LavStr text);
LavStr lav_respell_date(LavConverter *converter, const LavAttribute *attribute, LavStr text);

static inline bool lav_doubts_number(const LavConverter *converter, LavStr text) {
    return converter->doubts_all || lav_may_group_by_points(text);
}

/* expressions.c */

/* That of the attribute's own cells. */
LavTextOrigin lav_cell_origin(const LavConverter *converter, const LavAttributeSlot *slot);
/* The evaluator's speller. `context` is the converter. */
LavStr lav_respell_operand(void *context, const LavExpr *expr, LavStr text);

/* Leaves the results in the slot, and gives their number. */
LavValues lav_compute(LavConverter *converter, LavAttributeSlot *slot);
/* Makes `*out` NULL if the record is left out. */
LavStatus lav_filter(LavConverter *converter, LavValues **out, LavError **err);

#endif
