/* JSON and JSON Lines: finding the records as the tokens stream by. */
#include "source/json/record.h"

/* How far the records path has got at a value: bit n says that n steps lead to it. With "..", several may be set.
 * One bit beyond the path's end marks the members of an array that it ended on. */
typedef uint64_t Progress;

typedef struct {
    LavJsonPath path;
    bool spreads; /* an array at the path's end gives its members */
    LavJsonFields fields;
    LavScan *scan;
    LavJsonTokens *tokens;
    LavJsonSurroundings around;
    unsigned unlisted_line; /* where [*] first met an object */
} Walk;

static Progress after(size_t steps) {
    return (Progress)1 << steps;
}

static LavStatus compile_records(LavArena *arena, const LavSelection *selection, bool lines, Walk *walk,
                                 LavError **err) {
    const char *text = selection->records ? selection->records : lines ? "$" : "$[*]";
    LAV_TRY(lav_json_path_parse(arena, text, selection->where, &walk->path, err));
    if (walk->path.outward || text[0] == '/')
        return lav_fail(err, LAV_ERR_SYNTAX, selection->where, "Write a JSONPath such as $.results[*].",
                        "the records path \"%s\" does not start at the JSON document", text);
    walk->spreads = selection->records != NULL;
    LAV_EACH (step, walk->path.steps) {
        if (step.index < 0)
            return lav_fail(err, LAV_ERR_UNSUPPORTED, selection->where, "Count from the start.",
                            "a negative index in the records path \"%s\" is not supported yet", text);
        /* After [*] an array is a record, as in a table written as a list of rows. */
        walk->spreads = step.kind != LAV_JSON_STEP_ELEMENTS;
    }
    return LAV_OK;
}

static LavStatus compile(LavArena *arena, const LavSelection *selection, bool lines, Walk *walk, LavError **err) {
    LavStatus records = compile_records(arena, selection, lines, walk, err);
    LAV_TRY(lav_json_fields_compile(arena, selection, &walk->fields, err));
    return records;
}

/* `key` is NULL for an array's element. */
static bool step_selects(const LavJsonStep *step, const LavStr *key, int64_t index) {
    switch (step->kind) {
    case LAV_JSON_STEP_NAME: return key && lav_str_equal(*key, step->name);
    case LAV_JSON_STEP_INDEX: return !key && index == step->index;
    case LAV_JSON_STEP_ELEMENTS: return !key;
    default: return true;
    }
}

static Progress member_progress(const Walk *walk, Progress progress, const LavStr *key, int64_t index) {
    size_t count = walk->path.steps.count;
    Progress next = !key && walk->spreads && (progress & after(count)) ? after(count + 1) : 0;
    for (size_t i = 0; i < count; i++) {
        const LavJsonStep *step = &walk->path.steps.items[i];
        if (!(progress & after(i))) continue;
        if (step->descends) next |= after(i);
        if (step_selects(step, key, index)) next |= after(i + 1);
    }
    return next;
}

/* Null or an empty list on the way to the records is the path without records. An object where a list should be is
 * not: an envelope has appeared. */
static void judge_dead_end(Walk *walk, Progress progress, LavJsonKind kind, bool empty, unsigned line) {
    LAV_EACH (step, walk->path.steps) {
        if (!(progress & after(step_index)) || step.descends) continue;
        bool named = step_index == 0 || !lav_json_is_wildcard(&walk->path.steps.items[step_index - 1]);
        bool listable = kind == LAV_JSON_ARRAY ? step.kind != LAV_JSON_STEP_NAME : step.kind == LAV_JSON_STEP_MEMBERS;
        if (kind == LAV_JSON_NULL ? named : empty && listable) walk->scan->fit.has_records_path = true;
        if (kind == LAV_JSON_OBJECT && !empty && step.kind == LAV_JSON_STEP_ELEMENTS && named && !walk->unlisted_line)
            walk->unlisted_line = line;
    }
}

static LavStatus visit(Walk *walk, Progress progress);

