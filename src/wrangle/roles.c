#include "wrangle/roles.h"

const char *const lav_part_kinds[LAV_PART_KINDS] = {"", "rows", "lookup", "node"};

LavTablePart *lav_read_roles(const LavPool *pool, LavSymbol mapping) {
    const LavFiring *f = pool->f;
    LavTablePart *parts = LAV_NEW_ARRAY(f->arena, LavTablePart, pool->tables.count + 1);
    LAV_EACH (table, pool->tables) {
        const LavSymbol *role = LAV_RECALL(lav_input(f, "role"), table->name);
        if (!parts || !role || (mapping && !LAV_RECALL(lav_input(f, "mapping"), mapping, table->name))) continue;
        for (LavPartKind kind = 0; kind < LAV_PART_KINDS; kind++)
            if (lav_symbol_is(f, role[1], lav_part_kinds[kind]))
                parts[table_index] = (LavTablePart){kind, lav_pool_column(pool, role[2])};
    }
    return parts;
}

size_t lav_parent_node(const LavFiring *f, size_t node) {
    const LavSymbol *tuple = LAV_RECALL(lav_input(f, "node"), lav_figure(f, (double)node));
    return tuple ? lav_count_of(f, tuple[1]) : 0;
}

bool lav_node_is_within(const LavFiring *f, size_t node, size_t top) {
    while (node > top) node = lav_parent_node(f, node);
    return node == top;
}
