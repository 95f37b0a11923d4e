/* What a run says of itself. Whatever was merged, repaired or generalised must not go unnoticed. */
#include "base/words.h"
#include "wrangle/views/views.h"
#include "wrangle/vocabulary.h"

enum { RULE_OF_REWRITING = 3, WHY_SUSPECT = 4 };

/* Of the cells of `from` whose row `to` has too: those that it lacks, and if `counts_others` those that differ. */
static size_t count_changed(const LavKnowledge *from, const LavKnowledge *to, bool counts_others) {
    size_t count = 0;
    if (lav_known(from, "result")->digest == lav_known(to, "result")->digest) return 0;
    LAV_EACH_TUPLE (cell, lav_known(from, "result")) {
        const LavSymbol *other = LAV_RECALL(lav_known(to, "result"), cell[0], cell[1]);
        if (!cell[2] || !LAV_RECALL(lav_known(to, "row"), cell[0])) continue;
        count += other && other[2] ? counts_others && other[2] != cell[2] : 1;
    }
    return count;
}

/* Each reason in `lessons` that was not there before, with the cells that it changed. */
static void tell_lessons(const LavFiring *f, const LavKnowledge *before, const char *lessons, size_t reason) {
    LavMap told = {0};
    LAV_EACH_TUPLE (old, lav_known(before, lessons)) lav_map_put(f->arena, &told, lav_str_of(f, old[reason]), old);
    LAV_EACH_TUPLE (lesson, lav_input(f, lessons)) {
        size_t cells = 0;
        if (lav_map_get(&told, lav_str_of(f, lesson[reason]))) continue;
        lav_map_put(f->arena, &told, lav_str_of(f, lesson[reason]), lesson);
        LAV_EACH_TUPLE (repair, lav_input(f, "repair")) cells += repair[LAV_REPAIR_WHY] == lesson[reason];
        if (cells > 1)
            lav_warn(f->around->monitor, LAV_OK, LAV_NOWHERE, NULL, "learnt for %zu values of %s: %s", cells,
                     lav_text_of(f, lesson[0]), lav_text_of(f, lesson[reason]));
    }
}

void lav_tell_news(const LavFiring *f, const LavKnowledge *before, const char *name) {
    size_t rows = lav_input(f, "row")->count, merged = lav_input(f, "member")->count - rows,
           repairs = lav_input(f, "repair")->count;
    LavTexts news = {0};
    LAV_PUSH(f->arena, &news,
             LAV_PHRASE(f->arena, "%s from %s", lav_amount(f->arena, rows, "row"),
                        lav_text_of(f, lav_tuple(lav_input(f, "selected"), 0)[0])));
    if (merged) LAV_PUSH(f->arena, &news, LAV_PHRASE(f->arena, "%s merged", lav_amount(f->arena, merged, "duplicate")));
    if (repairs) LAV_PUSH(f->arena, &news, lav_amount(f->arena, repairs, "repair"));
    size_t changed = count_changed(before, f->in, true) + count_changed(f->in, before, false);
    const char *last = lav_known(before, "row")->count
                           ? LAV_PHRASE(f->arena, "%s changed", lav_amount(f->arena, changed, "value"))
                           : LAV_PHRASE(f->arena, "saved as the query %s", name);
    tell_lessons(f, before, "rewriting", RULE_OF_REWRITING);
    tell_lessons(f, before, "suspect", WHY_SUSPECT);
    lav_warn(f->around->monitor, LAV_OK, LAV_NOWHERE, NULL, "%s; %s", lav_or_empty(lav_joined(f->arena, news)), last);
}
