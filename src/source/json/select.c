/* Following paths through a tree, and naming the parts that none reached. */
#include "base/buf.h"
#include "source/json/value.h"

/* Of a repeated key the last counts, as in most parsers. */
static LavJsonValue *member_named(const LavJsonValue *object, LavStr key) {
    LavJsonValue *found = NULL;
    if (object->kind != LAV_JSON_OBJECT) return NULL;
    for (LavJsonValue *member = object->first; member; member = member->next)
        if (lav_str_equal(member->key, key)) found = member;
    return found;
}

static LavJsonValue *element_at(const LavJsonValue *array, int64_t index) {
    if (array->kind != LAV_JSON_ARRAY) return NULL;
    if (index < 0)
        for (const LavJsonValue *element = array->first; element; element = element->next) index++;
    LavJsonValue *element = index < 0 ? NULL : array->first;
    for (; element && index; index--) element = element->next;
    return element;
}

static void take_one(LavJsonValue *value, LavGather *gather) {
    value->selected = true;
    if (lav_json_is_container(value->kind)) {
        gather->not_plain = true;
        lav_gather_add(gather, value->kind == LAV_JSON_OBJECT ? LAV_STR("{...}") : LAV_STR("[...]"));
    } else {
        lav_gather_add(gather, value->text);
    }
}

static void take(LavJsonValue *value, LavGather *gather) {
    gather->found = true;
    if (value->kind != LAV_JSON_ARRAY) {
        take_one(value, gather);
        return;
    }
    gather->list = value->selected = true;
    for (LavJsonValue *element = value->first; element; element = element->next) take_one(element, gather);
}

static void follow(LavJsonValue *value, const LavJsonStep *step, size_t count, LavGather *gather);

static void follow_step(LavJsonValue *value, const LavJsonStep *step, size_t count, LavGather *gather) {
    if (!lav_json_is_wildcard(step)) {
        LavJsonValue *member =
            step->kind == LAV_JSON_STEP_NAME ? member_named(value, step->name) : element_at(value, step->index);
        if (member) follow(member, step + 1, count - 1, gather);
        return;
    }
    gather->list = true;
    for (LavJsonValue *member = value->first; member; member = member->next) {
        size_t before = gather->values.count;
        follow(member, step + 1, count - 1, gather);
        if (!step->descends) lav_gather_keep_position(gather, before);
    }
}

/* Null or an empty list on the way says that this record has no value there, not that the field is gone. */
static bool is_vacant(const LavJsonValue *value, const LavJsonStep *step) {
    if (value->kind == LAV_JSON_NULL) return true;
    return !value->first && lav_json_is_container(value->kind) &&
           (lav_json_is_wildcard(step) || (step->kind == LAV_JSON_STEP_INDEX && value->kind == LAV_JSON_ARRAY));
}

static void follow(LavJsonValue *value, const LavJsonStep *step, size_t count, LavGather *gather) {
    if (!count) {
        take(value, gather);
        return;
    }
    follow_step(value, step, count, gather);
    if (step->descends) {
        gather->list = true;
        for (LavJsonValue *member = value->first; member; member = member->next) follow(member, step, count, gather);
    } else if (is_vacant(value, step)) {
        gather->found = value->selected = true;
    }
}

void lav_json_select(LavJsonValue *value, const LavJsonPath *path, LavGather *gather) {
    LavJsonValue *flattened = path->whole_key.data ? member_named(value, path->whole_key) : NULL;
    if (flattened) {
        take(flattened, gather);
    } else {
        follow(value, path->steps.items, path->steps.count, gather);
    }
}

static void write_key(LavBuf *path, LavStr key) {
    if (key.length && !memchr(key.data, '.', key.length) && !memchr(key.data, '[', key.length)) {
        if (path->length) lav_buf_putc(path, '.');
        lav_buf_add(path, key);
        return;
    }
    lav_buf_puts(path, "['");
    for (size_t i = 0; i < key.length; i++) {
        if (key.data[i] == '\'' || key.data[i] == '\\') lav_buf_putc(path, '\\');
        lav_buf_putc(path, key.data[i]);
    }
    lav_buf_puts(path, "']");
}

static void survey(LavScan *scan, const LavJsonValue *value, LavBuf *path) {
    size_t length = path->length;
    if (!value->first)
        lav_scan_note(scan, &scan->in_records, length ? lav_buf_str(path) : LAV_STR("@"), value->selected);
    for (const LavJsonValue *member = value->first; member; member = member->next) {
        if (value->kind == LAV_JSON_OBJECT) {
            write_key(path, member->key);
        } else if (member->first || !length) {
            lav_buf_puts(path, "[*]");
        }
        survey(scan, member, path);
        path->length = length;
    }
}

void lav_json_survey(LavScan *scan, const LavJsonValue *record) {
    if (!record->first && lav_json_is_container(record->kind)) return;
    LavBuf path = {0};
    survey(scan, record, &path);
    if (path.failed) lav_arena_fail(scan->arena);
    lav_buf_free(&path);
}
