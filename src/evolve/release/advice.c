/* What the report tells the user to type. */
#include "evolve/release/release.h"

const char *lav_freeze_command(LavArena *arena, const LavModel *model, const LavWrapper *wrapper) {
    const char *name = wrapper->id.name;
    LAV_EACH (other, model->wrappers)
        if (strcmp(other->id.name, wrapper->id.name) == 0 && strcmp(other->id.iri, wrapper->id.iri) != 0)
            name = lav_iri_short(arena, &model->prefixes, wrapper->id.iri);
    const char *word = name ? lav_shell_word(arena, name) : NULL;
    return word ? lav_format(arena, "lavish freeze %s%s", *name == '-' ? "-- " : "", word) : NULL;
}

const char *lav_accept_command(LavArena *arena, const LavTwins *twins) {
    const char *old = lav_shell_word(arena, twins->old), *new = lav_shell_word(arena, twins->new);
    return old && new ? lav_format(arena, "lavish links accept %s %s", old, new) : NULL;
}

const char *lav_recode_advice(LavArena *arena, const LavInstanceCounts *counts, size_t most) {
    LavBuf out = {0};
    lav_buf_puts(&out, "lav:recode (");
    for (size_t i = 0; i < counts->twins.count && i < most; i++) {
        lav_buf_puts(&out, i ? "  " : " ");
        lav_write_quoted(&out, lav_str(counts->twins.items[i].new_key));
        lav_buf_putc(&out, ' ');
        lav_write_quoted(&out, lav_str(counts->twins.items[i].old_key));
    }
    lav_buf_puts(&out, " )");
    return lav_buf_finish(&out, arena);
}
