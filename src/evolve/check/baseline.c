#include "evolve/check/baseline.h"

#include <errno.h>
#include <math.h>
#include <sys/stat.h>

#include "base/file.h"
#include "term/cursor.h"

#define MARK "lavish-baseline "

enum { FORMAT = 1, MOST_FORMS = 4, LONGEST_NAME = 100, LONGEST_HEADING = 4096 };

/* Where it is */

static bool is_in_file_name(char c) {
    return lav_ascii_is_alphanumeric(c) || lav_ascii_is_one_of(c, "_-") || c & 0x80;
}

static bool needs_mark(const LavModel *model, const LavWrapper *wrapper) {
    LavStr name = lav_str(wrapper->id.name), rest = name;
    if (lav_take_while(&rest, is_in_file_name).length != name.length || name.length > LONGEST_NAME) return true;
    LAV_EACH (other, model->wrappers)
        if (other != wrapper && !other->join && lav_same_text(other->id.where.file, wrapper->id.where.file) &&
            lav_ascii_equal_in_any_case(name, lav_str(other->id.name)))
            return true;
    return false;
}

const char *lav_baseline_path(LavArena *arena, const LavModel *model, const LavWrapper *wrapper, const char *file) {
    int stem = (int)(strlen(file) - strlen(lav_path_extension(file)));
    if (!needs_mark(model, wrapper)) return lav_format(arena, "%.*s.%s.baseline", stem, file, wrapper->id.name);
    return lav_format(arena, "%.*s.%08x.baseline", stem, file, (unsigned)lav_hash(0, lav_str(wrapper->id.iri)));
}

/* What it holds */

/* The largest lot, and then each that would be amiss without itself. */
static LavScales choose_scales(LavArena *arena, LavLotList lots, const char *name) {
    LavScales all = {0}, chosen = {0};
    size_t largest = 0;
    LAV_EACH (lot, lots) {
        LAV_EACH (scale, lav_lot_traits(lot, name)->scales)
            if (LAV_PUSH(arena, &all, scale) && scale.count >= all.items[largest].count) largest = all.count - 1;
    }
    if (all.count) LAV_PUSH(arena, &chosen, all.items[largest]);
    for (size_t before = 0; before < chosen.count && chosen.count < all.count;) {
        before = chosen.count;
        LAV_EACH (scale, all)
            if (lav_scale_change(chosen, &scale).verdict != LAV_SCALE_KEPT) LAV_PUSH(arena, &chosen, scale);
    }
    return chosen;
}

/* What has one value in each document, such as its date, is no coding. */
static LavCodes gather_codes(LavArena *arena, LavLotList lots, const char *name) {
    LavCodes codes = {0};
    bool varies = false;
    LAV_EACH (lot, lots) {
        const LavTraits *traits = lav_lot_traits(lot, name);
        if ((traits->filled && !traits->codes.count) || codes.count > LAV_MOST_CODES) return (LavCodes){0};
        varies |= traits->codes.count > 1;
        LAV_EACH (code, traits->codes) lav_codes_add(arena, &codes, code);
    }
    return varies && lav_are_codes(codes) ? codes : (LavCodes){0};
}

static LavTexts gather_forms(LavArena *arena, LavLotList lots, const char *name) {
    LavTexts forms = {0};
    uint64_t with = 0, without = 0;
    LAV_EACH (lot, lots) {
        const LavTraits *traits = lav_lot_traits(lot, name);
        *(traits->forms.count ? &with : &without) += traits->filled;
        LAV_EACH (form, traits->forms) lav_texts_add_new(arena, &forms, form);
        if (forms.count > MOST_FORMS) return (LavTexts){0};
    }
    return with >= 9 * without ? forms : (LavTexts){0};
}

static LavTraits gather_traits(LavArena *arena, LavLotList lots, uint64_t rows, const char *name) {
    LavTraits all = {
        .name = name, .scales = choose_scales(arena, lots, name), .codes = gather_codes(arena, lots, name)};
    if (!all.codes.count) all.forms = gather_forms(arena, lots, name);
    LAV_EACH (lot, lots) {
        const LavTraits *traits = lav_lot_traits(lot, name);
        all.filled += traits->filled;
        all.unreadable = fmax(all.unreadable, traits->unreadable);
        all.may_be_empty |= !traits->filled;
    }
    LAV_EACH (lot, lots) all.may_be_empty |= lav_has_dwindled(&all, rows, lot);
    return all;
}

