/* Which fields a release neither reads nor ignores. */
#include "engine/load/unread.h"
#include "api/workspace.h"
#include "engine/load/records.h"
#include "unit/check/cases.h"

#define PATH(name, path) "; S:hasAttribute [ lav:name '" name "' ; lav:path \"" path "\" ]"

/* The wrapper reads `id`, and has the `rest` too. */
static LavUnread unread_of(const char *file, const char *text, const char *rest) {
    unit_write("ontologies/g.ttl", PREFIX "ex:C a G:Concept ; G:hasFeature ex:id .");
    unit_write(lav_format(arena, "wrappers/%s", file), text);
    unit_write("wrappers/w.trig", lav_format(arena,
                                             PREFIX "ex:a a S:Wrapper ; lav:source 's' ; lav:location '%s' ;"
                                                    "S:hasAttribute [ lav:name 'id' ; owl:sameAs ex:id ] %s .",
                                             file, rest));
    LavWorkspace *workspace;
    LavRecordsJob job = {0};
    LavRecords records;
    LavUnread unread;
    LavError *err = NULL;
    ck_assert_ok(lav_workspace_open(unit_path("wrappers"), NULL, &workspace, &err), err);
    ck_assert_ok(lav_workspace_model(workspace, &job.model, &err), err);
    job.wrapper = job.model->wrappers.items[0];
    ck_assert_ok(lav_records_find(arena, &job, &records, &err), err);
    ck_assert_ok(lav_unread_in(arena, job.wrapper, NULL, records.documents.items, NULL, &unread, &err), err);
    lav_workspace_free(workspace);
    return unread;
}

static const struct {
    const char *file, *text, *rest, *unread;
} cases[] = {
    {"d.csv", "ID, Name ,a.b,a/c,a\n1,2,3,4,5\n", "; lav:ignores 'name', 'A'", "a.b, a/c"},
    {"d", "id,Name\n1,2\n", "; lav:ignores 'NAME'", "none"},
    {"d", "[{\"id\":1,\"Name\":2}]", "; lav:ignores 'name'", "Name"},
    {"d.csv", "id,2020,2021,note\n1,2,3,4\n", "; lav:unpivot '[0-9]+'" PATH("v", "@"), "note"},
    {"d.json", "[{\"id\":1,\"t\":{\"de\":{\"x\":1}},\"tt\":2},{\"id\":2,\"u\":[{\"x\":1}]}]", "; lav:ignores ('t' 'u')",
     "tt"},
    {"d.json", "[{\"id\":1,\"c\":{\"CHF\":{\"name\":1,\"sign\":2},\"EUR\":{\"name\":1,\"sign\":2}}}]",
     PATH("n", "c.*.name"), "c.*.sign"},
    {"d.json", "[{\"id\":1,\"c\":{\"CHF\":{\"name\":1,\"sign\":2}}}]", PATH("n", "c.*.~") "; lav:ignores 'c.*.sign'",
     "c.*.name"},
    {"d.json", "[{\"id\":1,\"c\":{\"CHF\":{\"name\":1,\"sign\":2}}}]", PATH("n", "c.*.~") "; lav:ignores 'c'", "none"},
    {"d.json", "[{\"id\":1,\"t\":[{\"n\":1,\"boss\":{\"n\":2}}],\"tags\":[1],\"at\":null}]",
     PATH("n", "t[*].n") PATH("g", "tags[0]") PATH("c", "at.city"), "t[*].boss.n"},
    {"d.json", "[{\"id\":1,\"a.b\":1,\"p\":{\"q\":{\"z\":1,\"y\":2}},\"x y\":3}]", PATH("n", "a.b") PATH("z", "@..z"),
     "p.q.y, x y"},
    {"d.json", "{\"r\":[{\"id\":1,\"k\":2,\"kids\":[{\"n\":1,\"age\":2}]}]}",
     "; lav:records '$.r[*]' . ex:b a S:Wrapper ; lav:source 's' ; lav:location 'd.json' ; lav:records "
     "'$.r[*].kids[*]' ;"
     "S:hasAttribute [ lav:name 'n' ; owl:sameAs ex:id ]" PATH("k", "^.k"),
     "kids[*].age"},
    {"d.xml", "<r><p k='1' j='2'><id>1</id><b><f>1</f><g>2</g></b><t l='x'>a<i>b</i></t><m><n>1</n></m></p></r>",
     PATH("k", "@k") PATH("f", "b/f[1]") PATH("t", "t[@l != 'x]']") "; lav:ignores 'm'", "@j, b/g"},
    {"d.xml", "<r><p><id>1</id><a>1</a><b>2</b><c><d>1</d></c><e>1</e></p></r>",
     PATH("k", "concat(a, ' e ', b)") PATH("d", ".//d") PATH("n", "~"), "e"},
};

START_TEST(paths_cover_fields_as_their_format_has_it) {
    LavUnread unread = unread_of(cases[_i].file, cases[_i].text, cases[_i].rest);
    ck_assert_str_eq(lav_list_fields(arena, unread.paths), cases[_i].unread);
    ck_assert(!unread.is_partial);

    const char *rest = cases[_i].rest;
    LAV_EACH (path, unread.paths) rest = lav_format(arena, "; lav:ignores \"%s\" %s", path, rest);
    ck_assert_uint_eq(unread_of(cases[_i].file, cases[_i].text, rest).paths.count, 0);
}
END_TEST

START_TEST(a_key_on_line_50000_counts) {
    LavBuf text = {0};
    for (int i = 1; i < 50000; i++) lav_buf_puts(&text, "{\"id\":1}\n");
    lav_buf_puts(&text, "{\"id\":1,\"late\":2}\n");
    ck_assert_str_eq(lav_list_fields(arena, unread_of("d.jsonl", lav_buf_finish(&text, arena), "").paths), "late");
}
END_TEST

START_TEST(endless_keys_are_sampled_and_that_is_said) {
    LavBuf text = {0};
    for (int i = 0; i < 21000; i++) lav_buf_printf(&text, "{\"id\":1,\"new\":1,\"by\":{\"k%d\":1}}\n", i);
    LavUnread unread = unread_of("d.jsonl", lav_buf_finish(&text, arena), "; lav:ignores 'by'");
    ck_assert_str_eq(lav_list_fields(arena, unread.paths), "new");
    ck_assert(unread.is_partial);
}
END_TEST

void add_unread_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "unread");
    tcase_add_loop_test(tests, paths_cover_fields_as_their_format_has_it, 0, LAV_COUNT(cases));
    tcase_add_test(tests, a_key_on_line_50000_counts);
    tcase_add_test(tests, endless_keys_are_sampled_and_that_is_said);
}
