#include "profile/percent.h"

#include <math.h>

const char *lav_percent_text(LavArena *arena, uint64_t part, uint64_t whole) {
    long percent = whole ? lround(100 * (double)part / (double)whole) : 0;
    if (part && !percent) return "<1%";
    return LAV_PHRASE(arena, "%ld%%", part < whole && percent == 100 ? 99 : percent);
}
