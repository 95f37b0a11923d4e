/* Comparing what two wrappers say of their documents as a whole. */
#include "base/file.h"
#include "evolve/release/differ.h"
#include "evolve/release/paths.h"
#include "evolve/release/words.h"
#include "source/fetch/discreet.h"
#include "source/stream/time.h"

static LavSetting discreet(const LavDiffer *d, LavSetting setting) {
    return (LavSetting){lav_or_empty(lav_discreet(d->arena, setting.text)), setting.where};
}

static const char *url_shown(const LavDiffer *d, const LavWrapper *wrapper, LavLocation location) {
    LavRemote remote = {0};
    LAV_EACH (parameter, wrapper->remote->query) LAV_PUSH(d->arena, &remote.query, discreet(d, parameter));
    return lav_remote_shown(d->arena, &remote, discreet(d, (LavSetting){location.text, location.where}),
                            (LavArguments){0});
}

static const char *location_shown(const LavDiffer *d, const LavWrapper *wrapper, LavLocation location) {
    const char *path = location.text, *folder = wrapper->folder;
    if (location.is_command) return lav_format(d->arena, "`%s`", path);
    if (lav_scheme_written(path) != LAV_SCHEME_FILE) return url_shown(d, wrapper, location);
    if (lav_starts_with(path, LAV_SQLITE_SCHEME)) path += strlen(LAV_SQLITE_SCHEME);
    if (lav_starts_with(path, "${")) return lav_discreet(d->arena, path);
    for (; lav_starts_with(path, "./") || lav_starts_with(path, "../"); path = strchr(path, '/') + 1)
        if (path[1] == '.') folder = lav_path_folder(d->arena, folder);
    return lav_place_shown(d->arena, d->model, lav_path_join(d->arena, folder, path));
}

static const char *locations(const LavDiffer *d, const LavWrapper *wrapper) {
    LavTexts all = {0};
    LAV_EACH (location, wrapper->locations) LAV_PUSH(d->arena, &all, location_shown(d, wrapper, location));
    return lav_joined(d->arena, all);
}

/* Only for comparing: the settings of which location_shown() may hide a part. */
static const char *discreet_settings(const LavDiffer *d, const LavWrapper *wrapper) {
    LavTexts all = {0};
    LAV_EACH (location, wrapper->locations)
        if (lav_scheme_written(location.text) != LAV_SCHEME_FILE || lav_starts_with(location.text, "${"))
            LAV_PUSH(d->arena, &all, location.text);
    if (!all.count) return NULL;
    LAV_EACH (parameter, wrapper->remote->query) LAV_PUSH(d->arena, &all, parameter.text);
    return lav_joined(d->arena, all);
}

static void diff_locations(LavDiffer *d) {
    const LavWrapper *old = d->old.wrapper, *new = d->new.wrapper;
    LavDelta delta = {"location", .old = locations(d, old), .new = locations(d, new)};
    bool hides = delta.new &&strstr(delta.new, "…");
    if (hides && lav_same_text(delta.old, delta.new) &&
        !lav_same_text(discreet_settings(d, old), discreet_settings(d, new)))
        delta.new = LAV_PHRASE(d->arena, "%s (hidden part differs)", delta.new);
    lav_delta_add_if_changed(d, delta);
}

static const char *records(const LavDiffer *d, const LavWrapper *wrapper) {
    (void)d;
    return lav_same_text(wrapper->selection.records, "$[*]") ? NULL : wrapper->selection.records;
}

static void add_setting(const LavDiffer *d, LavTexts *settings, const char *name, const char *value) {
    if (value) LAV_PUSH(d->arena, settings, lav_format(d->arena, "%s %s", name, value));
}

static const char *paging(const LavDiffer *d, const LavWrapper *wrapper) {
    static const char *const kinds[] = {[LAV_PAGING_PAGE] = "page",
                                        [LAV_PAGING_OFFSET] = "offset",
                                        [LAV_PAGING_CURSOR] = "cursor",
                                        [LAV_PAGING_URL] = "link"};
    const LavPaging *how = &wrapper->remote->paging;
    LavTexts settings = {0};
    if (how->kind == LAV_PAGING_NONE) return NULL;
    add_setting(d, &settings, "by", kinds[how->kind]);
    add_setting(d, &settings, "parameter", how->parameter);
    if (lav_is_numbered(how)) add_setting(d, &settings, "from", lav_format(d->arena, "%u", how->first));
    add_setting(d, &settings, "next", how->next.text);
    add_setting(d, &settings, how->flag_marks_last ? "last" : "more", how->has_more.text);
    add_setting(d, &settings, "total", how->total.text);
    add_setting(d, &settings, "pages", how->page_count.text);
    return lav_joined(d->arena, settings);
}

