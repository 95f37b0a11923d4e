/* The functions on dates and times of section 17.4.5. Those that a date can answer take one too. */
#include <stdio.h>

#include "term/cursor.h"
#include "term/evaluator.h"
#include "term/moment.h"

typedef enum { YEAR, MONTH, DAY, HOURS, MINUTES } Field;

static LavTerm now(const LavCall *call) {
    char milliseconds[sizeof "999"];
    snprintf(milliseconds, sizeof milliseconds, "%03u", (unsigned)((uint64_t)call->evaluator->now % 1000));
    LavMoment moment = lav_moment_from_unix(call->evaluator->now / 1000);
    moment.fraction = lav_without_trailing_zeros(lav_str(milliseconds));
    return lav_literal_of(LAV_TYPE_DATE_TIME, lav_moment_text(call->arena, &moment, LAV_TYPE_DATE_TIME));
}

static LavTerm field(const LavCall *call) {
    LavMoment moment;
    Field wanted = (Field)call->function->variant;
    if (!lav_term_moment(call->args[0], &moment)) return (LavTerm){0};
    if (wanted >= HOURS && call->args[0].type == LAV_TYPE_DATE) return (LavTerm){0};
    int fields[] = {moment.year, moment.month, moment.day, moment.hour, moment.minute};
    return lav_integer(call->arena, fields[wanted]);
}

static LavTerm seconds(const LavCall *call) {
    LavMoment moment;
    if (call->args[0].type != LAV_TYPE_DATE_TIME || !lav_term_moment(call->args[0], &moment)) return (LavTerm){0};
    LavBuf *out = lav_evaluator_scratch(call->evaluator);
    lav_buf_printf(out, "%d%s", moment.second, moment.fraction.length ? "." : "");
    lav_buf_add(out, moment.fraction);
    return lav_literal_of(LAV_TYPE_DECIMAL, lav_evaluator_keep_scratch(call->evaluator));
}

static LavTerm zone_duration(const LavCall *call) {
    LavMoment moment;
    if (!lav_term_moment(call->args[0], &moment) || !moment.zoned) return (LavTerm){0};
    int hours = abs(moment.offset) / 60, minutes = abs(moment.offset) % 60;
    LavBuf *out = lav_evaluator_scratch(call->evaluator);
    lav_buf_puts(out, moment.offset < 0 ? "-PT" : "PT");
    if (hours) lav_buf_printf(out, "%dH", hours);
    if (minutes) lav_buf_printf(out, "%dM", minutes);
    if (!moment.offset) lav_buf_puts(out, "0S");
    LavTerm model = {.type = LAV_TYPE_OTHER, .datatype = LAV_XSD "dayTimeDuration"};
    return lav_term_with_text(model, lav_evaluator_keep_scratch(call->evaluator));
}

static LavTerm zone_text(const LavCall *call) {
    LavMoment moment;
    if (!lav_term_moment(call->args[0], &moment)) return (LavTerm){0};
    if (!moment.offset) return lav_string(moment.zoned ? LAV_STR("Z") : LAV_STR(""));
    LavStr text = call->args[0].text;
    lav_take(&text, text.length - strlen("+01:00"));
    return lav_string(text);
}

static const LavFunction functions[] = {
    {"NOW", 0, 0, now, .type = LAV_TYPE_DATE_TIME},
    {"YEAR", 1, 1, field, .type = LAV_TYPE_INTEGER, .variant = YEAR},
    {"MONTH", 1, 1, field, .type = LAV_TYPE_INTEGER, .variant = MONTH},
    {"DAY", 1, 1, field, .type = LAV_TYPE_INTEGER, .variant = DAY},
    {"HOURS", 1, 1, field, .type = LAV_TYPE_INTEGER, .variant = HOURS},
    {"MINUTES", 1, 1, field, .type = LAV_TYPE_INTEGER, .variant = MINUTES},
    {"SECONDS", 1, 1, seconds, .type = LAV_TYPE_DECIMAL},
    {"TIMEZONE", 1, 1, zone_duration, .type = LAV_TYPE_OTHER},
    {"TZ", 1, 1, zone_text, .type = LAV_TYPE_STRING},
};

const LavFunctions lav_time_functions = {functions, LAV_COUNT(functions)};
