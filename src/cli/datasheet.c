#include "cli/datasheet.h"

#include <sys/random.h>

const Option option_random_seed = {
    .name = "seed", .value = "N", .help = "the same N gives the same rows; by default a new one, which is told"};
const Option option_datasheet = {
    .name = "datasheet", .value = "FILE", .help = "also write the sources, releases, seed and method there, as JSON"};

/* Short enough to type. */
static Outcome choose_seed(const Request *request, uint64_t *out) {
    uint32_t seed;
    if (request_has(request, &option_random_seed))
        return request_count(request, &option_random_seed, true, UINT64_MAX, out);
    if (getentropy(&seed, sizeof seed) != 0) return say_errno(NULL, "choose a seed");
    *out = seed;
    return OUTCOME_DONE;
}

Outcome drawing_begin(Session *session, Drawing *out) {
    const Request *request = session->request;
    const char *name = request_value(request, &option_datasheet);
    out->datasheet.file = NULL;
    Outcome outcome = choose_seed(request, &out->seed);
    if (outcome != OUTCOME_DONE || !name) return outcome;
    if (!output_is_same(name, request_value(request, &option_output)))
        return output_open(&out->datasheet, name, request_has(request, &option_overwrite));
    say_error(NULL, "the datasheet would be written where the rows are");
    say_hint("Give it a file of its own.");
    return OUTCOME_USAGE;
}

Outcome drawing_finish(Session *session, Drawing *drawing, LavStatus status, LavRows *rows) {
    FILE *file = drawing->datasheet.file;
    if (file && status == LAV_OK) fputs(lav_rows_datasheet(rows), file);
    Outcome outcome = print_rows(session, status, rows);
    if (outcome == OUTCOME_DONE && fflush(session->out) != 0)
        outcome = say_errno(request_value(session->request, &option_output), "write the output");
    return file ? output_close(&drawing->datasheet, outcome) : outcome;
}
