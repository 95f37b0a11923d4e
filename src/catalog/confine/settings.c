/* What a release's settings may name: what any stranger may, or else just what an operator's wrapper has already. */
#include "base/file.h"
#include "catalog/confine/screen.h"
#include "catalog/relocate.h"
#include "catalog/target.h"
#include "sparql/parse.h"

static bool is_text(const LavStatement *at) {
    return lav_type_is_literal(at->object.type);
}

/* Comparing settings */

/* Its text, with a relative path as it is from the root. */
static const char *from_root(const LavScreen *screen, const LavStatement *at) {
    return lav_or_empty(lav_relocated_text(screen->confines->arena, at, screen->confines->root));
}

/* What is said of its object, which for the text may also be a node of the operator's. */
static LavStatements parts_of(const LavScreen *screen, const LavStatement *at) {
    LavStatements parts = {0};
    if (is_text(at)) return parts;
    LavStatements present = lav_graph_about(&screen->present, lav_object(at));
    LavStatements given = at->file == screen->file ? lav_graph_about(&screen->given, lav_object(at)) : parts;
    LAV_EACH (part, present) LAV_PUSH(screen->confines->arena, &parts, part);
    LAV_EACH (part, given) LAV_PUSH(screen->confines->arena, &parts, part);
    return parts;
}

static bool are_among(LavStatements some, LavStatements all) {
    LAV_EACH (one, some) {
        bool is_there = false;
        LAV_EACH (other, all)
            is_there |= lav_says(other, one->predicate) && lav_str_equal(other->object.text, one->object.text);
        if (!is_there) return false;
    }
    return true;
}

static bool is_same_setting(const LavScreen *screen, const LavStatement *a, const LavStatement *b) {
    if (!lav_says(a, b->predicate) || is_text(a) != is_text(b)) return false;
    if (is_text(a)) return lav_same_text(from_root(screen, a), from_root(screen, b));
    LavStatements ours = parts_of(screen, a), theirs = parts_of(screen, b);
    return are_among(ours, theirs) && are_among(theirs, ours);
}

/* A data file may say anything of a wrapper, so only the wrapper's own counts. */
static LavStatements settings_of(const LavScreen *screen, const LavStatement *declaration) {
    const LavGraph *graph = declaration->file == screen->file ? &screen->given : &screen->present;
    LavStatements all = lav_graph_about(graph, declaration->subject), own = {0};
    LAV_EACH (at, all)
        if (at->file == declaration->file && !at->graph) LAV_PUSH(screen->confines->arena, &own, at);
    return own;
}

static bool has_setting(const LavScreen *screen, const LavStatement *wrapper, const LavStatement *wanted) {
    LavStatements settings = settings_of(screen, wrapper);
    LAV_EACH (at, settings)
        if (is_same_setting(screen, wanted, at)) return true;
    return false;
}

static bool is_on_any_wrapper(const LavScreen *screen, const LavStatement *wanted) {
    LAV_EACH (wrapper, screen->wrappers)
        if (has_setting(screen, wrapper, wanted)) return true;
    return false;
}

/* A draft names a file of codes by its resolved path. */
static bool is_known_recoding(const LavScreen *screen, const LavStatement *wanted) {
    LavArena *arena = screen->confines->arena;
    const char *root = screen->confines->root, *resolved;
    LAV_EACH (at, screen->present.statements) {
        if (!lav_says(at, wanted->predicate) || !is_text(at) || !lav_file_declares_wrapper(at->file)) continue;
        if (is_same_setting(screen, wanted, at)) return true;
        if (lav_path_resolve(arena, lav_path_join(arena, root, from_root(screen, at)), &resolved, NULL) == LAV_OK &&
            lav_same_text(lav_path_relative(arena, root, resolved), lav_object(wanted)))
            return true;
    }
    return false;
}

/* What is the operator's to give: variables, commands and proxies */

static bool has_variable(const LavScreen *screen, const LavStatement *at) {
    LavStatements parts = parts_of(screen, at);
    LAV_EACH (part, parts)
        if (lav_has_variable(lav_object(part))) return true;
    return lav_has_variable(lav_object(at));
}

