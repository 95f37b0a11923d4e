/* Describing sources, their releases and wrappers. */
#include "api/show/page.h"
#include "base/file.h"
#include "catalog/frozen.h"
#include "source/stream/time.h"

static const char *signature(LavPage *page, const LavWrapper *wrapper) {
    LavBuf text = {0};
    lav_buf_printf(&text, "%s(", wrapper->id.name);
    LAV_EACH (attribute, wrapper->attributes)
        lav_buf_printf(&text, "%s%s", attribute_index ? ", " : "", attribute->name);
    lav_buf_putc(&text, ')');
    return lav_buf_finish(&text, page->arena);
}

/* Sources */

static const char *release_name(LavPage *page, const LavWrapper *wrapper) {
    return lav_format(page->arena, "release %s", wrapper->version);
}

static bool shares_release(const LavWrapper *wrapper) {
    LAV_EACH (other, wrapper->source->wrappers)
        if (other != wrapper && other->release == wrapper->release) return true;
    return false;
}

/* The attributes that fill `property` in one release; for a relation, a tick. */
static const char *matrix_cell(LavPage *page, LavSupplies supplies, size_t release, const LavName *property) {
    LavBuf names = {0};
    LAV_EACH (supply, supplies) {
        if (supply.wrapper->release != release || lav_supply_property(supply) != property) continue;
        if (!supply.attribute) return "✓";
        if (names.length) lav_buf_puts(&names, ", ");
        if (shares_release(supply.wrapper)) lav_buf_printf(&names, "%s.", supply.wrapper->id.name);
        lav_buf_puts(&names, supply.attribute->name);
    }
    return names.length || names.failed ? lav_buf_finish(&names, page->arena) : "-";
}

/* A row for each feature and relation that the source supplies, and a column for each release. */
static LavGrid release_matrix(LavPage *page, const LavSource *source) {
    LavSupplies supplies = {0};
    LAV_VEC(const LavName *) properties = {0};
    LAV_EACH (supply, page->subject->supplies) {
        if (supply.wrapper->source != source) continue;
        LAV_PUSH(page->arena, &supplies, supply);
        LAV_PUSH_NEW(page->arena, &properties, lav_supply_property(supply));
    }
    LavWrappers releases = {0}; /* the first wrapper of each */
    LAV_EACH (wrapper, source->wrappers)
        if (wrapper->release == releases.count) LAV_PUSH(page->arena, &releases, wrapper);

    LavGrid matrix = lav_grid(page->arena, 1 + releases.count);
    lav_grid_add(&matrix, LAV_STR("supplies"));
    LAV_EACH (first, releases) lav_grid_add(&matrix, lav_str(release_name(page, first)));
    LAV_EACH (property, properties) {
        lav_grid_add(&matrix, lav_str(lav_subject_name(page->subject, property->iri)));
        LAV_EACH (first, releases)
            lav_grid_add(&matrix, lav_str(matrix_cell(page, supplies, first->release, property)));
    }
    return matrix;
}

void lav_show_source(LavPage *page, const LavSource *source) {
    lav_page_section(page, "source", source->name);
    LAV_EACH (wrapper, source->wrappers) lav_page_fact(page, release_name(page, wrapper), signature(page, wrapper));
    LavGrid matrix = release_matrix(page, source);
    lav_page_end(page, &matrix);
}

/* Wrappers */

static const char *expression_text(LavPage *page, const LavWrapper *wrapper, const LavExpr *expr) {
    LavTexts names = lav_wrapper_variables(page->arena, wrapper);
    if (!expr || lav_arena_failed(page->arena)) return NULL;
    LavBuf text = {0};
    lav_expr_write(&text, expr, names.items, &page->subject->model->prefixes);
    return lav_buf_finish(&text, page->arena);
}

static const char *qualifier_step(LavArena *arena, const char *name, LavQualifier qualifier) {
    if (qualifier.constant) return lav_format(arena, "%s %s", name, qualifier.constant);
    return qualifier.attribute ? lav_format(arena, "%s ?%s", name, qualifier.attribute->name) : NULL;
}

