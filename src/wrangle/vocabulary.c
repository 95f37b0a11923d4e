#include "wrangle/vocabulary.h"

#include "base/suggest.h"

const LavBuiltInRelation lav_built_in_relations[] = {
    {"target", "Text", LAV_WRITTEN_BY_HINTS},
    {"source", "Table, Location", LAV_WRITTEN_BY_HINTS},
    {"context", "Table, Kind, Location", LAV_WRITTEN_BY_HINTS},
    {"records", "Table, Path", LAV_WRITTEN_BY_HINTS},
    {"verdict", "Table, Record, Column, Field, Read, Verdict, Value", LAV_WRITTEN_BY_HINTS},
    {"exception", "Table, Record, Column", LAV_WRITTEN_BY_HINTS},
    {"row_verdict", "Table, Record, Verdict", LAV_WRITTEN_BY_HINTS},

    {"priority", "Statement", LAV_WRITTEN_BY_ANYONE},
    {"evidence", "Table, Field, Column, Basis, Score", LAV_WRITTEN_BY_ANYONE},
    {"mismatch", "Table, Field, Column", LAV_WRITTEN_BY_ANYONE},
    {"dropped", "Table, Record", LAV_WRITTEN_BY_ANYONE},
    {"rule", "Table, Rule, Confidence", LAV_WRITTEN_BY_ANYONE},
    {"fix", "Table, Record, Column, Value, Why", LAV_WRITTEN_BY_ANYONE},
    {"alike", "Table, Record, Table2, Record2, Score", LAV_WRITTEN_BY_ANYONE},
    {"different", "Table, Record, Table2, Record2", LAV_WRITTEN_BY_ANYONE},
    {"append", "Table", LAV_WRITTEN_BY_ANYONE},
    {"veto", "Table", LAV_WRITTEN_BY_ANYONE},
    {"believe", "Column, Table", LAV_WRITTEN_BY_ANYONE},
    {"warning", "Message, Advice", LAV_WRITTEN_BY_ANYONE},

    {"column", "Column, Datatype, Node, Role", LAV_WRITTEN_BY_US},
    {"position", "Column, Position", LAV_WRITTEN_BY_US},
    {"label", "Column, Label", LAV_WRITTEN_BY_US},
    {"node", "Node, Parent", LAV_WRITTEN_BY_US},
    {"unordered", "Column", LAV_WRITTEN_BY_US},
    {"table", "Table, Kind, Position", LAV_WRITTEN_BY_US},
    {"stamp", "Table, Stamp", LAV_WRITTEN_BY_US},
    {"field", "Table, Field, Position", LAV_WRITTEN_BY_US},
    {"filled", "Table, Field, Share", LAV_WRITTEN_BY_US},
    {"identifier", "Table, Field", LAV_WRITTEN_BY_US},
    {"record", "Table, Record, Position", LAV_WRITTEN_BY_US},
    {"cell", "Table, Record, Field, Value", LAV_WRITTEN_BY_US},
    {"affinity", "Table, Field, Table2, Field2, Score", LAV_WRITTEN_BY_US},
    {"joinable", "Table, Field, Table2, Field2", LAV_WRITTEN_BY_US},
    {"tally", "Table, Field, Column, Right, Wrong", LAV_WRITTEN_BY_US},
    {"rewriting", "Table, Field, Column, Rule, Confidence", LAV_WRITTEN_BY_US},
    {"suspect", "Table, Record, Field, Column, Why", LAV_WRITTEN_BY_US},
    {"match", "Table, Field, Column", LAV_WRITTEN_BY_US},
    {"match_score", "Table, Field, Column, Score, Evidence", LAV_WRITTEN_BY_US},
    {"helper", "Column", LAV_WRITTEN_BY_US},
    {"value", "Table, Record, Column, Value", LAV_WRITTEN_BY_US},
    {"described", "Table, Record, Context, ContextRecord", LAV_WRITTEN_BY_US},
    {"clean", "Table, Record, Column, Value", LAV_WRITTEN_BY_US},
    {"repair", "Table, Record, Column, Step, Before, After, Why, Confidence", LAV_WRITTEN_BY_US},
    {"overruled", "Table, Record, Column, Value", LAV_WRITTEN_BY_US},
    {"pinned", "Table, Record, Column", LAV_WRITTEN_BY_US},
    {"violation", "Table, Record, Column", LAV_WRITTEN_BY_US},
    {"checked", "Table, Column, Basis, Right, Wrong", LAV_WRITTEN_BY_US},
    {"role", "Table, Role, Column", LAV_WRITTEN_BY_US},
    {"mapping", "Mapping, Table", LAV_WRITTEN_BY_US},
    {"quality", "Table, Column, Criterion, Value", LAV_WRITTEN_BY_US},
    {"weight", "Criterion, Column, Weight", LAV_WRITTEN_BY_US},
    {"prefer", "Column, Table, Rank", LAV_WRITTEN_BY_US},
    {"rating", "Mapping, Criterion, Value", LAV_WRITTEN_BY_US},
    {"selected", "Mapping", LAV_WRITTEN_BY_US},
    {"row", "Row, Position", LAV_WRITTEN_BY_US},
    {"member", "Table, Record, Row", LAV_WRITTEN_BY_US},
    {"result", "Row, Column, Value, Table, Record", LAV_WRITTEN_BY_US},
    {"settled", "Table, Record, Column, Value", LAV_WRITTEN_BY_US},
    {"metric", "Column, Criterion, Value", LAV_WRITTEN_BY_US},
    {0},
};

