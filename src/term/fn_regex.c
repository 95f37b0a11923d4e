/* REGEX and REPLACE, on PCRE2. */
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "term/cursor.h"
#include "term/evaluator.h"
#include "term/regex_syntax.h"

enum { CACHED_PATTERNS = 32, HEAP_LIMIT_KIB = 256 * 1024 };
/* PCRE2's own limit starts afresh at each place in the text, so it bounds nothing, and we count the work of a whole
 * call: a step for each callout, and one for each few bytes that may have been read since the last. */
enum { MOST_STEPS = 50000000, MORE_STEPS_PER_BYTE = 100, BYTES_PER_STEP = 8, STEPS_BETWEEN_CHECKS = 4096 };

typedef struct {
    LavBuf pattern; /* as the user wrote it */
    uint32_t options;
    pcre2_code *code; /* NULL if the pattern is not valid */
    pcre2_match_data *match;
    LavRegexCosts costs;
    bool in_use, matches_empty;
} Regex;

typedef struct LavRegexCache {
    Regex regexes[CACHED_PATTERNS];
    size_t oldest;
    pcre2_compile_context *syntax;
    pcre2_match_context *limits;
    uint64_t steps, most_steps, next_check; /* of the present call */
    size_t position;
    LavRegexCosts costs;
} LavRegexCache;

static void regex_clear(Regex *regex) {
    lav_buf_free(&regex->pattern);
    pcre2_code_free(regex->code);
    pcre2_match_data_free(regex->match);
    *regex = (Regex){0};
}

void lav_regex_cache_free(LavRegexCache *cache) {
    if (!cache) return;
    for (size_t i = 0; i < CACHED_PATTERNS; i++) regex_clear(&cache->regexes[i]);
    pcre2_compile_context_free(cache->syntax);
    pcre2_match_context_free(cache->limits);
    free(cache);
}

static size_t distance(size_t a, size_t b) {
    return a > b ? a - b : b - a;
}

/* A back-reference may be as long as the match so far. */
static size_t bytes_read(const LavRegexCache *cache, const pcre2_callout_block *block) {
    size_t compared = cache->costs.refers_back ? distance(block->current_position, block->start_match) : 0;
    return distance(block->current_position, cache->position) + cache->costs.longest_count + compared;
}

static int count_work(pcre2_callout_block *block, void *context) {
    LavEvaluator *evaluator = context;
    LavRegexCache *cache = evaluator->regexes;
    cache->steps += 1 + bytes_read(cache, block) / BYTES_PER_STEP;
    cache->position = block->current_position;
    if (cache->steps < cache->next_check) return 0;
    cache->next_check = cache->steps + STEPS_BETWEEN_CHECKS;
    bool interrupted = lav_interrupted(evaluator->monitor);
    if (interrupted) lav_evaluator_fault(evaluator, LAV_FAULT_INTERRUPT);
    return interrupted || cache->steps > cache->most_steps ? PCRE2_ERROR_CALLOUT : 0;
}

static LavRegexCache *cache_new(LavEvaluator *evaluator) {
    LavRegexCache *cache = lav_calloc(sizeof *cache);
    if (!cache) return NULL;
    cache->syntax = pcre2_compile_context_create(NULL);
    cache->limits = pcre2_match_context_create(NULL);
    if (!cache->syntax || !cache->limits) {
        lav_regex_cache_free(cache);
        return NULL;
    }
    pcre2_set_newline(cache->syntax, PCRE2_NEWLINE_ANYCRLF);
    pcre2_set_callout(cache->limits, count_work, evaluator);
    pcre2_set_match_limit(cache->limits, 4 * MOST_STEPS);
    pcre2_set_heap_limit(cache->limits, HEAP_LIMIT_KIB);
    return cache;
}

static bool read_flags(LavStr flags, uint32_t *options) {
    *options = PCRE2_UTF | PCRE2_UCP | PCRE2_DOLLAR_ENDONLY | PCRE2_NEVER_BACKSLASH_C | PCRE2_MATCH_UNSET_BACKREF;
    for (size_t i = 0; i < flags.length; i++) {
        switch (flags.data[i]) {
        case 's': *options |= PCRE2_DOTALL; break;
        case 'm': *options |= PCRE2_MULTILINE; break;
        case 'i': *options |= PCRE2_CASELESS; break;
        case 'x': *options |= PCRE2_EXTENDED; break;
        case 'q': *options |= PCRE2_LITERAL; break;
        default: return false;
        }
    }
    if (*options & PCRE2_LITERAL) *options &= PCRE2_UTF | PCRE2_CASELESS | PCRE2_LITERAL;
    return true;
}

