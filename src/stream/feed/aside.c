#include "stream/feed/aside.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/base64.h"
#include "base/descriptor.h"
#include "base/file.h"
#include "source/text/utf8.h"
#include "term/numeral.h"

#define EXTENSION ".jsonl"

static LavStatus choose_temporary(LavAside *aside, LavError **err) {
    char *path = lav_format(aside->arena, "%s/lavish-aside-XXXXXX" EXTENSION, lav_temporary_directory());
    if (!path) return lav_fail_nomem(err);
    int descriptor = mkstemps(path, strlen(EXTENSION));
    if (descriptor < 0) return lav_fail_errno(err, "set a record aside", lav_temporary_directory());
    close(descriptor);
    aside->path = path;
    return LAV_OK;
}

static LavStatus open_file(LavAside *aside, const LavOutletMark *resumed, LavError **err) {
    static const char *columns[] = {"stream", "line", "kind", "reason", "record", "base64"};
    if (!aside->path) LAV_TRY(choose_temporary(aside, err));
    LavOutletPlan plan = {.location = aside->path,
                          .format = LAV_FORMAT_JSONL,
                          .columns = {columns, LAV_COUNT(columns), 0},
                          .replaces = aside->replaces,
                          .resumed = resumed,
                          .may_be_changed = true /* the user may have dealt with those records */};
    return lav_outlet_open(aside->arena, &plan, NULL, &aside->outlet, err);
}

LavStatus lav_aside_open(LavArena *arena, const LavStreamOptions *opts, LavCoder *saved, LavAside *out,
                         LavError **err) {
    *out = (LavAside){.arena = arena, .path = opts->set_aside, .replaces = opts->replace || !opts->set_aside};
    if (!out->path && opts->checkpoint) out->path = lav_format(arena, "%s.aside" EXTENSION, opts->checkpoint);
    const char *before = saved ? lav_code_text(saved, NULL) : NULL;
    if (saved) lav_code_outlet_mark(saved, &out->mark);
    LAV_TRY(lav_arena_status(arena, err));
    bool goes_on = out->path && lav_same_text(before, lav_path_base(out->path)) && lav_is_file(out->path);
    if (!goes_on) out->mark = (LavOutletMark){0};
    return goes_on || opts->set_aside ? open_file(out, goes_on ? &out->mark : NULL, err) : LAV_OK;
}

LavStatus lav_aside_save(LavAside *aside, LavCoder *coder, LavError **err) {
    if (aside->outlet) LAV_TRY(lav_outlet_settle(aside->outlet, &aside->mark, err));
    lav_code_text(coder, aside->path ? lav_path_base(aside->path) : NULL);
    lav_code_outlet_mark(coder, &aside->mark);
    return LAV_OK;
}

LavStatus lav_aside_add(LavAside *aside, LavArena *scratch, const char *stream, const LavEvent *event, const char *kind,
                        const char *reason, LavError **err) {
    if (!aside->outlet) LAV_TRY(open_file(aside, NULL, err));
    bool is_text = lav_is_utf8(event->text);
    LavBuf bytes = {0};
    if (!is_text) lav_base64_encode(&bytes, event->text);
    const char *encoded = lav_buf_finish(&bytes, scratch);
    LavTerm cells[] = {lav_string(lav_str(stream)),
                       lav_literal_of(LAV_TYPE_INTEGER, lav_integer_text(scratch, (int64_t)event->line)),
                       lav_string(lav_str(kind)),
                       lav_string(lav_str(reason)),
                       is_text ? lav_string(event->text) : (LavTerm){0},
                       is_text ? (LavTerm){0} : lav_string(lav_str(encoded))};
    LAV_TRY(lav_arena_status(scratch, err));
    return lav_outlet_put(aside->outlet, cells, (uint64_t[]){lav_event_identity(event), 0}, err);
}

LavStatus lav_aside_flush(LavAside *aside, LavError **err) {
    return aside->outlet ? lav_outlet_flush(aside->outlet, err) : LAV_OK;
}
