/* Joins, once their sources are known (R2RML, section 8). */
#include "base/ascii.h"
#include "base/buf.h"
#include "import/draft/draft.h"
#include "import/sources.h"

typedef struct {
    LavArena *arena;
    LavMapping *mapping;
    const LavMonitor *monitor;
    LavError **err;
    const LavTriplesMap *child;
    const LavPredicateObject *pair;
} Join;

static bool is_same_source(const LavLogicalSource *a, const LavLogicalSource *b) {
    LavStr ours = lav_str_trim(lav_str(a->records)), theirs = lav_str_trim(lav_str(b->records));
    return a->formulation == b->formulation && lav_same_text(a->file, b->file) &&
           (a->is_table && b->is_table ? lav_ascii_equal_in_any_case(ours, theirs) : lav_str_equal(ours, theirs));
}

/* Whether text is enough */

/* `fields` gets the traits of the columns that are the `references`. */
static LavStatus describe(const Join *join, const char *file, const char *sql, LavReferences references, LavProbe *fit,
                          LavField *fields) {
    LavDocuments documents = {0};
    LavSelection selection = {.format = "sqlite", .records = sql, .where = join->pair->where};
    LAV_EACH (reference, references) LAV_PUSH(join->arena, &selection.fields, (LavFieldPath){.path = reference->path});
    LAV_TRY(lav_arena_status(join->arena, join->err));
    LAV_TRY(lav_source_locate(join->arena, file, "/", selection.where, &documents, join->err));
    return lav_source_describe(join->arena, &documents.items[0], &selection, join->monitor, fit, fields, join->err);
}

/* Clears `*is_plain` unless the source is a table without collations. A view's columns may mix types. */
static LavStatus require_plain_table(const Join *join, const LavLogicalSource *source, bool *is_plain) {
    if (!(*is_plain &= source->is_table)) return LAV_OK;
    LavBuf sql = {0};
    LavProbe fit;
    lav_buf_puts(
        &sql,
        "SELECT 1 FROM sqlite_schema WHERE type = 'table' AND sql NOT LIKE '%COLLATE%' AND name COLLATE NOCASE = ");
    lav_buf_quote(&sql, lav_str(source->records), '\'');
    LAV_TRY(describe(join, source->file, lav_buf_finish(&sql, join->arena), (LavReferences){0}, &fit, NULL));
    *is_plain = fit.has_records;
    return LAV_OK;
}

static bool is_between_columns(LavJoinCondition condition) {
    return condition.child.is_reference && condition.parent.is_reference;
}

/* Two integers, or two texts, are equal if they are spelt alike. */
static bool has_plain_types(LavJoinCondition condition) {
    LavField ours = condition.child.references.items[0]->traits, theirs = condition.parent.references.items[0]->traits;
    return ours.is_declared && theirs.is_declared && ours.naturals == theirs.naturals &&
           (ours.naturals == LAV_NATURAL_INTEGER || ours.naturals == LAV_NATURAL_STRING);
}

static bool is_respelt(const LavLogicalSource *source, LavStencil side) {
    LAV_EACH (reference, side.references)
        if (source->formulation == LAV_SPEAKS_SQL &&
            reference->traits.naturals & (LAV_NATURAL_BOOLEAN | LAV_NATURAL_DECIMAL | LAV_NATURAL_DOUBLE |
                                          LAV_NATURAL_DATE_TIME | LAV_NATURAL_BINARY))
            return true;
    return false;
}

static LavStatus can_compare_text(const Join *join, bool *out) {
    const LavLogicalSource *ours = &join->child->source, *theirs = &join->pair->parent->source;
    bool are_tables = ours->formulation == LAV_SPEAKS_SQL && theirs->formulation == LAV_SPEAKS_SQL, is_sql = false;
    *out = true;
    LAV_EACH (condition, join->pair->conditions) {
        if (are_tables && is_between_columns(condition)) {
            is_sql = true;
            *out &= has_plain_types(condition);
        } else {
            *out &= !is_respelt(ours, condition.child) && !is_respelt(theirs, condition.parent);
        }
    }
    if (is_sql) LAV_TRY(require_plain_table(join, ours, out));
    return is_sql ? require_plain_table(join, theirs, out) : LAV_OK;
}

/* The joint query */

/* A row can only name a node that is made of its values. */
static bool can_be_queried(const LavTriplesMap *map) {
    return map->source.formulation == LAV_SPEAKS_SQL && map->subject->text.texts.count && !map->source.missing.count;
}

static bool has_joint_query(const Join *join) {
    const LavTriplesMap *parent = join->pair->parent;
    LAV_EACH (condition, join->pair->conditions)
        if (!is_between_columns(condition)) return false;
    return lav_same_text(join->child->base, parent->base) && can_be_queried(join->child) && can_be_queried(parent) &&
           lav_same_text(join->child->source.file, parent->source.file);
}

static void write_column(LavBuf *sql, const char *before, const char *side, const LavReference *column) {
    lav_buf_printf(sql, "%s%s.", before, side);
    lav_buf_quote(sql, lav_str_trim(lav_str(column->path)), '"');
}

/* Adds the subject's columns to the query and to `joint`. The result is the subject as it is made from those. */
static const LavTermMap *select_subject(LavArena *arena, LavBuf *sql, const char *side, const LavTermMap *subject,
                                        LavTriplesMap *joint, LavMap *names) {
    LavTermMap copy = *subject;
    copy.text.references = (LavReferences){0};
    LAV_EACH (column, subject->text.references) {
        const char *wanted = lav_format(arena, "%s_%s", side, lav_reference_name(arena, column));
        LavReference selected = {.path = lav_or_empty(lav_unique_name(arena, names, lav_or_empty(wanted))),
                                 .where = column->where};
        selected.traits = column->traits;
        write_column(sql, joint->references.count ? ", " : " ", side, column);
        lav_buf_printf(sql, " AS %s", selected.path);
        LavReference *kept = lav_memdup(arena, &selected, sizeof selected);
        LAV_PUSH(arena, &joint->references, kept);
        LAV_PUSH(arena, &copy.text.references, kept);
    }
    return lav_memdup(arena, &copy, sizeof copy);
}

