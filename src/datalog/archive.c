/* The layout, in the machine's own byte order. A number has 64 bits, a cell 32, and a text is its length and its bytes.
 *
 *   FORMAT, the caller's version
 *   count × text                                                   the symbols, numbered by their first use
 *   count × (name, count × (name, arity, count, digest, cells))    the bodies of knowledge and their relations
 *   the hash of all that
 */
#include "datalog/archive.h"

#include "base/heap.h"
#include "base/map.h"
#include "datalog/symbols.h"
#include "datalog/tuples.h"
#include "term/cursor.h"

#define FORMAT UINT64_C(0x4C41564B4E4F5701) /* "LAVKNOW", and a revision that a change of the digests raises too */

/* Packing */

static void put_number(LavBuf *out, uint64_t number) {
    lav_buf_add(out, (LavStr){(const char *)&number, sizeof number});
}

static void put_text(LavBuf *out, LavStr text) {
    put_number(out, text.length);
    lav_buf_add(out, text);
}

/* Leaves in `entries` the new number, plus 1, of each symbol in use. */
static void put_symbols(LavBuf *out, const LavSymbols *symbols, LavKnowledgeList list, uint32_t *entries) {
    size_t count_at = out->length;
    uint64_t count = 0;
    put_number(out, count);
    LAV_EACH (body, list)
        LAV_EACH (tuples, body.knowledge.relations)
            for (size_t i = 0; i < tuples->count * tuples->arity; i++) {
                if (entries[tuples->cells[i]]) continue;
                entries[tuples->cells[i]] = (uint32_t)++count;
                put_text(out, lav_symbol_text(symbols, tuples->cells[i]));
            }
    if (!out->failed) memcpy(out->data + count_at, &count, sizeof count);
}

static void put_relation(LavBuf *out, const LavTuples *tuples, const uint32_t *entries) {
    put_text(out, lav_str(tuples->name));
    put_number(out, tuples->arity);
    put_number(out, tuples->count);
    put_number(out, tuples->digest);
    for (size_t i = 0; i < tuples->count * tuples->arity; i++) {
        uint32_t cell = entries[tuples->cells[i]] - 1;
        lav_buf_add(out, (LavStr){(const char *)&cell, sizeof cell});
    }
}

void lav_knowledge_pack(LavBuf *out, const LavSymbols *symbols, LavKnowledgeList list, uint64_t version) {
    uint32_t *entries = LAV_HEAP_ARRAY(uint32_t, lav_symbol_count(symbols));
    if (!entries) {
        out->failed = true;
        return;
    }
    size_t start = out->length;
    put_number(out, FORMAT);
    put_number(out, version);
    put_symbols(out, symbols, list, entries);
    put_number(out, list.count);
    LAV_EACH (body, list) {
        put_text(out, lav_str(body.name));
        put_number(out, body.knowledge.relations.count);
        LAV_EACH (tuples, body.knowledge.relations) put_relation(out, tuples, entries);
    }
    if (!out->failed) put_number(out, lav_hash(0, (LavStr){out->data + start, out->length - start}));
    free(entries);
}

/* Unpacking */

typedef struct {
    LavSymbols *symbols;
    LavStr rest;
    LAV_VEC(LavSymbol) by_number; /* on the heap */
} Reader;

static bool take_number(LavStr *rest, uint64_t *out) {
    if (rest->length < sizeof *out) return false;
    memcpy(out, lav_take(rest, sizeof *out).data, sizeof *out);
    return true;
}

static bool take_text(LavStr *rest, LavStr *out) {
    uint64_t length;
    if (!take_number(rest, &length) || length > rest->length) return false;
    *out = lav_take(rest, length);
    return true;
}

static bool take_name(Reader *reader, const char **out) {
    LavStr text;
    return take_text(&reader->rest, &text) && (*out = lav_str_copy(reader->symbols->arena, text).data) != NULL;
}

static bool take_symbols(Reader *reader) {
    uint64_t count;
    if (!take_number(&reader->rest, &count) || count > reader->rest.length / sizeof count) return false;
    if (!LAV_HEAP_RESERVE(&reader->by_number, count) || !lav_hash_table_reserve(&reader->symbols->table, count)) {
        lav_arena_fail(reader->symbols->arena);
        return false;
    }
    for (LavStr text; reader->by_number.count < count && take_text(&reader->rest, &text);)
        reader->by_number.items[reader->by_number.count++] = lav_symbol(reader->symbols, text);
    return reader->by_number.count == count;
}

static bool take_cells(Reader *reader, LavSymbol *cells, size_t count) {
    memcpy(cells, lav_take(&reader->rest, count * sizeof *cells).data, count * sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        if (cells[i] >= reader->by_number.count) return false;
        cells[i] = reader->by_number.items[cells[i]];
    }
    return true;
}

static bool take_relation(Reader *reader, LavKnowledge *knowledge) {
    LavStr *rest = &reader->rest;
    const char *name;
    uint64_t arity, count, digest;
    if (!take_name(reader, &name) || !take_number(rest, &arity) || !take_number(rest, &count) ||
        !take_number(rest, &digest))
        return false;
    if (arity > LAV_MOST_ARGUMENTS || count > (arity ? rest->length / sizeof(LavSymbol) / arity : 1)) return false;
    LavTuples *tuples = lav_tuples_new(knowledge->arena, reader->symbols, name, arity);
    return tuples && lav_tuples_allot(tuples, count, digest) && take_cells(reader, tuples->cells, count * arity) &&
           LAV_PUSH(knowledge->arena, &knowledge->relations, tuples);
}

static bool take_body(Reader *reader, LavKnowledgeList *list) {
    LavNamedKnowledge body = {.knowledge = lav_knowledge(reader->symbols)};
    uint64_t count;
    if (!take_name(reader, &body.name) || !take_number(&reader->rest, &count)) return false;
    for (; count; count--)
        if (!take_relation(reader, &body.knowledge)) return false;
    return LAV_PUSH(reader->symbols->arena, list, body);
}

static bool take_all(Reader *reader, LavKnowledgeList *list) {
    uint64_t count;
    if (!take_symbols(reader) || !take_number(&reader->rest, &count)) return false;
    for (; count; count--)
        if (!take_body(reader, list)) return false;
    return !reader->rest.length && !lav_arena_failed(reader->symbols->arena);
}

/* Leaves what lies between the version and the hash. */
static bool take_envelope(LavStr *rest, uint64_t version) {
    uint64_t hash, format, its_version;
    if (rest->length < sizeof hash) return false;
    rest->length -= sizeof hash;
    memcpy(&hash, rest->data + rest->length, sizeof hash);
    return hash == lav_hash(0, *rest) && take_number(rest, &format) && format == FORMAT &&
           take_number(rest, &its_version) && its_version == version;
}

bool lav_knowledge_unpack(LavSymbols *symbols, LavStr bytes, uint64_t version, LavKnowledgeList *out) {
    Reader reader = {.symbols = symbols, .rest = bytes};
    LavKnowledgeList list = {0};
    bool is_sound = take_envelope(&reader.rest, version) && take_all(&reader, &list);
    free(reader.by_number.items);
    *out = is_sound ? list : (LavKnowledgeList){0};
    return is_sound;
}
