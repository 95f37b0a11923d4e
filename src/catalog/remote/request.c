/* A wrapper's own settings for fetching. */
#include "base/suggest.h"
#include "catalog/remote/settings.h"
#include "source/fetch/secrets.h"
#include "source/fetch/template.h"
#include "source/parts.h"
#include "term/cursor.h"

enum { MOST_PARALLEL = 100, FIRST_REFUSAL = 400, LAST_STATUS = 599 };

/* Requests */

static void add_header(LavBuild *b, LavRemote *remote, LavSetting header) {
    static const char *const ours[] = {"Accept-Encoding",   "Content-Length", "Host",
                                       "If-Modified-Since", "If-None-Match",  "Transfer-Encoding"};
    if (!header.text || !lav_is_pair(b, header, ':')) return;
    LavStr name = {header.text, strcspn(header.text, ":")};
    for (size_t i = 0; i < LAV_COUNT(ours); i++)
        if (lav_ascii_equal_in_any_case(name, lav_str(ours[i])))
            lav_fault(b, header.where, "Remove it.", "Lavish sets the header %s itself", ours[i]);
    if (lav_ascii_equal_in_any_case(name, LAV_STR("Authorization")) && !strchr(header.text, '{'))
        lav_fault_secret(b, header.where, "the Authorization header");
    LAV_PUSH(b->arena, &remote->headers, header);
}

static void add_empty_status(LavBuild *b, LavRemote *remote, const LavStatement *statement) {
    unsigned status = lav_expect_count(b, statement, FIRST_REFUSAL);
    if (status > LAST_STATUS) lav_fault(b, statement->where, "Write one such as 404.", "%u is no HTTP status", status);
    LAV_PUSH(b->arena, &remote->empty_on, status);
}

static const char *read_method(LavBuild *b, const LavStatement *statement, bool has_body) {
    static const char *const methods[] = {"GET", "POST", "PUT", "QUERY", "SEARCH", "REPORT", "PROPFIND"};
    if (!lav_expect_text(b, statement)) return has_body ? "POST" : "GET";
    for (size_t i = 0; i < LAV_COUNT(methods); i++)
        if (lav_ascii_equal_in_any_case(statement->object.text, lav_str(methods[i]))) return methods[i];
    lav_fault(b, statement->where, "Write GET, POST, PUT, QUERY, SEARCH, REPORT or PROPFIND.",
              "%s is no method for reading", lav_shown_object(b, statement));
    return "GET";
}

static void read_request(LavBuild *b, LavStatements about, LavRemote *remote) {
    LAV_EACH (statement, about) {
        if (lav_says(statement, LAV_TERM("header"))) add_header(b, remote, lav_setting_of(b, statement));
        if (lav_says(statement, LAV_TERM("emptyOn"))) add_empty_status(b, remote, statement);
        LavSetting parameter = lav_says(statement, LAV_TERM("query")) ? lav_setting_of(b, statement) : (LavSetting){0};
        if (parameter.text && lav_is_pair(b, parameter, '=')) LAV_PUSH(b->arena, &remote->query, parameter);
    }
    remote->body = lav_read_setting(b, about, LAV_TERM("body"));
    remote->proxy = lav_read_setting(b, about, LAV_TERM("proxy"));
    remote->method = read_method(b, lav_at_most_one(b, about, LAV_TERM("method")), remote->body.text);
    remote->auth = lav_read_auth(b, lav_at_most_one(b, about, LAV_TERM("auth")));
    remote->may_lack_records = lav_expect_flag(b, lav_at_most_one(b, about, LAV_TERM("optional")));
}

