#include "repair/contenders.h"

/* Far more dependencies of the other forms are tried, so more hold by chance. */
#define NARROW_ACCURACY 0.9
#define NARROW_LIFT 0.8
#define NARROW_SURPRISE 30.0
/* Errors on the left alone make a longer left side seem about twice as good. */
#define WORTHWHILE_GAIN 4.0

static const size_t room[] = {LAV_MOST_CONTENDERS, 2, 4, 4};

bool lav_contender_holds(const LavContenders *list, LavDependencyForm form, LavSupport support) {
    if (list->is_trusted && (support.failures || !support.voters)) return false;
    if (list->is_trusted && form <= LAV_ON_TWO_COLUMNS) return true;
    if (form == LAV_ON_ONE_COLUMN) return list->is_corrected ? lav_loosely_holds(support) : lav_nearly_holds(support);
    return lav_nearly_holds(support) && support.accuracy >= NARROW_ACCURACY && support.lift >= NARROW_LIFT &&
           support.surprise >= NARROW_SURPRISE;
}

static bool is_implied(const LavContenders *list, LavDependencyForm form, const LavContender *contender) {
    for (LavDependencyForm simpler = 0; simpler < form && simpler <= LAV_ON_TWO_COLUMNS; simpler++) {
        LAV_EACH (other, list->forms[simpler]) {
            bool is_part = true;
            for (uint32_t i = 0; i < other.dependency.left_count; i++)
                is_part &= lav_depends_on(&contender->dependency, other.dependency.left[i].column);
            bool is_as_good = lav_failure_rate(other.support) < WORTHWHILE_GAIN * lav_failure_rate(contender->support);
            if (list->is_trusted ? is_part : is_as_good && (is_part || lav_nearly_holds(other.support))) return true;
        }
    }
    return false;
}

static bool is_better(LavSupport a, LavSupport b) {
    return lav_failure_rate(a) < lav_failure_rate(b);
}

void lav_offer_contender(LavContenders *list, LavDependencyForm form, const LavContender *contender) {
    if (!lav_contender_holds(list, form, contender->support) || is_implied(list, form, contender)) return;
    LavContender *items = list->forms[form].items;
    size_t *count = &list->forms[form].count, at = *count;
    while (at && is_better(contender->support, items[at - 1].support)) at--;
    if (at == room[form]) return;
    *count += *count < room[form];
    memmove(items + at + 1, items + at, (*count - at - 1) * sizeof *items);
    items[at] = *contender;
}
