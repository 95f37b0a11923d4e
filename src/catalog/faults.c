/* Collecting faults, and the words for them. */
#include "base/file.h"
#include "catalog/build.h"

void lav_fault_as(LavBuild *b, LavStatus status, LavWhere where, const char *hint, const char *format, ...) {
    LavBuf message = {0};
    va_list args;
    va_start(args, format);
    lav_buf_vprintf(&message, format, args);
    va_end(args);
    LavFault fault = {status, where, lav_buf_finish(&message, b->arena), hint, b->faults.count};
    LAV_PUSH(b->arena, &b->faults, fault);
}

void lav_faults_copy(LavBuild *b, const LavError *errors) {
    for (const LavError *e = errors; e; e = lav_error_next(e)) {
        if (lav_error_status(e) == LAV_ERR_NOMEM) lav_arena_fail(b->arena);
        LavWhere where = {lav_strdup(b->arena, lav_error_file(e)), lav_error_line(e), lav_error_column(e)};
        lav_fault_as(b, lav_error_status(e), where, lav_strdup(b->arena, lav_error_hint(e)), "%s",
                     lav_error_message(e));
    }
}

static int compare_places(LavWhere a, LavWhere b) {
    int by_file = lav_str_compare(lav_str(a.file), lav_str(b.file));
    return by_file ? by_file : (a.line > b.line) - (a.line < b.line);
}

static int compare_faults(const void *left, const void *right) {
    const LavFault *a = left, *b = right;
    int by_place = compare_places(a->where, b->where);
    return by_place ? by_place : (a->order > b->order) - (a->order < b->order);
}

/* As when wrappers share a faulty attribute. */
static bool is_repeat(const LavFault *faults, size_t index) {
    for (size_t i = index; i-- > 0 && compare_places(faults[i].where, faults[index].where) == 0;)
        if (strcmp(faults[i].message, faults[index].message) == 0) return true;
    return false;
}

LavStatus lav_faults_report(LavBuild *b, LavError **err) {
    LAV_TRY(lav_arena_status(b->arena, err));
    LAV_SORT(b->faults, compare_faults);
    LAV_EACH (fault, b->faults)
        if (!is_repeat(b->faults.items, fault_index))
            lav_error_add(err, fault.status, fault.where, fault.hint, "%s", fault.message);
    return b->faults.count ? b->faults.items[0].status : LAV_OK;
}

bool lav_is_faulty(const LavBuild *b, const char *iri) {
    return lav_map_get(&b->faulty, lav_str(iri)) != NULL;
}

bool lav_mark_faulty(LavBuild *b, const char *iri) {
    return !lav_is_faulty(b, iri) && lav_map_put(b->arena, &b->faulty, lav_str(iri), iri);
}

static const char *or_nothing(const char *text) {
    return text ? text : "";
}

const char *lav_shown(const LavBuild *b, const LavStatement *at, const char *node) {
    return lav_is_blank(node) ? "[ ]" : or_nothing(lav_iri_short(b->arena, &at->file->prefixes, node));
}

const char *lav_shown_object(const LavBuild *b, const LavStatement *at) {
    if (!lav_type_is_literal(at->object.type)) return lav_shown(b, at, lav_object(at));
    LavBuf text = {0};
    lav_term_write_short(&text, &at->file->prefixes, at->object);
    return or_nothing(lav_buf_finish(&text, b->arena));
}

const char *lav_shown_name(const LavBuild *b, const LavName *name) {
    return or_nothing(lav_iri_short(b->arena, &b->model->prefixes, name->iri));
}

const char *lav_shown_place(const LavBuild *b, LavWhere where) {
    const char *relative = or_nothing(lav_path_relative(b->arena, b->model->root, where.file));
    return or_nothing(
        lav_format(b->arena, "%s:%u", lav_starts_with(relative, "../") ? where.file : relative, where.line));
}
