#include "stream/join/remote/charter.h"

void lav_code_charter(LavCoder *coder, LavCharter *charter) {
    LavJoinRule *rule = &charter->rule;
    rule->measure = (LavJoinMeasure)lav_code_word(coder, rule->measure);
    rule->threshold = lav_code_real(coder, rule->threshold);
    rule->window = lav_code_signed(coder, rule->window);
    rule->retain = lav_code_word(coder, rule->retain);
    rule->is_self_join = lav_code_word(coder, rule->is_self_join);
    charter->writer.job_hash = lav_code_word(coder, charter->writer.job_hash);
    LAV_CODE_EACH (coder, name, charter->writer.streams) *name = lav_code_text(coder, *name);
    charter->subject = lav_code_text(coder, charter->subject);
    charter->format = (LavFormat)lav_code_word(coder, charter->format);
}
