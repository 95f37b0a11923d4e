#include "engine/fetch/leave.h"

#include <inttypes.h>

#include "base/file.h"
#include "catalog/folder.h"
#include "engine/fetch/parent.h"
#include "term/cursor.h"

/* Needs */

/* No two texts look alike in it, and none can move a terminal's cursor. */
static void add_need(LavArena *arena, LavTexts *needs, const char *need) {
    LavBuf line = {0};
    for (const char *at = need; at && *at; at++) {
        unsigned char c = (unsigned char)*at;
        if (c < ' ' || c > '~' || (c == '\\' && at[1] == 'x')) {
            lav_buf_printf(&line, "\\x%02x", c);
        } else {
            lav_buf_putc(&line, *at);
        }
    }
    const char *text = lav_buf_finish(&line, arena);
    if (text) lav_texts_add_new(arena, needs, text);
}

static const char *destinations(LavArena *arena, const LavRemote *remote, const char *url) {
    LavBuf text = {0};
    lav_buf_add(&text, lav_destination(url));
    LavStr granter = lav_destination(remote->auth.token_url.text ? remote->auth.token_url.text : url);
    if (!lav_str_equal(granter, lav_destination(url))) lav_buf_printf(&text, " and %.*s", LAV_STR_ARGS(granter));
    if (remote->proxy.text) lav_buf_printf(&text, " through %s", remote->proxy.text);
    const char *all = lav_buf_finish(&text, arena);
    return all ? all : "";
}

/* A variable that is itself the server's address tells the server nothing. */
static bool is_address(const LavRemote *remote, LavSettingPieces url) {
    if (!url.count || !url.items[0].variable || remote->proxy.text) return false;
    return url.count == 1 || (!url.items[1].variable && lav_ascii_is_one_of(*url.items[1].text.data, "/?"));
}

static LavTexts variables_sent(LavArena *arena, const LavRemote *remote, const char *url, bool foresees) {
    LavTexts names = {0};
    LavExposure exposure = lav_exposure(arena, remote, (LavSetting){.text = url});
    LAV_EACH (exposed, exposure) {
        const char *text = exposed.setting.text;
        LavSettingPieces pieces;
        lav_pieces(arena, exposed.setting, &pieces, NULL);
        bool is_url = text == url || text == remote->auth.token_url.text;
        bool has_address = is_url && is_address(remote, pieces);
        LAV_EACH (piece, pieces)
            if (piece.variable && (piece_index || !has_address)) lav_texts_add_new(arena, &names, piece.variable);
        if (!foresees || !text) continue;
        size_t start = is_url && !remote->proxy.text ? lav_variable_length(text) : 0;
        lav_variable_names(arena, text + (!text[start] || lav_ascii_is_one_of(text[start], "/?") ? start : 0), false,
                           &names);
    }
    return names;
}

/* A link in a workspace may lead to any of the user's files. */
static void add_if_linked(LavArena *arena, const char *root, const char *file, LavBuf *text) {
    const char *target;
    if (lav_path_resolve(arena, file, &target, NULL) != LAV_OK || lav_same_text(file, target)) return;
    if (!lav_starts_with(target, root) || target[strlen(root)] != '/') lav_buf_printf(text, " (which is %s)", target);
}

static void add_place(LavArena *arena, const char *root, const LavWrapper *parent, LavLocation location, LavBuf *text) {
    bool is_file = lav_location_scheme(arena, location) == LAV_SCHEME_FILE;
    LavStr place = lav_str(location.text);
    lav_take_text(&place, LAV_STR(LAV_SQLITE_SCHEME));
    if (is_file && !lav_ascii_is_one_of(*place.data, "/$"))
        lav_buf_printf(text, "%.*s/", LAV_STR_ARGS(lav_str(lav_path_relative(arena, root, parent->folder))));
    lav_buf_add(text, place);
    LavDocuments documents = {0};
    if (is_file) lav_source_locate(arena, location.text, parent->folder, LAV_NOWHERE, &documents, NULL);
    LAV_EACH (document, documents) add_if_linked(arena, root, document.location, text);
}