static LavStatus visit_members(Walk *walk, Progress progress, int64_t *count) {
    LavJsonTokens *tokens = walk->tokens;
    for (; !walk->scan->done; ++*count) {
        LAV_TRY(lav_json_advance(tokens));
        if (tokens->token->kind == LAV_JSON_CLOSE) break;
        const LavStr *key = tokens->token->kind == LAV_JSON_KEY ? &tokens->token->text : NULL;
        Progress next = member_progress(walk, progress, key, *count);
        if (walk->around.depth == 1)
            lav_scan_note(walk->scan, &walk->scan->outermost, key ? *key : LAV_STR("[*]"), false);
        if (key) LAV_TRY(lav_json_advance(tokens));
        LAV_TRY(next ? visit(walk, next) : lav_json_skip(tokens));
    }
    return LAV_OK;
}

static LavStatus visit_container(Walk *walk, Progress progress) {
    LavJsonSurroundings *around = &walk->around;
    LavJsonKind kind = walk->tokens->token->kind;
    unsigned line = lav_json_line(walk->tokens);
    int64_t count = 0;
    if (kind == LAV_JSON_OBJECT) around->objects[around->object_count++] = walk->tokens->position;
    around->depth++;
    LAV_TRY(visit_members(walk, progress, &count));
    around->depth--;
    if (kind == LAV_JSON_OBJECT) around->object_count--;
    judge_dead_end(walk, progress, kind, count == 0, line);
    return LAV_OK;
}

/* Moves from the first token of a value to its last. */
static LavStatus visit(Walk *walk, Progress progress) {
    LavJsonKind kind = walk->tokens->token->kind;
    Progress end = after(walk->path.steps.count);
    bool spread = kind == LAV_JSON_ARRAY && walk->spreads && (progress & end);
    bool is_record = kind != LAV_JSON_NULL && progress >= (spread ? end << 1 : end);
    bool goes_on = lav_json_is_container(kind) && (spread || (progress & (end - 1)));
    if (progress >= end) walk->scan->fit.has_records_path = true;
    if (kind == LAV_JSON_NULL) judge_dead_end(walk, progress, kind, true, 0);
    if (is_record) LAV_TRY(lav_json_emit(&walk->fields, walk->tokens, &walk->around, goes_on));
    return goes_on ? visit_container(walk, progress) : LAV_OK;
}

static LavStatus scan_values(LavScan *scan, bool lines) {
    Walk walk = {.scan = scan};
    LAV_TRY(compile(scan->arena, scan->selection, lines, &walk, scan->err));
    LAV_TRY(lav_json_open(scan, scan->input, &walk.tokens));
    while (!scan->done) {
        LAV_TRY(lav_json_advance(walk.tokens));
        if (walk.tokens->token->kind == LAV_JSON_END) break;
        if (walk.around.document && !lines)
            return lav_scan_fail(scan, lav_json_line(walk.tokens), "If each line is a value, add lav:format \"jsonl\".",
                                 "more follows the end of the JSON document");
        walk.around.document = walk.tokens->position;
        LAV_TRY(visit(&walk, after(0)));
    }
    if (scan->purpose == LAV_SCAN_READ && scan->fit.has_records_path && walk.unlisted_line)
        return lav_scan_fail(scan, walk.unlisted_line, "Put it in brackets, so that its records are not lost.",
                             "the records path finds an object here, and a list elsewhere");
    return LAV_OK;
}

static LavStatus scan_json(LavScan *scan) {
    return scan_values(scan, false);
}

static LavStatus scan_lines(LavScan *scan) {
    return scan_values(scan, true);
}

static LavStatus validate(LavArena *arena, const LavSelection *selection, LavError **err) {
    return compile(arena, selection, false, &(Walk){0}, err);
}

static bool starts_container(LavStr start) {
    return start.length && (start.data[0] == '{' || start.data[0] == '[');
}

/* In a single document no line that ends a value is followed by one that starts another: a comma comes between. */
static bool has_value_per_line(LavStr start) {
    const char *feed = memchr(start.data, '\n', start.length);
    if (!feed || !starts_container(start)) return false;
    size_t length = (size_t)(feed - start.data);
    LavStr first = lav_str_trim((LavStr){start.data, length});
    char last = first.data[first.length - 1];
    return (last == '}' || last == ']') && starts_container(lav_str_trim((LavStr){feed, start.length - length}));
}

const LavReader lav_reader_json = {
    .names = {"json"}, .recognises = starts_container, .validate = validate, .scan = scan_json};
const LavReader lav_reader_jsonl = {
    .names = {"jsonl", "ndjson"}, .recognises = has_value_per_line, .validate = validate, .scan = scan_lines};
