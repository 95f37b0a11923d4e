/* What sample and tailor share: random rows, from a seed that is told, with a datasheet beside them. */
#ifndef LAV_CLI_DATASHEET_H
#define LAV_CLI_DATASHEET_H

#include "cli/output.h"
#include "cli/session.h"

extern const Option option_random_seed, option_datasheet;

typedef struct {
    uint64_t seed;
    Output datasheet; /* its file is NULL if none is asked for */
} Drawing;

/* The datasheet is opened before anything is drawn, so that no rows are lost to a bad name. */
Outcome drawing_begin(Session *session, Drawing *out);
/* As print_rows(), and then the datasheet is kept if the rows were written. */
Outcome drawing_finish(Session *session, Drawing *drawing, LavStatus status, LavRows *rows);

#endif