/* Its rows may come from any release at those locations, through any of their files of aliases. */
static const char *origin_of_rows(LavArena *arena, const LavWrapper *parent, const char *root) {
    LavBuf text = {0};
    LAV_EACH (location, parent->locations) {
        lav_buf_puts(&text, location_index ? ", " : "");
        add_place(arena, root, parent, location, &text);
    }
    LavWrappers releases = lav_parent_and_heirs(arena, parent);
    LAV_EACH (wrapper, releases) {
        if (wrapper->selection.records) lav_buf_printf(&text, ", records %s", wrapper->selection.records);
        LAV_EACH (attribute, wrapper->attributes) {
            if (!attribute->recode_file) continue;
            lav_buf_printf(&text, ", %s", lav_path_relative(arena, root, attribute->recode_file));
            add_if_linked(arena, root, attribute->recode_file, &text);
        }
    }
    const char *all = lav_buf_finish(&text, arena);
    return all ? all : "";
}

/* A variable that is a whole location, and is not set, may be a database's URL tomorrow. */
static bool may_be_database(LavArena *arena, LavLocation location) {
    LavSettingPieces pieces;
    return lav_pieces(arena, (LavSetting){.text = location.text}, &pieces, NULL) == LAV_OK && pieces.count == 1 &&
           !pieces.items[0].text.data;
}

/* The variables of the location itself show in the first line. */
static void add_cluster_needs(LavArena *arena, const LavRemote *remote, const char *url, bool foresees,
                              LavTexts *needs) {
    const char *to = destinations(arena, remote, url);
    add_need(arena, needs, lav_format(arena, "connect to %s", url));
    if (remote->proxy.text || remote->auth.token_url.text)
        add_need(arena, needs, lav_format(arena, "send POST requests to %s", to));
    LavTexts variables = variables_sent(arena, remote, "", foresees);
    LAV_EACH (name, variables) add_need(arena, needs, lav_format(arena, "send ${%s} to %s", name, to));
}

void lav_location_needs(LavArena *arena, const char *root, const LavWrapper *wrapper, LavLocation location,
                        bool foresees, LavTexts *needs) {
    const LavRemote *remote = wrapper->remote;
    LavScheme scheme = lav_location_scheme(arena, location);
    if (scheme == LAV_SCHEME_COMMAND) add_need(arena, needs, lav_format(arena, "run %s", location.text));
    if (scheme == LAV_SCHEME_TRINO) add_cluster_needs(arena, remote, location.text, foresees, needs);
    bool may_be_http =
        foresees && scheme == LAV_SCHEME_FILE && lav_starts_with(location.text, "${") &&
        (remote->auth.kind || remote->headers.count || remote->query.count || remote->body.text || wrapper->parent);
    if (scheme == LAV_SCHEME_POSTGRES || scheme == LAV_SCHEME_NATS ||
        (foresees && !may_be_http && !location.is_command && may_be_database(arena, location)))
        add_need(arena, needs, lav_format(arena, "connect to %s", location.text));
    if (scheme != LAV_SCHEME_HTTP && !may_be_http) return;
    const char *to = destinations(arena, remote, location.text);
    if (!lav_same_text(remote->method, "GET") || remote->auth.token_url.text)
        add_need(
            arena, needs,
            lav_format(arena, "send %s requests to %s",
                       remote->auth.token_url.text && lav_same_text(remote->method, "GET") ? "POST" : remote->method,
                       to));
    LavTexts variables = variables_sent(arena, remote, location.text, foresees);
    LAV_EACH (name, variables) add_need(arena, needs, lav_format(arena, "send ${%s} to %s", name, to));
    if (wrapper->parent)
        add_need(arena, needs,
                 lav_format(arena, "send values from %s to %s", origin_of_rows(arena, wrapper->parent, root), to));
}

/* What is allowed */