static bool is_privileged(const LavScreen *screen, const LavStatement *at) {
    LavSettingKind kind = lav_setting_kind(at);
    return lav_says(at, LAV_TERM("command")) || lav_says(at, LAV_TERM("proxy")) ||
           ((kind == LAV_SETTING_PLACE || kind == LAV_SETTING_REQUEST) && has_variable(screen, at));
}

static void add_destination(const LavScreen *screen, const LavStatement *at, LavTexts *out) {
    LavArena *arena = screen->confines->arena;
    const char *text = lav_object(at);
    bool is_remote = lav_says(at, LAV_TERM("location")) && (lav_has_variable(text) || lav_scheme_written(text));
    if (!is_remote && !lav_says(at, LAV_TERM("tokenUrl")) && !lav_says(at, LAV_TERM("proxy"))) return;
    LavStr server = lav_destination(from_root(screen, at));
    LAV_PUSH(arena, out, LAV_PHRASE(arena, "%s %.*s", at->predicate, LAV_STR_ARGS(server)));
}

/* The servers that its requests go to or through, each with its role. */
static LavTexts destinations_of(const LavScreen *screen, const LavStatement *wrapper) {
    LavStatements settings = settings_of(screen, wrapper);
    LavTexts destinations = {0};
    LAV_EACH (at, settings) {
        LavStatements parts = lav_says(at, LAV_TERM("auth")) ? parts_of(screen, at) : (LavStatements){0};
        add_destination(screen, at, &destinations);
        LAV_EACH (part, parts) add_destination(screen, part, &destinations);
    }
    return destinations;
}

static bool is_kept(const LavScreen *screen, const LavStatement *wrapper, const LavStatement *setting) {
    const char *source = lav_declared_source(wrapper->file, wrapper->subject);
    LavTexts ours = destinations_of(screen, wrapper);
    LAV_EACH (earlier, screen->wrappers) {
        if (!has_setting(screen, earlier, setting) ||
            !lav_same_text(source, lav_declared_source(earlier->file, earlier->subject)))
            continue;
        LavTexts theirs = destinations_of(screen, earlier);
        bool stays_there = true;
        LAV_EACH (destination, ours) stays_there &= lav_texts_have(theirs, lav_str(destination));
        if (stays_there) return true;
    }
    return false;
}

static LavStatus check_privilege(const LavScreen *screen, const LavStatement *wrapper, const LavStatement *at) {
    if (is_kept(screen, wrapper, at)) return LAV_OK;
    bool is_variable = !lav_says(at, LAV_TERM("command")) && has_variable(screen, at);
    return lav_deny(screen->confines, at->where, LAV_BY_COMMAND,
                    "this lav:%s%s is not one that a wrapper of its source has already, for the same servers",
                    lav_local_name(at->predicate), is_variable ? " with an environment variable" : "");
}

/* Settings */

static LavStatus check_setting(const LavScreen *screen, const LavStatement *wrapper, const LavStatement *at) {
    const LavConfines *confines = screen->confines;
    if (is_privileged(screen, at)) return check_privilege(screen, wrapper, at);
    if (lav_setting_kind(at) == LAV_SETTING_PLACE && !is_on_any_wrapper(screen, at))
        return (lav_says(at, LAV_TERM("location")) ? lav_confine_location : lav_confine_path)(confines, lav_object(at),
                                                                                              at->where);
    LavStatements parts = lav_says(at, LAV_TERM("auth")) ? parts_of(screen, at) : (LavStatements){0};
    LAV_EACH (part, parts)
        if (lav_says(part, LAV_TERM("tokenUrl")) && !is_kept(screen, wrapper, at))
            LAV_TRY(lav_confine_url(confines, lav_object(part), at->where));
    return LAV_OK;
}

/* What is harmless in one wrapper and not in another. An earlier request may have put it in the first kind, so only a
 * wrapper of the second vouches for it. The locations have passed by now, so they may be expanded. */

static bool reads_database(const LavScreen *screen, const LavStatement *wrapper, LavScheme scheme) {
    LavStatements settings = settings_of(screen, wrapper);
    LAV_EACH (at, settings)
        if (lav_says(at, LAV_TERM("location")) && lav_scheme_of(screen->confines->arena, lav_object(at)) == scheme)
            return true;
    return false;
}