static const char *recoding_step(LavArena *arena, const LavAttribute *attribute) {
    if (attribute->recode_file) return lav_format(arena, "recode by %s", lav_path_base(attribute->recode_file));
    LavBuf text = {0};
    LAV_EACH (pair, attribute->recode)
        lav_buf_printf(&text, "%s%.*s → %.*s", pair_index ? ", " : "recode ", LAV_STR_ARGS(pair.from),
                       LAV_STR_ARGS(pair.to));
    return attribute->recode.count ? lav_buf_finish(&text, arena) : NULL;
}

static const char *date_step(LavArena *arena, const LavAttribute *attribute) {
    LavBuf text = {0};
    LAV_EACH (format, attribute->date_formats)
        lav_buf_printf(&text, "%s%s", format_index ? " or " : "read as ", format);
    return attribute->date_formats.count ? lav_buf_finish(&text, arena) : NULL;
}

static const char *mark_name(char mark) {
    return mark == ',' ? "decimal comma" : "decimal point";
}

LavTexts lav_list_steps(LavPage *page, const LavWrapper *wrapper, const LavAttribute *attribute) {
    LavArena *arena = page->arena;
    const char *possible[] = {
        attribute->split.length ? lav_format(arena, "split at \"%.*s\"", LAV_STR_ARGS(attribute->split)) : NULL,
        recoding_step(arena, attribute),
        expression_text(page, wrapper, attribute->expr),
        date_step(arena, attribute),
        attribute->decimal_mark ? mark_name(attribute->decimal_mark) : NULL,
        qualifier_step(arena, "language", attribute->language),
        qualifier_step(arena, "datatype", attribute->datatype),
        attribute->local_in ? "local id" : NULL};
    LavTexts steps = {0};
    for (size_t i = 0; i < LAV_COUNT(possible); i++)
        if (possible[i]) LAV_PUSH(arena, &steps, possible[i]);
    return steps;
}

const char *lav_show_steps(LavPage *page, const LavWrapper *wrapper, const LavAttribute *attribute) {
    LavBuf text = {0};
    LavTexts steps = lav_list_steps(page, wrapper, attribute);
    LAV_EACH (step, steps) lav_buf_printf(&text, "%s%s", step_index ? "; " : "", step);
    return lav_buf_finish(&text, page->arena);
}

static void add_attribute(LavPage *page, LavGrid *table, const LavWrapper *wrapper, const LavAttribute *attribute) {
    const LavFieldPath *field = lav_attribute_path(wrapper, attribute);
    const LavFeature *feature = attribute->feature;
    const char *path =
        field ? lav_format(page->arena, "%s%s", field->path, field->optional ? " (optional)" : "") : NULL;
    lav_grid_add(table, lav_str(attribute->name));
    lav_grid_add(table, lav_str(feature ? lav_subject_name(page->subject, feature->id.iri) : NULL));
    lav_grid_add(table, lav_str(lav_subject_via(page->subject, attribute)));
    lav_grid_add(table, lav_str(path));
    lav_grid_add(table, lav_str(lav_show_steps(page, wrapper, attribute)));
}

static void add_syntax_facts(LavPage *page, const LavSelection *selection) {
    char separator = selection->separator;
    if (separator)
        lav_page_fact(page, "separator", separator == '\t' ? "tab" : lav_format(page->arena, "\"%c\"", separator));
    lav_page_fact(page, "names", selection->namespaces.exact ? "in their own namespace only" : NULL);
    LAV_EACH (declared, selection->namespaces.declared)
        lav_page_fact(page, "namespace", lav_format(page->arena, "%s: %s", declared.prefix, declared.iri));
}

static void add_request_facts(LavPage *page, const LavWrapper *wrapper) {
    static const char *const auths[] = {[LAV_AUTH_BEARER] = "bearer token",
                                        [LAV_AUTH_KEY] = "API key",
                                        [LAV_AUTH_BASIC] = "user and password",
                                        [LAV_AUTH_OAUTH] = "OAuth 2 client credentials"};
    static const char *const pagings[] = {[LAV_PAGING_PAGE] = "by page",
                                          [LAV_PAGING_OFFSET] = "by offset",
                                          [LAV_PAGING_CURSOR] = "by cursor",
                                          [LAV_PAGING_URL] = "by next URL"};
    const LavRemote *remote = wrapper->remote;
    lav_page_fact(page, "method", lav_same_text(remote->method, "GET") ? NULL : remote->method);
    LAV_EACH (parameter, remote->query) lav_page_fact(page, "query", parameter.text);
    LAV_EACH (header, remote->headers) lav_page_fact(page, "header", header.text);
    lav_page_fact(page, "auth", auths[remote->auth.kind]);
    lav_page_fact(page, "paging", pagings[remote->paging.kind]);
    if (remote->stream.is_declared)
        lav_page_fact(page, "window",
                      remote->stream.window ? lav_span_text(page->arena, remote->stream.window * LAV_TIME_MS)
                                            : "all that is retained");
    lav_page_fact(page, "time", remote->stream.time);
    lav_page_fact(page, "for each", wrapper->parent ? wrapper->parent->id.name : NULL);
}

