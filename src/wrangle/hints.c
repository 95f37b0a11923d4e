#include "wrangle/hints.h"

#include <inttypes.h>

#include "base/file.h"
#include "base/map.h"
#include "wrangle/vocabulary.h"

#define HEADING "% What `lavish wrangle` has been told. Edit it, or use the command.\n"

static void push(LavHints *hints, LavStatedFact fact) {
    LavHint *hint = lav_memdup(hints->arena, &(LavHint){.fact = fact}, sizeof *hint);
    if (hint) LAV_PUSH(hints->arena, &hints->all, hint);
}

static LavStatus parse(LavHints *hints, LavError **err) {
    LavDatalog program;
    LAV_TRY(lav_datalog_parse(hints->symbols, hints->text, hints->path, &program, err));
    LAV_EACH (use, program.uses) {
        if (use.is_derived)
            return lav_fail(err, LAV_ERR_MAPPING, use.where, "Put rules in another .dl file of this folder.",
                            LAV_HINTS_FILE " has only facts, but a rule derives %s", use.name);
        LAV_TRY(lav_check_arity(hints->arena, use.name, use.arity, use.where, err));
        LAV_TRY(lav_check_authorship(use.name, true, use.where, err));
    }
    LAV_EACH (fact, program.facts) push(hints, fact);
    return lav_arena_status(hints->arena, err);
}

LavStatus lav_hints_read(LavHints *hints, LavError **err) {
    if (!lav_is_file(hints->path)) return LAV_OK;
    LAV_TRY(lav_file_read(hints->arena, hints->path, &hints->text, err));
    return parse(hints, err);
}

void lav_hints_add(LavHints *hints, const char *name, const LavSymbol *tuple, size_t arity) {
    LAV_EACH (hint, hints->all)
        if (lav_hint_is(hint, name) && memcmp(hint->fact.tuple, tuple, arity * sizeof *tuple) == 0) return;
    LavStatedFact fact = {
        .name = name, .arity = arity, .tuple = lav_memdup(hints->arena, tuple, arity * sizeof *tuple)};
    if (fact.tuple) push(hints, fact);
}

void lav_hints_revert(LavHints *hints) {
    while (hints->all.count && !hints->all.items[hints->all.count - 1]->fact.text.data) hints->all.count--;
    LAV_EACH (hint, hints->all) hint->is_forgotten = false;
}

/* The file without the facts that are forgotten, and without the lines that they leave empty. */
static void write_kept(const LavHints *hints, LavBuf *out) {
    const char *at = hints->text.data, *end = at + hints->text.length;
    LAV_EACH (hint, hints->all) {
        LavStr text = hint->fact.text;
        if (!hint->is_forgotten || !text.data) continue;
        lav_buf_add(out, (LavStr){at, (size_t)(text.data - at)});
        at = text.data + text.length;
        at += strspn(at, " \t\r");
        at += *at == '\n' && (!out->length || out->data[out->length - 1] == '\n');
    }
    lav_buf_add(out, (LavStr){at, (size_t)(end - at)});
    if (out->length && out->data[out->length - 1] != '\n') lav_buf_putc(out, '\n');
}

LavStatus lav_hints_save(LavHints *hints, LavError **err) {
    LavBuf buffer = {0};
    bool has_changed = false;
    if (hints->text.data) write_kept(hints, &buffer);
    if (!hints->text.data) lav_buf_puts(&buffer, HEADING);
    LAV_EACH (hint, hints->all) {
        has_changed |= hint->is_forgotten || !hint->fact.text.data;
        if (!hint->is_forgotten && !hint->fact.text.data)
            lav_buf_printf(&buffer, "%s\n", lav_hint_written(hints, hint));
    }
    LavStr text = {.length = buffer.length};
    text.data = lav_buf_finish(&buffer, hints->arena);
    const char *folder = lav_path_folder(hints->arena, hints->path);
    LAV_TRY(lav_arena_status(hints->arena, err));
    if (!has_changed) return LAV_OK;
    LavHints saved = {.arena = hints->arena, .symbols = hints->symbols, .path = hints->path, .text = text};
    LAV_TRY(parse(&saved, err));
    LAV_TRY(lav_make_folders(folder, err));
    LAV_TRY(lav_file_replace(hints->path, text, err));
    *hints = saved;
    return LAV_OK;
}

const char *lav_hint_written(const LavHints *hints, const LavHint *hint) {
    LavBuf text = {0};
    lav_write_fact(&text, hints->symbols, hint->fact.name, hint->fact.tuple, hint->fact.arity);
    return lav_or_empty(lav_buf_finish(&text, hints->arena));
}

const char *lav_hint_id(const LavHints *hints, const LavHint *hint) {
    return LAV_PHRASE(hints->arena, "%08" PRIx32, (uint32_t)lav_hash(0, lav_str(lav_hint_written(hints, hint))));
}
