/* A rule is safe if each variable is in a positive atom, or is tied by "=" to a constant or to a variable that is
 * safe. It then derives no value that is not in the program or its input, so evaluation ends. */
#include "datalog/rules.h"

/* Whether it binds one more. */
static bool spread_equality(const LavDatalogAtom *atom, bool *is_bound) {
    size_t left = atom->registers[0], right = atom->registers[1];
    if (atom->kind != LAV_ATOM_SAME || is_bound[left] == is_bound[right]) return false;
    is_bound[left] = is_bound[right] = true;
    return true;
}

static void find_bound(const LavDatalogRule *rule, bool *is_bound) {
    LAV_EACH (known, rule->registers) is_bound[known_index] = known.constant != LAV_NO_SYMBOL;
    LAV_EACH (atom, rule->body)
        for (size_t i = 0; atom.kind == LAV_ATOM_HOLDS && i < atom.arity; i++) is_bound[atom.registers[i]] = true;
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        LAV_EACH (atom, rule->body) has_spread |= spread_equality(&atom, is_bound);
    }
}

static LavStatus refuse_wildcard(const LavDatalogAtom *atom, const char *place, LavError **err) {
    for (size_t i = 0; i < atom->arity; i++)
        if (atom->registers[i] == LAV_WILDCARD)
            return lav_fail(err, LAV_ERR_SYNTAX, atom->where, "Write a constant, or a variable that an atom binds.",
                            "_ is unsafe in %s, where it would stand for every value", place);
    return LAV_OK;
}

static LavStatus refuse_variable(const LavDatalogRule *rule, LavDatalogRegister variable, LavError **err) {
    if (!rule->body.count)
        return lav_fail(err, LAV_ERR_SYNTAX, variable.where, "If it is meant as text, put it in double quotes.",
                        "the variable %.*s is unsafe: a fact has only constants", LAV_STR_ARGS(variable.name));
    return lav_fail(err, LAV_ERR_SYNTAX, variable.where,
                    "Use it in an atom without \"not\" too. Under \"not\", write _ for any value. Put text in double "
                    "quotes.",
                    "the variable %.*s is unsafe: no positive atom binds it", LAV_STR_ARGS(variable.name));
}

LavStatus lav_datalog_check_safety(const LavDatalogRule *rule, LavError **err) {
    LAV_TRY(refuse_wildcard(&rule->head, rule->body.count ? "a rule's head" : "a fact", err));
    LAV_EACH (atom, rule->body)
        if (lav_atom_is_comparison(&atom)) LAV_TRY(refuse_wildcard(&atom, "a comparison", err));
    bool is_bound[LAV_MOST_REGISTERS] = {0};
    find_bound(rule, is_bound);
    LAV_EACH (variable, rule->registers)
        if (variable_index != LAV_WILDCARD && !is_bound[variable_index]) return refuse_variable(rule, variable, err);
    return LAV_OK;
}
