/* lav:holds: the files that a frozen wrapper has read stay its own. Otherwise the other releases that reach them would
 * read them a second time, or find that they have drifted. */
#include <fnmatch.h>
#include <inttypes.h>

#include "base/file.h"
#include "catalog/build.h"

const char *lav_held_digest(LavArena *arena, const LavDocument *document) {
    enum { START = 4096 };
    LavStr start;
    LavArena *scratch = lav_arena_new();
    LavStatus st = scratch ? lav_file_read_start(scratch, document->location, START, &start, NULL) : LAV_ERR_NOMEM;
    uint64_t hash =
        st == LAV_OK ? lav_hash(document->size, (LavStr){start.data, start.length < START ? start.length : START}) : 0;
    lav_arena_free(scratch);
    if (st == LAV_ERR_NOMEM) lav_arena_fail(arena);
    return st == LAV_OK ? lav_format(arena, "%016" PRIx64, hash) : NULL;
}

/* Where the conditions come from that are added here. */
static const char added[] = "lav:frozen";

const LavExpr *lav_written_when(const LavWrapper *wrapper) {
    const LavExpr *when = wrapper->when;
    while (when && when->where.file == added) when = when->kind == LAV_EXPR_AND ? when->args.items[1] : NULL;
    return when;
}

static const LavExpr *combine(LavArena *arena, LavExprKind kind, const LavExpr *first, LavExprs others) {
    LavExpr expr = {.kind = kind, .where.file = added};
    LAV_PUSH(arena, &expr.args, first);
    LAV_EACH (other, others) LAV_PUSH(arena, &expr.args, other);
    return lav_memdup(arena, &expr, sizeof expr);
}

LavDocuments lav_local_files(LavArena *arena, const LavWrapper *wrapper) {
    LavDocuments files = {0};
    LAV_EACH (location, wrapper->locations)
        if (lav_location_scheme(arena, location) == LAV_SCHEME_FILE &&
            lav_source_locate(arena, location.text, wrapper->folder, location.where, &files, NULL) == LAV_ERR_NOMEM)
            lav_arena_fail(arena);
    return files;
}

static LavExprs unchanged_paths(LavArena *arena, LavDocuments files, LavHolds holds) {
    LavMap listed = {0};
    LavExprs paths = {0};
    LAV_EACH (held, holds)
        lav_map_put(arena, &listed, lav_str(lav_format(arena, "%s/%s", held.digest, held.file)), held.file);
    LAV_EACH (file, files) {
        const char *digest = lav_held_digest(arena, &file);
        if (digest && lav_map_get(&listed, lav_str(lav_format(arena, "%s/%s", digest, file.file))))
            LAV_PUSH(arena, &paths, lav_expr_constant(arena, lav_string(lav_str(file.location))));
    }
    return paths;
}

bool lav_has_series(const LavWrapper *wrapper) {
    LAV_EACH (location, wrapper->locations)
        if (strpbrk(location.text, "*?[")) return true;
    return wrapper->locations.count > 1;
}

static void restrict_to(LavArena *arena, const LavWrapper *wrapper, const LavExpr *test) {
    const LavExpr **when = &((LavWrapper *)lav_unfinished(wrapper))->when;
    *when = *when ? combine(arena, LAV_EXPR_AND, test, (LavExprs){when, 1, 1}) : test;
}

static const LavExpr *is_none_of(LavArena *arena, LavVar var, LavExprs texts) {
    return combine(arena, LAV_EXPR_NOT, combine(arena, LAV_EXPR_IN, lav_expr_var(arena, var), texts), (LavExprs){0});
}

static bool may_match(const LavWrapper *wrapper, const char *file) {
    LAV_EACH (location, wrapper->locations)
        if (!location.is_command && fnmatch(lav_path_base(location.text), file, 0) == 0) return true;
    return false;
}

void lav_hide_rows(LavBuild *b, const char *path) {
    const LavExpr *file = lav_expr_constant(b->arena, lav_string(lav_str(lav_path_base(path))));
    LAV_EACH (wrapper, b->model->wrappers)
        if (!wrapper->thawed && lav_has_series(wrapper) && may_match(wrapper, lav_path_base(path)))
            restrict_to(b->arena, wrapper, is_none_of(b->arena, LAV_VAR_FILE, (LavExprs){&file, 1, 1}));
}

void lav_withhold(LavBuild *b, const LavWrapper *thawed, LavHolds holds) {
    LavArena *arena = b->arena;
    if (!holds.count) return;
    LAV_EACH (location, thawed->locations)
        if (!location.is_command) lav_note_look(b, LAV_LOOK_AT_CONTENTS, thawed->folder, location.text);
    LavExprs paths = unchanged_paths(arena, lav_local_files(arena, thawed), holds);
    if (!paths.count) return;
    const LavExpr *is_free = is_none_of(arena, LAV_VAR_LOCATION, paths);
    LAV_EACH (other, thawed->source->wrappers) {
        /* A source's only file is there for its next release to take over. */
        bool may_take_over = other->release > thawed->release && !lav_has_series(thawed);
        if (!other->thawed && other->release != thawed->release && !may_take_over) restrict_to(arena, other, is_free);
    }
}