static LavStatus check_records(const LavScreen *screen, LavScheme scheme, const LavStatement *records) {
    LAV_EACH (earlier, screen->wrappers)
        if (has_setting(screen, earlier, records) && reads_database(screen, earlier, scheme)) return LAV_OK;
    return lav_confine_table(screen->confines, scheme, lav_object(records), records->where);
}

/* Its own and its attributes', which another file may describe. */
static LavStatements expressions_of(const LavScreen *screen, const LavStatement *wrapper) {
    LavStatements settings = settings_of(screen, wrapper), expressions = {0};
    LAV_EACH (setting, settings) {
        LavStatements all = parts_of(screen, setting);
        LAV_PUSH(screen->confines->arena, &all, setting);
        LAV_EACH (at, all)
            if (lav_setting_kind(at) == LAV_SETTING_EXPRESSION) LAV_PUSH(screen->confines->arena, &expressions, at);
    }
    return expressions;
}

static LavStatus check_expression(const LavScreen *screen, const LavStatement *location, const LavStatement *at) {
    LavTexts names = {0};
    const LavExpr *expr;
    LavStatus st = lav_sparql_parse_expr(screen->confines->arena, at->object.text, at->where, &at->file->prefixes,
                                         &names, &expr, NULL);
    if (st == LAV_ERR_NOMEM) return lav_fail_nomem(screen->confines->err);
    const char *name = strchr(lav_path_base(lav_object(location)), '}') && lav_texts_have(names, LAV_STR("_file"))
                           ? "_file"
                           : "_location";
    if (!lav_texts_have(names, lav_str(name))) return LAV_OK;
    LAV_EACH (earlier, screen->wrappers)
        if (has_setting(screen, earlier, location) &&
            are_among((LavStatements){&at, 1, 1}, expressions_of(screen, earlier)))
            return LAV_OK;
    return lav_deny(screen->confines, at->where, LAV_BY_COMMAND,
                    "?%s would show the value of the location's environment variable", name);
}

static LavStatus check_use(const LavScreen *screen, const LavStatement *wrapper, const LavStatement *at) {
    static const LavScheme databases[] = {LAV_SCHEME_POSTGRES, LAV_SCHEME_TRINO};
    for (size_t i = 0; lav_says(at, LAV_TERM("records")) && i < LAV_COUNT(databases); i++)
        if (reads_database(screen, wrapper, databases[i])) LAV_TRY(check_records(screen, databases[i], at));
    if (!lav_says(at, LAV_TERM("location")) || !lav_has_variable(lav_object(at)) ||
        lav_scheme_of(screen->confines->arena, lav_object(at)) != LAV_SCHEME_FILE)
        return LAV_OK;
    LavStatements expressions = expressions_of(screen, wrapper);
    LAV_EACH (expression, expressions) LAV_TRY(check_expression(screen, at, expression));
    return LAV_OK;
}

/* Wrappers */

static LavStatus check_wrapper(const LavScreen *screen, const LavStatement *wrapper) {
    LavStatements settings = settings_of(screen, wrapper);
    LAV_EACH (at, settings) LAV_TRY(check_setting(screen, wrapper, at));
    LAV_EACH (at, settings) LAV_TRY(check_use(screen, wrapper, at));
    return LAV_OK;
}

LavStatus lav_screen_settings(const LavScreen *screen) {
    LAV_EACH (at, screen->given.statements) {
        LavSettingKind kind = lav_setting_kind(at);
        if (kind == LAV_SETTING_PLACE && (!is_text(at) || !lav_graph_typed(&screen->given, at->subject, LAV_S_WRAPPER)))
            return lav_deny(screen->confines, at->where, "Write it in double quotes, on what is \"a S:Wrapper\".",
                            "this lav:%s is not the text of a wrapper's setting", lav_local_name(at->predicate));
        if (lav_says_type(at, LAV_S_WRAPPER)) LAV_TRY(check_wrapper(screen, at));
        if (kind == LAV_SETTING_RECODE && is_text(at) && !is_known_recoding(screen, at))
            LAV_TRY(lav_confine_path(screen->confines, lav_object(at), at->where));
    }
    return LAV_OK;
}
