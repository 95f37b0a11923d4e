#include "plans.h"

LavBuilder builder;

static LavStoredColumn columns[] = {
    [ID] = {"id", {.complete = true, .domain = {.kind = LAV_DOMAIN_INTEGER}}},
    [PRICE] = {"price", {.domain = {LAV_DOMAIN_EXACT, .whole = 3, .scale = 2}}},
    [FINE] = {"fine", {.domain = {LAV_DOMAIN_EXACT, .whole = 1, .scale = 30}}},
    [WEIGHT] = {"weight", {.domain = {.kind = LAV_DOMAIN_REAL}}},
    [ODD] = {"odd", {.domain = {LAV_DOMAIN_REAL, .odd = true}}},
    [NAME] = {"name", {.domain = {.kind = LAV_DOMAIN_TEXT}}},
    [RAW] = {"raw", {.domain = {LAV_DOMAIN_TEXT, .odd = true}}},
    [TERM] = {"term", {.domain = {.kind = LAV_DOMAIN_BYTES}}},
    [BORN] = {"born", {.domain = {.kind = LAV_DOMAIN_DATE}}},
    [ANYTHING] = {.name = "anything"},
};
static const LavStoredTable table = {
    .name = "things", .columns = {.items = columns, .count = LAV_COUNT(columns)}, .spelling = "shop.things"};

static void start_building(void) {
    builder = (LavBuilder){.arena = arena};
}

TCase *plan_case(Suite *suite, const char *name) {
    TCase *tests = unit_case(suite, name);
    tcase_add_checked_fixture(tests, start_building, NULL);
    return tests;
}

LavScalars kept(LavScalars scalars) {
    LavScalars copy = {0};
    LAV_EACH (scalar, scalars) LAV_PUSH(arena, &copy, scalar);
    return copy;
}

const LavScalar *text(const char *string) {
    return lav_constant(&builder, (LavValue){LAV_VALUE_TEXT, .bytes = lav_str(string)});
}

const LavScalar *real(double number) {
    return lav_constant(&builder, (LavValue){LAV_VALUE_REAL, .real = number});
}

const LavScalar *integer(int64_t number) {
    return lav_integer(&builder, number);
}

const LavScalar *exists(const LavRel *rel) {
    return lav_scalar(&builder, (LavScalar){.kind = LAV_SCALAR_EXISTS, .rel = rel});
}

const LavRel *scan(void) {
    LavRel rel = {.kind = LAV_REL_SCAN, .table = &table};
    for (size_t i = 0; i < LAV_COUNT(columns); i++) lav_scan_field(&builder, &rel, i);
    return lav_rel(&builder, rel);
}

const LavScalar *at(const LavRel *rel, size_t index) {
    return rel->defs.items[index].column;
}

const LavRel *where(const LavRel *input, const LavScalar *condition) {
    return lav_rel_filter(&builder, input, condition);
}

const LavRel *order(const LavRel *input, LavScalars keys) {
    return lav_rel_over(&builder, (LavRel){.kind = LAV_REL_ORDER, .scalars = keys}, input);
}

const LavRel *define(LavRel rel, const LavRel *input, LavScalars values) {
    LAV_EACH (value, values) lav_define(&builder, &rel.defs, "x", value);
    return lav_rel_over(&builder, rel, input);
}

const LavRel *project(const LavRel *input, LavScalars values) {
    return define((LavRel){.kind = LAV_REL_PROJECT}, input, values);
}

const LavRel *combine(LavRelKind kind, LavRels inputs) {
    LavRel rel = {.kind = kind};
    LAV_EACH (input, inputs) LAV_PUSH(arena, &rel.inputs, input);
    for (size_t i = 0; !lav_rel_shows_inputs(&rel) && i < inputs.items[0]->defs.count; i++)
        lav_define(&builder, &rel.defs, "x", NULL);
    return lav_rel(&builder, rel);
}

const LavRel *recursion(size_t steps) {
    LavRels branches = {0};
    LAV_PUSH(arena, &branches, project(scan(), SCALARS(integer(1))));
    while (steps--) {
        LavRel previous = {.kind = LAV_REL_PREVIOUS};
        const LavScalar *reached = lav_define(&builder, &previous.defs, "x", NULL);
        const LavRel *t = scan(), *both = COMBINE(JOIN, lav_rel(&builder, previous), t);
        LAV_PUSH(arena, &branches, project(where(both, APPLY(EQUAL, reached, at(t, ID))), SCALARS(at(t, PRICE))));
    }
    return combine(LAV_REL_RECURSIVE, branches);
}

const char *domain_text(LavDomain domain) {
    static const char *const names[] = {"mixed", "null", "integer", "exact", "real", "text", "bytes", "date", "time"};
    if (domain.kind == LAV_DOMAIN_EXACT) return lav_format(arena, "exact %d.%d", domain.whole, domain.scale);
    return lav_format(arena, "%s%s", domain.odd ? "odd " : "", names[domain.kind]);
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("dialect");
    add_domain_tests(suite);
    add_ability_tests(suite);
    add_writer_tests(suite);
    return suite;
}