const LavBounds *lav_bounds_of(LavArena *arena, LavWrappers wrappers, LavTexts hosts) {
    LavBounds bounds = {.hosts = hosts};
    LAV_EACH (each, wrappers) {
        const LavWrapper *wrapper = lav_as_written(each);
        LAV_EACH (location, wrapper->locations)
            if (lav_location_scheme(arena, location) == LAV_SCHEME_HTTP)
                LAV_PUSH(arena, &bounds.urls, (LavSetting){location.text, location.where});
        if (wrapper->remote && wrapper->remote->auth.token_url.text)
            LAV_PUSH(arena, &bounds.urls, wrapper->remote->auth.token_url);
    }
    return lav_arena_failed(arena) ? NULL : lav_memdup(arena, &bounds, sizeof bounds);
}

static const char *allowed_file(LavArena *arena, const char *root) {
    const char *base = lav_user_folder(arena, "XDG_CONFIG_HOME", ".config");
    return base ? lav_format(arena, "%s/lavish/allowed/%016" PRIx64, base, lav_hash(0, lav_str(root))) : NULL;
}

LavStatus lav_allowed_read(LavArena *arena, const char *root, LavGrants *out, LavError **err) {
    const char *path = allowed_file(arena, root);
    LavStr rest = {0};
    *out = (LavGrants){0};
    if (path && lav_is_file(path)) LAV_TRY(lav_file_read(arena, path, &rest, err));
    do {
        LavStr line = lav_take_until(&rest, "\n"), wrapper = lav_take_until(&line, " ");
        if (lav_take_char(&line, ' ') && *wrapper.data != '#')
            LAV_PUSH(arena, out, (LavGrant){lav_str_copy(arena, wrapper).data, lav_str_copy(arena, line).data});
    } while (lav_take_char(&rest, '\n'));
    return lav_arena_status(arena, err);
}

LavStatus lav_allowed_write(LavArena *arena, const char *root, LavGrants allowed, LavError **err) {
    const char *path = allowed_file(arena, root);
    LAV_TRY(lav_arena_status(arena, err));
    if (!path)
        return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, "Set HOME or XDG_CONFIG_HOME, or pass --allow to each command.",
                        "there is no folder in which to note what is allowed");
    LavBuf text = {0};
    lav_buf_puts(&text, "# Allowed in ");
    lav_buf_put_line(&text, root);
    LAV_EACH (grant, allowed) lav_buf_printf(&text, "%s %s\n", grant.wrapper, grant.need);
    const char *contents = lav_buf_finish(&text, arena);
    LAV_TRY(lav_make_folders(lav_path_folder(arena, path), err));
    return contents ? lav_file_replace(path, lav_str(contents), err) : lav_fail_nomem(err);
}

bool lav_is_allowed(LavGrants allowed, const char *need) {
    LAV_EACH (grant, allowed)
        if (lav_same_text(grant.need, need)) return true;
    return false;
}

LavStatus lav_check_leave(LavArena *arena, const char *root, const LavWrapper *wrapper, LavLocation location,
                          LavError **err) {
    LavTexts needs = {0};
    LavGrants allowed = {0};
    lav_location_needs(arena, root, wrapper, location, false, &needs);
    if (needs.count) LAV_TRY(lav_allowed_read(arena, root, &allowed, err));
    LavBuf lacking = {0};
    LAV_EACH (need, needs)
        if (!lav_is_allowed(allowed, need)) lav_buf_printf(&lacking, "%s%s", lacking.length ? ", or to " : "", need);
    const char *text = lav_buf_finish(&lacking, arena);
    const char *hint = lav_format(arena, "If you trust it, run `lavish allow %s`, or pass --allow for this run alone.",
                                  lav_shell_word(arena, wrapper->id.name));
    LAV_TRY(lav_arena_status(arena, err));
    if (!*text) return LAV_OK;
    return lav_fail(err, LAV_ERR_DENIED, lav_only_line(location.where), hint, "%s is not allowed to %s",
                    wrapper->id.name, text);
}
