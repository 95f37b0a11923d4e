/* Drafting a release, registering it, and freezing a wrapper. */
#include "server/exchange.h"

enum { MOST_FILES = 200 };

static LavStatus list_files(Exchange *exchange, LavError **err) {
    LavRows *rows;
    LAV_TRY(
        lav_workspace_files(exchange->workspace, exchange_parameter(exchange, "prefix"), MOST_FILES + 1, &rows, err));
    LavStatus st = LAV_OK;
    bool found = true;
    lav_json_begin(exchange->json, "files", '[');
    for (size_t i = 0; (st = lav_rows_next(rows, &found, err)) == LAV_OK && found && i < MOST_FILES; i++) {
        LavStr path;
        path.data = lav_rows_text(rows, 0, &path.length);
        lav_json_put_str(exchange->json, NULL, path);
    }
    lav_json_end(exchange->json, ']');
    lav_json_put_flag(exchange->json, "more", found);
    lav_rows_free(rows);
    return st;
}

/* Drafts */

static LavStatus read_attribute(Exchange *exchange, const LavJsonValue *object, LavChosenAttribute *out,
                                LavError **err) {
    LavTexts via = {0};
    bool has_feature = false;
    const Member members[] = {{"name", MEMBER_TEXT, (void *)&out->name, .is_required = true},
                              {"feature", MEMBER_TEXT, (void *)&out->feature, .is_given = &has_feature},
                              {"via", MEMBER_TEXTS, &via, .is_given = &out->has_via},
                              {"expression", MEMBER_TEXT, (void *)&out->expression, .is_required = false}};
    LAV_TRY(exchange_read(exchange, object, members, LAV_COUNT(members), err));
    out->via = via.items;
    out->via_count = via.count;
    if (has_feature) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give a feature's IRI, or null for none.",
                    "the attribute \"%s\" lacks the member \"feature\"", out->name);
}

static LavStatus read_relation(Exchange *exchange, const LavJsonValue *object, LavChosenRelation *out, LavError **err) {
    const Member members[] = {{"from", MEMBER_TEXT, (void *)&out->from, .is_required = true},
                              {"relation", MEMBER_TEXT, (void *)&out->relation, .is_required = true},
                              {"to", MEMBER_TEXT, (void *)&out->to, .is_required = true}};
    return exchange_read(exchange, object, members, LAV_COUNT(members), err);
}

static LavStatus read_mapping(Exchange *exchange, const LavJsonValue *object, LavChosenMapping *out, LavError **err) {
    const char *wrapper = NULL;
    Objects attributes = {0}, relations = {0};
    LavTexts concepts = {0};
    const Member members[] = {{"wrapper", MEMBER_TEXT, (void *)&wrapper, .is_required = true},
                              {"attributes", MEMBER_OBJECTS, &attributes, .is_required = true},
                              {"concepts", MEMBER_TEXTS, &concepts, .is_required = true},
                              {"relations", MEMBER_OBJECTS, &relations, .is_required = true}};
    LAV_TRY(exchange_read(exchange, object, members, LAV_COUNT(members), err));
    LavChosenAttribute *links = LAV_NEW_ARRAY(exchange->arena, LavChosenAttribute, attributes.count);
    LavChosenRelation *edges = LAV_NEW_ARRAY(exchange->arena, LavChosenRelation, relations.count);
    LAV_TRY(lav_arena_status(exchange->arena, err));
    LAV_EACH (attribute, attributes) LAV_TRY(read_attribute(exchange, attribute, &links[attribute_index], err));
    LAV_EACH (relation, relations) LAV_TRY(read_relation(exchange, relation, &edges[relation_index], err));
    *out = (LavChosenMapping){wrapper, links, attributes.count, concepts.items, concepts.count, edges, relations.count};
    return LAV_OK;
}

