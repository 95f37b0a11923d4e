/* A result format is one writer, and one row of the registry in writer.c. */
#ifndef LAV_ENGINE_FORMAT_WRITER_H
#define LAV_ENGINE_FORMAT_WRITER_H

#include "engine/format/rows.h"

typedef struct {
    const LavRows *rows;
    LavBuf text;       /* not yet in the file */
    uint64_t count;    /* the rows before the current one */
    LavArena *arena;   /* lasts as long as the output */
    LavArena *scratch; /* a writer resets it when it likes */
    void *state;       /* the writer's own */
} LavOutput;

/* Writers only append to the text. Lack of memory shows there or in the arenas. */
typedef struct {
    /* Puts other rows in the place of those given, which is what the rest then writes. May be NULL. */
    LavStatus (*recast)(LavArena *arena, LavRows **rows, LavError **err);
    void (*begin)(LavOutput *output); /* may be NULL */
    LavStatus (*row)(LavOutput *output, LavError **err);
    void (*end)(LavOutput *output); /* may be NULL */
    bool has_independent_rows;      /* a row's text depends on no other row, though it may on their count */
} LavWriter;

extern const LavWriter lav_writer_table, lav_writer_csv, lav_writer_tsv, lav_writer_plain_tsv, lav_writer_json,
    lav_writer_json_boolean, lav_writer_plain_json, lav_writer_jsonl, lav_writer_xml, lav_writer_xml_boolean,
    lav_writer_ntriples, lav_writer_nquads, lav_writer_turtle, lav_writer_trig, lav_writer_rdfxml, lav_writer_excel,
    lav_writer_parquet;

LavStatus lav_find_writer(const LavRows *rows, LavFormat format, const LavWriter **out, LavError **err);
LavStatus lav_rows_write_with(LavRows *rows, const LavWriter *writer, FILE *out, LavError **err);

/* Fails if memory has run out. */
LavStatus lav_output_status(const LavOutput *output, LavError **err);

/* Whether the current row of a graph can be written as RDF. */
LavStatus lav_check_statement(const LavOutput *output, LavError **err);

bool lav_is_json_number(LavStr rest);
/* As a plain JSON value, and as an array of those. They reset `scratch` when they like. */
void lav_write_plain_value(LavBuf *out, LavArena *scratch, LavTerm term);
void lav_write_list(LavBuf *out, LavArena *scratch, LavCell list);

/* Moves the text into the file, and flushes that. */
LavStatus lav_text_flush(LavBuf *text, FILE *file, LavError **err);

/* What a byte is written as, or NULL for itself. */
typedef const char *const LavEscapes[256];

static inline void lav_add_escaped(LavBuf *out, LavStr text, LavEscapes escapes) {
    size_t start = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char *escape = escapes[(unsigned char)text.data[i]];
        if (!escape) continue;
        lav_buf_add(out, (LavStr){text.data + start, i - start});
        lav_buf_puts(out, escape);
        start = i + 1;
    }
    if (start < text.length) lav_buf_add(out, (LavStr){text.data + start, text.length - start});
}

#endif
