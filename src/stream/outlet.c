#include "stream/outlet.h"

#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/ascii.h"
#include "base/clock.h"
#include "base/descriptor.h"
#include "base/map.h"
#include "engine/format/grid.h"
#include "engine/format/writer.h"
#include "source/nats/address.h"
#include "term/cursor.h"
#ifdef NATS_LIBRARY
#include "source/nats/publisher.h"
#endif

enum { PIECE = 1 << 16 };

struct LavOutlet {
    const char *location;
    const LavMonitor *monitor;
    const LavWriter *writer;
    LavRows rows;
    LavOutput output; /* its text is what has not been handed on */
    uint64_t bytes;   /* of the file */

    FILE *file;
    bool is_on_disk; /* at its location, so it can be cut back */
    bool may_block;
    uint64_t inode;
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

void lav_code_outlet_mark(LavCoder *coder, LavOutletMark *mark) {
    mark->bytes = lav_code_word(coder, mark->bytes);
    mark->rows = lav_code_word(coder, mark->rows);
    mark->inode = lav_code_word(coder, mark->inode);
    mark->tail_hash = lav_code_word(coder, mark->tail_hash);
}

static uint64_t tail_hash(const LavOutlet *outlet, uint64_t end) {
    char tail[256];
    size_t length = end < sizeof tail ? (size_t)end : sizeof tail;
    return lav_read_at(fileno(outlet->file), tail, length, end - length) ? lav_hash(0, (LavStr){tail, length}) : 0;
}

/* A copy of the file will do, unless something would have to be cut from it. */
static bool is_as_marked(const LavOutlet *outlet, const LavOutletMark *mark, uint64_t size) {
    return size >= mark->bytes && tail_hash(outlet, mark->bytes) == mark->tail_hash &&
           (outlet->inode == mark->inode || size == mark->bytes);
}

static LavStatus go_on_from(LavOutlet *outlet, const LavOutletPlan *plan, uint64_t size, LavError **err) {
    LavWhere where = LAV_IN_FILE(outlet->location);
    const LavOutletMark *mark = plan->resumed;
    if (!mark)
        return !size || plan->replaces
                   ? LAV_OK
                   : lav_fail(err, LAV_ERR_IO, where, "Name another file, or use --force to overwrite it.",
                              "this file is there, and is not of a job that resumes");
    if (is_as_marked(outlet, mark, size)) {
        outlet->bytes = mark->bytes, outlet->output.count = mark->rows;
    } else if (plan->may_be_changed) {
        outlet->bytes = size;
    } else {
        return lav_fail(err, LAV_ERR_IO, where,
                        LAV_PHRASE(outlet->output.arena,
                                   "Put that back, with its first %" PRIu64
                                   " bytes, or remove the checkpoint to start anew.",
                                   mark->bytes),
                        "this is not the file that the job was writing at its checkpoint");
    }
    return LAV_OK;
}

static LavStatus open_file(LavArena *arena, LavOutlet *outlet, const LavOutletPlan *plan, LavError **err) {
    const char *path = outlet->location;
    struct stat info;
    outlet->is_on_disk = (stat(path, &info) != 0 || S_ISREG(info.st_mode)) && !lav_starts_with(path, "/dev/std");
    if (!(outlet->file = fopen(path, outlet->is_on_disk ? "a+e" : "ae"))) return lav_fail_errno(err, "write it", path);
    if (!lav_arena_own(arena, outlet->file, close_file)) return lav_fail_nomem(err);
    if (!outlet->is_on_disk) return LAV_OK;
    if (fstat(fileno(outlet->file), &info) != 0) return lav_fail_errno(err, "write it", path);
    outlet->inode = info.st_ino;
    LAV_TRY(go_on_from(outlet, plan, (uint64_t)info.st_size, err));
    if (ftruncate(fileno(outlet->file), (off_t)outlet->bytes) != 0) return lav_fail_errno(err, "write it", path);
    return LAV_OK;
}

static bool is_pipe(FILE *file) {
    struct stat info;
    return file && fstat(fileno(file), &info) == 0 && (S_ISFIFO(info.st_mode) || S_ISSOCK(info.st_mode));
}

LavStatus lav_outlet_open(LavArena *arena, const LavOutletPlan *plan, const LavMonitor *monitor, LavOutlet **out,
                          LavError **err) {
    LavOutlet *outlet = *out = LAV_NEW(arena, LavOutlet);
    if (!outlet) return lav_fail_nomem(err);
    *outlet = (LavOutlet){.location = plan->location,
                          .monitor = monitor,
                          .rows = {.width = plan->columns.count, .names = plan->columns.items},
                          .output = {.rows = &outlet->rows, .arena = arena, .scratch = lav_inner_arena(arena)},
                          .file = plan->location ? NULL : plan->file};
    if (!lav_own_buf(arena, &outlet->output.text) || !outlet->output.scratch) return lav_fail_nomem(err);
    bool is_subject = plan->location && lav_is_nats(plan->location);
    LAV_TRY(choose_writer(outlet, plan->format, is_subject, err));
    if (plan->location)
        LAV_TRY(is_subject ? open_subject(arena, outlet, plan->address, monitor, err)
                           : open_file(arena, outlet, plan, err));
    outlet->may_block = is_pipe(outlet->file);
    if (outlet->writer->begin) outlet->writer->begin(&outlet->output);
    if (is_subject || outlet->bytes) outlet->output.text.length = 0; /* the header */
    return lav_output_status(&outlet->output, err);
}

/* Writing */

/* An interrupted job still writes what it has found, but not to a reader that has stopped. */
static LavStatus await_reader(const LavOutlet *outlet, LavError **err) {
    struct pollfd pipe = {.fd = fileno(outlet->file), .events = POLLOUT};
    for (int waited = 0; poll(&pipe, 1, LAV_GLANCE) <= 0; waited += waited < LAV_SECOND ? LAV_GLANCE : 0)
        if (waited >= LAV_SECOND) LAV_TRY(lav_check_interrupt(outlet->monitor, err));
    return LAV_OK;
}

static LavStatus write_all(const LavOutlet *outlet, LavStr rest, LavError **err) {
    while (rest.length) {
        LavStr piece = lav_take(&rest, outlet->may_block && rest.length > PIPE_BUF ? PIPE_BUF : rest.length);
        if (outlet->may_block) LAV_TRY(await_reader(outlet, err));
        if (fwrite(piece.data, 1, piece.length, outlet->file) != piece.length || fflush(outlet->file) != 0)
            return lav_fail_errno(err, "write the output", outlet->location);
    }
    return LAV_OK;
}

LavStatus lav_outlet_flush(LavOutlet *outlet, LavError **err) {
    LAV_TRY(lav_output_status(&outlet->output, err));
#ifdef NATS_LIBRARY
    if (outlet->publisher) return lav_publisher_flush(outlet->publisher, err);
#endif
    LavBuf *text = &outlet->output.text;
    size_t length = text->length;
    text->length = 0;
    outlet->bytes += length;
    return outlet->file ? write_all(outlet, (LavStr){text->data, length}, err) : LAV_OK;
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
    *out = (LavOutletMark){0};
    if (!outlet->is_on_disk) return LAV_OK;
    *out = (LavOutletMark){outlet->bytes, outlet->output.count, outlet->inode, tail_hash(outlet, outlet->bytes)};
    return fsync(fileno(outlet->file)) == 0 ? LAV_OK : lav_fail_errno(err, "write the output", outlet->location);
}

LavStatus lav_outlet_end(LavOutlet *outlet, LavError **err) {
    if (outlet->writer->end && !outlet->publisher) outlet->writer->end(&outlet->output);
    return lav_outlet_flush(outlet, err);
}

size_t lav_outlet_limit(const LavOutlet *outlet) {
#ifdef NATS_LIBRARY
    if (outlet->publisher) return lav_publisher_limit(outlet->publisher);
#endif
    (void)outlet;
    return SIZE_MAX;
}

uint64_t lav_outlet_repeats(const LavOutlet *outlet) {
#ifdef NATS_LIBRARY
    if (outlet->publisher) return lav_publisher_repeats(outlet->publisher);
#endif
    (void)outlet;
    return 0;
}
