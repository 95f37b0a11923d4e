#include "api/workspace.h"
#include "engine/format/writer.h"
#include "profile/drawing.h"
#include "profile/groups.h"
#include "profile/store.h"
#include "profile/views.h"

enum { OPTIONS_VERSION = 1 };

struct LavProfile {
    LavArena *arena; /* owns the profile itself */
    LavTableProfiles tables;
};

static LavStatus add_table(LavProfile *profile, const LavTable *table, uint64_t seed, LavError **err) {
    LavTableProfile found;
    LAV_TRY(lav_profile_table(profile->arena, table, seed, &found, err));
    if (table->wrapper && table->limit == UINT64_MAX) LAV_TRY(lav_profile_keep(profile->arena, table, &found, err));
    return LAV_PUSH(profile->arena, &profile->tables, found) ? LAV_OK : lav_fail_nomem(err);
}

LavStatus lav_profile_new(LavTable *const *tables, size_t count, const LavProfileOptions *opts, LavProfile **out,
                          LavError **err) {
    lav_api_begin(err);
    *out = NULL;
    if (opts && opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_PROFILE_OPTIONS_INIT.",
                        "this library does not know version %u of the profile options", opts->version);
    LavArena *arena = lav_arena_new();
    LavProfile *profile = arena ? LAV_NEW(arena, LavProfile) : NULL;
    LavStatus st = profile ? LAV_OK : lav_fail_nomem(err);
    if (profile) profile->arena = arena;
    for (size_t i = 0; i < count && st == LAV_OK; i++) st = add_table(profile, tables[i], opts ? opts->seed : 0, err);
    if (st == LAV_OK) {
        *out = profile;
    } else {
        lav_arena_free(arena);
    }
    return st;
}

LavStatus lav_profile_rows(const LavProfile *profile, LavProfileView view, LavRows **out, LavError **err) {
    lav_api_begin(err);
    *out = NULL;
    if ((unsigned)view > LAV_PROFILE_SIGNATURES)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "there is no LavProfileView %d", (int)view);
    return lav_profile_view(profile->tables, view, out, err);
}

LavStatus lav_profile_describe(const LavProfile *profile, FILE *out, LavError **err) {
    lav_api_begin(err);
    LavArena *arena = lav_arena_new();
    if (!arena) return lav_fail_nomem(err);
    LavBuf text = {0};
    LAV_EACH (table, profile->tables) {
        if (table_index) lav_buf_putc(&text, '\n');
        lav_profile_draw(arena, &table, &text);
    }
    LavStatus st = lav_arena_status(arena, err);
    if (st == LAV_OK) st = lav_text_flush(&text, out, err);
    lav_buf_free(&text);
    lav_arena_free(arena);
    return st;
}

void lav_profile_free(LavProfile *profile) {
    if (profile) lav_arena_free(profile->arena);
}

LavStatus lav_profile_groups(LavTable *const *tables, size_t count, const LavGroupOptions *opts, LavRows **out,
                             LavError **err) {
    lav_api_begin(err);
    *out = NULL;
    if (opts && opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_GROUP_OPTIONS_INIT.",
                        "this library does not know version %u of the group options", opts->version);
    if (!opts || !opts->column_count)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "no column tells the groups apart");
    return lav_report_groups(tables, count, opts, out, err);
}