static LavStatus draft(Exchange *exchange, LavError **err) {
    LavWrapOptions opts = LAV_WRAP_OPTIONS_INIT;
    LavTableOptions reading = LAV_TABLE_OPTIONS_INIT;
    LavTexts locations = {0};
    Objects mappings = {0};
    const Member members[] = {{"locations", MEMBER_TEXTS, &locations, .is_required = true},
                              {"source", MEMBER_TEXT, (void *)&opts.source, .is_required = true},
                              {"version", MEMBER_TEXT, (void *)&opts.release, .is_required = false},
                              {"records", MEMBER_TEXT, (void *)&reading.records, .is_required = false},
                              {"format", MEMBER_TEXT, (void *)&reading.format, .is_required = false},
                              {"mappings", MEMBER_OBJECTS, &mappings, .is_required = false}};
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    LavChosenMapping *chosen = LAV_NEW_ARRAY(exchange->arena, LavChosenMapping, mappings.count);
    LAV_TRY(lav_arena_status(exchange->arena, err));
    LAV_EACH (mapping, mappings) LAV_TRY(read_mapping(exchange, mapping, &chosen[mapping_index], err));
    opts.reading = &reading;
    opts.as_json = true;
    opts.mappings = chosen;
    opts.mapping_count = mappings.count;
    FILE *out = exchange_file(exchange, err);
    if (!out) return LAV_ERR_NOMEM;
    LAV_TRY(lav_workspace_wrap(exchange->workspace, locations.items, locations.count, &opts, out, err));
    return exchange_put_json(exchange, "draft", err);
}

/* Releases */

static bool always(void *context, const char *wrapper, uint64_t rows) {
    (void)context;
    (void)wrapper;
    (void)rows;
    return true;
}

static LavStatus conclude(Exchange *exchange, LavRelease *release, bool is_dry_run, LavError **err) {
    LavError *refusals = NULL;
    if (!is_dry_run) LAV_TRY(lav_release_register(release, err));
    lav_release_verdict(release, &refusals);
    exchange_put_notices(exchange, "refusals", refusals);
    lav_error_free(refusals);
    lav_json_put_text(exchange->json, "revision", lav_release_revision(release));
    FILE *out = exchange_file(exchange, err);
    if (!out) return LAV_ERR_NOMEM;
    LAV_TRY(lav_release_write(release, LAV_FORMAT_JSONL, out, err));
    return exchange_put_json(exchange, "report", err);
}

static LavStatus register_release(Exchange *exchange, LavError **err) {
    LavReleaseOptions opts = LAV_RELEASE_OPTIONS_INIT;
    bool is_dry_run = false, freezes = false;
    const Member members[] = {{"text", MEMBER_TEXT, (void *)&opts.text, .is_required = true},
                              {"revision", MEMBER_TEXT, (void *)&opts.revision, .is_required = false},
                              {"dry_run", MEMBER_FLAG, &is_dry_run, .is_required = false},
                              {"force", MEMBER_FLAG, &opts.force, .is_required = false},
                              {"freeze", MEMBER_FLAG, &freezes, .is_required = false}};
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    opts.replace = opts.force;
    opts.wants_freeze = freezes ? always : NULL;
    LavRelease *release;
    LAV_TRY(lav_release_try(exchange->workspace, NULL, &opts, &release, err));
    LavStatus st = conclude(exchange, release, is_dry_run, err);
    if (st == LAV_ERR_QUERY) exchange->status = 422;
    lav_release_free(release);
    return st;
}

static LavStatus freeze(Exchange *exchange, LavError **err) {
    LavRows *rows;
    LAV_TRY(exchange_read(exchange, exchange->body, NULL, 0, err));
    LAV_TRY(exchange_find(exchange, lav_workspace_freeze(exchange->workspace, exchange->name, NULL, &rows, err)));
    return exchange_put_findings(exchange, "frozen", rows, err);
}

const Route release_routes[] = {{"GET", "/api/files", ACCESS_TRUSTED, list_files},
                                {"POST", "/api/drafts", ACCESS_TRUSTED, draft},
                                {"POST", "/api/releases", ACCESS_WRITE, register_release},
                                {"POST", "/api/wrappers/{name}/freeze", ACCESS_WRITE, freeze},
                                {0}};
