#include "import/foreign.h"

LavStatus lav_foreign_read(LavArena *arena, const char *path, const LavRdfFile **out, LavGraph *graph, LavError **err) {
    LavRdfFile *file = lav_rdf_read(arena, path);
    if (!file) return lav_fail_nomem(err);
    file->is_foreign = true;
    lav_rdf_parse_all(arena, (LavRdfFiles){&file, 1, 1});
    LAV_TRY(lav_arena_status(arena, err));
    const LavError *fault = file->fault;
    if (fault)
        return lav_fail(err, lav_error_status(fault),
                        ((LavWhere){path, lav_error_line(fault), lav_error_column(fault)}), lav_error_hint(fault), "%s",
                        lav_error_message(fault));
    LAV_EACH (statement, file->statements) lav_graph_add(arena, graph, statement);
    *out = file;
    return lav_arena_status(arena, err);
}
