#include "unit/ucq/suite.h"

static char *output;
static size_t output_size;

FILE *open_output(void) {
    FILE *out = open_memstream(&output, &output_size);
    ck_assert_ptr_nonnull(out);
    return out;
}

const char *close_output(FILE *out) {
    ck_assert_int_eq(fclose(out), 0);
    const char *text = lav_strdup(arena, output);
    free(output);
    return text;
}

const char *use_chain(int concepts, int wrappers_each) {
    LavBuf ontology = {0}, wrappers = {0}, walk = {0};
    for (int c = 0; c < concepts; c++) {
        lav_buf_printf(&ontology, ":C%d a G:Concept ; G:hasFeature :id%d, :value%d .\n", c, c, c);
        lav_buf_printf(&ontology, ":id%d rdfs:subClassOf sc:identifier .\n", c);
        if (c) lav_buf_printf(&ontology, ":C%d :next :C%d .\n", c - 1, c);
        lav_buf_printf(&walk, "%sC%d(value%d)", c ? " -next-> " : "", c, c);
        const char *next = c + 1 < concepts ? lav_format(arena, "id%d", c + 1) : "";
        for (int w = 0; w < wrappers_each; w++) lav_buf_printf(&wrappers, "w%d_%d id%d value%d %s\n", c, w, c, c, next);
    }
    use_workspace(lav_buf_finish(&ontology, arena), lav_buf_finish(&wrappers, arena));
    return lav_buf_finish(&walk, arena);
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("ucq");
    add_hitting_tests(suite);
    add_cover_tests(suite);
    add_explanation_tests(suite);
    return suite;
}
