/* The formats that have a reader. */
#include "base/ascii.h"
#include "source/reader.h"

/* In the order in which they try to recognise a document. */
static const LavReader *const readers[] = {&lav_reader_sqlite, &lav_reader_parquet, &lav_reader_xlsx,
                                           &lav_reader_arff,   &lav_reader_jsonl,   &lav_reader_json,
                                           &lav_reader_xml,    &lav_reader_csv,     &lav_reader_tsv};

const LavReader *lav_reader_named(const char *name) {
    if (lav_same_text(name, *lav_reader_postgres.names)) return &lav_reader_postgres;
    for (size_t i = 0; i < LAV_COUNT(readers); i++)
        for (const char *const *known = readers[i]->names; *known; known++)
            if (lav_ascii_equal_in_any_case(lav_str(name), lav_str(*known))) return readers[i];
    return NULL;
}

const LavReader *lav_reader_recognising(LavStr start) {
    for (size_t i = 0; i < LAV_COUNT(readers); i++)
        if (readers[i]->recognises && readers[i]->recognises(start)) return readers[i];
    return &lav_reader_csv;
}

LavStatus lav_fail_format(const LavSelection *selection, LavError **err) {
    return lav_fail(err, LAV_ERR_UNSUPPORTED, selection->where,
                    "The formats are csv, tsv, xlsx, arff, json, jsonl, xml, parquet, sqlite and rdf.",
                    "the format \"%s\" is unknown or not supported yet", selection->format);
}