static void add_reading_facts(LavPage *page, const LavWrapper *wrapper) {
    if (wrapper->thawed) lav_page_fact(page, "frozen", wrapper->locations.items[0].text);
    wrapper = lav_as_written(wrapper);
    LAV_EACH (location, wrapper->locations)
        lav_page_fact(page, location.is_command ? "command" : "location", location.text);
    if (!wrapper->locations.count) lav_page_fact(page, "location", "none: it can be rewritten to, but not run");
    if (wrapper->remote) add_request_facts(page, wrapper);
    lav_page_fact(page, "format", wrapper->selection.format);
    lav_page_fact(page, "records", wrapper->selection.records);
    add_syntax_facts(page, &wrapper->selection);
    LAV_EACH (spelling, wrapper->missing) lav_page_fact(page, "missing", *spelling ? spelling : "the empty text");
    lav_page_fact(page, "numbers", wrapper->decimal_mark ? mark_name(wrapper->decimal_mark) : NULL);
    lav_page_fact(page, "when", expression_text(page, wrapper, lav_written_when(wrapper)));
    lav_page_fact(page, "filter", expression_text(page, wrapper, wrapper->filter));
    lav_page_fact(page, "replaces", wrapper->replaces ? "the older releases" : NULL);
    lav_page_fact(page, "text", wrapper->selection.verbatim ? "verbatim" : NULL);
    lav_page_fact(page, "lists", wrapper->combines ? "in every combination" : NULL);
    lav_page_fact(page, "instances", wrapper->needs_key ? "only with their whole key" : NULL);
    lav_page_fact(page, "base", wrapper->base);
}

static void add_join_fact(LavPage *page, const LavJoin *join) {
    LavBuf text = {0};
    lav_buf_puts(&text, lav_subject_name(page->subject, join->relation->id.iri));
    LAV_EACH (ours, join->child.on)
        lav_buf_printf(&text, " %s %s = %s.%s", ours_index ? "and" : "where", ours->name, join->parent.wrapper->id.name,
                       join->parent.on.items[ours_index]->name);
    lav_page_fact(page, "join", lav_buf_finish(&text, page->arena));
}

static void add_relation_fact(LavPage *page, const LavRelation *relation) {
    const LavSubject *subject = page->subject;
    lav_page_fact(page, "relation",
                  lav_format(page->arena, "%s -%s-> %s", lav_subject_name(subject, relation->from->id.iri),
                             lav_subject_name(subject, relation->id.iri),
                             lav_subject_name(subject, relation->to->id.iri)));
}

void lav_show_wrapper(LavPage *page, const LavWrapper *wrapper) {
    static const char *const columns[] = {"attribute", "fills", "via", "path", "then", NULL};
    lav_page_named(page, "wrapper", &wrapper->id);
    lav_page_fact(page, "signature", signature(page, wrapper));
    lav_page_fact(page, "source", wrapper->source->name);
    lav_page_fact(page, "release", wrapper->version);
    lav_page_fact(page, "file", lav_path_relative(page->arena, page->subject->model->root, wrapper->id.where.file));
    add_reading_facts(page, wrapper);
    LAV_EACH (supply, page->subject->supplies)
        if (supply.wrapper == wrapper && supply.relation) add_relation_fact(page, supply.relation);
    LAV_EACH (derived, wrapper->joins) add_join_fact(page, derived->join);
    LavGrid table = lav_page_table(page, columns);
    const LavWrapper *written = lav_as_written(wrapper);
    LAV_EACH (attribute, written->attributes) add_attribute(page, &table, written, attribute);
    lav_page_end(page, &table);
}
