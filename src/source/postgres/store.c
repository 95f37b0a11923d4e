#include "source/postgres/store.h"

#include <limits.h>

#include "base/map.h"
#include "source/input.h"

enum { CHUNK = 1 << 16 };

/* Of a table only the columns that are read leave the server. A selection without fields stands for all of them. */
void lav_choose_columns(const LavFetchJob *job, bool is_table, LavPgRelation *relation) {
    bool wants_all = !is_table;
    LAV_EACH (outlook, job->outlooks) {
        if (!outlook.is_served) continue;
        wants_all |= !outlook.selection->fields.count;
        LAV_EACH (field, outlook.selection->fields) {
            LavColumnSearch search = lav_pg_column(relation, field.path);
            if (search.count) relation->columns.items[search.column].is_fetched = true;
        }
    }
    for (size_t i = 0; wants_all && i < relation->columns.count; i++) relation->columns.items[i].is_fetched = true;
    /* A row of no cells would leave no trace. */
    LAV_EACH (column, relation->columns) relation->is_fetched |= column.is_fetched;
    if (!relation->is_fetched && relation->columns.count)
        relation->columns.items[0].is_fetched = relation->is_fetched = true;
}

void lav_store_layout(LavBuf *out, LavPgLayout *layout) {
    LavBuf coded = {0};
    lav_pg_layout_code(&(LavCoder){.out = &coded}, layout);
    lav_code_word(&(LavCoder){.out = out}, coded.length);
    lav_buf_add(out, lav_buf_str(&coded));
    out->failed |= coded.failed;
    lav_buf_free(&coded);
}

static LavStatus flush(const LavFetchJob *job, LavBuf *pending, LavError **err) {
    LAV_TRY(lav_check_interrupt(job->monitor, err));
    LAV_TRY(pending->failed ? lav_fail_nomem(err) : lav_copy_write(job->copy, lav_buf_str(pending), err));
    pending->length = 0;
    return LAV_OK;
}

LavStatus lav_store_cell(const LavFetchJob *job, LavBuf *pending, const char *column, LavStr text, LavError **err) {
    if (text.length > LAV_LONGEST_TEXT)
        return lav_fail_fetch(job, err, job->shown, "Leave it out, or shorten it in a SELECT.",
                              "a value of %s is longer than %d MB", column, LAV_LONGEST_TEXT_MB);
    size_t size = text.data ? text.length + 1 : 0;
    for (int byte = 0; byte < LAV_CELL_PREFIX; byte++) lav_buf_putc(pending, (char)(size >> (CHAR_BIT * byte)));
    lav_buf_add(pending, text);
    return pending->length < CHUNK ? LAV_OK : flush(job, pending, err);
}

static uint64_t recipe_of(const LavFetchJob *job) {
    uint64_t hash = 0;
    LAV_EACH (outlook, job->outlooks) {
        hash = lav_hash(hash, lav_str(outlook.selection->records));
        LAV_EACH (field, outlook.selection->fields)
            if (outlook.is_served) hash = lav_hash(hash, lav_str(field.path));
    }
    return hash;
}

LavStatus lav_store_end(LavFetchJob *job, LavBuf *pending, LavError **err) {
    LAV_TRY(flush(job, pending, err));
    job->copy->recipe = recipe_of(job);
    job->is_well_formed = true;
    LavDocument document = {.location = job->shown, .file = "", .format = LAV_POSTGRES_FORMAT};
    return lav_copy_add(job->copy, (LavPart){.document = document}, err);
}

bool lav_store_matches(const LavFetchJob *job, const LavCopy *copy) {
    return copy->recipe == recipe_of(job);
}

LavStatus lav_fail_several_tables(const LavFetchJob *job, LavTexts tables, LavWhere where, LavError **err) {
    LavBuf names = {0};
    LAV_EACH (table, tables) lav_buf_printf(&names, "%s%s", table_index ? ", " : "the tables ", table);
    LavStatus st = lav_fail(err, LAV_ERR_MAPPING, where, "Name a table, or give a SELECT, with lav:records.",
                            "%s has %s", job->shown, tables.count ? lav_buf_str(&names).data : "no tables");
    lav_buf_free(&names);
    return st;
}
