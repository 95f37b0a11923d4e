#include "engine/load/track.h"

#include "source/column.h"
#include "source/json/path.h"
#include "source/name.h"
#include "term/cursor.h"

static void add_leg(LavArena *arena, LavTrack *track, LavLegKind kind, LavStr name) {
    LavLeg leg = {.kind = kind};
    if (name.data) LAV_PUSH(arena, &leg.names, name);
    LAV_PUSH(arena, &track->legs, leg);
}

static LavTrack branch_off(LavArena *arena, const LavTrack *trunk, size_t outward) {
    LavTrack track = {0};
    for (size_t i = 0; i + outward < trunk->legs.count; i++) LAV_PUSH(arena, &track.legs, trunk->legs.items[i]);
    track.start = track.legs.count;
    return track;
}

/* Tables */

static LavTrack column_track(LavArena *arena, const char *records, const char *path) {
    LavTrack track = {.start = 1};
    add_leg(arena, &track, LAV_LEG_NAME, lav_str(records ? records : ""));
    uint64_t key = lav_column_key(lav_str(path));
    add_leg(arena, &track, LAV_LEG_NAME, lav_str_copy(arena, lav_hash_as_key(&key)));
    return track;
}

/* JSON */

typedef enum { IN_RECORDS_PATH, IN_PATH, IN_FIELD } Use;

static void add_segment(LavArena *arena, LavTrack *track, const LavJsonSegment *segment, Use use) {
    LavLeg leg = {.kind = LAV_LEG_NAME};
    bool is_wild = false;
    LAV_EACH (selector, segment->selectors) {
        if (selector.kind == LAV_JSON_BY_NAME) LAV_PUSH(arena, &leg.names, selector.name);
        is_wild |= selector.kind == LAV_JSON_BY_WILDCARD || selector.kind == LAV_JSON_BY_FILTER;
    }
    if (segment->descends) add_leg(arena, track, LAV_LEG_DEEP, (LavStr){0});
    if (!leg.names.count) {
        bool may_be_name = is_wild && (use == IN_PATH || !segment->is_bracketed);
        if (!may_be_name && use != IN_FIELD) return;
        leg.kind = may_be_name ? LAV_LEG_ANY : LAV_LEG_LIST;
    }
    LAV_PUSH(arena, &track->legs, leg);
}

/* What is no JSONPath is taken for one name. */
static void add_json(LavArena *arena, const LavTrack *records, const char *text, Use use, LavTracks *out) {
    LavJsonPath path;
    LavJsonPathUse as = use == IN_RECORDS_PATH ? LAV_JSON_RECORDS_PATH : LAV_JSON_FIELD_PATH;
    LavStatus st = lav_json_path_parse(arena, lav_str(text), as, LAV_NOWHERE, &path, NULL);
    if (st == LAV_ERR_NOMEM) lav_arena_fail(arena);
    if (st == LAV_OK) {
        LavTrack track = branch_off(arena, records, path.from_document ? records->legs.count : path.outward);
        LAV_EACH (segment, path.segments) add_segment(arena, &track, &segment, use);
        LAV_PUSH(arena, out, track);
    }
    if (st == LAV_OK && !path.whole_key.data) return;
    LavTrack flat = branch_off(arena, records, 0);
    add_leg(arena, &flat, LAV_LEG_NAME, st == LAV_OK ? path.whole_key : lav_str(text));
    LAV_PUSH(arena, out, flat);
}

/* XML */

static bool is_in_step(char c) {
    return !lav_ascii_is_space(c) && !lav_ascii_is_one_of(c, "/[]()|,'\"=<>!+");
}

static void skip_quoted(LavStr *rest) {
    char quote[] = {lav_take(rest, 1).data[0], '\0'};
    lav_take_until(rest, quote);
    lav_take_char(rest, *quote);
}

static void skip_predicates(LavStr *rest) {
    for (size_t depth = 0; rest->length && (depth || *rest->data == '[');) {
        depth = depth + (*rest->data == '[') - (*rest->data == ']');
        if (lav_ascii_is_one_of(*rest->data, "'\"")) {
            skip_quoted(rest);
        } else {
            lav_take(rest, 1);
        }
    }
}

static void add_step(LavArena *arena, LavTrack *track, LavStr step) {
    track->takes_below = false;
    if (lav_str_is(step, ".") || lav_str_is(step, "~")) return;
    if (lav_str_is(step, "..")) {
        track->legs.count -= track->legs.count > 0;
        return;
    }
    if (lav_take_text(&step, LAV_STR("descendant::"))) add_leg(arena, track, LAV_LEG_DEEP, (LavStr){0});
    bool is_attribute = lav_take_char(&step, '@') || lav_take_text(&step, LAV_STR("attribute::"));
    for (const char *colon; (colon = memchr(step.data, ':', step.length));)
        lav_take(&step, (size_t)(colon - step.data) + 1);
    if (lav_str_is(step, "*")) {
        add_leg(arena, track, is_attribute ? LAV_LEG_NAME : LAV_LEG_ANY, LAV_STR("@*"));
    } else {
        add_leg(arena, track, LAV_LEG_NAME,
                is_attribute ? lav_str(lav_format(arena, "@%.*s", LAV_STR_ARGS(step))) : step);
    }
    track->takes_below = true; /* an element gives all its text */
}

