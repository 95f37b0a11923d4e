#include "engine/inplace/reading.h"

LavOperand lav_operand_named(LavArena *arena, const LavDialect *dialect, const char *column) {
    LavBuf name = {0};
    dialect->quote(&name, column);
    return (LavOperand){arena, lav_or_empty(lav_buf_finish(&name, arena))};
}

const char *lav_fill_operand(LavOperand operand, const char *pattern) {
    LavBuf sql = {0};
    for (; *pattern; pattern++) lav_buf_add(&sql, *pattern == '@' ? lav_str(operand.sql) : (LavStr){pattern, 1});
    return lav_or_empty(lav_buf_finish(&sql, operand.arena));
}

LavColumnReading lav_reading(LavOperand operand, LavDomainKind kind, const char *value, const char *inexact) {
    LavColumnReading out = {
        lav_fill_operand(operand, value), {.regular = true, .domain.kind = kind}, .is_one_to_one = true};
    if (inexact) out.inexact = lav_fill_operand(operand, inexact);
    if (kind == LAV_DOMAIN_EXACT) out.facts.domain.whole = out.facts.domain.scale = LAV_ANY_DIGITS;
    return out;
}
