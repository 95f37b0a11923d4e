/* The graphs of MDM's own scenarios, which are read from the shared data if it is there. */
#include "base/file.h"
#include "unit/catalog/describe.h"

typedef struct {
    const char *wrong, *right;
} Mend;

typedef struct {
    const char *name;
    size_t concepts, wrappers;
    const char *faults[2]; /* that its slips raise */
    Mend mends[2];
} Scenario;

static const Scenario scenarios[] = {
    {"Cyclic_AB-BA", .concepts = 2, .wrappers = 2},
    {"Cyclic_AB-BC-CA", .concepts = 3, .wrappers = 4},
    {"Acyclic_AB-BC",
     3,
     5,
     {"the attribute w1_a is linked to two features", "the attribute w4_a is linked to two features"},
     {{"w1_a owl:sameAs s:b", "w1_b owl:sameAs s:b"}, {"w4_a owl:sameAs s:b", "w4_b owl:sameAs s:b"}}},
    {"InfSyst_SUPERSEDE",
     6,
     3,
     {"duv:UserFeedback is typed as a feature"},
     {{"UserFeedback rdf:type G:Feature", "UserFeedback rdf:type G:Concept"}}},
    {"SUPERSEDE_Specializations", 5, 3, {"sup:Wrapper_3 has no attribute for sc:name"}, {{"12,14,15", "12,15"}}},
};

typedef struct {
    const char *folder;
    const Mend *mends; /* NULL to keep the slips */
} Conversion;

static LavTexts lines_of(Conversion from, const char *file) {
    const char *text = read_text(lav_path_join(arena, from.folder, file));
    for (size_t i = 0; from.mends && i < LAV_COUNT(scenarios->mends) && from.mends[i].wrong; i++) {
        Mend mend = from.mends[i];
        const char *at = strstr(text, mend.wrong);
        if (at) text = lav_format(arena, "%.*s%s%s", (int)(at - text), text, mend.right, at + strlen(mend.wrong));
    }
    LavTexts lines = {0};
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        LAV_PUSH(arena, &lines, lav_str_copy(arena, lav_str_trim((LavStr){text, length})).data);
    }
    return lines;
}

static void write_triple(LavBuf *out, const char *line) {
    if (!*line || *line == '#') return;
    for (; *line; line++) lav_buf_printf(out, "%s%c", *line == '/' ? "\\" : "", *line);
    lav_buf_puts(out, " .\n");
}

static LavBuf as_turtle(Conversion from, const char *file) {
    LavBuf out = {0};
    LavTexts prefixes = lines_of(from, "prefixes.txt"), triples = lines_of(from, file);
    LAV_EACH (line, prefixes) {
        int name = (int)strcspn(line, " ");
        if (name) lav_buf_printf(&out, "@prefix %.*s: <%s> .\n", name, line, line + name + 1);
    }
    LAV_EACH (line, triples) write_triple(&out, line);
    return out;
}

/* A mapping is "wrapper-1,2,3", which counts the lines of the global graph. */
static void convert(Conversion from) {
    LavBuf metamodel = as_turtle(from, "metamodel.txt"), global = as_turtle(from, "global_graph.txt");
    LavBuf wrappers = as_turtle(from, "source_graph.txt");
    LavTexts mappings = lines_of(from, "mappings.txt"), triples = lines_of(from, "global_graph.txt");
    LAV_EACH (line, mappings) {
        char *at = strchr(line, '-');
        if (!at) continue;
        lav_buf_printf(&wrappers, "%.*s {\n", (int)(at - line), line);
        while (*at) {
            size_t number = strtoul(at + 1, &at, 10);
            ck_assert(number >= 1 && number <= triples.count);
            write_triple(&wrappers, triples.items[number - 1]);
        }
        lav_buf_puts(&wrappers, "}\n");
    }
    unit_write("ontologies/metamodel.ttl", lav_buf_finish(&metamodel, arena));
    unit_write("ontologies/global.ttl", lav_buf_finish(&global, arena));
    unit_write("wrappers/all.trig", lav_buf_finish(&wrappers, arena));
}

static size_t count_errors(const char *text) {
    size_t count = 0;
    for (; (text = strstr(text, "error: ")); text++) count++;
    return count;
}

START_TEST(a_scenario_has_only_its_known_slips) {
    const Scenario *scenario = &scenarios[_i];
    const char *wanted = unit_shared(lav_format(arena, "data/mdm-scenarios/%s", scenario->name)), *folder;
    if (lav_path_resolve(arena, wanted, &folder, NULL) != LAV_OK) {
        printf("skipped a scenario of MDM: there is no folder %s\n", wanted);
        fflush(stdout);
        return;
    }
    convert((Conversion){folder, NULL});
    const char *said = complaints(".");
    size_t slips = 0;
    for (; slips < LAV_COUNT(scenario->faults) && scenario->faults[slips]; slips++)
        ck_assert_contains(said, scenario->faults[slips]);
    ck_assert_msg(count_errors(said) == slips, "%s", said);

    convert((Conversion){folder, scenario->mends});
    const LavModel *model = open_model(".");
    ck_assert_uint_eq(model->concepts.count, scenario->concepts);
    ck_assert_uint_eq(model->wrappers.count, scenario->wrappers);
}
END_TEST

void add_mdm_tests(Suite *suite) {
    tcase_add_loop_test(unit_case(suite, "mdm"), a_scenario_has_only_its_known_slips, 0, LAV_COUNT(scenarios));
}
