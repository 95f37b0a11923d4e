#include "source/column.h"

#include <utf8proc.h>

/* Takes the first character, in lower case. A byte that starts none stands for itself. */
static utf8proc_int32_t take_lower(LavStr *text) {
    utf8proc_int32_t code = 0;
    utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text->data, (utf8proc_ssize_t)text->length, &code);
    if (size < 0) code = (unsigned char)text->data[0], size = 1;
    *text = (LavStr){text->data + size, text->length - (size_t)size};
    return utf8proc_tolower(code);
}

static bool equal_ignoring_case(LavStr a, LavStr b) {
    while (a.length && b.length)
        if (take_lower(&a) != take_lower(&b)) return false;
    return !a.length && !b.length;
}

LavColumnSearch lav_column_search(const char *path) {
    return (LavColumnSearch){.wanted = lav_str_trim(lav_str(path)), .column = LAV_NO_COLUMN};
}

void lav_column_consider(LavColumnSearch *search, LavStr name, size_t column) {
    name = lav_str_trim(name);
    bool exact = lav_str_equal(name, search->wanted);
    if (!exact && (search->exact || !equal_ignoring_case(name, search->wanted))) return;
    search->count = exact == search->exact ? search->count + 1 : 1;
    search->column = column;
    search->exact = exact;
}