/* Only the names of headers, since their values may be secret. */
static const char *request(const LavDiffer *d, const LavWrapper *wrapper) {
    static const char *const kinds[] = {
        [LAV_AUTH_BEARER] = "token", [LAV_AUTH_KEY] = "key", [LAV_AUTH_BASIC] = "password", [LAV_AUTH_OAUTH] = "OAuth"};
    const LavRemote *remote = wrapper->remote;
    LavTexts settings = {0};
    if (!lav_same_text(remote->method, lav_default_remote.method)) add_setting(d, &settings, "method", remote->method);
    add_setting(d, &settings, "by", kinds[remote->auth.kind]);
    LAV_EACH (header, remote->headers)
        add_setting(d, &settings, "header", lav_format(d->arena, "%.*s", (int)strcspn(header.text, ":"), header.text));
    add_setting(d, &settings, "for each of", wrapper->parent ? wrapper->parent->source->name : NULL);
    return lav_joined(d->arena, settings);
}

static const char *layout(const LavDiffer *d, const LavWrapper *wrapper) {
    const LavSelection *selection = &wrapper->selection;
    LavTexts settings = {0};
    add_setting(d, &settings, "charset", selection->charset);
    add_setting(d, &settings, "member", selection->member);
    add_setting(d, &settings, "unpivot", selection->unpivot);
    if (selection->separator) add_setting(d, &settings, "separator", (char[]){selection->separator, '\0'});
    if (selection->header_row || selection->lacks_header)
        add_setting(d, &settings, "header row", lav_format(d->arena, "%u", selection->header_row));
    if (selection->footer_rows)
        add_setting(d, &settings, "footer rows", lav_format(d->arena, "%u", selection->footer_rows));
    add_setting(d, &settings, "decimal", wrapper->decimal_mark == ',' ? "comma" : NULL);
    return lav_joined(d->arena, settings);
}

static const char *missing(const LavDiffer *d, const LavWrapper *wrapper) {
    return lav_joined(d->arena, wrapper->missing);
}

static const char *when(const LavDiffer *d, const LavWrapper *wrapper) {
    return lav_expr_shown(d, wrapper, wrapper->when);
}

static const char *stream(const LavDiffer *d, const LavWrapper *wrapper) {
    const LavStreaming *how = &wrapper->remote->stream;
    LavTexts settings = {0};
    if (!how->is_declared) return NULL;
    add_setting(d, &settings, "time", how->time);
    add_setting(d, &settings, "window", how->window ? lav_span_text(d->arena, how->window * LAV_TIME_MS) : "all");
    return lav_joined(d->arena, settings);
}

static const char *filter(const LavDiffer *d, const LavWrapper *wrapper) {
    return lav_expr_shown(d, wrapper, wrapper->filter);
}

static const char *replaces(const LavDiffer *d, const LavWrapper *wrapper) {
    (void)d;
    return wrapper->replaces ? "true" : "false";
}

void lav_diff_settings(LavDiffer *d) {
    static const struct {
        const char *kind;
        const char *(*shown)(const LavDiffer *d, const LavWrapper *wrapper);
        bool is_breaking;
    } settings[] = {{"request", request, true},      {"paging", paging, true},          {"layout", layout, true},
                    {"records path", records, true}, {"missing values", missing, true}, {"lav:when", when, false},
                    {"lav:filter", filter, false},   {"lav:replaces", replaces, false}, {"stream", stream, false}};
    const LavWrapper *old = d->old.wrapper, *new = d->new.wrapper;
    const char *was = lav_format_told(old), *is = lav_format_told(new);
    if (was && is)
        lav_delta_add_if_changed(d, (LavDelta){"format", NULL, was, is, true, .effect = LAV_EFFECT_ABSORBED});
    diff_locations(d);
    for (size_t i = 0; i < LAV_COUNT(settings); i++) {
        LavDelta delta = {settings[i].kind, .old = settings[i].shown(d, old), .new = settings[i].shown(d, new)};
        delta.is_breaking = settings[i].is_breaking;
        delta.effect = delta.is_breaking ? LAV_EFFECT_ABSORBED : LAV_EFFECT_NONE;
        lav_delta_add_if_changed(d, delta);
    }
}
