/* A few values that are written otherwise: "L" for "left". */
#include "evolve/wrap/match.h"

enum { FEW_CODES = 3, MOST_OF_A_SET = 8 };

typedef struct {
    LavStr text;
    size_t count;
} Vote;

typedef struct {
    LavStr text;
    LAV_VEC(Vote) votes; /* the earlier values that its pairs had */
    size_t pairs;
    Vote meaning;
} Code;
typedef LAV_VEC(Code) Codes;

/* NULL if there are too many. */
static Code *code_for(LavArena *arena, Codes *codes, LavStr text) {
    LAV_EACH (code, *codes)
        if (lav_str_equal(code.text, text)) return &codes->items[code_index];
    return codes->count < LAV_SAMPLED_CODES && LAV_PUSH(arena, codes, (Code){.text = text})
               ? &codes->items[codes->count - 1]
               : NULL;
}

static void vote(LavArena *arena, Code *code, LavStr earlier) {
    size_t i = 0;
    while (i < code->votes.count && !lav_str_equal(code->votes.items[i].text, earlier)) i++;
    if (i == code->votes.count && !LAV_PUSH(arena, &code->votes, (Vote){earlier, 0})) return;
    code->pairs++;
    if (++code->votes.items[i].count > code->meaning.count) code->meaning = code->votes.items[i];
}

/* False if the field has too many values to be codes. Lists of one length are taken to be in one order. */
static bool gather(LavMatcher *m, const LavCandidate *base, size_t rows, Codes *out) {
    const LavPairing *pairing = &base->target->teacher->pairing;
    const LavSeries *texts = lav_texts_of(m, base->recipe.field);
    const LavWrapper *like = base->target->teacher->trial.like;
    for (size_t i = 0; i < rows; i++) {
        LavData later = texts->rows.items[pairing->order[i]];
        LavData earlier =
            i < pairing->count ? base->target->known.series->rows.items[pairing->partners[i]] : (LavData){0};
        for (size_t j = 0; j < later.count; j++) {
            if (like && lav_texts_have(like->missing, later.items[j].text)) continue;
            Code *code = code_for(m->scratch, out, later.items[j].text);
            if (!code) return false;
            if (earlier.count == later.count || (earlier.count == 1 && j == 0))
                vote(m->scratch, code, earlier.items[j].text);
        }
    }
    return true;
}

/* Whether each code goes with mostly one earlier value, in the screened rows. */
static bool seems_to_tell(LavMatcher *m, const LavCandidate *base) {
    Codes codes = {0};
    size_t pairs = 0, agreed = 0;
    if (base->target->known.counts.count > 2 * LAV_SAMPLED_CODES || !gather(m, base, lav_screened_rows(m), &codes))
        return false;
    LAV_EACH (code, codes) pairs += code.pairs, agreed += code.meaning.count;
    return 3 * agreed >= 2 * pairs;
}

/* Two codes for one value are a finer thing that tells the value, as a city tells its country, or else updates. */
static bool is_one_to_one(Codes codes) {
    LAV_EACH (code, codes)
        for (size_t i = 0; i < code_index && code.pairs; i++)
            if (codes.items[i].pairs && lav_str_equal(codes.items[i].meaning.text, code.meaning.text)) return false;
    return true;
}

bool lav_was_a_value(const LavTarget *target, LavStr text) {
    LAV_EACH (row, target->known.series->rows)
        for (size_t i = 0; i < row.count; i++)
            if (lav_str_equal(row.items[i].text, text)) return true;
    return false;
}

static int compare_codes(const void *a, const void *b) {
    return lav_str_compare(((const Code *)a)->text, ((const Code *)b)->text);
}

void lav_invent_coding(LavMatcher *m, LavCandidate c) {
    Codes codes = {0};
    size_t recoded = 0, pairs = 0;
    lav_arena_reset(m->scratch);
    if (!seems_to_tell(m, &c) || !gather(m, &c, m->sample->rows, &codes) || codes.count < 2 || !is_one_to_one(codes))
        return;
    LAV_SORT(codes, compare_codes);
    LAV_EACH (code, codes) {
        pairs += code.pairs;
        if (code.pairs && !lav_str_equal(code.text, code.meaning.text)) {
            LAV_PUSH(m->arena, &c.recipe.recode, (LavRecoding){code.text, code.meaning.text});
            recoded += code.meaning.count;
            if (lav_was_a_value(c.target, code.text) && lav_target_type(c.target) == LAV_TYPE_STRING &&
                !c.target->known.are_numbers)
                c.doubt = LAV_PHRASE(m->arena, "\"%s\" was a value too, so the instances may only have moved on",
                                     code.text.data);
            if (2 * code.meaning.count <= code.pairs)
                c.doubt = LAV_PHRASE(m->arena, "\"%s\" stands for several earlier values", code.text.data);
        } else if (!code.pairs && !lav_was_a_value(c.target, code.text) &&
                   !lav_str_equal(code.text, lav_new_word_for_nothing(&c))) {
            c.doubt = LAV_PHRASE(m->arena, "no shared instance shows what \"%s\" stands for", code.text.data);
        }
    }
    /* A few new names among many that stay are the source's corrections, which are not to be undone. */
    c.learnt = c.recipe.recode.count;
    if (!c.learnt || (codes.count > MOST_OF_A_SET && (double)recoded < LAV_SELDOM * (double)pairs)) return;
    if (recoded == 1 && pairs > 1) return;                    /* as an update would */
    if (c.learnt > FEW_CODES && 2 * c.learnt > pairs) return; /* any field could be made to fit */
    c.change = "coded otherwise";
    c.cost = 1 + (double)c.learnt * log2((double)codes.count);
    c.needs_pairs = true;
    lav_consider(m, c);
}
