/* A memo is a hash, of both the files and the rest of itself, and then their prefixes and statements. */
#include "catalog/rdf/memo.h"

#include "base/file.h"

/* Raise it when this layout changes, the statements that a file gives, or what lav_check_vocabulary() refuses. */
enum { FORMAT = 4 };

/* Its texts follow it, each terminated: the graph, subject, predicate, object, datatype and language. */
typedef struct {
    uint32_t type, line, column;
    uint32_t token_start, token_length;
    uint32_t is_repeat;
    uint32_t repeat_file, repeat_statement; /* the file counts from 1, and is 0 if there is no repeat */
} Record;

static uint64_t seal(LavRdfFiles files, LavStr body) {
    uint64_t hash = lav_hash(lav_hash(FORMAT, LAV_STR(PACKAGE_VERSION)), body);
    LAV_EACH (file, files) hash = lav_hash(lav_hash(hash, lav_str(file->path)), file->text);
    return hash;
}

/* Writing */

static void put_number(LavBuf *out, uint64_t number) {
    lav_buf_add(out, (LavStr){(const char *)&number, sizeof number});
}

static void put_text(LavBuf *out, const char *text) {
    lav_buf_puts(out, text);
    lav_buf_putc(out, '\0');
}

static void put_statement(LavBuf *out, LavRdfFiles files, const LavStatement *s, bool is_repeat) {
    Record record = {s->object.type, s->where.line, s->column, .is_repeat = is_repeat};
    if (s->token.data) {
        record.token_start = (uint32_t)(s->token.data - s->file->text.data);
        record.token_length = (uint32_t)s->token.length;
    }
    if (s->repeat) {
        record.repeat_file = (uint32_t)LAV_INDEX_OF(files, s->repeat->file) + 1;
        record.repeat_statement = (uint32_t)LAV_INDEX_OF(s->repeat->file->statements, s->repeat);
    }
    lav_buf_add(out, (LavStr){(const char *)&record, sizeof record});
    const char *texts[] = {s->graph,           s->subject,        s->predicate, s->object.text.data,
                           s->object.datatype, s->object.language};
    for (size_t i = 0; i < LAV_COUNT(texts); i++) put_text(out, texts[i]);
}

void lav_memo_keep(const char *path, LavRdfFiles files) {
    LavBuf memo = {0};
    size_t stored = 0;
    put_number(&memo, 0);
    LAV_EACH (file, files) put_number(&memo, file->statements.count);
    LAV_EACH (file, files) {
        put_number(&memo, file->is_xml);
        put_number(&memo, file->prefixes.count);
        LAV_EACH (prefix, file->prefixes) {
            put_text(&memo, prefix.name);
            put_text(&memo, prefix.iri);
        }
        LAV_EACH (statement, file->statements) {
            put_statement(&memo, files, statement, statement->order != stored);
            stored += statement->order == stored;
        }
    }
    if (!memo.failed) {
        uint64_t hash = seal(files, (LavStr){memo.data + sizeof hash, memo.length - sizeof hash});
        memcpy(memo.data, &hash, sizeof hash);
        lav_file_replace(path, lav_buf_str(&memo), NULL);
    }
    lav_buf_free(&memo);
}

/* Reading, once the hash has shown that we wrote it */

static void take(const char **in, void *out, size_t size) {
    memcpy(out, *in, size);
    *in += size;
}

static uint64_t take_number(const char **in) {
    uint64_t number;
    take(in, &number, sizeof number);
    return number;
}

static LavStr take_text(const char **in) {
    LavStr text = lav_str(*in);
    *in += text.length + 1;
    return text;
}

static const char *take_optional(const char **in) {
    LavStr text = take_text(in);
    return text.length ? text.data : NULL;
}

/* False for a repeat. */
static bool take_statement(const char **in, LavRdfFiles files, const LavRdfFile *file, LavStatement *s) {
    Record record;
    take(in, &record, sizeof record);
    *s = (LavStatement){.object.type = (LavType)record.type,
                        .file = file,
                        .where = {file->path, record.line, 0},
                        .column = record.column};
    if (record.token_length) s->token = (LavStr){file->text.data + record.token_start, record.token_length};
    if (record.repeat_file) s->repeat = files.items[record.repeat_file - 1]->statements.items[record.repeat_statement];
    s->graph = take_optional(in);
    s->subject = take_text(in).data;
    s->predicate = take_text(in).data;
    s->object.text = take_text(in);
    s->object.datatype = take_optional(in);
    s->object.language = take_optional(in);
    return !record.is_repeat;
}

static void take_files(LavArena *arena, const char *in, LavRdfFiles files, LavGraphs *out) {
    size_t stored = 0;
    LAV_EACH (file, files) {
        for (uint64_t count = take_number(&in); count > 0; count--)
            LAV_PUSH(arena, &file->statements, LAV_NEW(arena, LavStatement));
    }
    for (size_t i = 0; i < files.count && !lav_arena_failed(arena); i++) {
        LavRdfFile *file = files.items[i];
        file->is_xml = take_number(&in);
        for (uint64_t count = take_number(&in); count > 0; count--) {
            const char *name = take_text(&in).data, *iri = take_text(&in).data;
            LAV_PUSH(arena, &file->prefixes, (LavPrefix){name, iri});
        }
        LAV_EACH (statement, file->statements) {
            if (!take_statement(&in, files, file, statement)) continue;
            statement->order = stored++;
            lav_graphs_add(arena, out, statement);
        }
    }
}

bool lav_memo_recall(LavArena *arena, const char *path, LavRdfFiles files, LavGraphs *out) {
    LavStr memo;
    LAV_EACH (file, files) {
        if (file->fault) return false;
    }
    if (!lav_is_file(path) || lav_file_read(arena, path, &memo, NULL) != LAV_OK || memo.length < sizeof(uint64_t))
        return false;
    const char *in = memo.data;
    uint64_t hash = take_number(&in);
    if (hash != seal(files, (LavStr){in, memo.length - sizeof hash})) return false;
    *out = LAV_NO_GRAPHS;
    take_files(arena, in, files, out);
    return true;
}