typedef enum { FOUND, NOT_FOUND, FAILED } Outcome;

/* The search from the start checks that the text is UTF-8, and later ones rely on that. */
static Outcome find(LavEvaluator *evaluator, const Regex *regex, LavStr text, size_t from) {
    uint32_t options = from ? PCRE2_NO_UTF_CHECK : 0;
    pcre2_match_context *limits = evaluator->regexes->limits;
    evaluator->regexes->costs = regex->costs;
    int result = pcre2_match(regex->code, (PCRE2_SPTR)text.data, text.length, from, options, regex->match, limits);
    if (result == PCRE2_ERROR_JIT_STACKLIMIT)
        result = pcre2_match(regex->code, (PCRE2_SPTR)text.data, text.length, from, options | PCRE2_NO_JIT,
                             regex->match, limits);
    if (result >= 0) return FOUND;
    if (result == PCRE2_ERROR_NOMATCH) return NOT_FOUND;
    bool malformed = result <= PCRE2_ERROR_UTF8_ERR1 && result >= PCRE2_ERROR_UTF8_ERR21;
    if (!malformed)
        lav_evaluator_fault(evaluator, result == PCRE2_ERROR_NOMEMORY ? LAV_FAULT_MEMORY : LAV_FAULT_REGEX_WORK);
    return FAILED;
}

/* An invalid pattern is a SPARQL error. One that is valid, but too much for us, is a fault. */
static LavFault compile_fault(int error) {
    switch (error) {
    case PCRE2_ERROR_HEAP_FAILED: return LAV_FAULT_MEMORY;
    case PCRE2_ERROR_PATTERN_TOO_LARGE:
    case PCRE2_ERROR_PATTERN_TOO_COMPLICATED:
    case PCRE2_ERROR_QUANTIFIER_TOO_BIG:
    case PCRE2_ERROR_PARENTHESES_NEST_TOO_DEEP: return LAV_FAULT_REGEX_SIZE;
    default: return LAV_FAULT_NONE;
    }
}

static LavFault compile(LavEvaluator *evaluator, Regex *regex, LavStr pattern, uint32_t options) {
    LavBuf *translated = lav_evaluator_scratch(evaluator);
    LavRegexStyle style = options & PCRE2_EXTENDED ? LAV_REGEX_SPACED : LAV_REGEX_PLAIN;
    regex->costs = lav_regex_translate(translated, pattern, options & PCRE2_LITERAL ? LAV_REGEX_QUOTED : style);
    lav_buf_add(&regex->pattern, pattern);
    regex->options = options;
    LavStr source = lav_buf_str(translated);
    if (translated->failed || regex->pattern.failed) return LAV_FAULT_MEMORY;

    int error;
    PCRE2_SIZE offset;
    regex->code = pcre2_compile((PCRE2_SPTR)source.data, source.length, options & ~(PCRE2_EXTENDED | PCRE2_LITERAL),
                                &error, &offset, evaluator->regexes->syntax);
    if (!regex->code) return compile_fault(error);
    regex->match = pcre2_match_data_create_from_pattern(regex->code, NULL);
    if (!regex->match) return LAV_FAULT_MEMORY;
    pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE); /* if it fails, matching is only slower */
    regex->matches_empty = find(evaluator, regex, LAV_STR(""), 0) == FOUND;
    return LAV_FAULT_NONE;
}

static const Regex *cached_regex(LavEvaluator *evaluator, LavStr pattern, uint32_t options) {
    LavRegexCache *cache = evaluator->regexes;
    for (Regex *regex = cache->regexes; regex < cache->regexes + CACHED_PATTERNS; regex++)
        if (regex->in_use && regex->options == options && lav_str_equal(lav_buf_str(&regex->pattern), pattern))
            return regex;
    Regex *regex = &cache->regexes[cache->oldest++ % CACHED_PATTERNS];
    regex_clear(regex);
    LavFault fault = compile(evaluator, regex, pattern, options);
    lav_evaluator_fault(evaluator, fault);
    regex->in_use = !fault;
    return fault ? NULL : regex;
}

static void start_counting(LavRegexCache *cache, LavStr text) {
    cache->steps = cache->next_check = cache->position = 0;
    cache->most_steps = MOST_STEPS + (uint64_t)text.length * MORE_STEPS_PER_BYTE;
}

