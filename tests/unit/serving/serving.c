#include "unit/serving/serving.h"

#define RELEASE(version, location, price_path)                                                                         \
    PREFIX "ex:books_v" version " a S:Wrapper ; lav:source 'books' ; lav:version '" version "' ;\n"                    \
           "  lav:location '" location "' ; S:hasAttribute [ lav:name 'isbn' ; owl:sameAs ex:isbn ],\n"                \
           "  [ lav:name 'price' ; owl:sameAs ex:price ; lav:path '" price_path "' ] .\n"

void write_shop(void) {
    unit_write("ontologies/shop.ttl", PREFIX "ex:Book a G:Concept ; G:hasFeature ex:isbn, ex:price .\n"
                                             "ex:isbn rdfs:subClassOf sc:identifier .\n"
                                             "ex:price rdfs:range xsd:integer .\n");
    unit_write("wrappers/1.trig", RELEASE("1", "1*.csv", "price"));
    unit_write("wrappers/1.csv", "isbn,price\na,5\nb,30\nc,200\nd,\n");
    unit_write("wrappers/2.trig", RELEASE("2", "2.csv", "cost"));
    unit_write("wrappers/2.csv", "isbn,cost\na,6\n");
}

LavWorkspace *open_shop(void) {
    LavWorkspace *workspace = NULL;
    LavError *err = NULL;
    ck_assert_ok(lav_workspace_open(unit_path("."), NULL, &workspace, &err), err);
    return workspace;
}

static void note(void *notes, const LavError *notice) {
    lav_buf_printf(notes, "!%s", lav_error_message(notice));
}

static LavStatus write_rows(LavRows *rows, LavBuf *out, LavError **err) {
    for (bool found;;) {
        LAV_TRY(lav_rows_next(rows, &found, err));
        if (!found) return LAV_OK;
        for (size_t i = 0; i < lav_rows_width(rows); i++) {
            LavStr text = {0};
            text.data = lav_rows_text(rows, i, &text.length);
            if (text.data) lav_buf_add(out, text);
            lav_buf_putc(out, i + 1 < lav_rows_width(rows) ? ',' : ' ');
        }
    }
}

LavStatus request(LavWorkspace *workspace, const char *text, Manner manner, LavBuf *out) {
    LavBuf notes = {0};
    LavWorkspace *handle = NULL;
    LavQuery *query = NULL;
    LavRows *rows = NULL;
    LavError *err = NULL;
    manner.handle.on_warning = note;
    manner.handle.context = &notes;
    LavStatus st = lav_workspace_share(workspace, &manner.handle, &handle, &err);
    if (st == LAV_OK) st = lav_query_new(handle, text, NULL, &manner.query, &query, &err);
    if (st == LAV_OK) st = lav_query_run(query, &rows, &err);
    if (st == LAV_OK) st = write_rows(rows, out, &err);
    if (err) note(&notes, err);
    lav_buf_add(out, lav_buf_str(&notes));
    out->failed |= notes.failed;
    lav_error_free(err);
    lav_rows_free(rows);
    lav_query_free(query);
    lav_workspace_free(handle);
    lav_buf_free(&notes);
    return st;
}

const char *ask_so(LavWorkspace *workspace, const char *text, Manner manner) {
    LavBuf reply = {0};
    request(workspace, text, manner, &reply);
    return lav_buf_finish(&reply, arena);
}

const char *ask(LavWorkspace *workspace, const char *text) {
    return ask_so(workspace, text, USUALLY);
}

Suite *unit_suite(void) {
    if (!lav_own_sqlite()) abort();
    Suite *suite = suite_create("serving");
    add_option_tests(suite);
    add_note_tests(suite);
    add_waiting_tests(suite);
    add_limit_tests(suite);
    return suite;
}
