/* Schema matching: how far each field's name says that it is a column of the target. */
#include <math.h>

#include "align/name.h"
#include "wrangle/raw.h"
#include "wrangle/steps/steps.h"

enum { SHORTEST_STEM = 3 };

#define QUALIFIED 0.95  /* name in customers, and customer_name */
#define SAME_HEAD 0.7   /* asking_price and price */
#define SAME_WORDS 0.45 /* price_history and price */
#define STEM 0.8        /* of either, where a word is only the start of the other: beds and bedrooms */
#define LEAST_SCORE 0.2

/* 1, STEM or 0. A plural's "s" doesn't count. */
static double words_alike(LavStr a, LavStr b) {
    a.length -= a.length > SHORTEST_STEM && a.data[a.length - 1] == 's';
    b.length -= b.length > SHORTEST_STEM && b.data[b.length - 1] == 's';
    size_t shorter = a.length < b.length ? a.length : b.length;
    if (memcmp(a.data, b.data, shorter) != 0) return 0;
    return a.length == b.length ? 1 : shorter >= SHORTEST_STEM ? STEM : 0;
}

/* How far `whole` is `part` with more words. In English the last word says what a thing is. */
static double containment(const LavAttributeName *part, const LavAttributeName *whole) {
    double least = 1, last = 0;
    LAV_EACH (word, part->words) {
        double best = 0;
        LAV_EACH (other, whole->words) best = fmax(best, last = words_alike(word.text, other.text));
        least = fmin(least, best);
    }
    return part->words.count ? least * (last ? SAME_HEAD : SAME_WORDS) : 0;
}

/* The aligner squares its score, since among many tables names agree by chance. Here one side was chosen. */
static double name_score(const LavAttributeName *field, const LavAttributeName *column) {
    if (field->words.count && lav_str_equal(field->joined, column->joined)) return 1;
    double reversed = containment(field, column) * fmin(1, field->weight); /* "name" is in too many names */
    return fmax(sqrt(lav_names_agree(field, column)), fmax(containment(column, field), reversed));
}

LavStatus lav_match_schemas(const LavFiring *f) {
    LavAttributeName *labels = LAV_NEW_ARRAY(f->arena, LavAttributeName, lav_input(f, "label")->count);
    if (!labels) return lav_fail_nomem(f->err);
    LAV_EACH_TUPLE (label, lav_input(f, "label"))
        labels[label_index] = lav_attribute_name(f->arena, lav_str_of(f, label[1]));
    LAV_EACH_TUPLE (field, lav_input(f, "field")) {
        LavAttributeName name = lav_attribute_name(f->arena, lav_str_of(f, field[1]));
        LAV_TRY(lav_firing_status(f));
        LAV_EACH_TUPLE (column, lav_input(f, "column")) {
            double score = 0;
            LAV_EACH_TUPLE (label, lav_input(f, "label")) {
                if (label[0] != column[0]) continue;
                score = fmax(score, name_score(&name, &labels[label_index]));
                if (lav_is_qualified_name(f, label[1], field[0], field[1])) score = fmax(score, QUALIFIED);
            }
            if (score >= LEAST_SCORE)
                LAV_TELL(f->out, "evidence", field[0], field[1], column[0], lav_word(f, "name"), lav_figure(f, score));
        }
    }
    return LAV_OK;
}
