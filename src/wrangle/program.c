/* A transducer that is a program. */
#include "base/clock.h"
#include "base/descriptor.h"
#include "base/file.h"
#include "base/json.h"
#include "base/process.h"
#include "source/json/value.h"
#include "source/text/utf8.h"
#include "wrangle/custom.h"
#include "wrangle/vocabulary.h"

enum { PATIENCE = 10 * LAV_MINUTE, MOST_OUTPUT = 1 << 30, LAST_WORDS = 280 };

#define ABOUT_LINES "Each line is a JSON array: a relation's name, and then texts or numbers."

static LavStatus spool_input(const LavFiring *f, int *out) {
    LavBuf text = {0};
    LAV_TRY(lav_spool_open(f->arena, out, f->err));
    LAV_EACH (name, f->transducer->reads) {
        const LavTuples *tuples = lav_input(f, name);
        LAV_EACH_TUPLE (tuple, tuples) {
            LavJsonPen pen = {.out = &text};
            lav_json_begin(&pen, NULL, '[');
            lav_json_put_text(&pen, NULL, name);
            for (size_t i = 0; i < tuples->arity; i++) lav_json_put_str(&pen, NULL, lav_str_of(f, tuple[i]));
            lav_json_end(&pen, ']');
            lav_buf_putc(&text, '\n');
        }
    }
    LavStatus st = text.failed ? lav_fail_nomem(f->err)
                   : lav_write_at(*out, lav_buf_str(&text), 0)
                       ? LAV_OK
                       : lav_fail_errno(f->err, "write", lav_temporary_directory());
    lav_buf_free(&text);
    return st;
}

static LavStatus keep_output(void *context, LavStr bytes, LavError **err) {
    LavBuf *output = context;
    if (output->length > MOST_OUTPUT)
        return lav_fail(err, LAV_ERR_SOURCE, LAV_NOWHERE, "See whether it ever ends.", "the program wrote over 1 GiB");
    lav_buf_add(output, bytes);
    return output->failed ? lav_fail_nomem(err) : LAV_OK;
}

static LavStatus fail_end(const LavFiring *f, LavProcessEnd end) {
    LavStr words = lav_str_trim(end.complaint);
    size_t start = words.length;
    while (start && words.data[start - 1] != '\n' && words.length - start < LAST_WORDS) start--;
    lav_take(&words, start);
    lav_take_while(&words, lav_is_continuation);
    return lav_fail(f->err, LAV_ERR_SOURCE, LAV_IN_FILE(f->transducer->file), "Run it yourself, in that folder.",
                    "its program failed: %s%s%.*s", end.failure, words.length ? ": " : "", (int)words.length,
                    lav_or_empty(words.data));
}

/* NULL if the line is a tuple that the program may write. */
static const char *read_tuple(const LavFiring *f, const LavJsonValue *line, const char **name, LavSymbol *tuple,
                              size_t *arity) {
    if (line->kind != LAV_JSON_ARRAY || !line->first || line->first->kind != LAV_JSON_STRING) return "is no tuple";
    *name = lav_text_of(f, lav_symbol(f->in->symbols, line->first->text));
    if (!lav_texts_have(f->transducer->writes, line->first->text))
        return LAV_PHRASE(f->arena, "adds to %s, but writes(%s) is not stated", *name, *name);
    for (const LavJsonValue *value = line->first->next; value; value = value->next) {
        if (value->kind != LAV_JSON_STRING && value->kind != LAV_JSON_NUMBER) return "has what is no text or number";
        if (*arity == LAV_MOST_ARGUMENTS) return "has too many values";
        tuple[(*arity)++] = lav_symbol(f->in->symbols, value->text);
    }
    const LavTuples *earlier = lav_known(f->out, *name);
    return earlier->count && earlier->arity != *arity ? "has another number of values than an earlier one" : NULL;
}

static LavStatus take_line(const LavFiring *f, LavArena *scratch, LavStr line, size_t number) {
    LavWhere where = LAV_IN_FILE(f->transducer->file);
    LavSymbol tuple[LAV_MOST_ARGUMENTS];
    LavJsonValue *parsed = NULL;
    const char *name = NULL;
    size_t arity = 0;
    LavStatus st = lav_is_utf8(line) ? lav_json_parse(scratch, line, "output", &parsed, NULL) : LAV_ERR_SOURCE;
    if (st == LAV_ERR_NOMEM) return lav_fail_nomem(f->err);
    const char *fault = st == LAV_OK ? read_tuple(f, parsed, &name, tuple, &arity) : "is not JSON";
    if (fault)
        return lav_fail(f->err, LAV_ERR_SOURCE, where, ABOUT_LINES, "line %zu of its program's output %s", number,
                        fault);
    LAV_TRY(lav_check_arity(f->arena, name, arity, where, f->err));
    lav_tuples_add(lav_knowledge_relation(f->out, name, arity), tuple);
    return LAV_OK;
}

LavStatus lav_run_program(const LavFiring *f) {
    LavArena *scratch = lav_inner_arena(f->arena);
    LavBuf *output = LAV_NEW(f->arena, LavBuf);
    LavProcessEnd end;
    LavProcess process = {.command = f->transducer->command,
                          .folder = lav_path_folder(f->arena, f->transducer->file),
                          .patience = PATIENCE,
                          .monitor = f->around->monitor,
                          .take = keep_output,
                          .context = output};
    if (!output || !lav_own_buf(f->arena, output) || lav_arena_failed(f->arena)) return lav_fail_nomem(f->err);
    LAV_TRY(spool_input(f, &process.input));
    LAV_TRY(lav_process_run(f->arena, &process, &end, f->err));
    if (end.failure) return fail_end(f, end);
    size_t number = 1;
    for (LavStr rest = lav_buf_str(output); rest.length; lav_take_char(&rest, '\n'), number++) {
        LavStr line = lav_str_trim(lav_take_until(&rest, "\n"));
        lav_arena_reset(scratch);
        if (line.length) LAV_TRY(take_line(f, scratch, line, number));
    }
    return LAV_OK;
}