LavPortrait lav_baseline_of(LavArena *arena, const LavWrapper *wrapper, const LavLots *lots) {
    LavPortrait baseline = {.documents = lots->documents.count};
    LAV_EACH (document, lots->documents) {
        uint64_t rows = document.portrait->rows;
        baseline.rows += rows;
        if (rows && (!baseline.fewest_rows || rows < baseline.fewest_rows)) baseline.fewest_rows = rows;
        baseline.may_repeat |= document.portrait->repeat.count > 0;
    }
    /* Without lav:ignores, only the baseline can tell which fields are new. */
    if (!wrapper->lists_ignores) baseline.unread = lav_lots_unread(arena, lots);
    LAV_SORT(baseline.unread, lav_compare_texts);
    LAV_EACH (attribute, wrapper->attributes)
        if (attribute->feature)
            LAV_PUSH(arena, &baseline.attributes, gather_traits(arena, lots->lots, baseline.rows, attribute->name));
    return baseline;
}

LavStr lav_baseline_text(LavArena *arena, const LavPortrait *baseline) {
    LavBuf text = {0};
    lav_buf_printf(&text, MARK "%d\n", FORMAT);
    lav_buf_puts(&text, "# What this wrapper's data is normally like. Commit it; `lavish check --accept` renews it.\n");
    lav_portrait_write(&text, baseline);
    return lav_str(lav_buf_finish(&text, arena));
}

LavStr lav_baseline_make(LavArena *arena, const LavWrapper *wrapper, const LavLots *lots) {
    LavPortrait baseline = lav_baseline_of(arena, wrapper, lots);
    return baseline.rows && !lav_arena_failed(arena) ? lav_baseline_text(arena, &baseline) : (LavStr){0};
}

/* Reading it */

static bool is_absent(const char *path) {
    struct stat status;
    return lstat(path, &status) != 0 && errno == ENOENT;
}

/* Zero if it is no baseline. */
static int take_format(LavStr *rest, unsigned *line) {
    int format = 0;
    lav_take_text(rest, LAV_STR(LAV_BYTE_ORDER_MARK));
    LavStr heading = lav_take_statement(rest, line);
    if (!lav_take_text(&heading, LAV_STR(MARK))) return 0;
    return heading.length < 9 && lav_take_number(&heading, heading.length, &format) ? format : 0;
}

bool lav_baseline_may_write(LavArena *arena, const char *path) {
    LavStr start;
    if (is_absent(path)) return true;
    return lav_is_file(path) && lav_file_read_start(arena, path, LONGEST_HEADING, &start, NULL) == LAV_OK &&
           take_format(&start, &(unsigned){0}) == FORMAT;
}

LavStatus lav_baseline_read(LavArena *arena, const char *path, LavPortrait **out, LavError **err) {
    LavStr rest = {0};
    LavWhere where = LAV_IN_FILE(path);
    LavPortrait baseline;
    *out = NULL;
    if (is_absent(path)) return LAV_OK;
    if (lav_is_file(path)) LAV_TRY(lav_file_read(arena, path, &rest, err));
    int format = take_format(&rest, &where.line);
    if (!format)
        return lav_fail(err, LAV_ERR_SYNTAX, LAV_IN_FILE(path),
                        "Restore the baseline, or move this away so that `lavish check` can write one.",
                        "a wrapper's baseline belongs here, but this is none");
    if (format != FORMAT)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, where, "Upgrade Lavish, or delete the file to start anew.",
                        "the baseline is of a later format than %d, which this version reads", FORMAT);
    bool is_whole =
        lav_portrait_read(arena, &rest, &where.line, &baseline) && !lav_take_statement(&rest, &where.line).length;
    if (is_whole) *out = lav_memdup(arena, &baseline, sizeof baseline);
    LAV_TRY(lav_arena_status(arena, err));
    if (is_whole) return LAV_OK;
    return lav_fail(err, LAV_ERR_SYNTAX, where,
                    "Restore it from version control, or make it anew from today's data with `lavish check --accept`.",
                    "the baseline is damaged or cut short");
}

LavStatus lav_baseline_find(LavArena *arena, const LavModel *model, const LavWrapper *wrapper, LavPortrait **out,
                            LavError **err) {
    const char *path = lav_baseline_path(arena, model, wrapper, wrapper->id.where.file);
    if (!path || lav_baseline_read(arena, path, out, NULL) == LAV_ERR_NOMEM) return lav_fail_nomem(err);
    return LAV_OK;
}
