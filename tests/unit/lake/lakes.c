#include "unit/lake/lakes.h"

#include "base/buf.h"
#include "sketch/mix.h"

void write_table(const char *name, uint64_t seed, unsigned rows) {
    LavBuf text = {0};
    lav_buf_printf(&text, "name,code,size%c\n", (char)('a' + seed % 3));
    for (unsigned row = 0, id = lav_draw(&seed) % 30; row < rows; row++, id += 1 + lav_draw(&seed) % 2)
        lav_buf_printf(&text, "%clo%cmar %cen,k%u,%u\n", 'a' + id % 26, 'a' + id / 26 % 26, 'a' + id % 7, id,
                       id * id + (unsigned)(lav_draw(&seed) % 500));
    unit_write(name, lav_buf_finish(&text, arena));
}

LavLake *updated(LavUpdateOptions opts, LavLakeChanges *changes) {
    static const LavMonitor deaf;
    LavLake *lake = lav_memdup(arena, &(LavLake){.arena = arena, .monitor = &deaf}, sizeof *lake);
    LavError *err = NULL;
    ck_assert_ok(lav_lake_settle(arena, unit_path("lake"), NULL, &lake->place, &err), err);
    ck_assert_ok(lav_lake_update(lake, opts, changes ? changes : &(LavLakeChanges){0}, &err), err);
    return lake;
}

static const char *text_of(LavStatus *status, LavRows *rows) {
    static char room[1 << 16];
    FILE *out = fmemopen(memset(room, 0, sizeof room), sizeof room - 1, "w");
    if (*status == LAV_OK) *status = lav_rows_write(rows, LAV_FORMAT_CSV, out, NULL);
    lav_rows_free(rows);
    fclose(out);
    return *status == LAV_OK ? room : NULL;
}

const char *found_by(LavLake *lake, LavSearch search, LavStatus *status) {
    LavRows *rows;
    search.no_wordnet = !search.wordnet;
    *status = search.subject ? lav_lake_find(lake, &search, &rows, NULL) : lav_lake_topics(lake, NULL, &rows, NULL);
    return text_of(status, rows);
}

const char *all_found_for(LavLake *lake, const char *table) {
    const LavSearch searches[] = {
        {.kind = LAV_FIND_WORDS, .subject = "k12 aen sizeb"},
        {.kind = LAV_FIND_JOINABLE, .subject = table, .column = "code"},
        {.kind = LAV_FIND_JOINABLE, .subject = table, .column = "code", .threshold = 0.4, .exact = true},
        {.kind = LAV_FIND_SIMILAR, .subject = table, .column = "name"},
        {.kind = LAV_FIND_UNIONABLE, .subject = table},
        {.kind = LAV_FIND_CORRELATED, .subject = table, .column = "code", .target = "sizea"},
        {0},
    };
    LavBuf all = {0};
    for (size_t i = 0; i < LAV_COUNT(searches); i++) {
        LavStatus st;
        const char *found = found_by(lake, searches[i], &st);
        ck_assert_msg(found && strstr(found, ".csv"), "search %zu: status %d", i, st);
        lav_buf_puts(&all, found);
    }
    return lav_buf_finish(&all, arena);
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("lake");
    add_part_tests(suite);
    add_meaning_tests(suite);
    add_index_tests(suite);
    add_search_tests(suite);
    return suite;
}
