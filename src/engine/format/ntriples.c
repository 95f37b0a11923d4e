/* N-Triples, from rows that begin with a subject, a predicate and an object. */
#include "engine/format/writer.h"

static LavStatus row(LavOutput *output, LavError **err) {
    (void)err;
    for (size_t i = 0; i < 3; i++) {
        lav_term_write(&output->text, output->rows->cells[i]);
        lav_buf_putc(&output->text, ' ');
    }
    lav_buf_puts(&output->text, ".\n");
    return LAV_OK;
}

const LavWriter lav_writer_ntriples = {.row = row};
