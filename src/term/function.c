#include "base/ascii.h"
#include "term/evaluator.h"

static const LavFunctions *const families[] = {
    &lav_number_functions, &lav_term_functions, &lav_string_functions, &lav_regex_functions,
    &lav_time_functions,   &lav_hash_functions, &lav_cast_functions,
};

const LavFunction *lav_function_at(size_t index) {
    for (size_t i = 0; i < LAV_COUNT(families); i++) {
        if (index < families[i]->count) return &families[i]->items[index];
        index -= families[i]->count;
    }
    return NULL;
}

const LavFunction *lav_function_find(LavStr name) {
    bool is_iri = name.length && memchr(name.data, ':', name.length);
    const LavFunction *function;
    for (size_t i = 0; (function = lav_function_at(i)); i++)
        if (is_iri ? lav_str_is(name, function->name) : lav_ascii_equal_in_any_case(name, lav_str(function->name)))
            break;
    return function;
}

const char *lav_function_name(const LavFunction *function) {
    return function->name;
}

bool lav_function_accepts(const LavFunction *function, size_t arg_count) {
    return arg_count >= function->min_args && arg_count <= function->max_args;
}
