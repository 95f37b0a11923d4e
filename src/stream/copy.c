#include "stream/copy.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/map.h"
#include "engine/format/writer.h"
#include "stream/job.h"

enum { RECORDS_PER_LOOK = 1024 };

/* Between tokens, a line break is only a space. */
static void write_json(LavBuf *line, LavStr text) {
    lav_buf_add(line, lav_str_trim(text));
    for (size_t i = 0; i < line->length; i++)
        if (line->data[i] == '\n' || line->data[i] == '\r') line->data[i] = ' ';
}

/* A cell that is written as JSON writes a number becomes one, with the same digits. */
static void write_cells(LavBuf *line, const LavEvent *event) {
    LavJsonPen pen = {.out = line};
    lav_json_begin(&pen, NULL, '{');
    LAV_EACH (field, event->fields) {
        if (lav_is_json_number(field.text)) {
            lav_json_put_raw(&pen, field.name.data, "");
            lav_buf_add(line, field.text);
        } else {
            lav_json_put_str(&pen, field.name.data, field.text);
        }
    }
    lav_json_end(&pen, '}');
}

static LavStatus copy_record(LavJob *job, LavBuf *line, const LavEvent *event, LavError **err) {
    line->length = 0;
    event->is_csv ? write_cells(line, event) : write_json(line, event->text);
    if (line->failed) return lav_fail_nomem(err);
    if (line->length > lav_outlet_limit(job->outlet))
        return lav_feed_refuse(job->feed, (LavStr){0}, "it is larger than the broker's max_payload", err);
    /* Only a job that resumes repeats itself. Another may well send the same record. */
    uint64_t id[2] = {lav_event_identity(event), lav_hash(job->id, event->text)};
    return lav_outlet_put_line(job->outlet, lav_buf_str(line), id, err);
}

static LavStatus copy_all(LavJob *job, LavBuf *line, LavError **err) {

    for (int wait = 0; !lav_feed_has_ended(job->feed) && !lav_interrupted(job->monitor);) {
        const LavEvent *event;
        LAV_TRY(lav_feed_next(job->feed, wait, &event, err));
        LAV_TRY(event ? copy_record(job, line, event, err) : lav_outlet_flush(job->outlet, err));
        wait = event ? 0 : LAV_GLANCE;
        if (event && lav_feed_count(job->feed) % RECORDS_PER_LOOK) continue;
        lav_progress(job->monitor, "copying records", lav_feed_count(job->feed), 0);
        if (lav_job_is_due(job)) LAV_TRY(lav_job_save(job, NULL, NULL, err));
    }
    return lav_job_save(job, NULL, NULL, err);
}

LavStatus lav_copy_streams(LavArena *arena, const LavStreamOptions *opts, const LavMonitor *monitor, LavError **err) {
    LavStreamOptions as_lines = *opts;
    as_lines.format = LAV_FORMAT_JSONL;
    LavJob job;
    LAV_TRY(lav_job_open(arena, &as_lines, &(LavJobPlan){.kind = "copy", .lateness = LAV_FOREVER}, monitor, &job, err));
    LavBuf line = {0};
    LavStatus st = copy_all(&job, &line, err);
    lav_buf_free(&line);
    if (st == LAV_ERR_SOURCE) lav_outlet_flush(job.outlet, NULL); /* the records before it */
    if (st == LAV_OK) st = lav_job_finish(&job, err);
    uint64_t repeats = lav_outlet_repeats(job.outlet);
    if (repeats)
        lav_warn(monitor, LAV_OK, LAV_NOWHERE, NULL, "the broker had %" PRIu64 " of the records already", repeats);
    return st;
}