/* Checks the arguments: a text, a pattern, and strings, of which the one at `flags_at` is the flags. */
static const Regex *regex_of(const LavCall *call, size_t flags_at) {
    LavEvaluator *evaluator = call->evaluator;
    uint32_t options;
    if (!lav_term_is_text(call->args[0])) return NULL;
    for (size_t i = 1; i < call->count; i++)
        if (call->args[i].type != LAV_TYPE_STRING) return NULL;
    if (!read_flags(call->count > flags_at ? call->args[flags_at].text : LAV_STR(""), &options)) return NULL;
    if (!evaluator->regexes) evaluator->regexes = cache_new(evaluator);
    if (!evaluator->regexes) {
        lav_evaluator_fault(evaluator, LAV_FAULT_MEMORY);
        return NULL;
    }
    start_counting(evaluator->regexes, call->args[0].text);
    const Regex *regex = cached_regex(evaluator, call->args[1].text, options);
    return regex && regex->code ? regex : NULL;
}

static LavTerm matches(const LavCall *call) {
    const Regex *regex = regex_of(call, 2);
    Outcome outcome = regex ? find(call->evaluator, regex, call->args[0].text, 0) : FAILED;
    return outcome == FAILED ? (LavTerm){0} : lav_boolean(outcome == FOUND);
}

/* A "$" needs a digit after it, and a backslash a "$" or another backslash. */
static bool is_valid_replacement(LavStr rest) {
    for (;;) {
        lav_take_until(&rest, "$\\");
        if (!rest.length) return true;
        if (rest.length < 2 || !lav_ascii_is_one_of(rest.data[1], rest.data[0] == '$' ? "0123456789" : "$\\"))
            return false;
        lav_take(&rest, 2);
    }
}

/* The number after a "$" takes as many digits as still name a group. */
static size_t take_group(LavStr *rest, size_t group_count) {
    size_t group = (size_t)(*lav_take(rest, 1).data - '0');
    while (rest->length && lav_ascii_is_digit(*rest->data) && group * 10 + (size_t)(*rest->data - '0') < group_count)
        group = group * 10 + (size_t)(*lav_take(rest, 1).data - '0');
    return group;
}

static void put_replacement(LavBuf *out, const Regex *regex, LavStr text, LavStr rest) {
    const PCRE2_SIZE *spans = pcre2_get_ovector_pointer(regex->match);
    size_t group_count = pcre2_get_ovector_count(regex->match);
    while (rest.length && out->length <= LAV_LONGEST_STRING) {
        lav_buf_add(out, lav_take_until(&rest, regex->options & PCRE2_LITERAL ? "" : "$\\"));
        if (lav_take_char(&rest, '\\')) {
            lav_buf_add(out, lav_take(&rest, 1));
        } else if (lav_take_char(&rest, '$')) {
            size_t group = take_group(&rest, group_count);
            if (group < group_count && spans[2 * group] < spans[2 * group + 1])
                lav_buf_add(out, (LavStr){text.data + spans[2 * group], spans[2 * group + 1] - spans[2 * group]});
        }
    }
}

static LavTerm replace(const LavCall *call) {
    const Regex *regex = regex_of(call, 3);
    LavStr text = call->args[0].text, replacement = call->args[2].text;
    if (!regex || regex->matches_empty) return (LavTerm){0};
    if (!(regex->options & PCRE2_LITERAL) && !is_valid_replacement(replacement)) return (LavTerm){0};
    LavBuf *out = lav_evaluator_scratch(call->evaluator);
    size_t done = 0;
    for (Outcome outcome; (outcome = find(call->evaluator, regex, text, done)) != NOT_FOUND;) {
        const PCRE2_SIZE *span = pcre2_get_ovector_pointer(regex->match);
        if (outcome == FAILED || span[0] < done || span[1] <= span[0]) return (LavTerm){0};
        lav_buf_add(out, (LavStr){text.data + done, span[0] - done});
        put_replacement(out, regex, text, replacement);
        if (lav_interrupted(call->evaluator->monitor)) return lav_evaluator_fault(call->evaluator, LAV_FAULT_INTERRUPT);
        if (!lav_evaluator_fits(call->evaluator, out)) return (LavTerm){0};
        done = span[1];
    }
    lav_buf_add(out, (LavStr){text.data + done, text.length - done});
    return lav_term_with_text(call->args[0], lav_evaluator_keep_scratch(call->evaluator));
}

static const LavFunction functions[] = {
    {"REGEX", 2, 3, matches, .type = LAV_TYPE_BOOLEAN},
    {"REPLACE", 3, 4, replace, .rule = LAV_RESULT_FIRST_STRING},
};

const LavFunctions lav_regex_functions = {functions, LAV_COUNT(functions)};