const LavBuiltInRelation *lav_built_in_relation(const char *name) {
    const LavBuiltInRelation *relation = lav_built_in_relations;
    while (relation->name && strcmp(relation->name, name) != 0) relation++;
    return relation->name ? relation : NULL;
}

LavStatus lav_check_arity(LavArena *arena, const char *name, size_t arity, LavWhere where, LavError **err) {
    const LavBuiltInRelation *relation = lav_built_in_relation(name);
    if (!relation) return LAV_OK;
    size_t wanted = 1;
    for (const char *at = relation->arguments; *at; at++) wanted += *at == ',';
    if (arity == wanted) return LAV_OK;
    return lav_fail(err, LAV_ERR_MAPPING, where, lav_format(arena, "It is %s(%s).", name, relation->arguments),
                    "%s has %zu argument%s, not %zu", name, wanted, wanted == 1 ? "" : "s", arity);
}

LavStatus lav_check_authorship(const char *name, bool is_hint, LavWhere where, LavError **err) {
    const LavBuiltInRelation *relation = lav_built_in_relation(name);
    if (!relation || relation->authorship == LAV_WRITTEN_BY_ANYONE) return LAV_OK;
    if (relation->authorship == LAV_WRITTEN_BY_US)
        return lav_fail(err, LAV_ERR_MAPPING, where,
                        "Choose another name, or add to what it is made from: evidence, mismatch, dropped, rule, fix, "
                        "alike, different, append, veto, believe or priority.",
                        "only the built-in transducers add to %s", name);
    if (is_hint) return LAV_OK;
    return lav_fail(err, LAV_ERR_MAPPING, where, "State it in hints.dl.", "no transducer can add to %s", name);
}

const char *lav_advise_relation(LavArena *arena, const char *name, LavTexts own) {
    LavSuggestion nearest = {.wanted = name};
    for (const LavBuiltInRelation *it = lav_built_in_relations; it->name; it++)
        lav_suggest(&nearest, it->name, it->name);
    LAV_EACH (other, own) lav_suggest(&nearest, other, other);
    return lav_suggestion_hint(arena, &nearest, "`lavish wrangle show transducers` lists the relations.");
}

LavStatus lav_check_relation_known(LavArena *arena, const char *name, LavTexts own, LavWhere where, LavError **err) {
    if (lav_built_in_relation(name) || lav_texts_have(own, lav_str(name))) return LAV_OK;
    return lav_fail(err, LAV_ERR_MAPPING, where, lav_advise_relation(arena, name, own), "nothing gives the relation %s",
                    name);
}
