#include "stream/join/remote/charter.h"

static double code_real(LavCoder *coder, double real) {
    union {
        double real;
        uint64_t bits;
    } both = {real};
    both.bits = lav_code_word(coder, both.bits);
    return both.real;
}

void lav_code_charter(LavCoder *coder, LavCharter *charter) {
    LavJoinRule *rule = &charter->rule;
    rule->measure = (LavJoinMeasure)lav_code_word(coder, rule->measure);
    rule->threshold = code_real(coder, rule->threshold);
    rule->window = (LavTime)lav_code_word(coder, (uint64_t)rule->window);
    rule->retain = lav_code_word(coder, rule->retain);
    rule->is_self_join = lav_code_word(coder, rule->is_self_join);
    charter->writer.job_hash = lav_code_word(coder, charter->writer.job_hash);
    LAV_CODE_EACH (coder, name, charter->writer.streams) *name = lav_code_text(coder, *name);
    charter->subject = lav_code_text(coder, charter->subject);
    charter->format = (LavFormat)lav_code_word(coder, charter->format);
}
