#include "stream/outlet.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/ascii.h"
#include "engine/format/grid.h"
#include "engine/format/writer.h"
#include "source/nats/address.h"
#ifdef NATS_LIBRARY
#include "source/nats/publisher.h"
#endif

enum { PIECE = 1 << 16 };

struct LavOutlet {
    const char *location;
    const LavWriter *writer;
    LavRows rows;
    LavOutput output; /* its text is what has not been handed on */
    uint64_t bytes;   /* of the file */

    FILE *file;
    bool is_on_disk;
    struct LavPublisher *publisher;
};

/* A table for people. Its later rows are not known yet, so a column widens when it must. */

static void write_aligned(LavOutput *output, const LavStr *cells) {
    LavGrid *grid = output->state;
    for (size_t i = 0; i < grid->count; i++) {
        size_t width = lav_display(NULL, cells[i]);
        if (width > grid->columns[i].width) grid->columns[i].width = width;
    }
    lav_grid_write_line(grid, cells, &output->text);
}

static void begin_table(LavOutput *output) {
    enum { LEAST_WIDTH = 12 };
    size_t width = output->rows->width;
    LavGrid *grid = output->state = LAV_NEW(output->arena, LavGrid);
    LavStr *names = LAV_NEW_ARRAY(output->arena, LavStr, width);
    if (grid) *grid = lav_grid(output->arena, width);
    if (!grid || !grid->columns || !names) return;
    for (size_t i = 0; i < width; i++) {
        names[i] = lav_str(output->rows->names[i]);
        grid->columns[i].width = LEAST_WIDTH;
    }
    write_aligned(output, names);
}

static LavStatus add_to_table(LavOutput *output, LavError **err) {
    lav_arena_reset(output->scratch);
    LavStr *cells = LAV_NEW_ARRAY(output->scratch, LavStr, output->rows->width);
    if (!cells) return lav_fail_nomem(err);
    for (size_t i = 0; i < output->rows->width; i++) cells[i] = output->rows->cells[i].text;
    write_aligned(output, cells);
    return LAV_OK;
}

static const LavWriter growing_table = {.begin = begin_table, .row = add_to_table};

/* Opening */

static LavStatus choose_writer(LavOutlet *outlet, LavFormat format, bool is_subject, LavError **err) {
    LAV_TRY(lav_find_writer(&outlet->rows, format, &outlet->writer, err));
    if (format == LAV_FORMAT_TABLE) outlet->writer = &growing_table;
    if (is_subject && format == LAV_FORMAT_JSON) outlet->writer = &lav_writer_jsonl;
    if (format != LAV_FORMAT_PARQUET) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Use table, csv, tsv, json or jsonl.",
                    "Parquet cannot be written a row at a time");
}

static LavStatus open_subject(LavArena *arena, LavOutlet *outlet, const LavNatsAddress *known,
                              const LavMonitor *monitor, LavError **err) {
    LavNatsAddress address;
    LAV_TRY(lav_nats_address(arena, outlet->location, &address, err));
#ifdef NATS_LIBRARY
    LavBroker *broker;
    LAV_TRY(known ? lav_broker_await(arena, known, monitor, &broker, err)
                  : lav_broker_connect(arena, &address, monitor, &broker, err));
    return lav_publisher_open(broker, &outlet->publisher, err);
#else
    (void)known, (void)monitor;
    return LAV_OK;
#endif
}

static void close_file(void *file) {
    fclose(file);
}

static LavStatus open_file(LavArena *arena, LavOutlet *outlet, const LavOutletPlan *plan, LavError **err) {
    const char *path = outlet->location;
    struct stat info;
    if (!(outlet->file = fopen(path, "ae"))) return lav_fail_errno(err, "write it", path);
    if (!lav_arena_own(arena, outlet->file, close_file)) return lav_fail_nomem(err);
    if (fstat(fileno(outlet->file), &info) != 0) return lav_fail_errno(err, "write it", path);
    outlet->is_on_disk = S_ISREG(info.st_mode) && !lav_starts_with(path, "/dev/std");
    if (!outlet->is_on_disk) return LAV_OK;
    if (!plan->resumed && info.st_size && !plan->replaces)
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(path), "Name another file, or use --force to overwrite it.",
                        "this file is there, and is not of a job that resumes");
    if (plan->resumed) outlet->bytes = plan->resumed->bytes, outlet->output.count = plan->resumed->rows;
    if ((uint64_t)info.st_size < outlet->bytes)
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(path), "Put it back, or remove the checkpoint to start anew.",
                        "this file is shorter than when the checkpoint was made");
    if (ftruncate(fileno(outlet->file), (off_t)outlet->bytes) != 0) return lav_fail_errno(err, "write it", path);
    return LAV_OK;
}

