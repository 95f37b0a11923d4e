#include "source/reader.h"

#include "source/pack/unpack.h"
#include "source/text/utf8.h"

enum { SURVEYED_RECORDS = 100, SURVEYED_NAMES = 1000 };

LavStatus lav_scan_reopen(const LavScan *scan, LavArena *arena, LavInput **out) {
    return lav_text_open(arena, scan->document, scan->selection->charset, scan->monitor, out, scan->err);
}

void lav_gather_add(LavGather *gather, LavStr text) {
    LAV_PUSH(gather->arena, &gather->values, text);
}

void lav_gather_keep_position(LavGather *gather, size_t count) {
    if (gather->values.count == count) lav_gather_add(gather, (LavStr){0});
}

void lav_scan_set_field(LavScan *scan, size_t index, const LavGather *gather) {
    for (size_t i = 0; !scan->selection->verbatim && i < gather->values.count; i++) {
        LavStr text = gather->is_padded ? lav_str_trim(gather->values.items[i]) : gather->values.items[i];
        gather->values.items[i] = text.length ? text : (LavStr){0};
    }
    scan->fields[index] = (LavField){.values = gather->values.items,
                                     .count = gather->values.count,
                                     .list = gather->list,
                                     .not_plain = gather->not_plain,
                                     .unpacked = gather->unpacked,
                                     .naturals = gather->naturals};
    if (gather->found) scan->fit.found[index] = true;
}

static bool found_all(const LavScan *scan) {
    LAV_EACH (field, scan->selection->fields)
        if (!scan->fit.found[field_index] && (scan->count_optional || !field.optional)) return false;
    return true;
}

void lav_scan_add_traits(const LavScan *scan) {
    for (size_t i = 0; i < scan->selection->fields.count; i++) {
        scan->traits[i].list |= scan->fields[i].list;
        scan->traits[i].not_plain |= scan->fields[i].not_plain;
        scan->traits[i].unpacked |= scan->fields[i].unpacked;
        scan->traits[i].naturals |= scan->fields[i].naturals;
        scan->traits[i].is_declared |= scan->fields[i].is_declared;
        scan->traits[i].is_sparse |= !scan->fields[i].count;
    }
}

static void count_surveyed(LavScan *scan, uint64_t offset) {
    enum { BETWEEN_REPORTS = 4096 };
    scan->done = ++scan->record_count == (scan->exhaustive ? scan->selection->surveyed : SURVEYED_RECORDS);
    if (scan->record_count % BETWEEN_REPORTS == 0)
        lav_progress(scan->monitor, "finding the fields", offset, scan->document->size);
}

LavStatus lav_scan_emit(LavScan *scan, unsigned line) {
    scan->fit.has_records_path = scan->fit.has_records = true;
    LavRecord record = {scan->fields, line, scan->input ? lav_input_progress(scan->input) : 0, scan->document,
                        scan->suggests_commas};
    switch (scan->purpose) {
    case LAV_SCAN_READ: return scan->sink->take(scan->sink, &record, scan->err);
    case LAV_SCAN_PROBE: scan->done = found_all(scan); break;
    case LAV_SCAN_SURVEY: count_surveyed(scan, record.offset); break;
    case LAV_SCAN_DESCRIBE: lav_scan_add_traits(scan); break;
    }
    return LAV_OK;
}

LavStatus lav_scan_require_utf8(const LavScan *scan, LavStr text, unsigned line) {
    if (lav_is_utf8(text)) return LAV_OK;
    return lav_scan_fail(scan, line, NULL, "the text is not valid UTF-8");
}

void lav_scan_note(LavScan *scan, LavSurvey *survey, LavStr name, bool selected) {
    if (scan->purpose != LAV_SCAN_SURVEY || !name.length) return;
    const char *kept = lav_map_get(&survey->seen, name);
    if (!kept) {
        if ((survey->names.count == SURVEYED_NAMES && !scan->exhaustive) || !lav_is_utf8(name)) return;
        if (!(kept = lav_str_copy(scan->arena, name).data)) return;
        lav_map_put(scan->arena, &survey->seen, (LavStr){kept, name.length}, kept);
        LAV_PUSH(scan->arena, &survey->names, kept);
    }
    if (selected) lav_map_put(scan->arena, &survey->selected, lav_str(kept), kept);
}