static void read_pace(LavBuild *b, LavStatements about, LavRemote *remote) {
    const LavStatement *parallel = lav_at_most_one(b, about, LAV_TERM("parallel"));
    const LavStatement *retries = lav_at_most_one(b, about, LAV_TERM("retries"));
    if (parallel && (remote->parallel = lav_expect_count(b, parallel, 1)) > MOST_PARALLEL)
        lav_fault(b, parallel->where, NULL, "lav:parallel is at most %d", MOST_PARALLEL);
    if (retries) remote->retries = lav_expect_count(b, retries, 0);
    remote->rate = lav_expect_rate(b, lav_at_most_one(b, about, LAV_TERM("rateLimit")));
    remote->timeout = lav_expect_duration(b, lav_at_most_one(b, about, LAV_TERM("timeout")), 1);
    remote->max_age = lav_expect_duration(b, lav_at_most_one(b, about, LAV_TERM("maxAge")), 0);
}

/* Where they apply. The check is the same in every environment, so a variable may hold any location. */

typedef struct {
    const char *names; /* each between spaces */
    unsigned schemes;  /* a bit for each */
    const char *sources;
} Scope;

static const Scope scopes[] = {
    {" body emptyOn forEach method optional paging parallel query ", 1 << LAV_SCHEME_HTTP, "http and https URLs"},
    {" auth header proxy rateLimit retries ", 1 << LAV_SCHEME_HTTP | 1 << LAV_SCHEME_TRINO,
     "http, https and trino URLs"},
    {" stream time window ", 1 << LAV_SCHEME_FILE | 1 << LAV_SCHEME_COMMAND | 1 << LAV_SCHEME_NATS,
     "files, commands and nats URLs"},
    {" maxAge timeout ", ~(1U << LAV_SCHEME_FILE), "sources that are fetched"}};

static bool may_have(const LavWrapper *wrapper, const Scope *scope) {
    LAV_EACH (location, wrapper->locations) {
        LavScheme scheme = location.is_command ? LAV_SCHEME_COMMAND : lav_scheme_written(location.text);
        if (scope->schemes >> scheme & 1) return true;
        if (scheme == LAV_SCHEME_FILE && lav_starts_with(location.text, "${")) return true;
    }
    return !wrapper->locations.count;
}

static void check_schemes(LavBuild *b, const LavWrapper *wrapper, LavStatements about) {
    LAV_EACH (statement, about) {
        if (!lav_starts_with(statement->predicate, LAV_VOCABULARY)) continue;
        const char *word = lav_format(b->arena, " %s ", statement->predicate + strlen(LAV_VOCABULARY));
        for (const Scope *scope = scopes; word && scope < scopes + LAV_COUNT(scopes); scope++) {
            if (!strstr(scope->names, word) || may_have(wrapper, scope)) continue;
            lav_fault(b, statement->where, lav_same_text(word, " optional ") ? "Put it on an attribute." : "Remove it.",
                      "%s is for %s, which %s does not read", lav_shown(b, statement, statement->predicate),
                      scope->sources, wrapper->id.name);
        }
    }
}

static void check_password(LavBuild *b, LavSetting url) {
    LavStr password = url.text && strstr(url.text, "://") ? lav_url_password(lav_str(url.text)) : (LavStr){0};
    if (password.length && !lav_starts_with(password.data, "${")) lav_fault_secret(b, url.where, "a password");
}

/* Arguments */

static void check_location(LavBuild *b, const LavWrapper *wrapper, LavLocation location, bool has_parent,
                           LavTexts *names) {
    LavSetting setting = {location.text, location.where};
    check_password(b, setting);
    if (lav_scheme_written(location.text) != LAV_SCHEME_HTTP && !(has_parent && lav_starts_with(location.text, "${")))
        return;
    LavTexts in_host = {0};
    lav_add_placeholders(b->arena, lav_str_copy(b->arena, lav_destination(location.text)).data, &in_host);
    if (in_host.count)
        lav_fault(b, location.where, "Put a / before it. Data never chooses the server.", "{%s} is in the URL's host",
                  in_host.items[0]);
    LavTexts placeholders = lav_remote_placeholders(b->arena, wrapper->remote, setting);
    LAV_EACH (name, placeholders)
        if (!lav_same_text(name, wrapper->remote->paging.parameter)) lav_texts_add_new(b->arena, names, name);
}