LavStatus lav_outlet_open(LavArena *arena, const LavOutletPlan *plan, const LavMonitor *monitor, LavOutlet **out,
                          LavError **err) {
    LavOutlet *outlet = *out = LAV_NEW(arena, LavOutlet);
    if (!outlet) return lav_fail_nomem(err);
    *outlet = (LavOutlet){.location = plan->location,
                          .rows = {.width = plan->columns.count, .names = plan->columns.items},
                          .output = {.rows = &outlet->rows, .arena = arena, .scratch = lav_inner_arena(arena)},
                          .file = plan->location ? NULL : plan->file};
    if (!lav_own_buf(arena, &outlet->output.text) || !outlet->output.scratch) return lav_fail_nomem(err);
    bool is_subject = plan->location && lav_is_nats(plan->location);
    LAV_TRY(choose_writer(outlet, plan->format, is_subject, err));
    if (plan->location)
        LAV_TRY(is_subject ? open_subject(arena, outlet, plan->address, monitor, err)
                           : open_file(arena, outlet, plan, err));
    if (outlet->writer->begin) outlet->writer->begin(&outlet->output);
    if (is_subject || outlet->bytes) outlet->output.text.length = 0; /* the header */
    return lav_output_status(&outlet->output, err);
}

/* Writing */

LavStatus lav_outlet_flush(LavOutlet *outlet, LavError **err) {
    LAV_TRY(lav_output_status(&outlet->output, err));
#ifdef NATS_LIBRARY
    if (outlet->publisher) return lav_publisher_flush(outlet->publisher, err);
#endif
    LavBuf *text = &outlet->output.text;
    size_t length = text->length;
    text->length = 0;
    outlet->bytes += length;
    if (!length || !outlet->file) return LAV_OK;
    if (fwrite(text->data, 1, length, outlet->file) == length && fflush(outlet->file) == 0) return LAV_OK;
    return lav_fail_errno(err, "write the output", outlet->location);
}

static LavStatus end_row(LavOutlet *outlet, const uint64_t id[static 2], LavError **err) {
    LavBuf *text = &outlet->output.text;
    outlet->output.count++;
#ifdef NATS_LIBRARY
    if (outlet->publisher) {
        LAV_TRY(lav_output_status(&outlet->output, err));
        LavStr line = {text->data, text->length};
        while (line.length && lav_ascii_is_one_of(line.data[line.length - 1], "\r\n")) line.length--;
        text->length = 0;
        return lav_publisher_add(outlet->publisher, id, line, err);
    }
#else
    (void)id;
#endif
    return text->length < PIECE ? LAV_OK : lav_outlet_flush(outlet, err);
}

LavStatus lav_outlet_put(LavOutlet *outlet, const LavTerm *cells, const uint64_t id[static 2], LavError **err) {
    outlet->rows.cells = cells;
    LAV_TRY(outlet->writer->row(&outlet->output, err));
    return end_row(outlet, id, err);
}

LavStatus lav_outlet_put_line(LavOutlet *outlet, LavStr line, const uint64_t id[static 2], LavError **err) {
    lav_buf_add(&outlet->output.text, line);
    lav_buf_putc(&outlet->output.text, '\n');
    return end_row(outlet, id, err);
}

LavStatus lav_outlet_settle(LavOutlet *outlet, LavOutletMark *out, LavError **err) {
    LAV_TRY(lav_outlet_flush(outlet, err));
    *out = (LavOutletMark){outlet->is_on_disk ? outlet->bytes : 0, outlet->output.count};
    if (!outlet->is_on_disk || fsync(fileno(outlet->file)) == 0) return LAV_OK;
    return lav_fail_errno(err, "write the output", outlet->location);
}

LavStatus lav_outlet_end(LavOutlet *outlet, LavError **err) {
    if (outlet->writer->end && !outlet->publisher) outlet->writer->end(&outlet->output);
    return lav_outlet_flush(outlet, err);
}

uint64_t lav_outlet_repeats(const LavOutlet *outlet) {
#ifdef NATS_LIBRARY
    if (outlet->publisher) return lav_publisher_repeats(outlet->publisher);
#endif
    (void)outlet;
    return 0;
}