/* A query may end in a comment, so its bracket closes on a new line. */
static void write_rows(LavArena *arena, LavBuf *sql, const LavLogicalSource *source) {
    if (source->is_table) {
        lav_buf_quote(sql, lav_str(source->records), '"');
    } else {
        LavStr query = lav_sqlite_statement(arena, source->records);
        lav_buf_printf(sql, "(%.*s\n)", LAV_STR_ARGS(query));
    }
}

static void write_from(const Join *join, LavBuf *sql) {
    lav_buf_puts(sql, "\nFROM ");
    write_rows(join->arena, sql, &join->child->source);
    lav_buf_puts(sql, " AS child JOIN ");
    write_rows(join->arena, sql, &join->pair->parent->source);
    lav_buf_puts(sql, " AS parent");
    LAV_EACH (condition, join->pair->conditions) {
        write_column(sql, condition_index ? " AND " : " ON ", "child", condition.child.references.items[0]);
        write_column(sql, " = ", "parent", condition.parent.references.items[0]);
    }
}

/* Its one pair leads, within each row, to a copy of the parent. NULL if there is no memory. */
static LavTriplesMap *joint_map(const Join *join) {
    LavArena *arena = join->arena;
    const LavTriplesMap *child = join->child;
    LavPredicateObject pair = {join->pair->where, join->pair->predicate,
                               .parent = lav_memdup(arena, join->pair->parent, sizeof *child)};
    if (!pair.parent) return NULL;
    const char *relation = lav_identifier(arena, lav_local_name(pair.predicate), "join");
    LavTriplesMap joint = {.node = child->node,
                           .label = lav_format(arena, "%s_%s", lav_map_name(arena, child), relation),
                           .where = pair.where,
                           .source = child->source,
                           .base = child->base,
                           .classes = child->classes,
                           .is_join = true};
    LavBuf sql = {0};
    LavMap names = {0};
    lav_buf_puts(&sql, "SELECT");
    joint.subject = select_subject(arena, &sql, "child", child->subject, &joint, &names);
    pair.parent->subject = select_subject(arena, &sql, "parent", pair.parent->subject, &joint, &names);
    if (!joint.references.count) lav_buf_puts(&sql, " 1");
    write_from(join, &sql);
    joint.source.records = lav_buf_finish(&sql, arena);
    joint.source.is_table = false;
    LAV_PUSH(arena, &joint.pairs, pair);
    return lav_memdup(arena, &joint, sizeof joint);
}

static LavNaturals spelling_of(LavField column) {
    return column.is_declared ? column.naturals & (LAV_NATURAL_BOOLEAN | LAV_NATURAL_DECIMAL | LAV_NATURAL_DATE_TIME)
                              : 0;
}

/* Whether the query runs, and spells the keys as their own maps do. Inside another query, the columns of a UNION take
 * their declared types from another of its arms. */
static LavStatus check_joint(const Join *join, const LavTriplesMap *joint, bool *is_sound) {
    LavField *fields = LAV_NEW_ARRAY(join->arena, LavField, joint->references.count);
    LavProbe fit;
    LAV_TRY(describe(join, joint->source.file, joint->source.records, joint->references, &fit, fields));
    *is_sound = fit.has_records_path;
    LAV_EACH (reference, joint->references)
        *is_sound &= spelling_of(fields[reference_index]) == spelling_of(reference->traits);
    return LAV_OK;
}

/* Settling */

/* `*stays` unless the pair has moved to a map of its own. */
static LavStatus settle(const Join *join, bool *stays) {
    const LavPredicateObject *pair = join->pair;
    *stays = true;
    if (!pair->parent) return LAV_OK;
    if (!pair->conditions.count && !is_same_source(&join->child->source, &pair->parent->source))
        return lav_fail(join->err, LAV_ERR_MAPPING, pair->where, "Add a join condition.",
                        "the parent reads other records, and nothing joins them");
    bool is_enough = true;
    LAV_TRY(can_compare_text(join, &is_enough));
    if (is_enough) return LAV_OK;
    bool moves = false;
    LavTriplesMap *joint = has_joint_query(join) ? joint_map(join) : NULL;
    if (joint) LAV_TRY(check_joint(join, joint, &moves));
    *stays = !moves;
    if (*stays) {
        lav_mapping_omit(join->arena, join->mapping,
                         (LavOmission){pair->where, join->child,
                                       "the database can't do this join, so it compares the values' text, which may "
                                       "differ where SQL finds them equal",
                                       "See that both sides are spelt alike; lav:expr can respell one."});
    } else {
        LAV_PUSH(join->arena, &join->mapping->maps, joint);
    }
    return lav_arena_status(join->arena, join->err);
}

LavStatus lav_mapping_settle_joins(LavArena *arena, LavMapping *mapping, const LavMonitor *monitor, LavError **err) {
    for (size_t i = 0, count = mapping->maps.count; i < count; i++) {
        LavTriplesMap *map = mapping->maps.items[i];
        size_t kept = 0;
        LAV_EACH (pair, map->pairs) {
            bool stays = true;
            LAV_TRY(settle(&(Join){arena, mapping, monitor, err, map, &pair}, &stays));
            if (stays) map->pairs.items[kept++] = pair;
        }
        map->pairs.count = kept;
    }
    return LAV_OK;
}