static void read_arguments(LavBuild *b, LavWrapper *wrapper, const LavStatement *for_each) {
    LavTexts *names = &wrapper->arguments;
    LAV_EACH (location, wrapper->locations)
        if (!location.is_command) check_location(b, wrapper, location, for_each, names);
    if (!for_each && names->count)
        lav_fault(b, wrapper->locations.items[0].where,
                  "Name the wrapper whose rows have it, with lav:forEach. For plain braces, put a space inside them.",
                  "nothing gives %s a value for {%s}", wrapper->id.name, names->items[0]);
    if (!for_each) return;
    if (!names->count && wrapper->locations.count)
        lav_fault(b, for_each->where, "Put an attribute's name into the request, as in /teams/{id}/players.",
                  "the request of %s is the same for every row", wrapper->id.name);
    if (wrapper->rdf) lav_fault(b, for_each->where, "Remove it.", "a wrapper of RDF can't have lav:forEach");
    LAV_EACH (field, wrapper->selection.fields) {
        const char *name = lav_str_copy(b->arena, lav_placeholder_path(field.path)).data;
        if (name) lav_texts_add_new(b->arena, names, name);
    }
}

void lav_read_remote(LavBuild *b, LavWrapperDraft *draft) {
    LavWrapper *wrapper = draft->wrapper;
    LavStatements about = lav_graph_about(&b->graphs.source, wrapper->id.iri);
    LavRemote *remote = lav_memdup(b->arena, &lav_default_remote, sizeof *remote);
    if (!(wrapper->remote = remote)) return;
    check_schemes(b, wrapper, about);
    read_request(b, about, remote);
    read_pace(b, about, remote);
    remote->paging = lav_read_paging(b, lav_at_most_one(b, about, LAV_TERM("paging")), wrapper);
    remote->stream = lav_read_streaming(b, about, wrapper);
    check_password(b, remote->proxy);
    check_password(b, remote->auth.token_url);
    read_arguments(b, wrapper, lav_at_most_one(b, about, LAV_TERM("forEach")));
}

/* Parents */

static const LavWrapper *find_parent(LavBuild *b, const LavStatement *at) {
    const char *name = lav_object(at);
    const LavWrapper *found = NULL;
    LavSuggestion suggestion = {.wanted = lav_local_name(name)};
    LAV_EACH (wrapper, b->model->wrappers) {
        lav_suggest(&suggestion, wrapper->id.name, wrapper->id.name);
        if (!lav_same_text(name, lav_type_is_literal(at->object.type) ? wrapper->id.name : wrapper->id.iri)) continue;
        if (found) lav_fault(b, at->where, "Give its IRI.", "several wrappers are called \"%s\"", name);
        found = wrapper;
    }
    if (!found && !b->lacks_wrappers && !lav_is_faulty(b, name))
        lav_fault(b, at->where, lav_suggestion_hint(b->arena, &suggestion, "Name a wrapper."),
                  "lav:forEach names %s, which is no wrapper", lav_shown_object(b, at));
    return found;
}

static bool descends_from(const LavWrapper *wrapper, const LavWrapper *ancestor) {
    while (wrapper && wrapper != ancestor) wrapper = wrapper->parent;
    return wrapper;
}

void lav_read_parents(LavBuild *b) {
    LAV_EACH (draft, b->drafts) {
        LavWrapper *wrapper = draft->wrapper;
        const LavStatement *at = lav_graph_find(&b->graphs.source, wrapper->id.iri, LAV_TERM("forEach"));
        const LavWrapper *parent = at ? find_parent(b, at) : NULL;
        if (!parent) continue;
        if (descends_from(parent, wrapper)) {
            lav_fault(b, at->where, "Start from a wrapper that lists them.", "%s would need its own rows to be fetched",
                      wrapper->id.name);
            continue;
        }
        wrapper->parent = parent;
        LAV_EACH (name, wrapper->arguments) lav_expect_attribute(b, at, parent, name);
    }
}