static LavTrack take_location_path(LavArena *arena, const LavTrack *records, LavStr *rest) {
    LavTrack track = branch_off(arena, records, *rest->data == '/' ? records->legs.count : 0);
    do {
        if (lav_take_text(rest, LAV_STR("//"))) add_leg(arena, &track, LAV_LEG_DEEP, (LavStr){0});
        lav_take_char(rest, '/');
        LavStr step = lav_take_while(rest, is_in_step);
        bool is_call = lav_take_char(rest, '(');
        if (is_call) break;
        if (step.length) add_step(arena, &track, step);
        skip_predicates(rest);
    } while (rest->length && *rest->data == '/');
    return track;
}

/* An expression such as concat(a, ' ', b) takes several. */
static void add_xml(LavArena *arena, const LavTrack *records, const char *text, LavTracks *out) {
    for (LavStr rest = lav_str(text); rest.length;) {
        if (*rest.data == '/' || is_in_step(*rest.data)) {
            LAV_PUSH(arena, out, take_location_path(arena, records, &rest));
        } else if (lav_ascii_is_one_of(*rest.data, "'\"")) {
            skip_quoted(&rest);
        } else {
            lav_take(&rest, 1);
        }
    }
}

/* Any format */

static void add_tracks(LavArena *arena, LavPathLanguage language, const char *records, const char *path, Use use,
                       LavTracks *out) {
    LavTracks trunks = {0};
    const LavTrack top = {0};
    if (language == LAV_PATHS_COLUMNS) {
        LAV_PUSH(arena, out, column_track(arena, records, path));
    } else if (language == LAV_PATHS_JSON) {
        add_json(arena, &top, records ? records : "$", IN_RECORDS_PATH, &trunks);
        add_json(arena, trunks.count ? trunks.items : &top, path, use, out);
    } else {
        add_xml(arena, &top, records ? records : "/*/*", &trunks);
        add_xml(arena, trunks.count ? trunks.items : &top, path, out);
    }
}

void lav_tracks_add(LavArena *arena, LavPathLanguage language, const char *records, const char *path, LavTracks *out) {
    add_tracks(arena, language, records, path, IN_PATH, out);
}

LavTrack lav_track_of_field(LavArena *arena, LavPathLanguage language, const char *records, const char *path) {
    LavTracks tracks = {0};
    add_tracks(arena, language, records, path, IN_FIELD, &tracks);
    return tracks.count ? tracks.items[0] : (LavTrack){0};
}

/* Matching */

static bool has_name(const LavLeg *leg, const LavLeg *field) {
    if (field->kind == LAV_LEG_ANY) return true;
    LAV_EACH (name, leg->names) {
        LAV_EACH (other, field->names) {
            if (lav_str_equal(name, other) || (lav_name_has_accents(name) && lav_names_match(name, other))) return true;
            if (lav_str_is(name, "@*") && lav_take_char(&other, '@')) return true;
        }
    }
    return false;
}

/* `reached[i]` says that the legs so far can lead to where the field's first i do. */
static void pass_lists(const LavTrack *field, bool *reached) {
    LAV_EACH (leg, field->legs) reached[leg_index + 1] |= reached[leg_index] && leg.kind == LAV_LEG_LIST;
}

static void advance(const LavLeg *leg, LavTrack *field, bool *reached) {
    if (leg->kind == LAV_LEG_DEEP) {
        for (size_t i = 0; i < field->legs.count; i++) reached[i + 1] |= reached[i];
        return;
    }
    if (leg->kind == LAV_LEG_NAME) pass_lists(field, reached);
    for (size_t i = field->legs.count; i-- > 0;) {
        LavLeg *next = &field->legs.items[i];
        reached[i + 1] = reached[i] && (leg->kind == LAV_LEG_ANY || has_name(leg, next));
        next->is_data |= reached[i] && leg->kind == LAV_LEG_ANY && next->kind == LAV_LEG_NAME && i >= field->start;
    }
    reached[0] = false;
}

bool lav_track_covers(LavArena *arena, const LavTrack *track, LavTrack *field) {
    size_t end = field->legs.count;
    bool *reached = LAV_NEW_ARRAY(arena, bool, end + 1), is_deep = false;
    if (!reached) return false;
    reached[0] = true;
    LAV_EACH (leg, track->legs) {
        if (reached[end] && !is_deep && end > field->start) return true;
        is_deep |= leg.kind == LAV_LEG_DEEP && leg_index >= track->start;
        advance(&leg, field, reached);
    }
    pass_lists(field, reached);
    return track->takes_below ? memchr(reached, true, end + 1) != NULL : reached[end];
}

const char *lav_track_generalise(LavArena *arena, const LavTrack *field) {
    LavBuf path = {0};
    bool has_data = false;
    LAV_EACH (leg, field->legs) has_data |= leg.is_data;
    if (!has_data) return NULL;
    LAV_EACH (leg, field->legs) {
        if (leg_index < field->start) continue;
        if (leg.is_data || !leg.names.count) {
            lav_buf_puts(&path, leg.is_data ? ".*" : "[*]");
        } else {
            lav_json_write_name(&path, leg.names.items[0], LAV_JSON_FIELD_PATH);
        }
    }
    const char *text = lav_buf_finish(&path, arena);
    return text ? text + (*text == '.') : NULL;
}
