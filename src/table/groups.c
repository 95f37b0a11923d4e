#include "table/groups.h"

#include "base/ascii.h"
#include "base/compose.h"
#include "base/suggest.h"
#include "base/words.h"

size_t lav_column_named(LavTexts names, LavStr wanted) {
    size_t alike = names.count, alike_count = 0;
    LAV_EACH (name, names) {
        if (lav_str_is(wanted, name)) return name_index;
        if (lav_ascii_equal_in_any_case(wanted, lav_str(name))) alike = name_index, alike_count++;
    }
    return alike_count == 1 ? alike : names.count;
}

static LavStatus fail_unknown(LavArena *arena, LavTexts names, LavStr wanted, const char *owner, LavError **err) {
    enum { MOST_LISTED = 12 };
    const char *name = lav_or_empty(lav_str_copy(arena, wanted).data);
    const char *hint = lav_advise_name(arena, name, names, MOST_LISTED);
    LAV_TRY(lav_arena_status(arena, err));
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, hint, "%s has no column \"%s\"", owner, name);
}

LavStatus lav_find_columns(LavArena *arena, LavTexts names, const char *const *wanted, size_t count, const char *owner,
                           LavColumnNumbers *out, LavError **err) {
    *out = (LavColumnNumbers){0};
    for (size_t i = 0; i < count; i++) {
        bool is_one = lav_column_named(names, lav_str(wanted[i])) < names.count;
        for (const char *rest = lav_or_empty(wanted[i]);; rest++) {
            LavStr name = {rest, is_one ? strlen(rest) : strcspn(rest, ",")};
            size_t column = lav_column_named(names, is_one ? name : lav_str_trim(name));
            if (column == names.count) return fail_unknown(arena, names, lav_str_trim(name), owner, err);
            LAV_EACH (earlier, *out)
                if (earlier == column)
                    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Name it once.",
                                    "the column \"%s\" is given twice", names.items[column]);
            LAV_PUSH(arena, out, column);
            if (!*(rest += name.length)) break;
        }
    }
    return lav_arena_status(arena, err);
}

static bool needs_quotes(LavStr text) {
    return text.length && (text.data[0] == '"' || memchr(text.data, ',', text.length));
}

void lav_write_group(LavBuf *out, LavArena *scratch, const LavTerm *row, LavColumnNumbers columns) {
    LAV_EACH (column, columns) {
        LavStr text = lav_compose(scratch, row[column].text);
        if (column_index) lav_buf_putc(out, ',');
        if (columns.count > 1 && needs_quotes(text)) {
            lav_buf_quote(out, text, '"');
        } else {
            lav_buf_add(out, text);
        }
    }
}
