#include "evolve/wrap/dates.h"

#include "term/date_format.h"
#include "term/spelling.h"

enum { MOST_PATTERNS = 4, LONGEST_DATE = 48, ANY_ORDER = LAV_CONVENTIONS };

#define MOST_UNREAD 0.05

static const struct {
    const char *pattern;
    unsigned order;
} days[] = {
    {"%d/%m/%Y", LAV_DAY_FIRST},   {"%d.%m.%Y", LAV_DAY_FIRST},   {"%d-%m-%Y", LAV_DAY_FIRST},
    {"%d/%m/%y", LAV_DAY_FIRST},   {"%d.%m.%y", LAV_DAY_FIRST},   {"%d-%m-%y", LAV_DAY_FIRST},
    {"%d%m%Y", LAV_DAY_FIRST},     {"%m/%d/%Y", LAV_MONTH_FIRST}, {"%m-%d-%Y", LAV_MONTH_FIRST},
    {"%m.%d.%Y", LAV_MONTH_FIRST}, {"%m/%d/%y", LAV_MONTH_FIRST}, {"%m-%d-%y", LAV_MONTH_FIRST},
    {"%m%d%Y", LAV_MONTH_FIRST},   {"%y/%m/%d", LAV_YEAR_FIRST},  {"%y-%m-%d", LAV_YEAR_FIRST},
    {"%Y/%m/%d", ANY_ORDER},       {"%Y.%m.%d", ANY_ORDER},       {"%Y-%m-%d", ANY_ORDER},
    {"%Y%m%d", ANY_ORDER},         {"%d %b %Y", ANY_ORDER},       {"%d-%b-%Y", ANY_ORDER},
    {"%d-%b-%y", ANY_ORDER},       {"%d/%b/%Y", ANY_ORDER},       {"%d%b%Y", ANY_ORDER},
    {"%b %d, %Y", ANY_ORDER},      {"%b %d %Y", ANY_ORDER},       {"%Y-%b-%d", ANY_ORDER},
    {"%a, %d %b %Y", ANY_ORDER},   {"%a %d %b %Y", ANY_ORDER},    {"%a, %b %d, %Y", ANY_ORDER},
};

static const char *const times[] = {"",
                                    " %H:%M",
                                    " %H:%M:%S",
                                    " %H:%M:%S.%f",
                                    " %I:%M %p",
                                    " %I:%M:%S %p",
                                    " %H:%M:%S %z",
                                    " %H:%M:%S %Z",
                                    " %H:%M:%S%z",
                                    ", %H:%M:%S",
                                    ", %I:%M:%S %p",
                                    "T%H:%M:%S",
                                    ":%H:%M:%S %z",
                                    " %H.%M.%S",
                                    "%H%M%S"};

/* The first that reads it; NULL if there is none. */
static const char *pattern_for(LavArena *arena, LavStr text, unsigned order) {
    char pattern[LONGEST_DATE];
    LavMoment moment;
    for (size_t day = 0; day < LAV_COUNT(days) && text.length <= LONGEST_DATE; day++) {
        for (size_t time = 0; time < LAV_COUNT(times) && (days[day].order == order || days[day].order == ANY_ORDER);
             time++) {
            snprintf(pattern, sizeof pattern, "%s%s", days[day].pattern, times[time]);
            if (lav_date_format_read(text, pattern, &moment)) return lav_strdup(arena, pattern);
        }
    }
    return NULL;
}

static bool is_read(LavStr text, LavTexts patterns) {
    LavMoment moment;
    LAV_EACH (pattern, patterns)
        if (lav_date_format_read(text, pattern, &moment)) return true;
    return lav_date_iso_read(text, &moment);
}

/* None if they would leave too many values unread. */
static LavTexts patterns_in_order(LavArena *arena, const LavSample *sample, const LavSampledField *field,
                                  unsigned order, size_t *unread) {
    enum { PATIENCE = 8 };
    LavTexts patterns = {0};
    size_t values = 0;
    for (size_t row = 0; row < sample->rows && (*unread < PATIENCE || 2 * *unread < values); row++) {
        for (size_t i = 0; i < field->cells[row].count; i++) {
            LavStr text = field->cells[row].values[i];
            values += text.data != NULL;
            if (!text.data || is_read(text, patterns)) continue;
            const char *pattern = patterns.count < MOST_PATTERNS ? pattern_for(arena, text, order) : NULL;
            if (!pattern || !LAV_PUSH(arena, &patterns, pattern)) ++*unread;
        }
    }
    return (double)*unread <= MOST_UNREAD * (double)values ? patterns : (LavTexts){0};
}

LavDateReadings lav_date_formats_of(LavArena *arena, const LavSample *sample, const LavSampledField *field) {
    LavDateReadings readings = {0};
    size_t fewest = SIZE_MAX;
    for (unsigned order = 0; order < LAV_CONVENTIONS; order++) {
        size_t unread = 0;
        LavTexts patterns = patterns_in_order(arena, sample, field, order, &unread);
        if (!patterns.count || unread > fewest) continue;
        if (unread < fewest) readings.count = 0, fewest = unread;
        if (!readings.count || strcmp(readings.items[0].items[0], patterns.items[0]) != 0)
            LAV_PUSH(arena, &readings, patterns);
    }
    return readings;
}
