#include "engine/format/writer.h"

#include "engine/format/crew.h"

enum { PIECE_SIZE = 1 << 16, PIECES_WORTH_A_CREW = 4 };

struct LavEncoder {
    const LavWriter *writer;
    LavRows *rows;
    LavOutput output;
    bool has_begun, is_over;
};

/* No standard gives ASK a form in CSV or TSV. A bare word is the easiest for a script to test. */
static LavStatus write_word(LavOutput *output, LavError **err) {
    (void)err;
    lav_buf_add(&output->text, output->rows->cells[0].text);
    lav_buf_putc(&output->text, '\n');
    return LAV_OK;
}

static const LavWriter word = {.row = write_word};

/* By format and LavRowsKind. */
static const LavWriter *const registry[][LAV_ROWS_GRAPH + 1] = {
    [LAV_FORMAT_TABLE] = {&lav_writer_table, &lav_writer_table, &word, &lav_writer_table},
    [LAV_FORMAT_CSV] = {&lav_writer_csv, &lav_writer_csv, &word, &lav_writer_csv},
    [LAV_FORMAT_TSV] = {&lav_writer_plain_tsv, &lav_writer_tsv, &word, &lav_writer_tsv},
    [LAV_FORMAT_JSON] = {&lav_writer_plain_json, &lav_writer_json, &lav_writer_json_boolean, &lav_writer_json},
    [LAV_FORMAT_JSONL] = {&lav_writer_jsonl, &lav_writer_jsonl, &lav_writer_json_boolean, &lav_writer_jsonl},
    [LAV_FORMAT_XML] = {NULL, &lav_writer_xml, &lav_writer_xml_boolean, &lav_writer_xml},
    [LAV_FORMAT_NTRIPLES] = {[LAV_ROWS_GRAPH] = &lav_writer_ntriples},
    [LAV_FORMAT_NQUADS] = {[LAV_ROWS_GRAPH] = &lav_writer_nquads},
    [LAV_FORMAT_TURTLE] = {[LAV_ROWS_GRAPH] = &lav_writer_turtle},
    [LAV_FORMAT_TRIG] = {[LAV_ROWS_GRAPH] = &lav_writer_trig},
    [LAV_FORMAT_RDFXML] = {[LAV_ROWS_GRAPH] = &lav_writer_rdfxml},
    [LAV_FORMAT_EXCEL] = {&lav_writer_excel, &lav_writer_excel, &lav_writer_excel, &lav_writer_excel},
    [LAV_FORMAT_PARQUET] = {&lav_writer_parquet, &lav_writer_parquet, &lav_writer_parquet, &lav_writer_parquet},
};

LavStatus lav_find_writer(const LavRows *rows, LavFormat format, const LavWriter **out, LavError **err) {
    if ((*out = (size_t)format < LAV_COUNT(registry) ? registry[format][rows->kind] : NULL)) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Use table, csv, tsv, json or jsonl.",
                    "these rows cannot be written in that format");
}

LavStatus lav_output_status(const LavOutput *output, LavError **err) {
    LAV_TRY(lav_arena_status(output->arena, err));
    return output->text.failed ? lav_fail_nomem(err) : lav_arena_status(output->scratch, err);
}

/* Piece by piece */

static LavStatus new_encoder(LavRows *rows, const LavWriter *writer, LavEncoder **out, LavError **err) {
    LavArena *arena = lav_arena_new(), *scratch = lav_arena_new();
    *out = arena && scratch ? LAV_NEW(arena, LavEncoder) : NULL;
    LavStatus st = !*out ? lav_fail_nomem(err) : writer->recast ? writer->recast(arena, &rows, err) : LAV_OK;
    if (st != LAV_OK) {
        *out = NULL;
        lav_arena_free(scratch);
        lav_arena_free(arena);
        return st;
    }
    **out = (LavEncoder){writer, rows, .output = {.rows = rows, .arena = arena, .scratch = scratch}};
    return LAV_OK;
}

LavStatus lav_encoder_new(LavRows *rows, LavFormat format, LavEncoder **out, LavError **err) {
    const LavWriter *writer;
    if (err) *err = NULL;
    *out = NULL;
    LAV_TRY(lav_find_writer(rows, format, &writer, err));
    return new_encoder(rows, writer, out, err);
}

/* A piece ends after a whole row, so an early failure gives none. */
static LavStatus make_piece(LavEncoder *encoder, LavError **err) {
    const LavWriter *writer = encoder->writer;
    LavOutput *output = &encoder->output;
    output->text.length = 0;
    if (!encoder->has_begun && writer->begin) writer->begin(output);
    encoder->has_begun = true;
    LAV_TRY(lav_arena_status(output->arena, err));
    while (!encoder->is_over) {
        bool found = false;
        LAV_TRY(encoder->rows->next(encoder->rows, &found, err));
        encoder->is_over = !found;
        if (found) LAV_TRY(writer->row(output, err));
        if (!found && writer->end) writer->end(output);
        output->count += found;
        if (output->text.length >= PIECE_SIZE) break;
    }
    return lav_output_status(output, err);
}

LavStatus lav_encoder_next(LavEncoder *encoder, const char **text, size_t *length, bool *last, LavError **err) {
    if (err) *err = NULL;
    LavStatus st = make_piece(encoder, err);
    *text = lav_or_empty(encoder->output.text.data);
    *length = st == LAV_OK ? encoder->output.text.length : 0;
    *last = st == LAV_OK && encoder->is_over;
    return st;
}

void lav_encoder_free(LavEncoder *encoder) {
    if (!encoder) return;
    lav_buf_free(&encoder->output.text);
    lav_arena_free(encoder->output.scratch);
    lav_arena_free(encoder->output.arena);
}

/* Into a file */

LavStatus lav_text_flush(LavBuf *text, FILE *file, LavError **err) {
    if (text->failed) return lav_fail_nomem(err);
    bool written = !text->length || fwrite(text->data, 1, text->length, file) == text->length;
    text->length = 0;
    return written && fflush(file) == 0 ? LAV_OK : lav_fail_errno(err, "write the output", NULL);
}

LavStatus lav_rows_write(LavRows *rows, LavFormat format, FILE *out, LavError **err) {
    const LavWriter *writer;
    if (err) *err = NULL;
    LAV_TRY(lav_find_writer(rows, format, &writer, err));
    return lav_rows_write_with(rows, writer, out, err);
}

static LavStatus finish_with_crew(LavEncoder *encoder, FILE *out, LavError **err) {
    LavOutput *output = &encoder->output;
    LAV_TRY(lav_crew_write(encoder->rows, encoder->writer, out, &output->count, err));
    if (encoder->writer->end) encoder->writer->end(output);
    return lav_text_flush(&output->text, out, err);
}

static LavStatus write_pieces(LavEncoder *encoder, FILE *out, LavError **err) {
    for (uint64_t pieces = 0; !encoder->is_over; pieces++) {
        if (pieces == PIECES_WORTH_A_CREW && lav_crew_suits(encoder->rows, encoder->writer))
            return finish_with_crew(encoder, out, err);
        LAV_TRY(make_piece(encoder, err));
        LAV_TRY(lav_text_flush(&encoder->output.text, out, err));
    }
    return LAV_OK;
}

LavStatus lav_rows_write_with(LavRows *rows, const LavWriter *writer, FILE *out, LavError **err) {
    LavEncoder *encoder;
    LavStatus st = new_encoder(rows, writer, &encoder, err);
    if (st == LAV_OK) st = write_pieces(encoder, out, err);
    lav_encoder_free(encoder);
    return st;
}
